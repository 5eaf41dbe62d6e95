//! A program as a table with an entry for each file.
//!
//! `entry` parses a file once and keeps all that it gave. Everything else here reads those entries
//! and no text: `link` follows imports, `hashes` follows names, `matching` follows sites into
//! the next revision, and `output` and `update` put a result together.

mod checks;
mod entry;
mod exports;
mod hashes;
mod imports;
mod link;
mod matching;
mod merkle;
mod output;
mod page;
mod project;
mod sites;
#[cfg(test)]
mod tests;
mod update;
mod wanted;

use std::fmt;
use std::sync::Arc;

use oxc::allocator::Allocator;
use viv_identity::LineIndex;

use crate::files::{DEFAULT_FILENAME, File, Files, Kind, kind_of};
use crate::hash::Hash;
use crate::{Diagnostic, Options, Problem, Source, Transformer, limits, tables};
pub(crate) use entry::{Entry, Wants};
use entry::{Reader, Role};
use link::Linkage;
pub(crate) use matching::match_graphs;
pub use page::settle_kind;
pub use update::{Continued, FileUpdate, Update};
pub use wanted::Wanted;

/// One revision of a program, linked and ready to be matched with another.
///
/// A graph never changes. [`update`](Self::update) makes the next one, which shares the entry of
/// every file that is as it was. Only these are parsed: a file with a new text, one that has become
/// or stopped being the program's entry, and one with an import that now leads to another file.
///
/// ```
/// use viv_transform::{ModuleGraph, Options, Source};
///
/// let source = |data: &str| Source::Files {
///     files: [("App.js", "export { default } from './data'"), ("data.js", data)]
///         .map(|(name, text)| (name.to_owned(), text.to_owned()))
///         .into(),
///     entry: None,
/// };
/// let first = ModuleGraph::new(&source("export default 1"), &Options::default());
/// let second = first.update(&source("export default 2"), &Options::default());
/// assert_eq!(second.since(Some(&first)).parsed, 1);
/// assert!(second.into_output().linked.unwrap().modules[1].code.contains('2'));
/// ```
#[derive(Clone, Default)]
pub struct ModuleGraph {
    /// The entry first, then the other files by name.
    nodes: Vec<Node>,
    /// What the entries were read for. They serve another graph only if it is made for the same.
    purpose: Purpose,
    has_many: bool,
    filenames: Vec<String>,
    diagnostics: Vec<Diagnostic>,
    ok: bool,
    linkage: Linkage,
    checkout: Option<project::Checkout>,
    /// How many of the entries were not taken from an earlier graph.
    parsed: usize,
}

/// A file's entry, and what the rest of the program makes of it.
#[derive(Clone)]
struct Node {
    entry: Arc<Entry>,
    /// Whether it is part of the program. When linking, only what the entry leads to is.
    is_reached: bool,
    /// Those of its table's parts, and then of the units that its code asks for, if the program runs.
    hashes: Vec<Hash>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Purpose {
    wants: Wants,
    profile: Option<usize>,
    is_rewritten: bool,
}

impl fmt::Debug for ModuleGraph {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("ModuleGraph").field("filenames", &self.filenames).finish_non_exhaustive()
    }
}

impl ModuleGraph {
    /// Reads every file of `source`, as [`Transformer::link`] does.
    pub fn new(source: &Source, options: &Options) -> Self {
        Self::default().update(source, options)
    }

    /// The graph of `source`, which is the whole program after a change.
    pub fn update(&self, source: &Source, options: &Options) -> Self {
        Transformer::default().graph(Files::new(source, options.filename), options, &[self])
    }

