//! What the transform gives back.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use viv_identity::Site;

use crate::Diagnostic;

/// The version of the linked form: its shape, and the runtime helpers that its code calls.
pub const FORMAT_VERSION: u32 = 2;

/// The result of a transform.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Output {
    /// Whether there is no error among the diagnostics.
    pub ok: bool,
    /// The entry as an ES module. Empty after an error.
    pub code: String,
    /// The version 3 source map of `code`, as JSON. Empty after an error.
    pub map: String,
    /// Every JSX element, by file and then in source order.
    pub sites: Vec<Site>,
    /// What the source imports from outside its own files, less types.
    pub imports: Vec<Import>,
    /// What the source invokes.
    pub capabilities: Capabilities,
    /// Errors first, then by file and position.
    pub diagnostics: Vec<Diagnostic>,
    /// The entry first, then the other files by name. File numbers index it.
    pub filenames: Vec<String>,
    /// For a source of several files: each script as an ES module, by name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub files: Option<BTreeMap<String, Module>>,
    /// What a frame runs. Null after an error.
    pub linked: Option<Linked>,
}

/// Code with its source map.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Module {
    /// JavaScript.
    pub code: String,
    /// A version 3 source map, as JSON.
    pub map: String,
    /// Only a linked module has them, from version 2 on. In JSON they stand beside `code` and `map`.
    #[serde(flatten)]
    #[ts(skip)]
    pub facts: Option<ModuleFacts>,
}

/// What a frame needs to know of a linked module besides its code.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ModuleFacts {
    /// How many sites its file has. Its code numbers them from 0.
    pub site_count: u32,
    /// Which of `state`, `innerHeight`, `confirm`, `prompt`, handlers such as `onkeydown`, and the
    /// string `dark` its code names.
    pub mentions: Vec<String>,
    /// Its top-level statements, which its code numbers from 0, and then some of its functions.
    /// There are none in a prefix, or under a profile without components.
    #[serde(default)]
    pub parts: Vec<Part>,
    /// Those of hooks' arguments, props and classes' members, which its code names by position.
    #[serde(default)]
    pub hashes: Vec<String>,
}

/// What a host needs to know of a page.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct PageFacts {
    /// Never `script`.
    pub kind: viv_profiles::SourceKind,
    /// A hash of all its scripts. While that stays the same, an edit can be patched into the running page.
    pub scripts: String,
}

/// A piece of a linked module that an edit either changes or leaves alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Part {
    /// It covers the piece's code, and all of the program that the piece depends on.
    pub hash: String,
    /// Where it starts and ends in the module's code, in UTF-16 units.
    pub range: (u32, u32),
    /// Where it starts in the source, in bytes, as the marks of its guards count.
    pub mark: u32,
    /// Whether it is a function or class with JSX or hooks, which any edit to its markup changes.
    pub draws: bool,
    /// Whether it may set something on `<html>` or `<body>`, or a handler such as `window.onresize`.
    pub sets_page: bool,
    /// If it is a top-level statement: the names that it declares.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub names: Option<Vec<String>>,
    /// If it is a top-level statement that may write to something, as it is run or as its components
    /// render: a hash of the code that does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub effects: Option<String>,
    /// If it is a top-level statement with JSX: its first site, and the number after its last.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub sites: Option<(u32, u32)>,
}

/// A module, and what is taken from it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Import {
    /// Such as `react`.
    pub specifier: String,
    /// Its exports, by their own names; `*` for the whole module.
    pub names: Vec<String>,
}

/// The capabilities that a source asks for. It informs the host, and grants nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Capabilities {
    /// The names that it passes to `api.invoke`, sorted.
    pub names: Vec<String>,
    /// Whether it also passes a name that is only known when it runs.
    pub computed: bool,
}

/// A program as a frame runs it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Linked {
    /// One function expression for each file, by number; empty for a file that nothing imports.
    /// The list is empty while a stream has nothing to show.
    #[ts(type = "Array<Module & ModuleFacts>")]
    pub modules: Vec<Module>,
    /// The profile's own modules that the program reaches, by specifier.
    pub provided: BTreeMap<String, String>,
    /// The prebuilt libraries that it needs, by canonical specifier.
    pub libraries: Vec<Import>,
    /// Whether the default export is `mount(root, api)`. Null if the text does not say.
    pub mounts: Option<bool>,
    /// Set if the entry is a page, and not a module of the source's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub page: Option<PageFacts>,
    /// Set if the files are more than a component and its imports.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub project: Option<crate::Project>,
    /// How many sites there are.
    pub site_count: u32,
}

/// A script without its types.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ScriptResult {
    /// Whether there is no error among the diagnostics.
    pub ok: bool,
    /// JavaScript, on the same lines as the source. Empty after an error.
    pub code: String,
    /// Errors first.
    pub diagnostics: Vec<Diagnostic>,
}
