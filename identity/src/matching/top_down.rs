//! Pairs the children of paired parents, by their place between siblings that are paired already.

use rustc_hash::FxHashMap;

use super::scopes::mutual_best;
use super::sequence::{FULL_WEIGHT, align, longest_ascending};
use super::side::{NONE, Side, for_each_group, unique_pairs};
use super::{Demand, Matcher};

/// How many wrappers may have come or gone around a child.
const MAX_WRAPPERS: u8 = 3;
/// Below this similarity, little but their place says that two sites are one.
const WEAK: f32 = 0.45;
/// The most pairs of reordered siblings that are compared with each other.
const MAX_COMPARISONS: usize = 1024;

/// A child, or something that a free child holds and may only have wrapped.
#[derive(Clone, Copy)]
struct Item {
    site: u32,
    depth: u8,
    /// Whether each wrapper above it holds nothing else.
    is_alone: bool,
    /// The use of the component whose root it is, or [`NONE`].
    usage: u32,
}

impl Matcher<'_> {
    pub(super) fn match_children(&mut self, demand: Demand) {
        self.refresh_landmarks();
        // Parents come first, so that each new pair has its own children paired in turn.
        for old in self.sides[0].scopes().chain(self.sides[0].sites()) {
            let parents = [old, self.sides[0].partner(old)];
            if parents[1] != NONE && self.free_children(parents).is_some() {
                self.match_children_of(parents, demand);
            }
        }
    }

    /// The children without a partner, if both parents have some.
    fn free_children(&self, parents: [u32; 2]) -> Option<[Vec<u32>; 2]> {
        let of = |side: usize| {
            let children = self.sides[side].children(parents[side]).iter().copied();
            let free: Vec<u32> =
                children.filter(|&child| self.sides[side].is_free(child)).collect();
            (!free.is_empty()).then_some(free)
        };
        Some([of(0)?, of(1)?])
    }

    fn match_children_of(&mut self, parents: [u32; 2], demand: Demand) -> Option<()> {
        let [old, new] = [0, 1].map(|side| self.sides[side].children(parents[side]));
        let mut unique = unique_pairs([old, new], &|side, at| self.sides[side].subtree(at));
        unique.retain(|&pair| !self.may_be_swapped(pair));
        self.link_subtrees(&unique);
        self.free_children(parents)?;

        let items = [0, 1].map(|side| {
            let mut items = Vec::new();
            let top = Item { site: parents[side], depth: 0, is_alone: true, usage: NONE };
            list_items(&self.sides[side], top, &mut items);
            items
        });
        let mut start = [0, 0];
        let ends = [[items[0].len(), items[1].len()]];
        for end in self.fixed_points(&items).into_iter().chain(ends) {
            self.match_gap([0, 1].map(|side| &items[side][start[side]..end[side]]), demand);
            start = end.map(|at| at + 1);
        }
        self.match_reordered(parents, demand)
    }

    /// The positions of the paired items that kept their order.
    fn fixed_points(&self, [old, new]: &[Vec<Item>; 2]) -> Vec<[usize; 2]> {
        let mut positions: FxHashMap<u64, u64> = FxHashMap::default();
        for (at, item) in new.iter().enumerate().filter(|(_, it)| !self.sides[1].is_free(it.site)) {
            positions.insert(self.sides[1].partner(item.site).into(), at as u64);
        }
        let position =
            |(at, item): (usize, &Item)| Some([at, *positions.get(&item.site.into())? as usize]);
        longest_ascending(&old.iter().enumerate().filter_map(position).collect::<Vec<_>>())
    }

    fn match_gap(&mut self, gap: [&[Item]; 2], demand: Demand) {
        if let Some([old, new]) = self.twins(gap) {
            if old.len() == new.len() || demand == Demand::Guess {
                let pairs: Vec<_> = old.into_iter().zip(new).map(|(old, new)| [old, new]).collect();
                self.link_subtrees(&pairs);
            }
            return;
        }
        for max_depth in [MAX_WRAPPERS, 0] {
            let items = [0, 1].map(|side| {
                let is_open =
                    |item: &Item| item.depth <= max_depth && self.sides[side].is_free(item.site);
                gap[side].iter().copied().filter(is_open).collect::<Vec<_>>()
            });
            if items.iter().any(Vec::is_empty) {
                return;
            }
            // Squared, one good pair outweighs two poor ones.
            let weight = |row: usize, column: usize| {
                let score = self.item_score([items[0][row], items[1][column]]);
                (score * score * FULL_WEIGHT) as u32
            };
            let Some(aligned) = align([items[0].len(), items[1].len()], &weight) else { continue };

            // Where most of a gap was replaced, a tag in the same place is a coincidence.
            let [old, new] =
                items.each_ref().map(|items| items.iter().filter(|it| it.depth == 0).count());
            let is_edited = aligned.len() >= old.min(new) || aligned.len() * 3 >= old.max(new) * 2;
            let mut pairs = Vec::new();
            for aligned in aligned.iter().filter(|it| it.is_certain || demand == Demand::Guess) {
                let items = [0, 1].map(|side| items[side][aligned.positions[side]]);
                let (pair, score) = (items.map(|item| item.site), self.item_score(items));
                if self.is_enough(demand, pair, score, is_edited) {
                    pairs.push(pair);
                }
            }
            return pairs.into_iter().for_each(|pair| self.link(pair));
        }
    }

    /// The free children in a gap, if nothing tells any of them apart.
    fn twins(&self, gap: [&[Item]; 2]) -> Option<[Vec<u32>; 2]> {
        let mut model = None;
        let mut of = |side: usize| {
            let (items, side) = (gap[side], &self.sides[side]);
            let free = items.iter().filter(|item| item.depth == 0 && side.is_free(item.site));
            let mut sites = Vec::new();
            for &Item { site, .. } in free {
                let look = [side.subtree(site), side.node(site).guard, side.node(site).lead];
                (*model.get_or_insert(look) == look).then(|| sites.push(site))?;
            }
            (!sites.is_empty()).then_some(sites)
        };
        Some([of(0)?, of(1)?])
    }

    /// `is_edited` says that the pair's neighbours were edited too, rather than replaced.
    fn is_enough(
        &self,
        demand: Demand,
        pair @ [old, new]: [u32; 2],
        score: f32,
        is_edited: bool,
    ) -> bool {
        let [before, after] = &self.sides;
        let has_same_label = before.label(old) == after.label(new);
        let is_similar = score >= 0.6 || (score >= WEAK && has_same_label);
        // A container whose content is known to be elsewhere did not turn into an empty element.
        let was_emptied = (after.children(new).is_empty() && !before.landmarks_in(old).is_empty())
            || (before.children(old).is_empty() && !after.landmarks_in(new).is_empty());
        let is_in_place = score >= WEAK || (is_edited && (has_same_label || !was_emptied));
        match demand {
            Demand::Unchanged => score >= 0.85 || self.is_identical(pair),
            Demand::Similar => is_similar,
            Demand::InPlace => is_similar || (is_in_place && !before.is_contested[old as usize]),
            Demand::Guess => is_in_place,
        }
    }

    fn item_score(&self, items: [Item; 2]) -> f32 {
        let pair = items.map(|item| item.site);
        if self.may_be_swapped(pair) || self.was_left_behind(pair) {
            return 0.0;
        }
        let side = match items.map(|item| item.depth) {
            [0, 0] => return self.similarity(pair),
            [_, 0] => 0,
            [0, _] => 1,
            _ => return 0.0,
        };
        if self.sides[0].tag(pair[0]) != self.sides[1].tag(pair[1]) {
            return 0.0;
        }
        let Item { site, is_alone, usage, .. } = items[side];
        let mut score = self.similarity(pair);
        if usage != NONE && self.is_extracted(pair[1 - side], side, site, usage) {
            score = score.max(0.8);
        }
        if score >= if is_alone { WEAK } else { 0.7 } { score * 0.92 } else { 0.0 }
    }

    /// Pairs the children that are left, whatever their order.
    fn match_reordered(&mut self, parents: [u32; 2], demand: Demand) -> Option<()> {
        let [old, new] = self.free_children(parents)?;
        let mut pairs = Vec::new();
        for_each_group([&old, &new], &|side, at| self.sides[side].subtree(at), &mut |old, new| {
            if old.len() == new.len() || demand == Demand::Guess {
                pairs.extend(old.iter().zip(new).map(|(&old, &new)| [old, new]));
            }
        });
        pairs.retain(|&pair| demand >= Demand::InPlace || !self.may_be_swapped(pair));
        self.link_subtrees(&pairs);

        let [old, new] = self.free_children(parents)?;
        if demand >= Demand::Similar && old.len().saturating_mul(new.len()) <= MAX_COMPARISONS {
            let mut pairs = mutual_best([&old, &new], 0.1, &|pair| self.similarity(pair));
            pairs.retain(|&pair| !self.may_be_swapped(pair));
            pairs.retain(|&pair| self.similarity(pair) >= 0.8 || self.is_recognisable(pair));
            pairs.into_iter().for_each(|pair| self.link(pair));
        }
        Some(())
    }
}

/// Lists the children of `parent.site` in source order, each free one followed by its own.
fn list_items(side: &Side, parent: Item, items: &mut Vec<Item>) {
    let children = side.children(parent.site);
    for &site in children {
        let is_only =
            children.len() == 1 && !(side.is_site(parent.site) && side.node(parent.site).has_text);
        let item =
            Item { site, is_alone: parent.is_alone && (parent.depth == 0 || is_only), ..parent };
        items.push(item);
        if side.is_free(site) && item.depth < MAX_WRAPPERS {
            let inner = Item { depth: item.depth + 1, usage: NONE, ..item };
            let body = side.bodies[site as usize];
            if body != NONE {
                list_items(side, Item { site: body, usage: site, ..inner }, items);
            }
            list_items(side, inner, items);
        }
    }
}
