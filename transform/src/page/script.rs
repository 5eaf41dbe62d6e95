//! One script or handler of a page, as guarded code.
//!
//! The code counts its lines, marks and sites from its own start. So it stays the same, byte for
//! byte, while the markup around it is edited, and the frame can let it run on.

use std::borrow::Cow;

use oxc::allocator::Allocator;
use oxc::ast::ast::{Expression, Program, Statement};
use oxc::span::{GetSpan, SourceType, Span};
use percent_encoding::percent_decode_str;
use viv_identity::LineIndex;
use viv_identity::markup::{Attribute, Element};
use viv_profiles::SourceKind;

use super::written::{self, Hook, Written};
use super::{Read, tags};
use crate::diagnostics::in_order;
use crate::emit::page::PageCode;
use crate::emit::{Form, Settings};
use crate::interface::Target;
use crate::kind::{self, starts_with};
use crate::parse::{Goal, parse_script};
use crate::pipeline::tree::Tree;
use crate::{Problem, ScriptResult, capabilities, limits};

const SCHEME: &str = "javascript:";

/// The types that browsers run as classic scripts, after `text/` or `application/`.
const SCRIPT_TYPES: &str = "javascript ecmascript x-javascript x-ecmascript jscript";

/// How a browser runs a piece of code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    Classic,
    Module,
    /// As the body of a function.
    Handler,
}

/// A piece of code in a file.
#[derive(Clone, Copy)]
pub(super) struct Code<'c> {
    pub text: &'c str,
    /// Where it starts in its file.
    pub base: u32,
    pub sort: Sort,
    pub language: SourceType,
    /// What the frame knows it by. Without one, it has no sites and its guards name no place.
    pub key: Option<&'c str>,
}

/// A script, with its places counted from the start of its file. Its elements have no parents yet.
#[derive(Default)]
pub(super) struct Compiled {
    pub read: Read,
    pub is_ok: bool,
    /// Whether it does nothing but set `tailwind.config`.
    pub configures: bool,
}

/// Without `resolve`, only the sites are found.
pub(super) fn compile(
    allocator: &Allocator,
    code: Code,
    filename: &str,
    resolve: Option<&dyn Fn(&str) -> Target>,
) -> Compiled {
    let mut compiled = Compiled::default();
    let goal = if code.sort == Sort::Handler { Goal::FunctionBody } else { Goal::Module };
    let language =
        code.language.with_module(code.sort == Sort::Module).with_script(code.sort != Sort::Module);
    let parsed = parse_script(allocator, code.text, language, goal);
    if let Some(mut tree) = Tree::of(allocator, parsed, goal, &mut compiled.read.problems) {
        let has_sites = code.sort != Sort::Handler && code.key.is_some();
        let sites = if has_sites {
            written::find(&tree.program, &tree.scoping, code.base)
        } else {
            Vec::new()
        };
        compiled.configures = only_configures(&tree.program);
        if let Some(resolve) = resolve {
            emit(&mut tree, code, &sites, filename, resolve, &mut compiled.read);
        }
        compiled.read.elements = sites.into_iter().map(|site| site.element).collect();
    }
    let Read { problems, interface, .. } = &mut compiled.read;
    compiled.is_ok = !problems.iter().any(Problem::is_error);
    let dependencies = interface.dependencies.iter_mut();
    let imports = dependencies
        .flat_map(|it| it.names.iter_mut().map(|name| &mut name.span).chain([&mut it.span]));
    for span in problems.iter_mut().map(|it| &mut it.span).chain(imports) {
        *span = span.move_right(code.base);
    }
    compiled
}

fn emit(
    tree: &mut Tree,
    code: Code,
    sites: &[Written],
    filename: &str,
    resolve: &dyn Fn(&str) -> Target,
    read: &mut Read,
) {
    let key = code.key.unwrap_or_default();
    let mut page =
        PageCode { key, is_classic: code.sort != Sort::Module, makers: Default::default() };
    let mut stamps = Vec::new();
    for (number, site) in sites.iter().enumerate() {
        match site.hook {
            Hook::Maker(span) => _ = page.makers.insert(span, number as u32),
            // With no quotes it fits in any string. A `/` after it would be part of it.
            Hook::Stamp(at) => {
                let gap = if code.text[at as usize..].starts_with(['/', '\\']) { " " } else { "" };
                stamps.push((at, format!(" data-viv-at={key}:{number}{gap}")));
            }
        }
    }
    read.capabilities = capabilities::find(&tree.program, &tree.scoping);
    tree.use_global_react();
    let settings = Settings {
        resolve,
        has_sites: code.key.is_some(),
        page: Some(&page),
        ..Settings::plain(Form::Linked)
    };
    let mut emitted = tree.emit(settings, &mut read.problems);
    read.mentions = emitted.mentions.iter().map(|&name| name.to_owned()).collect();
    read.interface = emitted.interface;
    if read.problems.iter().any(Problem::is_error) {
        return;
    }
    if tree.origin().is_none() {
        emitted.out.insert_in_copies(&stamps);
    }
    read.module = tree.print(emitted.out, filename, &LineIndex::new(code.text), false).module;
}

