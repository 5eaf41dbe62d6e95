//! The graph of a project. Only the files that its start leads to are read, and it has no others as nodes.

use std::sync::Arc;

use viv_project::{Project, Settings, Styling, is_version_4};

use super::entry::{Reader, Role};
use super::{ModuleGraph, Node, number_of};
use crate::files::{File, Files, Kind, is_relative};
use crate::hash::Hash;
use crate::interface::Target;
use crate::{Options, Severity, limits};

/// What a graph keeps of its project.
#[derive(Clone)]
pub(super) struct Checkout {
    pub project: Project,
    settings: Settings,
    /// Of every file's name.
    names: Hash,
    is_guessed: bool,
    /// The packages that it imports and may start without. Their names throw when they are used.
    pub forgiven: Vec<String>,
    /// The names and texts of the files that nothing reaches, by name. A later revision may.
    unread: Vec<Arc<(String, String)>>,
}

impl Checkout {
    pub fn unread(&self, name: &str) -> Option<&Arc<(String, String)>> {
        Some(&self.unread[self.unread.binary_search_by(|file| file.0.as_str().cmp(name)).ok()?])
    }
}

impl ModuleGraph {
    pub(super) fn project(&self) -> Option<&Project> {
        self.checkout.as_ref().map(|it| &it.project)
    }

