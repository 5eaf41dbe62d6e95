//! How alike two sites are, and when they are too different to be one element.
//!
//! Restyling and rewording, even both at once, leave an element what it was. Another name, or
//! other words together with another action, make it another element.

use super::Matcher;
use super::features::{FACET_COUNT, Facet, dice, facet_index, for_each_shared, token_of};
use super::side::sample;

/// The score of two sites that share nothing but their tag.
const BASE: f32 = 0.25;

/// By [`Facet`].
const WEIGHTS: [f32; FACET_COUNT] = [3.0, 3.0, 2.0, 1.5, 1.0];
const CONTENT_WEIGHT: f32 = 3.0;
const GUARD_WEIGHT: f32 = 1.5;
const LEAD_WEIGHT: f32 = 0.6;

/// Two sites' attributes and text, compared.
pub(super) struct Facets {
    sizes: [[u32; FACET_COUNT]; 2],
    shared: [u32; FACET_COUNT],
}

impl Facets {
    /// From 0 to 1, if both sites have the facet.
    pub fn likeness(&self, facet: Facet) -> Option<f32> {
        let [old, new] = self.sizes.map(|sizes| sizes[facet as usize]);
        (old > 0 && new > 0).then(|| 2.0 * self.shared[facet as usize] as f32 / (old + new) as f32)
    }

    pub fn agrees(&self, facet: Facet, least: f32) -> bool {
        self.likeness(facet).is_some_and(|likeness| likeness >= least)
    }

    pub fn differs(&self, facet: Facet, least: f32) -> bool {
        self.likeness(facet).is_some_and(|likeness| likeness < least)
    }

    fn mean(&self) -> Mean {
        let mut mean = Mean::default();
        for (facet, weight) in WEIGHTS.into_iter().enumerate() {
            let [old, new] = self.sizes.map(|sizes| sizes[facet]);
            let likeness = 2.0 * self.shared[facet] as f32 / (old + new).max(1) as f32;
            mean.add([old > 0, new > 0], weight, likeness);
        }
        mean
    }

    /// From 0 to 1.
    pub fn score(&self) -> f32 {
        self.mean().value()
    }
}

#[derive(Default)]
struct Mean {
    sum: f32,
    weight: f32,
}

impl Mean {
    /// What only one site has counts against the pair, but less than a difference does.
    fn add(&mut self, is_present: [bool; 2], weight: f32, likeness: f32) {
        match is_present {
            [true, true] => {
                self.sum += weight * likeness;
                self.weight += weight;
            }
            [false, false] => {}
            _ => self.weight += weight / 2.0,
        }
    }

    fn value(&self) -> f32 {
        if self.weight > 0.0 { self.sum / self.weight } else { 1.0 }
    }
}

