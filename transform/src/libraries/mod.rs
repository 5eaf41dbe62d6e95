//! What a profile offers for import, in a form that is quick to make and to search.
//!
//! It answers as a [`ProfileSpec`] does, but without a `String` for each of ten thousand names.

mod names;

use std::collections::BTreeMap;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use rustc_hash::FxHashMap;
use viv_profiles::{LibrarySpec, ProfileSpec, spellings};

use crate::interface::Target;
use crate::json::Reader;
use names::Names;

/// So many searches of every library's names cost about as much as an index of them.
const SEARCHES_BEFORE_INDEX: usize = 128;

#[derive(Default)]
pub(crate) struct Libraries {
    name: String,
    /// Sorted by specifier.
    list: Vec<Library>,
    places: FxHashMap<String, usize>,
    pub auto_imports: Vec<String>,
    pub modules: BTreeMap<String, String>,
    searches: AtomicUsize,
    /// For each exported name, the places of the libraries that list it.
    index: OnceLock<FxHashMap<String, Vec<usize>>>,
}

/// See [`LibrarySpec`].
#[derive(Default)]
pub(crate) struct Library {
    pub specifier: String,
    pub exports: Option<Names>,
    pub open: bool,
    aliases: Names,
}

impl Library {
    pub fn lists(&self, name: &str) -> bool {
        self.exports.as_ref().is_some_and(|exports| exports.has(name))
    }

    pub fn export_list(&self) -> Vec<&str> {
        self.exports.as_ref().map(Names::list).unwrap_or_default()
    }

    fn read(reader: &mut Reader, specifier: String) -> Option<Self> {
        let mut library = Self { specifier, ..Self::default() };
        reader.object(&mut |reader, key| {
            match key.as_str() {
                "exports" => library.exports = Some(Names::read(reader)?),
                "open" => library.open = reader.boolean()?,
                "aliases" => library.aliases = Names::read(reader)?,
                _ => return None,
            }
            Some(())
        })?;
        Some(library)
    }
}

impl Libraries {
    #[inline(never)]
    pub fn of(spec: &ProfileSpec) -> Self {
        let ProfileSpec { name, libraries, auto_imports, modules } = spec.clone();
        let list = libraries.into_iter().map(|(specifier, library)| Library {
            specifier,
            exports: library.exports.map(Names::Listed),
            open: library.open,
            aliases: Names::Listed(library.aliases),
        });
        Self { name, auto_imports, modules, ..Self::default() }.with(list.collect())
    }

    /// Reads a [`ProfileSpec`], if it is written as [`Reader`] expects.
    pub fn read(json: &str) -> Option<Self> {
        let (mut reader, mut all, mut has_name) = (Reader(json), Self::default(), false);
        // Sorting these moves less than sorting the libraries would.
        let (mut found, mut order) = (Vec::<Library>::new(), Vec::<usize>::new());
        reader.object(&mut |reader, key| {
            match key.as_str() {
                "name" => (all.name, has_name) = (reader.string()?, true),
                "autoImports" => all.auto_imports = reader.strings()?,
                "modules" => reader.object(&mut |reader, specifier| {
                    reader.string().map(|text| _ = all.modules.insert(specifier, text))
                })?,
                "libraries" => reader.object(&mut |reader, specifier| {
                    let place = order.binary_search_by(|&at| found[at].specifier.cmp(&specifier));
                    order.insert(place.err()?, found.len());
                    Library::read(reader, specifier).map(|library| found.push(library))
                })?,
                _ => return None,
            }
            Some(())
        })?;
        let list = order.iter().map(|&at| std::mem::take(&mut found[at])).collect();
        (has_name && reader.0.is_empty()).then(|| all.with(list))
    }

    #[inline(never)]
    fn with(mut self, list: Vec<Library>) -> Self {
        for (place, library) in list.iter().enumerate() {
            self.places.insert(library.specifier.clone(), place);
        }
        Self { list, ..self }
    }

    pub fn to_spec(&self) -> ProfileSpec {
        let owned = |names: &Names| names.list().into_iter().map(str::to_owned).collect();
        let libraries = self.list.iter().map(|Library { specifier, exports, open, aliases }| {
            let (exports, aliases) = (exports.as_ref().map(owned), owned(aliases));
            (specifier.clone(), LibrarySpec { exports, open: *open, aliases })
        });
        ProfileSpec {
            name: self.name.clone(),
            libraries: libraries.collect(),
            auto_imports: self.auto_imports.clone(),
            modules: self.modules.clone(),
        }
    }

    /// By canonical specifier.
    #[inline(never)]
    pub fn get(&self, specifier: &str) -> Option<&Library> {
        self.places.get(specifier).map(|&at| &self.list[at])
    }

