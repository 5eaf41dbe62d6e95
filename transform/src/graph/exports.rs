//! Which module a name comes from, through re-exports and `export *`.
//!
//! A name is followed only when it is asked for, and only once: from the modules that declare it, up
//! through those that pass it on. So a barrel costs one step for each name, whoever imports it.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Node, number_of};
use crate::Profile;
use crate::interface::{Export, Interface, Target};
use crate::limits::MAX_STAR_STEPS;

/// A module's number, and a name in it. The profile's modules are numbered after the files.
type Name<'u> = (usize, &'u str);

/// What a module has under a name.
pub(super) enum Found {
    /// It has it, or cannot be known not to.
    Yes,
    No,
    /// These two modules each give it something else.
    Ambiguous(usize, usize),
    /// The program's `export *` are past their limit.
    TooCostly,
}

#[derive(Default)]
pub(super) struct Exports<'u> {
    nodes: &'u [Node],
    /// Each one's name, and its interface unless it is broken.
    modules: Vec<(&'u str, Option<&'u Interface>)>,
    provided: FxHashMap<&'u str, usize>,
    own: FxHashMap<Name<'u>, &'u Export>,
    /// For each module, those that have an `export *` of it.
    passers: Vec<Vec<usize>>,
    /// Whether a module may have names that are not known here, such as a library's.
    is_open: Vec<bool>,
    /// The names that have not been followed yet, each with the modules whose own it is.
    owners: FxHashMap<&'u str, Vec<usize>>,
    /// The owner of a name that a module passes on, and a second one if there is one.
    passed: FxHashMap<Name<'u>, (usize, Option<usize>)>,
    origins: FxHashMap<Name<'u>, Option<Name<'u>>>,
    steps: usize,
}

impl<'u> Exports<'u> {
    pub fn new(nodes: &'u [Node], profile: Option<&'u Profile>) -> Self {
        let mut exports = Self { nodes, ..Self::default() };
        exports.modules.extend(nodes.iter().map(|Node { entry, .. }| {
            (&*entry.name, (!entry.has_errors()).then_some(&entry.interface))
        }));
        let mut next = 0;
        while let Some(&(_, interface)) = exports.modules.get(next) {
            // A broken file's imports are checked all the same.
            let importer = nodes.get(next).map(|node| &node.entry.interface).or(interface);
            for dependency in importer.iter().flat_map(|it| &it.dependencies) {
                if let Target::Provided(specifier) = &dependency.target
                    && !exports.provided.contains_key(specifier.as_str())
                {
                    let module = profile.and_then(|profile| profile.module(specifier));
                    let interface = module.filter(|it| it.error.is_none()).map(|it| &it.interface);
                    exports.provided.insert(specifier, exports.modules.len());
                    exports.modules.push((specifier, interface));
                }
            }
            next += 1;
        }
        exports.index();
        exports
    }

    /// The number of a file, or of one of the profile's modules.
    pub fn module(&self, target: &Target) -> Option<usize> {
        match target {
            Target::File(name) => number_of(self.nodes, name),
            Target::Provided(specifier) => self.provided.get(specifier.as_str()).copied(),
            _ => None,
        }
    }

