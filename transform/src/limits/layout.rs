//! Lets ordinary files skip the scan for nesting, for the price of a look at each line's indentation.
//!
//! Code that nests hundreds deep has very long lines, very many lines, or long stretches in which
//! the indentation never steps back. Text laid out to hide its depth is left to the backstop.

const MAX_LINE_BYTES: usize = 400;
const MAX_LINES: usize = 1200;
const MAX_BYTES_WITHOUT_DEDENT: usize = 2400;

/// `a < (b = …` needs little nesting to be slow to parse.
const MAX_BRACKETS_AFTER_LESS: usize = 8;

/// Whether `text` is laid out as shallow code is.
pub fn is_ordinary(text: &[u8]) -> bool {
    let (mut start, mut last_indent, mut last_dedent) = (0, 0, 0);
    for (number, end) in memchr::memchr_iter(b'\n', text).chain([text.len()]).enumerate() {
        let line = &text[start..end];
        if let Some(indent) = line.iter().position(|&byte| byte > b' ') {
            if indent < last_indent {
                last_dedent = start;
            }
            last_indent = indent;
        }
        if line.len() > MAX_LINE_BYTES
            || number > MAX_LINES
            || end - last_dedent > MAX_BYTES_WITHOUT_DEDENT
        {
            return false;
        }
        start = end + 1;
    }
    let opens_bracket =
        |&at: &usize| matches!(text[at + 1..].trim_ascii_start(), [b'(' | b'{' | b'[', ..]);
    memchr::memchr_iter(b'<', text).filter(opens_bracket).count() <= MAX_BRACKETS_AFTER_LESS
}
