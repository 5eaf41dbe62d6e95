//! The sites of a script: the markup in its strings, and the statements that make elements.
//!
//! ```text
//! '<li class="' + kind + '">'       '<li data-viv-at=0:1 class="' + kind + '">'
//! row = table.insertRow()           $viv.made($viv.making("0:2"),(row = table.insertRow()))
//! ```

use std::sync::Arc;

use oxc::ast::AstKind;
use oxc::ast::ast::*;
use oxc::semantic::Scoping;
use oxc::span::{GetSpan, Span};
use rustc_hash::FxHashSet;
use viv_identity::markup::{Element, Form, Text};
use viv_identity::{Walker, walk};

use super::flow::exposed_strings;
use super::tags::{self, lists};
use crate::limits::MAX_ELEMENTS;

/// Functions and methods that make elements, of the DOM and of the usual libraries.
const MAKERS: &str = "createElement createElementNS cloneNode importNode insertRow insertCell \
    createTHead createTBody createTFoot createCaption insertAdjacentHTML setHTMLUnsafe \
    createContextualFragment parseFromString write writeln createIcons createCanvas newPlot \
    highlightElement highlightAll renderMathInElement";
/// They do in d3 and jQuery, where their argument is a string.
const STRING_MAKERS: &str = "append prepend insert join html $ jQuery";
/// The ends of the names of classes that make elements.
const MAKING_CLASSES: [&str; 6] = ["Renderer", "GUI", "Stats", "Image", "Option", "Audio"];

/// Stands for each byte of an expression among strings. It is text, and starts no tag.
const FILLER: u8 = 1;

/// A site of a script, and what tells the frame of it.
pub(super) struct Written {
    pub element: Element,
    pub hook: Hook,
}

#[derive(Clone, Copy)]
pub(super) enum Hook {
    /// Where an attribute can go into its start tag.
    Stamp(u32),
    /// The expression that makes it.
    Maker(Span),
}

/// In source order, and without parents. The script starts at the byte `base` of its file: the
/// elements' places count from the file's start, and those of the hooks from the script's.
pub(super) fn find(program: &Program, scoping: &Scoping, base: u32) -> Vec<Written> {
    let mut finder = Finder {
        code: program.source_text,
        base,
        exposed: exposed_strings(program, scoping),
        joined: FxHashSet::default(),
        holders: Vec::new(),
        functions: Vec::new(),
        found: Vec::new(),
    };
    walk(program, &mut finder);
    let mut found = finder.found;
    found.sort_by_key(|it| (it.element.span.start, std::cmp::Reverse(it.element.span.end)));
    found
}

/// Gives each element as its parent the innermost that lies around it. `first` is the index that the
/// first of them has in its file, and `outer` the parent of those that none holds.
pub(super) fn nest(elements: &mut [Element], first: u32, outer: Option<u32>) {
    let mut open: Vec<(u32, u32)> = Vec::new();
    for (index, element) in elements.iter_mut().enumerate() {
        while open.pop_if(|it| it.1 <= element.span.start).is_some() {}
        element.parent = open.last().map(|it| it.0).or(outer);
        open.push((first + index as u32, element.span.end));
    }
}

struct Finder<'a> {
    code: &'a str,
    base: u32,
    exposed: FxHashSet<u32>,
    /// The strings and sums that are part of a sum that has been read.
    joined: FxHashSet<Span>,
    holders: Vec<Holder>,
    /// The named functions around the walk's place.
    functions: Vec<Arc<str>>,
    found: Vec<Written>,
}

/// A statement, or the body of an arrow function, with the expression that it evaluates.
struct Holder {
    statement: Span,
    /// `None` where there is nothing to wrap, or it has been.
    value: Option<Span>,
}

impl<'a> Walker<'a> for Finder<'a> {
    fn enter(&mut self, node: AstKind<'a>) {
        if let Some(name) = function_name(node) {
            self.functions.push(name.into());
        }
        self.holders.extend(holder(node));
        // A declaration of one variable is that variable's statement.
        if let AstKind::VariableDeclarator(_) = node
            && let [.., Holder { statement: whole, .. }, own] = &mut self.holders[..]
            && !whole.is_empty()
        {
            own.statement = *whole;
        }
        match node {
            _ if self.found.len() > MAX_ELEMENTS => {}
            AstKind::CallExpression(call) if is_maker(call) => {
                self.make(tag_among(&call.arguments))
            }
            AstKind::NewExpression(new)
                if let Some(name) = last_name(&new.callee)
                    && MAKING_CLASSES.iter().any(|end| name.ends_with(end)) =>
            {
                self.make(None);
            }
            AstKind::AssignmentExpression(it)
                if let AssignmentTarget::StaticMemberExpression(target) = &it.left
                    && matches!(target.property.name.as_str(), "innerHTML" | "outerHTML")
                    && !matches!(it.right, Expression::StringLiteral(_)) =>
            {
                self.make(None);
            }
            AstKind::Directive(it) => _ = self.joined.insert(it.expression.span),
            _ if self.joined.contains(&node.span()) => {}
            AstKind::StringLiteral(it) => self.read(Chain::default().with_string(it)),
            AstKind::TemplateLiteral(it) => self.read(Chain::default().with_template(it)),
            AstKind::BinaryExpression(sum) if sum.operator == BinaryOperator::Addition => {
                let chain = self.join(sum);
                self.read(chain);
            }
            _ => {}
        }
    }

    fn leave(&mut self, node: AstKind<'a>) {
        if holder(node).is_some() {
            self.holders.pop();
        }
        if function_name(node).is_some() {
            self.functions.pop();
        }
    }
}

