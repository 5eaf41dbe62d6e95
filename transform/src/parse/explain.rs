//! Turns the place where the parser gave up into the cause, which is often somewhere else.

use oxc::span::{SourceType, Span};

use super::scan::{Kind, Nest, Scanner, Token};
use crate::Problem;
use crate::repair::fence;

const VOID_ELEMENTS: [&str; 11] =
    ["area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr"];

/// Replaces the errors among `problems` with their cause, where it is a common one.
pub fn reword(
    problems: &mut Vec<Problem>,
    text: &str,
    source_type: SourceType,
    parses_as: &dyn Fn(SourceType) -> bool,
) {
    let errors = problems.iter().filter(|problem| problem.is_error());
    let Some(first) = errors.min_by_key(|problem| problem.span.start) else { return };
    let is_tsx = source_type.is_typescript() && source_type.is_jsx();
    let cause = if !is_tsx && parses_as(super::source_type("")) {
        Some(if source_type.is_jsx() {
            typescript_in_javascript(first.span)
        } else {
            jsx_in_typescript(first.span)
        })
    } else {
        not_code(text, first)
            .or_else(|| structure(text, source_type.is_jsx(), first))
            .or_else(|| local(text, first))
    };
    if let Some(cause) = cause {
        *problems = vec![cause];
    }
}

/// Text that is something else from its first line on.
fn not_code(text: &str, error: &Problem) -> Option<Problem> {
    let code = text.trim_start_matches('\u{feff}').trim_start();
    let line = code.lines().next()?;
    let span = Span::sized((text.len() - code.len()) as u32, line.len() as u32);
    let opens_with =
        |tag: &str| code.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag));
    if opens_with("<!doctype") || opens_with("<html") {
        return Some(html_document(span));
    }
    let words = line.split_whitespace().take(3);
    let is_sentence = words
        .filter(|word| {
            word.trim_end_matches([',', ':', '!'])
                .chars()
                .all(|c| c.is_alphabetic() || "'’#".contains(c))
        })
        .count()
        == 3;
    (is_sentence
        && !line.starts_with(char::is_lowercase)
        && error.span.start <= span.end
        && !fence::starts_like_code(code))
    .then(|| prose(span))
}

/// The first tag or bracket that is not closed as it was opened, if the parser got that far.
fn structure(text: &str, has_jsx: bool, error: &Problem) -> Option<Problem> {
    let mut open: Vec<Token> = Vec::new();
    let reached = if error.message.starts_with("Unterminated") {
        error.span.start
    } else {
        error.span.end.max(error.span.start + 1)
    };
    let is_mismatch = error.message.starts_with("Expected corresponding");
    let at_end = text.trim_end().len() as u32;
    for token in Scanner::whole(text, has_jsx) {
        if token.span.start > reached && !is_mismatch {
            return None;
        }
        let source = token.span.source_text(text);
        match token.kind {
            Kind::Less | Kind::Open(Nest::Tag)
                if token.previous == Kind::Close(Nest::Brace)
                    && follows_comment(text, token.span) =>
            {
                return Some(comment_beside_root(token.span));
            }
            Kind::Open(_) => open.push(token),
            Kind::Bare if text[token.span.start as usize..].starts_with("<!--") => {
                return Some(html_comment(text, token.span.start));
            }
            Kind::Close(Nest::Element) => {
                let opening = open.pop()?;
                if opening.tag_name(text) != token.tag_name(text) {
                    return Some(wrong_closing_tag(text, &opening, &token, &open));
                }
            }
            Kind::Close(Nest::Tag) => _ = open.pop(),
            Kind::Close(_) => {
                let opening = open.pop()?;
                let closer = closer_of(text, &opening);
                if !source.ends_with(closer) {
                    return Some(wrong_bracket(text, &opening, token.span, closer));
                }
            }
            // Code read as text means that the element around it was never closed.
            Kind::Bare if source == "}" && follows_statement(text, token.span) => {
                return Some(unclosed_tag(text, open.last()?));
            }
            Kind::Text
                if ends_statement(source)
                    && (token.span.end >= at_end || error.span.start < at_end)
                    && is_last_text(text, token.span) =>
            {
                return Some(unclosed_tag(text, open.last()?));
            }
            Kind::Stray => return Some(stray(token.span, source)),
            Kind::Unfinished if token.span.end >= at_end => {
                return Some(truncated(text, Some(&token), at_end));
            }
            Kind::Unfinished if source.starts_with(['"', '\'']) => {
                return Some(unclosed_string(token.span));
            }
            _ => {}
        }
    }
    // In the last token, or after it.
    (error.span.end >= at_end).then(|| truncated(text, open.last(), at_end))
}

