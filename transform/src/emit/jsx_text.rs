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

use crate::print::escape;

/// The most bytes between `&` and `;` that are looked at.
const MAX_ENTITY: usize = 32;

/// Whether text is only the line breaks and indentation between tags.
pub(super) fn is_blank(text: &str) -> bool {
    let rest = text.trim_ascii_start();
    if rest.is_empty() {
        return text.is_empty() || text.bytes().any(|byte| matches!(byte, b'\n' | b'\r'));
    }
    !rest.as_bytes()[0].is_ascii_graphic()
        && text.chars().all(|letter| is_space(letter) || is_line_terminator(letter))
        && text.contains(is_line_terminator)
}

/// Joins the lines of `text` with one space, and drops the whitespace around each line break.
pub(super) fn write_text(out: &mut String, text: &str) {
    out.push('"');
    let mut lines = text.split(is_line_terminator).enumerate().peekable();
    let mut separator = "";
    while let Some((index, mut line)) = lines.next() {
        if index > 0 {
            line = line.trim_start_matches(is_space);
        }
        if lines.peek().is_some() {
            line = line.trim_end_matches(is_space);
        }
        if !line.is_empty() {
            out.push_str(std::mem::replace(&mut separator, " "));
            decode(out, line);
        }
    }
    out.push('"');
}

pub(super) fn write_attribute(out: &mut String, value: &str) {
    out.push('"');
    decode(out, value);
    out.push('"');
}

/// Appends `text` with its entities decoded, as the inside of a string literal.
fn decode(out: &mut String, mut text: &str) {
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
