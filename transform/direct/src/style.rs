//! `{ style }`. A property may be spelt as in CSS or as in React.
//!
//! ```text
//! style={{ color: "blue", top: 0 }}       style={{ color: "red", top: 0 }}
//! style={card}                            style={{ ...card, color: "red" }}
//! style="color: blue; top: 0"             style="color: red; top: 0"
//! ```

use oxc::ast::ast::{Expression, JSXAttributeValue, ObjectPropertyKind};
use oxc::span::{GetSpan, Span};
use viv_identity::markup::Element;
use viv_identity::{AttributeValue, Edit, Splice, literal};

use crate::program::{Program, Site, is_among};
use crate::sight::Sight;
use crate::{Plan, Refusal, Step, computed, invalid};

type Changes = [(String, Option<AttributeValue>)];

/// The properties whose numbers are not pixels.
const UNITLESS: &str = "opacity z-index font-weight line-height flex flex-grow flex-shrink order zoom scale aspect-ratio \
    column-count grid-row grid-column tab-size fill-opacity stroke-opacity stroke-width line-clamp";

fn css_name(name: &str) -> String {
    if name.starts_with("--") {
        return name.to_owned();
    }
    name.chars()
        .flat_map(|it| {
            it.is_ascii_uppercase().then_some('-').into_iter().chain([it.to_ascii_lowercase()])
        })
        .collect()
}

fn react_key(name: &str) -> String {
    if name.starts_with("--") {
        return format!("\"{name}\"");
    }
    let mut words = name.split('-');
    let first = words.next().unwrap_or_default().to_owned();
    words
        .filter(|word| !word.is_empty())
        .fold(first, |key, word| key + &word[..1].to_ascii_uppercase() + &word[1..])
}

/// The changes by their names in CSS.
fn checked(
    file: usize,
    span: Span,
    changes: &Changes,
) -> Result<Vec<(String, Option<&AttributeValue>)>, Refusal> {
    let is_name = |name: &str| {
        name.trim_start_matches('-').starts_with(|it: char| it.is_ascii_alphabetic())
            && name.chars().all(|it| it.is_ascii_alphanumeric() || matches!(it, '-' | '_'))
    };
    match changes.iter().find(|(name, _)| !is_name(name)) {
        Some((name, _)) => {
            Err(invalid(file, span, format!("`{name}` is not the name of a CSS property.")))
        }
        None => Ok(changes.iter().map(|(name, value)| (css_name(name), value.as_ref())).collect()),
    }
}

/// A property as it is written.
struct Entry {
    /// What stands between the one before and it.
    lead: String,
    /// It is empty for a spread.
    name: String,
    text: String,
}

/// Sets or removes a property. One that something later may overrule moves to the end.
fn put(entries: &mut Vec<Entry>, name: &str, text: Option<String>, separator: &str) {
    let may_overrule = |entry: &Entry| {
        entry.name.is_empty() || entry.name == name || name.starts_with(&format!("{}-", entry.name))
    };
    let last = entries.iter().rposition(may_overrule).filter(|&at| entries[at].name == name);
    if let Some((at, text)) = last.zip(text.clone()) {
        entries[at].text = text;
        return;
    }
    entries.retain(|entry| entry.name != name);
    entries.extend(text.map(|text| Entry {
        lead: separator.to_owned(),
        name: name.to_owned(),
        text,
    }));
}

fn print(entries: &[Entry]) -> String {
    entries.iter().flat_map(|entry| [&*entry.lead, &entry.text]).skip(1).collect()
}

