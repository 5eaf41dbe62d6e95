//! Imports, merged by specifier, in the order in which they first appear.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::Import;
use crate::interface::{Interface, Usage};

/// A list up to this long is quicker searched than hashed.
const SHORT: usize = 32;

#[derive(Default)]
pub(super) struct Imports {
    list: Vec<Import>,
    /// The places of those after the first [`SHORT`].
    places: FxHashMap<String, usize>,
}

impl Imports {
    pub fn add(&mut self, specifier: String, mut names: Vec<String>) {
        let place = self.list.iter().take(SHORT).position(|it| it.specifier == specifier);
        match place.or_else(|| (self.list.len() >= SHORT).then(|| self.late_place(&specifier))?) {
            Some(place) => self.list[place].names.append(&mut names),
            None => self.list.push(Import { specifier, names }),
        }
    }

    /// Without a place, the specifier is given the next one.
    fn late_place(&mut self, specifier: &str) -> Option<usize> {
        let place = self.places.get(specifier).copied();
        place.or_else(|| self.places.insert(specifier.to_owned(), self.list.len()))
    }

    pub fn add_written(&mut self, interface: &Interface) {
        for dependency in interface.written() {
            let kept = dependency.names.iter().filter(|name| name.usage != Usage::Type);
            self.add(dependency.specifier.clone(), kept.map(|name| name.name.clone()).collect());
        }
    }

    pub fn finish(mut self) -> Vec<Import> {
        let may_repeat = |names: &[String]| {
            names.len() > SHORT || (1..names.len()).any(|at| names[..at].contains(&names[at]))
        };
        for import in self.list.iter_mut().filter(|import| may_repeat(&import.names)) {
            drop_repeats(&mut import.names);
        }
        self.list
    }
}

fn drop_repeats(names: &mut Vec<String>) {
    let mut seen = FxHashSet::default();
    let firsts: Vec<bool> = names.iter().map(|name| seen.insert(&**name)).collect();
    let mut firsts = firsts.into_iter();
    names.retain(|_| firsts.next() == Some(true));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn merges_past_the_short_list() {
        let mut imports = Imports::default();
        for name in ["a", "b", "a"] {
            (0..3 * SHORT).for_each(|at| imports.add(at.to_string(), vec![name.into()]));
        }
        let merged =
            |at: usize| Import { specifier: at.to_string(), names: vec!["a".into(), "b".into()] };
        assert_eq!(imports.finish(), (0..3 * SHORT).map(merged).collect::<Vec<_>>());
    }
}
