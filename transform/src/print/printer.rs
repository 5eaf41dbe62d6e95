//! Joins the pieces of a [`Splice`] into code, and writes its source map in the same pass.

use std::borrow::Cow;

use oxc::ast::Comment;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use viv_identity::{Lanes, LineIndex};

use super::mappings::Mappings;
use super::{COPIED, Splice, UNMAPPED, quoted};
use crate::Module;
use crate::lowered::Origin;

/// What cannot stand for itself in the path of a relative URL. A `:` could end a scheme.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_')
    .remove(b'~')
    .remove(b'@')
    .remove(b'$')
    .remove(b'&')
    .remove(b'+')
    .remove(b',')
    .remove(b';')
    .remove(b'=')
    .remove(b'!')
    .remove(b'*')
    .remove(b'\'')
    .remove(b'(')
    .remove(b')');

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

pub(crate) struct Printed {
    pub module: Module,
    /// Each watched offset of the source, and its offset in the code.
    places: Vec<(u32, u32)>,
}

impl Printed {
    /// Where in the code a watched offset of the source is. If that was dropped, where the next text is.
    pub fn place_of(&self, offset: u32) -> u32 {
        let found = self.places.get(self.places.partition_point(|it| it.0 < offset));
        found.map_or(self.module.code.len() as u32, |it| it.1)
    }
}