    /// `files`, which are this graph's but for an edit, with the rest of their project.
    pub(crate) fn with_unread<'g>(
        &'g self,
        files: Vec<File<'g>>,
    ) -> Result<Files<'g>, crate::Problem> {
        let Some(checkout) = &self.checkout else { return Files::listed(files, self.has_many) };
        let unread = checkout.unread.iter().map(|file| (&*file.0, &*file.1));
        let texts = files.iter().map(|file| (file.name, file.text)).chain(unread);
        Files::several(texts.collect(), (!checkout.is_guessed).then_some(files[0].name))
    }

    /// Reads the files that a project starts from, and those that they import.
    pub(super) fn read_project(
        mut self,
        reader: &mut Reader,
        (project, settings): &(Project, Settings),
        earlier: &[&Self],
    ) -> Self {
        let files = reader.files;
        let names =
            files.list.iter().fold(Hash::EMPTY, |hash, file| hash.and_bytes(file.name.as_bytes()));
        let (project, settings) = (project.clone(), settings.clone());
        let mut checkout = Checkout {
            project,
            settings,
            names,
            is_guessed: files.is_guessed,
            forgiven: Vec::new(),
            unread: Vec::new(),
        };
        let earlier =
            Vec::from_iter(earlier.iter().filter_map(|&it| Some((it, it.checkout.as_ref()?))));
        let number = |name: &str| {
            files.list[1..].binary_search_by(|file| file.name.cmp(name)).map_or(0, |at| at + 1)
        };

        let mut entries = vec![None; files.list.len()];
        let mut pending =
            Vec::from_iter(checkout.project.roots().iter().map(|root| number(root.0)).chain([0]));
        let mut elements = 0;
        while let Some(at) = pending.pop() {
            if entries[at].is_some() {
                continue;
            }
            let file = files.list[at];
            let role = match &checkout.project {
                Project { page: Some(page), .. } if page == file.name => Role::Shell,
                project if project.starts_itself() => Role::Other,
                _ => Role::of(at, reader.options.partial),
            };
            let known = earlier.iter().find_map(|(other, its)| {
                let entry = &other.nodes[number_of(&other.nodes, file.name)?].entry;
                let serves = entry.is_of(file, role)
                    && its.settings == checkout.settings
                    && !entry.quotes_files()
                    && (its.names == names || entry.resolves(files));
                serves.then(|| Arc::clone(entry))
            });
            self.parsed += usize::from(known.is_none());
            let entry = known.unwrap_or_else(|| Arc::new(reader.read(at, role, None)));
            if let Some(&span) = entry.spans.get(limits::MAX_ELEMENTS - elements) {
                return self.refuse(limits::too_many_elements(span), file.name, file.text);
            }
            elements += entry.spans.len();
            for dependency in &entry.interface.dependencies {
                if let Target::File(name) = &dependency.target {
                    pending.push(number(name));
                }
            }
            if file.kind == Kind::Css && is_version_4(file.text) {
                checkout.project.styling = Styling::Tailwind4;
            }
            entries[at] = Some(entry);
        }

        self.filenames.clear();
        for (file, entry) in files.list.iter().zip(entries) {
            if let Some(entry) = entry {
                self.filenames.push(file.name.to_owned());
                self.nodes.push(Node { entry, is_reached: false, hashes: Vec::new() });
                continue;
            }
            let mut known = earlier.iter().filter_map(|(_, its)| its.unread(file.name));
            let known = known.find(|it| std::ptr::eq(&*it.1, file.text)).cloned();
            checkout
                .unread
                .push(known.unwrap_or_else(|| Arc::new((file.name.into(), file.text.into()))));
        }
        self.checkout = Some(checkout);
        // An edit that breaks an app is to be refused. Most of its files are then as they were.
        let was_whole = earlier.iter().any(|(other, its)| other.ok && its.project.starts_itself());
        let is_edit = was_whole && self.parsed * 2 <= self.nodes.len();
        let is_newly_broken = |node: &Node| {
            let is_clean = |other: &Self| {
                number_of(&other.nodes, &node.entry.name)
                    .is_some_and(|at| !other.nodes[at].entry.has_errors())
            };
            is_edit && earlier.iter().any(|(other, _)| is_clean(other))
        };
        self.settle(reader.options, &is_newly_broken);
        if !self.ok
            && !is_edit
            && let Some(alone) = self.without_start(reader.options)
        {
            return alone;
        }
        // Only a sandbox, which keeps outlines, can find out whether the first screen does without them.
        if !self.ok && reader.wants.outline && self.project().is_some_and(Project::starts_itself) {
            let mut forgiven = Vec::from_iter(self.missing_packages().map(str::to_owned));
            forgiven.retain(|name| {
                !is_edit
                    || earlier
                        .iter()
                        .any(|(other, _)| other.ok && other.missing_packages().any(|it| it == name))
            });
            self.checkout.iter_mut().for_each(|it| it.forgiven = std::mem::take(&mut forgiven));
            self.settle(reader.options, &is_newly_broken);
        }
        self
    }

    fn missing_packages(&self) -> impl Iterator<Item = &str> {
        let all = self.entries().flat_map(|entry| &entry.interface.dependencies);
        let is_own = |name: &str| is_relative(name) || name.starts_with("@/");
        all.filter(move |it| matches!(it.target, Target::Unknown) && !is_own(&it.specifier))
            .map(|it| &*it.specifier)
    }

    /// The graph of a project's component alone, if that has no errors, with a warning of the start's first.
    fn without_start(&self, options: &Options) -> Option<Self> {
        let mut graph = Self { diagnostics: Vec::new(), ..self.clone() };
        let project = &mut graph.checkout.as_mut()?.project;
        let component = project.component.clone().filter(|_| project.starts_itself())?;
        self.nodes[0].entry.interface.export("default")?;
        let layout =
            project.routes.iter().find(|(path, _)| path == "layout").map(|it| it.1.clone());
        let start = project.main.take().or(layout).and_then(|name| number_of(&self.nodes, &name));
        for dependency in start.iter().flat_map(|&at| &self.nodes[at].entry.interface.dependencies)
        {
            match &dependency.target {
                Target::File(name) if name.ends_with(".css") => project.styles.push(name.clone()),
                _ => {}
            }
        }
        project.routes.clear();
        graph.nodes.iter_mut().for_each(|node| node.is_reached = false);
        graph.settle(options, &|_| false);

        let mut warning = self.diagnostics.first().filter(|_| graph.ok)?.clone();
        warning.message = format!(
            "The app cannot start as it does in its project, so {component} is shown alone: {}",
            warning.message
        );
        (warning.severity, warning.code) = (Severity::Warning, "entry-fallback".into());
        graph.diagnostics.insert(0, warning);
        Some(graph)
    }
}
