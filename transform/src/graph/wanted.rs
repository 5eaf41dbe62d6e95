//! For a caller with a disk: which files a program would take, if it were given them.

use rustc_hash::FxHashSet;
use serde::Serialize;
use ts_rs::TS;

use super::ModuleGraph;
use crate::files::{Candidate, Kind, candidates};

/// An import of a path that leads to none of the program's files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Wanted {
    /// The name of the file that has the import.
    pub importer: String,
    /// The path, as it is written.
    pub specifier: String,
    /// The files that it may mean, nearest first.
    pub candidates: Vec<Candidate>,
}

impl ModuleGraph {
    /// What the files import by a path and the program lacks. An import of types alone needs no file.
    pub fn wanted(&self) -> Vec<Wanted> {
        let mut wanted = Vec::new();
        for entry in self.entries() {
            let mut want = |specifier: &str| {
                let (importer, specifier) = (entry.name.clone(), specifier.to_owned());
                let candidates = candidates(&importer, &specifier);
                if !candidates.is_empty() {
                    wanted.push(Wanted { importer, specifier, candidates });
                }
            };
            if entry.file().kind == Kind::Script && entry.beside.is_none() {
                entry.interface.written().for_each(|dependency| want(&dependency.specifier));
            } else {
                // An `@import` that leads to no file stays in its style sheet, and is no dependency.
                let mut seen = FxHashSet::default();
                let lacking =
                    entry.lookups.iter().filter(|it| it.1.is_none() && seen.insert(&it.0));
                lacking.for_each(|it| want(&it.0));
            }
        }
        wanted
    }
}
