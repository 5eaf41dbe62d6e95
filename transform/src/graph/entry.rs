//! All that one parse of a file gives. An entry owns its data, so it outlives the syntax tree.

use std::cell::RefCell;

use oxc::allocator::Allocator;
use oxc::span::Span;
use viv_identity::{LineIndex, Outline, RawSite};

use crate::declarations::Table;
use crate::emit::header::linked_header;
use crate::emit::{Form, Settings};
use crate::files::{File, Files, Kind};
use crate::hash::Hash;
use crate::interface::{Export, Interface, Target};
use crate::page::Company;
use crate::parse::{Goal, Parsed, parse};
use crate::pipeline::resolve::resolve;
use crate::pipeline::tree::Tree;
use crate::print::quoted;
use crate::{Module, Options, Problem, Site, assets, capabilities, limits, prefix, tables};

/// What is made of each file.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Wants {
    pub module: bool,
    pub linked: bool,
    pub outline: bool,
}

/// What a file is to its program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Entry,
    /// The entry, of which a stream has brought only the start.
    Prefix,
    Other,
    /// A project's `index.html`, of which only the script that configures Tailwind is read.
    Shell,
}

impl Role {
    pub fn of(number: usize, is_partial: bool) -> Self {
        match (number, is_partial) {
            (0, false) => Self::Entry,
            (0, true) => Self::Prefix,
            _ => Self::Other,
        }
    }
}

pub(crate) struct Entry {
    pub name: String,
    pub text: String,
    kind: Kind,
    role: Role,
    /// Each specifier that was looked for, with the file that it led to.
    pub(super) lookups: Vec<(String, Option<String>)>,
    /// How many of its bytes were read. Fewer than all, in a prefix.
    pub(super) kept: u32,
    /// False for a prefix that has nothing to show yet.
    pub(super) is_visible: bool,
    pub(super) problems: Vec<Problem>,
    /// The first reason why it has no syntax tree.
    pub syntax_error: Option<Problem>,
    /// Where its JSX elements are.
    pub(super) spans: Vec<Span>,
    /// As many as `spans`, unless the text has been rewritten: then it has no sites.
    pub site_count: u32,
    pub outline: Outline,
    pub(super) interface: Interface,
    pub(super) table: Table,
    /// What a page says of the files beside it.
    pub(super) company: Option<Company>,
    /// For such a file, the hash of what it was read with.
    pub(super) beside: Option<Hash>,
    pub(super) mounts: Option<bool>,
    pub(super) products: Products,
}

/// The parts of an entry that become parts of a result.
#[derive(Clone, Default)]
pub(super) struct Products {
    /// They do not know their file's number, which may change.
    pub sites: Vec<Site>,
    pub module: Option<Module>,
    pub capabilities: capabilities::Found,
    pub linked: Module,
    pub mentions: Vec<String>,
}

impl Entry {
    pub fn file(&self) -> File<'_> {
        File { name: &self.name, text: &self.text, kind: self.kind }
    }

    pub fn is_prefix(&self) -> bool {
        self.role == Role::Prefix
    }

    pub(super) fn has_errors(&self) -> bool {
        self.problems.iter().any(Problem::is_error)
    }

    pub(super) fn has_text_of(&self, file: File) -> bool {
        // A caller that takes an unchanged text from this entry is spared the comparison.
        self.kind == file.kind && (std::ptr::eq(&*self.text, file.text) || self.text == file.text)
    }

    pub(super) fn is_of(&self, file: File, role: Role) -> bool {
        self.role == role && self.has_text_of(file)
    }

    /// Whether it holds the text of another file, by `?raw` or `?url`.
    pub(super) fn quotes_files(&self) -> bool {
        self.lookups.iter().any(|(specifier, _)| specifier.contains('?'))
    }

    /// Whether each of its specifiers leads, among `files`, where it led when the file was read.
    pub(super) fn resolves(&self, files: &Files) -> bool {
        let is_same = |(specifier, found): &(String, Option<String>)| {
            files.name_of(&self.name, specifier) == found.as_deref()
        };
        self.lookups.iter().all(is_same)
    }

    /// Replaces the code of a project's file that is for a server, or that has an error. The rest of the app may run without it.
    fn stand_in(&mut self, is_servers: bool) {
        let error = self.problems.iter().find(|problem| problem.is_error());
        let body = match error {
            Some(error) => format!(
                "throw new SyntaxError({})",
                quoted(&format!("{}: {}", self.name, error.message))
            ),
            None if is_servers => String::new(),
            None => return,
        };
        let names = std::mem::take(&mut self.interface)
            .exports
            .into_iter()
            .filter(|it| it.1 != Export::Type);
        self.interface
            .exports
            .extend(names.map(|(name, _)| (name, Export::Local("$viv.server".into()))));
        let code = format!("{}yield;{body}\n}}", linked_header(&self.interface, false));
        (self.products.linked, self.table) =
            (Module { code, ..Module::default() }, Table::of_asset(&self.text));
    }

    pub(super) fn clamp(&self, span: Span) -> Span {
        Span::new(span.start.min(self.kept), span.end.min(self.kept))
    }
}

