//! From a place in running code back to the source: stack frames, the marks of loop guards, and names.

use oxc::allocator::Allocator;
use oxc::ast::AstKind;
use oxc::ast::ast::{ExportSpecifier, Expression, JSXAttributeValue, Program, Statement};
use oxc::span::{GetSpan, Span};
use oxc::syntax::identifier::is_identifier_part;
use serde::Serialize;
use sourcemap::vlq::parse_vlq_segment;
use ts_rs::TS;
use viv_identity::{LineIndex, Range, Walker, walk};
use viv_profiles::SourceKind;

use crate::parse::{Goal, parse};
use crate::repair::{self, components};
use crate::{limits, page};

/// For each line and column (both from 1) of the code that `mappings` describes, its range in `text`.
///
/// A range starts at the token. It takes in the arguments if that token is called, and the whole
/// of a `new`, a `throw` or an opening tag.
pub fn map_locations(
    text: &str,
    filename: &str,
    mappings: &str,
    locations: &[(u32, u32)],
) -> Vec<Option<Range>> {
    let lines = LineIndex::new(text);
    let segments = decode(mappings).unwrap_or_default();
    let token = |&(line, column): &(u32, u32)| {
        let place = (line.checked_sub(1)?, column.saturating_sub(1));
        let after = segments.partition_point(|segment| segment.generated <= place);
        // Before a line's first segment is only indentation, or the header.
        let on_line = |index: usize| segments.get(index).filter(|it| it.generated.0 == place.0);
        let segment =
            after.checked_sub(1).and_then(on_line).or(on_line(after).filter(|_| line > 1))?;
        let start = lines.byte_offset_at(segment.original.0 + 1, segment.original.1 + 1)?;
        let rest = &text[start as usize..];
        let word = rest.find(|letter| !is_identifier_part(letter)).unwrap_or(rest.len());
        Some(Span::sized(start, rest.ceil_char_boundary(word.max(1)).min(rest.len()) as u32))
    };
    let mut widen = Widen(locations.iter().map(token).collect());
    let starts = Vec::from_iter(widen.0.iter().flatten().map(|span| span.start));
    visit(text, filename, &starts, &mut widen);
    widen.0.into_iter().map(|span| Some(lines.range(span?))).collect()
}

/// The loop or function behind a `$viv.tick(mark)` in the linked form of `text`.
pub fn loop_range(text: &str, filename: &str, mark: u32) -> Option<Range> {
    let mut guarded = Guarded { mark, found: None };
    visit(text, filename, &[mark], &mut guarded);
    Some(LineIndex::new(text).range(guarded.found?))
}

/// A piece of code that the place of a fault or of an edit depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Syntax {
    /// A `for`, `while` or `do` statement.
    Loop,
    /// `children`, `props.children` or `this.props.children`.
    Children,
    /// The call in `onClick={save()}`, where the function was probably meant to be passed.
    CalledHandler,
}

/// What stands between two UTF-16 offsets of `text`, if it is one of those.
pub fn syntax_at(text: &str, filename: &str, start: u32, end: u32) -> Option<Syntax> {
    let lines = LineIndex::new(text);
    let span = Span::new(lines.byte_offset(start), lines.byte_offset(end.max(start)));
    let mut recognise = Recognise { span, handler: None, found: None };
    visit(text, filename, &[span.start], &mut recognise);
    recognise.found
}

/// The top-level component called `name`, or for `default` the default export.
///
/// Where that export only names a component, the range is the component's.
pub fn declaration_range(text: &str, filename: &str, name: &str) -> Option<Range> {
    let span = limits::with_stack(text.len(), || {
        let allocator = Allocator::default();
        let program = parse(&allocator, text, filename, Goal::Module).program;
        let (export, name) = match name {
            "default" => default_export(&program),
            _ => (None, Some(name)),
        };
        let components = components::declared(&program);
        components.iter().find(|it| Some(it.name) == name).map(|it| it.span).or(export)
    });
    Some(LineIndex::new(text).range(span?))
}

/// Where the default export is written, and the name that it stands for.
fn default_export<'a>(program: &Program<'a>) -> (Option<Span>, Option<&'a str>) {
    let name = |value: &Expression<'a>| Some(value.get_identifier_reference()?.name.as_str());
    let listed = |specifiers: &[ExportSpecifier<'a>]| {
        let found = specifiers.iter().find(|it| it.exported.name() == "default")?;
        Some((Some(found.span), Some(found.local.name().as_str())))
    };
    let written = program.body.iter().find_map(|statement| match statement {
        Statement::ExportDefaultDeclaration(it) => {
            Some((Some(it.span), it.declaration.as_expression().and_then(name)))
        }
        Statement::ExportNamedDeclaration(it) => listed(&it.specifiers),
        Statement::ExportFromDeclaration(it) => listed(&it.specifiers).map(|it| (it.0, None)),
        Statement::ExpressionStatement(it)
            if let Expression::AssignmentExpression(assignment) = &it.expression
                && assignment.left.span().source_text(program.source_text) == "module.exports" =>
        {
            Some((Some(it.span), name(&assignment.right)))
        }
        _ => None,
    });
    written.unwrap_or_else(|| (None, repair::default_export(program).0))
}

