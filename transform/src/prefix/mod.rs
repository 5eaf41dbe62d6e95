//! Makes a program of the text that a model has written so far.
//!
//! ```text
//! const App = () => <ul>{rows.map((row) => row.done ? <li>Done &am
//! const App = () => <ul>{rows.map((row) => row.done ? <li>Done </li>:null)}</ul>;export default App
//! ```

mod cuts;
mod root;

use oxc::allocator::Allocator;
use oxc::ast::ast::{Program, Statement};
use oxc::span::Span;

use crate::limits;
use crate::parse::{self, Goal};
use crate::repair::fence;
use cuts::Cuts;
use root::Root;

/// How many cuts to try. The last one parses unless the text has a mistake in it.
const ATTEMPTS: usize = 6;

/// A whole program, made from the start of one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Completed {
    /// The bytes that were kept, each in its place, and after them what closes them. Prose and
    /// fences have become spaces. It parses.
    pub text: String,
    /// How many bytes of `text` stand for the input.
    pub kept: u32,
    /// Whether `text` default-exports something to show. If not, it holds only the imports so far.
    pub visible: bool,
}

/// The largest program at the start of `text` that is safe to show.
pub fn complete(text: &str, filename: &str) -> Completed {
    if limits::check(text).is_some() {
        return Completed::default();
    }
    limits::with_stack(text.len(), || complete_within_limits(text, filename))
}

fn complete_within_limits(text: &str, filename: &str) -> Completed {
    let fenced = fence::find(text);
    let code = fenced.as_ref().map_or(Span::sized(0, text.len() as u32), |fenced| fenced.code);
    let source_type = parse::source_type(filename);
    if limits::nesting(text, code, source_type.is_jsx()).is_some() {
        return Completed::default();
    }
    let cuts =
        Cuts::find(text, code, source_type.is_jsx(), fenced.is_some_and(|fenced| fenced.is_closed));

    let mut candidates = cuts.all.as_slice();
    for attempt in 1..=ATTEMPTS {
        let Some((cut, earlier)) = candidates.split_last() else { break };
        let mut closed = fence::blank_before(text, Span::new(code.start, cut.at));
        cuts.close(cut, &mut closed);

        let allocator = Allocator::default();
        let parsed = parse::parse_code(&allocator, &closed, source_type, Goal::Module);
        let errors = parsed.problems.iter().filter(|problem| problem.is_error());
        let Some(mistake) = errors.map(|problem| problem.span.start).min() else {
            match root::find(&parsed.program, cut, filename) {
                Root::None => return imports_of(&parsed.program, &closed),
                Root::Exported => {}
                Root::Inferred(name) => closed = format!("{closed};export default {name}"),
            }
            return Completed { text: closed, kept: cut.at, visible: true };
        };
        // What stands before a mistake can still be shown. In the end, only whole statements are tried.
        let fits =
            |cut: &cuts::Cut| cut.at <= mistake && (attempt < ATTEMPTS / 2 || Cuts::is_at_top(cut));
        candidates = &earlier[..earlier.iter().rposition(fits).map_or(0, |index| index + 1)];
    }
    Completed::default()
}

fn imports_of(program: &Program, closed: &str) -> Completed {
    let mut text = String::new();
    for statement in &program.body {
        let Statement::ImportDeclaration(import) = statement else { continue };
        let gap = &closed[text.len()..import.span.start as usize];
        fence::push_blank(&mut text, gap);
        text.push_str(import.span.source_text(closed));
    }
    Completed { kept: text.len() as u32, text, visible: false }
}
