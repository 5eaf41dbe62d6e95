//! A text as a tree of what gaps stand among. A script's is its syntax tree; any other goes by indentation.

use std::ops::Range;

use oxc::allocator::Allocator;
use oxc::ast::AstKind;
use oxc::ast::ast::{Declaration, Expression, VariableDeclaration};
use oxc::span::{GetSpan, Span};
use viv_identity::{Walker, walk};
use viv_transform::limits;
use viv_transform::parse::{Goal, Parsed, parse};

use crate::text::{indent_of, is_blank, is_closer, is_comment};

const MAX_DEPTH: usize = 200;

#[derive(Default)]
pub struct Node {
    pub span: Range<usize>,
    /// Its kind, with an element's tag or a call's function.
    pub label: String,
    /// What no other node of its list is called, such as the name that it declares.
    pub name: Option<String>,
    /// Its opening, which others may share.
    pub head: Option<Range<usize>>,
    /// If its children are a list, the bytes that the list may fill, and whether commas part them.
    pub list: Option<(Range<usize>, bool)>,
    pub children: Vec<Node>,
}

pub fn is_script(name: &str) -> bool {
    let extension = name.rsplit_once('.').map_or("tsx", |it| it.1);
    ["tsx", "ts", "jsx", "js", "mts", "mjs", "cts", "cjs"].contains(&extension)
}

/// What `read` makes of a script, or the first error in it.
pub fn with_parsed<T>(
    name: &str,
    text: &str,
    read: impl FnOnce(&Parsed) -> T,
) -> Result<T, String> {
    limits::with_stack(text.len(), || {
        let allocator = Allocator::default();
        let parsed = parse(&allocator, text, name, Goal::Module);
        match parsed.problems.iter().find(|problem| problem.is_error()) {
            Some(problem) => Err(problem.message.clone()),
            None => Ok(read(&parsed)),
        }
    })
}

/// `None` if the text is not whole in its own language.
pub fn tree_of(name: &str, text: &str) -> Option<Node> {
    let whole = 0..text.len();
    let mut root =
        Node { span: whole.clone(), list: Some((whole.clone(), false)), ..Node::default() };
    if !is_script(name) {
        root.children = indented(text, whole)?;
        return Some(root);
    }
    let read = |parsed: &Parsed| {
        let mut builder = Builder { text, open: vec![root], skipped: 0 };
        walk(&parsed.program, &mut builder);
        let mut root = builder.open.swap_remove(0);
        // The walk passes over types.
        for statement in &parsed.program.body {
            let span = range(statement.span());
            let at = root.children.partition_point(|node| node.span.start < span.start);
            let is_walked = root.children.get(at).is_some_and(|node| node.span.start == span.start);
            let mut said = text[span.clone()].split(|it: char| !it.is_alphanumeric() && it != '_');
            let keyword = said.find(|word| *word != "export" && *word != "declare");
            if matches!(keyword, Some("interface" | "type" | "enum")) || !is_walked {
                let mut node =
                    indented(text, span.clone()).and_then(|mut it| it.pop()).unwrap_or_default();
                (node.span, node.name) = (span, said.next().map(|name| format!("type {name}")));
                root.children.splice(at..at + usize::from(is_walked), [node]);
            }
        }
        root
    };
    with_parsed(name, text, read).ok()
}

fn range(span: Span) -> Range<usize> {
    span.start as usize..span.end as usize
}

struct Builder<'t> {
    text: &'t str,
    open: Vec<Node>,
    /// How deep the walk is below the deepest node that is kept.
    skipped: usize,
}

fn is_transparent(node: AstKind) -> bool {
    matches!(node, AstKind::Program(_) | AstKind::ParenthesizedExpression(_))
}

impl<'a> Walker<'a> for Builder<'_> {
    fn enter(&mut self, node: AstKind<'a>) {
        if self.open.len() == MAX_DEPTH {
            self.skipped += 1;
        } else if !is_transparent(node) {
            self.open.push(describe(node, self.text));
        }
    }

    fn leave(&mut self, node: AstKind<'a>) {
        if self.skipped > 0 {
            self.skipped -= 1;
            return;
        }
        let Some(done) = self.open.pop_if(|_| !is_transparent(node)) else { return };
        let is_empty = matches!(node, AstKind::JSXExpressionContainer(it) if it.expression.as_expression().is_none());
        if let Some(parent) = self.open.last_mut().filter(|_| !done.span.is_empty() && !is_empty) {
            parent.children.push(done);
        }
    }
}

fn declared(variables: &VariableDeclaration) -> Option<String> {
    Some(variables.declarations.first()?.id.get_binding_identifiers().first()?.name.to_string())
}

