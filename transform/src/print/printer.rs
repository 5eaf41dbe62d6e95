//! Joins the pieces of a [`Splice`] into code, and writes its source map in the same pass.

use oxc::ast::Comment;
use viv_identity::LineIndex;

use super::mappings::Mappings;
use super::{COPIED, Splice, UNMAPPED, quoted};
use crate::Module;
use crate::lowered::Origin;

/// What the printer needs besides the pieces.
pub(crate) struct Layout<'p> {
    /// The file's name in the map.
    pub filename: &'p str,
    /// The lines of the text as it was handed in.
    pub lines: &'p LineIndex<'p>,
    /// The comments of the spliced text. Their words are not mapped.
    pub comments: &'p [Comment],
    /// Set when the spliced text is itself generated.
    pub origin: Option<&'p Origin>,
    /// Whether people read the code: it is then indented.
    pub is_public: bool,
}

pub(crate) fn print(mut splice: Splice, layout: &Layout) -> Module {
    splice.close();
    let size = splice.source.len();
    let mut map = Vec::with_capacity(size + 256);
    map.extend_from_slice(br#"{"version":3,"sources":["#);
    map.extend_from_slice(quoted(layout.filename).as_bytes());
    map.extend_from_slice(br#"],"names":[],"mappings":""#);

    let own_lines = layout.origin.map(|_| LineIndex::new(splice.source));
    let mut printer = Printer {
        source: splice.source,
        lines: own_lines.as_ref().unwrap_or(layout.lines),
        layout,
        comments: layout.comments,
        code: String::with_capacity(size + splice.text.len()),
        mappings: Mappings::new(map),
        generated: Place::default(),
        original: Place::default(),
        offset: 0,
    };
    for piece in &splice.pieces {
        let (start, end) = (piece.start as usize, piece.end as usize);
        match piece.at {
            COPIED => printer.copy(start, end),
            UNMAPPED => printer.write(&splice.text[start..end]),
            at => {
                printer.catch_up(at as usize);
                printer.map(printer.generated.column, printer.original, at as usize);
                printer.write(&splice.text[start..end]);
            }
        }
    }
    printer.mappings.bytes.extend_from_slice(b"\"}");
    Module {
        code: printer.code,
        map: String::from_utf8(printer.mappings.bytes).unwrap_or_default(),
    }
}

/// A line and a column in UTF-16 units, both from 0.
#[derive(Clone, Copy, Default)]
struct Place {
    line: u32,
    column: u32,
}

struct Printer<'p> {
    source: &'p str,
    lines: &'p LineIndex<'p>,
    layout: &'p Layout<'p>,
    /// Those that no copy has passed yet.
    comments: &'p [Comment],
    code: String,
    mappings: Mappings,
    generated: Place,
    /// The place of `offset` in the source.
    original: Place,
    offset: usize,
}

impl Printer<'_> {
    fn write(&mut self, text: &str) {
        self.code.push_str(text);
        let line = self.generated.line;
        self.generated = advance(self.generated, text.as_bytes());
        (line..self.generated.line).for_each(|_| self.mappings.end_line());
    }

    /// Moves to `offset` in the source, and the output to that line if it is behind.
    fn catch_up(&mut self, offset: usize) {
        self.original = match offset.checked_sub(self.offset) {
            Some(0) => self.original,
            Some(..48) => advance(self.original, &self.source.as_bytes()[self.offset..offset]),
            _ => {
                let position = self.lines.position(offset as u32);
                Place { line: position.line - 1, column: position.column - 1 }
            }
        };
        self.offset = offset;
        if self.generated.line >= self.original.line {
            return;
        }
        for _ in self.generated.line..self.original.line {
            // After a lone CR, an LF would not count as a line of its own.
            if self.code.ends_with('\r') {
                self.code.push(' ');
            }
            self.code.push('\n');
            self.mappings.end_line();
        }
        self.generated = Place { line: self.original.line, column: 0 };
        let from = offset.saturating_sub(self.original.column as usize);
        if self.layout.is_public
            && let Some(before) = self.source.get(from..offset)
        {
            let indent = before.bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
            self.code.push_str(&before[..indent]);
            self.generated.column = indent as u32;
        }
    }

    fn copy(&mut self, mut start: usize, end: usize) {
        self.catch_up(start);
        if self.code.ends_with('\r') {
            self.write(" ");
        }
        self.code.push_str(&self.source[start..end]);
        while let [comment, rest @ ..] = self.comments
            && (comment.span.end as usize) <= end
        {
            self.comments = rest;
            let (from, to) = (comment.span.start as usize, comment.span.end as usize);
            if from >= start {
                self.map_words(start, from);
                self.pass_over(from, to);
                start = to;
            }
        }
        self.map_words(start, end);
        self.offset = end;
    }

    fn pass_over(&mut self, start: usize, end: usize) {
        let moved = advance(Place::default(), &self.source.as_bytes()[start..end]);
        (0..moved.line).for_each(|_| self.mappings.end_line());
        for place in [&mut self.generated, &mut self.original] {
            place.line += moved.line;
            place.column = moved.column + if moved.line == 0 { place.column } else { 0 };
        }
    }

    /// Maps each word of a copied stretch, and the first sign on each of its lines.
    fn map_words(&mut self, start: usize, end: usize) {
        let bytes = &self.source.as_bytes()[..end];
        let mut place = self.original;
        let mut shift = self.generated.column.wrapping_sub(place.column);
        let mut is_first = true;
        let mut at = start;
        while let Some(&byte) = bytes.get(at) {
            let from = at;
            at += 1;
            match CLASSES[usize::from(byte)] {
                Class::Space => {
                    while bytes.get(at) == Some(&b' ') {
                        at += 1;
                    }
                }
                Class::Word => {
                    while bytes.get(at).is_some_and(|&b| CLASSES[usize::from(b)] == Class::Word) {
                        at += 1;
                    }
                    self.map(place.column.wrapping_add(shift), place, from);
                    is_first = false;
                }
                Class::Sign => {
                    if std::mem::take(&mut is_first) {
                        self.map(place.column.wrapping_add(shift), place, from);
                    }
                    while bytes.get(at).is_some_and(|&b| CLASSES[usize::from(b)] <= Class::Sign) {
                        at += 1;
                    }
                }
                Class::Other if ends_line(bytes, from) => {
                    (place.line, place.column, shift, is_first) = (place.line + 1, 0, 0, true);
                    self.generated.line += 1;
                    self.mappings.end_line();
                    continue;
                }
                Class::Other => {
                    let starts_word = byte >= 0xC0 && (from == start || bytes[from - 1] < 0x80);
                    if starts_word {
                        self.map(place.column.wrapping_add(shift), place, from);
                    }
                    place.column += units(byte);
                    continue;
                }
            }
            place.column += (at - from) as u32;
        }
        self.original = place;
        self.generated.column = place.column.wrapping_add(shift);
    }

    #[inline(always)]
    fn map(&mut self, generated: u32, place: Place, offset: usize) {
        let place = match self.layout.origin {
            None => place,
            Some(origin) => self.trace(origin, offset),
        };
        self.mappings.add(generated, place.line, place.column);
    }

    #[cold]
    fn trace(&self, origin: &Origin, offset: usize) -> Place {
        let position = self.layout.lines.position(origin.offset(offset as u32));
        Place { line: position.line - 1, column: position.column - 1 }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
enum Class {
    Space,
    Sign,
    Word,
    /// Line breaks, and the bytes of characters outside ASCII.
    Other,
}

static CLASSES: [Class; 256] = {
    let mut classes = [Class::Other; 256];
    let mut byte = 0;
    while byte < 128u8 {
        classes[byte as usize] = match byte {
            b'\n' | b'\r' => Class::Other,
            b' ' | b'\t' => Class::Space,
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'$' => Class::Word,
            _ => Class::Sign,
        };
        byte += 1;
    }
    classes
};

/// The place after `bytes`, which start at `place`.
fn advance(mut place: Place, bytes: &[u8]) -> Place {
    const ONES: u64 = u64::MAX / 255;
    let mut at = 0;
    while at < bytes.len() {
        // ASCII from 14 up takes one column, and is passed eight bytes at a time.
        if let Some(chunk) = bytes[at..].first_chunk() {
            let word = u64::from_le_bytes(*chunk);
            let plain = ((word.wrapping_sub(ONES * 14) | word) & (ONES << 7)).trailing_zeros() / 8;
            place.column += plain;
            at += plain as usize;
            if plain == 8 {
                continue;
            }
        }
        let byte = bytes[at];
        if CLASSES[usize::from(byte)] == Class::Other && ends_line(bytes, at) {
            place = Place { line: place.line + 1, column: 0 };
        } else {
            place.column += units(byte);
        }
        at += 1;
    }
    place
}

/// Whether the byte at `at` is the last of a line break.
#[inline]
fn ends_line(bytes: &[u8], at: usize) -> bool {
    match bytes[at] {
        b'\n' => true,
        b'\r' => bytes.get(at + 1) != Some(&b'\n'),
        0xA8 | 0xA9 => bytes[..at].ends_with(&[0xE2, 0x80]),
        _ => false,
    }
}

/// A character's UTF-16 units are all counted at its first byte.
fn units(byte: u8) -> u32 {
    u32::from(byte & 0xC0 != 0x80) + u32::from(byte >= 0xF0)
}
