//! Finds the screen in an entry that has no default export.
//!
//! ```text
//! const Row = ({ text }) => <li>{text}</li>;
//! const List = () => <ul><Row text="a" /></ul>;      // the one that nothing else uses
//! ```

use oxc::ast::ast::Program;
use oxc::span::Span;

use super::components::{self, Component};
use crate::Problem;

/// For an entry with no default export: the top-level name to export, with a warning, or an error.
pub fn default_export<'a>(program: &Program<'a>) -> (Option<&'a str>, Problem) {
    let mut candidates = components::declared(program);
    candidates.retain(|component| component.result.is_some() || component.mounts);
    components::mark_used(program, &mut candidates);
    let signs: [fn(&Component) -> bool; 5] = [
        |component| component.name == "mount",
        |component| !component.is_used,
        |component| !component.needs_props,
        |component| component.is_exported,
        |component| component.name == "App",
    ];
    for sign in signs {
        if candidates.iter().any(sign) {
            candidates.retain(sign);
        }
    }
    match candidates.as_slice() {
        [] => (None, no_component(program)),
        [only] => (Some(only.name), exported(only)),
        [.., last] => (None, several_components(last.name_span, &candidates)),
    }
}

fn exported(component: &Component) -> Problem {
    let name = component.name;
    Problem::warning(
        "missing-default-export",
        component.name_span,
        format!("The source has no default export, so `{name}` is used."),
    )
    .with_help(format!("Add `export default {name};`."))
}

fn no_component(program: &Program) -> Problem {
    let is_empty = program.body.is_empty();
    let message = if is_empty {
        "The source has no code."
    } else {
        "The source has no default export, and no component that could be one."
    };
    Problem::error("no-default-export", Span::empty(0), message)
        .with_help("Write `export default function App() { … }`, or `export default function mount(root, api) { … }`.")
}

fn several_components(span: Span, candidates: &[Component]) -> Problem {
    let names: Vec<&str> = candidates.iter().take(8).map(|component| component.name).collect();
    let message = format!(
        "The source has no default export, and several components could be the screen: `{}`.",
        names.join("`, `")
    );
    Problem::error("no-default-export", span, message)
        .with_help("Add `export default` for the one to show.")
}
