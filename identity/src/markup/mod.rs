//! The sites of a page. Whoever reads its text lists them as [`Element`]s; names, matching and edits
//! then work as they do for JSX.

mod edit;

use std::borrow::Cow;
use std::sync::Arc;

use oxc::span::Span;

use crate::sites::is_authored_id;
use crate::{ID_ATTRIBUTE, RawSite, SiteBuilder};

pub use edit::splice;

/// One site of a page. In a list, an element follows its parent and what its elder siblings hold.
#[derive(Clone, Debug, Default)]
pub struct Element {
    /// In lower case.
    pub tag: String,
    /// How it is written.
    pub form: Form,
    /// All of it.
    pub span: Span,
    /// Its parent's index.
    pub parent: Option<u32>,
    /// Its start tag.
    pub opening: Span,
    /// What lies between its tags.
    pub content: Span,
    /// False if it is in a string, and its end tag is in another.
    pub is_whole: bool,
    /// In the order in which they are written.
    pub attributes: Vec<Attribute>,
    /// The text among its children.
    pub texts: Vec<Text>,
    /// In a script, the function that holds it. Otherwise it is empty.
    pub function: Arc<str>,
}

/// How an element is written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Form {
    /// With tags, in the document.
    #[default]
    Tags,
    /// With tags, in these strings of a script: the inside of each, and its quote.
    Quoted(Arc<[(Span, char)]>),
    /// As a statement that makes it.
    Statement,
    /// As a block or a span of Markdown.
    Markdown,
    /// As a line of a diagram.
    Diagram,
}

/// One attribute of a start tag.
#[derive(Clone, Debug, Default)]
pub struct Attribute {
    /// In lower case.
    pub name: String,
    /// Without character references.
    pub value: String,
    /// From its name to its last quote.
    pub span: Span,
    /// The value as it is written, without its quotes.
    pub written: Span,
    /// The first expression of a script that has a part in it.
    pub computed: Option<Span>,
}

/// Text between two tags, less the white space at its edges.
#[derive(Clone, Copy, Debug, Default)]
pub struct Text {
    /// Where it is written.
    pub span: Span,
    /// The first expression of a script that has a part in it.
    pub computed: Option<Span>,
}

impl Element {
    /// The first attribute called `name`, which is the one that counts.
    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }

    /// The value of [`attribute`](Self::attribute), without white space around it.
    pub fn value(&self, name: &str) -> Option<&str> {
        self.attribute(name).map(|attribute| attribute.value.trim_ascii())
    }

    pub(crate) fn authored_id(&self) -> Option<&str> {
        let attribute = self.attribute(ID_ATTRIBUTE).filter(|it| it.computed.is_none())?;
        is_authored_id(&attribute.value).then_some(&attribute.value)
    }
}

/// Whether HTML gives elements of this name neither content nor an end tag.
pub fn is_void(tag: &str) -> bool {
    matches!(tag, "area" | "base" | "br" | "col" | "embed" | "hr" | "img" | "input" | "link")
        || matches!(tag, "meta" | "param" | "source" | "track" | "wbr")
}

/// A site for each element, named as [`collect_sites`](crate::collect_sites) names JSX.
pub fn sites(elements: &[Element]) -> Vec<RawSite<'_>> {
    let mut builder = SiteBuilder::default();
    let mut open = Vec::new();
    for element in elements {
        while open.pop_if(|last| Some(*last) != element.parent).is_some() {
            builder.leave_element();
        }
        let tag = Cow::Borrowed(element.tag.as_str());
        open.push(builder.enter_site(tag, element.authored_id(), element.span));
    }
    builder.finish()
}
