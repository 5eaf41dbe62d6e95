//! Edits of a page's elements. A person's text stays text, in HTML, in a script's string and in Markdown.
//!
//! ```text
//! <p>Save</p>                  <p>a &lt; b</p>
//! '<p class="a">' + name       '<p class="it\'s">' + name
//! `<p>${name}</p>`             its text is refused, at `name`
//! ```

use oxc::span::Span;

use super::{Attribute, Element, Form, Text, is_void};
use crate::edit::with_its_line;
use crate::{AttributeValue, Edit, Refusal, Splice};

/// The splice that makes `edit` to `elements[site]`, or why there is none.
pub fn splice(
    source: &str,
    elements: &[Element],
    site: usize,
    edit: &Edit,
) -> Result<Splice, Refusal> {
    let element = &elements[site];
    let span = element.span;
    let splice = match (edit, &element.form) {
        (Edit::Source(_) | Edit::Remove, _) if !element.is_whole => {
            return Err(Refusal::split_element(element.opening));
        }
        (Edit::Source(code), _) => return replace(element, code),
        (_, Form::Statement) => return Err(Refusal::made_by_code(span, source)),
        (Edit::Remove, _) => {
            Splice { span: with_its_line(source, span).unwrap_or(span), text: String::new() }
        }
        (_, Form::Diagram) => return Err(Refusal::has_no_tags("a diagram's line", span)),
        (Edit::Text(text), _) => set_text(source, elements, site, text)?,
        (Edit::Attribute(..), Form::Markdown) => {
            return Err(Refusal::has_no_tags("Markdown", span));
        }
        (Edit::Attribute(name, value), _) => set_attribute(source, element, name, value.as_ref())?,
    };
    let Some(quote) = quote_around(element, splice.span)? else { return Ok(splice) };
    Ok(Splice { text: in_string(&splice.text, quote), ..splice })
}

/// A replacement is source, so in a string only what would end that string is escaped.
fn replace(element: &Element, code: &str) -> Result<Splice, Refusal> {
    let span = element.span;
    let Form::Quoted(strings) = &element.form else {
        return Ok(Splice { span, text: code.into() });
    };
    let holder = strings.iter().find(|it| it.1 != '`' && it.0.contains_inclusive(span));
    let Some(&(_, quote)) = holder else { return Ok(Splice { span, text: code.into() }) };
    let (mut text, mut is_escaped) = (String::new(), false);
    for letter in code.chars() {
        match letter {
            _ if is_escaped => text.push(letter),
            '\n' => text.push_str("\\n"),
            '\r' => {}
            _ if letter == quote => text.extend(['\\', quote]),
            _ => text.push(letter),
        }
        is_escaped = !is_escaped && letter == '\\';
    }
    Ok(Splice { span, text })
}

/// The quote of the strings in which `span` starts and ends. `None` outside a script.
fn quote_around(element: &Element, span: Span) -> Result<Option<char>, Refusal> {
    let Form::Quoted(strings) = &element.form else { return Ok(None) };
    let quote_at = |at: u32| strings.iter().find(|it| it.0.start <= at && at <= it.0.end);
    match (quote_at(span.start), quote_at(span.end)) {
        (Some(first), Some(last)) if first.1 == last.1 => Ok(Some(first.1)),
        _ => Err(Refusal::split_element(element.opening)),
    }
}

fn set_text(
    source: &str,
    elements: &[Element],
    site: usize,
    text: &str,
) -> Result<Splice, Refusal> {
    let element = &elements[site];
    if !element.is_whole {
        return Err(Refusal::split_element(element.opening));
    }
    if is_void(&element.tag) || matches!(&*element.tag, "script" | "style" | "iframe") {
        return Err(Refusal::holds_no_text(&element.tag, element.opening));
    }
    let runs = shown_texts(elements, site);
    if let Some(span) = runs.iter().find_map(|run| run.computed) {
        return Err(Refusal::computed("text", span, source));
    }
    let is_markdown = element.form == Form::Markdown;
    let text = if is_markdown { in_markdown(text) } else { in_html(text, None) };
    match runs[..] {
        [Text { span, .. }] => Ok(Splice { span, text }),
        [first, .., last] => Err(Refusal::scattered_text(first.span.merge(last.span))),
        [] if is_markdown => Err(Refusal::has_no_tags("Markdown", element.span)),
        [] => Ok(add_text(source, element, text)),
    }
}

/// The element's own text; where it has none, that of the elements in it.
fn shown_texts(elements: &[Element], site: usize) -> Vec<Text> {
    let mut runs = elements[site].texts.clone();
    // For the element and each after it: whether the search goes on among its children.
    let mut is_open = vec![runs.is_empty()];
    for element in &elements[site + 1..] {
        let Some(parent) = element.parent.and_then(|it| (it as usize).checked_sub(site)) else {
            break;
        };
        let is_hidden = matches!(&*element.tag, "style" | "script" | "title" | "desc" | "template");
        let counts = is_open[parent] && !is_hidden;
        runs.extend(element.texts.iter().filter(|_| counts));
        is_open.push(counts && element.texts.is_empty());
    }
    runs
}

fn add_text(source: &str, element: &Element, text: String) -> Splice {
    let opening = element.opening.source_text(source);
    // In SVG, `<text />` is a whole element.
    if let Some(head) = opening.strip_suffix("/>").filter(|_| element.span == element.opening) {
        let start = element.opening.start + head.trim_end().len() as u32;
        let tag = head.get(1..=element.tag.len()).unwrap_or(&element.tag);
        let text = format!(">{text}</{tag}>");
        return Splice { span: Span::new(start, element.opening.end), text };
    }
    let kept = element.content.source_text(source).trim_ascii_end();
    Splice { span: Span::empty(element.content.start + kept.len() as u32), text }
}

