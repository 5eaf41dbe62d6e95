//! Unified diffs, and `*** Begin Patch`. Neither's numbers are read: a hunk is placed by its text.

use oxc::span::Span;

use super::{Reader, fence, line_at};
use crate::block::{Change, Hunk, Sign};
use crate::text::is_blank;

const NO_FILE: &str = "/dev/null";
const GIT_HEADERS: [&str; 7] =
    ["index ", "new file", "deleted file", "old mode", "new mode", "similarity ", "rename "];

pub(super) fn opens(line: &str, next: &str) -> bool {
    ["diff --git ", "@@", "*** Begin Patch"].iter().any(|start| line.starts_with(start))
        || line.starts_with("--- ") && next.starts_with("+++ ")
}

/// The path after `--- ` or `+++ `, less git's quotes and any date.
fn path_of(header: &str) -> &str {
    header[4..].split('\t').next().unwrap_or_default().trim().trim_matches('"')
}

/// The paths of a diff's two sides, less the `a/` and `b/` that it may give them.
fn without_sides<'p>(old: &'p str, new: &'p str) -> (&'p str, &'p str) {
    let strip = |path: &'p str, side| path.strip_prefix(side).or((path == NO_FILE).then_some(path));
    strip(old, "a/").zip(strip(new, "b/")).unwrap_or((old, new))
}

/// An item of a list in the prose, which a removed line could be taken for.
fn is_bullet(line: &str) -> bool {
    line.strip_prefix("- ").is_some_and(|rest| {
        rest.starts_with(|it: char| it.is_alphabetic() || it == '`') || rest.starts_with("**")
    })
}