/// Where a stretch of code came from. Lines and columns count from 0.
pub(crate) struct Segment {
    pub generated: (u32, u32),
    pub original: (u32, u32),
}

/// The crate's whole-map reader would bring a URL parser into the wasm; its segment reader does not.
pub(crate) fn decode(mappings: &str) -> Option<Vec<Segment>> {
    let mut segments = Vec::new();
    let mut original = (0u32, 0u32);
    let moved = |from: u32, by: i64| {
        from.checked_add_signed(by.try_into().ok()?).filter(|&it| it < u32::MAX)
    };
    for (line, text) in mappings.split(';').enumerate() {
        let mut column = 0;
        for segment in text.split(',').filter(|segment| !segment.is_empty()) {
            let is_base64 =
                segment.bytes().all(|it| it.is_ascii_alphanumeric() || b"+/".contains(&it));
            let numbers = parse_vlq_segment(is_base64.then_some(segment)?).ok()?;
            column = moved(column, *numbers.first()?)?;
            if let [_, _, lines, columns, ..] = numbers[..] {
                original = (moved(original.0, lines)?, moved(original.1, columns)?);
                segments.push(Segment { generated: (line as u32, column), original });
            }
        }
    }
    Some(segments)
}

/// Of a page, it walks only the code at `offsets`.
fn visit(text: &str, filename: &str, offsets: &[u32], walker: &mut impl for<'a> Walker<'a>) {
    limits::with_stack(text.len(), || {
        if crate::IS_WHOLE
            && let kind = crate::kind_of(Some(filename), text)
            && kind != SourceKind::Script
        {
            return page::code_near(text, kind, offsets, &mut |program| walk(program, walker));
        }
        let allocator = Allocator::default();
        walk(&parse(&allocator, text, filename, Goal::Module).program, walker);
    });
}

/// Extends tokens to the expressions that they start.
struct Widen(Vec<Option<Span>>);

impl Walker<'_> for Widen {
    fn enter(&mut self, node: AstKind) {
        let (token, end) = match node {
            AstKind::CallExpression(call) => {
                let name = match call.callee.get_inner_expression() {
                    Expression::StaticMemberExpression(member) => member.property.span,
                    Expression::Identifier(name) => name.span,
                    _ => return,
                };
                // For a call of an import, engines point at the parenthesis.
                let parenthesis =
                    call.type_arguments.as_ref().map_or(call.callee.span(), |it| it.span).end;
                for span in self.0.iter_mut().flatten().filter(|span| span.start == parenthesis) {
                    span.start = name.start;
                }
                (name.start, call.span.end)
            }
            AstKind::NewExpression(_)
            | AstKind::ThrowStatement(_)
            | AstKind::JSXOpeningElement(_) => (node.span().start, node.span().end),
            _ => return,
        };
        for span in self.0.iter_mut().flatten().filter(|span| span.start == token) {
            span.end = span.end.max(end);
        }
    }
}

/// Finds the innermost loop or function around a mark.
struct Guarded {
    mark: u32,
    found: Option<Span>,
}

impl Walker<'_> for Guarded {
    fn enter(&mut self, node: AstKind) {
        let is_guarded = node.is_iteration_statement() || node.is_function_like();
        if is_guarded && (node.span().start..node.span().end).contains(&self.mark) {
            self.found = Some(node.span());
        }
    }
}

/// Finds the [`Syntax`] of a span.
struct Recognise {
    span: Span,
    /// Where the value of the last attribute such as `onClick` starts.
    handler: Option<u32>,
    found: Option<Syntax>,
}

impl Walker<'_> for Recognise {
    fn enter(&mut self, node: AstKind) {
        match node {
            AstKind::JSXAttribute(attribute)
                if let Some(JSXAttributeValue::ExpressionContainer(value)) = &attribute.value
                    && let Some(event) =
                        attribute.name.get_identifier().name.strip_prefix("on")
                    && event.starts_with(char::is_uppercase) =>
            {
                self.handler = Some(value.expression.span().start);
            }
            AstKind::CallExpression(call)
                if self.handler == Some(call.span.start)
                    && (call.span.start..=call.callee.span().end).contains(&self.span.start) =>
            {
                self.found = Some(Syntax::CalledHandler);
            }
            _ if node.span() != self.span => {}
            _ if node.is_iteration_statement() => self.found = Some(Syntax::Loop),
            AstKind::IdentifierReference(name) if name.name == "children" => {
                self.found = Some(Syntax::Children);
            }
            AstKind::StaticMemberExpression(member)
                if member.property.name == "children" && is_props(&member.object) =>
            {
                self.found = Some(Syntax::Children);
            }
            _ => {}
        }
    }
}

fn is_props(value: &Expression) -> bool {
    match value {
        Expression::StaticMemberExpression(member) => {
            member.property.name == "props"
                && matches!(member.object, Expression::ThisExpression(_))
        }
        other => other.is_specific_id("props"),
    }
}
