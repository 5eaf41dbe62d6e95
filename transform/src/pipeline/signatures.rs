//! A component's signature: a hash of its hook calls, through the program's own hooks in any file.

use rustc_hash::FxHashMap;

use super::{Body, Unit};
use crate::emit::keep::{Callee, Definition};
use crate::hash::Hash;
use crate::interface::{Export, Target};

/// How many hooks deep a signature looks.
const MAX_DEPTH: usize = 64;

/// For each file, the signature of each of its definitions.
#[inline(never)]
pub(super) fn signatures(units: &[Unit]) -> Vec<Vec<Hash>> {
    let mut program = Program { units, by_name: FxHashMap::default(), known: FxHashMap::default() };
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
    fn imported(&self, file: usize, dependency: usize, name: &'u str) -> Option<(usize, usize)> {
        let mut pending = vec![(file, dependency, name)];
        let mut seen = rustc_hash::FxHashSet::default();
        while let Some((file, dependency, name)) = pending.pop() {
            let Target::File(file) = self.units[file].interface.dependencies[dependency].target
            else {
                continue;
            };
            let (file, interface) = (file as usize, &self.units[file as usize].interface);
            match interface.export(name) {
                _ if !seen.insert((file, name)) => {}
                Some(Export::Local(local)) => {
                    return self.by_name.get(&(file, local.as_str())).map(|&index| (file, index));
                }
                Some(Export::Imported(dependency, name)) => pending.push((file, *dependency, name)),
                _ => pending.extend(interface.stars.iter().map(|&star| (file, star, name))),
            }
        }
        None
    }
}
