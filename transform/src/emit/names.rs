//! Names that are read: imports, names that nothing declares, and names that are ours.
//!
//! ```text
//! useState(0)      (0,$viv0.useState)(0)
//! { Card }         { Card:$viv1.Card }
//! ```

use oxc::ast::ast::{Expression, IdentifierReference};
use oxc::ast_visit::VisitJs;
use oxc::semantic::SymbolId;
use oxc::span::Span;
use oxc::syntax::identifier::is_identifier_name;
use viv_identity::Lanes;

use super::location::{GLOBAL_LOCATION, LOCATION};
use super::values::SHARED;
use super::{Emitter, problems};
use crate::interface::{ImportedName, Need, Usage};
use crate::print::{quote, write_number};
use crate::repair::{self, Unbound};

/// Globals that a stream's unfinished code reads as they are.
const COMMON_GLOBALS: &str = "undefined NaN Infinity Object Array String Number Boolean Math Date \
    JSON Promise Map Set Error Symbol Intl window document console globalThis parseInt parseFloat";

/// What is done with a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Value,
    /// It is called, and must not get its namespace as `this`.
    Callee,
    /// It is both key and value in an object.
    Shorthand,
    Tag,
    /// `typeof` asks whether it exists.
    Probed,
}

impl<'a> Emitter<'_, 'a> {
    /// Visits an expression whose role matters if it is a lone name.
    pub(super) fn operand(&mut self, expression: &Expression<'a>, role: Role) {
        if let Expression::Identifier(name) = expression {
            return self.reference(name, role);
        }
        if let Expression::Identifier(name) = expression.get_inner_expression() {
            self.operand = (name.span.start, role);
        }
        self.visit_expression(expression);
    }

    pub(super) fn symbol(&self, name: &IdentifierReference) -> Option<SymbolId> {
        self.scoping.get_reference(name.reference_id.get()?).symbol_id()
    }

    pub(super) fn reference(&mut self, name: &IdentifierReference<'a>, role: Role) {
        self.mention(name.name.as_str());
        let Some(symbol) = self.symbol(name) else { return self.unbound(name, role) };
        if self.is_shared(symbol) {
            self.open_reference(name, role);
            let (open, close) = if role == Role::Callee { ("(0,", ")") } else { ("", "") };
            return self.out.text.extend([open, SHARED, ".", name.name.as_str(), close]);
        }
        let Some((dependency, index)) = self.use_import(symbol) else { return };
        if self.is_written(name) {
            self.report(problems::assignment_to_import(name.name.as_str(), name.span));
        } else if self.is_linked {
            self.open_reference(name, role);
            self.write_import(dependency, index, role == Role::Callee);
        }
    }

    /// Writes the expression that reads an import in the linked form.
    pub(super) fn write_import(&mut self, dependency: usize, index: usize, is_callee: bool) {
        let name = &self.interface.dependencies[dependency].names[index].name;
        self.out.write(if is_callee { "(0," } else { "" });
        write_member(&mut self.out.text, dependency, name);
        self.out.write(if is_callee { ")" } else { "" });
    }

    /// Whoever could name the runtime could refill its own fuel.
    pub(super) fn refuse_reserved(&mut self, name: &str, span: Span) {
        if self.is_linked && name.starts_with("$viv") {
            self.report(problems::reserved_name(name, span));
        }
    }

    fn is_written(&self, name: &IdentifierReference) -> bool {
        name.reference_id.get().is_some_and(|id| self.scoping.get_reference(id).is_write())
    }

    fn open_reference(&mut self, name: &IdentifierReference, role: Role) {
        self.out.replace(name.span);
        if role == Role::Shorthand {
            write_key(&mut self.out.text, name.name.as_str());
        }
    }

    fn unbound(&mut self, reference: &IdentifierReference<'a>, role: Role) {
        let (name, span) = (reference.name.as_str(), reference.span);
        self.refuse_reserved(name, span);
        if name == "arguments" {
            if self.is_linked && self.depth.1 == 0 && !self.is_classic() {
                self.report(problems::top_level_arguments(span));
            }
            return;
        }
        if name == LOCATION && self.is_linked {
            self.open_reference(reference, role);
            return self.out.write(GLOBAL_LOCATION);
        }
        if role == Role::Probed || !self.settings.is_generated || self.is_written(reference) {
            return;
        }
        if let Some(dependency) = self.repair(name, span, role == Role::Tag) {
            self.open_reference(reference, role);
            if self.is_linked {
                self.write_import(dependency, 0, role == Role::Callee);
            } else {
                write_member(&mut self.out.text, dependency, "*");
            }
        } else if self.settings.is_partial && !COMMON_GLOBALS.split(' ').any(|it| it == name) {
            self.open_reference(reference, role);
            self.out.write("($viv.later(");
            quote(&mut self.out.text, name);
            self.out.write("))");
        }
    }

    /// The dependency that gives `name` its value, if it is an import that the source forgot.
    fn repair(&mut self, name: &'a str, span: Span, is_tag: bool) -> Option<usize> {
        let profile = self.settings.profile?;
        if let Some(&known) = self.repairs.get(&(name, is_tag)) {
            return known;
        }
        let (text, is_partial) = (self.out.source, self.settings.is_partial);
        let unbound = Unbound { name, span, is_tag, text, is_partial };
        let (import, problem) = repair::find_import(&unbound, profile, self.settings.host_exports);
        let other = self.repairs.get(&(name, !is_tag)).copied().flatten();
        let is_repeated = other.is_some() && import.is_some();
        if let Some(problem) = problem.filter(|_| !is_repeated && !is_partial) {
            self.report(problem);
        }
        let dependency = import.map(|import| {
            other.unwrap_or_else(|| {
                let names = vec![ImportedName { name: import.imported, span, usage: Usage::Value }];
                let dependency = self.depend(&import.specifier, span, Need::Static, names);
                self.interface.dependencies[dependency].is_implied = true;
                self.imports.repaired.push((dependency, None));
                dependency
            })
        });
        self.repairs.insert((name, is_tag), dependency);
        dependency
    }
}

/// `$viv2.name`, or `$viv2` for `*`.
pub(super) fn write_member(out: &mut String, dependency: usize, name: &str) {
    out.push_str("$viv");
    write_number(out, dependency as u32);
    if name != "*" && is_name(name) {
        out.push('.');
        out.push_str(name);
    } else if name != "*" {
        out.push('[');
        quote(out, name);
        out.push(']');
    }
}

/// `name:`, in a form that defines a property whatever the name is.
pub(crate) fn write_key(out: &mut String, name: &str) {
    match name {
        "__proto__" => out.push_str("[\"__proto__\"]"),
        _ if is_name(name) => out.push_str(name),
        _ => quote(out, name),
    }
    out.push(':');
}

fn is_name(text: &str) -> bool {
    let bytes = text.as_bytes();
    let is_plain = Lanes::find(bytes, 0, |it| !it.alphanumeric()) == bytes.len();
    is_plain && bytes.first().is_some_and(u8::is_ascii_alphabetic) || is_identifier_name(text)
}
