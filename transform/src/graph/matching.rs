//! Follows sites from one graph to the next.
//!
//! A file that is in both with the same text keeps its sites. The others are matched as one program,
//! so the cost follows the change, and a component is still found after it has moved to another file.

use std::borrow::Cow;

use viv_identity::{Outline, RevisionMatch, match_outlines};

use super::{Entry, ModuleGraph, number_of};

impl ModuleGraph {
    /// Says which of this graph's sites are the sites of `old`. Both are numbered across files.
    pub fn match_sites(&self, old: &Self) -> RevisionMatch {
        let entries = old.entries().zip(self.entries()).next();
        match_graphs(old, self, 0, &entries.map_or(Vec::new(), grown_sites))
    }
}

/// `known` lists `[old, new]` sites that are known to be the same. They are in the file that has the
/// number `file` in both graphs, and count from its first site.
pub(crate) fn match_graphs(
    old: &ModuleGraph,
    new: &ModuleGraph,
    file: usize,
    known: &[[u32; 2]],
) -> RevisionMatch {
    let [mut before, mut after] = [old, new].map(Side::new);
    let mut sites = vec![-1; after.firsts[new.nodes.len()] as usize];
    for (number, entry) in new.entries().enumerate() {
        let is_same = |&at: &usize| {
            let other = &old.nodes[at].entry;
            (other.is_prefix(), other.site_count) == (entry.is_prefix(), entry.site_count)
                && other.has_text_of(entry.file())
                && before.is_changed[at]
        };
        if let Some(at) = number_of(&old.nodes, &entry.name).filter(is_same) {
            (before.is_changed[at], after.is_changed[number]) = (false, false);
            for site in 0..entry.site_count {
                sites[(after.firsts[number] + site) as usize] = (before.firsts[at] + site) as i32;
            }
        }
    }

    let [before, after] = [before, after].map(|side| side.changed(file));
    if before.outline.is_empty() || after.outline.is_empty() {
        return RevisionMatch { sites, ..RevisionMatch::default() };
    }
    let starts = before.known_from.zip(after.known_from);
    let shift = |[old, new]: &[u32; 2]| starts.map(|starts| [starts.0 + old, starts.1 + new]);
    let known: Vec<_> = known.iter().filter_map(shift).collect();
    let mut matched = match_outlines(&before.outline, &after.outline, &known);
    for (&new, &old) in after.numbers.iter().zip(&matched.sites).filter(|(_, old)| **old >= 0) {
        sites[new as usize] = before.numbers[old as usize] as i32;
    }
    for (new, old) in &mut matched.guesses {
        (*new, *old) = (after.numbers[*new as usize], before.numbers[*old as usize]);
    }
    RevisionMatch { sites, ..matched }
}

/// One of the two graphs.
struct Side<'g> {
    graph: &'g ModuleGraph,
    /// The number of each file's first site, and then how many sites there are.
    firsts: Vec<u32>,
    is_changed: Vec<bool>,
}

/// The files of one side that have changed, come or gone, as one outline.
#[derive(Default)]
struct Changed<'g> {
    outline: Cow<'g, Outline>,
    /// For each of its sites, the number in the whole program.
    numbers: Vec<u32>,
    /// Where in it the file with the known sites starts.
    known_from: Option<u32>,
}

impl<'g> Side<'g> {
    fn new(graph: &'g ModuleGraph) -> Self {
        let mut firsts = vec![0];
        graph.entries().for_each(|entry| firsts.push(firsts[firsts.len() - 1] + entry.site_count));
        Self { graph, firsts, is_changed: vec![true; graph.nodes.len()] }
    }

    fn changed(&self, known_file: usize) -> Changed<'g> {
        let mut changed = Changed::default();
        for (number, entry) in self.graph.entries().enumerate() {
            if !self.is_changed[number] || entry.outline.is_empty() {
                continue;
            }
            if number == known_file {
                changed.known_from = Some(changed.numbers.len() as u32);
            }
            changed.numbers.extend(self.firsts[number]..self.firsts[number + 1]);
            if changed.outline.is_empty() {
                changed.outline = Cow::Borrowed(&entry.outline);
            } else {
                changed.outline.to_mut().append(&entry.outline);
            }
        }
        changed
    }
}

/// Where a stream has grown, a site is the one that starts at the same byte, twin or not.
fn grown_sites((old, new): (&Entry, &Entry)) -> Vec<[u32; 2]> {
    let has_grown = old.is_prefix() && new.text.starts_with(&old.text);
    let start = |entry: &Entry, site: usize| entry.outline.place(site).map(|(_, span)| span.start);
    let mut pairs = Vec::new();
    let (mut before, mut after) = (0, 0);
    while has_grown && let (Some(one), Some(other)) = (start(old, before), start(new, after)) {
        if one == other {
            pairs.push([before as u32, after as u32]);
        }
        before += usize::from(one <= other);
        after += usize::from(other <= one);
    }
    pairs
}