impl<'a> Finder<'a> {
    fn function(&self) -> Arc<str> {
        self.functions.last().cloned().unwrap_or_default()
    }

    /// Makes a site of the statement that the walk is in.
    fn make(&mut self, tag: Option<&str>) {
        let function = self.function();
        let Some(holder) = self.holders.last_mut() else { return };
        let Some(value) = holder.value.take() else { return };
        let span = holder.statement.move_right(self.base);
        // Its markup, if it has any, is no part of what it says itself.
        let head = holder
            .statement
            .source_text(self.code)
            .split(['`', '<', '\n'])
            .next()
            .unwrap_or_default();
        let text = Text { span: Span::sized(span.start, head.len() as u32), computed: None };
        let element = Element {
            tag: tag.unwrap_or("script").to_ascii_lowercase(),
            form: Form::Statement,
            span,
            opening: span,
            is_whole: true,
            texts: vec![text],
            function,
            ..Element::default()
        };
        self.found.push(Written { element, hook: Hook::Maker(value) });
    }

    /// The operands of `a + b + c`, which may be thousands.
    fn join(&mut self, sum: &BinaryExpression<'a>) -> Chain {
        let (mut chain, mut pending) = (Chain::default(), vec![&sum.right, &sum.left]);
        while let Some(operand) = pending.pop() {
            chain = match operand {
                Expression::BinaryExpression(it) if it.operator == BinaryOperator::Addition => {
                    pending.extend([&it.right, &it.left]);
                    chain
                }
                Expression::StringLiteral(it) => chain.with_string(it),
                Expression::TemplateLiteral(it) => chain.with_template(it),
                other => {
                    chain.expressions.push(other.span());
                    continue;
                }
            };
            self.joined.insert(operand.span());
        }
        chain
    }

    fn read(&mut self, chain: Chain) {
        let (code, base) = (self.code, self.base);
        let has_tag = chain.strings.iter().any(|it| it.0.source_text(code).contains('<'));
        if !has_tag || chain.starts.iter().any(|start| self.exposed.contains(start)) {
            return;
        }
        let start = chain.strings[0].0.start;
        let elements = tags::read(&chain.masked(code), base + start).elements;
        // A whole document is for another window, or for a file.
        if elements.iter().any(|it| matches!(&*it.tag, "html" | "head" | "body")) {
            return;
        }
        let strings = chain.strings.iter().map(|&(span, quote)| (span.move_right(base), quote));
        let (form, function) = (Form::Quoted(strings.collect()), self.function());
        let computed = |span: Span| {
            let at = chain.expressions.partition_point(|it| base + it.end <= span.start);
            chain.expressions.get(at).map(|it| it.move_right(base)).filter(|it| it.start < span.end)
        };
        for mut element in elements {
            let Some(at) = chain.stamp_place(code, element.opening.start - base, &element.tag)
            else {
                continue;
            };
            for attribute in &mut element.attributes {
                attribute.computed = computed(attribute.span);
            }
            for text in &mut element.texts {
                text.computed = computed(text.span);
            }
            // `<\/p>` was read as ` </p>`.
            if code.as_bytes().get((element.content.end - base) as usize) == Some(&b'\\')
                && element.content.end > element.content.start
                && element.content.end < element.span.end
            {
                element.content.end -= 1;
            }
            (element.form, element.function) = (form.clone(), Arc::clone(&function));
            self.found.push(Written { element, hook: Hook::Stamp(at) });
        }
    }
}

/// Strings that are joined, and the expressions among them.
#[derive(Default)]
struct Chain {
    /// The inside of each string, or of each part of a template, and its quote.
    strings: Vec<(Span, char)>,
    expressions: Vec<Span>,
    /// Where each literal starts.
    starts: Vec<u32>,
}

impl Chain {
    fn with_string(mut self, string: &StringLiteral) -> Self {
        let quote = string.raw.and_then(|raw| raw.chars().next()).unwrap_or('"');
        self.strings.push((string.span.shrink(1), quote));
        self.starts.push(string.span.start);
        self
    }

    fn with_template(mut self, template: &TemplateLiteral) -> Self {
        self.strings.extend(template.quasis.iter().map(|part| (part.span, '`')));
        self.expressions.extend(template.expressions.iter().map(GetSpan::span));
        self.starts.push(template.span.start);
        self
    }

