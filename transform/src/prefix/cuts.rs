//! The places where unfinished text can be cut, and what closes it there.
//!
//! A cut never leaves half a value: half of `rows.filter(…).map(…)` would draw the wrong thing. So
//! the places are the end of a statement near the top, of an item in a top-level table, and of
//! anything among JSX children. None is inside an opening tag, whose props are not all there, or
//! inside a loop, which may lack the step that ends it.

use oxc::span::Span;

use crate::parse::scan::{Kind, Nest, Scanner, Token, Word};

/// The longest character reference, `&thetasym;` or `&#x10FFFF;`, less its `;`.
const ENTITY_BYTES: usize = 9;

/// One place to cut.
#[derive(Clone, Copy)]
pub struct Cut {
    /// How many bytes are kept.
    pub at: u32,
    /// Where the last thing that draws, such as text or an icon, starts before the cut.
    pub content: u32,
    level: Level,
}

/// The state inside one open bracket or element.
#[derive(Clone, Copy, Default)]
struct Level {
    /// An index into [`Cuts::opened`]; none at the top.
    opened: Option<u32>,
    /// How many `?` wait for their `:`.
    conditions: u32,
    /// Whether the current statement is a loop.
    in_loop: bool,
    /// Whether anything further out forbids a cut.
    is_sealed: bool,
    /// Whether only array and object literals stand between here and a top-level `=`.
    in_table: bool,
}

#[derive(Clone, Copy)]
struct Opened {
    token: Token,
    closer: &'static str,
    outer: Level,
}

/// Every place to cut a text, in order.
pub struct Cuts<'t> {
    text: &'t str,
    /// The places.
    pub all: Vec<Cut>,
    /// Everything that was ever open, so that a cut needs only an index to remember its stack.
    opened: Vec<Opened>,
    level: Level,
    content: u32,
}

impl<'t> Cuts<'t> {
    /// Scans the bytes `code` of `text`.
    pub fn find(text: &'t str, code: Span, has_jsx: bool, is_whole: bool) -> Self {
        let mut cuts =
            Self { text, all: Vec::new(), opened: Vec::new(), level: Level::default(), content: 0 };
        let mut last = Span::empty(code.start);
        for token in Scanner::new(text, code, has_jsx) {
            // The last word may still become `as` or `else`.
            if token.starts_statement() && token.span.end < code.end {
                cuts.end_statement(last.end);
            }
            cuts.read(token, last, token.span.end == code.end);
            last = token.span;
        }
        if is_whole && cuts.level.opened.is_none() {
            cuts.end_statement(last.end);
        }
        cuts
    }

    /// Whether nothing is open at `cut`.
    pub fn is_at_top(cut: &Cut) -> bool {
        cut.level.opened.is_none()
    }

    /// Appends what closes everything that is open at `cut`.
    pub fn close(&self, cut: &Cut, out: &mut String) {
        let mut level = cut.level;
        loop {
            out.extend(std::iter::repeat_n(":null", level.conditions as usize));
            let Some(index) = level.opened else { return };
            let Opened { token, closer, outer } = self.opened[index as usize];
            if token.kind == Kind::Open(Nest::Tag) {
                out.extend(["</", token.tag_name(self.text)]);
            }
            out.push_str(closer);
            level = outer;
        }
    }

    fn innermost(&self) -> Option<&Opened> {
        self.opened.get(self.level.opened? as usize)
    }

    fn read(&mut self, token: Token, last: Span, is_last: bool) {
        let Span { start, end, .. } = token.span;
        match token.kind {
            Kind::Open(nest) => self.open(token, nest, last),
            Kind::TagEnd => {
                self.level.is_sealed =
                    self.innermost().is_some_and(|opened| opened.outer.forbids_cut());
                self.mark(end);
            }
            Kind::Close(nest) => {
                self.level = self.innermost().map_or(self.level, |opened| opened.outer);
                let is_comment = token.previous == Kind::Open(Nest::Container);
                if nest == Nest::Tag || (nest == Nest::Container && !is_comment) {
                    self.draws(start);
                }
                match nest {
                    Nest::Tag | Nest::Element | Nest::Container => self.mark(end),
                    Nest::Brace => self.level.in_loop = false,
                    _ => {}
                }
            }
            Kind::Text => {
                let text = token.span.source_text(self.text);
                let text = if is_last { without_unfinished_end(text) } else { text };
                if !text.trim_ascii().is_empty() {
                    self.draws(start);
                    self.mark(start + text.len() as u32);
                }
            }
            Kind::Semicolon => self.end_statement(end),
            // A library can start to load before the `;`.
            Kind::String if self.level.opened.is_none() => {
                if matches!(token.previous, Kind::Word(Word::Continuation | Word::Declare)) {
                    self.mark(end);
                }
            }
            Kind::Comma => {
                self.level.conditions = 0;
                if self.level.in_table && self.level.opened.is_some() {
                    self.mark(last.end);
                }
            }
            Kind::Assign if self.level.opened.is_none() => self.level.in_table = true,
            Kind::Arrow => self.level.in_table = false,
            Kind::Question => self.level.conditions += 1,
            Kind::Colon => {
                self.level.conditions = self.level.conditions.saturating_sub(1);
                self.level.in_loop &= token.previous != Kind::Word(Word::Loop);
            }
            Kind::Word(Word::Loop) => self.level.in_loop = true,
            _ => {}
        }
    }

    fn open(&mut self, token: Token, nest: Nest, last: Span) {
        let closer = match nest {
            Nest::Paren if last.source_text(self.text) == "createPortal" => ",document.body)",
            Nest::Paren | Nest::Head => ")",
            Nest::Bracket => "]",
            Nest::Brace if token.previous == Kind::Word(Word::Try) => "}finally{}",
            Nest::Brace | Nest::Container => "}",
            Nest::Template => "}`",
            Nest::Tag | Nest::Element => ">",
        };
        let outer = self.level;
        let is_literal =
            matches!(nest, Nest::Bracket | Nest::Brace) && !token.previous.ends_operand();
        self.level = Level {
            opened: Some(self.opened.len() as u32),
            is_sealed: outer.forbids_cut()
                || matches!(nest, Nest::Tag | Nest::Head | Nest::Template),
            in_table: outer.in_table && is_literal,
            ..Level::default()
        };
        self.opened.push(Opened { token, closer, outer });
    }

    fn end_statement(&mut self, at: u32) {
        let is_near_top = self.innermost().is_none_or(|opened| {
            opened.token.kind == Kind::Open(Nest::Brace) && opened.outer.opened.is_none()
        });
        self.level = Level {
            opened: self.level.opened,
            is_sealed: self.level.is_sealed,
            ..Level::default()
        };
        if is_near_top {
            self.mark(at);
        }
    }

    fn draws(&mut self, at: u32) {
        if !self.level.forbids_cut() {
            self.content = at;
        }
    }

    fn mark(&mut self, at: u32) {
        if !self.level.forbids_cut() {
            self.all.push(Cut { at, content: self.content, level: self.level });
        }
    }
}

impl Level {
    fn forbids_cut(self) -> bool {
        self.is_sealed || self.in_loop
    }
}

/// Drops half a character reference, and half a surrogate pair, which arrives as U+FFFD.
fn without_unfinished_end(text: &str) -> &str {
    let text = text.strip_suffix('\u{fffd}').unwrap_or(text);
    let before_name = text.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '#');
    before_name
        .strip_suffix('&')
        .filter(|before| text.len() - before.len() <= ENTITY_BYTES)
        .unwrap_or(text)
}
