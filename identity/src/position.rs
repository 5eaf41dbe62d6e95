//! Positions as hosts see them, and their conversion from and to the byte offsets that oxc uses.

use oxc::span::Span;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Lanes;

/// A place in a text, in UTF-16 units of the text as it was handed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Position {
    /// The line, from 1.
    pub line: u32,
    /// The column, from 1.
    pub column: u32,
    /// The offset, from 0.
    pub offset: u32,
}

/// A stretch of text: `source.slice(start.offset, end.offset)` is the thing itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Range {
    /// The first unit.
    pub start: Position,
    /// The place after the last unit.
    pub end: Position,
}

/// Converts between byte offsets and [`Position`]s in logarithmic time, however long a line is.
///
/// Lines end as in ECMAScript, and so as in stack traces and source maps: at LF, CRLF, a lone CR,
/// U+2028 and U+2029. A byte order mark is one unit of the first line, like any other character.
/// Offsets past the end are clamped, and one inside a character means that character's start.
pub struct LineIndex<'s> {
    source: &'s str,
    /// The byte offset at which each line starts.
    line_starts: Vec<u32>,
    /// The UTF-16 units of the characters that start before each block. Empty for ASCII text.
    block_units: Vec<u32>,
}

const BLOCK: usize = Lanes::COUNT;

impl<'s> LineIndex<'s> {
    /// Indexes `source` in linear time.
    #[inline]
    pub fn new(source: &'s str) -> Self {
        let bytes = source.as_bytes();
        let (line_starts, is_ascii) = find_lines(bytes);
        let mut block_units = Vec::new();
        if !is_ascii {
            block_units = vec![0; bytes.len() / BLOCK + 1];
            let mut units = 0;
            for (block, before) in block_units.iter_mut().enumerate() {
                *before = units;
                units += count_units(Lanes::at(bytes, block * BLOCK), BLOCK);
            }
        }
        Self { source, line_starts, block_units }
    }

    /// The text that is indexed.
    pub fn source(&self) -> &'s str {
        self.source
    }

    /// The position of a byte offset.
    #[inline]
    pub fn position(&self, byte: u32) -> Position {
        self.position_on(self.line_starts.partition_point(|&start| start <= byte), byte)
    }

    /// [`position`](Self::position), which is quicker if that is on `line` or a few lines after it.
    #[inline(always)]
    pub fn position_near(&self, line: u32, byte: u32) -> Position {
        let first = (line as usize).wrapping_sub(1);
        match self.line_starts.get(first..).and_then(<[u32]>::first_chunk) {
            Some(&[a, b, c, d, e]) if (a..e).contains(&byte) => {
                let passed =
                    usize::from(b <= byte) + usize::from(c <= byte) + usize::from(d <= byte);
                self.position_on(first + 1 + passed, byte)
            }
            _ => self.position(byte),
        }
    }

    #[inline(always)]
    fn position_on(&self, line: usize, byte: u32) -> Position {
        let offset = self.utf16_offset(byte);
        let column = offset - self.utf16_offset(self.line_starts[line - 1]) + 1;
        Position { line: line as u32, column, offset }
    }

    /// The range of a span of bytes.
    #[inline]
    pub fn range(&self, span: Span) -> Range {
        Range { start: self.position(span.start), end: self.position(span.end.max(span.start)) }
    }

    /// The span of bytes of a range. Only its offsets are read.
    pub fn span(&self, range: Range) -> Span {
        let start = self.byte_offset(range.start.offset);
        Span::new(start, self.byte_offset(range.end.offset).max(start))
    }

    /// The UTF-16 offset of a byte offset.
    #[inline(always)]
    pub fn utf16_offset(&self, byte: u32) -> u32 {
        if self.block_units.is_empty() {
            return byte.min(self.source.len() as u32);
        }
        self.units_before(byte as usize)
    }

    #[inline]
    fn units_before(&self, byte: usize) -> u32 {
        let byte = self.source.floor_char_boundary(byte);
        let block = Lanes::at(self.source.as_bytes(), byte / BLOCK * BLOCK);
        self.block_units[byte / BLOCK] + count_units(block, byte % BLOCK)
    }

    /// The byte offset of a UTF-16 offset.
    pub fn byte_offset(&self, utf16: u32) -> u32 {
        let bytes = self.source.as_bytes();
        if self.block_units.is_empty() {
            return utf16.min(bytes.len() as u32);
        }
        let block = self.block_units.partition_point(|&units| units <= utf16) - 1;
        let mut units = self.block_units[block];
        for (at, &byte) in bytes.iter().enumerate().skip(block * BLOCK) {
            units += units_led_by(byte);
            if units > utf16 {
                return at as u32;
            }
        }
        bytes.len() as u32
    }

    /// The byte offset of a line and column, both from 1. A column past the line's end means its end.
    pub fn byte_offset_at(&self, line: u32, column: u32) -> Option<u32> {
        let span = self.line_span(line)?;
        let utf16 = self.utf16_offset(span.start).saturating_add(column.saturating_sub(1));
        Some(self.byte_offset(utf16).min(span.end))
    }

    /// How many lines there are: one more than there are line breaks.
    pub fn line_count(&self) -> u32 {
        self.line_starts.len() as u32
    }

    /// The bytes of a line (from 1), without its line break.
    pub fn line_span(&self, line: u32) -> Option<Span> {
        let start = *self.line_starts.get((line as usize).checked_sub(1)?)?;
        let end =
            self.line_starts.get(line as usize).map_or(self.source.len(), |&end| end as usize);
        let text = &self.source[start as usize..end];
        let length = text.trim_end_matches(['\n', '\r', '\u{2028}', '\u{2029}']).len();
        Some(Span::sized(start, length as u32))
    }
}