    /// The markup that the strings make, with every byte where it is in `code`.
    fn masked(&self, code: &str) -> String {
        let mut bytes = Vec::new();
        let mut at = self.strings[0].0.start;
        for &(span, _) in &self.strings {
            let next = self.expressions.get(self.expressions.partition_point(|it| it.start < at));
            let is_computed = next.is_some_and(|it| it.start < span.start);
            let filler = if is_computed { FILLER } else { b' ' };
            bytes.resize(bytes.len() + (span.start - at) as usize, filler);
            let mut from = bytes.len();
            bytes.extend_from_slice(span.source_text(code).as_bytes());
            while let Some(found) = memchr::memchr(b'\\', &bytes[from..]) {
                let escape = from + found;
                from = (escape + 2).min(bytes.len());
                match bytes.get(escape + 1) {
                    Some(b'/') if escape > 0 && bytes[escape - 1] == b'<' => {
                        bytes[escape - 1..=escape].copy_from_slice(b" <");
                    }
                    Some(b'"' | b'\'') if bytes[..escape].ends_with(b"=") => bytes[escape] = b' ',
                    Some(b'n' | b'r' | b't' | b'\n' | b'\r') => bytes[escape..from].fill(b' '),
                    _ => {}
                }
            }
            at = span.end;
        }
        String::from_utf8(bytes).unwrap_or_default()
    }

    /// The end of the name of the tag at `start`, if the same string shows that the name ends there.
    fn stamp_place(&self, code: &str, start: u32, tag: &str) -> Option<u32> {
        let end = start + 1 + tag.len() as u32;
        let (string, _) = self.strings.get(self.strings.partition_point(|it| it.0.end <= start))?;
        let is_name = tag.bytes().all(|it| it.is_ascii_alphanumeric() || b"-:".contains(&it));
        let is_here = code.as_bytes().get(start as usize) == Some(&b'<');
        (is_name && is_here && end < string.end).then_some(end)
    }
}

fn holder(node: AstKind) -> Option<Holder> {
    let (statement, value) = match node {
        AstKind::ExpressionStatement(it) => (it.span, Some(&it.expression)),
        AstKind::ReturnStatement(it) => (it.span, it.argument.as_ref()),
        AstKind::VariableDeclaration(it) if it.declarations.len() == 1 => (it.span, None),
        AstKind::VariableDeclaration(_) => (Span::empty(0), None),
        AstKind::VariableDeclarator(it) => (it.span, it.init.as_ref()),
        AstKind::PropertyDefinition(it) => (it.span, it.value.as_ref()),
        AstKind::ArrowFunctionExpression(it) if let Some(body) = it.body.as_expression() => {
            (body.span(), Some(body))
        }
        AstKind::ArrowFunctionExpression(_) | AstKind::Function(_) | AstKind::Class(_) => {
            (node.span(), None)
        }
        _ => return None,
    };
    Some(Holder { statement, value: value.map(GetSpan::span) })
}

fn function_name(node: AstKind<'_>) -> Option<&str> {
    match node {
        AstKind::Function(function) => Some(function.id.as_ref()?.name.as_str()),
        AstKind::VariableDeclarator(it) if it.init.as_ref()?.is_function() => {
            Some(it.id.get_binding_identifier()?.name.as_str())
        }
        AstKind::MethodDefinition(it) if let PropertyKey::StaticIdentifier(name) = &it.key => {
            Some(name.name.as_str())
        }
        _ => None,
    }
}

fn is_maker(call: &CallExpression) -> bool {
    let Some(name) = last_name(&call.callee) else { return false };
    match (name, call.arguments.first()) {
        ("$" | "jQuery", Some(Argument::StringLiteral(it))) => it.value.starts_with('<'),
        ("join", Some(Argument::StringLiteral(it))) => is_tag(&it.value),
        ("html", Some(_)) => true,
        // An axis of d3.
        ("call", Some(Argument::CallExpression(_) | Argument::Identifier(_))) => {
            call.callee.as_member_expression().is_some_and(|it| it.object().is_call_expression())
        }
        (_, Some(Argument::StringLiteral(_) | Argument::TemplateLiteral(_)))
            if lists(STRING_MAKERS, name) =>
        {
            !matches!(name, "join" | "$" | "jQuery")
        }
        _ => lists(MAKERS, name),
    }
}

fn last_name<'a>(callee: &Expression<'a>) -> Option<&'a str> {
    match callee.get_inner_expression() {
        Expression::Identifier(name) => Some(name.name.as_str()),
        Expression::StaticMemberExpression(member) => Some(member.property.name.as_str()),
        _ => None,
    }
}

/// The `li` of `createElement("li")`.
fn tag_among<'a>(arguments: &[Argument<'a>]) -> Option<&'a str> {
    match arguments.last()? {
        Argument::StringLiteral(it) if is_tag(&it.value) => Some(it.value.as_str()),
        _ => None,
    }
}

fn is_tag(text: &str) -> bool {
    text.starts_with(|it: char| it.is_ascii_alphabetic())
        && text.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-')
}
