//! Lets ordinary files skip the scan for nesting, for the price of a look at each line's indentation.
//!
//! Code that nests hundreds deep has very long lines, very many lines, or long stretches in which
//! the indentation never steps back. Text laid out to hide its depth is left to the backstop.

use viv_identity::Lanes;

const MAX_LINE_BYTES: usize = 400;
const MAX_LINES: usize = 1200;
const MAX_BYTES_WITHOUT_DEDENT: usize = 2400;

/// `a < (b = …` needs little nesting to be slow to parse.
const MAX_BRACKETS_AFTER_LESS: usize = 8;

/// Whether `text` is laid out as shallow code is.
pub fn is_ordinary(text: &[u8]) -> bool {
    let mut lines = Lines::default();
    let mut brackets = 0;
    for block in (0..text.len()).step_by(2 * Lanes::COUNT) {
        let (low, high) = (Lanes::at(text, block), Lanes::at(text, block + Lanes::COUNT));
        let bits = |byte| low.is(byte).bits() | high.is(byte).bits() << Lanes::COUNT;
        let (mut ends, mut angles) = (bits(b'\n'), bits(b'<'));
        while ends != 0 {
            if !lines.admit(text, block + ends.trailing_zeros() as usize) {
                return false;
            }
            ends &= ends - 1;
        }
        while angles != 0 {
            let after = text[block + angles.trailing_zeros() as usize + 1..].trim_ascii_start();
            brackets += usize::from(matches!(after, [b'(' | b'{' | b'[', ..]));
            angles &= angles - 1;
        }
    }
    lines.admit(text, text.len()) && brackets <= MAX_BRACKETS_AFTER_LESS
}

/// The lines so far.
#[derive(Default)]
struct Lines {
    count: usize,
    next_start: usize,
    last_indent: usize,
    last_dedent: usize,
}

impl Lines {
    /// Whether the layout is still ordinary with the line that ends at `end`.
    #[inline(always)]
    fn admit(&mut self, text: &[u8], end: usize) -> bool {
        let start = std::mem::replace(&mut self.next_start, end + 1);
        let first = Lanes::find(text, start, |it| !it.within(0, b' ') | it.is(b'\n'));
        let indent = if first < end { first - start } else { self.last_indent };
        self.last_dedent = if indent < self.last_indent { start } else { self.last_dedent };
        self.last_indent = indent;
        self.count += 1;
        end - start <= MAX_LINE_BYTES
            && self.count <= MAX_LINES + 1
            && end - self.last_dedent <= MAX_BYTES_WITHOUT_DEDENT
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line_by_line(text: &str) -> bool {
        let (mut start, mut last_indent, mut last_dedent) = (0, 0, 0);
        let lines_fit = text.split('\n').enumerate().all(|(number, line)| {
            if let Some(indent) = line.bytes().position(|byte| byte > b' ') {
                last_dedent = if indent < last_indent { start } else { last_dedent };
                last_indent = indent;
            }
            start += line.len() + 1;
            line.len() <= MAX_LINE_BYTES
                && number <= MAX_LINES
                && start - 1 - last_dedent <= MAX_BYTES_WITHOUT_DEDENT
        });
        let opens = |after: &&str| after.trim_ascii_start().starts_with(['(', '{', '[']);
        lines_fit && text.split('<').skip(1).filter(opens).count() <= MAX_BRACKETS_AFTER_LESS
    }

    #[test]
    fn agrees_with_a_reading_line_by_line() {
        let long = "x".repeat(90);
        let parts = ["\n", "\n", &long, "é", "<", "\n  a", "\n\t", "                  ", "(", "["];
        let mut random = fastrand::Rng::with_seed(3);
        let mut ordinary = 0;
        for _ in 0..1000 {
            let (kinds, most) =
                (random.usize(2..=parts.len()), [100, 400, 3000][random.usize(..3)]);
            let text: String =
                (0..random.usize(..most)).map(|_| parts[random.usize(..kinds)]).collect();
            assert_eq!(is_ordinary(text.as_bytes()), line_by_line(&text), "{text:?}");
            ordinary += usize::from(line_by_line(&text));
        }
        assert!((200..800).contains(&ordinary), "{ordinary}");
    }
}
