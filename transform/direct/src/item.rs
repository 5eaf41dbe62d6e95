//! `{ remove: true }` for one row of a list, which takes the row's item out of its array.

use oxc::ast::AstKind;
use oxc::ast::ast::JSXChild;
use oxc::span::{GetSpan, Span};
use viv_identity::{Edit, Splice, with_its_line};
use viv_transform::Problem;

use crate::program::{Program, Site};
use crate::sight::Sight;
use crate::values::{At, Evaluator, Item, is_blank, list_of};
use crate::{Plan, Refusal, Step};

pub fn remove<'a>(
    program: &Program<'a>,
    site: Site<'a>,
    sight: Option<&Sight>,
) -> Result<Plan, Refusal> {
    let list = drawn_by(program, site)
        .and_then(|function| Some((function, list_of(program, site.file, function)?)));
    let Some((function, list)) = list else { return Ok(Step::Edit(Edit::Remove).into()) };
    let mut evaluator = Evaluator::new(program, sight.map(|it| &it.own), false);
    let (items, is_sure) = evaluator.items(&At::file(site.file), function, (site.file, list));
    let ([Item { written: Some((file, array, index)), .. }], true) = (&items[..], is_sure) else {
        let problem = Problem::error(
            "edit-computed",
            list.span(),
            "It is not certain which written item of this list the row stands for.",
        );
        return Err((site.file, problem.with_help("Change the data that the list comes from.")));
    };

    let text = program.file(*file).text;
    let [before, own, after] = [index.wrapping_sub(1), *index, index + 1]
        .map(|at| array.elements.get(at).map(GetSpan::span));
    let own = own.unwrap_or_default();
    let comma = text[own.end as usize..]
        .trim_start()
        .strip_prefix(',')
        .map(|rest| (text.len() - rest.len()) as u32);
    let whole = Span::new(own.start, comma.unwrap_or(own.end));
    let span = with_its_line(text, whole).unwrap_or(match (before, after) {
        (_, Some(after)) => Span::new(own.start, after.start),
        (Some(before), None) if !text[before.end as usize..own.start as usize].contains('/') => {
            Span::new(before.end, own.end)
        }
        _ => whole,
    });
    Ok(Plan { count: Some(1), ..Step::Splice(*file, Splice { span, text: String::new() }).into() })
}

/// The function that returns the element, or what only wraps it.
fn drawn_by<'a>(program: &Program<'a>, site: Site<'a>) -> Option<AstKind<'a>> {
    let is_sole =
        |children: &[JSXChild]| children.iter().filter(|child| !is_blank(child)).count() == 1;
    for node in program.around(site.file, site.element.node_id()) {
        match node {
            AstKind::JSXElement(it) if is_sole(&it.children) => {}
            AstKind::JSXFragment(it) if is_sole(&it.children) => {}
            AstKind::JSXElement(_) | AstKind::JSXFragment(_) | AstKind::JSXAttribute(_) => break,
            AstKind::VariableDeclarator(_)
            | AstKind::ObjectProperty(_)
            | AstKind::AssignmentExpression(_) => break,
            _ if node.is_function_like() => return Some(node),
            _ => {}
        }
    }
    None
}
