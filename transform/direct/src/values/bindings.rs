//! From a name to what it is declared as, in this file or in another.

use oxc::ast::AstKind;
use oxc::ast::ast::{
    BindingPattern, ExportDefaultDeclarationKind, ForStatementLeft, IdentifierReference, Statement,
    VariableDeclarator,
};
use oxc::semantic::SymbolId;

use super::{At, Evaluator, Value, Values, items_of, list};

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn of_reference(&mut self, at: &At<'a>, name: &IdentifierReference) -> Values<'a> {
        let scoping = self.program.script(at.file).semantic.scoping();
        match name.reference_id.get().and_then(|id| scoping.get_reference(id).symbol_id()) {
            Some(symbol) => self.of_symbol(at, symbol),
            None if name.name == "undefined" => Vec::new(),
            None => vec![Value::Unknown],
        }
    }

    fn of_symbol(&mut self, at: &At<'a>, symbol: SymbolId) -> Values<'a> {
        let scoping = self.program.script(at.file).semantic.scoping();
        let is_top = scoping.symbol_scope_id(symbol) == scoping.root_scope_id();
        let at = &if is_top { At::file(at.file) } else { at.clone() };
        let is_lasting = is_top || self.seen.is_none() && at.call.is_none();
        if let Some(known) = self.known.get(&(at.file, symbol)).filter(|_| is_lasting) {
            return known.clone();
        }
        // A helper may be called on its own result, but what leads back to itself again has nothing to add.
        let key = (at.file, symbol, at.owner, at.row);
        if self.open.iter().filter(|open| **open == key).count() > usize::from(at.call.is_some()) {
            return Vec::new();
        }
        self.open.push(key);
        let mut values = self.declared(at, symbol);
        for reference in scoping.get_resolved_references(symbol).filter(|it| it.is_write()) {
            values.extend(match self.program.around(at.file, reference.node_id()).next() {
                Some(AstKind::AssignmentExpression(it)) if !it.operator.is_arithmetic() => {
                    self.evaluate(at, &it.right)
                }
                _ => vec![Value::Unknown],
            });
        }
        self.open.pop();
        if is_lasting {
            self.known.insert((at.file, symbol), values.clone());
        }
        values
    }

    fn declared(&mut self, at: &At<'a>, symbol: SymbolId) -> Values<'a> {
        let semantic = &self.program.script(at.file).semantic;
        let node = semantic.symbol_declaration(symbol);
        let mut around = self.program.around(at.file, node.id());
        let imported = match node.kind() {
            AstKind::VariableDeclarator(it) => {
                let values = self.initial(at, it);
                return self.destructure(at, &it.id, symbol, values);
            }
            AstKind::FormalParameter(it) => {
                let (Some(AstKind::FormalParameters(all)), Some(function)) =
                    (around.next(), around.next())
                else {
                    return vec![Value::Unknown];
                };
                let index = all.items.iter().position(|other| other.span == it.span).unwrap_or(0);
                let mut values = self.parameter(at, function, index);
                if self.lacks(&values) {
                    values.extend(self.either(at, it.initializer.as_deref()));
                }
                return self.destructure(at, &it.pattern, symbol, values);
            }
            function @ AstKind::Function(_) => return vec![Value::Node(at.clone(), function)],
            AstKind::ImportSpecifier(it) => Some(it.imported.name().as_str()),
            AstKind::ImportDefaultSpecifier(_) => Some("default"),
            AstKind::ImportNamespaceSpecifier(_) => None,
            _ => return vec![Value::Unknown],
        };
        let from = around.find_map(|it| it.as_import_declaration());
        self.import(at.file, from.map_or("", |it| it.source.value.as_str()), imported)
    }

    fn initial(&mut self, at: &At<'a>, declarator: &'a VariableDeclarator<'a>) -> Values<'a> {
        match self.program.around(at.file, declarator.node_id()).nth(1) {
            Some(AstKind::ForOfStatement(it)) if matches!(&it.left, ForStatementLeft::VariableDeclaration(left) if left.span.contains_inclusive(declarator.span)) => {
                items_of(&self.evaluate(at, &it.right))
                    .into_iter()
                    .flat_map(|item| item.values)
                    .collect()
            }
            _ => self.either(at, &declarator.init),
        }
    }

    /// Whether a default may take the place of these.
    fn lacks(&self, values: &[Value]) -> bool {
        self.seen.is_none() || values.iter().all(|value| matches!(value, Value::Unknown))
    }

    /// The part of `values` that the pattern gives to `symbol`.
    fn destructure(
        &mut self,
        at: &At<'a>,
        pattern: &'a BindingPattern<'a>,
        symbol: SymbolId,
        mut values: Values<'a>,
    ) -> Values<'a> {
        let binds = |pattern: &BindingPattern| {
            pattern.get_binding_identifiers().iter().any(|it| it.symbol_id.get() == Some(symbol))
        };
        let (inner, name) = match pattern {
            BindingPattern::BindingIdentifier(_) => return values,
            BindingPattern::AssignmentPattern(it) => {
                if self.lacks(&values) {
                    values.extend(self.evaluate(at, &it.right));
                }
                return self.destructure(at, &it.left, symbol, values);
            }
            BindingPattern::ObjectPattern(it) => {
                match it.properties.iter().find(|it| binds(&it.value)) {
                    Some(property) => {
                        (&property.value, property.key.static_name().map(|name| name.to_string()))
                    }
                    None => return values,
                }
            }
            BindingPattern::ArrayPattern(it) => {
                let mut elements = it
                    .elements
                    .iter()
                    .enumerate()
                    .filter_map(|(index, it)| Some((index, it.as_ref()?)));
                match elements.find(|it| binds(it.1)) {
                    Some((index, element)) => (element, Some(index.to_string())),
                    None => return vec![list(items_of(&values), false)],
                }
            }
        };
        let values = self.member(&values, name.as_deref());
        self.destructure(at, inner, symbol, values)
    }

    fn import(&mut self, importer: usize, specifier: &str, name: Option<&str>) -> Values<'a> {
        match (self.program.graph.imported(importer, specifier), name) {
            (Some(file), Some(name)) => self.deeper(|it| it.export(file, name)),
            (Some(file), None) => vec![Value::Module(file)],
            (None, _) => vec![Value::Unknown],
        }
    }

    pub(super) fn export(&mut self, file: usize, name: &str) -> Values<'a> {
        let (at, semantic) = (&At::file(file), &self.program.script(file).semantic);
        let (mut own, mut passed) = (name, Vec::new());
        for statement in &semantic.nodes().program().body {
            match statement {
                Statement::ExportDefaultDeclaration(it) if name == "default" => {
                    return match &it.declaration {
                        ExportDefaultDeclarationKind::FunctionDeclaration(it) => {
                            vec![Value::Node(at.clone(), AstKind::Function(it))]
                        }
                        other => self.either(at, other.as_expression()),
                    };
                }
                Statement::ExportNamedDeclaration(it) => {
                    own = it
                        .specifiers
                        .iter()
                        .find(|it| it.exported.name() == name)
                        .map_or(own, |it| it.local.name().as_str());
                }
                Statement::ExportFromDeclaration(it) => {
                    if let Some(found) = it.specifiers.iter().find(|it| it.exported.name() == name)
                    {
                        return self.import(file, &it.source.value, Some(&found.local.name()));
                    }
                }
                Statement::ExportAllDeclaration(it) if it.exported.is_none() => {
                    passed.push(&it.source.value)
                }
                _ => {}
            }
        }
        match semantic.scoping().get_root_binding(own.into()) {
            Some(symbol) => self.of_symbol(at, symbol),
            None => [
                passed.iter().flat_map(|from| self.import(file, from, Some(name))).collect(),
                vec![Value::Unknown],
            ]
            .concat(),
        }
    }
}
