//! `{ text }`.
//!
//! ```text
//! <button><Icon /> Save</button>          <button><Icon /> Send</button>
//! <button><span>Save</span></button>      <button><span>Send</span></button>
//! <p>Save</p>                             <p>{"a < b"}</p>
//! <p>Saved {count}</p>                    refused, at `count`
//! ```

use oxc::ast::ast::{Expression, JSXAttributeItem, JSXChild, JSXElement, JSXExpression};
use oxc::span::{GetSpan, Span};

use super::{Refusal, Splice, Target, literal};
use crate::sites::tag_name;

const WITHOUT_TEXT: &str =
    "area base br col embed hr img input link meta param source textarea track wbr";

/// Literal text with no element inside it, less the white space at its edges.
#[derive(Clone, Copy)]
struct Run {
    span: Span,
    /// The string, if the run is `{"…"}` and no more.
    literal: Option<Span>,
}

impl Target<'_> {
    pub(super) fn set_text(&self, text: &str) -> Result<Splice, Refusal> {
        let mut runs = Vec::new();
        self.find_runs(&self.element.children, &mut runs)?;
        match runs[..] {
            [] => self.add_text(text),
            [Run { literal: Some(span), .. }] => {
                let quote = literal::quote_of(span.source_text(self.source));
                Ok(Splice { span, text: literal::string(text, quote) })
            }
            [Run { span, .. }] => Ok(Splice { span, text: literal::child(text) }),
            [first, .., last] => Err(Refusal::scattered_text(first.span.merge(last.span))),
        }
    }

    /// The runs among `children`; if there are none, those of the elements among them.
    fn find_runs(&self, children: &[JSXChild], runs: &mut Vec<Run>) -> Result<(), Refusal> {
        let before = runs.len();
        let mut is_in_run = false;
        for child in children {
            let piece = match child {
                JSXChild::Text(text) => {
                    let raw = text.span.source_text(self.source);
                    let start = text.span.end - raw.trim_ascii_start().len() as u32;
                    let span = Span::sized(start, raw.trim_ascii().len() as u32);
                    (!span.is_empty()).then_some(Run { span, literal: None })
                }
                JSXChild::ExpressionContainer(container) => {
                    let expression = &container.expression;
                    match expression.as_expression().map(|it| (it.span(), classify(it))) {
                        None | Some((_, Content::Space)) => None,
                        Some((span, Content::Literal)) => {
                            Some(Run { span: container.span, literal: Some(span) })
                        }
                        Some((_, Content::Elements)) => {
                            is_in_run = false;
                            None
                        }
                        Some((span, Content::Computed)) => {
                            return Err(Refusal::computed("text", span, self.source));
                        }
                    }
                }
                JSXChild::Spread(spread) => {
                    return Err(Refusal::computed("text", spread.span, self.source));
                }
                JSXChild::Element(_) | JSXChild::Fragment(_) => {
                    is_in_run = false;
                    None
                }
            };
            let Some(piece) = piece else { continue };
            match runs.last_mut().filter(|_| is_in_run) {
                Some(run) => *run = Run { span: run.span.merge(piece.span), literal: None },
                None => runs.push(piece),
            }
            is_in_run = true;
        }
        if runs.len() > before {
            return Ok(());
        }
        for child in children {
            match child {
                JSXChild::Element(element) if !is_hidden_text(element) => {
                    self.find_runs(&element.children, runs)?;
                }
                JSXChild::Fragment(fragment) => self.find_runs(&fragment.children, runs)?,
                JSXChild::ExpressionContainer(container)
                    if may_show_text(&container.expression) =>
                {
                    return Err(Refusal::computed(
                        "text",
                        container.expression.span(),
                        self.source,
                    ));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn add_text(&self, text: &str) -> Result<Splice, Refusal> {
        let opening = &self.element.opening_element;
        let tag = tag_name(&opening.name);
        if WITHOUT_TEXT.split(' ').any(|name| name == tag) {
            return Err(Refusal::holds_no_text(&tag, opening.span));
        }
        let is_blank =
            |child: &&JSXChild| child.span().source_text(self.source).trim_ascii().is_empty();
        let last_child = self.element.children.iter().rfind(|child| !is_blank(child));
        for item in opening.attributes.iter().rev().filter(|_| last_child.is_none()) {
            match item {
                JSXAttributeItem::SpreadAttribute(spread) => {
                    return Err(Refusal::spread("text", spread.span, self.source));
                }
                JSXAttributeItem::Attribute(it)
                    if it.is_identifier("children")
                        || it.is_identifier("dangerouslySetInnerHTML") =>
                {
                    return Err(Refusal::computed("text", it.span, self.source));
                }
                JSXAttributeItem::Attribute(_) => {}
            }
        }

        let text = literal::child(text);
        if self.element.closing_element.is_some() || text.is_empty() {
            let at = last_child.map_or(opening.span.end, |child| child.span().end);
            return Ok(Splice::new(at, at, text));
        }
        // Spaces before `/>` go with it. A line break stays, because it may end a comment.
        let head = &self.source[..opening.span.end as usize];
        let slash = head.rfind('/').unwrap_or(head.len());
        let trimmed = head[..slash].trim_end_matches([' ', '\t']);
        let start = if trimmed.ends_with(['\n', '\r']) { slash } else { trimmed.len() };
        Ok(Splice::new(start as u32, opening.span.end, format!(">{text}</{tag}>")))
    }
}

enum Content {
    /// `{" "}`, which only keeps things apart.
    Space,
    Literal,
    /// Elements or nothing, as in `busy && <Spinner />`.
    Elements,
    Computed,
}

fn classify(expression: &Expression) -> Content {
    match expression.get_inner_expression() {
        Expression::StringLiteral(string) if string.value == " " => Content::Space,
        Expression::StringLiteral(_) | Expression::NumericLiteral(_) => Content::Literal,
        Expression::TemplateLiteral(template) if template.expressions.is_empty() => {
            Content::Literal
        }
        other if every_element(other, &|_| true) => Content::Elements,
        _ => Content::Computed,
    }
}

/// Whether `expression` gives nothing, or an element whose children pass `test`.
fn every_element(expression: &Expression, test: &dyn Fn(&[JSXChild]) -> bool) -> bool {
    match expression.get_inner_expression() {
        Expression::JSXElement(element) => test(&element.children),
        Expression::JSXFragment(fragment) => test(&fragment.children),
        Expression::NullLiteral(_) | Expression::BooleanLiteral(_) => true,
        Expression::LogicalExpression(both) if both.operator.is_and() => {
            every_element(&both.right, test)
        }
        Expression::ConditionalExpression(choice) => {
            every_element(&choice.consequent, test) && every_element(&choice.alternate, test)
        }
        other => other.is_undefined(),
    }
}

/// Whether a conditional element has content, so that a condition decides what the text is.
fn may_show_text(expression: &JSXExpression) -> bool {
    expression.as_expression().is_some_and(|expression| {
        matches!(classify(expression), Content::Elements)
            && !every_element(expression, &|children| children.is_empty())
    })
}

/// Elements whose text nobody reads on the screen.
fn is_hidden_text(element: &JSXElement) -> bool {
    matches!(&*tag_name(&element.opening_element.name), "style" | "script" | "title" | "desc")
}