    pub fn name_of(&self, module: usize) -> &'u str {
        self.modules[module].0
    }

    pub fn find(&mut self, name: Name<'u>) -> Found {
        let owners = self.owners_of(name);
        match owners {
            _ if self.steps > MAX_STAR_STEPS => Found::TooCostly,
            None if !self.is_open[name.0] => Found::No,
            Some((one, Some(other))) => {
                match (self.origin((one, name.1)), self.origin((other, name.1))) {
                    (Some(first), Some(second)) if first.0 != second.0 => {
                        Found::Ambiguous(one, other)
                    }
                    _ => Found::Yes,
                }
            }
            _ => Found::Yes,
        }
    }

    /// The module that declares an exported value, and what it is called there.
    pub fn origin(&mut self, mut name: Name<'u>) -> Option<Name<'u>> {
        let mut path = Vec::new();
        let origin = loop {
            if let Some(&known) = self.origins.get(&name) {
                break known;
            }
            // A cycle finds this in the meantime.
            self.origins.insert(name, None);
            path.push(name);
            let Some((owner, _)) = self.owners_of(name) else { break None };
            match self.own[&(owner, name.1)] {
                Export::Local(local) => break Some((owner, local.as_str())),
                Export::Imported(dependency, imported) => match self.imported(owner, *dependency) {
                    Some(module) => name = (module, imported),
                    None => break None,
                },
                Export::Type => break None,
            }
        };
        for name in path {
            self.origins.insert(name, origin);
        }
        origin
    }

    /// Every name that a module exports, sorted.
    pub fn names(&self, module: usize) -> Vec<&'u str> {
        let (mut names, mut seen) = (BTreeSet::new(), FxHashSet::default());
        let mut pending = vec![module];
        while let Some(next) = pending.pop() {
            let Some(interface) = self.modules[next].1.filter(|_| seen.insert(next)) else {
                continue;
            };
            // `export *` passes on everything but the default.
            let own = interface.exports.iter().map(|(name, _)| name.as_str());
            names.extend(own.filter(|&name| name != "default" || next == module));
            pending.extend(interface.stars.iter().filter_map(|&star| self.imported(next, star)));
        }
        Vec::from_iter(names)
    }

    fn imported(&self, importer: usize, dependency: usize) -> Option<usize> {
        self.module(&self.modules[importer].1?.dependencies[dependency].target)
    }

    fn index(&mut self) {
        let count = self.modules.len();
        (self.passers, self.is_open) = (vec![Vec::new(); count], vec![false; count]);
        let mut open = Vec::new();
        for module in 0..count {
            let Some(interface) = self.modules[module].1 else {
                open.push(module);
                continue;
            };
            for &star in &interface.stars {
                match self.imported(module, star) {
                    Some(source) => self.passers[source].push(module),
                    None => open.push(module),
                }
            }
        }
        while let Some(module) = open.pop() {
            if !std::mem::replace(&mut self.is_open[module], true) {
                open.extend(&self.passers[module]);
            }
        }
        self.own.reserve(self.modules.iter().filter_map(|it| Some(it.1?.exports.len())).sum());
        // A value wins over a type of the same name, so the values come first.
        for are_types in [false, true] {
            for (module, &(_, interface)) in self.modules.iter().enumerate() {
                for (name, export) in interface.iter().flat_map(|it| &it.exports) {
                    let key = (module, name.as_str());
                    if (*export == Export::Type) != are_types || self.own.contains_key(&key) {
                        continue;
                    }
                    self.own.insert(key, export);
                    if name != "default" && !self.passers[module].is_empty() {
                        self.owners.entry(name).or_default().push(module);
                    }
                }
            }
        }
    }

    fn has_value(&self, name: Name<'u>) -> bool {
        self.own.get(&name).is_some_and(|&export| *export != Export::Type)
    }

    fn owners_of(&mut self, name: Name<'u>) -> Option<(usize, Option<usize>)> {
        if self.has_value(name) {
            return Some((name.0, None));
        }
        for owner in self.owners.remove(name.1).unwrap_or_default() {
            self.pass_on(owner, name.1);
        }
        let own_type = || self.own.contains_key(&name).then_some((name.0, None));
        self.passed.get(&name).copied().or_else(own_type)
    }

    fn pass_on(&mut self, owner: usize, name: &'u str) {
        let mut pending = self.passers[owner].clone();
        while let Some(module) = pending.pop().filter(|_| self.steps <= MAX_STAR_STEPS) {
            self.steps += 1;
            let owners = match self.passed.get(&(module, name)) {
                _ if self.has_value((module, name)) => continue,
                None => (owner, None),
                Some(&(first, None)) if first != owner => (first, Some(owner)),
                Some(_) => continue,
            };
            self.passed.insert((module, name), owners);
            pending.extend(&self.passers[module]);
        }
    }
}