fn follows_comment(text: &str, span: Span) -> bool {
    let comment = text[..span.start as usize]
        .trim_end()
        .strip_suffix("*/}")
        .and_then(|before| before.rsplit_once("{/*"));
    comment.is_some_and(|(before, _)| before.trim_end().ends_with('('))
}

fn follows_statement(text: &str, brace: Span) -> bool {
    let before = &text[..brace.start as usize];
    let trimmed = before.trim_end();
    trimmed.ends_with(");")
        || trimmed.ends_with(">;")
        || (trimmed.ends_with(')') && before[trimmed.len()..].contains('\n'))
}

fn ends_statement(jsx_text: &str) -> bool {
    let start = jsx_text.trim_start();
    start.starts_with(");") || start.starts_with(';') || jsx_text.contains("\nexport ")
}

fn is_last_text(text: &str, span: Span) -> bool {
    !text[span.end as usize..].starts_with("</")
}

fn closer_of(text: &str, opening: &Token) -> &'static str {
    match opening.span.source_text(text) {
        "(" => ")",
        "[" => "]",
        "{" => "}",
        _ => "`",
    }
}

/// Causes that show at the place of the error.
fn local(text: &str, error: &Problem) -> Option<Problem> {
    let here = text.get(error.span.start as usize..)?;
    let before = text.get(..error.span.start as usize)?;
    if error.message.starts_with("Adjacent JSX") {
        return Some(adjacent_elements(error.span));
    }
    if let Some(back) = (0..2).find(|&back| {
        text.get(before.len().saturating_sub(back)..).is_some_and(|from| from.starts_with("<!--"))
    }) {
        return Some(html_comment(text, error.span.start.saturating_sub(back as u32)));
    }
    let line =
        before.rsplit('\n').next()?.trim_start().to_owned() + here.lines().next().unwrap_or("");
    let is_omission = |line: &str| {
        line.starts_with('…')
            || line.strip_prefix("...").is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
    };
    if is_omission(line.trim_end()) || before.trim_end().ends_with("...") {
        return Some(omission(error.span));
    }
    here.starts_with(['“', '”', '‘', '’']).then(|| curly_quote(error.span))
}

fn line_of(text: &str, span: Span) -> usize {
    text[..span.start as usize].matches('\n').count() + 1
}

fn syntax(span: Span, message: impl Into<String>, help: impl Into<String>) -> Problem {
    Problem::error("syntax", span, message).with_help(help)
}

fn typescript_in_javascript(span: Span) -> Problem {
    syntax(
        span,
        "This is TypeScript, but the file's name says that it is JavaScript.",
        "Remove the types, or give the file the extension `.tsx`.",
    )
}

fn jsx_in_typescript(span: Span) -> Problem {
    syntax(
        span,
        "This is JSX, which a `.ts` file cannot hold.",
        "Give the file the extension `.tsx`.",
    )
}

fn html_document(span: Span) -> Problem {
    syntax(
        span,
        "The source is an HTML document, not a module.",
        "Write a module that default-exports a component, with the markup as JSX. \
         To show pages, the host adds `loadHtmlProfile()` to `profile`.",
    )
}

fn prose(span: Span) -> Problem {
    syntax(
        span,
        "The text starts with prose, and no Markdown fence marks the code.",
        "Send the code alone, or in a ```tsx fence.",
    )
}

fn html_comment(text: &str, start: u32) -> Problem {
    let length = text[start as usize..].find("-->").map_or(4, |end| end + 3);
    syntax(
        Span::sized(start, length as u32),
        "`<!-- … -->` is an HTML comment, which JSX does not have.",
        "Write `{/* … */}` among JSX children, and `// …` in code.",
    )
}

