//! The phases that find a site wherever it went, by something that only it has.

use rustc_hash::FxHashMap;

use super::Matcher;
use super::features::{Facet, facet_index};
use super::side::{Best, NONE, Side, unique_pairs};
use crate::hash::mix;

impl Matcher<'_> {
    /// Pairs equal authored ids, then subtrees that stand once in each revision, then elements
    /// whose own name, words or action stand once.
    pub(super) fn match_unique(&mut self) {
        let all = self.sides.each_ref().map(|side| side.sites().collect::<Vec<_>>());
        let having = |wanted: &dyn Fn(&Side, u32) -> bool| {
            self.sides
                .each_ref()
                .map(|side| side.sites().filter(|&at| wanted(side, at)).collect::<Vec<_>>())
        };
        let [old, new] = having(&|side, site| side.node(site).anchor != 0);
        let authored = unique_pairs([&old, &new], &|side, at| self.sides[side].node(at).anchor);
        let [old, new] = having(&|side, site| {
            let first = side.outline.features(site).first();
            first.is_some_and(|&feature| facet_index(feature) <= Facet::Action as usize)
        });
        let labelled = unique_pairs([&old, &new], &|side, at| self.sides[side].label(at));
        let mut identical =
            unique_pairs([&all[0], &all[1]], &|side, at| self.sides[side].subtree(at));
        identical.retain(|&pair| !self.may_be_swapped(pair));

        authored.into_iter().for_each(|pair| self.link(pair));
        self.link_subtrees(&identical);
        self.refresh_landmarks();
        for pair in labelled {
            if self.overlap(pair) != Some(0.0) {
                self.link(pair);
            }
        }
    }

    /// Pairs a subtree with its copy, once all their other look-alikes have partners.
    ///
    /// The same button in a removed row and in an added row is not one that moved, so it must
    /// have left a place that still exists, for one that already did.
    pub(super) fn match_moved_look_alikes(&mut self) {
        let [old, new] = self.sides.each_ref().map(Side::free_sites);
        let mut pairs = unique_pairs([&old, &new], &|side, at| self.sides[side].subtree(at));
        pairs.retain(|&pair| self.could_have_moved(pair) && !self.may_be_swapped(pair));
        self.link_subtrees(&pairs);
    }

    fn could_have_moved(&self, pair: [u32; 2]) -> bool {
        let stands_alone = |side: usize| {
            let (side, mut site) = (&self.sides[side], pair[side]);
            for _ in 0..3 {
                let parent = side.parent(site);
                if !side.is_site(parent) || !side.is_free(parent) {
                    return true;
                }
                // A wrapper holds nothing else that is new, not even text.
                let is_new = |&child: &u32| child != site && side.is_free(child);
                if side.node(parent).has_text || side.children(parent).iter().take(16).any(is_new) {
                    return false;
                }
                site = parent;
            }
            false
        };
        let has_place =
            |side: usize| !self.sides[side].is_free(self.sides[side].parent(pair[side]));
        (has_place(0) && stands_alone(1)) || (has_place(1) && stands_alone(0))
    }

    /// Pairs sites that both moved and changed, by features that no other site of their tag has.
    pub(super) fn match_by_rare_features(&mut self) {
        const SEVERAL: u64 = NONE as u64 - 1;
        // For each feature of a free old site, the site that has it on each side.
        let mut holders: [FxHashMap<u64, u64>; 2] = Default::default();
        let keys = |side: &'_ Side<'_>, site: u32| {
            let tag = side.tag(site);
            side.outline.features(site).iter().map(|&it| mix(tag, it.into())).collect::<Vec<_>>()
        };
        let mut tags = [0, 1].map(|side| {
            let side = &self.sides[side];
            side.free_sites().into_iter().map(|site| side.tag(site)).collect::<Vec<_>>()
        });
        tags.iter_mut().for_each(|tags| tags.sort_unstable());
        let is_open = |tag: u64| tags.iter().all(|tags| tags.binary_search(&tag).is_ok());
        for (side, holders) in self.sides.iter().zip(&mut holders) {
            for site in side.sites().filter(|&site| is_open(side.tag(site))) {
                for key in keys(side, site) {
                    let holder = holders.entry(key).or_insert(site.into());
                    if *holder != u64::from(site) {
                        *holder = SEVERAL;
                    }
                }
            }
        }

        let [before, after] = &self.sides;
        let mut best = self.sides.each_ref().map(|side| vec![Best::EMPTY; side.sites().len()]);
        for old in before.free_sites() {
            let mut candidates = Vec::new();
            for key in keys(before, old) {
                let [here, there] =
                    holders.each_ref().map(|it| it.get(&key).copied().unwrap_or(SEVERAL));
                let new = there as u32;
                let is_rare = here != SEVERAL && there != SEVERAL && after.is_free(new);
                if is_rare && candidates.len() < 8 && !candidates.contains(&new) {
                    candidates.push(new);
                }
            }
            for new in candidates.into_iter().filter(|&new| self.is_recognisable([old, new])) {
                let score = self.similarity([old, new]);
                best[0][old as usize].offer(new, score);
                best[1][new as usize].offer(old, score);
            }
        }
        for old in self.sides[0].sites() {
            let (choice, new) = (best[0][old as usize], best[0][old as usize].candidate);
            if new != NONE
                && choice.is_clearly(new, 0.1)
                && best[1][new as usize].is_clearly(old, 0.1)
            {
                self.link([old, new]);
            }
        }
    }

    /// Whether two sites share enough to be one element with no help from their position.
    pub(super) fn is_recognisable(&self, pair: [u32; 2]) -> bool {
        let facets = self.facets(pair);
        let is_contradicted =
            facets.differs(Facet::Action, 0.6) || facets.differs(Facet::Name, 0.6);
        let is_dressed_alike = facets.agrees(Facet::Look, 1.0) || facets.agrees(Facet::Other, 1.0);
        let shows_nothing = facets.likeness(Facet::Words).is_none();
        facets.agrees(Facet::Name, 1.0)
            || (facets.agrees(Facet::Action, 0.9) && !is_contradicted)
            || facets.agrees(Facet::Words, if is_contradicted { 1.0 } else { 0.6 })
            || (!is_contradicted
                && facets.agrees(Facet::Other, 1.0)
                && (shows_nothing || facets.agrees(Facet::Look, 1.0)))
            || (!is_contradicted
                && shows_nothing
                && (is_dressed_alike || facets.agrees(Facet::Other, 0.8))
                && self.similarity(pair) >= 0.75)
    }
}