pub(crate) fn print(mut splice: Splice, layout: &Layout) -> Printed {
    splice.close();
    let size = splice.source.len();
    let name = quoted(&as_url(layout.filename));
    let head = [r#"{"version":3,"sources":["#, &name, r#"],"names":[],"mappings":""#].concat();

    let own_lines = layout.origin.map(|_| LineIndex::new(splice.source));
    let mut printer = Printer {
        source: splice.source,
        lines: own_lines.as_ref().unwrap_or(layout.lines),
        layout,
        comments: layout.comments,
        watched: &splice.watched,
        places: Vec::with_capacity(splice.watched.len()),
        code: String::with_capacity(size + splice.text.len()),
        mappings: Mappings::new(&head, size),
        generated: Place::default(),
        original: Place::default(),
    };
    for piece in &splice.pieces {
        let (start, end) = (piece.start as usize, piece.end as usize);
        match piece.at {
            COPIED => printer.copy(start, end),
            UNMAPPED => printer.write(&splice.text, start, end),
            at => {
                printer.catch_up(at as usize);
                printer.note_places(at, at + 1);
                printer.map(printer.generated.column, printer.original, at as usize);
                printer.write(&splice.text, start, end);
            }
        }
    }
    let module = Module { code: printer.code, map: printer.mappings.finish("\"}"), facts: None };
    Printed { module, places: printer.places }
}

/// A map's sources are URLs. A name such as `file:///a%20b.tsx` is one already.
fn as_url(filename: &str) -> Cow<'_, str> {
    let scheme = filename.split_once(':').filter(|(_, rest)| rest.starts_with("//"));
    match scheme {
        Some((scheme, _)) if scheme.bytes().all(|it| it.is_ascii_alphabetic()) => filename.into(),
        _ => utf8_percent_encode(filename, ESCAPED).into(),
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
    /// Those that no piece has passed yet.
    watched: &'p [u32],
    places: Vec<(u32, u32)>,
    code: String,
    mappings: Mappings,
    generated: Place,
    original: Place,
}

impl Printer<'_> {
    /// Adds `text[start..end]`. The rest of `text` lets a short piece be read in one load.
    fn write(&mut self, text: &str, start: usize, end: usize) {
        self.code.push_str(&text[start..end]);
        let mut at = start;
        let plain = loop {
            let others = breaks_or_wide(Lanes::at(text.as_bytes(), at));
            at += (others | 1 << Lanes::COUNT).trailing_zeros() as usize;
            if at >= end || others != 0 {
                break at.min(end);
            }
        };
        self.generated.column += (plain - start) as u32;
        if plain < end {
            let line = self.generated.line;
            self.generated = advance(self.generated, &text.as_bytes()[plain..end]);
            (line..self.generated.line).for_each(|_| self.mappings.end_line());
        }
    }

    /// Moves to `offset` in the source, and the output to that line if it is behind.
    fn catch_up(&mut self, offset: usize) {
        let position = self.lines.position_near(self.original.line + 1, offset as u32);
        self.original = Place { line: position.line - 1, column: position.column - 1 };
        if self.generated.line < self.original.line {
            self.break_lines(offset);
        }
    }

    fn break_lines(&mut self, offset: usize) {
        for _ in self.generated.line..self.original.line {
            // After a lone CR, an LF would not count as a line of its own.
            if self.code.as_bytes().last() == Some(&b'\r') {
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
            let indent = Lanes::find(before.as_bytes(), 0, |it| !blanks(it));
            self.code.push_str(&before[..indent]);
            self.generated.column = indent as u32;
        }
    }

    /// The source from `start` to `end` is about to be written.
    fn note_places(&mut self, start: u32, end: u32) {
        while let [offset, ref rest @ ..] = *self.watched
            && offset < end
        {
            self.watched = rest;
            self.places.push((offset, self.code.len() as u32 + offset.saturating_sub(start)));
        }
    }

    /// The frame finds a place in one revision's code again in the next's by the letters before it.
    /// So in code that has parts a comment has none, and is as long as it was.
    fn blank_letters(&mut self, from: usize, to: usize) {
        let blank = |it: char| if it.is_ascii_alphabetic() { ' ' } else { it };
        let blanked: String = self.code[from..to].chars().map(blank).collect();
        self.code.replace_range(from..to, &blanked);
    }

    fn copy(&mut self, mut start: usize, end: usize) {
        self.catch_up(start);
        if self.code.as_bytes().last() == Some(&b'\r') {
            self.write(" ", 0, 1);
        }
        self.note_places(start as u32, end as u32);
        self.code.push_str(&self.source[start..end]);
        while let [comment, rest @ ..] = self.comments
            && (comment.span.end as usize) <= end
        {
            self.comments = rest;
            let (from, to) = (comment.span.start as usize, comment.span.end as usize);
            if from >= start {
                self.map_words(start, from);
                self.pass_over(from, to);
                if !self.places.is_empty() {
                    self.blank_letters(
                        self.code.len() - (end - from),
                        self.code.len() - (end - to),
                    );
                }
                start = to;
            }
        }
        self.map_words(start, end);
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
        const WINDOW: usize = 2 * Lanes::COUNT;
        let bytes = self.source.as_bytes();
        let mut place = self.original;
        let mut shift = self.generated.column.wrapping_sub(place.column);
        let (mut is_first, mut in_word) = (true, false);
        let mut at = start;
        while at < end {
            let (low, high) = (Lanes::at(bytes, at), Lanes::at(bytes, at + Lanes::COUNT));
            let others = breaks_or_wide(low) | breaks_or_wide(high) << Lanes::COUNT;
            let length = (others.trailing_zeros() as usize).min(end - at);
            let inside = ((1u64 << length) - 1) as u32;
            let words = (word_bytes(low) | word_bytes(high) << Lanes::COUNT) & inside;
            let mut starts = words & !(words << 1 | u32::from(in_word));
            if is_first {
                let marks = !(blanks(low).bits() | blanks(high).bits() << Lanes::COUNT) & inside;
                starts |= marks & marks.wrapping_neg();
                is_first = marks == 0;
            }
            self.map_each(starts, shift, place, at);
            place.column += length as u32;
            at += length;
            in_word = words >> (WINDOW - 1) != 0;
            if length == WINDOW || at == end {
                continue;
            }
            let byte = bytes[at];
            if ends_line(&bytes[..end], at) {
                (place.line, place.column, shift, is_first) = (place.line + 1, 0, 0, true);
                self.generated.line += 1;
                self.mappings.end_line();
            } else {
                let starts_word = byte >= 0xC0 && (at == start || bytes[at - 1] < 0x80);
                if starts_word {
                    self.map(place.column.wrapping_add(shift), place, at);
                }
                place.column += units(byte);
            }
            at += 1;
        }
        self.original = place;
        self.generated.column = place.column.wrapping_add(shift);
    }

    /// Maps the byte of each bit in `starts`, counted from `offset`, which is at `place`.
    #[inline(always)]
    fn map_each(&mut self, mut starts: u32, shift: u32, place: Place, offset: usize) {
        while starts != 0 {
            let mut last = starts.trailing_zeros();
            starts &= starts - 1;
            let column = place.column + last;
            self.map(column.wrapping_add(shift), Place { column, ..place }, offset + last as usize);
            while starts != 0 && self.layout.origin.is_none() {
                let next = starts.trailing_zeros();
                starts &= starts - 1;
                self.mappings.add_further(next - std::mem::replace(&mut last, next));
            }
        }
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

/// Line breaks, and the bytes of characters outside ASCII. Every other byte takes one column.
#[inline(always)]
fn breaks_or_wide(bytes: Lanes) -> u32 {
    (bytes | bytes.is(b'\n') | bytes.is(b'\r')).bits()
}

#[inline(always)]
fn word_bytes(bytes: Lanes) -> u32 {
    (bytes.alphanumeric() | bytes.is(b'_') | bytes.is(b'$')).bits()
}

#[inline(always)]
fn blanks(bytes: Lanes) -> Lanes {
    bytes.is(b' ') | bytes.is(b'\t')
}

/// The place after `bytes`, which start at `place`.
fn advance(mut place: Place, bytes: &[u8]) -> Place {
    let mut from = 0;
    loop {
        let at = Lanes::find(bytes, from, |it| it | it.is(b'\n') | it.is(b'\r'));
        place.column += (at - from) as u32;
        if at == bytes.len() {
            return place;
        } else if ends_line(bytes, at) {
            place = Place { line: place.line + 1, column: 0 };
        } else {
            place.column += units(bytes[at]);
        }
        from = at + 1;
    }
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
