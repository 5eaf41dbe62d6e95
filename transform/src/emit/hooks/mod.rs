//! Tells the runtime which hook the source is calling, and what code gave a component its props. With
//! that it knows a hook across edits, and whether an edit has changed it.
//!
//! ```text
//! useState(ITEMS)       useState(ITEMS,...$viv.hook(0))
//! <List rows={rows} />  $viv.jsx(List, $viv.props(0,{rows: rows}), …)
//!                       $viv.hooks([["App",[[0,"useState",["items"],3,[[7]]]]]],[[["rows",[8]]]]);
//! ```
//!
//! The last comes before the `yield`. It lists the calls of each function, and then each element's props.

mod flow;

use std::collections::{BTreeMap, BTreeSet};

use oxc::ast::ast::*;
use oxc::span::{GetSpan, Span};
use rustc_hash::FxHashMap;

use super::Emitter;
use crate::interface::Target;
use crate::print::quoted;
use flow::{Flow, Read};

#[derive(Default)]
pub(super) struct Marks<'a> {
    calls: Vec<Call<'a>>,
    /// The props of each element that are no literals, by name. A spread's is `...`.
    elements: Vec<Vec<(&'a str, Input)>>,
}

struct Call<'a> {
    span: Span,
    callee: String,
    /// The top-level name that it is written under.
    definition: &'a str,
    arguments: Vec<Input>,
}

/// An argument or a prop, with the number of its hash.
#[derive(Clone, Copy)]
struct Input(Span, Option<u32>);

impl<'a> Emitter<'_, 'a> {
    /// Call it when the arguments have been written.
    #[inline(never)]
    pub(super) fn mark_hook(&mut self, call: &CallExpression<'a>) {
        if !self.definitions.is_on || self.depth.0 == 0 {
            return;
        }
        let Some(callee) = self.callee_name(call).filter(|name| is_hook(name)) else { return };
        let (span, callee) = (call.span, callee.to_owned());
        // After the last argument there may be a comma already.
        match call.arguments.last() {
            Some(last) => self.out.insert(last.span().end, ",...$viv.hook("),
            None => self.out.insert(span.end - 1, "...$viv.hook("),
        }
        self.out.write_number(self.marks.calls.len() as u32);
        self.out.write(")");
        let arguments = call.arguments.iter().map(|it| self.input(it.span())).collect();
        let definition = self.definitions.note_hook();
        self.marks.calls.push(Call { span, callee, definition, arguments });
    }

    /// Call it before an element's props are written. Returns what goes after them.
    pub(super) fn mark_props(&mut self, opening: &JSXOpeningElement<'a>) -> &'static str {
        if !self.definitions.is_on || !self.is_own_tag(&opening.name) {
            return "";
        }
        let props = opening.attributes.iter().filter_map(|item| match item {
            JSXAttributeItem::SpreadAttribute(it) => Some(("...", it.argument.span())),
            JSXAttributeItem::Attribute(it) => {
                let name = it.name.as_identifier()?.name.as_str();
                let JSXAttributeValue::ExpressionContainer(value) = it.value.as_ref()? else {
                    return None;
                };
                let value = value.expression.as_expression()?;
                (name != "key" && !value.is_literal()).then(|| (name, value.span()))
            }
        });
        let props: Vec<_> = props.map(|(name, span)| (name, self.input(span))).collect();
        if props.is_empty() {
            return "";
        }
        self.out.write("$viv.props(");
        self.out.write_number(self.marks.elements.len() as u32);
        self.out.write(",");
        self.marks.elements.push(props);
        ")"
    }

    /// The call of `$viv.hooks`, if anything has been marked.
    pub(super) fn list_marks(&self, program: &Program<'a>) -> String {
        let Marks { calls, elements } = &self.marks;
        if calls.is_empty() && elements.is_empty() {
            return String::new();
        }
        let numbers: FxHashMap<_, _> = calls.iter().map(|call| call.span).zip(0..).collect();
        let flow = Flow::of(program, self.scoping, &numbers);
        let input = |&Input(span, hash): &Input| {
            let (hash, reads) = (hash.map_or(-1, i64::from), flow.reads(span));
            if reads.parameters.is_empty() && reads.results.is_empty() {
                return format!("[{hash}]");
            }
            format!("[{hash},{},{}]", list_reads(&reads.parameters), list_reads(&reads.results))
        };

        let mut functions: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (number, call) in calls.iter().enumerate() {
            let symbols = flow.bound.get(&call.span).map_or(&[][..], Vec::as_slice);
            let names = list(symbols.iter().map(|&it| quoted(self.scoping.symbol_name(it))));
            let uses = symbols.iter().map(|&it| self.scoping.get_resolved_reference_ids(it).len());
            let (callee, uses) = (quoted(&call.callee), uses.sum::<usize>());
            let arguments = list(call.arguments.iter().map(input));
            let function = flow.outermost.partition_point(|&start| start <= call.span.start);
            let site = format!("[{number},{callee},{names},{uses},{arguments}]");
            functions.entry((function, call.definition)).or_default().push(site);
        }
        let functions = functions
            .into_iter()
            .map(|((_, name), sites)| format!("[{},{}]", quoted(name), list(sites.into_iter())));
        let prop = |(name, value): &(&str, Input)| format!("[{},{}]", quoted(name), input(value));
        let elements = elements.iter().map(|props| list(props.iter().map(prop)));
        format!("$viv.hooks({},{});", list(functions), list(elements))
    }

    fn input(&mut self, span: Span) -> Input {
        Input(span, self.hash_number(span))
    }

    /// Whether the tag may be one of the source's components or contexts.
    fn is_own_tag(&self, tag: &JSXElementName<'a>) -> bool {
        let name = match tag {
            JSXElementName::IdentifierReference(name) => Some(&**name),
            JSXElementName::MemberExpression(member) => member.get_identifier(),
            _ => None,
        };
        name.and_then(|name| self.symbol(name)).is_some_and(|symbol| {
            let dependency = self.import_of(symbol).map(|it| &self.interface.dependencies[it.0]);
            dependency.is_none_or(|it| matches!(it.target, Target::File(_)))
        })
    }
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}

fn list_reads(reads: &BTreeSet<Read>) -> String {
    list(reads.iter().map(|(at, member)| match member {
        Some(member) => format!("[{at},{}]", quoted(member)),
        None => format!("[{at}]"),
    }))
}

/// `use` holds no state, but what it reads of a context may change with an edit.
fn is_hook(name: &str) -> bool {
    let is_start = |letter: char| letter.is_uppercase() || letter.is_ascii_digit();
    name.strip_prefix("use").is_some_and(|rest| rest.is_empty() || rest.starts_with(is_start))
}
