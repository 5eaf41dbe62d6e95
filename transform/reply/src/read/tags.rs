//! Prose, and the tags in it: reasoning, and the actions of Bolt, Dyad, Lovable and AI Studio.

use oxc::span::Span;

use super::path::attribute;
use super::{Reader, Reply, fence, line_at};
use crate::block::{Change, Claim};
use crate::text::is_blank;

const REASONING: [&str; 5] = ["think", "thinking", "thought", "reasoning", "lov-thinking"];
const ENVELOPES: [&str; 4] = ["boltArtifact", "changes", "lov-code", "dyad-search-replace"];
const PATHS: [&str; 5] = ["filePath", "path", "file_path", "from", "original_file_path"];

/// The name of the tag that `text` starts with, if it is one of ours, and whether it closes.
fn name_of(text: &str) -> Option<(&str, bool)> {
    let rest = text.strip_prefix('<')?;
    let (rest, closes) = rest.strip_prefix('/').map_or((rest, false), |rest| (rest, true));
    let name =
        &rest[..rest.find(|it: char| !it.is_ascii_alphabetic() && it != '-').unwrap_or(rest.len())];
    let is_ours = ["dyad-", "lov-"].iter().any(|start| name.starts_with(start))
        || ["boltAction", "change"]
            .iter()
            .chain(&REASONING)
            .chain(&ENVELOPES)
            .any(|it| *it == name);
    is_ours.then_some((name, closes))
}

pub(super) fn opens(line: &str) -> bool {
    name_of(line).is_some_and(|(name, closes)| !closes && !REASONING.contains(&name))
}

/// The tag that `text` starts with, up to its `>`. One in a quoted value does not end it.
fn head_of(text: &str) -> Option<&str> {
    let mut quote = None;
    let end = text.find(|letter| {
        match (quote, letter) {
            (None, '>') => return true,
            (None, '"' | '\'') => quote = Some(letter),
            (Some(open), _) if open == letter => quote = None,
            _ => {}
        }
        false
    })?;
    Some(&text[..=end])
}

/// The text of a file between two tags, less the line breaks and the fence that only set it off.
fn content(body: &str) -> String {
    let (first, last) = (line_at(body.trim(), 0), body.trim().rsplit('\n').next().unwrap_or(""));
    let is_fenced = fence::split(first).is_some() && fence::split(last).is_some();
    let fenced = body.trim()[first.len()..].strip_suffix(last).filter(|_| is_fenced);
    let body = fenced.unwrap_or(body);
    let body = body.split_once('\n').filter(|it| is_blank(it.0)).map_or(body, |it| it.1);
    let trimmed = body.trim_end_matches([' ', '\t']);
    if trimmed.ends_with('\n') { trimmed } else { body }.to_owned()
}

/// The text of an XML element, from CDATA sections or else with entities.
fn character_data(body: &str) -> String {
    if !body.trim_start().starts_with("<![CDATA[") {
        let entities =
            [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&apos;", "'"), ("&amp;", "&")];
        let is_escaped = !body.contains('<');
        let entities = entities.iter().filter(|_| is_escaped);
        return entities.fold(content(body), |text, (entity, letter)| text.replace(entity, letter));
    }
    let inside = body.trim()["<![CDATA[".len()..].replace("]]><![CDATA[", "");
    let inside = inside.strip_suffix("]]>").unwrap_or(&inside);
    inside.strip_prefix('\n').unwrap_or(inside).to_owned()
}

fn inside<'t>(text: &'t str, name: &str) -> Option<&'t str> {
    Some(text.split_once(&format!("<{name}>"))?.1.rsplit_once(&format!("</{name}>"))?.0)
}

impl Reader<'_> {
    /// Reads to the end of the line that is left after its last tag.
    pub(super) fn prose_and_tags(&mut self) {
        let mut end = self.span().end as usize;
        loop {
            let line = &self.text[self.at..end];
            let is_tag = |&at: &usize| !line[..at].ends_with('`') && name_of(&line[at..]).is_some();
            let Some(at) = line.match_indices('<').map(|it| it.0).find(is_tag) else {
                if self.envelope.is_none() && !line.starts_with("<?xml") {
                    self.say(line);
                }
                self.at = (end + 1).min(self.text.len());
                return;
            };
            if !is_blank(&line[..at]) {
                self.say(&line[..at]);
            }
            self.at += at;
            self.tag();
            if self.at > end {
                end = self.span().end as usize;
            }
            // What follows a tag may open a block of any form.
            if self.text[self.at..end].trim_start().starts_with(['`', '{', '[']) {
                return;
            }
        }
    }

    fn tag(&mut self) {
        let (start, rest) = (self.at, self.rest());
        let (Some((name, closes)), Some(head)) = (name_of(rest), head_of(rest)) else {
            return self.unfinished(self.span(), "end of the tag");
        };
        let span = Span::sized(start as u32, head.len() as u32);
        self.at += head.len();
        self.above = None;
        let path = PATHS.iter().find_map(|name| attribute(head, name)).map(str::to_owned);
        if ENVELOPES.contains(&name) {
            self.envelope = (!closes).then_some(span);
            self.tagged_path = path;
            return;
        }
        if closes {
            // The opening tag was part of the prompt.
            if REASONING.contains(&name) {
                (self.reply, self.wrapper, self.path) = (Reply::default(), None, None);
            }
            return;
        }
        let needs_body =
            !head.ends_with("/>") && !name.ends_with("-rename") && !name.ends_with("-delete");
        let closing = format!("</{name}>");
        let Some((body, _)) =
            (if needs_body { self.rest().split_once(&closing) } else { Some(("", "")) })
        else {
            return self.unfinished(span, &format!("`{closing}`"));
        };
        self.at += body.len();
        let action = name.split_once('-').map_or(name, |it| it.1);
        let kind = attribute(head, "type").unwrap_or("file");
        match action {
            _ if REASONING.contains(&name) => self.at += if needs_body { closing.len() } else { 0 },
            "boltAction" if kind != "file" => self.skipped(span, &format!("A `{kind}` action")),
            "boltAction" | "write" | "edit" => {
                self.push(path, Change::Write(content(body), Claim::Stated), span);
            }
            "delete" => self.push(path, Change::Delete, span),
            "rename" => match attribute(head, "to").or(attribute(head, "new_file_path")) {
                Some(to) => self.push(path, Change::Rename(to.to_owned()), span),
                None => {
                    self.malformed(span, "does not give the new name.", "Give `from` and `to`.")
                }
            },
            "change" => {
                let head = body.split_once("<content>").map_or(body, |it| it.0);
                match inside(head, "file").zip(inside(body, "content")) {
                    Some((file, text)) => {
                        let change = Change::Write(character_data(text), Claim::Stated);
                        self.push(Some(file.trim().to_owned()), change, span);
                    }
                    None => self.malformed(span, "lacks `<file>` or `<content>`.", "Give both."),
                }
            }
            _ if path.is_some() => {
                let help = "Send the whole file, a diff, or a search and replace.";
                self.malformed(span, &format!("is a `<{name}>`, which is not understood."), help);
            }
            _ if action.contains("dependency") || action.contains("sql") || action == "command" => {
                self.skipped(span, &format!("`<{name}>`"));
            }
            _ => self.say(body),
        }
    }
}