fn set_attribute(
    source: &str,
    element: &Element,
    name: &str,
    value: Option<&AttributeValue>,
) -> Result<Splice, Refusal> {
    let name = match name {
        "className" => "class",
        "htmlFor" => "for",
        _ => name,
    };
    let is_part = |it: char| it.is_ascii_alphanumeric() || matches!(it, '_' | '-' | ':' | '.');
    if !name.starts_with(|it: char| it.is_ascii_alphabetic() || it == '_')
        || !name.chars().all(is_part)
    {
        return Err(Refusal::bad_attribute_name(name, element.opening));
    }
    let is_wanted = |attribute: &&Attribute| attribute.name.eq_ignore_ascii_case(name);
    let written: Vec<&Attribute> = element.attributes.iter().filter(is_wanted).collect();
    if let Some(span) = written.iter().find_map(|attribute| attribute.computed) {
        return Err(Refusal::computed(&format!("`{name}`"), span, source));
    }
    let lower = name.to_ascii_lowercase();
    let is_handler = lower.starts_with("on") && lower.len() > 4;
    if is_handler && value.is_some() {
        return Err(Refusal::attribute_takes_code(name, element.opening));
    }
    // These take the words `true` and `false`. Any other is on by being there.
    let spells_flags = lower.starts_with("aria-")
        || lower.starts_with("data-")
        || matches!(&*lower, "contenteditable" | "draggable" | "spellcheck" | "value");
    let value = match value {
        Some(AttributeValue::Boolean(flag)) if spells_flags => Some(flag.to_string()),
        None | Some(AttributeValue::Boolean(false)) => {
            return Ok(remove_attributes(source, element, &written));
        }
        Some(AttributeValue::Boolean(true)) => None,
        Some(AttributeValue::Number(number)) => Some(crate::literal::number(*number)),
        Some(AttributeValue::String(text)) => Some(text.clone()),
    };

    let example = written.first().copied().or(element.attributes.first());
    let quote = match example {
        Some(example) if example.span.source_text(source).ends_with('\'') => '\'',
        _ => '"',
    };
    let value = value.map(|it| format!("={quote}{}{quote}", in_html(&it, Some(quote))));
    let value = value.unwrap_or_default();
    Ok(match written.first() {
        Some(old) => Splice {
            span: Span::new(old.span.start + name.len() as u32, old.span.end),
            text: value,
        },
        None => {
            let inside = element.opening.source_text(source).trim_end_matches(['>', '/']);
            let end = element.opening.start + inside.trim_ascii_end().len() as u32;
            let at = element.attributes.last().map_or(end, |last| last.span.end);
            // Before `/>`, a name alone is still a name; a bare value would take the slash in.
            Splice { span: Span::empty(at), text: format!(" {name}{value}") }
        }
    })
}

/// An attribute that is written twice goes twice, or the second would take over.
fn remove_attributes(source: &str, element: &Element, written: &[&Attribute]) -> Splice {
    let mut splice = Splice { span: Span::empty(element.opening.end), text: String::new() };
    for (index, attribute) in written.iter().enumerate() {
        let after = &source[attribute.span.end as usize..];
        let is_apart = after.starts_with(|it: char| it.is_ascii_whitespace() || "/>".contains(it));
        let before = &source[..attribute.span.start as usize];
        let start = if is_apart { before.trim_ascii_end().len() } else { before.len() };
        if index == 0 {
            splice.span.start = start as u32;
        } else {
            splice.text.push_str(source.get(splice.span.end as usize..start).unwrap_or_default());
        }
        splice.span.end = attribute.span.end;
    }
    splice
}

/// `text` between tags, or between quotes.
fn in_html(text: &str, quote: Option<char>) -> String {
    let mut out = String::new();
    for letter in text.chars() {
        match letter {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' if quote.is_none() => out.push_str("&gt;"),
            '"' if quote == Some('"') => out.push_str("&quot;"),
            // Three backticks or tildes could close a fence around the page.
            '`' | '~' if out.ends_with(letter) => out.push_str(&reference(letter)),
            _ if Some(letter) == quote || letter == '\r' => out.push_str(&reference(letter)),
            _ => out.push(letter),
        }
    }
    out
}

fn in_markdown(text: &str) -> String {
    let mut out = String::new();
    for letter in text.chars() {
        let starts_block = match letter {
            '-' | '+' | '=' => out.is_empty(),
            '.' | ')' => {
                !out.is_empty() && out.len() < 10 && out.bytes().all(|it| it.is_ascii_digit())
            }
            _ => false,
        };
        match letter {
            '\n' | '\r' | '\t' => out.push_str(&reference(letter)),
            ' ' if out.is_empty() => out.push_str(&reference(letter)),
            _ if starts_block || "\\`*_[]<>#|~&".contains(letter) => out.extend(['\\', letter]),
            _ => out.push(letter),
        }
    }
    out
}

fn reference(letter: char) -> String {
    format!("&#{};", letter as u32)
}

/// `text` inside a string or a template of a script.
fn in_string(text: &str, quote: char) -> String {
    let mut out = String::new();
    for letter in text.chars() {
        match letter {
            '\n' => out.push_str("\\n"),
            '\\' => out.push_str("\\\\"),
            '$' | '{' if quote == '`' && (letter == '$' || out.is_empty()) => {
                out.extend(['\\', letter]);
            }
            _ if letter == quote => out.extend(['\\', quote]),
            _ => out.push(letter),
        }
    }
    out
}
