//! `{ text }` and `{ attribute, value }`, where the value is written somewhere else.
//!
//! ```text
//! <Card title="Old" />   <h2>{title}</h2>           the prop
//! [{ name: "Old" }]      <li>{item.name}</li>       the row's own item
//! {isOn ? "Old" : "Off"}                            the branch that shows
//! ```

use viv_identity::{AttributeValue, Splice, literal};
use viv_transform::Problem;

use crate::program::{Program, Site};
use crate::sight::{Seen, Sight, squeezed};
use crate::values::{At, Evaluator, Form, Literal, Value, flattened, literals};
use crate::{Plan, Refusal, Step, computed, uses};

/// `name` is `children` for the text.
pub fn reword<'a>(
    program: &Program<'a>,
    site: Site<'a>,
    name: &str,
    value: &AttributeValue,
    sight: Option<&Sight>,
) -> Result<Plan, Refusal> {
    let refusal = || computed(site.file, site.element.opening_element.span, "value");
    let mut exact = Evaluator::new(program, sight.map(|it| &it.own), false);
    let values = exact.prop(&At::file(site.file), site.element, name);
    let found = match sight {
        Some(sight) => showing(&values, &sight.own),
        None if flattened(&values).iter().any(|it| matches!(it, Value::Unknown)) => Vec::new(),
        None if values.iter().any(|it| matches!(it, Value::List(_))) => Vec::new(),
        None => literals(&values),
    };
    let ([found], false) = (&found[..], exact.is_spent()) else { return Err(refusal()) };
    let splice = rewritten(program, found, value).ok_or_else(refusal)??;
    uses::expect_none(program, found, name)?;

    let mut loose = Evaluator::new(program, None, true);
    let count = sight.map(|sight| {
        let peers = sight.peers.iter().filter(|&peer| {
            let Some(Site { file, element }) = program.site(peer.site) else { return false };
            (exact.seen, loose.seen) = (Some(peer), Some(peer));
            let whole = showing(&exact.prop(&At::file(file), element, name), peer);
            let parts = if whole.is_empty() {
                literals(&loose.prop(&At::file(file), element, name))
            } else {
                whole
            };
            parts.contains(found)
        });
        1 + peers.count() as u32
    });
    Ok(Plan { count, ..Step::Splice(found.file, splice).into() })
}

/// The literals among the values that are all that an element shows.
fn showing(values: &[Value], seen: &Seen) -> Vec<Literal> {
    let shown = seen.shown.as_deref().map(squeezed);
    literals(values).into_iter().filter(|it| Some(squeezed(&it.text)) == shown).collect()
}

/// `None` for a value that is no text and no number.
fn rewritten(
    program: &Program,
    old: &Literal,
    value: &AttributeValue,
) -> Option<Result<Splice, Refusal>> {
    let new = match value {
        AttributeValue::String(text) => text.clone(),
        AttributeValue::Number(number) => literal::number(*number),
        AttributeValue::Boolean(_) => return None,
    };
    let quote = literal::quote_of(old.span.source_text(program.file(old.file).text));
    let text = match old.form {
        Form::String => literal::string(&new, quote),
        Form::JsxText => literal::child(&new),
        Form::JsxAttribute => literal::attribute(&new, quote),
        Form::Number
            if new.parse().is_ok_and(|it: f64| it.is_finite() && literal::number(it) == new) =>
        {
            new
        }
        Form::Number => {
            let problem = Problem::error(
                "edit-invalid",
                old.span,
                "The value is written as a number, and the new one is none.",
            );
            return Some(Err((old.file, problem.with_help("Give a number, such as `12.5`."))));
        }
    };
    Some(Ok(Splice { span: old.span, text }))
}
