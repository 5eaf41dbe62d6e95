//! What the walk can find wrong.

use oxc::span::Span;

use crate::Problem;

#[cold]
pub(super) fn reserved_name(name: &str, span: Span) -> Problem {
    Problem::error("reserved-name", span, format!("`{name}` is a name that the sandbox reserves."))
        .with_help("Use a name that does not start with `$viv`.")
}

#[cold]
pub(super) fn top_level_arguments(span: Span) -> Problem {
    Problem::error("reserved-name", span, "`arguments` does not exist outside a `function`.")
        .with_help("Use a rest parameter: `(...args) => …`.")
}

#[cold]
pub(super) fn assignment_to_import(name: &str, span: Span) -> Problem {
    let message = format!("`{name}` is imported, so it cannot be assigned to.");
    Problem::error("assignment-to-import", span, message)
        .with_help("Copy it into a variable of your own, or export a function that changes it.")
}

#[cold]
pub(crate) fn undeclared_export(name: &str, span: Span) -> Problem {
    let message = format!("`{name}` is exported, but this file does not declare it.");
    Problem::error("undeclared-export", span, message)
        .with_help("Declare it, or remove it from the export.")
}

#[cold]
pub(super) fn default_for_named(name: &str, specifier: &str, span: Span) -> Problem {
    let message = format!("`{specifier}` has no default export, so its export `{name}` was used.");
    Problem::warning("default-for-named", span, message)
        .with_help(format!("Write `import {{ {name} }} from \"{specifier}\"`."))
}

#[cold]
pub(super) fn misplaced_import(name: &str, home: &str, span: Span) -> Problem {
    let message = format!("`{name}` is not in this module, so it was taken from `{home}`.");
    Problem::warning("misplaced-import", span, message)
        .with_help(format!("Write `import {{ {name} }} from \"{home}\"`."))
}

#[cold]
pub(super) fn computed_import(span: Span) -> Problem {
    let message = "This `import()` has a computed specifier, so nothing is loaded for it.";
    Problem::warning("computed-import", span, message)
        .with_help("Write one `import(\"…\")` with a plain string for each module.")
}

#[cold]
pub(super) fn bad_regex(cause: &str, span: Span) -> Problem {
    Problem::error("syntax", span, cause)
        .with_help("To match one of `( ) [ ] { } * + ? \\` itself, put a backslash before it.")
}

#[cold]
pub(super) fn keyword_in_tag(name: &str, span: Span) -> Problem {
    Problem::error("syntax", span, format!("`{name}` is a keyword, so a tag cannot start with it."))
        .with_help("Use the name of a variable.")
}

#[cold]
pub(super) fn import_phase(span: Span) -> Problem {
    Problem::error("unsupported", span, "`import defer` and `import source` are not supported.")
        .with_help("Use a plain `import`, or `import()`.")
}

#[cold]
pub(super) fn nested_module_syntax(span: Span) -> Problem {
    Problem::error("syntax", span, "`import` and `export` may only stand at the top level.")
        .with_help("Move it out of the block or function, or close the one above it.")
}

#[cold]
pub(super) fn module_syntax_in_script(span: Span) -> Problem {
    let message = "A script is the body of a function, so it cannot have `import` or `export`.";
    Problem::error("syntax", span, message)
        .with_help("Use only what is in scope, and `return` the result.")
}

#[cold]
pub(super) fn jsx_without_runtime(span: Span) -> Problem {
    Problem::error("jsx-unavailable", span, "JSX needs React, which this sandbox does not have.")
        .with_help("Default-export `mount(root, api)`, and build the DOM under `root` without JSX.")
}
