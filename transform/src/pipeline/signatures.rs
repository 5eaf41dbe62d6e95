//! A component's signature: a hash of its hook calls, through the program's own hooks in any file.

use rustc_hash::FxHashMap;

use super::exports::Exports;
use super::{Body, Unit};
use crate::emit::keep::{Callee, Definition};
use crate::hash::Hash;
use crate::interface::Target;

/// How many hooks deep a signature looks.
const MAX_DEPTH: usize = 64;

/// For each file, the signature of each of its definitions.
#[inline(never)]
pub(super) fn signatures(units: &[Unit]) -> Vec<Vec<Hash>> {
    let mut program = Program {
        units,
        by_name: FxHashMap::default(),
        known: FxHashMap::default(),
        exports: None,
    };
    for file in 0..units.len() {
        for (index, definition) in program.definitions(file).iter().enumerate() {
            if !definition.hooks.is_empty() {
                program.by_name.insert((file, definition.name), index);
            }
        }
    }
    let mut of_file = |file| {
        let count = program.definitions(file).len();
        (0..count).map(|index| program.signature(file, index, 0)).collect()
    };
    (0..units.len()).map(&mut of_file).collect()
}

struct Program<'u, 'a> {
    units: &'u [Unit<'a>],
    by_name: FxHashMap<(usize, &'u str), usize>,
    known: FxHashMap<(usize, usize), Hash>,
    /// Made when a hook is first imported from a file.
    exports: Option<Exports<'u>>,
}

impl<'u, 'a> Program<'u, 'a> {
    fn definitions(&self, file: usize) -> &'u [Definition<'a>] {
        match &self.units[file].body {
            Body::Script(script) => &script.1.definitions.list,
            _ => &[],
        }
    }

    fn signature(&mut self, file: usize, index: usize, depth: usize) -> Hash {
        let hooks = &self.definitions(file)[index].hooks;
        if hooks.is_empty() || depth > MAX_DEPTH {
            return Hash::EMPTY;
        }
        // A hook that calls itself finds this in the meantime.
        if let Some(&known) = self.known.get(&(file, index)) {
            return known;
        }
        self.known.insert((file, index), Hash::EMPTY);
        let mut hash = Hash::EMPTY;
        for hook in hooks {
            hash = hash.and(hook.hash);
            let definition = match &hook.callee {
                Callee::Local(name) => self.by_name.get(&(file, *name)).map(|&index| (file, index)),
                Callee::Imported(dependency, name) => self.imported(file, *dependency, name),
                Callee::Other => None,
            };
            if let Some((file, index)) = definition {
                hash = hash.and(self.signature(file, index, depth + 1));
            }
        }
        self.known.insert((file, index), hash);
        hash
    }

    /// The definition behind an import, through any re-exports.
    #[inline(never)]
    fn imported(
        &mut self,
        file: usize,
        dependency: usize,
        name: &'u str,
    ) -> Option<(usize, usize)> {
        let Target::File(source) = self.units[file].interface.dependencies[dependency].target
        else {
            return None;
        };
        let exports = self.exports.get_or_insert_with(|| Exports::new(self.units, None));
        let origin = exports.origin((source as usize, name))?;
        self.by_name.get(&origin).map(|&index| (origin.0, index))
    }
}