    /// See [`ProfileSpec::resolve`].
    #[inline(never)]
    pub fn resolve(&self, specifier: &str) -> Option<Target> {
        let others = || spellings(specifier).into_iter().skip(1).flatten();
        self.exact(specifier).or_else(|| others().find_map(|name| self.exact(name)))
    }

    /// See [`ProfileSpec::specifiers`].
    #[inline(never)]
    pub fn specifiers(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self.list.iter().map(|it| it.specifier.as_str()).collect();
        for name in self.modules.keys() {
            if let Err(place) = names.binary_search(&name.as_str()) {
                names.insert(place, name);
            }
        }
        names
    }

    /// See [`ProfileSpec::exporters`].
    #[inline(never)]
    pub fn exporters(&self, name: &str) -> Vec<&str> {
        let places = self.places_listing(name);
        let mut others: Vec<&str> = places.iter().map(|&at| &*self.list[at].specifier).collect();
        let mut exporters: Vec<&str> = self.auto_imports.iter().map(String::as_str).collect();
        exporters.retain(|specifier| others.contains(specifier));
        others.retain(|specifier| !exporters.contains(specifier));
        exporters.append(&mut others);
        exporters
    }

    fn places_listing(&self, name: &str) -> Vec<usize> {
        if self.searches.fetch_add(1, Ordering::Relaxed) < SEARCHES_BEFORE_INDEX {
            return (0..self.list.len()).filter(|&at| self.list[at].lists(name)).collect();
        }
        let index = self.index.get_or_init(|| {
            let mut index = FxHashMap::<String, Vec<usize>>::default();
            for (place, library) in self.list.iter().enumerate() {
                for name in library.export_list() {
                    let places = index.entry(name.to_owned()).or_default();
                    places.extend((places.last() != Some(&place)).then_some(place));
                }
            }
            index
        });
        index.get(name).cloned().unwrap_or_default()
    }

    #[inline(never)]
    fn exact(&self, specifier: &str) -> Option<Target> {
        if self.modules.contains_key(specifier) {
            return Some(Target::Provided(specifier.to_owned()));
        }
        let aliased = || self.list.iter().find(|library| library.aliases.has(specifier));
        Some(Target::Library(self.get(specifier).or_else(aliased)?.specifier.clone()))
    }
}

#[cfg(test)]
mod tests {
    use viv_profiles::Provided;

    use super::*;

    #[test]
    fn answers_as_the_spec_does() {
        const WORDS: [&str; 9] = ["a", "b", "a.js", "a/index", "ui/b", "B", "x,y", "\"", "é\n"];
        let mut random = fastrand::Rng::with_seed(8);
        let mut words = |most| -> Vec<String> {
            let kinds = random.usize(4..=WORDS.len());
            (0..random.usize(..=most)).map(|_| WORDS[random.usize(..kinds)].into()).collect()
        };
        for _ in 0..2000 {
            let mut spec = ProfileSpec { auto_imports: words(3), ..ProfileSpec::default() };
            spec.modules.extend(words(2).into_iter().map(|name| (name.clone(), name)));
            for name in words(6) {
                let exports = Some(words(4)).filter(|names| names.len() != 1);
                let library = LibrarySpec { exports, open: name.len() > 1, aliases: words(2) };
                spec.libraries.insert(name, library);
            }
            let read = Libraries::read(&serde_json::to_string(&spec).unwrap()).unwrap();
            for libraries in [read, Libraries::of(&spec)] {
                assert_eq!(libraries.to_spec(), spec);
                assert_eq!(libraries.specifiers(), spec.specifiers());
                // Some of the words are searched for, and the rest are found in the index.
                libraries.searches.store(SEARCHES_BEFORE_INDEX - 4, Ordering::Relaxed);
                for word in WORDS.into_iter().chain(["a/index.ts", "b.tsx"]) {
                    assert_eq!(libraries.exporters(word), spec.exporters(word));
                    let target = spec.resolve(word).map(|provided| match provided {
                        Provided::Library(name, _) => Target::Library(name.into()),
                        Provided::Module(name, _) => Target::Provided(name.into()),
                    });
                    assert_eq!(libraries.resolve(word), target);
                }
            }
        }
    }

    #[test]
    fn sorts_what_it_reads_and_leaves_the_unexpected_to_serde() {
        let read = Libraries::read(r#"{"libraries":{"b":{},"c":{},"a":{}},"name":""}"#).unwrap();
        assert_eq!(read.specifiers(), ["a", "b", "c"]);
        for json in [
            "{}",
            r#"{"name":1}"#,
            r#"{"name":""} x"#,
            r#"{"name":"","other":1}"#,
            r#"{"name":"","libraries":{"a":{"exports":[1]}}}"#,
            r#"{"name":"","libraries":{"a":{"exports":null}}}"#,
        ] {
            assert!(Libraries::read(json).is_none(), "{json}");
        }
    }
}
