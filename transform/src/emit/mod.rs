//! The one walk that turns a syntax tree into output.
//!
//! It erases types, lowers JSX, numbers sites, and for the linked form also rewrites imports and
//! exports and adds guards. `visit` sends each node to the file that deals with it.

mod dom_tags;
mod erase;
mod exports;
mod guards;
pub(crate) mod header;
mod hooks;
mod imports;
mod jsx;
pub(crate) mod jsx_text;
pub(crate) mod keep;
mod location;
mod mentions;
mod mounts;
pub(crate) mod names;
pub(crate) mod page;
pub(crate) mod pragmas;
mod problems;
mod throws;
mod values;
mod visit;

use std::collections::BTreeSet;

use oxc::ast::ast::{Program, Statement};
use oxc::ast_visit::VisitJs;
use oxc::semantic::{Scoping, SymbolId};
use oxc::span::{GetSpan, Span};
use rustc_hash::{FxHashMap, FxHashSet};
use viv_identity::{RawSite, SiteBuilder};

use crate::declarations::Table;
use crate::interface::{Interface, Target};
use crate::lowered::Origin;
use crate::print::Splice;
use crate::repair::HostExport;
use crate::{Problem, Profile};
pub(crate) use erase::declares_no_value;
pub(crate) use exports::{DEFAULT, declared_names};
pub(crate) use problems::undeclared_export;

/// Which output is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form<'e> {
    /// An ES module.
    Module { standalone: bool, jsx_import_source: Option<&'e str> },
    /// A function for the frame's loader.
    Linked,
    /// The body of an async function.
    Script,
}

#[derive(Clone, Copy)]
pub(crate) struct Settings<'e> {
    pub form: Form<'e>,
    pub resolve: &'e dyn Fn(&str) -> Target,
    /// With a profile, what a model left out is repaired.
    pub profile: Option<&'e Profile>,
    /// The profile's own modules that export a name.
    pub host_exports: &'e dyn Fn(&str) -> Vec<HostExport>,
    /// False for a profile's own modules, which get no guards and no repairs.
    pub is_generated: bool,
    pub is_partial: bool,
    pub needs_default_export: bool,
    /// Whether its elements are numbered, and its guards say where they are.
    pub has_sites: bool,
    /// Set for a script or a handler of a page.
    pub page: Option<&'e page::PageCode<'e>>,
}

impl Settings<'_> {
    /// For a text that stands alone.
    pub fn plain(form: Form<'static>) -> Self {
        Self {
            form,
            resolve: &|_| Target::Unknown,
            profile: None,
            host_exports: &|_| Vec::new(),
            is_generated: true,
            is_partial: false,
            needs_default_export: false,
            has_sites: false,
            page: None,
        }
    }
}

/// What a lowered text has lost of the text that was handed in.
pub(crate) struct Original<'e, 'a> {
    pub origin: &'e Origin,
    pub sites: &'e [RawSite<'a>],
    /// For each element of the lowered text, its index in `sites`.
    pub order: &'e [u32],
}

/// A module after the walk.
pub(crate) struct Emitted<'a> {
    pub out: Splice<'a>,
    pub sites: Vec<RawSite<'a>>,
    pub interface: Interface,
    pub definitions: keep::Definitions<'a>,
    pub table: Table,
    pub mounts: Option<bool>,
    pub mentions: BTreeSet<&'a str>,
    pub problems: Vec<Problem>,
    /// The first TypeScript that erasing cannot handle. With one, the rest is of no use.
    pub needs_lowering: Option<Span>,
}