fn unclosed_tag(text: &str, opening: &Token) -> Problem {
    let name = opening.tag_name(text);
    let help = if VOID_ELEMENTS.contains(&name) {
        format!("In JSX every element is closed: write `<{name} … />`.")
    } else {
        format!(
            "Add `</{name}>` where it ends. If that is there, an element inside it lacks its own closing tag."
        )
    };
    syntax(opening.span, format!("`<{name}>` has no closing tag."), help)
}

fn wrong_closing_tag(text: &str, opening: &Token, closing: &Token, outer: &[Token]) -> Problem {
    let (name, found) = (opening.tag_name(text), closing.tag_name(text));
    let mut parents = outer.iter().rev().filter(|token| token.kind == Kind::Open(Nest::Tag));
    if VOID_ELEMENTS.contains(&name) || parents.any(|parent| parent.tag_name(text) == found) {
        let problem = unclosed_tag(text, opening);
        let message = format!(
            "`<{name}>` has no closing tag before the `</{found}>` on line {}.",
            line_of(text, closing.span)
        );
        return Problem { message, ..problem };
    }
    let message = format!(
        "`</{found}>` does not match the `<{name}>` on line {}.",
        line_of(text, opening.span)
    );
    syntax(
        closing.span,
        message,
        format!("Write `</{name}>` here, or remove this tag if it is one too many."),
    )
}

fn wrong_bracket(text: &str, opening: &Token, span: Span, closer: &str) -> Problem {
    let (opener, found) = (opening.span.source_text(text), span.source_text(text));
    let opener = if closer == "`" { "${" } else { opener };
    let message = format!(
        "This `{found}` does not match the `{opener}` on line {}.",
        line_of(text, opening.span)
    );
    syntax(
        span,
        message,
        format!("Close that `{opener}` first, or remove this `{found}` if it is one too many."),
    )
}

fn stray(span: Span, found: &str) -> Problem {
    syntax(
        span,
        format!("This `{found}` closes nothing."),
        "Remove it, or add the bracket that it should close.",
    )
}

fn unclosed_string(span: Span) -> Problem {
    syntax(
        span,
        "This string is not closed on its line.",
        "Escape any quote inside it, as in 'it\\'s', and use backticks for text of several lines.",
    )
}

fn truncated(text: &str, innermost: Option<&Token>, end: u32) -> Problem {
    let place = innermost.map_or("in the middle of a statement".to_owned(), |token| {
        let source = token.span.source_text(text);
        let what = match source.as_bytes() {
            _ if token.kind == Kind::Open(Nest::Tag) => format!("`<{}>`", token.tag_name(text)),
            [b'`' | b'}', ..] => "template".to_owned(),
            [b'"' | b'\'', ..] => "string".to_owned(),
            [b'/', b'*', ..] => "comment".to_owned(),
            [b'/', ..] => "regular expression".to_owned(),
            [b'<', ..] => "tag".to_owned(),
            _ => format!("`{source}`"),
        };
        format!("inside the {what} that opens on line {}", line_of(text, token.span))
    });
    let help = "If the output was cut off, write the rest, or a shorter program. Otherwise close what is open.";
    syntax(
        Span::new(text.floor_char_boundary(end.saturating_sub(1) as usize) as u32, end),
        format!("The source ends {place}."),
        help,
    )
}

fn adjacent_elements(span: Span) -> Problem {
    syntax(
        span,
        "Two JSX elements stand side by side where one value is expected.",
        "Wrap them in `<>…</>`. If they should have a parent, remove the closing tag that ends it too early.",
    )
}

fn comment_beside_root(span: Span) -> Problem {
    syntax(
        span,
        "A `{/* … */}` comment stands before the outermost element, where it is read as an object.",
        "Move the comment inside the element, or write it as `// …`.",
    )
}

fn omission(span: Span) -> Problem {
    syntax(span, "`...` stands for code that was left out.", "Write the whole program.")
}

fn curly_quote(span: Span) -> Problem {
    syntax(
        span,
        "This is a typographic quote, which cannot start or end a string.",
        "Write `\"` or `'`.",
    )
}
