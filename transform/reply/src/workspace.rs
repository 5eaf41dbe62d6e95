//! The files while a reply changes them, and which of them a path means.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use viv_identity::diff_of;
use viv_transform::{default_name, kind_of};

use crate::parts::Document;
use crate::refusal::Refusal;
use crate::text::{changes, plain, saved_like};

/// Where Bolt keeps a project.
const HOME: &str = "/home/project/";

/// What a reply is applied to.
#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Source {
    /// Each file's name and text. A lone text may have an empty name, and bytes have no text.
    pub files: Vec<(String, Option<String>)>,
    /// It is one text, which a reply may call by any name.
    pub is_lone: bool,
}

impl Source {
    /// A source of one text.
    pub fn lone(name: Option<&str>, text: &str) -> Self {
        Self { files: vec![(name.unwrap_or("").to_owned(), Some(text.to_owned()))], is_lone: true }
    }
}

/// A file of the source after a reply.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Outcome {
    /// Its name now.
    pub name: String,
    /// Its number in the source, unless it is new.
    pub origin: Option<usize>,
    /// Its text, if that has changed.
    pub text: Option<String>,
}

enum State {
    Untouched,
    Text(String),
    Lines(Document),
    Deleted,
}

pub struct Workspace<'s> {
    pub source: &'s Source,
    /// The source's files by number, and then the new ones.
    files: Vec<(String, State)>,
    by_path: BTreeMap<String, usize>,
}

/// A path without `.`, `..` or a leading slash.
pub fn normal(path: &str) -> Result<String, Refusal> {
    let mut parts = Vec::new();
    let mut is_inside =
        !path.contains(|it: char| it.is_control() || it == ':') && !path.starts_with('~');
    for part in path.strip_prefix(HOME).unwrap_or(path).split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => is_inside &= parts.pop().is_some(),
            _ => parts.push(part),
        }
    }
    if is_inside && !parts.is_empty() {
        return Ok(parts.join("/"));
    }
    let help = "Give the path from the top of the source, such as `src/App.tsx`.";
    Err(Refusal::new("reply-bad-path", "has a path that leads to no file inside the source.", help))
}

impl<'s> Workspace<'s> {
    pub fn new(source: &'s Source) -> Self {
        let mut workspace = Self { source, files: Vec::new(), by_path: BTreeMap::new() };
        for number in 0..source.files.len() {
            let name = workspace.first_name(number).to_owned();
            workspace.by_path.insert(normal(&name).unwrap_or(name.clone()), number);
            workspace.files.push((name, State::Untouched));
        }
        workspace
    }

    fn first_name(&self, file: usize) -> &'s str {
        match &self.source.files[file] {
            (name, Some(text)) if name.is_empty() => default_name(kind_of(None, text)),
            (name, _) => name,
        }
    }

    pub fn name(&self, file: usize) -> &str {
        &self.files[file].0
    }

    /// The files that are there now.
    pub fn all(&self) -> impl Iterator<Item = usize> {
        self.by_path.values().copied()
    }

    /// The file at a [`normal`] path.
    pub fn at(&self, path: &str) -> Option<usize> {
        self.by_path.get(path).copied()
    }

    /// The files whose path ends as this one does, or the other way round.
    pub fn near(&self, path: &str) -> Vec<usize> {
        let ends_with =
            |long: &str, short: &str| long.strip_suffix(short).is_some_and(|it| it.ends_with('/'));
        let near =
            self.by_path.iter().filter(|(own, _)| ends_with(own, path) || ends_with(path, own));
        near.map(|it| *it.1).collect()
    }

    /// Lets `path` mean the lone text, in the place of the name that it had.
    pub fn call_lone(&mut self, path: &str) {
        self.by_path.retain(|_, file| *file != 0);
        self.by_path.insert(path.to_owned(), 0);
        if self.source.files[0].0.is_empty() {
            path.clone_into(&mut self.files[0].0);
        }
    }

    /// The text as it was handed in.
    pub fn original(&self, file: usize) -> Option<&'s str> {
        self.source.files.get(file)?.1.as_deref()
    }

    /// The text now, with LF for each line's end. Bytes have none.
    pub fn text(&self, file: usize) -> Option<String> {
        match &self.files[file].1 {
            State::Untouched => self.original(file).map(plain),
            State::Text(text) => Some(text.clone()),
            State::Lines(document) => Some(document.print()),
            State::Deleted => None,
        }
    }

    pub fn lines(&mut self, file: usize) -> Option<&mut Document> {
        if !matches!(self.files[file].1, State::Lines(_)) {
            self.files[file].1 = State::Lines(Document::new(&self.text(file)?));
        }
        let State::Lines(document) = &mut self.files[file].1 else { return None };
        Some(document)
    }

    pub fn write(&mut self, file: usize, text: String) {
        self.files[file].1 = State::Text(text);
    }

    pub fn create(&mut self, path: &str, text: String) {
        self.by_path.insert(path.to_owned(), self.files.len());
        self.files.push((self.spelt(path), State::Text(text)));
    }

    pub fn delete(&mut self, file: usize) {
        self.forget(file);
        self.files[file].1 = State::Deleted;
    }

    pub fn rename(&mut self, file: usize, path: &str) {
        self.forget(file);
        self.by_path.insert(path.to_owned(), file);
        self.files[file].0 = self.spelt(path);
    }

    fn forget(&mut self, file: usize) {
        let path = normal(self.name(file)).unwrap_or_default();
        if self.by_path.remove(&path).is_none() {
            self.by_path.retain(|_, other| *other != file);
        }
    }

    /// A new path starts as the source's own do.
    fn spelt(&self, path: &str) -> String {
        let first = self.source.files.first().map_or("", |it| &it.0);
        let start = ["./", "/"].into_iter().find(|start| first.starts_with(start));
        [start.unwrap_or(""), path].concat()
    }

    /// The files, and the diff that leads to them. Unless `is_exact`, each keeps its own line ends.
    pub fn finish(self, is_exact: bool) -> (Vec<Outcome>, String) {
        let (mut outcomes, mut diff) = (Vec::new(), String::new());
        for (file, (name, state)) in self.files.iter().enumerate() {
            let origin = (file < self.source.files.len()).then_some(file);
            let (old, is_deleted) =
                (self.original(file).unwrap_or(""), matches!(state, State::Deleted));
            let text = if matches!(state, State::Untouched) { None } else { self.text(file) };
            let text = text.map(|text| if is_exact { text } else { saved_like(old, &text) });
            let text = text.filter(|text| origin.is_none() || text != old);
            let before =
                origin.map(|_| if self.source.is_lone { name } else { self.first_name(file) });
            let after = (!is_deleted).then_some(&**name);
            if text.is_some() || before != after {
                let new = text.as_deref().unwrap_or(if is_deleted { "" } else { old });
                let [old, new] = [old, new].map(|text| Vec::from_iter(text.split_inclusive('\n')));
                diff += &diff_of([before, after], [&old, &new], &changes(&old, &new));
            }
            outcomes.extend(after.map(|name| Outcome { name: name.to_owned(), origin, text }));
        }
        (outcomes, diff)
    }
}
