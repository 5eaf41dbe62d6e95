//! From a source to a result: each file is parsed and walked, then the program is put together.

mod checks;
mod exports;
mod imports;
mod link;
mod profile;
mod resolve;
mod signatures;
pub(crate) mod tree;

use std::collections::BTreeMap;

use oxc::allocator::Allocator;
use oxc::span::Span;
use viv_identity::{LineIndex, RawSite};

use crate::diagnostics::in_order;
use crate::emit::{Emitted, Form, Settings};
use crate::files::{DEFAULT_FILENAME, File, Files, Kind, Source};
use crate::interface::Interface;
use crate::parse::Goal;
use crate::revisions::Revision;
use crate::{Module, Output, Problem, assets, capabilities, limits, prefix, tables};
use imports::Imports;
pub use profile::Profile;
use tree::Tree;

/// An arena that has grown past this is freed, not kept for the next call.
const MAX_KEPT_ARENA: usize = 32 << 20;

/// How to read a source, and what to make of it.
#[derive(Clone, Copy, Default)]
pub struct Options<'o> {
    /// The name of a lone text, whose extension says its language. `App.tsx` by default.
    pub filename: Option<&'o str>,
    /// Gives DOM tags their site's id as `data-viv-id`, for pipelines without our runtime.
    pub standalone: bool,
    /// The package whose `jsx-runtime` the ES module imports. `react` by default.
    pub jsx_import_source: Option<&'o str>,
    /// What may be imported. With one, what a model left out is repaired, and the source is linked.
    pub profile: Option<&'o Profile>,
    /// For [`Transformer::link`]: the entry is only the start of a text.
    pub partial: bool,
    /// The profile's modules that the frame already has, to leave out of the linked form.
    pub known: &'o [String],
    /// The text is not what its author wrote, since a profile's own transform has changed it.
    /// No position is reported, as it would point into a text that nobody holds.
    pub rewritten: bool,
}

/// What a call can give besides its [`Output`], for less than it would cost afterwards.
#[derive(Default)]
#[non_exhaustive]
pub struct Extras {
    /// If it is set, the sites are added to it as [`tables::sites`] writes them, and not to the output.
    pub site_table: Option<String>,
    /// Whether to set `revision`.
    pub wants_revision: bool,
    /// The source, ready to be matched without another parse. Only a lone text that parses gives one.
    pub revision: Option<Revision>,
}

/// Transforms sources. It only holds memory to use again: no call depends on an earlier one.
#[derive(Default)]
pub struct Transformer {
    allocator: Allocator,
}

impl Transformer {
    /// The source as an ES module, and with a profile in the linked form as well.
    pub fn transform(&mut self, source: &Source, options: &Options) -> Output {
        self.run(source, &Options { partial: false, ..*options }, true, &mut Extras::default())
    }

    /// The linked form alone. Without a profile, the source may import only its own files.
    pub fn link(&mut self, source: &Source, options: &Options) -> Output {
        self.run(source, options, false, &mut Extras::default())
    }

    /// [`link`](Self::link) or else [`transform`](Self::transform), which also fills `extras`.
    pub fn run_with(
        &mut self,
        source: &Source,
        options: &Options,
        only_links: bool,
        extras: &mut Extras,
    ) -> Output {
        self.run(
            source,
            &Options { partial: options.partial && only_links, ..*options },
            !only_links,
            extras,
        )
    }

    fn run(
        &mut self,
        source: &Source,
        options: &Options,
        wants_module: bool,
        extras: &mut Extras,
    ) -> Output {
        let files = match Files::new(source, options.filename) {
            Ok(files) => files,
            Err(problem) => {
                let name = options.filename.unwrap_or(DEFAULT_FILENAME);
                let diagnostics = vec![problem.locate(name, &LineIndex::new(""))];
                return Output { diagnostics, ..Output::default() };
            }
        };
        self.allocator.reset();
        let largest = files.list.iter().map(|file| file.text.len()).max().unwrap_or(0);
        let run = Run {
            allocator: &self.allocator,
            files: &files,
            options,
            wants_module,
            links: !wants_module || options.profile.is_some(),
            has_many: matches!(source, Source::Files { .. }),
        };
        let output = limits::with_stack(largest, || run.output(extras));
        if self.allocator.capacity() > MAX_KEPT_ARENA {
            self.allocator = Allocator::default();
        }
        output
    }
}

