//! Follows imports from the entry, and puts the linked form together.

use std::collections::BTreeMap;

use super::checks::{self, Checker};
use super::profile::ProvidedModule;
use super::signatures::signatures;
use super::{Body, Imports, Run, Unit};
use crate::interface::{Dependency, Need, Target, Usage};
use crate::{Linked, Module};

/// What a program needs from its profile.
#[derive(Default)]
pub(super) struct Reach<'a> {
    provided: BTreeMap<String, &'a ProvidedModule>,
    libraries: Imports,
}

impl<'a> Run<'a> {
    /// Marks the files that the entry leads to, and reports what is wrong with their imports.
    pub(super) fn check_links(&self, units: &mut [Unit<'a>]) -> Reach<'a> {
        let mut reach = Reach::default();
        let mut checker = Checker::new(self, units);
        let mut is_reached = vec![false; units.len()];
        is_reached[0] = true;
        // The files in the order in which they are reached, and the problems of those that are done.
        let (mut queue, mut found) = (vec![0], Vec::new());
        while let Some(&number) = queue.get(found.len()) {
            let mut problems = Vec::new();
            for dependency in &units[number].interface.dependencies {
                checker.check(dependency, &mut problems);
                // What a stream has imported and not used yet can start to load.
                let is_early = self.options.partial && number == 0;
                if dependency.need == Need::Elided && !is_early {
                    continue;
                }
                match &dependency.target {
                    Target::File(_) if dependency.need == Need::Elided => {}
                    Target::File(file) => {
                        if !std::mem::replace(&mut is_reached[*file as usize], true) {
                            queue.push(*file as usize);
                        }
                    }
                    Target::Library(_) => self.add_library(&mut reach, dependency, is_early),
                    Target::Provided(specifier) => {
                        let broken = self.add_provided(&mut reach, specifier);
                        problems.extend(broken.map(|it| checks::broken_module(dependency, it)));
                    }
                    Target::Absent(_) | Target::Unknown => {}
                }
            }
            found.push(problems);
        }
        for (number, problems) in queue.into_iter().zip(found) {
            units[number].is_reached = true;
            units[number].problems.extend(problems);
        }
        reach
    }

    #[inline(never)]
    fn add_library(&self, reach: &mut Reach, dependency: &Dependency, is_early: bool) {
        let Target::Library(specifier) = &dependency.target else { return };
        let wanted = |usage| usage == Usage::Value || is_early && usage == Usage::Unused;
        let mut names = dependency.names.iter().filter(|name| wanted(name.usage)).peekable();
        if dependency.need != Need::Elided || names.peek().is_some() {
            reach.libraries.add(specifier.clone(), names.map(|name| name.name.clone()).collect());
        }
    }

    /// Adds one of the profile's modules with all that it imports. Returns the first that is broken.
    #[inline(never)]
    fn add_provided(
        &self,
        reach: &mut Reach<'a>,
        specifier: &str,
    ) -> Option<&'a crate::Diagnostic> {
        let profile = self.options.profile?;
        let mut pending = vec![specifier];
        while let Some(specifier) = pending.pop() {
            let module = profile.module(specifier)?;
            if module.error.is_some() {
                return module.error.as_ref();
            }
            if reach.provided.insert(specifier.to_owned(), module).is_some() {
                continue;
            }
            for dependency in
                module.interface.dependencies.iter().filter(|it| it.need != Need::Elided)
            {
                match &dependency.target {
                    Target::Provided(specifier) => pending.push(specifier),
                    _ => self.add_library(reach, dependency, false),
                }
            }
        }
        None
    }

    #[inline(never)]
    fn unknown_modules(
        &self,
        reached: BTreeMap<String, &ProvidedModule>,
    ) -> BTreeMap<String, String> {
        let mut modules = BTreeMap::new();
        for (name, module) in reached.into_iter().filter(|it| !self.options.known.contains(&it.0)) {
            modules.insert(name, module.code.clone());
        }
        modules
    }

    pub(super) fn link(&self, units: &mut [Unit<'a>], reach: Reach, is_visible: bool) -> Linked {
        let mut linked = Linked { libraries: reach.libraries.finish(), ..Linked::default() };
        if !is_visible {
            return linked;
        }
        if !reach.provided.is_empty() {
            linked.provided = self.unknown_modules(reach.provided);
        }
        let signatures = signatures(units);
        for (number, unit) in units.iter_mut().enumerate() {
            if !self.options.rewritten {
                linked.site_count += unit.sites.len() as u32;
            }
            let mut module = Module::default();
            match std::mem::replace(&mut unit.body, Body::Nothing) {
                Body::Script(script) => {
                    let (tree, mut emitted) = *script;
                    linked.groups.append(&mut emitted.groups);
                    linked.mounts = linked.mounts.or(emitted.mounts);
                    if unit.is_reached {
                        emitted.definitions.write(&mut emitted.out, &signatures[number]);
                        module = tree.print(emitted.out, unit.file.name, &unit.lines, false);
                    }
                }
                Body::Asset(code) if unit.is_reached => module.code = code,
                Body::Asset(_) | Body::Nothing => {}
            }
            if self.options.rewritten {
                module.map.clear();
            }
            linked.modules.push(module);
        }
        linked
    }
}