fn describe(node: AstKind, text: &str) -> Node {
    let mut span = range(node.span());
    let code = |span: Span| span.source_text(text).to_owned();
    let inside = span.start + 1..span.end.saturating_sub(1).max(span.start + 1);
    let from_to = |first: Option<Span>, last: Option<Span>| Some(range(first?.merge(last?)));
    let (mut label, mut head) = ((node.ty() as u8).to_string(), None);
    match node {
        AstKind::JSXElement(it) => {
            label = format!("<{}", code(it.opening_element.name.span()));
            head = Some(range(it.opening_element.span));
        }
        AstKind::JSXText(_) => {
            let raw = &text[span.clone()];
            span.start += raw.len() - raw.trim_start().len();
            span.end = span.start + raw.trim().len();
        }
        AstKind::ExpressionStatement(it) => {
            if let Expression::CallExpression(call) = &it.expression {
                label = code(call.callee.span());
            }
        }
        AstKind::IfStatement(it) => head = Some(range(it.test.span())),
        AstKind::ObjectExpression(it) => head = it.properties.first().map(|it| range(it.span())),
        AstKind::JSXExpressionContainer(_) => {
            head = text[span.clone()].find('\n').map(|end| span.start..span.start + end);
        }
        _ => {}
    }
    let name = match node {
        AstKind::VariableDeclaration(it) => declared(it),
        AstKind::Function(it) => it.id.as_ref().map(|id| id.name.to_string()),
        AstKind::Class(it) => it.id.as_ref().map(|id| id.name.to_string()),
        AstKind::ExportDeclaration(it) => match &it.declaration {
            Declaration::VariableDeclaration(variables) => declared(variables),
            other => other.id().map(|id| id.name.to_string()),
        },
        AstKind::ImportDeclaration(it) => Some(format!("import {}", it.source.value)),
        AstKind::ImportSpecifier(it) => Some(it.local.name.to_string()),
        AstKind::ObjectProperty(it) => Some(code(it.key.span())),
        AstKind::BindingProperty(it) => Some(code(it.key.span())),
        AstKind::MethodDefinition(it) => Some(code(it.key.span())),
        AstKind::PropertyDefinition(it) => Some(code(it.key.span())),
        AstKind::JSXAttribute(it) => Some(code(it.name.span())),
        AstKind::SwitchCase(it) => {
            Some(it.test.as_ref().map_or(String::new(), |test| code(test.span())))
        }
        AstKind::ExportDefaultDeclaration(_)
        | AstKind::ReturnStatement(_)
        | AstKind::JSXOpeningElement(_)
        | AstKind::JSXClosingElement(_) => Some(label.clone()),
        _ => None,
    };
    let list = match node {
        AstKind::BlockStatement(_) | AstKind::FunctionBody(_) | AstKind::ClassBody(_) => {
            Some((inside, false))
        }
        AstKind::ObjectExpression(_) | AstKind::ArrayExpression(_) | AstKind::ObjectPattern(_) => {
            Some((inside, true))
        }
        AstKind::JSXElement(it) => it.closing_element.as_ref().map(|_| (span.clone(), false)),
        AstKind::JSXFragment(_) => Some((span.clone(), false)),
        AstKind::JSXOpeningElement(it) => {
            from_to(Some(it.name.span()), it.attributes.last().map(GetSpan::span))
                .map(|it| (it, false))
        }
        AstKind::SwitchStatement(it) => {
            from_to(it.cases.first().map(GetSpan::span), it.cases.last().map(GetSpan::span))
                .map(|it| (it, false))
        }
        AstKind::ImportDeclaration(it) => {
            let braces = text[span.clone()]
                .find('{')
                .zip(text[span.start..it.source.span.start as usize].rfind('}'));
            braces.map(|(open, close)| (span.start + open + 1..span.start + close, true))
        }
        _ => None,
    };
    Node { span, label, name, head, list, children: Vec::new() }
}

/// A line owns those that are indented under it, and the one that closes it. `None` if a closer has no opener.
fn indented(text: &str, within: Range<usize>) -> Option<Vec<Node>> {
    let mut open = vec![(0, Node::default())];
    let close = |open: &mut Vec<(usize, Node)>| {
        let (_, node) = open.pop()?;
        let parent = &mut open.last_mut()?.1;
        parent.span.end = node.span.end;
        parent.children.push(node);
        Some(())
    };
    let mut at = within.start;
    for line in text[within].split_inclusive('\n') {
        let depth = indent_of(line).len() + 1;
        let span = at + depth - 1..at + line.trim_end().len();
        at += line.len();
        if is_blank(line) || is_comment(line) {
            continue;
        }
        let keeps = usize::from(is_closer(line));
        while open.last()?.0 >= depth + keeps {
            close(&mut open)?;
        }
        if is_closer(line) {
            let (_, node) = open.last_mut().filter(|it| it.0 == depth)?;
            node.span.end = span.end;
            node.list = node.head.as_ref().map(|head| (head.end..span.start, false));
        } else if open.len() < MAX_DEPTH {
            let line = line.trim();
            let first = line.split([' ', '>', '(', '.']).next().unwrap_or(line);
            // A rule's selector, a property or a function.
            let name = line.strip_suffix('{').or(line.split_once(':').map(|it| it.0));
            let name = name
                .filter(|_| !line.starts_with('<') && line != "{")
                .map(|it| it.trim().to_owned());
            let head = Some(span.clone());
            open.push((
                depth,
                Node { span, label: first.to_owned(), name, head, ..Node::default() },
            ));
        }
    }
    while open.len() > 1 {
        close(&mut open)?;
    }
    Some(open.pop()?.1.children)
}
