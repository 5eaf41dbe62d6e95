//! `<<<<<<< SEARCH`, `=======`, `>>>>>>> REPLACE`.

use super::{Reader, path};
use crate::block::{Change, Form, Hunk};
use crate::text::is_blank;

/// How many of `mark` a line starts with, if they are 5 to 9 and only `word` follows.
fn marker(line: &str, mark: char, word: &str) -> Option<usize> {
    let line = line.trim();
    let rest = line.trim_start_matches(mark);
    let count = line.len() - rest.len();
    ((5..=9).contains(&count) && rest.trim_start().trim_end_matches('>') == word).then_some(count)
}

pub(super) fn opens(line: &str) -> bool {
    marker(line, '<', "SEARCH").is_some()
}

impl Reader<'_> {
    pub(super) fn search(&mut self) -> bool {
        let Some(width) = marker(self.peek(), '<', "SEARCH") else { return false };
        let span = self.span();
        if let Some(start) = self.above
            && let Some(commented) = path::in_comment(&self.reply.prose[start..])
        {
            self.path = Some(commented.to_owned());
            self.reply.prose.truncate(start);
            self.above = None;
        }
        let path = self.inherited_path();
        self.take();
        let mut lines = Vec::new();
        loop {
            if opens(self.peek()) {
                let help = "End each block with `>>>>>>> REPLACE`.";
                self.malformed(span, "has no end before the next one starts.", help);
                return true;
            }
            match self.take() {
                Some(line) if marker(line, '>', "REPLACE").is_some() => break,
                Some(line) => lines.push(line),
                None => {
                    self.unfinished(span, "`>>>>>>> REPLACE`");
                    return true;
                }
            }
        }
        let dividers =
            lines.iter().enumerate().filter_map(|(at, it)| Some((at, marker(it, '=', "")?)));
        let mut dividers = Vec::from_iter(dividers);
        if dividers.len() > 1 {
            dividers.retain(|&(_, own)| own == width);
        }
        let [(divider, _)] = dividers[..] else {
            let help = "Put one line of `=======` between the text to find and its replacement.";
            self.malformed(span, "does not have exactly one divider.", help);
            return true;
        };
        let (old, new) = (&lines[..divider], &lines[divider + 1..]);
        let change = if old.iter().all(|line| is_blank(line)) {
            Change::Create(new.iter().flat_map(|line| [line, "\n"]).collect())
        } else {
            Change::Part(Hunk::between(Form::Search, old, new))
        };
        self.push(path, change, span);
        true
    }
}
