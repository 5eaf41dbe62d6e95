//! `{ classes }`. An added class takes the place of those that it conflicts with in Tailwind.
//!
//! ```text
//! "p-2 text-sm"                         "p-4 text-sm"
//! cn("flex", on ? "p-2" : "p-1")        cn("flex", on ? "p-4" : "p-1")     the branch that shows
//! `flex ${tone}`                        `flex p-4 ${tone}`
//! ```

mod pieces;

use oxc::ast::ast::{Expression, JSXAttributeValue};
use oxc::span::{GetSpan, Span};
use viv_identity::markup::{Element, Form};
use viv_identity::{AttributeValue, Edit, Splice};
use viv_transform::{ModuleGraph, Problem};

use crate::program::{Program, Site, callee_of, is_among};
use crate::sight::Sight;
use crate::{Plan, Refusal, Step, computed, invalid};
use pieces::{JOINERS, Piece, collect};

/// Each added class is compared with each written one.
const MAX_CLASSES: usize = 100;

/// The classes to add and to remove, as they are given.
type Given<'w> = [&'w Vec<String>; 2];

fn conflicts(old: &str, new: &str) -> bool {
    old != new && tw_merge::merge::tw_merge_slice(&[old, new]) == new
}

fn words(text: &str) -> Vec<&str> {
    text.split_ascii_whitespace().collect()
}

/// One edit of the classes that are written in a text.
struct Rework<'t> {
    text: &'t str,
    file: usize,
    span: Span,
    add: Vec<&'t str>,
    remove: Vec<&'t str>,
    sight: Option<&'t Sight>,
    changes: Vec<(Span, String)>,
    /// The classes of each conditional piece that is changed. It is `None` once any other is.
    branches: Option<Vec<Vec<&'t str>>>,
    has_replaced: bool,
}

impl<'t> Rework<'t> {
    fn new(
        text: &'t str,
        (file, span): (usize, Span),
        given: Given<'t>,
        sight: Option<&'t Sight>,
    ) -> Result<Self, Refusal> {
        let [add, remove] =
            given.map(|all| Vec::from_iter(all.iter().flat_map(|it| it.split_whitespace())));
        if add.len() + remove.len() > MAX_CLASSES {
            return Err(invalid(
                file,
                span,
                format!("An edit takes at most {MAX_CLASSES} classes."),
            ));
        }
        let is_unsafe = |it: char| it.is_control() || "\"`\\;<{}".contains(it);
        if let Some(class) =
            add.iter().find(|class| class.contains(is_unsafe) || class.ends_with('$'))
        {
            return Err(invalid(file, span, format!("`{class}` is not the name of a class.")));
        }
        let is_last = |&(at, class): &(usize, &&str)| {
            !add[at + 1..].iter().any(|later| later == class || conflicts(class, later))
        };
        let add = add.iter().enumerate().filter(is_last).map(|it| *it.1).collect();
        Ok(Self {
            text,
            file,
            span,
            add,
            remove,
            sight,
            changes: Vec::new(),
            branches: Some(Vec::new()),
            has_replaced: false,
        })
    }

