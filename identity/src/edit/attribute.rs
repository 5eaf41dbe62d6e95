//! `{ attribute, value }` and `{ className }`.
//!
//! ```text
//! <a href='/a'>                  <a href='/b'>          the quotes stay
//! <a href="/a">                  <a href="/a" hidden>   a new one goes last
//! <a href={url}>                 refused, at `url`
//! <a href="/a" {...rest}>        refused, at `{...rest}`
//! ```

use oxc::ast::ast::{Expression, JSXAttribute, JSXAttributeItem, JSXAttributeValue};
use oxc::span::{GetSpan, Span};

use super::element::with_its_line;
use super::{AttributeValue, Refusal, Splice, Target, literal};
use crate::sites::tag_name;

/// The attributes that the DOM, and so an element's descriptor, spells otherwise than React.
const REACT_NAMES: &str = "className htmlFor tabIndex readOnly maxLength minLength colSpan rowSpan \
    autoComplete autoFocus spellCheck contentEditable inputMode srcSet";

impl Target<'_> {
    pub(super) fn set_attribute(
        &self,
        name: &str,
        value: Option<&AttributeValue>,
    ) -> Result<Splice, Refusal> {
        let opening = &self.element.opening_element;
        if !is_attribute_name(name) {
            return Err(Refusal::bad_attribute_name(name, opening.span));
        }
        let tag = tag_name(&opening.name);
        let is_dom = tag.starts_with(|it: char| it.is_ascii_lowercase()) && !tag.contains('.');
        let name = if is_dom && !tag.contains('-') { react_name(name) } else { name };
        let is_wanted = |attribute: &&JSXAttribute| {
            let written = attribute.name.span().source_text(self.source);
            written == name
                || (is_dom && react_name(written).eq_ignore_ascii_case(react_name(name)))
        };
        let attributes = opening.attributes.iter().filter_map(JSXAttributeItem::as_attribute);
        let written: Vec<&JSXAttribute> = attributes.filter(is_wanted).collect();
        let what = format!("`{name}`");
        if let Some(span) = written.last().and_then(|attribute| computed_value(attribute)) {
            return Err(Refusal::computed(&what, span, self.source));
        }
        // A later spread overrides a value, and any spread may stand in for a removed one.
        let decides_from = match (value, written.last()) {
            (None, _) => 0,
            (Some(_), attribute) => attribute.map_or(u32::MAX, |attribute| attribute.span.end),
        };
        let mut spreads = opening.attributes.iter().filter_map(JSXAttributeItem::as_spread);
        if let Some(spread) = spreads.rfind(|spread| spread.span.start >= decides_from) {
            return Err(Refusal::spread(&what, spread.span, self.source));
        }

        match (value, written.last()) {
            (None, _) => Ok(self.remove_attributes(&written)),
            _ if takes_code(name, is_dom) => Err(Refusal::attribute_takes_code(name, opening.span)),
            (Some(value), Some(attribute)) => Ok(self.change_attribute(attribute, value)),
            (Some(value), None) => Ok(self.add_attribute(name, value)),
        }
    }

    fn change_attribute(&self, attribute: &JSXAttribute, value: &AttributeValue) -> Splice {
        let Some(old) = &attribute.value else {
            return Splice::new(attribute.span.end, attribute.span.end, assignment(value, '"'));
        };
        let quote_at = |span: Span| literal::quote_of(span.source_text(self.source));
        match old {
            JSXAttributeValue::ExpressionContainer(container) => {
                let span = container.expression.span();
                Splice { span, text: expression(value, quote_at(span)) }
            }
            _ => Splice { span: old.span(), text: written_value(value, quote_at(old.span())) },
        }
    }

    fn add_attribute(&self, name: &str, value: &AttributeValue) -> Splice {
        let opening = &self.element.opening_element;
        let head = opening.type_arguments.as_ref().map_or(opening.name.span(), |types| types.span);
        let last = opening.attributes.last().map(GetSpan::span);
        // Where each attribute has a line of its own, so does the new one.
        let own_line = last.and_then(|last| {
            let before = &self.source[..last.start as usize];
            let line_end = before.trim_end_matches([' ', '\t']).strip_suffix('\n')?;
            Some(&before[line_end.strip_suffix('\r').unwrap_or(line_end).len()..])
        });
        let strings =
            opening.attributes.iter().filter_map(|item| item.as_attribute()?.value.as_ref());
        let example = strings.filter_map(JSXAttributeValue::as_string_literal).next();
        let quote =
            example.map_or('"', |string| literal::quote_of(string.span.source_text(self.source)));
        let at = last.unwrap_or(head).end;
        Splice::new(at, at, [own_line.unwrap_or(" "), name, &assignment(value, quote)].concat())
    }

    /// An attribute that is written twice goes twice, or the first would take over.
    fn remove_attributes(&self, attributes: &[&JSXAttribute]) -> Splice {
        let mut splice: Option<Splice> = None;
        for attribute in attributes {
            let span = with_its_line(self.source, attribute.span)
                .unwrap_or_else(|| self.with_its_space(attribute.span));
            let splice = splice.get_or_insert(Splice { span, text: String::new() });
            let between = Span::new(splice.span.end, span.start.max(splice.span.end));
            splice.text.push_str(between.source_text(self.source));
            splice.span.end = span.end;
        }
        let end = self.element.opening_element.span.end;
        splice.unwrap_or_else(|| Splice::new(end, end, ""))
    }

    /// `span` with the spaces on one side, so that its neighbours stay apart.
    fn with_its_space(&self, span: Span) -> Span {
        let before = self.source[..span.start as usize].trim_end_matches([' ', '\t']);
        let after = &self.source[span.end as usize..];
        let is_followed_closely = !after.starts_with([' ', '\t', '\r', '\n', '/', '>']);
        if before.ends_with(['\n', '\r']) || is_followed_closely {
            let rest = after.trim_start_matches([' ', '\t']);
            Span::new(span.start, (self.source.len() - rest.len()) as u32)
        } else {
            Span::new(before.len() as u32, span.end)
        }
    }
}

