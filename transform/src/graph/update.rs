//! A graph, told as its difference from an earlier one.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use viv_identity::{Entries, RevisionMatch};

use super::{ModuleGraph, Node, number_of};
use crate::{Diagnostic, Import, Module, Site};

/// What someone who has the result of one graph needs, to have that of the next.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Update<'g> {
    /// See [`Output::ok`](crate::Output::ok).
    pub ok: bool,
    /// False after an error, and while a stream has nothing to show.
    pub runs: bool,
    /// See [`Output::diagnostics`](crate::Output::diagnostics).
    pub diagnostics: &'g [Diagnostic],
    /// See [`Output::filenames`](crate::Output::filenames).
    pub filenames: &'g [String],
    /// See [`Linked::libraries`](crate::Linked::libraries).
    pub libraries: &'g [Import],
    /// See [`Linked::provided`](crate::Linked::provided).
    pub provided: &'g BTreeMap<String, String>,
    /// See [`Linked::mounts`](crate::Linked::mounts).
    pub mounts: Option<bool>,
    /// See [`Linked::page`](crate::Linked::page).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<crate::PageFacts>,
    /// See [`Linked::project`](crate::Linked::project).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub project: Option<&'g crate::Project>,
    /// What each file gave.
    pub files: Vec<FileUpdate<'g>>,
    /// For each file, the sites of the base that its own continue.
    pub continued: Vec<Continued>,
    /// See [`RevisionMatch::components`].
    pub components: Entries<String>,
    /// See [`RevisionMatch::guesses`].
    pub guesses: Vec<(u32, u32)>,
    /// How many files were parsed to make the graph.
    pub parsed: usize,
}

/// What one file gave.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum FileUpdate<'g> {
    /// The same as the base's file with this number.
    Same(usize),
    /// Something else.
    Built {
        /// It has no code unless the program runs.
        module: Module,
        /// None of them says which file it is in.
        #[serde(skip)]
        sites: &'g [Site],
    },
}

/// Which sites of the base, numbered across its files, the sites of one file continue.
#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Continued {
    /// This one, and those that follow it.
    From(i32),
    /// As in [`RevisionMatch::sites`].
    Each(Vec<i32>),
}

impl ModuleGraph {
    /// What differs from `base`. Without one, everything does.
    pub fn since(&self, base: Option<&Self>) -> Update<'_> {
        let nothing = Self::default();
        let base = base.unwrap_or(&nothing);
        let RevisionMatch { sites, components, guesses } = self.match_sites(base);
        let mut rest = sites.as_slice();
        let continued = self.entries().map(|entry| {
            let own = rest.split_off(..entry.site_count as usize).unwrap_or_default();
            match *own {
                [first, ..] if first >= 0 && own.is_sorted_by(|a, b| a + 1 == *b) => {
                    Continued::From(first)
                }
                _ => Continued::Each(own.to_vec()),
            }
        });
        Update {
            ok: self.ok,
            runs: self.runs(),
            diagnostics: &self.diagnostics,
            filenames: &self.filenames,
            libraries: &self.linkage.libraries,
            provided: &self.linkage.provided,
            mounts: self.mounts(),
            page: self.page_facts(),
            project: self.project(),
            files: self.nodes.iter().map(|node| self.file_since(node, base)).collect(),
            continued: continued.collect(),
            components,
            guesses,
            parsed: self.parsed,
        }
    }

    fn file_since<'g>(&self, node: &'g Node, base: &Self) -> FileUpdate<'g> {
        let is_same = |&number: &usize| {
            let old = &base.nodes[number];
            let has_code = || (old.is_reached, &old.hashes) == (node.is_reached, &node.hashes);
            Arc::ptr_eq(&old.entry, &node.entry) && (!self.runs() || base.runs() && has_code())
        };
        if let Some(number) = number_of(&base.nodes, &node.entry.name).filter(is_same) {
            return FileUpdate::Same(number);
        }
        let products = &node.entry.products;
        let printed = if self.runs() { products.linked.clone() } else { Module::default() };
        let module = node.linked_module(printed, products.mentions.clone());
        FileUpdate::Built { module, sites: &products.sites }
    }
}
