//! Quoting that the quoted text cannot close.

use std::fmt::Write;

/// The length of `text` as JavaScript counts it.
pub(super) fn units(text: &str) -> usize {
    text.chars().map(char::len_utf16).sum()
}

/// `text` as a JSON string on one line, of about `most` units. One that was cut has `…` after it.
///
/// Backticks, `</` and invisible characters are escaped too, so the text cannot close a fence or a
/// tag that a host puts around the whole prompt, nor hide words from a person who reads it.
pub(super) fn quoted(text: &str, most: usize) -> String {
    let mut out = String::from('"');
    let mut used = 0;
    let mut previous = ' ';
    for letter in text.chars() {
        let before = out.len();
        match letter {
            '"' | '\\' => out.extend(['\\', letter]),
            '/' if previous == '<' => out.push_str("\\/"),
            '\n' => out.push_str("\\n"),
            _ if letter == '`' || is_invisible(letter) => {
                for unit in letter.encode_utf16(&mut [0; 2]) {
                    _ = write!(out, "\\u{unit:04x}");
                }
            }
            _ => out.push(letter),
        }
        used += units(&out[before..]);
        if used > most {
            out.truncate(before);
            return out + "\"…";
        }
        previous = letter;
    }
    out + "\""
}

/// Controls, line separators, zero-width and direction marks, and Unicode's tag characters.
fn is_invisible(letter: char) -> bool {
    letter.is_control()
        || matches!(letter as u32,
            0x200B | 0x200E | 0x200F | 0x2028..=0x202E | 0x2060..=0x2069 | 0xFEFF | 0xE0000..=0xE007F)
}

/// `code`, unchanged, in a Markdown fence that is longer than any run of backticks in it.
pub(super) fn fenced(code: &str, language: &str) -> String {
    let longest = code.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat((longest + 1).max(3));
    let is_word = language.len() <= 16 && language.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let language = if is_word { language } else { "" };
    let line_break = if code.ends_with('\n') { "" } else { "\n" };
    format!("{fence}{language}\n{code}{line_break}{fence}\n")
}