impl<'t> Reader<'t> {
    fn next_but_one(&self) -> &'t str {
        line_at(self.text, self.span().end as usize + 1).trim_start()
    }

    pub(super) fn diff(&mut self) -> bool {
        let line = self.peek();
        let is_bare = self.wrapper.is_some() && line.starts_with(['+', '-']);
        if !opens(line, self.next_but_one()) && !is_bare {
            return false;
        }
        let span = self.span();
        let mut paths = None;
        let (mut is_new, mut is_deleted, mut renamed) = (false, false, [None; 2]);
        if let Some(both) = line.strip_prefix("diff --git ") {
            paths = both.split_once(" b/").map(|(old, new)| (old.trim_start_matches("a/"), new));
            self.take();
            while GIT_HEADERS.iter().any(|start| self.peek().starts_with(start)) {
                let header = self.take().unwrap_or_default();
                is_new |= header.starts_with("new file");
                is_deleted |= header.starts_with("deleted file");
                renamed[0] = header.strip_prefix("rename from ").or(renamed[0]);
                renamed[1] = header.strip_prefix("rename to ").or(renamed[1]);
            }
            paths = renamed[0].zip(renamed[1]).or(paths);
            if self.peek().starts_with("Binary files") || self.peek().starts_with("GIT binary") {
                self.malformed(span, "changes a file that is not text.", "Leave that file out.");
                return true;
            }
        }
        if self.peek().starts_with("--- ") && self.next_but_one().starts_with("+++ ") {
            let [old, new] = [self.peek(), self.next_but_one()].map(path_of);
            paths = Some(without_sides(old, new));
            is_new |= old == NO_FILE;
            is_deleted |= new == NO_FILE;
            self.take();
            self.take();
        }
        let (old, new) = match paths {
            // Without git's word for it, a second name is only that of a copy, as in `a.tsx.orig`.
            Some((old, new)) if !is_deleted && new.starts_with(old) => (old, old),
            Some((old, new)) if !is_deleted && old.starts_with(new) => (new, new),
            other => other.unwrap_or_default(),
        };
        let named = if is_new { new } else { old };
        if paths.is_some() {
            self.take_path_above();
            self.path = Some(if is_deleted { old } else { new }.to_owned());
        }
        let path = if paths.is_some() { Some(named.to_owned()) } else { self.inherited_path() };

        let hunks = self.hunks(false);
        if self.at == self.text.len() && (self.is_partial || self.wrapper.is_some()) {
            // Nothing says that the last hunk has ended.
            let whole = hunks.len().saturating_sub(1);
            self.push_hunks(&path, hunks.into_iter().take(whole));
            self.unfinished(span, "closing fence");
        } else if is_deleted {
            self.push(path, Change::Delete, span);
        } else if is_new {
            self.push(path, Change::Create(created(hunks.iter().map(|it| &it.0))), span);
        } else {
            self.push_hunks(&path, hunks);
            if old != new {
                self.push(path, Change::Rename(new.to_owned()), span);
            }
        }
        true
    }

    pub(super) fn patch(&mut self) -> bool {
        if self.peek().trim() != "*** Begin Patch" {
            return false;
        }
        let start = self.span();
        self.take();
        loop {
            let span = self.span();
            let Some(line) = self.take().map(str::trim) else {
                self.unfinished(start, "`*** End Patch`");
                return true;
            };
            let (action, path) = line.split_once(':').unwrap_or((line, ""));
            let path = Some(path.trim().to_owned());
            let moved = self.peek().strip_prefix("*** Move to:").inspect(|_| _ = self.take());
            match action {
                "*** End Patch" => return true,
                "" => {}
                "*** Delete File" if self.at < self.text.len() => {
                    self.push(path, Change::Delete, span)
                }
                "*** Add File" | "*** Update File" | "*** Delete File" => {
                    let mut hunks = self.hunks(true);
                    if self.at == self.text.len() {
                        hunks.pop();
                        self.push_hunks(&path, hunks);
                    } else if action == "*** Add File" {
                        let text = created(hunks.iter().map(|it| &it.0));
                        self.push(path, Change::Create(text), span);
                    } else {
                        self.push_hunks(&path, hunks);
                        if let Some(to) = moved {
                            self.push(path, Change::Rename(to.trim().to_owned()), span);
                        }
                    }
                }
                _ if self.at == self.text.len() => {}
                _ => {
                    let help = "Start each with `*** Add File:`, `*** Update File:` or `*** Delete File:`.";
                    self.malformed(span, "does not say which file it changes.", help);
                    return true;
                }
            }
        }
    }

    fn push_hunks(&mut self, path: &Option<String>, hunks: impl IntoIterator<Item = (Hunk, Span)>) {
        for (hunk, span) in hunks {
            self.push(path.clone(), Change::Part(hunk), span);
        }
    }

    /// The hunks of one file.
    fn hunks(&mut self, is_patch: bool) -> Vec<(Hunk, Span)> {
        let mut hunks: Vec<(Hunk, Span)> = Vec::new();
        // Up to here, lines are known to be the diff's although they have lost their sign.
        let mut unsigned_until = 0;
        while self.at < self.text.len() {
            let (line, span) = (self.peek(), self.span());
            let is_enclosed = is_patch || self.wrapper.is_some();
            let follows_gap = self.text[..self.at].ends_with("\n\n");
            let is_signed = line.is_empty() || line.starts_with([' ', '+', '-', '\\']);
            let is_over = match line {
                "*** End of File" => false,
                _ if line.starts_with("@@") => false,
                _ if is_patch => line.starts_with("*** "),
                _ if opens(line, self.next_but_one()) => true,
                _ if is_enclosed => !is_signed && fence::split(line).is_some(),
                _ if is_signed => follows_gap && (is_bullet(line) || line == "---"),
                _ => self.at >= unsigned_until && !self.goes_on(&mut unsigned_until),
            };
            if is_over {
                break;
            }
            self.take();
            let heading = line.strip_prefix("@@");
            if hunks.last().is_none_or(|last| heading.is_some() && !last.0.lines.is_empty()) {
                if is_blank(line) {
                    continue;
                }
                hunks.push((Hunk { is_later: !hunks.is_empty(), ..Hunk::default() }, span));
            }
            let Some((hunk, _)) = hunks.last_mut() else { break };
            if let Some(heading) = heading {
                let heading = heading.split_once("@@").map_or(heading, |it| it.1).trim();
                let says = heading.contains(char::is_alphabetic);
                hunk.follows_heading = is_patch;
                hunk.headings.extend(says.then(|| heading.to_owned()));
            } else if line == "*** End of File" {
                hunk.is_at_end = true;
            } else if line.starts_with("\\ No newline") {
                hunk.final_break = hunk.lines.last().map(|last| last.0 == Sign::Removed);
                hunk.is_at_end = true;
            } else {
                hunk.lines.push(match line.split_at_checked(1) {
                    Some(("+", rest)) => (Sign::Added, rest.to_owned()),
                    Some(("-", rest)) => (Sign::Removed, rest.to_owned()),
                    Some((" ", rest)) => (Sign::Kept, rest.to_owned()),
                    _ => (Sign::Kept, line.to_owned()),
                });
            }
        }
        // Blank lines at a hunk's end may only keep it apart from what follows.
        for (hunk, _) in &mut hunks {
            while hunk.lines.pop_if(|(sign, text)| *sign == Sign::Kept && text.is_empty()).is_some()
            {
            }
        }
        hunks
    }

    /// Whether a change follows before the paragraph ends, and if so where.
    fn goes_on(&self, until: &mut usize) -> bool {
        let mut at = self.at;
        for line in self.rest().split_inclusive('\n') {
            if line == "\n" || opens(line, "+++ ") || fence::split(line).is_some() {
                break;
            }
            if line.starts_with(['+', '-']) && !is_bullet(line) {
                *until = at;
                return true;
            }
            at += line.len();
        }
        false
    }
}

/// The text of a file that these hunks make from nothing.
fn created<'h>(hunks: impl Iterator<Item = &'h Hunk>) -> String {
    let mut text = String::new();
    for hunk in hunks {
        text.extend(hunk.after().into_iter().flat_map(|line| [line, "\n"]));
        if hunk.final_break == Some(false) {
            text.pop();
        }
    }
    text
}
