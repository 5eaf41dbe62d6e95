//! Follows imports from the entry, and finds what is wrong with the program as a whole.

use std::collections::{BTreeMap, VecDeque};

use oxc::span::Span;
use viv_identity::LineIndex;

use super::checks::{self, Checker};
use super::hashes::hashes;
use super::imports::Imports;
use super::{ModuleGraph, Node, number_of};
use crate::diagnostics::in_order;
use crate::interface::{Dependency, Need, Target, Usage};
use crate::pipeline::profile::ProvidedModule;
use crate::{Diagnostic, Import, Options, Problem, Profile, Project, Severity, Styling};

/// What a program without errors needs from its profile.
#[derive(Clone, Default)]
pub(super) struct Linkage {
    pub libraries: Vec<Import>,
    pub provided: BTreeMap<String, String>,
}

/// A [`Linkage`], while the imports are followed.
#[derive(Default)]
struct Reach<'p> {
    profile: Option<&'p Profile>,
    provided: BTreeMap<String, &'p ProvidedModule>,
    libraries: Imports,
}

/// What is wrong with the imports of a file that is part of the program.
#[derive(Clone, Default)]
struct Found {
    problems: Vec<Problem>,
    /// Whether it is in a project that can start without it.
    is_late: bool,
}

/// The code throws if it is ever run.
fn put_off(problem: Problem) -> Problem {
    Problem { severity: Severity::Warning, ..problem }
}

impl ModuleGraph {
    /// Works out all that depends on more than one file.
    /// An error in a file that a project loads late is a warning, unless `is_newly_broken` says so.
    pub(super) fn settle(&mut self, options: &Options, is_newly_broken: &dyn Fn(&Node) -> bool) {
        let mut reach = Reach { profile: options.profile, ..Reach::default() };
        let found = match self.purpose.wants.linked {
            true => self.follow_imports(options, &mut reach),
            false => vec![Some(Found::default()); self.nodes.len()],
        };
        let mut problems = Vec::new();
        for (number, (node, found)) in self.nodes.iter_mut().zip(found).enumerate() {
            let Some(found) = found else { continue };
            node.is_reached = true;
            let is_lenient = found.is_late && !(node.entry.has_errors() && is_newly_broken(node));
            let own = node
                .entry
                .problems
                .iter()
                .cloned()
                .map(|it| if is_lenient { put_off(it) } else { it });
            let all = own.chain(found.problems);
            problems
                .extend(all.filter(|it| it.is_error() || !options.partial).map(|it| (number, it)));
        }
        if crate::IS_WHOLE {
            self.judge_by_kind(&mut problems, options);
        }
        self.ok = !problems.iter().any(|(_, problem)| problem.is_error());
        self.diagnostics = self.locate(problems);
        if self.ok {
            self.project().into_iter().for_each(|project| reach.add_project(project));
            self.linkage.libraries = reach.libraries.finish();
        }
        if !self.runs() {
            return;
        }
        for (name, module) in reach.provided.into_iter().filter(|it| !options.known.contains(&it.0))
        {
            self.linkage.provided.insert(name, module.code.clone());
        }
        for (number, hashes) in hashes(&self.nodes).into_iter().enumerate() {
            self.nodes[number].hashes = hashes;
        }
    }

