//! Keeps a container from following its children when it has itself stayed where it was.
//!
//! ```text
//! if (a) return <Box><X /></Box>;         if (a) return <Box />;
//! return <Box />;                         return <Box><X /></Box>;     only `X` has moved
//! ```

use super::Matcher;
use super::features::dice;
use super::side::{NONE, unique_pairs};
use crate::hash::mix;

impl Matcher<'_> {
    /// Fills each side's `namesakes`.
    pub(super) fn find_namesakes(&mut self) {
        let [old, new] = self.sides.each_ref().map(|side| side.sites().collect::<Vec<_>>());
        let pairs = unique_pairs([&old, &new], &|number, site| {
            let side = &self.sides[number];
            let (scope, node) = (side.scope_of(site), side.node(site));
            let scope = if number == 0 { scope } else { side.partner(scope) };
            let parent = node.parent.map_or(0, |parent| side.label(parent));
            mix(mix(mix(scope.into(), parent), node.guard), side.label(site))
        });
        for [old, new] in pairs {
            self.sides[0].namesakes[old as usize] = new;
            self.sides[1].namesakes[new as usize] = old;
        }
    }

    /// The free namesake of the pair's site on `side`, unless that is the other site.
    fn rival(&self, pair: [u32; 2], side: usize) -> Option<u32> {
        let namesake = self.sides[side].namesakes[pair[side] as usize];
        let is_rival =
            ![NONE, pair[1 - side]].contains(&namesake) && self.sides[1 - side].is_free(namesake);
        is_rival.then_some(namesake)
    }

    /// Whether one of two containers that differ is still there without its children. A namesake
    /// that is filled like it is no such thing: it is a look-alike that took over its style.
    pub(super) fn was_left_behind(&self, pair: [u32; 2]) -> bool {
        let is_left = |side: usize| {
            let (here, there) = (&self.sides[side], &self.sides[1 - side]);
            self.rival(pair, side).is_some_and(|rival| {
                there.landmarks_in(rival).is_empty()
                    && !here.landmarks_in(pair[side]).is_empty()
                    && dice(here.content(pair[side]), there.content(rival)) < 0.2
            })
        };
        self.sides[0].label(pair[0]) != self.sides[1].label(pair[1]) && (is_left(0) || is_left(1))
    }

    /// Whether two sites are in the same component, or one that came or went, and under the same condition.
    pub(super) fn has_stayed(&self, [old, new]: [u32; 2]) -> bool {
        let [before, after] = &self.sides;
        let scopes = [before.scope_of(old), after.scope_of(new)];
        let is_in_same_scope = before.partner(scopes[0]) == scopes[1]
            || before.is_free(scopes[0])
            || after.is_free(scopes[1]);
        is_in_same_scope && before.node(old).guard == after.node(new).guard
    }

    /// Whether two sites may be two look-alikes between which children moved.
    pub(super) fn may_be_swapped(&self, pair: [u32; 2]) -> bool {
        !self.has_stayed(pair) && (0..2).any(|side| self.rival(pair, side).is_some())
    }
}
