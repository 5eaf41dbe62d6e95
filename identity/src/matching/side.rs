//! One revision while it is being matched.

use std::cell::OnceCell;

use super::outline::{Node, Outline};
use crate::hash::mix;

/// No partner.
pub(super) const NONE: u32 = u32::MAX;

/// An outline as a forest. Sites keep their numbers, and scopes follow them as the roots.
pub(super) struct Side<'o> {
    pub outline: &'o Outline,
    /// For each site and scope, the one on the other side that it is matched with.
    pub partners: Vec<u32>,
    /// Each site's tag, which for a renamed component is the same on both sides.
    pub tags: Vec<u64>,
    /// Each site's hash with everything inside it.
    pub subtrees: Vec<u64>,
    /// For the only use of a component that only this side has, that component's scope.
    pub bodies: Vec<u32>,
    /// Whether a scope is a component that only this side has, and that is used in several places.
    pub is_shared: Vec<bool>,
    /// For each site, the only one on the other side with its label, its parent's and its condition.
    pub namesakes: Vec<u32>,
    /// Sites with two equally good partners, which position alone must not settle.
    pub is_contested: Vec<bool>,
    /// The sites that had a partner when the current phase began, in order.
    pub landmarks: Vec<u32>,
    /// What [`Side::content`] has worked out.
    contents: Vec<OnceCell<Vec<u32>>>,
    child_starts: Vec<u32>,
    children: Vec<u32>,
}

impl<'o> Side<'o> {
    pub fn new(outline: &'o Outline) -> Self {
        let sites = outline.nodes.len();
        let all = sites + outline.scopes.len();
        let mut side = Self {
            outline,
            partners: vec![NONE; all],
            tags: outline.nodes.iter().map(|node| node.tag).collect(),
            subtrees: vec![0; sites],
            bodies: vec![NONE; sites],
            is_shared: vec![false; all],
            namesakes: vec![NONE; sites],
            is_contested: vec![false; sites],
            landmarks: Vec::new(),
            contents: vec![OnceCell::new(); sites],
            child_starts: vec![0; all + 1],
            children: vec![0; sites],
        };
        for site in side.sites() {
            let parent = side.parent(site);
            side.child_starts[parent as usize] += 1;
        }
        for at in 1..=all {
            side.child_starts[at] += side.child_starts[at - 1];
        }
        for site in side.sites().rev() {
            let parent = side.parent(site) as usize;
            side.child_starts[parent] -= 1;
            side.children[side.child_starts[parent] as usize] = site;
        }
        side
    }

    /// Fills `subtrees`, once `tags` are final.
    pub fn hash_subtrees(&mut self) {
        for site in self.sites().rev() {
            let hash = self.children(site).iter().fold(self.label(site), |hash, &child| {
                let Node { guard, lead, .. } = *self.node(child);
                mix(mix(hash, guard ^ lead), self.subtree(child))
            });
            self.subtrees[site as usize] = hash;
        }
    }

    pub fn sites(&self) -> std::ops::Range<u32> {
        0..self.outline.nodes.len() as u32
    }

    pub fn scopes(&self) -> std::ops::Range<u32> {
        self.outline.nodes.len() as u32..self.partners.len() as u32
    }

    pub fn is_site(&self, at: u32) -> bool {
        self.sites().contains(&at)
    }

