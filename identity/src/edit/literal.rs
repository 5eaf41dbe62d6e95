//! Writes a person's text so that JSX reads it back as exactly that text.

use std::fmt::Write;

/// `text` as a child: plain where that is safe, or else a string in braces.
pub fn child(text: &str) -> String {
    // At the start of a line, backticks or tildes could close a Markdown fence around the source.
    let is_plain = is_verbatim(text)
        && !text.contains(['{', '}', '<', '>'])
        && !text.starts_with(['`', '~'])
        && text.trim() == text;
    if is_plain { text.to_owned() } else { braced(text, '"') }
}

/// `text` as an attribute's value, between `quote` if it can be.
pub fn attribute(text: &str, quote: char) -> String {
    match [quote, '"', '\''].into_iter().find(|&quote| !text.contains(quote)) {
        Some(quote) if is_verbatim(text) => format!("{quote}{text}{quote}"),
        _ => braced(text, quote),
    }
}

/// `text` as a JavaScript string on one line.
pub fn string(text: &str, quote: char) -> String {
    let mut out = String::from(quote);
    for letter in text.chars() {
        match letter {
            '\\' => out.push_str("\\\\"),
            '\n' => out.push_str("\\n"),
            _ if letter == quote => out.extend(['\\', quote]),
            _ if needs_escape(letter) => _ = write!(out, "\\u{:04x}", letter as u32),
            _ => out.push(letter),
        }
    }
    out.push(quote);
    out
}

/// The quote that the literal at the start of `code` has. Templates give way to `"`.
pub fn quote_of(code: &str) -> char {
    if code.starts_with('\'') { '\'' } else { '"' }
}

/// `value` as JavaScript reads it. serde_json's shortest form is in the wasm already; `Display` for floats is not.
pub fn number(value: f64) -> String {
    let written = serde_json::to_string(&value).unwrap_or_default();
    written.strip_suffix(".0").unwrap_or(&written).to_owned()
}

fn braced(text: &str, quote: char) -> String {
    format!("{{{}}}", string(text, quote))
}

/// Whether JSX would neither decode an entity in `text` nor fold its white space.
fn is_verbatim(text: &str) -> bool {
    let starts_entity = |rest: &str| {
        rest.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || it == '#').starts_with(';')
    };
    !text.contains(needs_escape) && !text.split('&').skip(1).any(starts_entity)
}

fn needs_escape(letter: char) -> bool {
    letter.is_control()
        || (letter.is_whitespace() && letter != ' ')
        || matches!(letter, '\u{feff}' | '\u{200b}')
}
