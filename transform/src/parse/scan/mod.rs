//! A tokenizer for text that the parser cannot be given: unfinished, broken or nested without end.
//!
//! It does not recurse and it never fails. Without a grammar it has to guess whether `/` starts a
//! regular expression and `<` a tag, so what it says is either checked by the parser afterwards or
//! has a backstop.

mod jsx;
mod token;

use oxc::span::Span;
use viv_identity::Lanes;

pub use token::{Kind, Nest, Token, Word};

/// The tokens of a text, without whitespace and comments.
pub struct Scanner<'t> {
    bytes: &'t [u8],
    at: usize,
    has_jsx: bool,
    /// What is open, innermost last.
    open: Vec<Nest>,
    previous: Kind,
    after_operand: bool,
}

/// Bytes that can be part of a name or a number. All of non-ASCII counts.
static IN_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut index = 0;
    while index < 256 {
        let byte = index as u8;
        table[index] =
            byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'#' | b'\\' | 0x80..);
        index += 1;
    }
    table
};

/// [`IN_WORD`], for many bytes at once.
#[inline(always)]
fn in_word(bytes: Lanes) -> Lanes {
    let signs = bytes.is(b'_') | bytes.within(b'#', b'$') | bytes.is(b'\\');
    bytes.alphanumeric() | signs | bytes.within(0x80, 0xFF)
}

impl<'t> Scanner<'t> {
    /// Scans the bytes `span` of `text`. Offsets index the whole text.
    pub fn new(text: &'t str, span: Span, has_jsx: bool) -> Self {
        let bytes = &text.as_bytes()[..span.end as usize];
        let mut at = span.start as usize;
        if bytes[at..].starts_with("\u{feff}".as_bytes()) {
            at += 3;
        }
        let mut scanner = Self {
            bytes,
            at,
            has_jsx,
            open: Vec::new(),
            previous: Kind::Semicolon,
            after_operand: false,
        };
        if bytes[at..].starts_with(b"#!") {
            scanner.skip_line();
        }
        scanner
    }

    /// Scans all of `text`.
    pub fn whole(text: &'t str, has_jsx: bool) -> Self {
        Self::new(text, Span::sized(0, text.len() as u32), has_jsx)
    }

    fn peek(&self, ahead: usize) -> u8 {
        self.bytes.get(self.at + ahead).copied().unwrap_or(0)
    }

