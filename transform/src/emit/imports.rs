//! Imports: which names they bind, which of them TypeScript drops, `import()` and `require()`.
//!
//! ```text
//! import React, { useState, type FC } from "react";
//! import { useState } from "react";                   as a module
//! const $viv0=$viv.use("react");                      linked, in the header
//! ```

use oxc::ast::ast::*;
use oxc::ast_visit::VisitJs;
use oxc::semantic::{SymbolFlags, SymbolId};
use oxc::span::{GetSpan, Span};
use rustc_hash::FxHashSet;

use super::header::write_target;
use super::names::write_member;
use super::{Emitter, Form, problems};
use crate::LibrarySpec;
use crate::files::extension;
use crate::interface::{Dependency, ImportedName, Need, Target, Usage};
use crate::print::Hole;

#[derive(Default)]
pub(super) struct Imports {
    /// By symbol: the dependency that it is imported from, and its index among that one's names.
    bindings: Vec<Option<(u32, u32)>>,
    /// How many top-level statements that name a module have been visited. Each has the dependency
    /// of its own index.
    pub visited: usize,
    /// In an ES module, the place of each import statement and of the semicolon that it lacks.
    holes: Vec<(Hole, Option<Hole>)>,
    /// The dependencies that repairs added, each with the local name if the source has one.
    pub repaired: Vec<(usize, Option<String>)>,
    /// The starts of the specifiers that named the wrong library.
    moved: FxHashSet<u32>,
    pub has_default_export: bool,
    /// The top-level functions that are only a signature, and so no value.
    pub signatures: FxHashSet<SymbolId>,
}

