//! The strings that a `className` is put together from.

use oxc::ast::ast::{Argument, Expression, PropertyKey};
use oxc::span::Span;

use crate::program::{callee_of, is_among};

pub const JOINERS: &str = "cn clsx cx classNames classnames twMerge twJoin";

/// The inside of a string, or a stretch of a template.
#[derive(Clone, Copy, Default)]
pub struct Piece {
    pub span: Span,
    /// A condition decides whether it counts.
    pub is_conditional: bool,
    /// Whether other text is joined to its start, and to its end.
    pub is_open: [bool; 2],
}

impl Piece {
    /// Where its classes are. One that touches an open end may be a part of a name, unless it is `known`.
    pub fn classes(&self, text: &str, known: &[&str]) -> Vec<Span> {
        let words = self.span.source_text(text).split_ascii_whitespace();
        let spans = words.map(|word| {
            Span::sized((word.as_ptr().addr() - text.as_ptr().addr()) as u32, word.len() as u32)
        });
        let is_cut = |it: &Span| {
            self.is_open[0] && it.start == self.span.start
                || self.is_open[1] && it.end == self.span.end
        };
        spans.filter(|it| !is_cut(it) || known.contains(&it.source_text(text))).collect()
    }
}

/// Adds the pieces of `expression`, which stands as `outer` does.
pub fn collect<'a>(expression: &'a Expression<'a>, outer: Piece, pieces: &mut Vec<Piece>) {
    let conditional = Piece { is_conditional: true, ..outer };
    let apart = Piece { is_open: [false; 2], ..outer };
    match expression.get_inner_expression() {
        Expression::StringLiteral(it) => pieces.push(Piece { span: it.span.shrink(1), ..outer }),
        Expression::TemplateLiteral(it) => {
            for (index, part) in it.quasis.iter().enumerate() {
                let is_open = [index > 0 || outer.is_open[0], !part.tail || outer.is_open[1]];
                pieces.push(Piece { span: part.span, is_open, ..outer });
                if let Some(inner) = it.expressions.get(index) {
                    collect(inner, Piece { is_open: [true; 2], ..outer }, pieces);
                }
            }
        }
        Expression::BinaryExpression(it) if it.operator.as_str() == "+" => {
            collect(&it.left, Piece { is_open: [outer.is_open[0], true], ..outer }, pieces);
            collect(&it.right, Piece { is_open: [true, outer.is_open[1]], ..outer }, pieces);
        }
        Expression::ConditionalExpression(it) => [&it.consequent, &it.alternate]
            .into_iter()
            .for_each(|it| collect(it, conditional, pieces)),
        Expression::LogicalExpression(it) => collect(&it.right, conditional, pieces),
        Expression::ArrayExpression(it) => it
            .elements
            .iter()
            .filter_map(|it| it.as_expression())
            .for_each(|it| collect(it, apart, pieces)),
        Expression::ObjectExpression(it) => {
            for property in it.properties.iter().filter_map(|it| it.as_property()) {
                if let PropertyKey::StringLiteral(key) = &property.key {
                    pieces.push(Piece {
                        span: key.span.shrink(1),
                        is_conditional: true,
                        is_open: [false; 2],
                    });
                }
            }
        }
        Expression::CallExpression(it) => match callee_of(&it.callee) {
            (name, None) if is_among(JOINERS, name) => {
                it.arguments
                    .iter()
                    .filter_map(Argument::as_expression)
                    .for_each(|it| collect(it, apart, pieces));
            }
            ("join" | "filter" | "trim", Some(object)) => collect(object, outer, pieces),
            _ => {}
        },
        _ => {}
    }
}
