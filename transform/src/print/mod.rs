//! Output as a list of pieces: stretches of the source, and new text between them.
//!
//! Nothing is printed from the syntax tree. What a pass does not touch is copied, so the cost goes
//! by the number of changes, and each line of the output stays on the line that it came from.

mod mappings;
mod printer;

use oxc::span::Span;
use viv_identity::Lanes;

pub(crate) use printer::{Layout, Printed, print};

/// In [`Piece::at`]: the piece is a stretch of the source.
const COPIED: u32 = u32::MAX;
/// In [`Piece::at`]: the piece is new text that stands for nothing in the source.
const UNMAPPED: u32 = u32::MAX - 1;

#[derive(Clone, Copy)]
pub(crate) struct Piece {
    start: u32,
    end: u32,
    /// The source offset that new text stands for.
    at: u32,
}

/// A place whose text is decided after the walk.
#[derive(Clone, Copy)]
pub(crate) struct Hole(usize);

/// A source with changes.
///
/// The printer may put line breaks before a copy and before marked text, to catch up with the
/// source's lines. So neither may start where a line break would end a statement.
pub(crate) struct Splice<'a> {
    pub source: &'a str,
    /// All new text. Whatever is appended to it joins the output at the current place.
    pub text: String,
    pieces: Vec<Piece>,
    /// How far the source has been copied or skipped.
    cursor: u32,
    /// Where the new text that is in no piece yet starts, and what it stands for.
    open: (u32, u32),
    /// Offsets in the source, sorted, whose places in the code are wanted.
    watched: Vec<u32>,
}

impl<'a> Splice<'a> {
    pub fn new(source: &'a str) -> Self {
        let text = String::with_capacity(source.len() * 3 / 4);
        let pieces = Vec::with_capacity(source.len() / 12);
        Self { source, text, pieces, cursor: 0, open: (0, UNMAPPED), watched: Vec::new() }
    }

    /// Keeps the source up to `offset`.
    pub fn copy_to(&mut self, offset: u32) {
        if offset > self.cursor {
            self.close();
            self.pieces.push(Piece { start: self.cursor, end: offset, at: COPIED });
            self.cursor = offset;
        }
    }

    /// Drops the source up to `offset`.
    pub fn skip_to(&mut self, offset: u32) {
        self.cursor = offset;
    }

    /// Says that the text written next stands for the source at `offset`.
    pub fn mark(&mut self, offset: u32) {
        self.close();
        self.open.1 = offset;
    }

    // Inlined, a literal is a few stores.
    #[inline(always)]
    pub fn write(&mut self, text: &str) {
        if !text.is_empty() {
            self.text.push_str(text);
        }
    }

    /// Writes `name`, which needs no escapes, as a string literal.
    pub fn write_quoted(&mut self, name: &str) {
        self.text.push('"');
        self.text.push_str(name);
        self.text.push('"');
    }

    pub fn write_number(&mut self, number: u32) {
        write_number(&mut self.text, number);
    }

    /// Adds `text` at `offset`, on the line of what precedes it.
    pub fn insert(&mut self, offset: u32, text: &str) {
        self.copy_to(offset);
        self.write(text);
    }

    /// Drops `span`. The text written next takes its place.
    pub fn replace(&mut self, span: Span) {
        self.copy_to(span.start);
        self.mark(span.start);
        self.skip_to(span.end);
    }

    pub fn hole(&mut self) -> Hole {
        self.close();
        self.pieces.push(Piece { start: 0, end: 0, at: UNMAPPED });
        Hole(self.pieces.len() - 1)
    }

    /// Puts `text` in a hole, standing for the source at `at`.
    pub fn fill(&mut self, hole: Hole, at: Option<u32>, text: &str) {
        self.close();
        self.text.push_str(text);
        let end = self.text.len() as u32;
        self.pieces[hole.0] = Piece { start: self.open.0, end, at: at.unwrap_or(UNMAPPED) };
        self.open.0 = end;
    }

    /// Has the printer note where these offsets of the source end up, for [`Printed::place_of`].
    pub fn watch(&mut self, mut offsets: Vec<u32>) {
        offsets.sort_unstable();
        self.watched = offsets;
    }

    /// Adds each text at its offset, if the source is copied there. The walk must be over.
    pub fn insert_in_copies(&mut self, texts: &[(u32, String)]) {
        let mut texts = Vec::from_iter(texts);
        texts.sort_by_key(|it| it.0);
        self.close();
        for mut piece in std::mem::take(&mut self.pieces) {
            let inside = texts[texts.partition_point(|it| it.0 <= piece.start)..].iter();
            let Piece { end, at: origin, .. } = piece;
            for (at, text) in inside.take_while(|it| origin == COPIED && it.0 <= end) {
                self.pieces.push(Piece { end: *at, ..piece });
                self.write(text);
                self.close();
                piece.start = *at;
            }
            self.pieces.push(piece);
        }
    }

    pub fn fill_with_source(&mut self, hole: Hole, span: Span) {
        self.pieces[hole.0] = Piece { start: span.start, end: span.end, at: COPIED };
    }

    /// The current place, for [`cut`](Self::cut).
    pub fn place(&mut self) -> usize {
        self.close();
        self.pieces.len()
    }

    /// Takes out everything since `place`, which must hold no hole.
    pub fn cut(&mut self, place: usize) -> Vec<Piece> {
        self.close();
        self.pieces.split_off(place)
    }

    pub fn paste(&mut self, pieces: &[Piece]) {
        self.close();
        self.pieces.extend_from_slice(pieces);
    }

    fn close(&mut self) {
        let (start, at) = self.open;
        let end = self.text.len() as u32;
        if end > start {
            self.pieces.push(Piece { start, end, at });
        }
        self.open = (end, UNMAPPED);
    }
}

/// Appends `text` as a string literal, which is both JSON and JavaScript.
pub(crate) fn quote(out: &mut String, text: &str) {
    out.push('"');
    escape(out, text);
    out.push('"');
}

/// [`quote`], as a new string.
pub(crate) fn quoted(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 2);
    quote(&mut out, text);
    out
}

/// Appends `text` as the inside of a string literal.
pub(crate) fn escape(out: &mut String, text: &str) {
    const HEX: &[u8; 16] = b"0123456789abcdef";
    let bytes = text.as_bytes();
    let mut from = 0;
    while let Some(at) = next_to_escape(bytes, from) {
        out.push_str(&text[from..at]);
        match bytes[at] {
            b'"' => out.push_str("\\\""),
            b'\\' => out.push_str("\\\\"),
            b'\n' => out.push_str("\\n"),
            b'\r' => out.push_str("\\r"),
            b'\t' => out.push_str("\\t"),
            byte => {
                out.push_str("\\u00");
                out.push(HEX[usize::from(byte >> 4)] as char);
                out.push(HEX[usize::from(byte & 15)] as char);
            }
        }
        from = at + 1;
    }
    out.push_str(&text[from..]);
}

/// Quotes, backslashes and control characters.
#[inline(always)]
pub(crate) fn needs_escape(bytes: Lanes) -> Lanes {
    bytes.within(0, 0x1F) | bytes.is(b'"') | bytes.is(b'\\')
}

/// The first byte to escape from `at` on.
#[inline(always)]
fn next_to_escape(bytes: &[u8], at: usize) -> Option<usize> {
    Some(Lanes::find(bytes, at, needs_escape)).filter(|&at| at < bytes.len())
}

/// Appends `number` in decimal.
pub(crate) fn write_number(out: &mut String, number: u32) {
    out.push_str(itoa::Buffer::new().format(number));
}