    fn passed(&self) -> Option<Vec<&'t str>> {
        self.sight.map(|sight| words(sight.own.shown.as_deref().unwrap_or("")))
    }

    /// Changes the pieces, and gives the classes that have yet to be put after all else.
    /// If the whole `merges`, such a class wins over one that is computed.
    fn change(&mut self, pieces: &[Piece], merges: bool) -> Result<String, Refusal> {
        let (text, passed) = (self.text, self.passed());
        let known = passed.as_deref().unwrap_or_default();
        let (mut written, mut placed, mut end) = (Vec::new(), Vec::new(), None);
        for piece in pieces {
            let spans = piece.classes(text, known);
            let own = Vec::from_iter(spans.iter().map(|span| span.source_text(text)));
            if piece.is_conditional
                && passed.is_some()
                && !own.iter().all(|class| known.contains(class))
            {
                continue;
            }
            let mut here =
                Vec::from_iter(self.add.iter().copied().filter(|class| own.contains(class)));
            let (before, mut is_first) = (self.changes.len(), true);
            for (&span, class) in spans.iter().zip(&own) {
                let rivals =
                    Vec::from_iter(self.add.iter().copied().filter(|new| conflicts(class, new)));
                if rivals.is_empty() && (!self.remove.contains(class) || self.add.contains(class)) {
                    is_first = false;
                    continue;
                }
                self.has_replaced |= !merges || rivals.is_empty();
                let heirs = Vec::from_iter(rivals.into_iter().filter(|new| !here.contains(new)));
                here.extend(&heirs);
                let span = if heirs.is_empty() {
                    with_its_space(text, piece, span, is_first)
                } else {
                    span
                };
                is_first &= heirs.is_empty();
                self.changes.push((span, heirs.join(" ")));
            }
            if self.changes.len() > before {
                self.branches = self
                    .branches
                    .take()
                    .filter(|_| piece.is_conditional)
                    .map(|all| [all, vec![own.clone()]].concat());
            }
            // With no screen to go by, a branch that has the class says nothing of the others.
            placed.extend(here.into_iter().filter(|_| !piece.is_conditional || passed.is_some()));
            let last = spans.last().filter(|last| {
                !(piece.is_conditional || piece.is_open[1] && last.end == piece.span.end)
            });
            end = end.or(last.map(|last| (last.end, is_first)));
            written.extend(own);
        }

        let in_document = self.sight.map_or(Vec::new(), |sight| words(&sight.classes));
        let is_computed = |class: &&&str| !written.contains(class) && !self.add.contains(class);
        let overruled = known
            .iter()
            .filter(is_computed)
            .find(|old| self.add.iter().any(|new| conflicts(old, new)));
        let kept = in_document.iter().filter(is_computed).find(|class| self.remove.contains(class));
        if let Some(class) = kept.or(overruled.filter(|_| !merges)) {
            let problem = Problem::error(
                "edit-computed",
                self.span,
                format!("The element's class `{class}` is not written here."),
            );
            return Err((
                self.file,
                problem.with_help("Change the code or the component that gives it that class."),
            ));
        }
        let rest = Vec::from_iter(
            self.add.iter().copied().filter(|class| !placed.contains(class) || overruled.is_some()),
        )
        .join(" ");
        if !rest.is_empty() {
            self.branches = None;
        }
        match end.filter(|_| overruled.is_none() && !rest.is_empty()) {
            Some((at, is_first)) => {
                let space = if is_first { "" } else { " " };
                let last = self
                    .changes
                    .iter()
                    .map(|it| it.0)
                    .find(|it| it.start < at && at <= it.end)
                    .map_or(at, |it| it.end);
                let after = if last > at { " " } else { "" };
                self.changes.push((Span::empty(last), [space, &rest, after].concat()));
                Ok(String::new())
            }
            None => Ok(rest),
        }
    }

    /// All the changes as one.
    fn splice(&mut self) -> Splice {
        self.changes.sort_by_key(|(span, _)| (span.start, span.end));
        let start = self
            .changes
            .first()
            .map_or(self.span.start.min(self.text.len() as u32), |it| it.0.start);
        let mut splice = Splice { span: Span::empty(start), text: String::new() };
        for (span, text) in &self.changes {
            splice.text +=
                self.text.get(splice.span.end as usize..span.start as usize).unwrap_or_default();
            splice.text += text;
            splice.span.end = splice.span.end.max(span.end);
        }
        splice
    }

    fn plan(&self, step: Step) -> Plan {
        let count = self.sight.zip(self.branches.as_ref().filter(|all| !all.is_empty())).map(
            |(sight, branches)| {
                let shown =
                    sight.peers.iter().map(|peer| words(peer.shown.as_deref().unwrap_or("")));
                1 + shown
                    .filter(|shown| {
                        branches.iter().any(|own| own.iter().all(|class| shown.contains(class)))
                    })
                    .count() as u32
            },
        );
        Plan { step, count, yields: !self.has_replaced }
    }

    /// A quote in a class could end a string that it is put in.
    fn expect_no_quote(&self) -> Result<(), Refusal> {
        match self.add.iter().find(|class| class.contains('\'')) {
            Some(class) => Err(invalid(
                self.file,
                self.span,
                format!("`{class}` has a quote, and so cannot stand in this string."),
            )),
            None => Ok(()),
        }
    }
}

/// A class with the white space on one side, unless that keeps it apart from other text.
fn with_its_space(text: &str, piece: &Piece, class: Span, is_first: bool) -> Span {
    let before =
        Span::new(piece.span.start, class.start).source_text(text).trim_ascii_end().len() as u32;
    let after =
        Span::new(class.end, piece.span.end).source_text(text).trim_ascii_start().len() as u32;
    match is_first {
        true if piece.is_open[0] && class.start == piece.span.start => class,
        true => Span::new(class.start, piece.span.end - after),
        false => Span::new(piece.span.start + before, class.end),
    }
}

fn set(classes: String) -> Step {
    Step::Edit(Edit::Attribute(
        "className".to_owned(),
        Some(classes).filter(|it| !it.is_empty()).map(AttributeValue::String),
    ))
}

