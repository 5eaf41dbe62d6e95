//! Why a block is not applied.

use std::ops::Range;

/// The most lines of a file that one refusal quotes.
const MAX_QUOTED: usize = 24;

#[derive(Debug)]
pub struct Refusal {
    pub code: &'static str,
    /// The end of a sentence that starts with the block's name.
    pub reason: String,
    pub help: String,
    /// Stretches of the file's lines to show, counted from 0.
    pub lines: Vec<Range<usize>>,
}

impl Refusal {
    pub fn new(code: &'static str, reason: impl Into<String>, help: impl Into<String>) -> Self {
        Self { code, reason: reason.into(), help: help.into(), lines: Vec::new() }
    }

    pub fn at(mut self, lines: Range<usize>) -> Self {
        self.lines.push(lines);
        self
    }

    /// The help, with the lines of `text` that it is about.
    pub fn help_with(&self, text: &str) -> String {
        let all = Vec::from_iter(text.lines());
        let mut help = self.help.clone();
        for range in &self.lines {
            let end = range.end.min(range.start + MAX_QUOTED / self.lines.len()).min(all.len());
            let Some(quoted) = all.get(range.start..end).filter(|it| !it.is_empty()) else {
                continue;
            };
            help += &format!("\nLines {} to {end} are:\n{}", range.start + 1, quoted.join("\n"));
        }
        help
    }
}
