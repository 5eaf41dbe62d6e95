//! Scanning inside JSX.

use super::{IN_WORD, Kind, Nest, Scanner, in_word};

/// How far to look for the `=>` that makes `<T>(…)` a generic signature.
const SIGNATURE_BYTES: usize = 600;

fn starts_name(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || matches!(byte, b'_' | 0xC3..=0xE1 | 0xE3..=0xED)
}

fn split_word(bytes: &[u8]) -> (&[u8], &[u8]) {
    let (word, rest) =
        bytes.split_at(bytes.iter().take_while(|&&byte| IN_WORD[byte as usize]).count());
    (word, rest.trim_ascii_start())
}

impl Scanner<'_> {
    /// After a `<` where an operand is due: whether it opens a tag rather than type parameters.
    pub(super) fn starts_tag(&self) -> bool {
        let (name, rest) = split_word(self.rest().trim_ascii_start());
        match rest {
            _ if name.is_empty() => matches!(rest, [b'>', ..] | []),
            [b',' | b'=', ..] => false,
            [b'>', b'(', parameters @ ..] => {
                !name[0].is_ascii_uppercase() || !is_signature(name, parameters)
            }
            _ => match split_word(rest) {
                (b"extends", after) => matches!(after, [b'=' | b'>' | b'/', ..]),
                _ => name != b"const" && !name[0].is_ascii_digit(),
            },
        }
    }

    pub(super) fn open_tag(&mut self) -> Kind {
        self.skip_while(|byte| byte.is_ascii_whitespace());
        self.skip_name();
        self.enter(Nest::Tag)
    }

    fn skip_name(&mut self) {
        self.skip_until(|it| !(in_word(it) | it.within(b'-', b'.') | it.is(b':')));
    }

    pub(super) fn attribute(&mut self) -> Kind {
        let byte = self.peek(0);
        self.at += 1;
        match byte {
            b'>' => {
                self.open.pop();
                self.open.push(Nest::Element);
                return Kind::TagEnd;
            }
            b'/' => {
                self.skip_while(|byte| byte.is_ascii_whitespace());
                if self.peek(0) == b'>' {
                    self.at += 1;
                    return self.leave();
                }
            }
            b'{' => return self.enter(Nest::Container),
            b'"' | b'\'' => match memchr::memchr(byte, self.rest()) {
                Some(length) => self.at += length + 1,
                None => return self.unfinished(),
            },
            b'<' if self.previous == Kind::Open(Nest::Tag) => return self.type_arguments(),
            b'<' => return self.open_tag(),
            _ => self.skip_name(),
        }
        Kind::Attribute
    }

    /// The rest of `<Option>` in `<Select<Option> …>`.
    fn type_arguments(&mut self) -> Kind {
        let mut depth = 1;
        while let Some(length) = memchr::memchr2(b'<', b'>', self.rest()) {
            self.at += length + 1;
            match self.bytes[self.at - 2..self.at] {
                [_, b'<'] => depth += 1,
                [b'=', _] => {}
                _ => depth -= 1,
            }
            if depth == 0 {
                return Kind::TypeArguments;
            }
        }
        self.unfinished()
    }

    pub(super) fn child(&mut self) -> Kind {
        let byte = self.peek(0);
        self.at += 1;
        match byte {
            b'{' => self.enter(Nest::Container),
            b'}' | b'>' => Kind::Bare,
            b'<' => self.angle_among_children(),
            _ => {
                self.skip_until(|it| it.is(b'{') | it.is(b'}') | it.is(b'<') | it.is(b'>'));
                Kind::Text
            }
        }
    }

    fn angle_among_children(&mut self) -> Kind {
        let spaced = self.rest().trim_ascii_start();
        match spaced {
            [] => self.unfinished(),
            [b'/', ..] => match memchr::memchr(b'>', self.rest()) {
                Some(length) => {
                    self.at += length + 1;
                    self.leave()
                }
                None => self.unfinished(),
            },
            _ if self.peek(0) == b'>' || starts_name(self.peek(0)) => self.open_tag(),
            [b'$', next, ..] if starts_name(*next) => self.open_tag(),
            // `< div>` is a tag and `a < b` is text.
            [first, ..] if starts_name(*first) && looks_like_tag(spaced) => self.open_tag(),
            _ => Kind::Bare,
        }
    }
}

fn looks_like_tag(from_name: &[u8]) -> bool {
    let (_, rest) = split_word(from_name);
    matches!(rest, [b'>', ..] | [b'/', b'>', ..])
        || matches!(split_word(rest).1, [b'=', b'"' | b'\'' | b'{', ..])
}

/// Whether the parameters that follow `<Name>(` end in `) =>`, or for a name like `T` in `):`.
fn is_signature(name: &[u8], parameters: &[u8]) -> bool {
    let mut depth = 1;
    for (index, byte) in parameters.iter().take(SIGNATURE_BYTES).enumerate() {
        depth += i32::from(*byte == b'(') - i32::from(*byte == b')');
        if depth == 0 {
            let after = parameters[index + 1..].trim_ascii_start();
            let is_parameter_name = name.get(1).is_none_or(|second| !second.is_ascii_lowercase());
            return after.starts_with(b"=>") || (is_parameter_name && after.starts_with(b":"));
        }
    }
    false
}