    /// The files, by number. There are none if the source as a whole was refused.
    pub fn files(&self) -> impl Iterator<Item = File<'_>> {
        self.entries().map(Entry::file)
    }

    /// The file called `name`.
    pub fn file(&self, name: &str) -> Option<File<'_>> {
        let Some(number) = number_of(&self.nodes, name) else {
            let (name, text) = &**self.checkout.as_ref()?.unread(name)?;
            return Some(File { name, text, kind: kind_of(name) });
        };
        Some(self.nodes[number].entry.file())
    }

    /// With a `site_table`, the sites are written there and not kept.
    pub(crate) fn build(
        allocator: &mut Allocator,
        files: Result<Files, Problem>,
        options: &Options,
        wants: Wants,
        earlier: &[&Self],
        site_table: Option<&mut String>,
    ) -> Self {
        let profile = options.profile.map(|profile| profile.serial);
        let purpose = Purpose { wants, profile, is_rewritten: options.rewritten };
        let mut graph = Self { purpose, ..Self::default() };
        let mut files = match files {
            // What is only matched or edited has no profile to say what it is.
            Ok(files) => settle_kind(files, &|kind| match options.profile {
                Some(profile) => profile.spec().takes(kind),
                None => !wants.linked && !wants.module,
            }),
            Err(problem) => {
                return graph.refuse(problem, options.filename.unwrap_or(DEFAULT_FILENAME), "");
            }
        };
        graph.has_many = files.has_many();
        graph.filenames = files.list.iter().map(|file| file.name.to_owned()).collect();

        let alike = earlier.iter().filter(|other| other.purpose == purpose);
        if !wants.linked || files.list[0].kind != Kind::Script {
            files.project = None;
        }
        if let Some(project) = &files.project {
            // A file's number is not known until all have been read.
            let mut reader = Reader { allocator, files: &files, options, wants, site_table: None };
            let graph = graph.read_project(&mut reader, project, &Vec::from_iter(alike.copied()));
            site_table.into_iter().for_each(|table| graph.write_sites(table));
            return graph;
        }
        let alike = alike.filter(|other| other.checkout.is_none());
        let alike: Vec<_> = alike.map(|&other| (other, other.has_names_of(&graph))).collect();
        let mut reader = Reader { allocator, files: &files, options, wants, site_table };
        let mut elements = 0;
        for (number, &file) in files.list.iter().enumerate() {
            let role = Role::of(number, options.partial);
            let page = graph.nodes.first().filter(|_| crate::IS_WHOLE);
            let company = page.and_then(|it| it.entry.company.as_ref());
            let beside = company.map(|it| it.hash_for(file.name));
            let known = alike.iter().find_map(|&(other, has_same_names)| {
                let entry = &other.nodes[number_of(&other.nodes, file.name)?].entry;
                let is_of_page = beside.is_some() || entry.company.is_some();
                let serves = entry.is_of(file, role)
                    && entry.beside == beside
                    && !entry.quotes_files()
                    && (has_same_names || !is_of_page && entry.resolves(&files));
                serves.then(|| Arc::clone(entry))
            });
            graph.parsed += usize::from(known.is_none());
            let entry = known.unwrap_or_else(|| Arc::new(reader.read(number, role, company)));
            if let Some(&span) = entry.spans.get(limits::MAX_ELEMENTS - elements) {
                return graph.refuse(limits::too_many_elements(span), file.name, file.text);
            }
            elements += entry.spans.len();
            graph.nodes.push(Node { entry, is_reached: false, hashes: Vec::new() });
        }
        if wants.module || wants.linked {
            graph.settle(options, &|_| false);
        }
        graph
    }

    fn write_sites(&self, table: &mut String) {
        for (number, entry) in self.entries().enumerate() {
            tables::add_placed(table, &entry.products.sites, Some(number as u32));
        }
    }

    fn refuse(mut self, problem: Problem, name: &str, text: &str) -> Self {
        self.nodes.clear();
        self.diagnostics.push(problem.locate(name, &LineIndex::new(text)));
        self
    }

    /// If so, every specifier leads to the same file in both.
    fn has_names_of(&self, other: &Self) -> bool {
        self.has_many == other.has_many && self.filenames == other.filenames
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.nodes.iter().map(|node| &*node.entry)
    }

    /// Whether there is linked code to run.
    fn runs(&self) -> bool {
        self.ok && self.purpose.wants.linked && self.nodes[0].entry.is_visible
    }

    fn mounts(&self) -> Option<bool> {
        let is_app = self.project().is_some_and(crate::Project::starts_itself);
        self.entries()
            .find_map(|entry| entry.mounts)
            .or(is_app.then_some(false))
            .filter(|_| self.runs())
    }
}

fn number_of(nodes: &[Node], name: &str) -> Option<usize> {
    let (first, rest) = nodes.split_first()?;
    if first.entry.name == name {
        return Some(0);
    }
    Some(1 + rest.binary_search_by(|node| node.entry.name.as_str().cmp(name)).ok()?)
}
