//! Changes to one JSX element that need no model. Each is one splice, and every other byte stays.

mod attribute;
mod diff;
mod element;
pub mod literal;
mod refusal;
mod text;

use oxc::ast::AstKind;
use oxc::ast::ast::{JSXElement, Program};
use oxc::span::Span;
use serde::Deserialize;

use crate::walk::{Walker, walk};

pub use diff::{diff_of, unified_diff};
pub use element::count_replacement_roots;
pub use element::with_its_line;
pub use refusal::Refusal;

/// A change to one element.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Edit {
    /// Sets its text. Child elements stay.
    Text(String),
    /// Sets the attribute of this name, or with `None` removes it.
    Attribute(String, Option<AttributeValue>),
    /// Removes it.
    Remove,
    /// Puts other JSX in its place. The caller checks it with [`count_replacement_roots`].
    Source(String),
}

/// A literal value of an attribute.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum AttributeValue {
    /// A string, whatever it holds.
    String(String),
    /// A finite number.
    Number(f64),
    /// `true` or `false`.
    Boolean(bool),
}

/// Text to put in place of some bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Splice {
    /// The bytes to take out.
    pub span: Span,
    /// What to put in.
    pub text: String,
}

impl Splice {
    fn new(start: u32, end: u32, text: impl Into<String>) -> Self {
        Self { span: Span::new(start, end), text: text.into() }
    }

    /// `source` with the splice made.
    pub fn apply(&self, source: &str) -> String {
        [&source[..self.span.start as usize], &self.text, &source[self.span.end as usize..]]
            .concat()
    }
}

/// An element to edit.
pub struct Target<'a> {
    source: &'a str,
    element: &'a JSXElement<'a>,
    place: Place,
}

/// What an element is to the code around it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// A child of an element or a fragment.
    Child,
    /// An attribute's value, with no braces around it.
    BareAttribute,
    Expression,
}

impl<'a> Target<'a> {
    /// The element of `program` that starts at byte `start`. `source` is the text as handed in.
    pub fn find(program: &Program<'a>, source: &'a str, start: u32) -> Option<Self> {
        let mut finder = Finder { start, places: vec![Place::Expression], found: None };
        walk(program, &mut finder);
        finder.found.map(|(element, place)| Self { source, element, place })
    }

    /// The splice that makes `edit`, or why there is none.
    pub fn splice(&self, edit: &Edit) -> Result<Splice, Refusal> {
        match edit {
            Edit::Text(text) => self.set_text(text),
            Edit::Attribute(name, value) => self.set_attribute(name, value.as_ref()),
            Edit::Remove => Ok(self.remove()),
            Edit::Source(jsx) => Ok(self.replace(jsx)),
        }
    }

    /// Whether several elements may stand in this one's place without a fragment around them.
    pub fn allows_siblings(&self) -> bool {
        self.place == Place::Child
    }
}

struct Finder<'a> {
    start: u32,
    /// For each open node, the place of its children.
    places: Vec<Place>,
    found: Option<(&'a JSXElement<'a>, Place)>,
}

impl<'a> Walker<'a> for Finder<'a> {
    fn enter(&mut self, node: AstKind<'a>) {
        if let AstKind::JSXElement(element) = node
            && element.span.start == self.start
        {
            self.found = self.places.last().map(|&place| (element, place));
        }
        self.places.push(match node {
            AstKind::JSXElement(_) | AstKind::JSXFragment(_) => Place::Child,
            AstKind::JSXAttribute(_) => Place::BareAttribute,
            _ => Place::Expression,
        });
    }

    fn leave(&mut self, _node: AstKind<'a>) {
        self.places.pop();
    }
}