/// The expression that gives an attribute its value, unless that is a literal.
fn computed_value(attribute: &JSXAttribute) -> Option<Span> {
    let expression = match attribute.value.as_ref()? {
        JSXAttributeValue::StringLiteral(_) => return None,
        JSXAttributeValue::ExpressionContainer(container) => {
            container.expression.as_expression()?
        }
        element => return Some(element.span()),
    };
    let is_literal = match expression.get_inner_expression() {
        Expression::TemplateLiteral(template) => template.expressions.is_empty(),
        Expression::UnaryExpression(signed) => signed.argument.is_number_literal(),
        other => other.is_literal() || other.is_undefined(),
    };
    (!is_literal).then(|| expression.span())
}

/// What follows an attribute's name.
fn assignment(value: &AttributeValue, quote: char) -> String {
    match value {
        AttributeValue::Boolean(true) => String::new(),
        _ => format!("={}", written_value(value, quote)),
    }
}

fn written_value(value: &AttributeValue, quote: char) -> String {
    match value {
        AttributeValue::String(text) => literal::attribute(text, quote),
        _ => format!("{{{}}}", expression(value, quote)),
    }
}

fn expression(value: &AttributeValue, quote: char) -> String {
    match value {
        AttributeValue::String(text) => literal::string(text, quote),
        AttributeValue::Number(value) => literal::number(*value),
        AttributeValue::Boolean(flag) => flag.to_string(),
    }
}

fn is_attribute_name(name: &str) -> bool {
    let is_word = |word: &str| {
        word.starts_with(|it: char| it.is_ascii_alphabetic() || matches!(it, '_' | '$'))
            && word.chars().all(|it| it.is_ascii_alphanumeric() || matches!(it, '_' | '$' | '-'))
    };
    name.splitn(2, ':').all(is_word)
}

fn react_name(name: &str) -> &str {
    match name {
        "class" => "className",
        "for" => "htmlFor",
        _ => REACT_NAMES.split(' ').find(|known| known.eq_ignore_ascii_case(name)).unwrap_or(name),
    }
}

/// With a literal in one of these, React throws, at once or at the first event.
fn takes_code(name: &str, is_dom: bool) -> bool {
    let is_handler = name.strip_prefix("on").is_some_and(|it| it.starts_with(char::is_uppercase));
    name == "ref" || (is_dom && (is_handler || matches!(name, "style" | "dangerouslySetInnerHTML")))
}
