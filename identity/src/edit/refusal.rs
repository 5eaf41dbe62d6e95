//! Why an edit is not made.

use oxc::span::Span;

/// Why an edit is not made, and the bytes that are the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// A stable name for its kind.
    pub code: &'static str,
    /// What stands in the way.
    pub message: String,
    /// What to do instead.
    pub help: &'static str,
    /// The expression or the element that stands in the way.
    pub span: Span,
}

const EDIT_THE_EXPRESSION: &str =
    "Change the expression or the data that it reads, or replace the element with `{ source }`.";

/// The start of some code, on one line, for a message.
fn shown(code: &str) -> String {
    let line = code.lines().next().unwrap_or_default();
    let start = &line[..line.floor_char_boundary(80)];
    [start, if start.len() < code.len() { "…" } else { "" }].concat()
}

impl Refusal {
    /// `what` is `text` or an attribute's name.
    pub(crate) fn computed(what: &str, span: Span, source: &str) -> Self {
        let expression = shown(span.source_text(source));
        let message = format!("The element's {what} is computed by `{expression}`.");
        Self { code: "edit-computed", message, help: EDIT_THE_EXPRESSION, span }
    }

    pub(crate) fn split_element(span: Span) -> Self {
        let message = "The element starts in one string of the script, and ends in another.".into();
        Self { code: "edit-computed", message, help: "Change the script itself.", span }
    }

    pub(crate) fn made_by_code(span: Span, source: &str) -> Self {
        let message = format!("The element is made by `{}`.", shown(span.source_text(source)));
        let help = "Change that code, or replace the statement with `{ source }`.";
        Self { code: "edit-computed", message, help, span }
    }

    pub(crate) fn has_no_tags(what: &str, span: Span) -> Self {
        let message = format!("The element is written as {what}, which has no place for that.");
        Self { code: "edit-invalid", message, help: "Replace it with `{ source }`.", span }
    }

    /// A replacement for an element of a page is not whole markup.
    pub fn not_markup(reason: &str, span: Span) -> Self {
        let message = format!("The replacement is not whole markup. {reason}");
        Self { code: "edit-invalid", message, help: "Give one or more whole elements.", span }
    }

    pub(crate) fn spread(what: &str, span: Span, source: &str) -> Self {
        let spread = shown(span.source_text(source));
        let message = format!("The element's {what} may be computed: `{spread}` can set it.");
        Self { code: "edit-computed", message, help: EDIT_THE_EXPRESSION, span }
    }

    pub(crate) fn scattered_text(span: Span) -> Self {
        let message =
            "The element's text is in several parts, with elements among them.".to_owned();
        let help = "Edit the element that holds the part, or replace this one with `{ source }`.";
        Self { code: "edit-scattered-text", message, help, span }
    }

    pub(crate) fn holds_no_text(tag: &str, span: Span) -> Self {
        let message = format!("`<{tag}>` cannot hold text.");
        let help = "Set an attribute instead, such as `placeholder`, `defaultValue` or `alt`.";
        Self { code: "edit-no-text", message, help, span }
    }

    pub(crate) fn bad_attribute_name(name: &str, span: Span) -> Self {
        let message = format!("`{}` is not the name of an attribute.", shown(name));
        let help = "A name has letters, digits, `_`, `$` and `-`, and starts with no digit or `-`.";
        Self { code: "edit-bad-attribute", message, help, span }
    }

    pub(crate) fn attribute_takes_code(name: &str, span: Span) -> Self {
        let message = format!("`{name}` takes an object or a function, not a literal.");
        let help = "Replace the element with `{ source }`.";
        Self { code: "edit-bad-attribute", message, help, span }
    }

    /// The replacement of the element at `span` is not JSX. `reason` is a sentence.
    pub fn not_jsx(reason: &str, span: Span) -> Self {
        let message = format!("The replacement is not JSX. {reason}");
        let help = "Give whole elements or a fragment, from the first `<` to the last `>`.";
        Self { code: "edit-not-jsx", message, help, span }
    }

    /// The edit of the element at `span` would change how the rest of the file reads.
    pub fn breaks_source(reason: &str, span: Span) -> Self {
        let message = format!("The edit would break the code around the element. {reason}");
        let help = "Make this change in the source itself.";
        Self { code: "edit-breaks-source", message, help, span }
    }
}
