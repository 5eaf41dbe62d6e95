//! What is left to do after oxc's pass: decorated classes, parameter properties behind a `super()`
//! that it did not find, and the helper for `using`.

use oxc::allocator::TakeIn;
use oxc::ast::ast::*;
use oxc::ast_visit::{VisitJsMut, walk_js_mut};
use oxc::span::{GetSpan, GetSpanMut, Span};

use super::decorators;
use super::template::{HOLE, Statements, Templates};
use crate::Problem;

const USING_HELPER: &str = include_str!("helpers/using.js");

pub fn finish<'a>(templates: &Templates<'a>, program: &mut Program<'a>) -> Vec<Problem> {
    let mut finish = Finish { templates, decorate: None, using: None, problems: Vec::new() };
    finish.visit_statements(&mut program.body);
    for (name, source) in [(finish.decorate, decorators::HELPER), (finish.using, USING_HELPER)] {
        program.body.extend(name.into_iter().flat_map(|name| templates.helper(source, name)));
    }
    finish.problems
}

struct Finish<'t, 'a> {
    templates: &'t Templates<'a>,
    /// The names of the helpers, once they are needed.
    decorate: Option<&'a str>,
    using: Option<&'a str>,
    problems: Vec<Problem>,
}

impl<'a> Finish<'_, 'a> {
    fn lower_class(&mut self, class: &mut Class<'a>, inferred_name: &str) -> Expression<'a> {
        let helper = *self.decorate.get_or_insert_with(|| self.templates.fresh_name());
        let name = class.name().map_or(inferred_name, |name| name.as_str());
        decorators::lower(self.templates, helper, class.take_in_box(&self.templates.ast), name)
    }

    /// Visits `value`, which is called `name` if it is a class without a name of its own.
    fn visit_named(&mut self, value: &mut Expression<'a>, name: &str) {
        match value.without_parentheses_mut() {
            Expression::ClassExpression(class) => {
                self.visit_class(class);
                if decorators::needs_lowering(class) {
                    *value = self.lower_class(class, name);
                }
            }
            _ => walk_js_mut::walk_expression(self, value),
        }
    }

    /// The statements that stand for `statement`, if it declares a class that must be lowered.
    fn lower_declaration(&mut self, statement: &mut Statement<'a>) -> Option<Statements<'a>> {
        let span = statement.span();
        let (class, export, is_default) = match statement {
            Statement::ClassDeclaration(class) => (class, "", false),
            Statement::ExportDeclaration(export) => match &mut export.declaration {
                Declaration::ClassDeclaration(class) => (class, "export ", false),
                _ => return None,
            },
            Statement::ExportDefaultDeclaration(export) => match &mut export.declaration {
                ExportDefaultDeclarationKind::ClassDeclaration(class) => (class, "", true),
                _ => return None,
            },
            _ => return None,
        };
        if !decorators::needs_lowering(class) {
            return None;
        }
        let code = match class.name() {
            Some(name) if is_default => format!("let {name}={HOLE};export default {name};"),
            Some(name) => format!("{export}let {name}={HOLE};"),
            None => format!("export default {HOLE};"),
        };
        let mut statements =
            self.templates.statements(&code, vec![self.lower_class(class, "default")]);
        *statements.first_mut()?.span_mut() = span;
        Some(statements)
    }

    /// oxc puts `this.x = x` first unless `super()` is a statement of the body itself.
    fn move_parameter_properties(&mut self, body: &mut FunctionBody<'a>) {
        let count = body
            .statements
            .iter()
            .take_while(|statement| statement.span().end <= body.span.start)
            .count();
        if count > 0 {
            let mut assignments: Vec<Statement> = body.statements.drain(..count).collect();
            insert_after_super(&mut body.statements, &mut assignments);
            if !assignments.is_empty() {
                self.problems.push(hidden_super(Span::sized(body.span.start, 1)));
            }
        }
    }
}

fn insert_after_super<'a>(statements: &mut Statements<'a>, assignments: &mut Vec<Statement<'a>>) {
    for index in 0..statements.len() {
        match &mut statements[index] {
            Statement::ExpressionStatement(call)
                if call.expression.without_parentheses().is_super_call_expression() =>
            {
                statements.splice(index + 1..index + 1, assignments.drain(..));
                return;
            }
            Statement::TryStatement(attempt) => {
                insert_after_super(&mut attempt.block.body, assignments)
            }
            Statement::BlockStatement(block) => insert_after_super(&mut block.body, assignments),
            _ => {}
        }
    }
}

