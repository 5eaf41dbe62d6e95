//! One source map for all the code of a page.
//!
//! Each script runs as a text of its own, so the map describes a text that exists nowhere: those
//! scripts, one below the other. The frame adds a script's `line` to the lines of its stack frames.

use oxc::span::Span;
use sourcemap::vlq::generate_vlq_segment;
use viv_identity::{LineIndex, Position};

use crate::print::quoted;
use crate::trace::decode;

pub(super) struct Map {
    mappings: String,
    /// How many lines have been ended.
    lines: u32,
    /// The line and column in the page of the last segment, and its column in the code.
    last: (i64, i64, i64),
}

impl Map {
    /// The module's own code takes two lines.
    pub fn new() -> Self {
        Self { mappings: ";;".into(), lines: 2, last: (0, 0, 0) }
    }

    /// Adds code whose own map is `map`, and whose source is at `start`. Returns how many lines precede it.
    pub fn add_code(&mut self, map: &str, start: Position) -> u32 {
        let (first, (line, column)) = (self.lines, (start.line - 1, start.column - 1));
        let mappings = map.rsplit('"').nth(1).unwrap_or_default();
        for segment in decode(mappings).unwrap_or_default() {
            self.go_to(first + segment.generated.0);
            let shift = if segment.original.0 == 0 { column } else { 0 };
            self.add(segment.generated.1, line + segment.original.0, shift + segment.original.1);
        }
        self.go_to(first + mappings.matches(';').count() as u32 + 1);
        first
    }

    /// As [`add_code`](Self::add_code), for a text whose lines are at `spans`.
    pub fn add_lines(&mut self, spans: &[Span], lines: &LineIndex) -> u32 {
        let first = self.lines;
        for span in spans {
            let start = lines.position(span.start);
            self.add(0, start.line - 1, start.column - 1);
            self.go_to(self.lines + 1);
        }
        first
    }

    pub fn finish(self, filename: &str) -> String {
        let (name, mappings) = (quoted(filename), self.mappings);
        format!(r#"{{"version":3,"sources":[{name}],"names":[],"mappings":"{mappings}"}}"#)
    }

    fn go_to(&mut self, line: u32) {
        while self.lines < line {
            self.mappings.push(';');
            (self.lines, self.last.2) = (self.lines + 1, 0);
        }
    }

    fn add(&mut self, generated: u32, line: u32, column: u32) {
        let next = (line.into(), column.into(), generated.into());
        let last = std::mem::replace(&mut self.last, next);
        if !self.mappings.ends_with(';') {
            self.mappings.push(',');
        }
        let steps = [next.2 - last.2, 0, next.0 - last.0, next.1 - last.1];
        self.mappings.push_str(&generate_vlq_segment(&steps).unwrap_or_default());
    }
}
