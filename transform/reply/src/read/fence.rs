//! Markdown fences. One holds a file, or blocks of another form, or something that is only said.

use super::{Reader, dedent, diff, line_at, path, search, tags, tool};
use crate::block::{Change, Claim};
use crate::text::{indent_of, is_blank};

const ONLY_SAID: &str =
    "bash sh shell zsh console terminal powershell cmd text txt plaintext output";

/// The marks and the info of a line that is a fence.
pub(super) fn split(line: &str) -> Option<(&str, &str)> {
    let line = line.trim();
    let mark = line.chars().next().filter(|it| matches!(it, '`' | '~'))?;
    let info = line.trim_start_matches(mark);
    let marks = &line[..line.len() - info.len()];
    (marks.len() >= 3 && !info.contains(mark)).then(|| (marks, info.trim()))
}

/// A line inside a fence that could close it, or open another within it.
struct Inner {
    at: usize,
    is_bare: bool,
    /// It opens a fence that has a path.
    is_file: bool,
}

impl<'t> Reader<'t> {
    pub(super) fn fence(&mut self) -> bool {
        let (line, span) = (line_at(self.text, self.at), self.span());
        let Some((marks, info)) = split(line) else { return false };
        self.take();
        if self.wrapper.take_if(|(open, _)| info.is_empty() && marks.starts_with(*open)).is_some() {
            self.above = None;
            return true;
        }
        let indent = indent_of(line).len();
        let language =
            info.split(|it: char| !it.is_ascii_alphanumeric()).next().unwrap_or_default();
        let language = language.to_ascii_lowercase();
        let above = self.take_path_above();
        let named = path::in_info(info).map(str::to_owned).or(above);
        let mentioned = self.path_in_sentence_above();
        if self.holds_blocks(&language, named.as_deref()) {
            self.path = named.or(mentioned).or(self.path.take());
            self.wrapper = Some((marks, indent));
            self.above = None;
            return true;
        }

        let first = self.peek();
        let commented = path::in_comment(first).filter(|_| named.is_none());
        let named = named.or(commented.map(str::to_owned));
        let is_markdown = language == "md"
            || language == "markdown"
            || named.as_ref().is_some_and(|it| it.ends_with(".md"));
        let end = self.closing_fence(marks, is_markdown);
        let is_said = named.is_none() && ONLY_SAID.split(' ').any(|it| it == language);
        if is_said {
            self.at = end.unwrap_or(self.text.len());
            self.take();
            self.say(&self.text[span.start as usize..self.at]);
            self.above = None;
            return true;
        }
        let Some(end) = end else {
            self.unfinished(span, "closing fence");
            return true;
        };
        if commented.is_some() {
            self.take();
        }
        let lines = self.text[self.at.min(end)..end].split_inclusive('\n');
        let text = lines.map(|line| dedent(line, indent)).collect();
        self.at = end;
        self.take();
        let claim = if named.is_some() { Claim::Labelled } else { Claim::Loose(language) };
        self.push(named.or(mentioned), Change::Write(text, claim), span);
        true
    }

    /// Whether the lines from here on open a block of another form.
    fn holds_blocks(&self, language: &str, path: Option<&str>) -> bool {
        if path.is_some_and(|it| it.ends_with(".diff") || it.ends_with(".patch")) {
            return false;
        }
        let mut lines = self.rest().lines().filter(|line| !is_blank(line)).map(str::trim_start);
        let (first, second) = (lines.next().unwrap_or(""), lines.next().unwrap_or(""));
        let is_label = path::of_label(first).or(path::in_comment(first)).is_some();
        ["diff", "patch", "udiff"].contains(&language)
            || search::opens(first)
            || diff::opens(first, second)
            || is_label && (search::opens(second) || second.starts_with("@@"))
            || tags::opens(first)
            || first.starts_with("<?xml") && tags::opens(second)
            || tool::opens(self.rest().trim_start())
    }

    /// Where the line starts that closes the fence. Markdown may hold fences as long as its own.
    fn closing_fence(&self, marks: &str, is_markdown: bool) -> Option<usize> {
        let (mut at, mut above) = (self.at, "");
        let mut inner = self.rest().split_inclusive('\n').filter_map(|line| {
            let (start, label) = (at, above);
            at += line.len();
            above = if is_blank(line) { above } else { line };
            let (own, info) = split(line).filter(|(own, _)| own.starts_with(marks))?;
            let is_file =
                !info.is_empty() && path::in_info(info).or(path::of_label(label)).is_some();
            let is_whole = !self.is_partial || line.ends_with('\n') || own.len() > 3;
            is_whole.then_some(Inner { at: start, is_bare: info.is_empty(), is_file })
        });
        let (mut is_nested, mut closing) = (false, None);
        // Bare fences pair up, and the one that is left over is the end.
        for fence in inner.by_ref() {
            match (fence.is_bare, closing) {
                (true, _) if is_nested => is_nested = false,
                (true, None) if !is_markdown => return Some(fence.at),
                (true, None) => closing = Some(fence.at),
                (true, Some(_)) => closing = None,
                (false, Some(_)) => break,
                (false, None) if fence.is_file && !is_markdown => return None,
                (false, None) => is_nested = true,
            }
        }
        closing
    }
}
