//! A component's signature: a hash of its hook calls, through the program's own hooks in any file.

use rustc_hash::FxHashMap;

use super::exports::Exports;
use super::{Node, number_of};
use crate::emit::keep::Callee;
use crate::hash::Hash;
use crate::interface::Target;

/// How many hooks deep a signature looks.
const MAX_DEPTH: usize = 64;

/// For each file, the signature of each of its definitions.
pub(super) fn signatures(nodes: &[Node]) -> Vec<Vec<Hash>> {
    let blank = |node: &Node| vec![None; node.entry.definitions.len()];
    let known = nodes.iter().map(blank).collect();
    let mut signer = Signer { nodes, known, by_name: vec![None; nodes.len()], exports: None };
    let mut of_file = |file: usize| {
        let count = nodes[file].entry.definitions.len();
        (0..count).map(|index| signer.signature(file, index, 0)).collect()
    };
    (0..nodes.len()).map(&mut of_file).collect()
}

struct Signer<'u> {
    nodes: &'u [Node],
    /// By file and definition.
    known: Vec<Vec<Option<Hash>>>,
    /// A file's is made when a hook of its own is first called.
    by_name: Vec<Option<FxHashMap<&'u str, usize>>>,
    /// Made when a hook is first imported from a file.
    exports: Option<Exports<'u>>,
}

impl<'u> Signer<'u> {
    fn signature(&mut self, file: usize, index: usize, depth: usize) -> Hash {
        if depth > MAX_DEPTH {
            return Hash::EMPTY;
        }
        // A hook that calls itself finds this in the meantime.
        if let Some(known) = self.known[file][index] {
            return known;
        }
        self.known[file][index] = Some(Hash::EMPTY);
        let mut hash = Hash::EMPTY;
        for hook in &self.nodes[file].entry.definitions[index].hooks {
            hash = hash.and(hook.hash);
            let definition = match &hook.callee {
                Callee::Local(name) => self.local(file, name),
                Callee::Imported(dependency, name) => self.imported(file, *dependency, name),
                Callee::Other => None,
            };
            if let Some((file, index)) = definition {
                hash = hash.and(self.signature(file, index, depth + 1));
            }
        }
        self.known[file][index] = Some(hash);
        hash
    }

    fn local(&mut self, file: usize, name: &str) -> Option<(usize, usize)> {
        let names = self.nodes[file].entry.definitions.iter().map(|it| it.name.as_str());
        let by_name = self.by_name[file].get_or_insert_with(|| names.zip(0..).collect());
        Some((file, *by_name.get(name)?))
    }

    /// The definition behind an import, through any re-exports.
    fn imported(
        &mut self,
        file: usize,
        dependency: usize,
        name: &'u str,
    ) -> Option<(usize, usize)> {
        let Target::File(source) =
            &self.nodes[file].entry.interface.dependencies[dependency].target
        else {
            return None;
        };
        let exports = self.exports.get_or_insert_with(|| Exports::new(self.nodes, None));
        let (file, local) = exports.origin((number_of(self.nodes, source)?, name))?;
        // The profile's modules are numbered after the files.
        self.nodes.get(file).and_then(|_| self.local(file, local))
    }
}