struct Emitter<'e, 'a> {
    settings: Settings<'e>,
    scoping: &'e Scoping,
    original: Option<&'e Original<'e, 'a>>,
    out: Splice<'a>,
    sites: SiteBuilder<'a>,
    interface: Interface,
    definitions: keep::Definitions<'a>,
    values: values::Values<'a>,
    marks: hooks::Marks<'a>,
    mentions: BTreeSet<&'a str>,
    problems: Vec<Problem>,
    needs_lowering: Option<Span>,
    imports: imports::Imports,
    jsx: jsx::Jsx<'a>,
    /// The import that was added for a name that nothing declares, as a value and as a tag.
    repairs: FxHashMap<(&'a str, bool), Option<usize>>,
    /// The parameters that reject a promise.
    rejecters: FxHashSet<SymbolId>,
    /// The start of the name that is about to be called, or to be given to `typeof`.
    operand: (u32, names::Role),
    is_linked: bool,
    is_guarded: bool,
    is_typescript: bool,
    /// How many functions enclose the walk's place, and how many of them are not arrows.
    depth: (u32, u32),
    has_top_level_await: bool,
}

pub(crate) fn emit<'e, 'a>(
    program: &Program<'a>,
    scoping: &'e Scoping,
    settings: Settings<'e>,
    pragmas: pragmas::Pragmas<'a>,
    original: Option<&'e Original<'e, 'a>>,
) -> Emitted<'a> {
    let is_linked = settings.form == Form::Linked;
    let has_react = settings.profile.is_some_and(|profile| profile.library("react").is_some());
    let mut emitter = Emitter {
        settings,
        scoping,
        original,
        out: Splice::new(program.source_text),
        sites: SiteBuilder::default(),
        interface: Interface::default(),
        definitions: keep::Definitions::new(is_linked && has_react && settings.is_generated),
        values: values::Values::default(),
        marks: hooks::Marks::default(),
        mentions: BTreeSet::new(),
        problems: Vec::new(),
        needs_lowering: None,
        imports: imports::Imports::default(),
        jsx: jsx::Jsx::new(pragmas, is_linked && has_react),
        repairs: FxHashMap::default(),
        rejecters: FxHashSet::default(),
        operand: (0, names::Role::Value),
        is_linked,
        is_guarded: is_linked && settings.is_generated,
        is_typescript: program.source_type.is_typescript(),
        depth: (0, 0),
        has_top_level_await: false,
    };
    emitter.declare_imports(program);
    // A prefix's values are made from unfinished code, and only a component's screen keeps any.
    if emitter.is_guarded && has_react && !settings.is_partial {
        emitter.read_declarations(program);
    }
    let holes = emitter.open_module(program);
    for statement in &program.body {
        emitter.unless_kept(statement, Emitter::top_level_statement);
    }
    emitter.out.copy_to(program.source_text.len() as u32);
    emitter.require_default_export(program);
    emitter.definitions.marks = emitter.list_marks(program);
    emitter.settle_imports(program);
    let mounts = emitter.settle_mount(program);
    emitter.close_module(holes);

    let Emitter { out, sites, interface, definitions, problems, needs_lowering, .. } = emitter;
    let (sites, mentions) = (sites.finish(), emitter.mentions);
    Emitted {
        out,
        sites,
        interface,
        definitions,
        table: emitter.values.declarations.table,
        mounts,
        mentions,
        problems,
        needs_lowering,
    }
}

impl<'a> Emitter<'_, 'a> {
    fn top_level_statement(&mut self, statement: &Statement<'a>) {
        match statement.as_module_declaration() {
            Some(declaration) => self.module_declaration(declaration),
            None if erase::is_type_only(statement) => self.erase(statement.span()),
            None if self.page().is_none() && self.commonjs_export(statement) => {}
            None => self.visit_statement(statement),
        }
    }

    fn text(&self, span: Span) -> &'a str {
        span.source_text(self.out.source)
    }

    fn byte(&self, offset: u32) -> u8 {
        self.out.source.as_bytes().get(offset as usize).copied().unwrap_or(0)
    }

    /// Ends a statement or field that relied on a line break. With every one of them ended, no
    /// change to its last token or to the next one's first can join the two.
    fn end_statement(&mut self, end: u32) {
        if self.byte(end.wrapping_sub(1)) != b';' {
            self.out.insert(end, ";");
        }
    }

    fn report(&mut self, problem: Problem) {
        // Only so many are shown, and some are costly to word.
        if self.problems.len() < crate::diagnostics::MAX_DIAGNOSTICS
            || problem.is_error() && !self.problems.last().is_some_and(Problem::is_error)
        {
            self.problems.push(problem);
        }
    }

    fn lower(&mut self, span: Span) {
        self.needs_lowering.get_or_insert(span);
    }
}