    pub fn node(&self, site: u32) -> &'o Node {
        &self.outline.nodes[site as usize]
    }

    pub fn scope_of(&self, site: u32) -> u32 {
        self.scopes().start + self.node(site).scope
    }

    /// The site around `site`, or else its scope.
    pub fn parent(&self, site: u32) -> u32 {
        self.node(site).parent.unwrap_or_else(|| self.scope_of(site))
    }

    pub fn children(&self, parent: u32) -> &[u32] {
        let starts = &self.child_starts[parent as usize..];
        &self.children[starts[0] as usize..starts[1] as usize]
    }

    pub fn partner(&self, at: u32) -> u32 {
        self.partners[at as usize]
    }

    pub fn is_free(&self, at: u32) -> bool {
        self.partner(at) == NONE
    }

    pub fn free_sites(&self) -> Vec<u32> {
        self.sites().filter(|&site| self.is_free(site)).collect()
    }

    pub fn tag(&self, site: u32) -> u64 {
        self.tags[site as usize]
    }

    /// The hash of a site's tag, attributes and text.
    pub fn label(&self, site: u32) -> u64 {
        mix(self.tag(site), self.node(site).own)
    }

    pub fn subtree(&self, site: u32) -> u64 {
        self.subtrees[site as usize]
    }

    pub fn holds(&self, site: u32, descendant: u32) -> bool {
        site < descendant && descendant < self.node(site).end
    }

    /// A sorted bag of the tags, labels and subtrees of a site's children and grandchildren.
    pub fn content(&self, site: u32) -> &[u32] {
        self.contents[site as usize].get_or_init(|| {
            let mut bag = Vec::new();
            for &child in self.children(site) {
                for &inner in [child].iter().chain(self.children(child)) {
                    let hashes = [self.tag(inner), self.label(inner), mix(self.subtree(inner), 0)];
                    bag.extend(hashes.map(|hash| hash as u32));
                }
            }
            bag.sort_unstable();
            bag
        })
    }

    /// The landmarks inside `site`.
    pub fn landmarks_in(&self, site: u32) -> &[u32] {
        let start = self.landmarks.partition_point(|&landmark| landmark <= site);
        let end = self.landmarks.partition_point(|&landmark| landmark < self.node(site).end);
        &self.landmarks[start..end]
    }
}

/// At most about `most` of `items`, evenly spaced. Sampling keeps each comparison's cost constant.
pub(super) fn sample(items: &[u32], most: usize) -> impl Iterator<Item = u32> {
    items.iter().copied().step_by(items.len().div_ceil(most).max(1))
}

/// Groups the items of both sides by key, and calls `found` for each key that both sides have.
/// `key` gets the side (0 is the old one) and the item. Each group is in ascending order.
pub(super) fn for_each_group(
    items: [&[u32]; 2],
    key: &dyn Fn(usize, u32) -> u64,
    found: &mut dyn FnMut(&[u32], &[u32]),
) {
    // One word for each item, so that one plain sort does the grouping: key, side, item.
    const SIDE: u64 = 1 << 23;
    let mut packed = Vec::with_capacity(items[0].len() + items[1].len());
    for (side, items) in items.into_iter().enumerate() {
        let pack = |&item: &u32| (key(side, item) << 24) | (side as u64 * SIDE) | u64::from(item);
        packed.extend(items.iter().filter(|&&item| u64::from(item) < SIDE).map(pack));
    }
    packed.sort_unstable();
    let unpacked: Vec<u32> = packed.iter().map(|word| (word % SIDE) as u32).collect();
    let mut start = 0;
    for group in packed.chunk_by(|one, other| one >> 24 == other >> 24) {
        let olds = group.partition_point(|word| word & SIDE == 0);
        if 0 < olds && olds < group.len() {
            let (old, new) = unpacked[start..start + group.len()].split_at(olds);
            found(old, new);
        }
        start += group.len();
    }
}

/// The pairs whose key no other item has, on either side.
pub(super) fn unique_pairs(items: [&[u32]; 2], key: &dyn Fn(usize, u32) -> u64) -> Vec<[u32; 2]> {
    let mut pairs = Vec::new();
    for_each_group(items, key, &mut |old, new| {
        if let (&[old], &[new]) = (old, new) {
            pairs.push([old, new]);
        }
    });
    pairs
}

/// The best and the second-best of some scored candidates.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub candidate: u32,
    pub score: f32,
    runner_up: f32,
}

impl Best {
    pub const EMPTY: Self = Self { candidate: NONE, score: 0.0, runner_up: f32::MIN };

    pub fn offer(&mut self, candidate: u32, score: f32) {
        if candidate == self.candidate {
            return;
        }
        if score > self.score {
            let runner_up = if self.candidate == NONE { f32::MIN } else { self.score };
            *self = Self { candidate, score, runner_up };
        } else if score > 0.0 {
            self.runner_up = self.runner_up.max(score);
        }
    }

    /// Whether `candidate` leads by at least `margin`.
    pub fn is_clearly(&self, candidate: u32, margin: f32) -> bool {
        self.candidate == candidate && self.score - margin >= self.runner_up
    }
}