    /// For each file that the entry leads to, what is wrong with its imports.
    fn follow_imports(&self, options: &Options, reach: &mut Reach) -> Vec<Option<Found>> {
        let mut checker = Checker::new(self, options);
        let mut found = vec![None; self.nodes.len()];
        // The files that the first screen needs, and those that may load later.
        let mut queues = [VecDeque::new(), VecDeque::new()];
        let add = |queues: &mut [VecDeque<usize>; 2], name: &str, is_late: bool| {
            queues[usize::from(is_late)].extend(number_of(&self.nodes, name));
        };
        let roots =
            self.project().map_or_else(|| vec![(&*self.nodes[0].entry.name, true)], Project::roots);
        roots.into_iter().for_each(|(name, is_needed)| add(&mut queues, name, !is_needed));
        loop {
            let is_late = queues[0].is_empty();
            let Some(number) = queues[usize::from(is_late)].pop_front() else { break };
            if found[number].is_some() {
                continue;
            }
            let (entry, mut problems) = (&self.nodes[number].entry, Vec::new());
            for dependency in &entry.interface.dependencies {
                let is_late =
                    is_late || self.checkout.is_some() && dependency.need == Need::Dynamic;
                let known = problems.len();
                checker.check(dependency, &mut problems);
                if is_late
                    || self.checkout.iter().any(|it| it.forgiven.contains(&dependency.specifier))
                {
                    let late = problems.split_off(known);
                    problems.extend(late.into_iter().map(put_off));
                }
                // What a stream has imported and not used yet can start to load.
                let is_early = entry.is_prefix();
                if dependency.need == Need::Elided && !is_early {
                    continue;
                }
                match &dependency.target {
                    Target::File(_) if dependency.need == Need::Elided => {}
                    Target::File(name) => add(&mut queues, name, is_late),
                    Target::Library(_) => reach.add_library(dependency, is_early),
                    Target::Provided(specifier) => {
                        let broken = reach.add_provided(specifier);
                        problems.extend(broken.map(|it| checks::broken_module(dependency, it)));
                    }
                    Target::Absent(_) | Target::Unknown => {}
                }
            }
            found[number] = Some(Found { problems, is_late });
        }
        found
    }

    fn locate(&self, problems: Vec<(usize, Problem)>) -> Vec<Diagnostic> {
        let mut diagnostics = Vec::new();
        for of_file in in_order(problems).chunk_by(|one, other| one.0 == other.0) {
            let entry = &self.nodes[of_file[0].0].entry;
            let lines = LineIndex::new(&entry.text);
            for (_, problem) in of_file {
                let problem = Problem { span: entry.clamp(problem.span), ..problem.clone() };
                let mut diagnostic = problem.locate(&entry.name, &lines);
                if self.purpose.is_rewritten {
                    diagnostic.range = lines.range(Span::empty(0));
                    diagnostic.message.push_str(" (In the output of the profile's transform.)");
                }
                diagnostics.push(diagnostic);
            }
        }
        diagnostics
    }
}

impl<'p> Reach<'p> {
    /// Adds the libraries with which the profile runs a project, if it has them.
    fn add_project(&mut self, project: &Project) {
        let compiler = match project.styling {
            Styling::Tailwind3 | Styling::Cdn => "vivarium/project/tailwind3",
            Styling::Tailwind4 => "vivarium/project/tailwind4",
            Styling::Profile | Styling::Plain => "",
        };
        for name in ["vivarium/project", compiler] {
            if self.profile.is_some_and(|profile| profile.library(name).is_some()) {
                self.libraries.add(name.to_owned(), Vec::new());
            }
        }
    }

    fn add_library(&mut self, dependency: &Dependency, is_early: bool) {
        let Target::Library(specifier) = &dependency.target else { return };
        let wanted = |usage| usage == Usage::Value || is_early && usage == Usage::Unused;
        let mut names = dependency.names.iter().filter(|name| wanted(name.usage)).peekable();
        if dependency.need != Need::Elided || names.peek().is_some() {
            self.libraries.add(specifier.clone(), names.map(|name| name.name.clone()).collect());
        }
    }

    /// Adds one of the profile's modules with all that it imports. Returns the first that is broken.
    fn add_provided(&mut self, specifier: &str) -> Option<&'p Diagnostic> {
        let profile = self.profile?;
        let mut pending = vec![specifier];
        while let Some(specifier) = pending.pop() {
            let module = profile.module(specifier)?;
            if module.error.is_some() {
                return module.error.as_ref();
            }
            if self.provided.insert(specifier.to_owned(), module).is_some() {
                continue;
            }
            for dependency in
                module.interface.dependencies.iter().filter(|it| it.need != Need::Elided)
            {
                match &dependency.target {
                    Target::Provided(specifier) => pending.push(specifier),
                    _ => self.add_library(dependency, false),
                }
            }
        }
        None
    }
}
