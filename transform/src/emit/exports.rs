//! Exports. An ES module keeps them, less types. The linked form has getters in its header.
//!
//! ```text
//! export const a = 1;         const a = 1;                    a:()=>a
//! export default [a];         const $viv_default=[a];         default:()=>$viv_default
//! ```

use oxc::ast::ast::*;
use oxc::ast_visit::VisitJs;
use oxc::semantic::{ScopeFlags, SymbolFlags, SymbolId};
use oxc::span::{GetSpan, Span};

use super::erase::declares_no_value;
use super::imports::whole_module;
use super::{Emitter, Form, problems};
use crate::interface::{Export, ImportedName, Need, Usage};
use crate::print::quoted;
use crate::repair;

/// The linked form's name for a default export that has none.
pub(crate) const DEFAULT: &str = "$viv_default";

impl<'a> Emitter<'_, 'a> {
    pub(super) fn module_declaration(&mut self, declaration: &ModuleDeclaration<'a>) {
        if self.settings.form == Form::Script {
            return match declaration {
                ModuleDeclaration::ImportDeclaration(it) if it.import_kind.is_type() => {
                    self.erase(it.span);
                }
                ModuleDeclaration::ExportNamedDeclaration(it) if it.specifiers.is_empty() => {
                    self.erase(it.span);
                }
                _ => self.report(problems::module_syntax_in_script(declaration.span())),
            };
        }
        match declaration {
            ModuleDeclaration::ImportDeclaration(import) => self.import_declaration(import),
            ModuleDeclaration::ExportDeclaration(export) => self.export_declaration(export),
            ModuleDeclaration::ExportNamedDeclaration(export) => self.export_list(export),
            ModuleDeclaration::ExportFromDeclaration(export) => self.export_from(export),
            ModuleDeclaration::ExportAllDeclaration(export) => self.export_all(export),
            ModuleDeclaration::ExportDefaultDeclaration(export) => {
                self.sites.enter_default_export(export);
                self.export_default(export);
                self.sites.leave_declaration();
            }
            ModuleDeclaration::TSExportAssignment(export) => self.lower(export.span),
            ModuleDeclaration::TSNamespaceExportDeclaration(export) => self.erase(export.span),
        }
    }

    fn export(&mut self, name: &str, export: Export) {
        // Only a link, or a profile's rules, read the list.
        if self.is_linked || self.settings.needs_default_export {
            self.interface.exports.push((name.to_owned(), export));
        }
    }

    fn export_declaration(&mut self, export: &ExportDeclaration<'a>) {
        let declaration = &export.declaration;
        let is_type = declares_no_value(declaration);
        if self.is_linked {
            for name in declared_names(declaration).iter().map(|name| name.name.as_str()) {
                self.export(name, if is_type { Export::Type } else { Export::Local(name.into()) });
            }
        }
        if is_type {
            return self.erase(export.span);
        }
        self.drop_keywords(export.span.start, declaration.span().start);
        self.visit_declaration(declaration);
        if let Declaration::VariableDeclaration(_) = declaration {
            self.end_statement(export.span.end);
        }
    }

    fn drop_keywords(&mut self, start: u32, end: u32) {
        if self.is_linked && start < end {
            self.out.copy_to(start);
            self.out.skip_to(end);
        }
    }

    fn export_list(&mut self, export: &ExportNamedDeclaration<'a>) {
        let mut kept = Vec::new();
        for specifier in &export.specifiers {
            let ModuleExportName::IdentifierReference(local) = &specifier.local else { continue };
            let value = match self.symbol(local) {
                _ if export.export_kind.is_type() || specifier.export_kind.is_type() => {
                    Export::Type
                }
                Some(symbol) => self.exported_symbol(symbol, local.name.as_str()),
                None => {
                    self.report(problems::undeclared_export(local.name.as_str(), local.span));
                    Export::Type
                }
            };
            if value != Export::Type {
                kept.push(specifier.span);
            }
            self.export(specifier.exported.name().as_str(), value);
        }
        let is_whole = kept.len() == export.specifiers.len() && export.export_kind.is_value();
        self.rewrite_list(export.span, is_whole, &kept, None);
    }

    /// The body of an overloaded function comes after its signatures.
    pub(super) fn note_signature(&mut self, statement: &Statement<'a>) {
        let function = match statement {
            Statement::FunctionDeclaration(function) => function,
            Statement::ExportDeclaration(export)
                if let Declaration::FunctionDeclaration(it) = &export.declaration =>
            {
                it
            }
            Statement::ExportDefaultDeclaration(export)
                if let ExportDefaultDeclarationKind::FunctionDeclaration(it) =
                    &export.declaration =>
            {
                it
            }
            _ => return,
        };
        let Some(symbol) = function.id.as_ref().map(BindingIdentifier::symbol_id) else { return };
        if function.body.is_none() {
            self.imports.signatures.insert(symbol);
        } else {
            self.imports.signatures.remove(&symbol);
        }
    }

    fn exported_symbol(&mut self, symbol: SymbolId, name: &str) -> Export {
        if let Some((dependency, index)) = self.use_import(symbol) {
            let name = self.interface.dependencies[dependency].names[index].name.clone();
            return Export::Imported(dependency, name);
        }
        let flags = self.scoping.symbol_flags(symbol);
        let is_ambient =
            flags.is_ambient() && self.scoping.symbol_redeclarations(symbol).is_empty();
        let is_signature = self.imports.signatures.contains(&symbol)
            && !flags.intersects(SymbolFlags::Value - SymbolFlags::Function);
        if flags.is_value() && !is_ambient && !is_signature {
            Export::Local(name.into())
        } else {
            Export::Type
        }
    }

    fn export_from(&mut self, export: &ExportFromDeclaration<'a>) {
        let dependency = self.next_dependency();
        let mut kept = Vec::new();
        for specifier in &export.specifiers {
            let (name, exported) = (specifier.local.name(), specifier.exported.name());
            let is_type = export.export_kind.is_type() || specifier.export_kind.is_type();
            let (usage, value) = if is_type {
                (Usage::Type, Export::Type)
            } else {
                kept.push(specifier.span);
                (Usage::Value, Export::Imported(dependency, name.as_str().into()))
            };
            let span = specifier.local.span();
            let imported = ImportedName { name: name.as_str().into(), span, usage };
            self.interface.dependencies[dependency].names.push(imported);
            self.export(exported.as_str(), value);
        }
        let is_elided = self.is_typescript && kept.is_empty();
        if is_elided {
            self.interface.dependencies[dependency].need = Need::Elided;
        }
        let is_whole = kept.len() == export.specifiers.len() && !is_elided;
        self.rewrite_list(export.span, is_whole, &kept, Some(export.source.span.start));
    }

    /// Writes `export { … }` again with the specifiers that are `kept`.
    fn rewrite_list(&mut self, span: Span, is_whole: bool, kept: &[Span], source: Option<u32>) {
        if is_whole && !self.is_linked {
            return self.end_statement(span.end);
        }
        if kept.is_empty() || self.is_linked {
            return self.erase(span);
        }
        let list = kept.iter().map(|&span| self.text(span)).collect::<Vec<_>>().join(", ");
        self.out.replace(Span::new(span.start, source.unwrap_or(span.end)));
        self.out.text.extend(["export { ", &list, source.map_or(" };", |_| " } from ")]);
        if source.is_some() {
            self.end_statement(span.end);
        }
    }

    fn export_all(&mut self, export: &ExportAllDeclaration<'a>) {
        let dependency = self.next_dependency();
        if export.export_kind.is_type() {
            self.interface.dependencies[dependency].need = Need::Elided;
            return self.erase(export.span);
        }
        self.interface.dependencies[dependency].names = whole_module(export.source.span);
        match &export.exported {
            Some(name) => {
                self.export(name.name().as_str(), Export::Imported(dependency, "*".into()))
            }
            None => self.interface.stars.push(dependency),
        }
        self.rewrite_list(export.span, true, &[], None);
    }

    fn next_dependency(&mut self) -> usize {
        self.imports.visited += 1;
        self.imports.visited - 1
    }

    fn export_default(&mut self, export: &ExportDefaultDeclaration<'a>) {
        use ExportDefaultDeclarationKind as Kind;
        let is_type = match &export.declaration {
            Kind::FunctionDeclaration(function) => function.body.is_none(),
            Kind::ClassDeclaration(class) => class.declare,
            Kind::Identifier(name) => self.symbol(name).is_some_and(|symbol| {
                let flags = self.scoping.symbol_flags(symbol);
                !flags.is_value() && self.import_of(symbol).is_none()
            }),
            other => matches!(other, Kind::TSInterfaceDeclaration(_)),
        };
        if is_type {
            self.export("default", Export::Type);
            return self.erase(export.span);
        }
        let own_name = match &export.declaration {
            Kind::FunctionDeclaration(function) => function.id.as_ref(),
            Kind::ClassDeclaration(class) => class.id.as_ref(),
            _ => None,
        };
        let local = own_name.map_or(DEFAULT, |name| name.name.as_str());
        self.export("default", Export::Local(local.into()));
        self.drop_keywords(export.span.start, export.declaration.span().start);
        match &export.declaration {
            Kind::FunctionDeclaration(function) => {
                if self.is_linked && own_name.is_none() {
                    let generics = function.type_parameters.as_ref().map(|it| it.span);
                    self.out.insert(generics.unwrap_or(function.params.span).start, " ");
                    self.out.write(DEFAULT);
                    self.definitions.has_nameless_function = true;
                }
                self.visit_function(function, ScopeFlags::Function);
            }
            Kind::ClassDeclaration(class) if self.is_linked && own_name.is_none() => {
                self.open_default(export.span.start);
                self.default_class(class);
                self.out.write(";");
            }
            Kind::ClassDeclaration(class) => self.visit_class(class),
            value => {
                self.open_default(export.span.start);
                self.default_value(value.to_expression());
                self.end_statement(export.span.end);
            }
        }
    }

    fn open_default(&mut self, start: u32) {
        if self.is_linked {
            self.out.mark(start);
            self.out.text.extend(["const ", DEFAULT, "="]);
        }
    }

    /// A top-level `module.exports = …` is a default export, and an object's keys are named ones.
    pub(super) fn commonjs_export(&mut self, statement: &Statement<'a>) -> bool {
        if self.is_linked
            && !self.imports.has_default_export
            && let Statement::ExpressionStatement(statement) = statement
            && let Expression::AssignmentExpression(assignment) = &statement.expression
            && assignment.operator == AssignmentOperator::Assign
            && let AssignmentTarget::StaticMemberExpression(target) = &assignment.left
            && let Expression::Identifier(object) = &target.object
            && (object.name == "module" && target.property.name == "exports")
            && self.symbol(object).is_none()
            && self.interface.exports.is_empty()
        {
            self.export_commonjs_names(&assignment.right);
            self.drop_keywords(statement.span.start, assignment.right.span().start);
            self.open_default(statement.span.start);
            self.default_value(&assignment.right);
            self.end_statement(statement.span.end);
            return true;
        }
        false
    }

    fn export_commonjs_names(&mut self, value: &Expression<'a>) {
        if let Expression::ObjectExpression(object) = value {
            let keys = object.properties.iter().filter_map(|it| it.as_property());
            for key in keys.filter_map(|property| property.key.static_name()) {
                self.export(&key, Export::Local(format!("{DEFAULT}[{}]", quoted(&key))));
            }
        }
        for name in ["default", "module.exports"] {
            if self.interface.export(name).is_none() {
                self.export(name, Export::Local(DEFAULT.into()));
            }
        }
    }

    pub(super) fn require_default_export(&mut self, program: &Program<'a>) {
        let exported = self.interface.export("default").is_some_and(|it| *it != Export::Type);
        if exported || !self.settings.needs_default_export {
            return;
        }
        let (name, problem) = repair::default_export(program);
        self.report(problem);
        if let Some(name) = name {
            self.export("default", Export::Local(name.into()));
            if !self.is_linked {
                self.out.text.extend(["\nexport default ", name, ";\n"]);
            }
        }
    }
}

pub(crate) fn declared_names<'d, 'a>(
    declaration: &'d Declaration<'a>,
) -> Vec<&'d BindingIdentifier<'a>> {
    match declaration {
        Declaration::VariableDeclaration(it) => {
            it.declarations.iter().flat_map(|it| it.id.get_binding_identifiers()).collect()
        }
        _ => Vec::from_iter(declaration.id()),
    }
}
