//! What one node adds to a hash. Comments, layout, quotes, parentheses and types add nothing.

use oxc::ast::AstKind;
use oxc::ast::ast::JSXExpression;

use crate::emit::jsx_text;
use crate::hash::Hash;

/// Ends a node, so that siblings are told from children. No kind of node has this number.
pub(super) const END: u8 = u8::MAX;

pub(super) fn counts(node: AstKind) -> bool {
    match node {
        AstKind::ParenthesizedExpression(_)
        | AstKind::EmptyStatement(_)
        | AstKind::JSXEmptyExpression(_)
        | AstKind::TSAsExpression(_)
        | AstKind::TSSatisfiesExpression(_)
        | AstKind::TSNonNullExpression(_)
        | AstKind::TSInstantiationExpression(_)
        | AstKind::TSTypeAssertion(_) => false,
        AstKind::JSXText(it) => !jsx_text::is_blank(&it.value),
        AstKind::JSXExpressionContainer(it) => {
            !matches!(it.expression, JSXExpression::EmptyExpression(_))
        }
        _ => true,
    }
}

/// Adds the node's kind, and whatever of it is not one of its children.
pub(super) fn add(hash: Hash, node: AstKind, source: &str) -> Hash {
    let hash = hash.step(node.ty() as u8);
    let text = |text: &str| hash.and_bytes(text.as_bytes());
    let flags = |flags: &[bool]| flags.iter().fold(hash, |hash, &flag| hash.step(flag.into()));
    match node {
        AstKind::IdentifierName(it) => text(&it.name),
        AstKind::IdentifierReference(it) => text(&it.name),
        AstKind::BindingIdentifier(it) => text(&it.name),
        AstKind::LabelIdentifier(it) => text(&it.name),
        AstKind::PrivateIdentifier(it) => text(&it.name),
        AstKind::JSXIdentifier(it) => text(&it.name),
        AstKind::StringLiteral(it) => text(&it.value).step(it.lone_surrogates.into()),
        AstKind::BigIntLiteral(it) => text(&it.value),
        AstKind::RegExpLiteral(it) => text(it.span.source_text(source)),
        AstKind::TemplateElement(it) => text(&it.value.raw),
        AstKind::NumericLiteral(it) => hash.and_bytes(&it.value.to_le_bytes()),
        AstKind::BooleanLiteral(it) => flags(&[it.value]),
        AstKind::JSXText(it) => {
            let mut joined = String::new();
            jsx_text::write_text(&mut joined, &it.value);
            text(&joined)
        }
        AstKind::UpdateExpression(it) => flags(&[it.prefix]).step(it.operator as u8),
        AstKind::UnaryExpression(it) => hash.step(it.operator as u8),
        AstKind::BinaryExpression(it) => hash.step(it.operator as u8),
        AstKind::LogicalExpression(it) => hash.step(it.operator as u8),
        AstKind::AssignmentExpression(it) => hash.step(it.operator as u8),
        AstKind::StaticMemberExpression(it) => flags(&[it.optional]),
        AstKind::ComputedMemberExpression(it) => flags(&[it.optional]),
        AstKind::PrivateFieldExpression(it) => flags(&[it.optional]),
        AstKind::CallExpression(it) => flags(&[it.optional]),
        AstKind::YieldExpression(it) => flags(&[it.delegate]),
        AstKind::Function(it) => flags(&[it.r#async, it.generator]),
        AstKind::ArrowFunctionExpression(it) => flags(&[it.r#async]),
        AstKind::ObjectProperty(it) => flags(&[it.method]).step(it.kind as u8),
        AstKind::MethodDefinition(it) => flags(&[it.r#static]).step(it.kind as u8),
        AstKind::PropertyDefinition(it) => flags(&[it.r#static, it.declare]),
        AstKind::AccessorProperty(it) => flags(&[it.r#static]),
        AstKind::VariableDeclaration(it) => hash.step(it.kind as u8),
        AstKind::ForOfStatement(it) => flags(&[it.r#await]),
        AstKind::ForStatement(it) => flags(&[it.init.is_some(), it.test.is_some()]),
        // The holes of a pattern are no nodes.
        AstKind::ArrayPattern(it) => {
            flags(&Vec::from_iter(it.elements.iter().map(Option::is_some)))
        }
        AstKind::ArrayAssignmentTarget(it) => {
            flags(&Vec::from_iter(it.elements.iter().map(Option::is_some)))
        }
        _ => hash,
    }
}
