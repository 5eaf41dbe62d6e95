//! Pairs the components of two revisions: by name, and renamed ones by what they hold.

use rustc_hash::FxHashMap;

use super::Matcher;
use super::features::dice;
use super::outline::Scope;
use super::side::{Best, NONE, Side, for_each_group, unique_pairs};
use crate::hash::{mix, of_text};

/// Past this many pairs of candidates, only a component that is otherwise unchanged is followed.
const MAX_COMPARISONS: usize = 4096;
const MAX_BAG: usize = 256;

impl<'o> Side<'o> {
    pub(super) fn scope(&self, at: u32) -> &'o Scope {
        &self.outline.scopes[(at - self.scopes().start) as usize]
    }

    /// `file#Name`.
    pub(super) fn scope_key(&self, at: u32) -> String {
        let scope = self.scope(at);
        [&self.outline.files[scope.file as usize], "#", &scope.name].concat()
    }

    fn free_scopes(&self) -> Vec<u32> {
        self.scopes().filter(|&scope| self.is_free(scope)).collect()
    }

    /// For each free scope that has JSX or is a component, a sorted sample of all that it holds.
    fn bags(&self) -> Vec<Vec<u32>> {
        let mut bags = vec![Vec::new(); self.outline.scopes.len()];
        for site in self.sites().filter(|&site| self.is_free(self.scope_of(site))) {
            let node = self.node(site);
            let bag = &mut bags[node.scope as usize];
            bag.extend([node.tag as u32, node.own as u32]);
            bag.extend(self.outline.features(site));
        }
        for (at, bag) in self.scopes().zip(&mut bags) {
            if self.is_free(at) && (self.scope(at).is_component || !bag.is_empty()) {
                bag.extend(&self.scope(at).code);
                // Features start with their facet. Mixed, the smallest are a fair sample.
                bag.iter_mut().for_each(|item| *item = mix(0, u64::from(*item)) as u32);
                bag.sort_unstable();
                bag.truncate(MAX_BAG);
            }
        }
        bags
    }
}

impl Matcher<'_> {
    pub(super) fn match_scopes(&mut self) {
        for in_any_file in [false, true] {
            let [old, new] = self.sides.each_ref().map(Side::free_scopes);
            let pairs = unique_pairs([&old, &new], &|side, at| {
                let side = &self.sides[side];
                let scope = side.scope(at);
                let file = &side.outline.files[scope.file as usize];
                mix(of_text(&scope.name), if in_any_file { 0 } else { of_text(file) })
            });
            pairs.into_iter().for_each(|pair| self.link(pair));
        }
        if self.sides.iter().all(|side| !side.free_scopes().is_empty()) {
            self.match_renamed_scopes();
            self.rename_tags();
        }
        self.sides.iter_mut().for_each(find_bodies);
    }

    fn match_renamed_scopes(&mut self) {
        let bags = self.sides.each_ref().map(Side::bags);
        let starts = self.sides.each_ref().map(|side| side.scopes().start);
        let bag = |side: usize, at: u32| &bags[side][(at - starts[side]) as usize];
        let candidates = |matcher: &Self| {
            [0, 1].map(|side| {
                let mut scopes = matcher.sides[side].free_scopes();
                scopes.retain(|&at| !bag(side, at).is_empty());
                scopes
            })
        };

        let [old, new] = candidates(self);
        let key = |side, at| bag(side, at).iter().fold(0, |hash, &item| mix(hash, item.into()));
        for_each_group([&old, &new], &key, &mut |old, new| {
            if old.len() == new.len() {
                old.iter().zip(new).for_each(|(&old, &new)| self.link([old, new]));
            }
        });

        let [old, new] = candidates(self);
        if old.len().saturating_mul(new.len()) <= MAX_COMPARISONS {
            let pairs = mutual_best([&old, &new], 0.1, &|[old, new]| {
                let scopes = [self.sides[0].scope(old), self.sides[1].scope(new)];
                let shared = dice(bag(0, old), bag(1, new));
                // The root stays the root, even when most of it went into a new component.
                let score = match scopes.map(|scope| scope.is_default_export) {
                    [true, true] if shared >= 0.25 => shared + 0.7,
                    _ => shared,
                };
                if score >= 0.5 { score } else { 0.0 }
            });
            pairs.into_iter().for_each(|pair| self.link(pair));
        }
    }

    /// Gives the uses of a renamed component the tag that they had before.
    fn rename_tags(&mut self) {
        let [old, new] = &mut self.sides;
        let mut former: FxHashMap<u64, u64> = FxHashMap::default();
        for at in new.scopes().filter(|&at| !new.is_free(at)) {
            let (name, old_name) = (&new.scope(at).name, &old.scope(new.partner(at)).name);
            if name != old_name && new.scope(at).is_component {
                former.insert(of_text(name), of_text(old_name));
            }
        }
        for tag in &mut new.tags {
            *tag = former.get(tag).copied().unwrap_or(*tag);
        }
    }
}

/// Fills [`Side::bodies`], through which an extracted or inlined component is seen in its place.
fn find_bodies(side: &mut Side) {
    let mut scopes = side.free_scopes();
    scopes.retain(|&at| side.scope(at).is_component);
    if scopes.is_empty() {
        return;
    }
    let sites: Vec<u32> = side.sites().collect();
    let mut bodies = vec![NONE; sites.len()];
    let mut shared = Vec::new();
    let key = |list, at| if list == 0 { side.tag(at) } else { of_text(&side.scope(at).name) };
    for_each_group([&sites, &scopes], &key, &mut |uses, scopes| match (uses, scopes) {
        (&[site], &[scope]) => bodies[site as usize] = scope,
        _ => shared.extend(scopes),
    });
    side.bodies = bodies;
    shared.into_iter().for_each(|scope: u32| side.is_shared[scope as usize] = true);
}

/// The pairs in which each is the other's best by `margin`. It compares all with all.
pub(super) fn mutual_best(
    [old, new]: [&[u32]; 2],
    margin: f32,
    score: &dyn Fn([u32; 2]) -> f32,
) -> Vec<[u32; 2]> {
    let (mut rows, mut columns) = (vec![Best::EMPTY; old.len()], vec![Best::EMPTY; new.len()]);
    for (row, &one) in old.iter().enumerate() {
        for (column, &other) in new.iter().enumerate() {
            let score = score([one, other]);
            rows[row].offer(column as u32, score);
            columns[column].offer(row as u32, score);
        }
    }
    let pair = |(row, best): (usize, &Best)| {
        let column = columns.get(best.candidate as usize)?;
        (best.is_clearly(best.candidate, margin) && column.is_clearly(row as u32, margin))
            .then(|| [old[row], new[best.candidate as usize]])
    };
    rows.iter().enumerate().filter_map(pair).collect()
}
