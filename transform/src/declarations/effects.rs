//! What a call does, as far as its name and its place tell.
//!
//! A value that is kept has been through the statements that changed it. So when one of those is
//! edited the value has to be made anew, and when a statement that only reads it is edited, it must not.

use oxc::ast::AstKind;
use oxc::ast::ast::{Expression, UnaryOperator};

/// The last name in `a.b.c`.
pub(super) fn name_of<'a>(callee: &Expression<'a>) -> Option<&'a str> {
    match callee.get_inner_expression() {
        Expression::Identifier(name) => Some(name.name.as_str()),
        Expression::StaticMemberExpression(member) => Some(member.property.name.as_str()),
        _ => None,
    }
}

pub(super) fn is_hook(name: &str) -> bool {
    starts_with_word(name, "use") && name != "use"
}

/// Whether a method leaves its object as it is. One that is not known may not.
pub(super) fn only_reads(method: &str) -> bool {
    const VERBS: &[&str] = &[
        "get", "to", "is", "has", "find", "format", "parse", "safe", "select", "flat", "reduce",
        "index", "last", "char", "starts", "ends", "locale",
    ];
    const METHODS: &[&str] = &[
        "map",
        "filter",
        "slice",
        "concat",
        "join",
        "some",
        "every",
        "includes",
        "at",
        "keys",
        "values",
        "entries",
        "with",
        "split",
        "trim",
        "replace",
        "replaceAll",
        "match",
        "matchAll",
        "test",
        "repeat",
        "padStart",
        "padEnd",
        "substring",
        "bind",
        "clone",
        "extend",
        "pick",
        "omit",
        "partial",
        "optional",
        "nullable",
        "array",
        "merge",
        "then",
        "catch",
        "finally",
    ];
    METHODS.contains(&method) || VERBS.iter().any(|verb| starts_with_word(method, verb))
}

/// Whether a function of this name calls what it is given as a part of its own work.
pub(super) fn calls_back(name: &str) -> bool {
    const NAMES: &[&str] = &[
        "forEach",
        "each",
        "times",
        "map",
        "flatMap",
        "filter",
        "reduce",
        "from",
        "find",
        "some",
        "every",
        "sort",
        "then",
        "catch",
        "finally",
        "Promise",
        "create",
        "createStore",
    ];
    NAMES.contains(&name)
}

/// Whether nothing uses the value of the node below `ancestors`, which is then there for its effect.
pub(super) fn is_for_effect(ancestors: &[AstKind]) -> bool {
    for (depth, node) in ancestors.iter().enumerate().rev() {
        match node {
            AstKind::ExpressionStatement(_) => return true,
            AstKind::UnaryExpression(it) if it.operator == UnaryOperator::Void => return true,
            AstKind::ArrowFunctionExpression(_) => {
                let Some(AstKind::CallExpression(call)) = ancestors[..depth].last() else { break };
                return matches!(name_of(&call.callee), Some("forEach" | "then"));
            }
            AstKind::AwaitExpression(_)
            | AstKind::ChainExpression(_)
            | AstKind::ParenthesizedExpression(_)
            | AstKind::SequenceExpression(_)
            | AstKind::LogicalExpression(_)
            | AstKind::ConditionalExpression(_) => {}
            _ => break,
        }
    }
    false
}

/// Whether it is there for what it does.
pub(super) fn acts(node: AstKind) -> bool {
    matches!(node, AstKind::ExpressionStatement(_) | AstKind::AssignmentExpression(_))
}

/// Whether it is `document.body`, `window.onkeydown` or the like.
pub(super) fn reaches_page(node: AstKind) -> bool {
    let AstKind::StaticMemberExpression(member) = node else { return false };
    let name = member.property.name.as_str();
    (matches!(name, "documentElement" | "body" | "adoptedStyleSheets") || name.starts_with("on"))
        && matches!(name_of(&member.object), Some("document" | "window" | "self" | "globalThis"))
}

fn starts_with_word(name: &str, word: &str) -> bool {
    name.strip_prefix(word).is_some_and(|rest| !rest.starts_with(char::is_lowercase))
}
