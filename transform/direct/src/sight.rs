//! What the screen shows of an element. It only ever chooses among what the source allows.

use serde::Deserialize;

/// The element to edit, and the others that may share its value.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Sight {
    /// The element itself.
    pub own: Seen,
    /// Its classes in the document, to which a component or a script may have added.
    pub classes: String,
    /// For a text or an attribute, the elements that show it too. For classes, the other instances of its site.
    pub peers: Vec<Seen>,
}

/// One instance of a site.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Seen {
    /// The number of its site.
    pub site: usize,
    /// Its text, or the value that it is given for the attribute.
    pub shown: Option<String>,
    /// The uses of the components whose code holds the site, nearest first.
    pub owners: Vec<usize>,
    /// The rows of lists that it is in, nearest first.
    pub rows: Vec<Row>,
}

/// One row of a list.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Row {
    /// The outermost site that it has on the way to the element.
    pub site: usize,
    /// The key that its author gave it.
    pub key: Option<String>,
    /// Its place in the list.
    pub index: usize,
    /// How many rows the list has.
    pub count: usize,
    /// Its first texts.
    pub texts: Vec<String>,
}

/// A text as it reads, whatever its white space.
pub fn squeezed(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}
