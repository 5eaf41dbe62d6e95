//! Which declarations define a component, and what it is called.

use oxc::ast::ast::{
    Class, ExportDefaultDeclaration, ExportDefaultDeclarationKind, Expression, Function,
    VariableDeclarator,
};

/// The name of a default export that has none of its own.
pub(crate) const DEFAULT_EXPORT: &str = "default";

/// `const Row = () => …`, also through `memo(…)`, `forwardRef(…)` and their like.
pub(crate) fn of_declarator<'a>(declarator: &VariableDeclarator<'a>) -> Option<&'a str> {
    let name = capitalised(declarator.id.get_binding_identifier()?.name.as_str())?;
    wrapped_definition(declarator.init.as_ref()?).map(|_| name)
}

pub(crate) fn of_function<'a>(function: &Function<'a>) -> Option<&'a str> {
    capitalised(function.id.as_ref()?.name.as_str())
}

pub(crate) fn of_class<'a>(class: &Class<'a>) -> Option<&'a str> {
    capitalised(class.id.as_ref()?.name.as_str())
}

/// A default export goes by its function's or class's own name, if that has one.
pub(crate) fn of_default_export<'a>(export: &ExportDefaultDeclaration<'a>) -> Option<&'a str> {
    let own_name = match &export.declaration {
        ExportDefaultDeclarationKind::FunctionDeclaration(function) => &function.id,
        ExportDefaultDeclarationKind::ClassDeclaration(class) => &class.id,
        other => match wrapped_definition(other.as_expression()?)? {
            Expression::FunctionExpression(function) => &function.id,
            Expression::ClassExpression(class) => &class.id,
            _ => &None,
        },
    };
    Some(own_name.as_ref().map_or(DEFAULT_EXPORT, |id| id.name.as_str()))
}

/// The function or class inside any number of higher-order components.
fn wrapped_definition<'e, 'a>(mut value: &'e Expression<'a>) -> Option<&'e Expression<'a>> {
    loop {
        value = match value.get_inner_expression() {
            definition @ (Expression::ArrowFunctionExpression(_)
            | Expression::FunctionExpression(_)
            | Expression::ClassExpression(_)) => return Some(definition),
            Expression::CallExpression(call) if wraps_a_component(&call.callee) => {
                call.arguments.first()?.as_expression()?
            }
            _ => return None,
        };
    }
}

/// `const ROWS = data.map(() => <li />)` and `useMemo` also take a function, but make values.
fn wraps_a_component(callee: &Expression) -> bool {
    match callee.get_inner_expression() {
        Expression::Identifier(name) => name.name != "useMemo",
        Expression::StaticMemberExpression(member) => {
            matches!(
                member.property.name.as_str(),
                "memo" | "forwardRef" | "useCallback" | "assign"
            )
        }
        Expression::CallExpression(_) => true,
        _ => false,
    }
}

fn capitalised(name: &str) -> Option<&str> {
    name.starts_with(char::is_uppercase).then_some(name)
}
