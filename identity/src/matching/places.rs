//! Keeps a container from following its children when it has itself stayed where it was.
//!
//! ```text
//! if (a) return <Box><X /></Box>;         if (a) return <Box />;
//! return <Box />;                         return <Box><X /></Box>;     only `X` has moved
//! ```

use super::Matcher;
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

    /// Whether either site has a free namesake other than the other site.
    pub(super) fn has_rival(&self, pair: [u32; 2]) -> bool {
        (0..2).any(|side| {
            let namesake = self.sides[side].namesakes[pair[side] as usize];
            ![NONE, pair[1 - side]].contains(&namesake) && self.sides[1 - side].is_free(namesake)
        })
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

    /// Whether two identical subtrees may be two look-alikes between which children moved.
    pub(super) fn may_be_swapped(&self, pair: [u32; 2]) -> bool {
        !self.has_stayed(pair) && self.has_rival(pair)
    }
}
