//! The strings in JSX, read as TypeScript reads them.
//!
//! ```text
//! <p title="a &amp; b">
//!   R&D &copy;
//!   2030                     "a & b"   and   "R&D © 2030"
//! </p>
//! ```

use std::fmt::Write;

use oxc::syntax::line_terminator::is_line_terminator;
use oxc::syntax::xml_entities::XML_ENTITIES;
use viv_identity::Lanes;

use crate::print::{escape, needs_escape};

/// The most bytes between `&` and `;` that are looked at.
const MAX_ENTITY: usize = 32;

/// Whether text is only the line breaks and indentation between tags.
pub(crate) fn is_blank(text: &str) -> bool {
    let bytes = text.as_bytes();
    match bytes.get(Lanes::find(bytes, 0, |it| !(it.is(b' ') | it.is(b'\n')))) {
        None if bytes.first() == Some(&b'\n') => true,
        Some(byte) if byte.is_ascii_graphic() => false,
        _ => is_any_blank(text),
    }
}

fn is_any_blank(text: &str) -> bool {
    let rest = text.trim_ascii_start();
    if rest.is_empty() {
        return text.is_empty() || text.bytes().any(|byte| matches!(byte, b'\n' | b'\r'));
    }
    !rest.as_bytes()[0].is_ascii_graphic()
        && text.chars().all(|letter| is_space(letter) || is_line_terminator(letter))
        && text.contains(is_line_terminator)
}

/// Joins the lines of `text` with one space, and drops the whitespace around each line break.
pub(crate) fn write_text(out: &mut String, text: &str) {
    out.push('"');
    let (mut rest, mut separator) = (text, "");
    while !rest.is_empty() {
        let mut line = rest;
        (line, rest) = match line_break(line) {
            Some((at, length)) => (trim_end(&line[..at]), trim_start(&line[at + length..])),
            None => (line, ""),
        };
        if !line.is_empty() {
            out.push_str(std::mem::replace(&mut separator, " "));
            decode(out, line);
        }
    }
    out.push('"');
}

/// The place and the length of the first one.
fn line_break(text: &str) -> Option<(usize, usize)> {
    let (bytes, mut from) = (text.as_bytes(), 0);
    loop {
        let at = Lanes::find(bytes, from, |it| it.is(b'\n') | it.is(b'\r') | it.is(0xE2));
        match bytes[at..] {
            [] => return None,
            [0xE2, 0x80, 0xA8 | 0xA9, ..] => return Some((at, 3)),
            [0xE2, ..] => from = at + 1,
            _ => return Some((at, 1)),
        }
    }
}

fn trim_start(line: &str) -> &str {
    line[Lanes::find(line.as_bytes(), 0, |it| !it.is(b' '))..].trim_start_matches(is_space)
}

fn trim_end(line: &str) -> &str {
    line.trim_end_matches(is_space)
}

pub(super) fn write_attribute(out: &mut String, value: &str) {
    out.push('"');
    decode(out, value);
    out.push('"');
}

/// Appends `text` with its entities decoded, as the inside of a string literal.
fn decode(out: &mut String, text: &str) {
    if Lanes::find(text.as_bytes(), 0, |it| needs_escape(it) | it.is(b'&')) == text.len() {
        out.push_str(text);
    } else {
        decode_any(out, text);
    }
}

fn decode_any(out: &mut String, mut text: &str) {
    while let Some(at) = memchr::memchr(b'&', text.as_bytes()) {
        escape(out, &text[..at]);
        text = &text[at + 1..];
        let end = text.bytes().take(MAX_ENTITY).position(|byte| byte == b';');
        let Some((end, code)) = end.and_then(|end| Some((end, code_point(&text[..end])?))) else {
            out.push('&');
            continue;
        };
        match char::from_u32(code).filter(|&letter| !is_line_terminator(letter)) {
            Some(letter) => escape(out, letter.encode_utf8(&mut [0; 4])),
            // Half a surrogate pair has no other spelling.
            None => _ = write!(out, "\\u{code:04x}"),
        }
        text = &text[end + 1..];
    }
    escape(out, text);
}

/// `text` with its entities decoded.
pub fn without_entities(text: &str) -> String {
    let mut parts = text.split('&');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |mut out, part| {
        let entity = part
            .split_once(';')
            .and_then(|(name, rest)| Some((char::from_u32(code_point(name)?)?, rest)));
        let (letter, rest) = entity.unwrap_or(('&', part));
        out.push(letter);
        out + rest
    })
}

fn code_point(entity: &str) -> Option<u32> {
    let Some(number) = entity.strip_prefix('#') else {
        return XML_ENTITIES.get(entity).map(|&letter| letter as u32);
    };
    let (digits, radix) = number.strip_prefix('x').map_or((number, 10), |digits| (digits, 16));
    let code = u32::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'));
    code.filter(|&code| code <= char::MAX as u32)
}

fn is_space(letter: char) -> bool {
    matches!(
        letter as u32,
        0x20 | 0x09 | 0x0B | 0x0C | 0x85 | 0xA0 | 0x1680 | 0x2000
            ..=0x200B | 0x202F | 0x205F | 0x3000 | 0xFEFF
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line_by_line(text: &str) -> String {
        let count = text.split(is_line_terminator).count();
        let lines = text.split(is_line_terminator).enumerate().map(|(index, line)| {
            let line = if index > 0 { line.trim_start_matches(is_space) } else { line };
            let line = if index + 1 < count { trim_end(line) } else { line };
            let mut decoded = String::new();
            decode_any(&mut decoded, line);
            decoded
        });
        format!("\"{}\"", lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn agrees_with_a_reading_line_by_line() {
        let parts = [
            "\n",
            "         ",
            "\t",
            "\r",
            "\u{a0}",
            "\u{2028}",
            "word",
            "\u{2014}",
            "&amp;",
            "\"",
        ];
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..5000 {
            let kinds = random.usize(2..=parts.len());
            let text: String =
                (0..random.usize(..12)).map(|_| parts[random.usize(..kinds)]).collect();
            let mut written = String::new();
            write_text(&mut written, &text);
            assert_eq!(written, line_by_line(&text), "{text:?}");
            assert_eq!(is_blank(&text), is_any_blank(&text), "{text:?}");
        }
    }
}