/// One call.
struct Run<'a> {
    allocator: &'a Allocator,
    files: &'a Files<'a>,
    options: &'a Options<'a>,
    wants_module: bool,
    links: bool,
    has_many: bool,
}

/// One file, during a call.
struct Unit<'a> {
    file: File<'a>,
    lines: LineIndex<'a>,
    /// How many of its bytes were read. Fewer than all, in the start of a stream.
    kept: u32,
    problems: Vec<Problem>,
    sites: Vec<RawSite<'a>>,
    interface: Interface,
    body: Body<'a>,
    module: Option<Module>,
    capabilities: capabilities::Found,
    /// Whether it is part of the program. When linking, only what the entry leads to is.
    is_reached: bool,
}

enum Body<'a> {
    Nothing,
    Script(Box<(Tree<'a>, Emitted<'a>)>),
    /// The linked code of a file that is no script.
    Asset(String),
}

impl<'a> Run<'a> {
    fn output(&self, extras: &mut Extras) -> Output {
        let entry = self.files.list[0];
        let completed = self.options.partial.then(|| prefix::complete(entry.text, entry.name));
        let is_visible = completed.as_ref().is_none_or(|completed| completed.visible);
        let (mut next, mut elements) = ((0, 0), 0);
        let mut units = Vec::with_capacity(self.files.list.len());
        for (number, &file) in self.files.list.iter().enumerate() {
            let mut unit = Unit {
                file,
                lines: LineIndex::new(file.text),
                kept: file.text.len() as u32,
                problems: Vec::new(),
                sites: Vec::new(),
                interface: Interface::default(),
                body: Body::Nothing,
                module: None,
                capabilities: capabilities::Found::default(),
                is_reached: !self.links || number == 0,
            };
            let mut text = file.text;
            if let Some(completed) = completed.as_ref().filter(|_| number == 0) {
                (text, unit.kept) = (self.allocator.alloc_str(&completed.text), completed.kept);
            }
            self.read(&mut unit, text, number == 0, is_visible, &mut next, extras);
            if let Some(site) = unit.sites.get(limits::MAX_ELEMENTS - elements) {
                let problem = limits::too_many_elements(clamp(site.span, unit.kept));
                let filenames = self.files.list.iter().map(|file| file.name.to_owned()).collect();
                let diagnostics = vec![problem.locate(file.name, &unit.lines)];
                return Output { diagnostics, filenames, ..Output::default() };
            }
            elements += unit.sites.len();
            units.push(unit);
        }

        let mut output = Output::default();
        let reach = self.links.then(|| self.check_links(&mut units));
        let mut reached = units.iter().filter(|unit| unit.is_reached);
        output.ok = !reached.any(|unit| unit.problems.iter().any(Problem::is_error));
        if let Some(reach) = reach.filter(|_| output.ok) {
            output.linked = Some(self.link(&mut units, reach, is_visible));
        }
        self.describe(&mut output, units, extras.site_table.as_mut());
        output
    }

    /// Parses and walks one file. `next` has the numbers of its first site and its first group.
    #[inline(never)]
    fn read(
        &self,
        unit: &mut Unit<'a>,
        text: &'a str,
        is_entry: bool,
        is_visible: bool,
        next: &mut (u32, u32),
        extras: &mut Extras,
    ) {
        let (file, options) = (unit.file, self.options);
        let spec = options.profile.map(|profile| &profile.libraries);
        let resolve = |specifier: &str| resolve::resolve(self.files, spec, file.name, specifier);
        if file.kind != Kind::Script {
            if self.links {
                let (code, interface) = assets::link(&file, &resolve, &mut unit.problems);
                (unit.body, unit.interface) = (Body::Asset(code), interface);
            }
            return;
        }
        let problems = &mut unit.problems;
        let Some(mut tree) = Tree::parse(self.allocator, text, file.name, Goal::Module, problems)
        else {
            return;
        };
        if extras.wants_revision && !self.has_many {
            extras.revision = Some(Revision::of_tree(file, options.partial, &tree.program));
        }
        let host_exports =
            |name: &str| options.profile.map_or(Vec::new(), |it| it.exports_of(name));
        let mut settings = Settings {
            form: Form::Linked,
            resolve: &resolve,
            profile: spec,
            host_exports: &host_exports,
            is_generated: true,
            is_partial: options.partial && is_entry,
            needs_default_export: self.links && is_entry && is_visible,
            first_numbers: (!options.rewritten).then_some(*next),
        };
        if self.wants_module {
            unit.capabilities = capabilities::find(&tree.program, &tree.scoping);
        }
        let mut linked = self.links.then(|| tree.emit(settings, problems));
        if let Some(emitted) = &mut linked {
            unit.sites = std::mem::take(&mut emitted.sites);
            unit.interface = std::mem::take(&mut emitted.interface);
            *next = (next.0 + unit.sites.len() as u32, next.1 + emitted.groups.len() as u32);
        }
        if self.wants_module && !(self.links && problems.iter().any(Problem::is_error)) {
            let Options { standalone, jsx_import_source, .. } = *options;
            settings.form = Form::Module { standalone, jsx_import_source };
            // The linked walk has found all that this one can.
            let mut again = Vec::new();
            let emitted = tree.emit(settings, if self.links { &mut again } else { problems });
            if !problems.iter().any(Problem::is_error) {
                unit.module = Some(tree.print(emitted.out, file.name, &unit.lines, true));
            }
            if !self.links {
                (unit.sites, unit.interface) = (emitted.sites, emitted.interface);
            }
        }
        if let Some(emitted) = linked {
            unit.body = Body::Script(Box::new((tree, emitted)));
        }
    }

