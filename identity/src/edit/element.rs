//! `{ remove: true }` and `{ source }`.
//!
//! ```text
//! <ul><li /></ul>            <ul></ul>
//! {open && <Menu />}         {open && null}      an expression must stay one
//! ```

use oxc::ast::ast::{Expression, JSXChild, Program, Statement};
use oxc::span::{GetSpan, Span};

use super::{Place, Splice, Target};

impl Target<'_> {
    pub(super) fn remove(&self) -> Splice {
        let span = self.element.span;
        match self.place {
            Place::Child => Splice {
                span: with_its_line(self.source, span).unwrap_or(span),
                text: String::new(),
            },
            Place::BareAttribute => Splice { span, text: "{null}".to_owned() },
            Place::Expression => {
                // As in `return<a />`.
                let is_letter = |it: char| it.is_alphanumeric() || matches!(it, '_' | '$');
                let space = |is_needed| if is_needed { " " } else { "" };
                let before = space(self.source[..span.start as usize].ends_with(is_letter));
                let after = space(self.source[span.end as usize..].starts_with(is_letter));
                Splice { span, text: [before, "null", after].concat() }
            }
        }
    }

    pub(super) fn replace(&self, jsx: &str) -> Splice {
        Splice { span: self.element.span, text: jsx.to_owned() }
    }
}

/// How many children a replacement has at its top, given the parse of `<>`, the replacement and `</>`.
///
/// `None` unless it starts and ends with an element or a fragment, and stays inside that fragment.
pub fn count_replacement_roots(program: &Program, length: usize) -> Option<usize> {
    let [Statement::ExpressionStatement(statement)] = &program.body[..] else { return None };
    let Expression::JSXFragment(fragment) = &statement.expression else { return None };
    let (first, last) = (fragment.children.first()?, fragment.children.last()?);
    let is_element =
        |child: &JSXChild| matches!(child, JSXChild::Element(_) | JSXChild::Fragment(_));
    let is_whole = first.span().merge(last.span()) == Span::sized(2, length as u32);
    (is_whole && is_element(first) && is_element(last)).then_some(fragment.children.len())
}

/// The whole lines of `span`, if it has them to itself.
pub fn with_its_line(source: &str, span: Span) -> Option<Span> {
    let before = source[..span.start as usize].trim_end_matches([' ', '\t']);
    let after = source[span.end as usize..].trim_start_matches([' ', '\t']);
    let rest = after.strip_prefix("\r\n").or_else(|| after.strip_prefix('\n'))?;
    before
        .ends_with('\n')
        .then(|| Span::new(before.len() as u32, (source.len() - rest.len()) as u32))
}
