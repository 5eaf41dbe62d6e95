//! The entries of a page and of the files beside it.

use viv_identity::{LineIndex, markup};
use viv_profiles::SourceKind;

use super::ModuleGraph;
use super::entry::{Entry, Reader, keep_sites};
use crate::files::{Files, Kind, extension};
use crate::hash::Hash;
use crate::page::{self, Company, Request};
use crate::{Options, PageFacts, Problem, Severity, kind, limits};

/// Decides whether `files` are read as a page, and then which of them that is. Without a profile that
/// says what it `takes`, they may be anything.
pub fn settle_kind<'s>(files: Files<'s>, takes: &dyn Fn(SourceKind) -> bool) -> Files<'s> {
    if !crate::IS_WHOLE || !takes(SourceKind::Html) || files.list.is_empty() {
        return files;
    }
    // A project of components has an `index.html` too.
    let has_jsx = files.list.iter().any(|file| matches!(extension(file.name), "tsx" | "jsx"));
    let is_program =
        takes(SourceKind::Script) && (has_jsx || files.list[0].text.contains("export default"));
    let mut files = files.with_page().filter(|_| !is_program).unwrap_or(files);
    let is_nameless = files.is_guessed && !files.has_many();
    let entry = &mut files.list[0];
    let kind = kind::kind_of((!is_nameless).then_some(entry.name), entry.text);
    entry.kind = if kind == SourceKind::Script { Kind::Script } else { Kind::Page(kind) };
    entry.name = if is_nameless { kind::default_name(kind) } else { entry.name };
    files
}

impl Reader<'_> {
    /// Reads the page, or with its `company` a file beside it.
    pub(super) fn page(&mut self, entry: &mut Entry, number: usize, company: Option<&Company>) {
        let file = self.files.list[number];
        self.allocator.reset();
        let (allocator, files, profile) = (&*self.allocator, self.files, self.options.profile);
        let request = Request {
            allocator,
            files,
            file,
            profile,
            links: self.wants.linked,
            is_prefix: entry.is_prefix(),
        };
        let read = limits::with_stack(file.text.len(), || match (file.kind, company) {
            (Kind::Page(kind), _) => page::read(request, kind),
            (_, company) => page::read_beside(request, company.unwrap_or(&Company::default())),
        });
        entry.syntax_error =
            read.problems.iter().find(|it| it.is_error() && it.code == "syntax").cloned();
        entry.lookups = read.missing.into_iter().map(|path| (path, None)).collect();
        (entry.problems, entry.interface) = (read.problems, read.interface);
        (entry.is_visible, entry.company) = (!read.is_blank, read.company);
        entry.products.linked = read.module;
        entry.products.mentions = read.mentions.into_iter().collect();
        entry.products.capabilities = read.capabilities;
        entry.spans = read.elements.iter().map(|element| element.span).collect();
        if self.options.rewritten {
            return entry.products.linked.map.clear();
        }
        entry.site_count = read.elements.len() as u32;
        if self.wants.outline {
            entry.outline.add_markup(file.name, file.text, &read.elements);
        }
        if self.wants.linked && read.elements.len() <= limits::MAX_ELEMENTS {
            keep_sites(
                &mut self.site_table,
                entry,
                markup::sites(&read.elements),
                &LineIndex::new(file.text),
                number,
            );
        }
    }
}

impl ModuleGraph {
    /// The kind of the entry, if it was read as a page.
    pub(crate) fn page_kind(&self) -> Option<SourceKind> {
        match self.nodes.first()?.entry.file().kind {
            Kind::Page(kind) if crate::IS_WHOLE => Some(kind),
            _ => None,
        }
    }

    pub(super) fn page_facts(&self) -> Option<PageFacts> {
        let kind = self.page_kind().filter(|_| self.ok)?;
        let own = self.nodes[0].entry.company.as_ref()?.scripts?;
        let reached =
            self.nodes[1..].iter().filter(|node| node.is_reached).map(|node| node.entry.file());
        let is_code = |file: &crate::files::File| match file.kind {
            Kind::Script | Kind::Json => true,
            kind => kind == Kind::Text && !file.text.starts_with("data:"),
        };
        let parts = reached.filter(is_code).flat_map(|file| [file.name, file.text]);
        let hash = parts.fold(own, |hash, part| hash.and_bytes(part.as_bytes()));
        Some(PageFacts { kind, scripts: hash.short() + &Hash::EMPTY.and(hash).short() })
    }

    /// Rewords the problems of a program for the kind of its entry.
    pub(super) fn judge_by_kind(&self, problems: &mut Vec<(usize, Problem)>, options: &Options) {
        let entry = &self.nodes[0].entry;
        if self.page_kind().is_some() {
            // Our copy of a library may be of another version than the page had in mind.
            let unknown = problems.iter_mut().filter(|it| it.1.code == "unknown-export");
            return unknown.for_each(|it| it.1.severity = Severity::Warning);
        }
        let Some(profile) = options.profile.filter(|it| !it.spec().takes(SourceKind::Script))
        else {
            return;
        };
        problems.clear();
        problems.extend((!entry.is_prefix()).then(|| (0, kind::unsupported(&profile.spec().name))));
    }
}
