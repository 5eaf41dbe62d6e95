//! Whether a default export is `mount(root, api)` or a component. Both are functions, and only
//! their text can tell them apart before one is called.

use oxc::ast::ast::*;

use super::Emitter;
use super::exports::DEFAULT;
use crate::interface::Export;

/// What `mount` calls the element that it is given.
const ROOT_NAMES: [&str; 12] = [
    "root",
    "_root",
    "rootEl",
    "rootElement",
    "container",
    "el",
    "element",
    "host",
    "target",
    "node",
    "parent",
    "mountPoint",
];

/// How many names may stand between the export and its function.
const MAX_ALIASES: usize = 8;

enum Value<'p, 'a> {
    Function(&'p Function<'a>),
    Class,
    Expression(&'p Expression<'a>),
}

impl<'a> Emitter<'_, 'a> {
    /// Decides what the entry's default export is. A `mount` is no component to keep.
    pub(super) fn settle_mount(&mut self, program: &Program<'a>) -> Option<bool> {
        if !self.is_linked || !self.settings.needs_default_export {
            return None;
        }
        let Export::Local(local) = self.interface.export("default")? else { return None };
        let (mut name, mut value) = find(program, local)?;
        for _ in 0..MAX_ALIASES {
            let (own_name, parameters, is_jsx) = match value {
                Value::Class => return Some(false),
                Value::Function(function) => (function.name(), &function.params, false),
                Value::Expression(expression) => match expression.get_inner_expression() {
                    Expression::Identifier(alias) => {
                        (name, value) = find(program, alias.name.as_str())?;
                        continue;
                    }
                    Expression::FunctionExpression(it) => (it.name(), &it.params, false),
                    Expression::ArrowFunctionExpression(it) => {
                        let body = it.body.as_expression().map(Expression::get_inner_expression);
                        (None, &it.params, body.is_some_and(Expression::is_jsx))
                    }
                    Expression::ClassExpression(_) => return Some(false),
                    Expression::CallExpression(call) => {
                        let wraps = matches!(call.callee_name(), Some("memo" | "forwardRef"));
                        return wraps.then_some(false);
                    }
                    _ => return None,
                },
            };
            let has_hooks = self.definitions.list.iter().any(|it| it.name == name && it.has_hooks);
            let called = own_name.map_or(name, |name| name.as_str());
            let mounts = judge(called, parameters).or((is_jsx || has_hooks).then_some(false));
            if mounts == Some(true) {
                self.definitions.excluded.insert(name);
            }
            return mounts;
        }
        None
    }
}

fn judge(name: &str, parameters: &FormalParameters) -> Option<bool> {
    let pattern = |index: usize| parameters.items.get(index).map(|it| &it.pattern);
    let named = |index| Some(pattern(index)?.get_binding_identifier()?.name.as_str());
    if name == "mount" || named(0).is_some_and(|first| ROOT_NAMES.contains(&first)) {
        return Some(true);
    }
    if named(0) == Some("props") || matches!(pattern(0), Some(BindingPattern::ObjectPattern(_))) {
        return Some(false);
    }
    let is_capitalised = name.starts_with(char::is_uppercase);
    if named(1) == Some("api") || parameters.items.len() == 2 && !is_capitalised {
        return Some(true);
    }
    is_capitalised.then_some(false)
}

/// The top-level declaration of `name`.
fn find<'p, 'a>(program: &'p Program<'a>, name: &str) -> Option<(&'a str, Value<'p, 'a>)> {
    let named = |id: Option<&BindingIdentifier<'a>>| {
        Some(id.map_or(DEFAULT, |id| id.name.as_str())).filter(|&found| found == name)
    };
    let function = |it: &'p Function<'a>| {
        Some((named(it.id.as_ref()).filter(|_| it.body.is_some())?, Value::Function(it)))
    };
    let class = |it: &Class<'a>| Some((named(it.id.as_ref())?, Value::Class));
    program.body.iter().find_map(|statement| {
        let declaration = match statement {
            Statement::ExportDeclaration(export) => &export.declaration,
            Statement::ExportDefaultDeclaration(export) => {
                return match &export.declaration {
                    ExportDefaultDeclarationKind::FunctionDeclaration(it) => function(it),
                    ExportDefaultDeclarationKind::ClassDeclaration(it) => class(it),
                    other => Some((named(None)?, Value::Expression(other.as_expression()?))),
                };
            }
            other => other.as_declaration()?,
        };
        match declaration {
            Declaration::FunctionDeclaration(it) => function(it),
            Declaration::ClassDeclaration(it) => class(it),
            Declaration::VariableDeclaration(it) => it.declarations.iter().find_map(|it| {
                let name = named(Some(it.id.get_binding_identifier()?))?;
                Some((name, Value::Expression(it.init.as_ref()?)))
            }),
            _ => None,
        }
    })
}
