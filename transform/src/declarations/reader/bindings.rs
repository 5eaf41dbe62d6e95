//! Which unit each name stands for.

use oxc::ast::AstKind;
use oxc::ast::ast::*;
use oxc::semantic::{SymbolFlags, SymbolId};
use oxc::span::GetSpan;
use rustc_hash::FxHashMap;

use super::uses::Named;
use super::{Reader, is_hook_call, mapped_list, outline};
use crate::declarations::statements::{Found, Value};
use crate::declarations::{Binding, End, Relation, effects};
use crate::emit::DEFAULT;
use crate::hash::Hash;

/// A name that is not at the top level. A parameter has no unit, unless it has a default or
/// is an item of a list that is mapped.
#[derive(Clone, Copy)]
pub(super) struct Local {
    pub unit: u32,
    /// The function that declares it.
    pub scope: Option<u32>,
    pub is_from_hook: bool,
}

impl<'a> Reader<'_, 'a> {
    /// Call it on leaving `node`, when the units in it are known.
    pub(super) fn note_bindings(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::Function(Function { id: Some(name), .. })
            | AstKind::Class(Class { id: Some(name), .. }) => {
                let unit = self.current();
                let local =
                    Local { unit, scope: self.units[unit as usize].scope, is_from_hook: false };
                self.locals.extend(name.symbol_id.get().map(|symbol| (symbol, local)));
            }
            AstKind::FormalParameter(it) => {
                let default = it.initializer.as_deref().and_then(|it| self.unit_of(it));
                let list = match self.ancestors[..] {
                    [.., AstKind::CallExpression(call), _, _] => {
                        mapped_list(call).and_then(|it| self.unit_of(it))
                    }
                    _ => None,
                };
                self.bind(&it.pattern, None, list.or(default), false);
            }
            AstKind::VariableDeclarator(it) => self.bind_declarator(it),
            AstKind::BindingIdentifier(name)
                if let Some(symbol) = name.symbol_id.get()
                    && self
                        .scoping
                        .symbol_flags(symbol)
                        .contains(SymbolFlags::FunctionScopedVariable)
                    && self.scoping.symbol_scope_id(symbol) == self.scoping.root_scope_id() =>
            {
                self.vars.push((symbol, self.open[0].0));
            }
            _ => {}
        }
    }

    /// Gives the table its statements and bindings. Returns the binding of each symbol.
    pub(super) fn bind_top_level(
        &mut self,
        statements: &[Found<'_, 'a>],
    ) -> FxHashMap<SymbolId, u32> {
        let mut symbols = FxHashMap::default();
        let mut aliases = Vec::new();
        let mut vars = std::mem::take(&mut self.vars).into_iter().peekable();
        for (found, statement) in statements.iter().zip(self.roots.clone()) {
            let number = self.table.bindings.len() as u32;
            let (binding, is_code) = self.binding(found, statement);
            self.table.bindings.push(binding);
            let mut own: Vec<_> = found.names.iter().filter_map(|it| it.symbol_id.get()).collect();
            while let Some((symbol, _)) = vars.next_if(|it| it.1 == statement) {
                match symbols.get(&symbol) {
                    None => own.push(symbol),
                    Some(&first) => {
                        self.link(statement, End::Binding(first), Relation::Reads);
                        self.link(statement, End::Binding(first), Relation::Assigns);
                    }
                }
            }
            symbols.extend(own.iter().map(|&symbol| (symbol, number)));
            let names = own.iter().map(|&symbol| self.scoping.symbol_name(symbol));
            let names: Vec<_> =
                names.chain(found.is_default.then_some(DEFAULT)).map(str::to_owned).collect();
            self.table.names.extend(names.iter().map(|name| (name.clone(), number)));
            let unit = &self.units[statement as usize];
            self.table.parts.push(outline(statement, unit, is_code && unit.draws, Some(names)));
            if let Value::Expression(value) | Value::Destructured(value) = found.value {
                aliases.extend(self.root(value, false).map(|root| (number as usize, root)));
            }
        }
        for (number, root) in aliases {
            let alias = match root {
                Named::Import(import) => Some(End::Import(import)),
                Named::Symbol(symbol) => symbols.get(&symbol).map(|&it| End::Binding(it)),
            };
            let Some(alias) = alias else { continue };
            // Whoever calls `const Card = Box` depends on the code of `Box`.
            let content = self.add_unit(Hash::EMPTY);
            self.link(content, End::Unit(self.table.bindings[number].statement), Relation::Reads);
            self.link(content, alias, Relation::Runs);
            let binding = &mut self.table.bindings[number];
            *binding = Binding { content, body: content, alias: Some(alias), ..*binding };
        }
        symbols
    }

    /// Also says whether the value is code: a function, a class or a component.
    fn binding(&mut self, found: &Found<'_, 'a>, statement: u32) -> (Binding, bool) {
        let (code, shape, is_inert) = match found.value {
            Value::Function(it) => (Some(it.span), Some(Hash::EMPTY), true),
            Value::Class(it) => (Some(it.span), class_shape(it), false),
            Value::Expression(value) => {
                let value = value.get_inner_expression();
                let is_class = matches!(value, Expression::ClassExpression(_));
                let code = (value.is_function() || is_class).then(|| value.span());
                (code, self.shape(value), value.is_function() || value.is_literal())
            }
            Value::Destructured(_) | Value::None => (None, None, false),
        };
        let body = code.and_then(|span| self.by_span.get(&span).copied()).unwrap_or(statement);
        let is_assigned =
            |name: &&BindingIdentifier| self.scoping.symbol_is_mutated(name.symbol_id());
        // Code that is kept reads a variable in another way once something assigns to it.
        let own = &mut self.units[statement as usize].hash;
        *own = found.names.iter().fold(*own, |hash, name| hash.step(is_assigned(name).into()));
        let is_constant = !found.names.iter().any(is_assigned);
        let draws = code.is_none() || self.units[statement as usize].draws;
        // The renderer gives a component one identity for as long as its name and shape stay.
        let identity = match (found.name(), shape) {
            (Some(name), Some(shape))
                if (name == DEFAULT || name.starts_with(char::is_uppercase))
                    && is_constant
                    && draws =>
            {
                self.add_unit(shape.and_text(name))
            }
            _ => statement,
        };
        let binding =
            Binding { statement, identity, content: statement, body, is_inert, alias: None };
        (binding, code.is_some() || identity != statement)
    }

    /// What kind of component or context `value` is, if it is written as one.
    fn shape(&self, value: &Expression<'a>) -> Option<Hash> {
        match value.get_inner_expression() {
            Expression::ClassExpression(class) => class_shape(class),
            Expression::CallExpression(call) => {
                let is_own = |name: &IdentifierReference| {
                    self.symbol(name).is_some_and(|symbol| {
                        (self.import_of)(symbol).is_none_or(|it| it.specifier != "react")
                    })
                };
                if call.callee.get_identifier_reference().is_some_and(is_own) {
                    return None;
                }
                match effects::name_of(&call.callee)? {
                    "createContext" => Some(Hash::of("context")),
                    name @ ("memo" | "forwardRef") => {
                        Some(self.shape(call.arguments.first()?.as_expression()?)?.and_text(name))
                    }
                    _ => None,
                }
            }
            other => other.is_function().then_some(Hash::EMPTY),
        }
    }

    fn unit_of(&self, value: &Expression) -> Option<u32> {
        self.by_span.get(&value.span()).copied()
    }

    fn bind_declarator(&mut self, declarator: &VariableDeclarator<'a>) {
        let hook = match declarator.init.as_ref().map(Expression::get_inner_expression) {
            Some(Expression::CallExpression(call)) if is_hook_call(call) => {
                effects::name_of(&call.callee)
            }
            _ => None,
        };
        let value = declarator.init.as_ref().and_then(|it| self.unit_of(it));
        let value = value.unwrap_or_else(|| self.add_unit(Hash::EMPTY));
        match &declarator.id {
            // A setter is the same function whatever the first state is.
            BindingPattern::ArrayPattern(pair)
                if matches!(hook, Some("useState" | "useReducer")) =>
            {
                if let Some(Some(state)) = pair.elements.first() {
                    self.bind(state, Some(Hash::EMPTY), Some(value), true);
                }
            }
            pattern => self.bind(pattern, None, Some(value), hook.is_some()),
        }
    }

    /// `path` is the way from `value` to the pattern. So a name does not depend on its neighbours.
    fn bind(
        &mut self,
        pattern: &BindingPattern<'a>,
        path: Option<Hash>,
        value: Option<u32>,
        is_from_hook: bool,
    ) {
        let further = |step: &[u8]| Some(path.unwrap_or(Hash::EMPTY).and_bytes(step));
        let rest = match pattern {
            BindingPattern::BindingIdentifier(name) => {
                let (Some(symbol), Some(value)) = (name.symbol_id.get(), value) else { return };
                let unit = path.map_or(value, |path| self.combine(path, &[Some(value)]));
                self.locals.insert(symbol, Local { unit, scope: self.scope(), is_from_hook });
                return;
            }
            BindingPattern::AssignmentPattern(it) => {
                let either = self.combine(Hash::EMPTY, &[value, self.unit_of(&it.right)]);
                return self.bind(&it.left, path, Some(either), is_from_hook);
            }
            BindingPattern::ObjectPattern(it) => {
                for property in &it.properties {
                    let key = property.key.span().source_text(self.source);
                    self.bind(&property.value, further(key.as_bytes()), value, is_from_hook);
                }
                &it.rest
            }
            BindingPattern::ArrayPattern(it) => {
                for (item, index) in it.elements.iter().zip(0u32..) {
                    let Some(item) = item else { continue };
                    self.bind(item, further(&index.to_le_bytes()), value, is_from_hook);
                }
                &it.rest
            }
        };
        if let Some(rest) = rest {
            self.bind(&rest.argument, further(b"..."), value, is_from_hook);
        }
    }

    fn combine(&mut self, hash: Hash, sources: &[Option<u32>]) -> u32 {
        let unit = self.add_unit(hash);
        sources.iter().flatten().for_each(|&it| self.link(unit, End::Unit(it), Relation::Reads));
        unit
    }
}

fn class_shape(class: &Class) -> Option<Hash> {
    let base = effects::name_of(&class.heritage.as_ref()?.expression)?;
    matches!(base, "Component" | "PureComponent").then(|| Hash::of("class"))
}
