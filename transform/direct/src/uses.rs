//! Whether a literal does more than show. A label may also be an address, a class, or what a filter looks for.

use oxc::ast::AstKind;
use oxc::ast::ast::{Argument, Expression};
use oxc::span::{GetSpan, Span};
use viv_transform::{LineIndex, Problem};

use crate::Refusal;
use crate::program::{Program, callee_of, is_among, is_called};
use crate::values::{At, Evaluator, Form, Literal, Value, literals};

/// Attributes whose value does something.
const ACTING: &str = "href to src className style type action";
/// Attributes whose value is matched with another's.
const MATCHED: &str = "value defaultValue id htmlFor name dataKey";
const SEARCHES: &str = "includes indexOf has get startsWith";

/// One side of a comparison.
#[derive(Default)]
struct Side {
    has_it: bool,
    /// It may be another literal with the same text.
    has_rival: bool,
}

/// Refuses a literal whose change would break something. `edited` is the attribute that is meant to change.
pub fn expect_none<'a>(
    program: &Program<'a>,
    literal: &Literal,
    edited: &str,
) -> Result<(), Refusal> {
    let refuse = |file: usize, span: Span, what: &str| {
        let line =
            LineIndex::new(program.file(literal.file).text).position(literal.span.start).line;
        let message = format!(
            "The value is written at {}:{line}, and is also {what} here.",
            program.file(literal.file).name
        );
        Err((
            file,
            Problem::error("edit-shared", span, message)
                .with_help("Give the element a value of its own in the source."),
        ))
    };
    let mut evaluator = Evaluator::new(program, None, true);
    let is_alike =
        |text: &str| literal.form != Form::Number && text.eq_ignore_ascii_case(&literal.text);
    let side = |values: &[Value]| {
        let all = literals(values);
        Side {
            has_it: all.contains(literal),
            has_rival: all.iter().any(|it| it != literal && is_alike(&it.text)),
        }
    };
    let (mut is_compared, mut rival) = (false, None);
    for (file, node) in program.nodes() {
        let at = &At::file(file);
        let mut of = |expression: &'a Expression<'a>| side(&evaluator.evaluate(at, expression));
        let [left, right] = match node {
            AstKind::BinaryExpression(it) if it.operator.is_equality() => {
                [of(&it.left), of(&it.right)]
            }
            AstKind::SwitchStatement(it) => {
                let has_rival = it
                    .cases
                    .iter()
                    .filter_map(|case| case.test.as_ref())
                    .any(|test| of(test).has_rival);
                [of(&it.discriminant), Side { has_it: false, has_rival }]
            }
            AstKind::CallExpression(it) => match (
                callee_of(&it.callee),
                it.arguments.first().and_then(Argument::as_expression),
            ) {
                ((name, Some(object)), Some(sought)) if is_among(SEARCHES, name) => {
                    [of(object), of(sought)]
                }
                _ => continue,
            },
            AstKind::ComputedMemberExpression(it) => {
                let key = of(&it.expression);
                let has_rival = evaluator.evaluate(at, &it.object).iter().any(|object| {
                    let Value::Node(_, AstKind::ObjectExpression(object)) = object else {
                        return false;
                    };
                    object
                        .properties
                        .iter()
                        .filter_map(|it| it.as_property()?.key.static_name())
                        .any(|key| is_alike(&key))
                });
                [key, Side { has_it: false, has_rival }]
            }
            AstKind::JSXAttribute(it) if !is_called(it, edited) => {
                let name = it.name.as_identifier().map_or("", |it| it.name.as_str());
                if !is_among(ACTING, name) && !is_among(MATCHED, name) {
                    continue;
                }
                let values = evaluator.of_attribute(at, it);
                let own =
                    side(&if name == "style" { evaluator.member(&values, None) } else { values });
                let tag = program
                    .around(file, it.node_id())
                    .next()
                    .and_then(|it| it.as_jsx_opening_element());
                // To the program's own component, these may be what it shows.
                if is_among("value name type action", name)
                    && tag.is_some_and(|tag| evaluator.is_own_component(at, &tag.name))
                {
                    continue;
                }
                // A number such as a share is meant to move the bar beside it.
                if own.has_it && is_among(ACTING, name) && literal.form != Form::Number {
                    return refuse(file, it.span, &format!("used for `{name}`"));
                }
                [own, Side::default()]
            }
            AstKind::JSXExpressionContainer(it) if edited != "children" => {
                let is_child = matches!(
                    program.around(file, it.node_id()).next(),
                    Some(AstKind::JSXElement(_))
                );
                if is_child && it.expression.as_expression().is_some_and(|it| of(it).has_it) {
                    return refuse(file, it.span, "shown as text");
                }
                continue;
            }
            _ => continue,
        };
        is_compared |= left.has_it || right.has_it;
        let is_opposed = |one: &Side, other: &Side| one.has_rival && (other.has_it || !one.has_it);
        if is_opposed(&left, &right) || is_opposed(&right, &left) {
            rival = rival.or(Some((file, node.span())));
        }
    }
    match rival.filter(|_| is_compared) {
        Some((file, span)) => refuse(file, span, "matched with the same text"),
        None if evaluator.is_spent() => Err(crate::computed(literal.file, literal.span, "value")),
        None => Ok(()),
    }
}