    fn rest(&self) -> &'t [u8] {
        &self.bytes[self.at..]
    }

    #[inline]
    fn skip_while(&mut self, keep: impl Fn(u8) -> bool) {
        let rest = self.rest();
        self.at += rest.iter().position(|&byte| !keep(byte)).unwrap_or(rest.len());
    }

    #[inline(always)]
    fn skip_until(&mut self, stops: impl Fn(Lanes) -> Lanes) {
        self.at = Lanes::find(self.bytes, self.at, stops);
    }

    fn skip_line(&mut self) {
        self.skip_until(|it| it.is(b'\n') | it.is(b'\r'));
    }

    /// Skips whitespace and comments, and says whether a line ended. Stops at an unclosed comment.
    #[inline]
    fn skip_trivia(&mut self) -> bool {
        let mut new_line = false;
        loop {
            match self.peek(0) {
                b' ' | b'\t' => self.at += 1,
                b'\n' | b'\r' => {
                    new_line = true;
                    self.at += 1;
                    self.skip_until(|it| !it.is(b' '));
                }
                b'/' if self.peek(1) == b'/' => self.skip_line(),
                b'/' if self.peek(1) == b'*' => match self.comment_end() {
                    Some(end) => self.at = end,
                    None => return new_line,
                },
                0xC2 if self.peek(1) == 0xA0 => self.at += 2,
                _ => return new_line,
            }
        }
    }

    fn comment_end(&self) -> Option<usize> {
        let mut from = self.at + 3;
        loop {
            let slash = Lanes::find(self.bytes, from, |it| it.is(b'/'));
            self.bytes.get(slash)?;
            from = slash + 1;
            if self.bytes[slash - 1] == b'*' {
                return Some(from);
            }
        }
    }

    fn enter(&mut self, nest: Nest) -> Kind {
        self.open.push(nest);
        Kind::Open(nest)
    }

    fn leave(&mut self) -> Kind {
        self.open.pop().map_or(Kind::Stray, Kind::Close)
    }

    fn unfinished(&mut self) -> Kind {
        self.at = self.bytes.len();
        Kind::Unfinished
    }

    #[inline]
    fn code(&mut self, on_new_line: bool) -> Kind {
        let start = self.at;
        let byte = self.peek(0);
        self.at += 1;
        if IN_WORD[byte as usize] {
            if byte.is_ascii_digit() {
                self.skip_while(|byte| IN_WORD[byte as usize] || byte == b'.');
                return Kind::Literal;
            }
            self.skip_until(|it| !in_word(it));
            return Kind::Word(match (self.previous, Word::of(&self.bytes[start..self.at])) {
                // A property, or the `const` of `as const`.
                (Kind::Dot, _) => Word::Name,
                (Kind::Word(Word::Infix), Word::Declare) if self.bytes[start] == b'c' => Word::Name,
                (_, word) => word,
            });
        }
        let wants_operand =
            || !self.after_operand || (on_new_line && self.previous == Kind::Close(Nest::Brace));
        match byte {
            b'(' if matches!(self.previous, Kind::Word(Word::If | Word::Loop)) => {
                self.enter(Nest::Head)
            }
            b'(' => self.enter(Nest::Paren),
            b'[' => self.enter(Nest::Bracket),
            b'{' => self.enter(Nest::Brace),
            b'}' if self.open.last() == Some(&Nest::Template) => self.template(true),
            b')' | b']' | b'}' => self.leave(),
            b',' => Kind::Comma,
            b';' => Kind::Semicolon,
            b':' => Kind::Colon,
            b'"' | b'\'' => self.string(byte),
            b'`' => self.template(false),
            b'/' if self.peek(0) == b'*' => self.unfinished(),
            b'/' if wants_operand() => self.regex(),
            b'<' if self.has_jsx && wants_operand() && self.starts_tag() => self.open_tag(),
            _ => self.operator(byte, on_new_line),
        }
    }

    fn operator(&mut self, byte: u8, on_new_line: bool) -> Kind {
        let is_postfix = self.after_operand && !on_new_line;
        let (more, kind) = match (byte, self.peek(0)) {
            (b'.', b'.') if self.peek(1) == b'.' => (2, Kind::Prefix),
            (b'.', _) => (0, Kind::Dot),
            (b'?', b'.') if !self.peek(1).is_ascii_digit() => (1, Kind::Dot),
            (b'?', b'?') | (b'&', b'&') | (b'|', b'|') | (b'<', b'<' | b'=') => (1, Kind::Binary),
            (b'?', _) => (0, Kind::Question),
            (b'=', b'>') => (1, Kind::Arrow),
            (b'=' | b'!', b'=') => (1 + usize::from(self.peek(1) == b'='), Kind::Binary),
            (b'=', _) => (0, Kind::Assign),
            (b'*', b'*') => (1, Kind::Assign),
            (b'+', b'+') | (b'-', b'-') => {
                (1, if is_postfix { Kind::Postfix } else { Kind::Prefix })
            }
            (b'!', _) if is_postfix => (0, Kind::Postfix),
            (b'<', _) => (0, Kind::Less),
            (b'>', _) => (0, Kind::Greater),
            (b'@', _) => (0, Kind::At),
            (b'|', _) => (0, Kind::Bar),
            (b'&', _) => (0, Kind::Binary),
            _ if self.after_operand => (0, Kind::Binary),
            _ => (0, Kind::Prefix),
        };
        self.at += more;
        kind
    }

    /// One that is not closed ends with its line, so a slip or an apostrophe in prose stays local.
    fn string(&mut self, quote: u8) -> Kind {
        loop {
            self.skip_until(|it| it.is(quote) | it.is(b'\\') | it.is(b'\n'));
            match self.peek(0) {
                b'\\' => self.skip_escape(),
                byte if byte == quote => {
                    self.at += 1;
                    return Kind::String;
                }
                _ => return Kind::Unfinished,
            }
        }
    }

    fn skip_escape(&mut self) {
        let length = if self.rest().starts_with(b"\\\r\n") { 3 } else { 2 };
        self.at = (self.at + length).min(self.bytes.len());
    }

    fn template(&mut self, resumed: bool) -> Kind {
        while let Some(length) = memchr::memchr3(b'`', b'$', b'\\', self.rest()) {
            self.at += length;
            match (self.peek(0), self.peek(1)) {
                (b'\\', _) => self.skip_escape(),
                (b'`', _) => {
                    self.at += 1;
                    return if resumed { self.leave() } else { Kind::Template };
                }
                (_, b'{') => {
                    self.at += 2;
                    return if resumed { Kind::TemplateMiddle } else { self.enter(Nest::Template) };
                }
                _ => self.at += 1,
            }
        }
        self.unfinished()
    }

    fn regex(&mut self) -> Kind {
        let mut in_class = false;
        loop {
            self.skip_while(|byte| !matches!(byte, b'/' | b'[' | b']' | b'\\' | b'\n'));
            match self.peek(0) {
                b'\\' => self.skip_escape(),
                b'/' if !in_class => {
                    self.at += 1;
                    self.skip_while(|byte| byte.is_ascii_alphabetic());
                    return Kind::Literal;
                }
                byte @ (b'/' | b'[' | b']') => {
                    in_class = byte != b']';
                    self.at += 1;
                }
                _ => return Kind::Unfinished,
            }
        }
    }
}

impl Iterator for Scanner<'_> {
    type Item = Token;

    #[inline]
    fn next(&mut self) -> Option<Token> {
        let inside = self.open.last().copied();
        let on_new_line = inside != Some(Nest::Element) && self.skip_trivia();
        let start = self.at;
        if start >= self.bytes.len() {
            return None;
        }
        let kind = match inside {
            Some(Nest::Element) => self.child(),
            Some(Nest::Tag) => self.attribute(),
            _ => self.code(on_new_line),
        };
        let span = Span::new(start as u32, self.at as u32);
        let token = Token { kind, span, previous: self.previous, on_new_line };
        self.previous = kind;
        self.after_operand = kind.ends_operand();
        Some(token)
    }
}