fn only_configures(program: &Program) -> bool {
    let configures = |statement: &Statement| {
        let Statement::ExpressionStatement(statement) = statement else { return false };
        let Expression::AssignmentExpression(assignment) = &statement.expression else {
            return false;
        };
        assignment.left.span().source_text(program.source_text).ends_with("tailwind.config")
    };
    !program.body.is_empty() && program.body.iter().all(configures)
}

/// How a `<script>` is run, and in which language. `None` for a block of data.
pub(super) fn sort_of(element: &Element) -> Option<(Sort, SourceType)> {
    let kind = element.value("type").unwrap_or_default().to_ascii_lowercase();
    let name = kind.strip_prefix("text/").or(kind.strip_prefix("application/"));
    Some(match (&*kind, name) {
        ("module", _) => (Sort::Module, SourceType::mjs()),
        // Babel in the page would compile these.
        (_, Some("babel" | "jsx")) => {
            let is_module = element.value("data-type") == Some("module");
            let has_types =
                element.value("data-presets").is_some_and(|it| it.contains("typescript"));
            let language = if has_types { SourceType::tsx() } else { SourceType::jsx() };
            (if is_module { Sort::Module } else { Sort::Classic }, language)
        }
        _ if kind.is_empty() || name.is_some_and(|it| tags::lists(SCRIPT_TYPES, it)) => {
            (Sort::Classic, SourceType::mjs())
        }
        _ => return None,
    })
}

/// Where the code of an inline `<script>` is. In SVG it may be marked as character data.
pub(super) fn inline_span(element: &Element, text: &str) -> Span {
    let code = element.content.source_text(text);
    let inside = code.trim().strip_prefix("<![CDATA[").and_then(|it| it.strip_suffix("]]>"));
    inside.map_or(element.content, |inside| {
        let start = element.content.end as usize - code.trim_start().len() + "<![CDATA[".len();
        Span::sized(start as u32, inside.len() as u32)
    })
}

/// The code of an `on…` attribute or a `javascript:` link, and about where it starts.
pub(super) fn handler_of<'h>(
    attribute: &'h Attribute,
    text: &'h str,
) -> Option<(Cow<'h, str>, u32)> {
    let written = attribute.written.source_text(text);
    let value = if written.contains('&') { &attribute.value } else { written };
    if attribute.name.len() > 4 && attribute.name.starts_with("on") {
        return Some((value.into(), attribute.written.start));
    }
    let is_link = matches!(&*attribute.name, "href" | "xlink:href" | "action" | "formaction");
    let code = link_code(value).filter(|_| is_link)?;
    let start =
        attribute.written.start as usize + value.len() - value.trim_start().len() + SCHEME.len();
    Some((code, text.floor_char_boundary(start) as u32))
}

fn link_code(address: &str) -> Option<Cow<'_, str>> {
    let address = address.trim_start();
    starts_with(address, SCHEME)
        .then(|| percent_decode_str(&address[SCHEME.len()..]).decode_utf8_lossy())
}

/// Guards a handler that a page's script has written, which is only known when the page runs.
///
/// `text` is the value of an `on…` attribute, or a `javascript:` address. The code is the body of a
/// function. It has no place in any source, and can import nothing.
pub fn compile_handler(text: &str) -> ScriptResult {
    const NAME: &str = "handler.js";
    let text = link_code(text).unwrap_or(text.into());
    let Read { problems, module, .. } = match limits::check(&text) {
        _ if !crate::IS_WHOLE => Read { problems: vec![super::not_built()], ..Read::default() },
        Some(problem) => Read { problems: vec![problem], ..Read::default() },
        None => limits::with_stack(text.len(), || {
            let code = Code {
                text: &text,
                base: 0,
                sort: Sort::Handler,
                language: SourceType::mjs(),
                key: None,
            };
            compile(&Allocator::default(), code, NAME, Some(&|_| Target::Unknown)).read
        }),
    };
    let (ok, lines) = (!problems.iter().any(Problem::is_error), LineIndex::new(&text));
    let problems = in_order(problems.into_iter().map(|problem| (0, problem)).collect());
    let diagnostics =
        problems.into_iter().map(|(_, problem)| problem.locate(NAME, &lines)).collect();
    ScriptResult { ok, code: module.code, diagnostics }
}

/// Calls `visit` with each script and handler of a page that holds one of `offsets`. The spans of
/// the tree are those of the page.
pub(crate) fn code_near(
    text: &str,
    kind: SourceKind,
    offsets: &[u32],
    visit: &mut dyn FnMut(&Program),
) {
    let (content, _) = kind::content(text, kind);
    for element in tags::read(content.source_text(text), content.start).elements {
        let script = sort_of(&element).filter(|_| element.tag == "script");
        let script = script.map(|(sort, language)| (inline_span(&element, text), sort, language));
        let handlers = element.attributes.iter().filter_map(|attribute| {
            let start = handler_of(attribute, text)?.1;
            Some((
                Span::new(start, attribute.written.end.max(start)),
                Sort::Handler,
                SourceType::mjs(),
            ))
        });
        for (span, sort, language) in handlers.chain(script) {
            if offsets.iter().any(|offset| (span.start..span.end).contains(offset)) {
                let (allocator, code) = (
                    Allocator::default(),
                    " ".repeat(span.start as usize) + span.source_text(text),
                );
                let language =
                    language.with_module(sort == Sort::Module).with_script(sort != Sort::Module);
                visit(&parse_script(&allocator, &code, language, Goal::FunctionBody).program);
            }
        }
    }
}
