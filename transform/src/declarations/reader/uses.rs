//! What each unit does with the names in it.

use oxc::ast::AstKind;
use oxc::ast::ast::*;
use oxc::semantic::SymbolId;
use oxc::span::{GetSpan, Span};
use rustc_hash::FxHashMap;

use super::{Kind, Reader, is_hook_call};
use crate::declarations::{End, Relation, effects};
use crate::interface::Target;

/// How far down `a.b().c` the name at its start is looked for. Each link of a chain looks again.
const MAX_CHAIN: usize = 16;

/// What a name leads to. That of a symbol is known only after the walk.
#[derive(Clone, Copy)]
pub(super) enum Named {
    Symbol(SymbolId),
    Import(u32),
}

#[derive(Default)]
pub(super) struct Uses<'a> {
    list: Vec<(u32, Named, Relation)>,
    /// Each `this.name` in a class that the walk has not left, with its unit.
    members: Vec<(u32, &'a str)>,
    /// The namespace of which only one member is being read.
    namespace: Span,
    imports: FxHashMap<(String, String), u32>,
}

impl<'a> Reader<'_, 'a> {
    pub(super) fn note_uses(&mut self, node: AstKind<'a>) {
        let current = self.current();
        self.units[current as usize].sets_page |= effects::reaches_page(node);
        self.units[current as usize].acts |= effects::acts(node);
        match node {
            AstKind::IdentifierReference(name) => self.note_reference(name),
            AstKind::StaticMemberExpression(it) => {
                self.note_member(&it.object, Some(it.property.name.as_str()))
            }
            AstKind::PrivateFieldExpression(it) => {
                self.note_member(&it.object, Some(it.field.name.as_str()))
            }
            AstKind::ComputedMemberExpression(it) => self.note_member(&it.object, None),
            AstKind::JSXMemberExpression(it) => {
                if let JSXMemberExpressionObject::IdentifierReference(object) = &it.object {
                    self.note_member_of_name(object, Some(it.property.name.as_str()));
                }
            }
            AstKind::JSXElement(_) | AstKind::JSXFragment(_) => self.note_drawing(),
            AstKind::CallExpression(call) => self.note_call(call),
            AstKind::NewExpression(it) => self.note_value(&it.callee, Relation::Runs),
            AstKind::TaggedTemplateExpression(it) => self.note_value(&it.tag, Relation::Runs),
            AstKind::ImportExpression(it) => self.note_module(&it.source),
            AstKind::Class(Class { heritage: Some(it), .. }) => {
                self.note_value(&it.expression, Relation::Runs)
            }
            // The loop's variable is another name for each item.
            AstKind::ForOfStatement(it) => self.note_root(&it.right, Relation::Changes),
            AstKind::AssignmentExpression(it) => self.note_target(it.left.as_member_expression()),
            AstKind::UpdateExpression(it) => self.note_target(it.argument.as_member_expression()),
            AstKind::UnaryExpression(it) if it.operator.is_delete() => {
                self.note_root(&it.argument, Relation::Assigns);
            }
            _ => {}
        }
    }

    /// What `expression` is, if it is a name or a member of a namespace.
    pub(super) fn named(&mut self, expression: &Expression<'a>) -> Option<Named> {
        match expression.get_inner_expression() {
            Expression::Identifier(name) => self.named_by(name),
            Expression::StaticMemberExpression(it)
                if let Expression::Identifier(object) = &it.object =>
            {
                self.member_of_namespace(object, &it.property.name)
            }
            _ => None,
        }
    }

    /// The name at the start of `a.b.c`, and with `through_calls` of `a.b().c`.
    pub(super) fn root(
        &mut self,
        mut value: &Expression<'a>,
        through_calls: bool,
    ) -> Option<Named> {
        for _ in 0..MAX_CHAIN {
            if let Some(named) = self.named(value) {
                return Some(named);
            }
            value = match value.get_inner_expression() {
                Expression::CallExpression(call) if through_calls => &call.callee,
                other => other.as_member_expression()?.object(),
            };
        }
        None
    }

    pub(super) fn symbol(&self, name: &IdentifierReference) -> Option<SymbolId> {
        self.scoping.get_reference(name.reference_id.get()?).symbol_id()
    }

    /// A member stands for the class's own of that name, or else for what its constructor assigns.
    pub(super) fn link_members(&mut self, class: &Class<'a>) {
        let mut members = FxHashMap::default();
        for member in &class.body.body {
            if let Some(name) = member.property_key().and_then(PropertyKey::name) {
                members.insert(name, self.by_span.get(&member.span()).copied());
            }
        }
        let own = self.current();
        while let Some((from, name)) = self.uses.members.pop_if(|it| it.0 >= own) {
            let is_reacts =
                matches!(name, "state" | "props" | "context" | "setState" | "forceUpdate");
            let member = members.get(name).or(members.get("constructor")).filter(|_| !is_reacts);
            if let Some(&Some(member)) = member {
                self.link(from, End::Unit(member), Relation::Reads);
            }
        }
    }

    /// `top_level` has the binding of each top-level symbol.
    pub(super) fn link_uses(&mut self, top_level: &FxHashMap<SymbolId, u32>) {
        for (from, named, relation) in std::mem::take(&mut self.uses.list) {
            match named {
                Named::Import(import) => self.link(from, End::Import(import), relation),
                Named::Symbol(symbol) if let Some(&binding) = top_level.get(&symbol) => {
                    self.link(from, End::Binding(binding), relation);
                }
                Named::Symbol(symbol) => self.link_local(from, symbol, relation),
            }
        }
    }

    fn link_local(&mut self, from: u32, symbol: SymbolId, relation: Relation) {
        let Some(&local) = self.locals.get(&symbol) else { return };
        if !matches!(relation, Relation::Changes | Relation::Assigns) {
            return self.link(from, End::Unit(local.unit), relation);
        }
        // After `let step = 1; if (fast) step = 5;` the value depends on both statements.
        let mut step = from;
        while let unit = &self.units[step as usize]
            && unit.parent != local.scope
        {
            let Some(parent) = unit.parent.filter(|_| unit.is_run) else { return };
            step = parent;
        }
        let unit = &self.units[step as usize];
        if unit.kind == Kind::Step && !unit.draws && !local.is_from_hook {
            self.link(local.unit, End::Unit(step), Relation::Reads);
        }
    }

    fn note(&mut self, named: Option<Named>, relation: Relation) {
        if let Some(named) = named {
            self.uses.list.push((self.current(), named, relation));
        }
    }

    fn note_value(&mut self, value: &Expression<'a>, relation: Relation) {
        let named = self.named(value);
        self.note(named, relation);
    }

    fn note_root(&mut self, value: &Expression<'a>, relation: Relation) {
        let named = self.root(value, true);
        self.note(named, relation);
    }

    fn note_target(&mut self, member: Option<&MemberExpression<'a>>) {
        if let Some(member) = member {
            self.note_root(member.object(), Relation::Assigns);
        }
    }

    fn note_drawing(&mut self) {
        let current = self.current();
        self.units[current as usize].draws = true;
    }

    fn note_reference(&mut self, name: &IdentifierReference<'a>) {
        let (Some(symbol), Some(reference)) = (self.symbol(name), name.reference_id.get()) else {
            return;
        };
        if let Some(import) =
            (self.import_of)(symbol).filter(|it| !matches!(it.target, Target::File(_)))
        {
            return self.mix(|hash| hash.and_text(import.specifier).and_text(import.name));
        }
        if name.span != self.uses.namespace {
            let named = self.named_by(name);
            self.note(named, Relation::Names);
            self.note(
                named.filter(|_| self.scoping.get_reference(reference).is_write()),
                Relation::Assigns,
            );
        }
    }

    fn note_member(&mut self, object: &Expression<'a>, member: Option<&'a str>) {
        match object.get_inner_expression() {
            Expression::Identifier(name) => self.note_member_of_name(name, member),
            Expression::ThisExpression(_) => {
                let current = self.current();
                self.uses.members.extend(member.map(|name| (current, name)));
            }
            other => self.note_value(other, Relation::Reads),
        }
    }

    fn note_member_of_name(&mut self, object: &IdentifierReference<'a>, member: Option<&str>) {
        if let Some(export) = member.and_then(|member| self.member_of_namespace(object, member)) {
            self.uses.namespace = object.span;
            return self.note(Some(export), Relation::Names);
        }
        let named = self.named_by(object);
        self.note(named, Relation::Reads);
    }

    fn note_call(&mut self, call: &CallExpression<'a>) {
        let name = effects::name_of(&call.callee).unwrap_or_default();
        let callee = call.callee.get_inner_expression();
        let arguments = || call.arguments.iter().filter_map(Argument::as_expression);
        if is_hook_call(call) || name == "createElement" && call.arguments.len() > 1 {
            self.note_drawing();
            return self.note_value(callee, Relation::Reads);
        }
        if callee.is_specific_id("require") {
            return arguments().for_each(|it| self.note_module(it));
        }
        let object = callee.as_member_expression().map(MemberExpression::object);
        let is_for_effect = effects::is_for_effect(&self.ancestors)
            && !object.is_some_and(|it| it.is_specific_id("console"));
        let function = self.named(callee);
        self.note(function, Relation::Runs);
        // One of the source's own functions may do anything.
        let current = self.current();
        self.units[current as usize].acts |= function.is_some() || name == "assign";
        if is_for_effect || function.is_none() && !effects::only_reads(name) {
            self.note_root(callee, Relation::Changes);
        }
        for argument in arguments() {
            if effects::calls_back(name) {
                self.note_value(argument, Relation::Runs);
            }
            if is_for_effect {
                let named = self.root(argument, false);
                self.note(named, Relation::Changes);
            }
        }
    }

    fn note_module(&mut self, specifier: &Expression<'a>) {
        let specifier = match specifier {
            Expression::StringLiteral(it) => Some(it.value.as_str()),
            Expression::TemplateLiteral(it) => it.single_quasi().map(|it| it.as_str()),
            _ => None,
        };
        if let Some(Target::File(file)) = specifier.map(self.resolve) {
            let module = self.import(&file, "*");
            self.note(Some(module), Relation::Names);
        }
    }

    /// None for a global, and for what comes from a library.
    fn named_by(&mut self, name: &IdentifierReference<'a>) -> Option<Named> {
        let symbol = self.symbol(name)?;
        let Some(import) = (self.import_of)(symbol) else { return Some(Named::Symbol(symbol)) };
        let Target::File(file) = import.target else { return None };
        Some(self.import(file, import.name))
    }

    fn member_of_namespace(&mut self, object: &IdentifierReference, member: &str) -> Option<Named> {
        let import = (self.import_of)(self.symbol(object)?).filter(|it| it.name == "*")?;
        let Target::File(file) = import.target else { return None };
        Some(self.import(file, member))
    }

    fn import(&mut self, file: &str, name: &str) -> Named {
        let known = self.uses.imports.entry((file.to_owned(), name.to_owned()));
        Named::Import(*known.or_insert_with_key(|key| {
            self.table.imports.push(key.clone());
            self.table.imports.len() as u32 - 1
        }))
    }
}
