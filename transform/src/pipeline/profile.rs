//! A profile, with its own modules linked once however many sources import them.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use oxc::allocator::Allocator;
use rustc_hash::FxHashMap;
use viv_identity::LineIndex;
use viv_profiles::{LibrarySpec, ProfileSpec, Provided};

use super::resolve::resolve_provided;
use super::tree::Tree;
use crate::emit::{Form, Settings};
use crate::files::{File, extension, kind_of};
use crate::interface::{Export, Interface, Need, Target};
use crate::parse::Goal;
use crate::repair::{HostExport, duplicate_exports};
use crate::{Diagnostic, Problem, assets, limits};

/// The index of exports costs as much as this many searches without it. Made at the first, it added 8 ms to a first
/// render that names one global such as `AudioContext`.
const SEARCHES_BEFORE_INDEX: usize = 256;

/// A [`ProfileSpec`], ready to transform under. Make it once and keep it.
pub struct Profile {
    /// No other profile has it. A graph knows by it what its entries were read under.
    pub(crate) serial: usize,
    spec: ProfileSpec,
    /// By name. A source may leave thousands of names undefined, and an icon set has thousands.
    exporters: OnceLock<FxHashMap<String, Vec<String>>>,
    searches: AtomicUsize,
    /// In the order of the modules' specifiers.
    modules: Vec<(String, OnceLock<ProvidedModule>)>,
}

/// One of the profile's `modules`, in the linked form.
pub(crate) struct ProvidedModule {
    pub code: String,
    pub interface: Interface,
    /// What it calls its default export, if anything.
    default_name: Option<String>,
    /// Whether it has JSX or imports React.
    draws: bool,
    /// The first reason why it cannot run.
    pub error: Option<Diagnostic>,
}

impl Profile {
    /// Nothing is parsed until a source needs it.
    pub fn new(spec: ProfileSpec) -> Self {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        let modules = spec.modules.keys().map(|name| (name.clone(), OnceLock::new())).collect();
        let serial = MADE.fetch_add(1, Ordering::Relaxed);
        Self { serial, spec, exporters: OnceLock::new(), searches: AtomicUsize::new(0), modules }
    }

    /// Reads the JSON of a [`ProfileSpec`].
    pub fn from_json(json: &str) -> Result<Self, serde_json::Error> {
        serde_json::from_str(json).map(Self::new)
    }

    /// What it was made from.
    pub fn spec(&self) -> &ProfileSpec {
        &self.spec
    }

    /// By canonical specifier.
    pub(crate) fn library(&self, specifier: &str) -> Option<&LibrarySpec> {
        self.spec.libraries.get(specifier)
    }

    /// See [`ProfileSpec::resolve`].
    pub(crate) fn resolve(&self, specifier: &str) -> Option<Target> {
        Some(match self.spec.resolve(specifier)? {
            Provided::Library(name, _) => Target::Library(name.to_owned()),
            Provided::Module(name, _) => Target::Provided(name.to_owned()),
        })
    }

    /// [`ProfileSpec::exporters`], from an index once there have been many calls.
    pub(crate) fn exporters(&self, name: &str) -> Vec<&str> {
        if self.exporters.get().is_none()
            && self.searches.fetch_add(1, Ordering::Relaxed) < SEARCHES_BEFORE_INDEX
        {
            return self.spec.exporters(name);
        }
        let index = self.exporters.get_or_init(|| index_exports(&self.spec));
        index.get(name).into_iter().flatten().map(String::as_str).collect()
    }

    pub(crate) fn module(&self, specifier: &str) -> Option<&ProvidedModule> {
        let text = self.spec.modules.get(specifier)?;
        let place = self.modules.binary_search_by(|(name, _)| name.as_str().cmp(specifier)).ok()?;
        let link = || limits::with_stack(text.len(), || self.link(specifier, text));
        Some(self.modules[place].1.get_or_init(link))
    }

