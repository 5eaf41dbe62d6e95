//! The edit context: what a person pointed at, and the source behind it.
//!
//! Agents put `selection` and `screen` into prompts unquoted, so those hold only numbers and names
//! in a small alphabet. Every other text from the screen or the source is under `untrusted` or
//! `source`.

mod assemble;
mod bounds;
mod entries;
mod prompt;
mod quote;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Range, Site};

pub use assemble::{EditContextInput, ReportedElement, ReportedInstance, edit_context};
pub use entries::Entries;
pub use prompt::{DEFAULT_PROMPT_CHARS, MIN_PROMPT_CHARS, format_edit_context};

/// The version of the edit context's shape.
pub const EDIT_CONTEXT_VERSION: &str = "0.2";

/// What a person pointed at, and the source behind it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct EditContext {
    /// Always `0.2`.
    #[ts(type = "\"0.2\"")]
    pub edit_context_version: String,
    /// The name of the profile that rendered the source.
    pub profile: Option<String>,
    /// The selected elements, in the order that was asked for.
    pub selection: Vec<SelectedElement>,
    /// The selection's neighbourhood.
    pub screen: Screen,
    /// The program, before any transform.
    pub source: ContextSource,
    /// For each selected id, text that the screen or the source chose. Quote it as data.
    #[ts(as = "std::collections::BTreeMap<String, Untrusted>")]
    pub untrusted: Entries<Untrusted>,
}

/// One selected element. One that no JSX made has no `range`, `file` or `instance`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SelectedElement {
    /// Its `data-viv-id`.
    pub id: String,
    /// Its DOM tag.
    pub tag: String,
    /// The JSX that made it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub range: Option<Range>,
    /// The file of `range`: an index into `source.files`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub file: Option<u32>,
    /// Each use of a component above it, nearest first.
    #[serde(default)]
    pub call_sites: Vec<CallSite>,
    /// Its place among the elements that share its JSX.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub instance: Option<Instance>,
}

/// One use of a component.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct CallSite {
    /// An index into `source.files`.
    pub file: u32,
    /// The JSX of the use.
    pub range: Range,
}

/// Which one, of the elements that one site makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Instance {
    /// From 0, in document order.
    pub index: u32,
    /// How many there are.
    pub count: u32,
}

/// The selection's neighbourhood.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Screen {
    /// The selected elements, and as many of their relatives as fit.
    pub elements: Vec<ScreenElement>,
}

/// A selected element, or a relative of one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ScreenElement {
    /// Its `data-viv-id`.
    pub id: String,
    /// Its DOM tag.
    pub tag: String,
    /// What it is to the selection.
    pub relation: Relation,
    /// Its ARIA role. In a context, always one that ARIA defines.
    pub role: Option<String>,
}

/// What an element is to the selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Relation {
    /// It is selected.
    Selected,
    /// It holds a selected element.
    Ancestor,
    /// It has the same parent as a selected element.
    Sibling,
    /// Its parent is selected.
    Child,
}

/// The program, before any transform.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ContextSource {
    /// The profile's language, such as `tsx`.
    pub language: String,
    /// The text of the entry file.
    pub code: String,
    /// Every file, the entry first.
    #[serde(default)]
    pub files: Vec<ContextFile>,
}

/// One file of a program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ContextFile {
    /// Its name.
    pub name: String,
    /// Its text. In a context the entry has none here, because its text is `source.code`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub code: Option<String>,
}

impl ContextSource {
    /// The text of file number `file`.
    pub fn code_of(&self, file: u32) -> Option<&str> {
        match file {
            0 => Some(&self.code),
            _ => self.files.get(file as usize)?.code.as_deref(),
        }
    }
}

/// Text about a selected element that the screen or the source chose.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Untrusted {
    /// Its text, cut at 500 characters.
    pub text: Option<String>,
    /// Its DOM attributes, each cut at 200 characters.
    #[ts(as = "std::collections::BTreeMap<String, String>")]
    pub attributes: Entries<String>,
    /// Its accessible name, cut at 100 characters.
    pub name: Option<String>,
    /// The id of the site that made it.
    pub site: Option<String>,
    /// The component whose code holds that site.
    pub component: Option<String>,
    /// The JSX of that site. A long one is cut, and then ends with `…`.
    pub excerpt: Option<String>,
}

/// The innermost of `sites` that holds the UTF-16 `offset` of file number `file`.
///
/// A caret right after an element's last `>` is outside that element.
pub fn locate(sites: &[Site], file: u32, offset: u32) -> Option<usize> {
    // Sites are in source order, so of those around a place the innermost is the last.
    sites.iter().rposition(|site| {
        site.file.unwrap_or(0) == file
            && (site.range.start.offset..site.range.end.offset).contains(&offset)
    })
}