impl<'a> VisitJsMut<'a> for Finish<'_, 'a> {
    fn visit_statements(&mut self, statements: &mut Statements<'a>) {
        walk_js_mut::walk_statements(self, statements);
        for index in (0..statements.len()).rev() {
            if let Some(lowered) = self.lower_declaration(&mut statements[index]) {
                statements.splice(index..=index, lowered);
            }
        }
    }

    fn visit_expression(&mut self, expression: &mut Expression<'a>) {
        match expression {
            Expression::ClassExpression(_) => self.visit_named(expression, ""),
            Expression::StaticMemberExpression(member)
                if member.span.is_empty() && member.object.is_specific_id("babelHelpers") =>
            {
                let helper = *self.using.get_or_insert_with(|| self.templates.fresh_name());
                *expression = self.templates.expression(helper, Vec::new());
            }
            Expression::AssignmentExpression(assignment)
                if assignment.right.is_anonymous_function_definition() =>
            {
                self.visit_assignment_target(&mut assignment.left);
                let name = match &assignment.left {
                    AssignmentTarget::AssignmentTargetIdentifier(name) => name.name.as_str(),
                    _ => "",
                };
                self.visit_named(&mut assignment.right, name);
            }
            _ => walk_js_mut::walk_expression(self, expression),
        }
    }

    fn visit_variable_declarator(&mut self, variable: &mut VariableDeclarator<'a>) {
        match (variable.id.get_identifier_name(), &mut variable.init) {
            (Some(name), Some(value)) if value.is_anonymous_function_definition() => {
                self.visit_named(value, &name)
            }
            _ => walk_js_mut::walk_variable_declarator(self, variable),
        }
    }

    fn visit_object_property(&mut self, property: &mut ObjectProperty<'a>) {
        match property.key.static_name() {
            Some(name) if property.value.is_anonymous_function_definition() => {
                self.visit_named(&mut property.value, &name)
            }
            _ => walk_js_mut::walk_object_property(self, property),
        }
    }

    fn visit_class(&mut self, class: &mut Class<'a>) {
        walk_js_mut::walk_class(self, class);
        for member in &mut class.body.body {
            if let ClassElement::MethodDefinition(method) = member
                && method.kind.is_constructor()
            {
                self.problems.extend(
                    method
                        .decorators
                        .drain(..)
                        .map(|decorator| misplaced_decorator(decorator.span)),
                );
                if let Some(body) = method.value.body.as_mut().filter(|_| class.heritage.is_some())
                {
                    self.move_parameter_properties(body);
                }
            }
        }
    }

    fn visit_formal_parameters(&mut self, parameters: &mut FormalParameters<'a>) {
        walk_js_mut::walk_formal_parameters(self, parameters);
        let decorators = parameters.items.iter().flat_map(|parameter| &parameter.decorators);
        let decorators = decorators.chain(parameters.rest.iter().flat_map(|rest| &rest.decorators));
        self.problems.extend(decorators.map(|decorator| misplaced_decorator(decorator.span)));
    }
}

fn misplaced_decorator(span: Span) -> Problem {
    Problem::error("unsupported", span, "Only a class, a method, an accessor or a field can have a decorator.")
        .with_help("Decorators follow the standard here, not TypeScript's `experimentalDecorators`. Remove this one.")
}

fn hidden_super(span: Span) -> Problem {
    Problem::error(
        "unsupported",
        span,
        "A constructor with parameter properties must call `super(…)` as a statement of its own.",
    )
    .with_help("Call `super(…)` first, outside any condition.")
}