impl Matcher<'_> {
    pub(super) fn facets(&self, pair: [u32; 2]) -> Facets {
        let features = [0, 1].map(|side| self.sides[side].outline.features(pair[side]));
        let mut facets = Facets { sizes: [[0; FACET_COUNT]; 2], shared: [0; FACET_COUNT] };
        for (sizes, features) in facets.sizes.iter_mut().zip(features) {
            features.iter().for_each(|&feature| sizes[facet_index(feature)] += 1);
        }
        for_each_shared(features[0], features[1], |feature| {
            facets.shared[facet_index(feature)] += 1
        });
        facets
    }

    /// The share of the two sites' matched descendants that they have in common, if both have any.
    pub(super) fn overlap(&self, pair: [u32; 2]) -> Option<f32> {
        let share = |side: usize| {
            let (here, there) = (&self.sides[side], &self.sides[1 - side]);
            let (mut inside, mut all) = (0, 0);
            for landmark in sample(here.landmarks_in(pair[side]), 16) {
                inside += u32::from(there.holds(pair[1 - side], here.partner(landmark)));
                all += 1;
            }
            (all > 0).then(|| inside as f32 / all as f32)
        };
        Some((share(0)? + share(1)?) / 2.0)
    }

    /// 0 for sites that are not the same element; otherwise from [`BASE`] to 1.
    ///
    /// Containers with different tags score too, so that their children can be paired. Such a
    /// pair is dropped from the result.
    pub(super) fn similarity(&self, pair @ [old, new]: [u32; 2]) -> f32 {
        let [before, after] = &self.sides;
        let nodes = [before.node(old), after.node(new)];
        let has_children = [nodes[0].end > old + 1, nodes[1].end > new + 1];
        let is_same_tag = before.tag(old) == after.tag(new);
        if !is_same_tag && has_children != [true, true] {
            return 0.0;
        }
        let is_identical = before.subtree(old) == after.subtree(new);
        let overlap = if has_children == [true, true] { self.overlap(pair) } else { None };
        let content = match has_children {
            [true, true] if is_identical => 1.0,
            [true, true] => {
                let shape = dice(before.content(old), after.content(new));
                overlap.map_or(shape, |overlap| (shape + 2.0 * overlap) / 3.0)
            }
            _ => 0.0,
        };
        let facets = self.facets(pair);
        if (!is_same_tag && content < 0.3)
            || (!is_identical && self.is_unrelated(pair, &facets, content))
        {
            return 0.0;
        }
        let mut mean = facets.mean();
        mean.add(has_children, CONTENT_WEIGHT, content);
        for (hashes, weight) in [
            (nodes.map(|node| node.guard), GUARD_WEIGHT),
            (nodes.map(|node| node.lead), LEAD_WEIGHT),
        ] {
            mean.add(hashes.map(|hash| hash != 0), weight, f32::from(hashes[0] == hashes[1]));
        }
        let score = BASE + (1.0 - BASE) * mean.value();
        score
            * if is_identical {
                1.0
            } else if is_same_tag {
                0.95
            } else {
                0.6
            }
    }

    /// `content` is how alike the two sites' descendants are.
    pub(super) fn is_unrelated(&self, pair: [u32; 2], facets: &Facets, content: f32) -> bool {
        let nodes = [0, 1].map(|side| self.sides[side].node(pair[side]));
        if nodes[0].anchor != nodes[1].anchor && nodes.iter().all(|node| node.anchor != 0) {
            return true;
        }
        // In an extracted component, props stand where the words and handlers were.
        let takes_props = |side: usize| {
            let is_alone =
                |side: usize| self.sides[side].is_free(self.sides[side].scope_of(pair[side]));
            is_alone(side) && !is_alone(1 - side) && !nodes[side].has_text
        };
        if nodes[0].own == nodes[1].own || takes_props(0) || takes_props(1) {
            return false;
        }
        if facets.differs(Facet::Name, 0.6) {
            return !facets.agrees(Facet::Words, 0.9) && content < 0.7;
        }
        if facets.agrees(Facet::Name, 0.6) || content >= 0.5 {
            return false;
        }
        let acts_otherwise = match facets.likeness(Facet::Action) {
            Some(likeness) => likeness < 0.6,
            None => facets.differs(Facet::Other, 0.6),
        };
        let stands_elsewhere = nodes[0].guard != nodes[1].guard
            && nodes.iter().all(|node| node.guard != 0)
            && !facets.agrees(Facet::Action, 0.6);
        // Large containers share a few tags and classes by chance; small ones do not.
        let holds_other_things = match (nodes[0].end - pair[0]).min(nodes[1].end - pair[1]) - 1 {
            0 => false,
            1..8 => content < 0.2 && facets.score() < 0.3,
            _ => content < 0.3 && self.overlap(pair).is_none_or(|overlap| overlap < 0.3),
        };
        holds_other_things
            || (facets.differs(Facet::Words, 0.6) && (acts_otherwise || stands_elsewhere))
    }

    /// Whether nearly all that `site` says is now said by `root`, on side `side`, or by the props
    /// of `usage`, through which `root` is rendered.
    pub(super) fn is_extracted(&self, site: u32, side: usize, root: u32, usage: u32) -> bool {
        let (there, here) = (&self.sides[1 - side], &self.sides[side]);
        let features = [root, usage].into_iter().flat_map(|at| here.outline.features(at));
        let mut tokens: Vec<u32> = features.map(|&feature| token_of(feature)).collect();
        tokens.sort_unstable();
        let wanted = there.outline.features(site);
        let found =
            wanted.iter().filter(|&&it| tokens.binary_search(&token_of(it)).is_ok()).count();
        there.tag(site) == here.tag(root) && !wanted.is_empty() && found * 4 >= wanted.len() * 3
    }
}