/// Makes the entries of one graph.
pub(super) struct Reader<'r> {
    pub allocator: &'r mut Allocator,
    pub files: &'r Files<'r>,
    pub options: &'r Options<'r>,
    pub wants: Wants,
    pub site_table: Option<&'r mut String>,
}

impl Reader<'_> {
    pub fn read(&mut self, number: usize, role: Role, company: Option<&Company>) -> Entry {
        let file = self.files.list[number];
        let mut entry = Entry {
            name: file.name.to_owned(),
            text: file.text.to_owned(),
            kind: file.kind,
            role,
            lookups: Vec::new(),
            kept: file.text.len() as u32,
            is_visible: true,
            problems: Vec::new(),
            syntax_error: None,
            spans: Vec::new(),
            site_count: 0,
            outline: Outline::default(),
            interface: Interface::default(),
            table: Table::default(),
            company: None,
            beside: company.map(|it| it.hash_for(file.name)),
            mounts: None,
            products: Products::default(),
        };
        if crate::IS_WHOLE && (company.is_some() || matches!(file.kind, Kind::Page(_))) {
            self.page(&mut entry, number, company);
            return entry;
        }
        let (files, profile) = (self.files, self.options.profile);
        let (lookups, is_kept) = (RefCell::new(Vec::new()), self.wants.outline);
        let resolve = |specifier: &str| {
            let target = resolve(files, profile, file.name, specifier);
            // Only a graph that is kept has outlines, and only its entries are used again.
            if is_kept {
                let found =
                    if let Target::File(name) = &target { Some(name.clone()) } else { None };
                lookups.borrow_mut().push((specifier.to_owned(), found));
            }
            target
        };
        if file.kind == Kind::Script || role == Role::Shell {
            self.allocator.reset();
            limits::with_stack(file.text.len(), || self.script(&mut entry, number, &resolve));
        } else if self.wants.linked {
            (entry.products.linked.code, entry.interface) =
                assets::link(&file, &resolve, &mut entry.problems);
            entry.table = Table::of_asset(file.text);
        }
        entry.lookups = lookups.into_inner();
        entry
    }

    fn script(&mut self, entry: &mut Entry, number: usize, resolve: &dyn Fn(&str) -> Target) {
        let (allocator, File { name, mut text, .. }) = (&*self.allocator, self.files.list[number]);
        if entry.is_prefix() {
            let completed = prefix::complete(text, name);
            text = allocator.alloc_str(&completed.text);
            (entry.kept, entry.is_visible) = (completed.kept, completed.visible);
        }
        if entry.role == Role::Shell {
            text = allocator.alloc_str(&(viv_project::config_script(text) + ";"));
        }
        let parsed = parse(allocator, text, name, Goal::Module);
        let is_servers = parsed.program.directives.iter().any(|it| it.directive == "use server");
        entry.syntax_error = parsed.problems.iter().find(|problem| problem.is_error()).cloned();
        if self.wants.outline && !self.options.rewritten && parsed.is_ok() {
            entry.outline.add_file(name, Some(&parsed.program));
            entry.site_count = entry.outline.site_count() as u32;
        }
        if !self.wants.module && !self.wants.linked {
            return;
        }

        let lines = LineIndex::new(self.files.list[number].text);
        let mut sites = self.transform(allocator, entry, parsed, &lines, resolve);
        if self.wants.linked && self.files.project.is_some() {
            entry.stand_in(is_servers);
        }
        sites.iter_mut().for_each(|site| site.span = entry.clamp(site.span));
        entry.spans = sites.iter().map(|site| site.span).collect();
        if self.options.rewritten {
            return entry.products.linked.map.clear();
        }
        // The outline also sees JSX in code that is erased. Its numbers would then name other sites.
        if std::mem::replace(&mut entry.site_count, sites.len() as u32) != entry.site_count {
            entry.outline = Outline::default();
        }
        keep_sites(&mut self.site_table, entry, sites, &lines, number);
    }

    /// Walks and prints the script once for each form that is wanted.
    fn transform<'a>(
        &self,
        allocator: &'a Allocator,
        entry: &mut Entry,
        parsed: Parsed<'a>,
        lines: &LineIndex,
        resolve: &dyn Fn(&str) -> Target,
    ) -> Vec<RawSite<'a>> {
        let Self { options, wants, .. } = *self;
        let Some(mut tree) = Tree::of(allocator, parsed, Goal::Module, &mut entry.problems) else {
            return Vec::new();
        };
        let host_exports =
            |name: &str| options.profile.map_or(Vec::new(), |it| it.exports_of(name));
        let mut settings = Settings {
            form: Form::Linked,
            resolve,
            profile: options.profile,
            host_exports: &host_exports,
            is_generated: true,
            is_partial: entry.is_prefix(),
            needs_default_export: wants.linked
                && matches!(entry.role, Role::Entry | Role::Prefix)
                && entry.is_visible,
            has_sites: !options.rewritten,
            page: None,
        };
        if wants.module {
            crate::needs_whole();
            entry.products.capabilities = capabilities::find(&tree.program, &tree.scoping);
        }

        let mut sites = Vec::new();
        if wants.linked {
            let mut emitted = tree.emit(settings, &mut entry.problems);
            (sites, entry.interface) = (emitted.sites, emitted.interface);
            entry.mounts = emitted.mounts;
            entry.products.mentions = emitted.mentions.into_iter().map(str::to_owned).collect();
            if entry.has_errors() {
                return sites;
            }
            emitted.definitions.write(&mut emitted.out);
            emitted.out.watch(emitted.table.bounds());
            let printed = tree.print(emitted.out, &entry.name, lines, false);
            entry.table = emitted.table.placed(&printed, tree.origin());
            entry.products.linked = printed.module;
        }
        if wants.module {
            crate::needs_whole();
            let Options { standalone, jsx_import_source, .. } = *options;
            settings.form = Form::Module { standalone, jsx_import_source };
            // The linked walk has found all that this one can.
            let problems = if wants.linked { &mut Vec::new() } else { &mut entry.problems };
            let emitted = tree.emit(settings, problems);
            if !entry.has_errors() {
                let printed = tree.print(emitted.out, &entry.name, lines, true);
                entry.products.module = Some(printed.module);
            }
            if !wants.linked {
                (sites, entry.interface) = (emitted.sites, emitted.interface);
            }
        }
        sites
    }
}

/// Writes the sites of the file with this number to `table`, or else keeps them in its entry.
pub(super) fn keep_sites(
    table: &mut Option<&mut String>,
    entry: &mut Entry,
    sites: Vec<RawSite>,
    lines: &LineIndex,
    number: usize,
) {
    match table {
        Some(table) => tables::add_sites(table, &sites, lines, number as u32),
        None => entry.products.sites.extend(sites.into_iter().map(|it| it.into_site(lines, 0))),
    }
}