    /// The modules that export `name`, for a source that uses it and forgot the import.
    pub(crate) fn exports_of(&self, name: &str) -> Vec<HostExport> {
        let export = |(specifier, text): (&String, &String)| {
            // `<PriceTag>` is the default export of `@acme/price-tag`.
            let stem = specifier.rsplit('/').next()?.split('.').next()?.replace(['-', '_'], "");
            let is_namesake = stem.eq_ignore_ascii_case(name);
            let may_have = is_namesake || text.contains(name);
            let module = may_have.then(|| self.module(specifier))??;
            let has = |name| module.interface.export(name).is_some_and(|it| *it != Export::Type);
            let is_its_name = module.default_name.as_ref().map_or(is_namesake, |own| own == name);
            let is_default = !has(name);
            (module.error.is_none() && (!is_default || is_its_name && has("default"))).then(|| {
                HostExport { specifier: specifier.clone(), is_default, draws: module.draws }
            })
        };
        self.spec.modules.iter().filter_map(export).collect()
    }

    fn link(&self, name: &str, text: &str) -> ProvidedModule {
        let resolve = |specifier: &str| resolve_provided(self, name, specifier);
        let settings = Settings {
            resolve: &resolve,
            profile: Some(self),
            is_generated: false,
            ..Settings::plain(Form::Linked)
        };
        let allocator = Allocator::default();
        let lines = LineIndex::new(text);
        let mut problems = Vec::new();
        // A specifier says nothing of its language, and JavaScript is read differently as TypeScript.
        let names: &[&str] = if extension(name) == "css" && !text.contains("export ") {
            &[]
        } else {
            &["module.jsx", "module.tsx"]
        };
        let tree = names.iter().find_map(|filename| {
            problems.clear();
            Tree::parse(&allocator, text, filename, Goal::Module, &mut problems)
        });
        let (mut code, mut interface) = (String::new(), Interface::default());
        let (mut default_name, mut draws) = (None, false);
        if let Some(mut tree) = tree {
            default_name =
                duplicate_exports::default_name(&tree.program, &tree.scoping).map(str::to_owned);
            let emitted = tree.emit(settings, &mut problems);
            draws = !emitted.sites.is_empty()
                || emitted
                    .interface
                    .dependencies
                    .iter()
                    .any(|it| it.specifier == "react" || it.specifier.starts_with("react/"));
            if !problems.iter().any(Problem::is_error) {
                code = tree.print(emitted.out, name, &lines, false).module.code;
            }
            interface = emitted.interface;
        } else if let "css" | "json" = extension(name) {
            problems.clear();
            (code, interface) =
                assets::link(&File { name, text, kind: kind_of(name) }, &resolve, &mut problems);
        }
        // An `import()` may never be reached, so it fails only when it is.
        let needed = interface.dependencies.iter().filter(|it| it.need == Need::Static);
        problems.extend(needed.filter(|it| it.target == Target::Unknown).map(|unknown| {
            let message = format!("It imports `{}`, which the profile lacks.", unknown.specifier);
            Problem::error("unknown-import", unknown.span, message)
        }));
        let error = problems.into_iter().find(Problem::is_error).map(|it| it.locate(name, &lines));
        ProvidedModule { code, interface, default_name, draws, error }
    }
}

fn index_exports(spec: &ProfileSpec) -> FxHashMap<String, Vec<String>> {
    let mut index = FxHashMap::<String, Vec<String>>::default();
    for specifier in spec.auto_imports.iter().chain(spec.libraries.keys()) {
        let exports = spec.libraries.get(specifier).and_then(|library| library.exports.as_ref());
        for name in exports.into_iter().flatten() {
            let exporters = index.entry(name.clone()).or_default();
            if !exporters.contains(specifier) {
                exporters.push(specifier.clone());
            }
        }
    }
    index
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_exporters_as_its_spec_does() {
        let spec = serde_json::json!({
            "name": "test",
            "libraries": {
                "charts": { "exports": ["Table", "Line"] },
                "icons": { "exports": ["Table", "Bell", "Bell"] },
                "ui/table": { "exports": ["Table"] },
                "unlisted": {},
            },
            "autoImports": ["absent", "ui/table", "icons"],
        });
        let profile = Profile::from_json(&spec.to_string()).unwrap();
        assert_eq!(profile.exporters("Table"), ["ui/table", "icons", "charts"]);
        for name in ["Table", "Line", "Bell", "Other"].repeat(SEARCHES_BEFORE_INDEX) {
            assert_eq!(profile.exporters(name), profile.spec().exporters(name));
        }
        assert!(profile.exporters.get().is_some());
    }
}