pub fn in_jsx<'a>(
    program: &Program<'a>,
    site: Site<'a>,
    changes: &Changes,
    sight: Option<&Sight>,
) -> Result<Plan, Refusal> {
    let (file, text, opening) =
        (site.file, program.file(site.file).text, &site.element.opening_element);
    let attribute = site.attribute("style");
    let refusal = |span| computed(file, span, "`style`");
    let whole = match attribute.map(|it| (it.span, &it.value)) {
        Some((_, Some(JSXAttributeValue::ExpressionContainer(it)))) => {
            it.expression.as_expression()
        }
        Some((span, _)) => return Err(refusal(span)),
        None => None,
    };
    let has_none = sight.is_some_and(|sight| sight.own.shown.is_none());
    if site.spreads_after(attribute.map_or(0, |it| it.span.end))
        && !has_none
        && (whole.is_none() || sight.is_none())
    {
        return Err(refusal(opening.span));
    }
    let object = match whole.map(Expression::get_inner_expression) {
        Some(Expression::ObjectExpression(object)) => {
            Some(object).filter(|it| !it.properties.is_empty())
        }
        Some(Expression::ArrowFunctionExpression(it)) => return Err(refusal(it.span)),
        _ => None,
    };
    let properties = object.map_or(&[][..], |it| &it.properties);
    let changes = checked(file, opening.span, changes)?;

    let (mut entries, mut span) = (Vec::new(), None::<Span>);
    for property in properties {
        let name = property
            .as_property()
            .and_then(|it| it.key.static_name())
            .map_or(String::new(), |name| css_name(&name));
        if let ObjectPropertyKind::ObjectProperty(it) = property
            && changes.iter().any(|change| change.0 == name)
            && !is_literal(&it.value)
        {
            return Err(computed(file, it.value.span(), &format!("`{name}`")));
        }
        let own = property.span();
        let lead = span.map_or("", |before| Span::new(before.end, own.start).source_text(text));
        entries.push(Entry { lead: lead.to_owned(), name, text: own.source_text(text).to_owned() });
        span = Some(span.map_or(own, |before| before.merge(own)));
    }
    let spread =
        whole.filter(|it| !matches!(it.get_inner_expression(), Expression::ObjectExpression(_)));
    entries.extend(spread.map(|it| Entry {
        lead: String::new(),
        name: String::new(),
        text: format!("...{}", it.span().source_text(text)),
    }));

    // Where each property has a line of its own, so does a new one.
    let before = properties
        .last()
        .map_or("", |last| text[..last.span().start as usize].trim_end_matches([' ', '\t']));
    let separator = match (before.strip_suffix('\n'), properties.last()) {
        (Some(line), Some(last)) => {
            format!(",{}", &text[line.trim_end_matches('\r').len()..last.span().start as usize])
        }
        _ => ", ".to_owned(),
    };
    let quote = if properties.iter().any(|it| it.span().source_text(text).ends_with('\'')) {
        '\''
    } else {
        '"'
    };
    // What the element is given, as the names of its properties.
    let passed = sight.map(|sight| {
        Vec::from_iter(sight.own.shown.iter().flat_map(|it| it.split(' ')).map(css_name))
    });
    let mut yields = true;
    for (name, value) in &changes {
        let is_written = entries.iter().any(|entry| entry.name == *name);
        let may_be_spread =
            passed.as_ref().is_none_or(|passed| passed.contains(name) && !is_written);
        if value.is_none() && may_be_spread && entries.iter().any(|entry| entry.name.is_empty()) {
            return Err(refusal(whole.map_or(opening.span, GetSpan::span)));
        }
        yields &= !is_written;
        let value = value.map(|value| match value {
            AttributeValue::String(text) => literal::string(text, quote),
            AttributeValue::Number(number) => literal::number(*number),
            AttributeValue::Boolean(flag) => flag.to_string(),
        });
        put(
            &mut entries,
            name,
            value.map(|value| format!("{}: {value}", react_key(name))),
            &separator,
        );
    }

    let inside = print(&entries);
    let splice = match (attribute, span, whole) {
        (Some(it), ..) if entries.is_empty() => {
            let before = text[..it.span.start as usize].trim_end_matches([' ', '\t']);
            let span = viv_identity::with_its_line(text, it.span)
                .unwrap_or(Span::new(before.len() as u32, it.span.end));
            Splice { span, text: String::new() }
        }
        (_, Some(span), _) => Splice { span, text: inside },
        (_, _, Some(whole)) => Splice { span: whole.span(), text: format!("{{ {inside} }}") },
        _ => {
            let head = opening.type_arguments.as_ref().map_or(opening.name.span(), |it| it.span);
            let last = opening
                .attributes
                .iter()
                .take_while(|it| it.as_spread().is_none())
                .last()
                .map_or(head, GetSpan::span);
            let text = if entries.is_empty() {
                String::new()
            } else {
                format!(" style={{{{ {inside} }}}}")
            };
            Splice { span: Span::empty(last.end), text }
        }
    };
    Ok(Plan { yields, ..Step::Splice(file, splice).into() })
}

