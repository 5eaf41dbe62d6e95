//! A file's top level, as the statements that an edit keeps or runs again one by one.

use oxc::ast::ast::{self, *};
use oxc::span::{GetSpan, Span};

use crate::emit::{DEFAULT, declares_no_value};

/// A top-level statement, or one declarator of a `let` or `const`.
pub(crate) struct Statement<'a> {
    /// Without an `export`, unless that is what declares it.
    pub span: Span,
    pub form: Form,
    /// What it declares, apart from `var`s and a default export that has no name.
    pub names: Vec<&'a str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// It is hoisted, so there is nothing to run.
    Function,
    Declarator(VariableDeclarationKind),
    Other,
}

/// What a statement binds its one name to.
#[derive(Clone, Copy)]
pub(super) enum Value<'p, 'a> {
    Function(&'p Function<'a>),
    Class(&'p Class<'a>),
    Expression(&'p Expression<'a>),
    /// What the names of a pattern are taken from.
    Destructured(&'p Expression<'a>),
    None,
}

/// A statement, with the nodes that say what it declares.
pub(super) struct Found<'p, 'a> {
    pub span: Span,
    pub form: Form,
    pub names: Vec<&'p BindingIdentifier<'a>>,
    pub value: Value<'p, 'a>,
    /// It is the default export, and has no name.
    pub is_default: bool,
}

impl<'a> Found<'_, 'a> {
    pub fn name(&self) -> Option<&'a str> {
        let own = || self.names.first().map(|name| name.name.as_str());
        if self.is_default { Some(DEFAULT) } else { own() }
    }

    pub fn finish(self) -> Statement<'a> {
        let mut names: Vec<_> = self.names.iter().map(|name| name.name.as_str()).collect();
        names.extend((self.is_default && self.form == Form::Function).then_some(DEFAULT));
        Statement { span: self.span, form: self.form, names }
    }
}

pub(super) fn find<'p, 'a>(program: &'p Program<'a>) -> Vec<Found<'p, 'a>> {
    let mut found = Vec::with_capacity(program.body.len());
    for statement in &program.body {
        match statement {
            ast::Statement::ExportDeclaration(it) => add_declaration(&it.declaration, &mut found),
            ast::Statement::ExportDefaultDeclaration(it) => found.extend(default_export(it)),
            ast::Statement::EmptyStatement(_) => {}
            _ if statement.is_module_declaration() => {}
            _ if let Some(it) = statement.as_declaration() => add_declaration(it, &mut found),
            _ => found.push(match commonjs_value(statement) {
                Some(it) => Found {
                    is_default: true,
                    value: Value::Expression(it),
                    ..other(statement.span())
                },
                None => other(statement.span()),
            }),
        }
    }
    found
}

fn other<'p, 'a>(span: Span) -> Found<'p, 'a> {
    Found { span, form: Form::Other, names: Vec::new(), value: Value::None, is_default: false }
}

fn function<'p, 'a>(it: &'p Function<'a>) -> Found<'p, 'a> {
    let (names, value) = (Vec::from_iter(&it.id), Value::Function(it));
    Found { span: it.span, form: Form::Function, names, value, is_default: it.id.is_none() }
}

fn class<'p, 'a>(it: &'p Class<'a>) -> Found<'p, 'a> {
    let (names, value) = (Vec::from_iter(&it.id), Value::Class(it));
    Found { span: it.span, form: Form::Other, names, value, is_default: it.id.is_none() }
}

fn add_declaration<'p, 'a>(declaration: &'p Declaration<'a>, found: &mut Vec<Found<'p, 'a>>) {
    match declaration {
        _ if declares_no_value(declaration) => {}
        Declaration::FunctionDeclaration(it) => found.push(function(it)),
        Declaration::ClassDeclaration(it) => found.push(class(it)),
        Declaration::VariableDeclaration(it) if !it.kind.is_var() => {
            found.extend(it.declarations.iter().map(|declarator| Found {
                span: declarator.span,
                form: Form::Declarator(it.kind),
                names: declarator.id.get_binding_identifiers(),
                value: match &declarator.init {
                    Some(value) if declarator.id.is_binding_identifier() => {
                        Value::Expression(value)
                    }
                    Some(value) => Value::Destructured(value),
                    None => Value::None,
                },
                is_default: false,
            }));
        }
        _ => found.push(other(declaration.span())),
    }
}

fn default_export<'p, 'a>(export: &'p ExportDefaultDeclaration<'a>) -> Option<Found<'p, 'a>> {
    use ExportDefaultDeclarationKind as Kind;
    match &export.declaration {
        Kind::FunctionDeclaration(it) => it.body.is_some().then(|| function(it)),
        Kind::ClassDeclaration(it) => (!it.declare).then(|| class(it)),
        value => {
            let value = Value::Expression(value.as_expression()?);
            Some(Found { is_default: true, value, ..other(export.span) })
        }
    }
}

/// The right side of `module.exports = …`.
fn commonjs_value<'p, 'a>(statement: &'p ast::Statement<'a>) -> Option<&'p Expression<'a>> {
    let ast::Statement::ExpressionStatement(statement) = statement else { return None };
    let Expression::AssignmentExpression(assignment) = &statement.expression else { return None };
    let target = assignment.left.as_member_expression()?;
    target.is_specific_member_access("module", "exports").then_some(&assignment.right)
}