/// Where each line starts, and whether all is ASCII.
#[inline]
fn find_lines(bytes: &[u8]) -> (Vec<u32>, bool) {
    let mut starts = Vec::with_capacity(bytes.len() / 24 + 4);
    starts.push(0);
    let mut is_ascii = true;
    let mut block = 0;
    while block < bytes.len() {
        let (low, high) = (Lanes::at(bytes, block), Lanes::at(bytes, block + BLOCK));
        let mut ends = low.is(b'\n').bits() | high.is(b'\n').bits() << BLOCK;
        if (low | high | low.is(b'\r') | high.is(b'\r')).bits() != 0 {
            is_ascii &= (low | high).bits() == 0;
            ends |= other_ends(bytes, block);
        }
        // A branch on how many there are would be mispredicted, so four places are always written.
        loop {
            let length = starts.len() + ends.count_ones().min(4) as usize;
            let mut next = || {
                let start = block as u32 + ends.trailing_zeros() + 1;
                ends &= ends.wrapping_sub(1);
                start
            };
            starts.extend_from_slice(&[next(), next(), next(), next()]);
            starts.truncate(length);
            if ends == 0 {
                break;
            }
        }
        block += 2 * BLOCK;
    }
    (starts, is_ascii)
}

/// A bit for the last byte of each lone CR, U+2028 and U+2029 in two blocks.
#[inline]
#[cold]
fn other_ends(bytes: &[u8], block: usize) -> u32 {
    let may_end = |at| {
        let lanes = Lanes::at(bytes, at);
        (lanes.is(b'\r') & !Lanes::at(bytes, at + 1).is(b'\n') | lanes.within(0xA8, 0xA9)).bits()
    };
    let (mut rest, mut ends) = (may_end(block) | may_end(block + BLOCK) << BLOCK, 0);
    while rest != 0 {
        let lane = rest.trailing_zeros();
        let is_end = matches!(bytes[..=block + lane as usize], [.., b'\r'] | [.., 0xE2, 0x80, _]);
        ends |= u32::from(is_end) << lane;
        rest &= rest - 1;
    }
    ends
}

/// The units of the characters that start in the first `length` bytes.
#[inline(always)]
fn count_units(bytes: Lanes, length: usize) -> u32 {
    let count = |low, high| (bytes.within(low, high).bits() & ((1 << length) - 1)).count_ones();
    length as u32 - count(0x80, 0xBF) + count(0xF0, 0xFF)
}

/// A character's units are all counted at its first byte.
#[inline]
fn units_led_by(byte: u8) -> u32 {
    u32::from(byte & 0xC0 != 0x80) + u32::from(byte >= 0xF0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_a_count_of_characters() {
        const PARTS: [&str; 9] =
            ["a", "some words ", "\n", "\r", "\r\n", "é", "\u{2028}", "\u{2014}", "🙂"];
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..500 {
            let kinds = random.usize(3..=PARTS.len());
            let text: String =
                (0..random.usize(..60)).map(|_| PARTS[random.usize(..kinds)]).collect();
            let lines = LineIndex::new(&text);
            let mut expected = Position { line: 1, column: 1, offset: 0 };
            for (at, letter) in text.char_indices().chain([(text.len(), ' ')]) {
                for inside in at..at + letter.len_utf8() {
                    assert_eq!(lines.position(inside as u32), expected, "{text:?}");
                    assert_eq!(lines.position_near(random.u32(..20), inside as u32), expected);
                }
                assert_eq!(lines.byte_offset(expected.offset), at as u32);
                expected.offset += letter.len_utf16() as u32;
                expected.column += letter.len_utf16() as u32;
                if matches!(letter, '\n' | '\r' | '\u{2028}') && !text[at..].starts_with("\r\n") {
                    (expected.line, expected.column) = (expected.line + 1, 1);
                }
            }
        }
    }
}