fn is_literal(value: &Expression) -> bool {
    match value.get_inner_expression() {
        Expression::TemplateLiteral(it) => it.expressions.is_empty(),
        Expression::UnaryExpression(it) => it.argument.is_number_literal(),
        other => other.is_literal(),
    }
}

/// The declarations of a `style` attribute, and whether every quote and bracket in it is closed.
fn declarations(text: &str) -> (Vec<&str>, bool) {
    let (mut quote, mut depth, mut is_escaped) = (None, 0_i32, false);
    let all = Vec::from_iter(text.split(|letter| {
        match (std::mem::take(&mut is_escaped), quote, letter) {
            (true, ..) => {}
            (_, _, '\\') => is_escaped = true,
            (_, Some(open), _) => quote = quote.filter(|_| open != letter),
            (_, _, '"' | '\'') => quote = Some(letter),
            (_, _, '(' | '{' | '[') => depth += 1,
            (_, _, ')' | '}' | ']') => depth -= 1,
            (_, _, ';') => return depth <= 0,
            _ => {}
        }
        false
    }));
    (all, quote.is_none() && depth == 0 && !is_escaped && !text.contains("/*"))
}

pub fn in_markup(file: usize, element: &Element, changes: &Changes) -> Result<Plan, Refusal> {
    let attribute = element.attribute("style");
    if let Some(span) = attribute.and_then(|it| it.computed) {
        return Err(computed(file, span, "`style`"));
    }
    let written = attribute.map_or("", |it| &it.value);
    let entries =
        declarations(written).0.into_iter().filter(|it| !it.trim().is_empty()).map(|it| {
            let name = it.split(':').next().unwrap_or_default().trim();
            let name =
                if name.starts_with("--") { name.to_owned() } else { name.to_ascii_lowercase() };
            Entry {
                lead: format!(";{}", &it[..it.len() - it.trim_start().len()]),
                name,
                text: it.trim().to_owned(),
            }
        });
    let mut entries = Vec::from_iter(entries);
    for (name, value) in checked(file, element.opening, changes)? {
        let value = match value {
            Some(AttributeValue::String(text)) if declarations(text) == (vec![&**text], true) => {
                Some(text.clone())
            }
            Some(AttributeValue::Number(number)) => {
                let has_unit =
                    *number != 0.0 && !name.starts_with("--") && !is_among(UNITLESS, &name);
                Some(literal::number(*number) + if has_unit { "px" } else { "" })
            }
            Some(_) => {
                return Err(invalid(
                    file,
                    element.opening,
                    format!("What is given for `{name}` is not one CSS value."),
                ));
            }
            None => None,
        };
        put(&mut entries, &name, value.map(|value| format!("{name}: {value}")), "; ");
    }
    let end = if written.trim_end().ends_with(';') { ";" } else { "" };
    let value = (!entries.is_empty()).then(|| AttributeValue::String(print(&entries) + end));
    Ok(Step::Edit(Edit::Attribute("style".to_owned(), value)).into())
}