pub fn in_jsx<'a>(
    program: &Program<'a>,
    site: Site<'a>,
    given: Given,
    sight: Option<&Sight>,
) -> Result<Plan, Refusal> {
    let (file, text, opening) =
        (site.file, program.file(site.file).text, &site.element.opening_element);
    let attribute = site.attribute("className").or(site.attribute("class"));
    let span = attribute.map_or(opening.span, |it| it.span);
    let mut rework = Rework::new(text, (file, span), given, sight)?;
    let (mut pieces, mut whole) = (Vec::new(), None);
    match attribute.and_then(|it| it.value.as_ref()) {
        Some(JSXAttributeValue::StringLiteral(it)) => {
            pieces.push(Piece { span: it.span.shrink(1), ..Piece::default() })
        }
        Some(JSXAttributeValue::ExpressionContainer(it)) => {
            whole = it.expression.as_expression().map(returned)
        }
        _ => {}
    }
    whole.into_iter().for_each(|it| collect(it, Piece::default(), &mut pieces));
    if site.spreads_after(attribute.map_or(0, |it| it.span.end)) {
        let is_own = |passed: Vec<&str>| {
            let mut written = pieces.iter().flat_map(|piece| piece.classes(text, &[]));
            passed.is_empty()
                || written.any(|class| passed.contains(&class.source_text(text)))
                || whole.is_some() && pieces.is_empty()
        };
        if !rework.passed().is_some_and(is_own) {
            return Err(computed(file, opening.span, "`className`"));
        }
    }
    if pieces.iter().any(|piece| text[..piece.span.start as usize].ends_with('\'')) {
        rework.expect_no_quote()?;
    }

    let call = whole.and_then(|it| match it.get_inner_expression() {
        Expression::CallExpression(call) if is_among(JOINERS, callee_of(&call.callee).0) => {
            Some(call)
        }
        _ => None,
    });
    let has = |code: &str| program.graph.files().any(|file| file.text.contains(code));
    let merges = call.is_some_and(|call| match callee_of(&call.callee).0 {
        "cn" => has("twMerge") || !has("const cn ") && !has("function cn("),
        name => name == "twMerge",
    });
    let rest = rework.change(&pieces, merges)?;
    let last = call.and_then(|call| call.arguments.last());
    match (last, whole, pieces.first()) {
        _ if rest.is_empty() => {}
        (Some(last), ..) => {
            rework.changes.push((Span::empty(last.span().end), format!(", \"{rest}\"")))
        }
        (_, Some(whole), _) => append(whole, &rest, &mut rework.changes),
        (_, _, Some(piece)) => rework.changes.push((Span::empty(piece.span.end), rest)),
        _ if site.spreads_after(0) => {
            let at = opening.type_arguments.as_ref().map_or(opening.name.span(), |it| it.span).end;
            rework.changes.push((Span::empty(at), format!(" className=\"{rest}\"")));
        }
        _ => return Ok(rework.plan(set(rest))),
    }
    let splice = rework.splice();
    Ok(rework.plan(Step::Splice(file, splice)))
}

/// A router's link takes a function that gives its classes.
fn returned<'a>(expression: &'a Expression<'a>) -> &'a Expression<'a> {
    let Expression::ArrowFunctionExpression(function) = expression else { return expression };
    function.body.as_expression().unwrap_or(expression)
}

/// Puts classes after those of an expression, whichever way it goes.
fn append(expression: &Expression, classes: &str, changes: &mut Vec<(Span, String)>) {
    let span = expression.span();
    match expression.without_parentheses() {
        inner @ (Expression::StringLiteral(_) | Expression::TemplateLiteral(_)) => {
            let space = if inner.span().size() > 2 { " " } else { "" };
            changes.push((Span::empty(inner.span().end - 1), [space, classes].concat()));
        }
        Expression::ConditionalExpression(it) => {
            [&it.consequent, &it.alternate].into_iter().for_each(|it| append(it, classes, changes))
        }
        inner => {
            let is_plain = inner.is_identifier_reference()
                || inner.is_member_expression()
                || inner.is_call_expression();
            let [open, close] = if is_plain { ["", ""] } else { ["(", ")"] };
            changes.push((Span::empty(span.start), ["`${", open].concat()));
            changes.push((Span::empty(span.end), format!("{close} || \"\"}} {classes}`")));
        }
    }
}

pub fn in_markup(
    graph: &ModuleGraph,
    file: usize,
    element: &Element,
    given: Given,
    sight: Option<&Sight>,
) -> Result<Plan, Refusal> {
    let attribute = element.attribute("class");
    let Some(attribute) = attribute.filter(|it| it.computed.is_some()) else {
        let value = attribute.map_or("", |it| &it.value);
        let mut rework = Rework::new(value, (file, element.opening), given, sight)?;
        let rest = rework.change(
            &[Piece { span: Span::sized(0, value.len() as u32), ..Piece::default() }],
            false,
        )?;
        let value =
            if rework.changes.is_empty() { value.to_owned() } else { rework.splice().apply(value) };
        return Ok(rework.plan(set(value + &rest)));
    };
    // In a script's string, the classes before its first expression are known.
    let text = graph.files().nth(file).map_or("", |file| file.text);
    let written = attribute.written.source_text(text);
    let span = Span::sized(
        attribute.written.start,
        written.find(['$', '\'', '"', '`', '\\']).unwrap_or(written.len()) as u32,
    );
    let mut rework = Rework::new(text, (file, attribute.span), given, sight)?;
    if !matches!(element.form, Form::Quoted(_))
        || !text[..span.start as usize].ends_with(['"', '\''])
    {
        return Err(computed(file, attribute.span, "`class`"));
    }
    rework.expect_no_quote()?;
    let rest =
        rework.change(&[Piece { span, is_open: [false, true], ..Piece::default() }], false)?;
    if !rest.is_empty() {
        rework.changes.push((Span::empty(span.start), rest + " "));
    }
    let splice = rework.splice();
    Ok(rework.plan(Step::Splice(file, splice)))
}
