//! What a module takes from others and gives to them. It outlives the module's syntax tree.

use std::collections::BTreeSet;

use oxc::span::Span;

/// What a specifier names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// One of the program's files, by name.
    File(String),
    /// A prebuilt library, by canonical specifier.
    Library(String),
    /// One of the profile's own modules.
    Provided(String),
    /// A style sheet or image that is absent, with the code of a namespace to use in its place.
    Absent(String),
    Unknown,
}

/// When a module is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    /// Before its importer runs.
    Static,
    /// When an `import()` is reached.
    Dynamic,
    /// Never: TypeScript drops an import none of whose names is read.
    Elided,
}

/// What a module does with a name that it imports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Usage {
    Value,
    /// It is only a type, or is taken from another module instead.
    Type,
    Unused,
}

pub(crate) struct ImportedName {
    /// The export's own name, `default`, or `*`.
    pub name: String,
    pub span: Span,
    pub usage: Usage,
}

/// One import, re-export, `import()` or `require()`.
pub(crate) struct Dependency {
    pub specifier: String,
    pub span: Span,
    pub target: Target,
    pub need: Need,
    pub names: Vec<ImportedName>,
    /// Whether the transform added it, for JSX or as a repair.
    pub is_implied: bool,
}

/// What an exported name stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Export {
    /// An expression over the module's top-level names.
    Local(String),
    /// An export of the dependency with this index; `*` is its namespace.
    Imported(usize, String),
    /// Nothing at run time.
    Type,
}

#[derive(Default)]
pub(crate) struct Interface {
    pub dependencies: Vec<Dependency>,
    pub exports: Vec<(String, Export)>,
    /// The dependencies behind `export * from`.
    pub stars: Vec<usize>,
    /// The top-level variables that the linked form reaches through accessors.
    pub shared: BTreeSet<String>,
}

impl Interface {
    /// What its text imports from outside the program, less types.
    pub fn written(&self) -> impl Iterator<Item = &Dependency> {
        self.dependencies.iter().filter(|Dependency { names, target, is_implied, .. }| {
            let is_types = !names.is_empty() && names.iter().all(|name| name.usage == Usage::Type);
            !is_types && !matches!(target, Target::File(_)) && !is_implied
        })
    }

    /// A value wins over a type of the same name.
    pub fn export(&self, name: &str) -> Option<&Export> {
        let named = self.exports.iter().filter(|(exported, _)| exported == name);
        named.map(|(_, export)| export).min_by_key(|export| **export == Export::Type)
    }
}