    #[inline(never)]
    fn describe(&self, output: &mut Output, units: Vec<Unit>, mut table: Option<&mut String>) {
        let (mut imports, mut problems) = (Imports::default(), Vec::new());
        let mut modules = Vec::new();
        let mut found = capabilities::Found::default();
        let mut lines = Vec::with_capacity(units.len());
        for (number, mut unit) in units.into_iter().enumerate() {
            output.filenames.push(unit.file.name.to_owned());
            unit.sites.iter_mut().for_each(|site| site.span = clamp(site.span, unit.kept));
            match &mut table {
                _ if self.options.rewritten => {}
                Some(table) => tables::add_sites(table, &unit.sites, &unit.lines, number as u32),
                None => add_sites(output, unit.sites, &unit.lines, number as u32),
            }
            lines.push((unit.lines, unit.kept));
            if !unit.is_reached {
                continue;
            }
            problems.extend(unit.problems.into_iter().map(|problem| (number, problem)));
            if self.wants_module {
                found.add(unit.capabilities);
                imports.add_written(unit.interface);
            }
            match unit.module.filter(|_| output.ok) {
                Some(module) if self.has_many => modules.push((unit.file.name, module)),
                Some(module) => (output.code, output.map) = (module.code, module.map),
                None => {}
            }
        }
        if self.has_many {
            set_files(output, modules);
        }
        if self.wants_module {
            output.imports = imports.finish();
            output.capabilities = found.finish();
        }
        if !problems.is_empty() {
            self.locate(output, problems, &lines);
        }
    }

    /// `lines` has each file's lines, and how much of it was read.
    #[inline(never)]
    fn locate(
        &self,
        output: &mut Output,
        mut problems: Vec<(usize, Problem)>,
        lines: &[(LineIndex, u32)],
    ) {
        problems.retain(|(_, problem)| problem.is_error() || !self.options.partial);
        for (file, problem) in in_order(problems) {
            let (lines, kept) = &lines[file];
            let problem = Problem { span: clamp(problem.span, *kept), ..problem };
            let mut diagnostic = problem.locate(&output.filenames[file], lines);
            if self.options.rewritten {
                diagnostic.range = lines.range(Span::empty(0));
                diagnostic.message.push_str(" (In the output of the profile's transform.)");
            }
            output.diagnostics.push(diagnostic);
        }
    }
}

#[inline(never)]
fn add_sites(output: &mut Output, sites: Vec<RawSite>, lines: &LineIndex, file: u32) {
    output.sites.extend(sites.into_iter().map(|site| site.into_site(lines, file)));
}

#[inline(never)]
fn set_files(output: &mut Output, modules: Vec<(&str, Module)>) {
    let mut files = BTreeMap::new();
    for (name, module) in modules {
        files.insert(name.to_owned(), module);
    }
    if let Some(entry) = files.get(&output.filenames[0]) {
        Module { code: output.code, map: output.map } = Module::clone(entry);
        output.files = Some(files);
    }
}

fn clamp(span: Span, end: u32) -> Span {
    Span::new(span.start.min(end), span.end.min(end))
}
