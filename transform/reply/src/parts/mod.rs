//! Applies the blocks that change a part of a file.

mod document;
mod indent;
mod place;

pub use document::Document;
use document::{EDGE, Id};
pub use indent::Refit;
use place::{Match, Place};

use crate::block::{Form, Hunk, Sign};
use crate::gaps::has_firm_marker;
use crate::refusal::Refusal;
use crate::text::{indent_of, is_blank};

impl Document {
    /// Whether the hunk's text is anywhere in the file.
    pub fn holds(&self, hunk: &Hunk) -> bool {
        !place::find(self, hunk, &hunk.before()).is_err_and(|it| it.code == "reply-not-found")
    }

    pub fn change(&mut self, hunk: &Hunk) -> Result<(), Refusal> {
        refuse_gap(hunk)?;
        let wanted = hunk.before();
        if wanted.is_empty() {
            return self.add(hunk);
        }
        let trimmed;
        let (hunk, place) = match place::find(self, hunk, &wanted) {
            Err(refusal) if refusal.code == "reply-not-found" => {
                trimmed = without_blank_edges(hunk).ok_or(refusal)?;
                (&trimmed, place::find(self, &trimmed, &trimmed.before())?)
            }
            found => (hunk, found?),
        };
        match place.how {
            Match::Within | Match::FoldedWithin => self.replace_text(hunk, place),
            _ => self.replace_lines(hunk, place),
        }
        if let Some(has_break) = hunk.final_break {
            let last = self.previous(EDGE);
            match (has_break, self.text(last).is_empty()) {
                (true, false) => _ = self.insert_after(last, String::new()),
                (false, true) if last != EDGE => self.remove(last),
                _ => {}
            }
        }
        Ok(())
    }

    /// Puts `text` after the first `count` lines.
    pub fn insert(&mut self, count: usize, text: &str) -> Result<(), Refusal> {
        let last = self.last_line();
        let mut lines = std::iter::once(EDGE).chain(self.after(EDGE));
        let at = lines.nth(count);
        drop(lines);
        let Some(at) = at else {
            let reason =
                format!("is for line {count}, and the file has {}.", self.number(last) + 1);
            return Err(Refusal::new("reply-not-found", reason, "Give a line of the file, or 0."));
        };
        let at = if self.previous(EDGE) == at { last } else { at };
        self.add_after(at, text.lines());
        Ok(())
    }

    /// The last line, not counting the empty one after a final line break.
    fn last_line(&self) -> Id {
        let last = self.previous(EDGE);
        if self.text(last).is_empty() { self.previous(last) } else { last }
    }

    fn add_after<'l>(&mut self, at: Id, lines: impl IntoIterator<Item = &'l str>) {
        self.cursor = lines.into_iter().fold(at, |at, line| self.insert_after(at, line.to_owned()));
    }

    /// A hunk that only adds lines, and quotes none.
    fn add(&mut self, hunk: &Hunk) -> Result<(), Refusal> {
        let last = self.last_line();
        let at = (hunk.is_at_end || last == EDGE || hunk.lines.is_empty()).then_some(last);
        let at = at.or_else(|| place::heading(self, hunk).filter(|_| hunk.follows_heading));
        let help = "Quote the lines before and after the new ones.";
        let at = at.ok_or_else(|| {
            Refusal::new("reply-ambiguous", "quotes no line to place it by.", help)
        })?;
        self.add_after(at, hunk.after());
        Ok(())
    }

    fn replace_lines(&mut self, hunk: &Hunk, place: Place) {
        let wanted = hunk.before();
        let ids = Vec::from_iter(self.from(place.first).take(wanted.len()));
        let pairs = Vec::from_iter(wanted.iter().copied().zip(ids.iter().map(|&id| self.text(id))));
        let is_fitting = pairs.iter().all(|(a, b)| is_blank(a) || indent_of(a) == indent_of(b));
        let refit = (!is_fitting).then(|| Refit::new(pairs.iter().copied()));
        // The first line of a replacement starts where that of the text to find does.
        let lead = indent_of(pairs[0].1).to_owned();
        let starts_bare = indent_of(wanted[0]).is_empty() && !is_blank(wanted[0]);
        let (mut at, mut ids) = (self.previous(place.first), ids.into_iter());
        let start = at;
        for (sign, text) in &hunk.lines {
            match (sign, &refit) {
                (Sign::Kept, _) => at = ids.next().unwrap_or(at),
                (Sign::Removed, _) => ids.next().into_iter().for_each(|id| self.remove(id)),
                (Sign::Added, None) => at = self.insert_after(at, text.clone()),
                (Sign::Added, Some(_))
                    if at == start
                        && starts_bare
                        && indent_of(text).is_empty()
                        && !text.is_empty() =>
                {
                    at = self.insert_after(at, [&*lead, text].concat());
                }
                (Sign::Added, Some(refit)) => at = self.insert_after(at, refit.line(text)),
            }
        }
        self.cursor = at;
    }

    fn replace_text(&mut self, hunk: &Hunk, Place { first, margins, .. }: Place) {
        let ids = Vec::from_iter(self.from(first).take(hunk.before().len()));
        let (head, tail) = (self.text(first), self.text(ids[ids.len() - 1]));
        let text = [&head[..margins.0], &hunk.after().join("\n"), &tail[tail.len() - margins.1..]]
            .concat();
        self.add_after(ids[ids.len() - 1], text.split('\n'));
        for id in ids {
            self.remove(id);
        }
    }
}

/// The hunk without the blank lines at its two ends, if it has some, which a model adds freely.
fn without_blank_edges(hunk: &Hunk) -> Option<Hunk> {
    let is_solid = |(sign, text): &(Sign, String)| *sign == Sign::Added || !is_blank(text);
    let (start, end) =
        (hunk.lines.iter().position(is_solid)?, hunk.lines.iter().rposition(is_solid)?);
    let lines = hunk.lines[start..=end].to_vec();
    let is_useful = lines.len() < hunk.lines.len() && lines.iter().any(|it| it.0 != Sign::Added);
    let form = if hunk.form == Form::Tool { Form::Search } else { hunk.form };
    is_useful.then(|| Hunk { form, lines, headings: hunk.headings.clone(), ..*hunk })
}

/// A comment that stands for the lines that a replacement removes would lose them.
fn refuse_gap(hunk: &Hunk) -> Result<(), Refusal> {
    let with = |sign| hunk.lines.iter().filter(move |it| it.0 == sign && !is_blank(&it.1));
    let is_shorter = with(Sign::Removed).count() > with(Sign::Added).count();
    match with(Sign::Added).find(|it| is_shorter && has_firm_marker(&it.1)) {
        Some((_, marker)) => {
            let reason = format!("puts `{}` in the place of code.", marker.trim());
            Err(Refusal::new(
                "reply-gap",
                reason,
                "Write the replacement out, or use smaller blocks.",
            ))
        }
        None => Ok(()),
    }
}
