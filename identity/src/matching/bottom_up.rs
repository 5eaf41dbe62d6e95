//! Pairs containers by the descendants that they share.

use super::features::dice;
use super::side::{Best, NONE, sample};
use super::{Demand, Matcher};

/// How many wrappers may have come or gone between a container and what it holds.
const REACH: usize = 4;
const MARGIN: f32 = 0.12;

impl Matcher<'_> {
    pub(super) fn match_containers(&mut self, demand: Demand) {
        self.refresh_landmarks();
        // Children come first, so that each new pair is evidence for its parents.
        for old in self.sides[0].sites().rev() {
            if !self.sides[0].is_free(old) || self.sides[0].landmarks_in(old).is_empty() {
                continue;
            }
            let choice = self.best_container(0, old);
            let new = choice.candidate;
            if new == NONE || !self.meets(demand, [old, new]) {
                continue;
            }
            let answer = self.best_container(1, new);
            if choice.is_clearly(new, MARGIN) && answer.is_clearly(old, MARGIN) {
                self.link([old, new]);
            } else if demand > Demand::Unchanged && answer.score - choice.score < MARGIN {
                self.sides[0].is_contested[old as usize] = true;
            }
        }
    }

    /// Children that moved to a look-alike container must not take the id of their old one along.
    /// So a container is followed to another component or condition only after those that stayed
    /// in place have had their turn.
    fn meets(&self, demand: Demand, pair @ [old, new]: [u32; 2]) -> bool {
        let has_same_label = self.sides[0].label(old) == self.sides[1].label(new);
        match demand {
            Demand::Unchanged => self.has_stayed(pair) && has_same_label,
            Demand::Similar => self.has_stayed(pair) && !self.was_left_behind(pair),
            Demand::InPlace | Demand::Guess => !self.was_left_behind(pair),
        }
    }

    /// The free sites on the other side that hold the partners of what `site` holds.
    fn best_container(&self, side: usize, site: u32) -> Best {
        let (here, there) = (&self.sides[side], &self.sides[1 - side]);
        let mut candidates = Vec::new();
        for child in sample(here.children(site), 8) {
            let is_matched = |&at: &u32| !here.is_free(at);
            let Some(witness) = (child..here.node(child).end).take(8).find(is_matched) else {
                continue;
            };
            let parent = |&at: &u32| there.node(at).parent;
            for holder in std::iter::successors(parent(&here.partner(witness)), parent).take(REACH)
            {
                let is_same_tag = there.tag(holder) == here.tag(site);
                if there.is_free(holder) && is_same_tag && !candidates.contains(&holder) {
                    candidates.push(holder);
                }
            }
        }
        let mut best = Best::EMPTY;
        for candidate in candidates {
            let pair = if side == 0 { [site, candidate] } else { [candidate, site] };
            best.offer(candidate, self.container_score(pair));
        }
        best
    }

    fn container_score(&self, pair @ [old, new]: [u32; 2]) -> f32 {
        let [before, after] = &self.sides;
        let overlap = self.overlap(pair).unwrap_or(0.0);
        let facets = self.facets(pair);
        let shape = dice(before.content(old), after.content(new));
        if overlap <= 0.5 || self.is_unrelated(pair, &facets, overlap.min(shape + 0.2)) {
            return 0.0;
        }
        let parents = [before.parent(old), after.parent(new)];
        let has_same_parent = before.partner(parents[0]) == parents[1]
            || (before.is_site(parents[0])
                && after.is_site(parents[1])
                && before.label(parents[0]) == after.label(parents[1]));
        let (mut direct, mut all) = (0.0, 0.0);
        for child in sample(before.children(old), 8).filter(|&child| !before.is_free(child)) {
            direct += f32::from(after.parent(before.partner(child)) == new);
            all += 1.0;
        }
        let has_same_guard = before.node(old).guard == after.node(new).guard;
        overlap
            + facets.score()
            + 0.2 * (f32::from(has_same_parent) + direct / f32::max(all, 1.0))
            + 0.1 * f32::from(has_same_guard)
    }
}
