//! The body of an async function in TypeScript, as JavaScript on the same lines.

use oxc::allocator::Allocator;
use oxc::ast::AstKind;
use oxc::span::Span;
use viv_identity::{LineIndex, Walker, walk};

use crate::diagnostics::in_order;
use crate::emit::{Form, Settings};
use crate::lowered::Origin;
use crate::parse::Goal;
use crate::pipeline::tree::Tree;
use crate::{Problem, ScriptResult, limits};

const FILENAME: &str = "script.ts";

/// Erases the types of a script, so that an error's line in the output is its line in `source`.
pub fn transform_script(source: &str) -> ScriptResult {
    let lines = LineIndex::new(source);
    let mut problems = Vec::new();
    let code = limits::with_stack(source.len(), || {
        let allocator = Allocator::default();
        let mut tree =
            Tree::parse(&allocator, source, FILENAME, Goal::FunctionBody, &mut problems)?;
        let emitted = tree.emit(Settings::plain(Form::Script), &mut problems);
        if problems.iter().any(Problem::is_error) {
            return None;
        }
        Some(match tree.origin() {
            Some(origin) => realign(&tree, origin, &lines),
            None => tree.print(emitted.out, FILENAME, &lines, false).module.code,
        })
    });
    let problems = in_order(problems.into_iter().map(|problem| (0, problem)).collect());
    let diagnostics =
        problems.into_iter().map(|(_, problem)| problem.locate(FILENAME, &lines)).collect();
    ScriptResult { ok: code.is_some(), code: code.unwrap_or_default(), diagnostics }
}

/// Lays a lowered text out on the source's lines. Its printer ends every statement with a
/// semicolon, so outside templates its line breaks can be dropped or repeated.
fn realign(tree: &Tree, origin: &Origin, lines: &LineIndex) -> String {
    let mut templates = Templates(Vec::new());
    walk(&tree.program, &mut templates);
    let (mut code, mut line, mut start) = (String::new(), 1, 0);
    for text in tree.program.source_text.split('\n') {
        let first = start + (text.len() - text.trim_start().len()) as u32;
        let before = templates.0.partition_point(|span| span.start < start);
        if before > 0 && templates.0[before - 1].end >= start {
            code.extend(["\n", text]);
            line += 1;
        } else if text != "export {};" {
            // A closing bracket is mapped to the end of a range, which may belong to later code.
            let wanted = lines.position(origin.offset(first)).line;
            let wanted = if text.trim_start().starts_with(['}', ']', ')']) { line } else { wanted };
            code.extend((line..wanted).map(|_| '\n'));
            code.extend([
                if wanted > line || code.is_empty() { "" } else { " " },
                text.trim_start(),
            ]);
            line = line.max(wanted);
        }
        start += text.len() as u32 + 1;
    }
    code
}

/// The text between a template's backticks and braces.
struct Templates(Vec<Span>);

impl Walker<'_> for Templates {
    fn enter(&mut self, node: AstKind) {
        if let AstKind::TemplateElement(element) = node {
            let span = Span::new(element.span.start.saturating_sub(1), element.span.end);
            // A template's texts are visited before the templates between them.
            self.0.insert(self.0.partition_point(|other| other.start < span.start), span);
        }
    }
}