impl<'a> Emitter<'_, 'a> {
    /// Imports are hoisted, so all are known before the walk.
    pub(super) fn declare_imports(&mut self, program: &Program<'a>) {
        self.imports.bindings = vec![None; self.scoping.symbols_len()];
        self.interface.dependencies.reserve(program.body.len().min(32));
        for statement in &program.body {
            let source = match statement {
                Statement::ImportDeclaration(import) => &import.source,
                Statement::ExportFromDeclaration(export) => &export.source,
                Statement::ExportAllDeclaration(export) => &export.source,
                other => {
                    self.imports.has_default_export |=
                        matches!(other, Statement::ExportDefaultDeclaration(_));
                    self.note_signature(other);
                    continue;
                }
            };
            let dependency = self.depend(&source.value, source.span, Need::Static, Vec::new());
            if let Statement::ImportDeclaration(import) = statement {
                self.declare_names(dependency, import);
            }
        }
        if self.settings.profile.is_some() && self.settings.is_generated {
            self.move_misplaced_names();
        }
    }

    /// `import { Card, Button } from "@/components/ui/card"` has one reading if a library in the
    /// same folder has the `Button`.
    fn move_misplaced_names(&mut self) {
        let Some(profile) = self.settings.profile else { return };
        let mut last = (usize::MAX, None);
        for symbol in self.scoping.symbol_ids() {
            let Some((from, index)) = self.import_of(symbol) else { continue };
            let dependency = &self.interface.dependencies[from];
            let Target::Library(specifier) = &dependency.target else { continue };
            let name = &dependency.names[index].name;
            // The names of one import follow each other.
            if last.0 != from {
                last = (from, profile.library(specifier));
            }
            let lacks = |it: &LibrarySpec| it.exports.is_some() && !it.open && !it.lists(name);
            if matches!(name.as_str(), "*" | "default")
                || !last.1.is_some_and(lacks)
                || !self.scoping.get_resolved_references(symbol).any(|it| it.is_value())
            {
                continue;
            }
            self.move_name(symbol, from, index);
        }
    }

    fn move_name(&mut self, symbol: SymbolId, from: usize, index: usize) -> Option<()> {
        let dependency = &self.interface.dependencies[from];
        let Target::Library(specifier) = &dependency.target else { return None };
        let (folder, _) = specifier.rsplit_once('/')?;
        let ImportedName { name, span, .. } = &dependency.names[index];
        let is_sibling = |it: &&str| it.rsplit_once('/').is_some_and(|it| it.0 == folder);
        let hosts = (self.settings.host_exports)(name);
        let hosts = hosts.iter().filter(|it| !it.is_default).map(|it| it.specifier.as_str());
        let home = hosts.chain(self.settings.profile?.exporters(name)).find(is_sibling)?;
        let (name, span) = (name.clone(), *span);
        self.report(problems::misplaced_import(&name, home, span));
        self.interface.dependencies[from].names[index].usage = Usage::Type;
        let names = vec![ImportedName { name, span, usage: Usage::Value }];
        let dependency = self.depend(home, span, Need::Static, names);
        self.imports.bindings[symbol.index()] = Some((dependency as u32, 0));
        self.imports.repaired.push((dependency, Some(self.scoping.symbol_name(symbol).into())));
        self.imports.moved.insert(span.start);
        Some(())
    }

    pub(super) fn depend(
        &mut self,
        specifier: &str,
        span: Span,
        need: Need,
        names: Vec<ImportedName>,
    ) -> usize {
        let target = (self.settings.resolve)(specifier);
        let specifier = specifier.to_owned();
        let dependency = Dependency { specifier, span, target, need, names, is_implied: false };
        self.interface.dependencies.push(dependency);
        self.interface.dependencies.len() - 1
    }

    /// The dependency and name index of an imported symbol.
    pub(super) fn import_of(&self, symbol: SymbolId) -> Option<(usize, usize)> {
        let (dependency, index) = (*self.imports.bindings.get(symbol.index())?)?;
        Some((dependency as usize, index as usize))
    }

    /// [`import_of`](Self::import_of), for a symbol whose value is read.
    pub(super) fn use_import(&mut self, symbol: SymbolId) -> Option<(usize, usize)> {
        let (dependency, index) = self.import_of(symbol)?;
        self.interface.dependencies[dependency].names[index].usage = Usage::Value;
        Some((dependency, index))
    }

    fn declare_names(&mut self, dependency: usize, import: &ImportDeclaration<'a>) {
        let Some(specifiers) = &import.specifiers else { return };
        let mut names = Vec::with_capacity(specifiers.len());
        for (index, specifier) in specifiers.iter().enumerate() {
            let local = specifier.local();
            self.refuse_reserved(local.name.as_str(), local.span);
            let (name, span, is_type) = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(it) => {
                    (it.imported.name().as_str(), it.imported.span(), it.import_kind.is_type())
                }
                ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => {
                    (self.default_or_named(dependency, local), local.span, false)
                }
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => ("*", local.span, false),
            };
            let symbol = local.symbol_id.get();
            // An import that shares its name with a value of the file can only be a type.
            let values = SymbolFlags::Variable | SymbolFlags::Function | SymbolFlags::Class;
            let symbol = symbol.filter(|&symbol| {
                let flags = self.scoping.symbol_flags(symbol);
                !is_type && import.import_kind.is_value() && !flags.intersects(values)
            });
            let usage = match symbol {
                Some(symbol) if self.scoping.symbol_is_unused(symbol) => Usage::Unused,
                _ => Usage::Type,
            };
            if let Some(symbol) = symbol {
                self.imports.bindings[symbol.index()] = Some((dependency as u32, index as u32));
            }
            names.push(ImportedName { name: name.to_owned(), span, usage });
        }
        self.interface.dependencies[dependency].names = names;
    }

    /// `import Button from "…/button"` has one reading if the library has only a named `Button`.
    fn default_or_named(&mut self, dependency: usize, local: &BindingIdentifier<'a>) -> &'a str {
        let name = local.name.as_str();
        if let Target::Library(specifier) = &self.interface.dependencies[dependency].target
            && let Some(library) = self.settings.profile.and_then(|it| it.library(specifier))
            && !library.lists("default")
            && library.lists(name)
        {
            self.report(problems::default_for_named(name, &specifier.clone(), local.span));
            return name;
        }
        "default"
    }

    pub(super) fn import_declaration(&mut self, import: &ImportDeclaration<'a>) {
        self.imports.visited += 1;
        self.out.copy_to(import.span.start);
        self.out.skip_to(import.span.end);
        if !self.is_linked {
            let statement = self.out.hole();
            let semicolon = (self.byte(import.span.end - 1) != b';').then(|| self.out.hole());
            self.imports.holes.push((statement, semicolon));
        } else if import.phase.is_some() {
            self.report(problems::import_phase(import.span));
        }
    }

    /// Drops what TypeScript would, now that every use is known.
    pub(super) fn settle_imports(&mut self, program: &Program<'a>) {
        let mut holes = std::mem::take(&mut self.imports.holes).into_iter();
        let mut dependency = 0;
        for statement in &program.body {
            match statement {
                Statement::ImportDeclaration(import) => {
                    self.settle_import(dependency, import, holes.next());
                }
                Statement::ExportFromDeclaration(_) | Statement::ExportAllDeclaration(_) => {}
                _ => continue,
            }
            dependency += 1;
        }
    }

    fn settle_import(
        &mut self,
        dependency: usize,
        import: &ImportDeclaration<'a>,
        holes: Option<(Hole, Option<Hole>)>,
    ) {
        let stays = |name: &ImportedName| self.stays(name);
        let names = &self.interface.dependencies[dependency].names;
        if self.is_typescript && import.specifiers.is_some() && !names.iter().any(stays) {
            self.interface.dependencies[dependency].need = Need::Elided;
            return;
        }
        if let Some(holes) = holes {
            self.write_import_statement(dependency, import, holes);
        }
    }

    fn stays(&self, name: &ImportedName) -> bool {
        name.usage == Usage::Value
            || !self.is_typescript && !self.imports.moved.contains(&name.span.start)
    }

    fn write_import_statement(
        &mut self,
        dependency: usize,
        import: &ImportDeclaration<'a>,
        (hole, semicolon): (Hole, Option<Hole>),
    ) {
        let stays = |name: &ImportedName| self.stays(name);
        let names = &self.interface.dependencies[dependency].names;
        let specifiers = import.specifiers.iter().flatten().zip(names);
        let is_repaired = |(specifier, name): (&ImportDeclarationSpecifier, &ImportedName)| {
            matches!(specifier, ImportDeclarationSpecifier::ImportDefaultSpecifier(_))
                && name.name != "default"
        };
        if names.iter().all(stays) && !specifiers.clone().any(is_repaired) {
            self.out.fill_with_source(hole, import.span);
        } else {
            let (mut clauses, mut braced) = (Vec::new(), Vec::new());
            for (specifier, name) in specifiers.filter(|(_, name)| stays(name)) {
                let is_named = matches!(specifier, ImportDeclarationSpecifier::ImportSpecifier(_))
                    || is_repaired((specifier, name));
                let list = if is_named { &mut braced } else { &mut clauses };
                list.push(self.text(specifier.span()));
            }
            let braced = (!braced.is_empty() || clauses.is_empty())
                .then(|| ["{ ", &braced.join(", "), " }"].concat());
            clauses.extend(braced.as_deref());
            let from = self.text(Span::new(import.source.span.start, import.span.end));
            let text = ["import ", &clauses.join(", "), " from ", from].concat();
            self.out.fill(hole, Some(import.span.start), &text);
        }
        if let Some(semicolon) = semicolon {
            self.out.fill(semicolon, None, ";");
        }
    }

    pub(super) fn dynamic_import(&mut self, import: &ImportExpression<'a>) {
        let dependency = literal(&import.source).map(|specifier| {
            let span = import.source.span();
            self.depend(specifier, span, Need::Dynamic, whole_module(span))
        });
        if self.is_linked {
            self.out.replace(Span::new(import.span.start, import.source.span().start));
            match dependency.map(|index| &self.interface.dependencies[index]) {
                Some(Dependency { target: Target::Absent(namespace), .. }) => {
                    self.out.text.extend(["(async()=>(", namespace, "))("]);
                }
                Some(dependency) => {
                    self.out.write("$viv.import(");
                    write_target(&mut self.out.text, dependency);
                    self.out.skip_to(import.source.span().end);
                }
                None => {
                    self.out.write("$viv.import(");
                    self.report(problems::computed_import(import.source.span()));
                }
            }
        }
        if dependency.is_none() {
            self.visit_expression(&import.source);
        }
        if let Some(options) = &import.options {
            self.visit_expression(options);
        }
    }

    /// `require("x")` becomes an import, whose value is what CommonJS would give.
    #[inline(never)]
    pub(super) fn require_call(&mut self, call: &CallExpression<'a>) -> bool {
        let Expression::Identifier(callee) = &call.callee else { return false };
        if callee.name != "require" || self.symbol(callee).is_some() || self.page().is_some() {
            return false;
        }
        self.required(call)
    }

    fn required(&mut self, call: &CallExpression<'a>) -> bool {
        let [argument] = call.arguments.as_slice() else { return false };
        let Some(specifier) = argument.as_expression().and_then(literal) else { return false };
        if self.settings.form == Form::Script {
            return false;
        }
        let span = argument.span();
        let dependency = self.depend(specifier, span, Need::Static, whole_module(span));
        if !self.is_linked {
            return false;
        }
        let mut module = String::new();
        write_member(&mut module, dependency, "*");
        let value = match self.interface.dependencies[dependency].target {
            Target::Library(_) => format!("({module}.__esModule?{module}:{module}.default)"),
            Target::Absent(_) => format!("({module}.default)"),
            _ if matches!(extension(specifier), "json" | "css" | "svg") => {
                format!("({module}.default)")
            }
            _ => format!("({module}[\"module.exports\"]??{module})"),
        };
        self.out.replace(call.span);
        self.out.write(&value);
        true
    }
}

pub(super) fn whole_module(span: Span) -> Vec<ImportedName> {
    vec![ImportedName { name: "*".into(), span, usage: Usage::Value }]
}

fn literal<'a>(expression: &Expression<'a>) -> Option<&'a str> {
    match expression {
        Expression::StringLiteral(literal) => Some(literal.value.as_str()),
        Expression::TemplateLiteral(template) => template.single_quasi().map(|it| it.as_str()),
        _ => None,
    }
}
