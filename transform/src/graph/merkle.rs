//! Hashes the vertices of a graph that may have cycles, each with all that it leads to.

use crate::hash::Hash;

#[derive(Default)]
pub(super) struct Graph {
    /// Each vertex's hash of itself.
    pub own: Vec<Hash>,
    /// The order of one vertex's edges is part of its hash.
    pub edges: Vec<(u32, u32)>,
}

/// In the order of discovery: a vertex that has not been reached, and one that has its hash.
const UNSEEN: u32 = 0;
const DONE: u32 = u32::MAX;

impl Graph {
    pub fn add(&mut self, own: Hash) -> u32 {
        self.own.push(own);
        self.own.len() as u32 - 1
    }

    /// Tarjan's algorithm finds each cycle after all that it leads to. It is written without
    /// recursion, since a chain of declarations is as long as its file.
    pub fn hashes(self) -> Vec<Hash> {
        let Self { own: mut hashes, edges } = self;
        let (firsts, targets) = by_source(hashes.len(), &edges);
        let (mut order, mut seen) = (vec![UNSEEN; hashes.len()], 0);
        // The vertices whose cycle is not closed yet.
        let mut open = Vec::new();
        // For each vertex on the way: its next edge, and the earliest open vertex that it reaches.
        let mut path: Vec<(usize, usize, u32)> = Vec::new();
        for start in 0..hashes.len() {
            let mut next = (order[start] == UNSEEN).then_some(start);
            loop {
                if let Some(vertex) = next.take() {
                    seen += 1;
                    order[vertex] = seen;
                    open.push(vertex);
                    path.push((vertex, firsts[vertex], seen));
                }
                let Some((vertex, edge, earliest)) = path.last_mut() else { break };
                if *edge < firsts[*vertex + 1] {
                    let target = targets[*edge] as usize;
                    *edge += 1;
                    match order[target] {
                        UNSEEN => next = Some(target),
                        other => *earliest = other.min(*earliest),
                    }
                    continue;
                }
                let (vertex, earliest) = (*vertex, *earliest);
                path.pop();
                if earliest < order[vertex] {
                    path.last_mut().into_iter().for_each(|it| it.2 = it.2.min(earliest));
                    continue;
                }
                let from = open.iter().rposition(|&it| it == vertex).unwrap_or(0);
                let cycle = &mut open[from..];
                // Where the search entered a cycle must not show in its hashes.
                cycle.sort_unstable();
                let mut whole = Hash::EMPTY;
                for &member in &*cycle {
                    let leads = targets[firsts[member]..firsts[member + 1]].iter();
                    let outside = leads.filter(|&&it| order[it as usize] == DONE);
                    whole = outside
                        .fold(whole.and(hashes[member]), |hash, &it| hash.and(hashes[it as usize]));
                }
                for member in open.drain(from..) {
                    (hashes[member], order[member]) = (whole.and(hashes[member]), DONE);
                }
            }
        }
        hashes
    }
}

/// The edges' targets sorted by source, and where each source's start.
fn by_source(count: usize, edges: &[(u32, u32)]) -> (Vec<usize>, Vec<u32>) {
    let mut firsts = vec![0; count + 1];
    edges.iter().for_each(|&(from, _)| firsts[from as usize] += 1);
    (0..count).for_each(|vertex| firsts[vertex + 1] += firsts[vertex]);
    let mut targets = vec![0; edges.len()];
    for &(from, to) in edges.iter().rev() {
        firsts[from as usize] -= 1;
        targets[firsts[from as usize]] = to;
    }
    (firsts, targets)
}
