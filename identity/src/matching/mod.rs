//! Says which JSX sites of a new revision are the sites of the old one.
//!
//! The phases go from strong evidence to weak, and each pairs only what it is sure of:
//!
//! 1. `scopes`: components, by name or, if renamed, by content.
//! 2. `anywhere`: authored ids, and subtrees that stand once in each revision.
//! 3. `bottom_up`: containers, by the descendants that they share.
//! 4. `top_down`: children of paired parents, by likeness and by their place among siblings.
//!
//! The last three repeat with lower demands. Every comparison is with a bounded number of
//! candidates, so the time grows with the number of sites, however alike they are.

mod anywhere;
mod bottom_up;
mod features;
mod outline;
mod outline_markup;
mod places;
mod scopes;
mod sequence;
mod side;
mod similarity;
mod top_down;

use serde::Serialize;
use ts_rs::TS;

use crate::Entries;
use side::{NONE, Side};

pub use outline::Outline;

/// How the sites and components of a new revision continue those of the old one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct RevisionMatch {
    /// For each new site, the old site that it is, or -1. No old site stands twice.
    pub sites: Vec<i32>,
    /// Components that were renamed or moved: from the new `file#Name` to the old one.
    #[ts(as = "std::collections::BTreeMap<String, String>")]
    pub components: Entries<String>,
    /// `[new, old]` for sites that are in doubt, such as twins of which one came or went. They are
    /// paired from the left. That is good enough to keep state by, but not to keep an id by.
    pub guesses: Vec<(u32, u32)>,
}

/// Matches two revisions. `known` lists `[old, new]` sites that are known to be the same.
///
/// ```
/// use oxc::{allocator::Allocator, parser::Parser, span::SourceType};
/// use viv_identity::{Outline, match_outlines};
///
/// let outline = |source: &str| {
///     let allocator = Allocator::default();
///     let mut outline = Outline::default();
///     let parsed = Parser::new(&allocator, source, SourceType::tsx()).parse();
///     outline.add_file("App.tsx", Some(&parsed.program));
///     outline
/// };
/// let old = outline("<form><button>Save</button></form>");
/// let new = outline("<form><h1>Profile</h1><p><button>Save</button></p></form>");
/// assert_eq!(match_outlines(&old, &new, &[]).sites, [0, -1, -1, 1]);
/// ```
pub fn match_outlines(old: &Outline, new: &Outline, known: &[[u32; 2]]) -> RevisionMatch {
    let mut matcher = Matcher { sides: [Side::new(old), Side::new(new)], linked: 0 };
    matcher.match_scopes();
    matcher.sides.iter_mut().for_each(Side::hash_subtrees);
    matcher.find_namesakes();
    let mut is_known = vec![false; new.site_count()];
    for &pair in known {
        if matcher.sides[0].is_site(pair[0]) && matcher.sides[1].is_site(pair[1]) {
            matcher.link(pair);
            is_known[pair[1] as usize] = true;
        }
    }

    let phases: [fn(&mut Matcher); 13] = [
        |it| it.match_unique(),
        |it| it.match_containers(Demand::Unchanged),
        |it| it.match_children(Demand::Unchanged),
        |it| it.match_moved_look_alikes(),
        |it| it.match_containers(Demand::Similar),
        |it| it.match_children(Demand::Similar),
        |it| it.match_moved_look_alikes(),
        |it| it.match_by_rare_features(),
        |it| it.match_containers(Demand::InPlace),
        |it| it.match_children(Demand::InPlace),
        |it| it.match_moved_look_alikes(),
        |it| it.match_containers(Demand::InPlace),
        |it| it.match_children(Demand::InPlace),
    ];
    for phase in phases {
        if !matcher.is_done() {
            phase(&mut matcher);
        }
    }

    let is_sure = |&site: &u32| is_known[site as usize] || !matcher.is_in_doubt(site);
    let old_site =
        |site| matcher.old_site(site).filter(|_| is_sure(&site)).map_or(-1, |old| old as i32);
    let sites: Vec<i32> = matcher.sides[1].sites().map(old_site).collect();
    if !matcher.is_done() {
        matcher.match_children(Demand::Guess);
    }
    let unsure = matcher.sides[1].sites().filter(|&site| sites[site as usize] < 0);
    let guesses = unsure.filter_map(|site| Some((site, matcher.old_site(site)?))).collect();
    RevisionMatch { sites, components: matcher.renamed_components(), guesses }
}

