//! What a Vivarium profile permits a source to import.
//!
//! ```
//! use viv_profiles::{LibrarySpec, ProfileSpec, Provided};
//!
//! let card = LibrarySpec { exports: Some(vec!["Card".into()]), ..LibrarySpec::default() };
//! let libraries = [("@/components/ui/card".to_owned(), card)].into();
//! let profile = ProfileSpec { name: "mine".into(), libraries, ..ProfileSpec::default() };
//!
//! assert!(matches!(profile.resolve("@/components/ui/card.jsx"), Some(Provided::Library(..))));
//! assert_eq!(profile.resolve("axios"), None);
//! assert_eq!(profile.exporters("Card"), ["@/components/ui/card"]);
//! ```
#![warn(missing_docs)]

mod addresses;
mod suggest;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use addresses::{Address, Package, Resource};
pub use suggest::{closest, list};

/// What the transform needs to know of a profile.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ProfileSpec {
    /// Such as `react-tsx@0`.
    pub name: String,
    /// The prebuilt libraries, by canonical specifier.
    #[serde(default)]
    pub libraries: BTreeMap<String, LibrarySpec>,
    /// The libraries, by priority, whose exports may repair a missing import.
    #[serde(default)]
    pub auto_imports: Vec<String>,
    /// The source of ES modules that may be imported, by specifier.
    #[serde(default)]
    pub modules: BTreeMap<String, String>,
    /// The kinds of source that it shows. Without any, it shows scripts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<SourceKind>>", optional)]
    pub kinds: Vec<SourceKind>,
    /// The addresses on CDNs that lead to its libraries. The first that fits counts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<Address>>", optional)]
    pub addresses: Vec<Address>,
}

/// What the entry of a source is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum SourceKind {
    /// A module with a default export.
    #[default]
    Script,
    /// A document, or a fragment of one.
    Html,
    /// An image.
    Svg,
    /// A diagram.
    Mermaid,
    /// A text.
    Markdown,
}

impl SourceKind {
    /// As in JSON.
    pub fn name(self) -> &'static str {
        ["script", "html", "svg", "mermaid", "markdown"][self as usize]
    }
}

/// One prebuilt library.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct LibrarySpec {
    /// The names that it exports. Without the list, imports of it are not checked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub exports: Option<Vec<String>>,
    /// Whether an unknown name is only a warning, as it is for icons.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub open: bool,
    /// Whether it may have names besides, as a CommonJS package may. Its imports are then not checked.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub more: bool,
    /// Other specifiers that mean this library.
    #[serde(default)]
    #[ts(as = "Option<Vec<String>>", optional)]
    pub aliases: Vec<String>,
}

/// What a specifier means under a profile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provided<'p> {
    /// A prebuilt library, with its canonical specifier.
    Library(&'p str, &'p LibrarySpec),
    /// One of the profile's `modules`: its specifier and its source.
    Module(&'p str, &'p str),
}

impl LibrarySpec {
    /// Whether the list of exports has `name`. Without a list it has nothing.
    // This crate is built for size. So marked, the search is built with its callers, for speed.
    #[inline]
    pub fn lists(&self, name: &str) -> bool {
        self.exports.as_ref().is_some_and(|exports| exports.iter().any(|export| export == name))
    }
}

/// The names that `specifier` is looked up by, in order.
pub fn spellings(specifier: &str) -> [Option<&str>; 3] {
    let bare = [".js", ".jsx", ".ts", ".tsx"].iter().find_map(|end| specifier.strip_suffix(end));
    [Some(specifier), bare, bare.unwrap_or(specifier).strip_suffix("/index")]
}

impl ProfileSpec {
    /// Whether it shows sources of this kind.
    pub fn takes(&self, kind: SourceKind) -> bool {
        self.kinds.contains(&kind) || self.kinds.is_empty() && kind == SourceKind::Script
    }

    /// Looks `specifier` up as it is, then without a script extension, then without `/index`.
    pub fn resolve(&self, specifier: &str) -> Option<Provided<'_>> {
        spellings(specifier).into_iter().flatten().find_map(|name| self.exact(name))
    }

    /// Every specifier that the profile has, sorted, without aliases.
    pub fn specifiers(&self) -> Vec<&str> {
        let mut names: Vec<&str> =
            self.libraries.keys().chain(self.modules.keys()).map(String::as_str).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The libraries that list `name` among their exports, those in `auto_imports` first.
    pub fn exporters(&self, name: &str) -> Vec<&str> {
        let others = self.libraries.keys().filter(|key| !self.auto_imports.contains(key));
        let lists = |key: &&String| self.libraries.get(*key).is_some_and(|found| found.lists(name));
        self.auto_imports.iter().chain(others).filter(lists).map(String::as_str).collect()
    }

    fn exact(&self, specifier: &str) -> Option<Provided<'_>> {
        if let Some((name, source)) = self.modules.get_key_value(specifier) {
            return Some(Provided::Module(name, source));
        }
        let aliased = || {
            let mut libraries = self.libraries.iter();
            libraries.find(|(_, library)| library.aliases.iter().any(|alias| alias == specifier))
        };
        let (name, library) = self.libraries.get_key_value(specifier).or_else(aliased)?;
        Some(Provided::Library(name, library))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn profile() -> ProfileSpec {
        let library = |exports: &[&str], aliases: &[&str]| LibrarySpec {
            exports: Some(exports.iter().map(|&name| name.into()).collect()),
            open: false,
            more: false,
            aliases: aliases.iter().map(|&name| name.into()).collect(),
        };
        ProfileSpec {
            name: "test".into(),
            libraries: BTreeMap::from([
                ("icons".into(), library(&["Table"], &[])),
                ("motion".into(), library(&["motion"], &["motion/react"])),
                ("ui/table".into(), library(&["Table"], &[])),
            ]),
            auto_imports: vec!["ui/table".into()],
            modules: BTreeMap::from([("chart.js".into(), "export {}".into())]),
            ..ProfileSpec::default()
        }
    }

    #[test]
    fn resolves_aliases_extensions_and_index_files() {
        let profile = profile();
        let name = |specifier| match profile.resolve(specifier)? {
            Provided::Library(name, _) | Provided::Module(name, _) => Some(name),
        };
        assert_eq!(name("motion/react"), Some("motion"));
        assert_eq!(name("ui/table.jsx"), Some("ui/table"));
        assert_eq!(name("ui/table/index.ts"), Some("ui/table"));
        assert_eq!(name("chart.js"), Some("chart.js"));
        assert_eq!(name("chart"), None);
    }

    #[test]
    fn ranks_exporters_by_priority() {
        assert_eq!(profile().exporters("Table"), ["ui/table", "icons"]);
    }
}