/// How much a pair must have in common.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
enum Demand {
    Unchanged,
    Similar,
    /// The same place is enough, if nothing speaks against the pair.
    InPlace,
    /// As `InPlace`, and look-alikes are paired from the left.
    Guess,
}

struct Matcher<'o> {
    /// The old revision and the new one. A pair is `[old, new]` too.
    sides: [Side<'o>; 2],
    /// How many pairs of sites there are.
    linked: usize,
}

impl Matcher<'_> {
    /// Pairs two sites or two scopes, unless either has a partner.
    fn link(&mut self, [old, new]: [u32; 2]) {
        if self.sides[0].is_free(old) && self.sides[1].is_free(new) {
            self.sides[0].partners[old as usize] = new;
            self.sides[1].partners[new as usize] = old;
            self.linked += usize::from(self.sides[0].is_site(old));
        }
    }

    /// Pairs identical subtrees, site by site.
    fn link_subtrees(&mut self, pairs: &[[u32; 2]]) {
        // Outermost first: a subtree inside one that is paired already then costs nothing.
        let mut ordered: Vec<u64> =
            pairs.iter().map(|&[old, new]| u64::from(old) << 32 | u64::from(new)).collect();
        ordered.sort_unstable();
        for pair @ [old, new] in ordered.into_iter().map(|both| [(both >> 32) as u32, both as u32])
        {
            if self.sides[0].is_free(old) && self.sides[1].is_free(new) && self.is_identical(pair) {
                let inside =
                    (old..self.sides[0].node(old).end).zip(new..self.sides[1].node(new).end);
                inside.for_each(|(old, new)| self.link([old, new]));
            }
        }
    }

    fn is_identical(&self, [old, new]: [u32; 2]) -> bool {
        self.sides[0].subtree(old) == self.sides[1].subtree(new)
    }

    fn is_done(&self) -> bool {
        self.sides.iter().any(|side| side.sites().len() == self.linked)
    }

    fn refresh_landmarks(&mut self) {
        for side in &mut self.sides {
            side.landmarks = side.sites().filter(|&site| !side.is_free(site)).collect();
        }
    }

    /// An id names its element's tag, so it does not pass to another tag.
    fn old_site(&self, new: u32) -> Option<u32> {
        let old = self.sides[1].partner(new);
        (old != NONE && self.sides[0].tag(old) == self.sides[1].tag(new)).then_some(old)
    }

    /// Whether the pair of a new site is only one of two readings of the same change.
    fn is_in_doubt(&self, new: u32) -> bool {
        let pair = [self.sides[1].partner(new), new];
        self.sides.iter().zip(pair).any(|(side, site)| {
            // `<div><a /></div>` to `<div><div><a /></div></div>`: either `div` may be the new one.
            let is_double = |outer: u32, inner: u32| {
                side.is_site(outer)
                    && side.children(outer) == [inner]
                    && side.label(outer) == side.label(inner)
                    && side.node(outer).guard == side.node(inner).guard
                    && side.is_free(outer) != side.is_free(inner)
            };
            // A new component that is used twice makes two elements where there was one.
            side.is_shared[side.scope_of(site) as usize]
                || is_double(side.parent(site), site)
                || is_double(site, site + 1)
        })
    }

    fn renamed_components(&self) -> Entries<String> {
        let [old, new] = &self.sides;
        let paired = new.scopes().filter(|&at| !new.is_free(at) && new.scope(at).is_component);
        let keys = paired.map(|at| (new.scope_key(at), old.scope_key(new.partner(at))));
        Entries(keys.filter(|(new, old)| new != old).collect())
    }
}
