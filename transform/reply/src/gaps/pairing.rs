//! Says which children of an old node the children of a new one are.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::likeness::{Bag, best};
use super::nodes::Node;

/// Likeness compares each child with each, so it is not asked about more pairs than this.
const MAX_COMPARISONS: usize = 20_000;

/// The children between two that are paired.
#[derive(Clone)]
pub struct Window {
    pub new: Range<usize>,
    pub old: Range<usize>,
}

pub struct Siblings<'s> {
    pub new: &'s [Node],
    pub old: &'s [Node],
    /// The new text, with spaces for its gaps, and the old one.
    pub texts: [&'s str; 2],
    /// For each new child, whether there is a gap inside it.
    pub holds_gap: Vec<bool>,
    /// For each new child and for the end, whether a gap stands just before.
    pub follows_gap: Vec<bool>,
    pub pairs: Vec<Option<usize>>,
}

/// A key of a node, given its text.
type Key = fn(&Node, &str) -> Option<String>;

fn solid(code: &str) -> String {
    code.split_ascii_whitespace().collect::<String>().trim_end_matches([',', ';']).to_owned()
}

const CODE: Key = |node, text| Some(solid(&text[node.span.clone()]));
const NAME: Key = |node, _| node.name.clone();
const HEAD: Key = |node, text| Some(solid(&text[node.head.clone()?]));
const LABEL: Key = |node, _| Some(node.label.clone());

impl Siblings<'_> {
    /// The surest evidence comes first, and each pair narrows the choice for the others.
    pub fn pair(&mut self) {
        for round in 0..2 {
            self.in_windows(|it, window| it.by_key(window, NAME, &|_| true));
            self.in_windows(|it, window| it.by_key(window, CODE, &|_| true));
            self.in_windows(Self::by_neighbour);
            self.in_windows(|it, window| it.by_key(window, HEAD, &|new| it.is_surely_old(new)));
            self.in_windows(Self::by_place);
            self.in_windows(Self::by_likeness);
            if round == 1 {
                self.in_windows(|it, window| it.by_key(window, LABEL, &|new| it.is_sole(new)));
            }
        }
    }

    pub fn windows(&self) -> Vec<Window> {
        let (mut windows, mut from) = (Vec::new(), (0, 0));
        let pairs = self.pairs.iter().enumerate().filter_map(|(new, old)| Some((new, (*old)?)));
        for (new, old) in pairs.chain([(self.new.len(), self.old.len())]) {
            if old >= from.1 {
                windows.push(Window { new: from.0..new, old: from.1..old });
                from = (new + 1, old + 1);
            }
        }
        windows
    }

    fn in_windows(&mut self, find: impl Fn(&Self, Window) -> Vec<(usize, usize)>) {
        let mut is_taken = vec![false; self.old.len()];
        self.pairs.iter().flatten().for_each(|&old| is_taken[old] = true);
        for window in
            self.windows().into_iter().filter(|it| !it.new.is_empty() && !it.old.is_empty())
        {
            for (new, old) in find(self, window) {
                if self.pairs[new].is_none() && !std::mem::replace(&mut is_taken[old], true) {
                    self.pairs[new] = Some(old);
                }
            }
        }
    }

    pub fn code(&self, side: usize, index: usize) -> &str {
        &self.texts[side][[self.new, self.old][side][index].span.clone()]
    }

    /// It has a gap inside, or one on each side and so no place but that of an old child.
    fn is_surely_old(&self, new: usize) -> bool {
        self.holds_gap[new] || self.follows_gap[new] && self.follows_gap[new + 1]
    }

    /// Whether its label is enough to know it by. Siblings have one title.
    fn is_sole(&self, new: usize) -> bool {
        let Node { label, name, .. } = &self.new[new];
        let is_title = ["<h1", "<title"].contains(&&**label)
            || label.ends_with("Title")
            || label.ends_with("Description");
        name.is_none() && self.holds_gap[new] || is_title
    }

    /// Those whose key no other in the window has, on either side.
    fn by_key(
        &self,
        window: Window,
        key: Key,
        is_fit: &dyn Fn(usize) -> bool,
    ) -> Vec<(usize, usize)> {
        let mut found: FxHashMap<String, [(usize, usize); 2]> = FxHashMap::default();
        for (side, range) in [window.new, window.old].into_iter().enumerate() {
            for index in range {
                let Some(key) = key(&[self.new, self.old][side][index], self.texts[side]) else {
                    continue;
                };
                let (count, last) = &mut found.entry(key).or_default()[side];
                (*count, *last) = (*count + 1, index);
            }
        }
        let sole =
            found.into_values().filter(|[new, old]| new.0 == 1 && old.0 == 1 && is_fit(new.1));
        sole.map(|[new, old]| (new.1, old.1)).collect()
    }

    /// Those that repeat an old child, and follow or lead a pair with no gap between.
    fn by_neighbour(&self, Window { new, old }: Window) -> Vec<(usize, usize)> {
        let is_same = |new, old| solid(self.code(0, new)) == solid(self.code(1, old));
        let forth = new
            .clone()
            .zip(old.clone())
            .take_while(|&(a, b)| !self.follows_gap[a] && is_same(a, b));
        let back = new
            .rev()
            .zip(old.rev())
            .take_while(|&(a, b)| !self.follows_gap[a + 1] && is_same(a, b));
        forth.chain(back).collect()
    }

    /// With no gap among them, the same labels in the same order are the same children.
    fn by_place(&self, Window { new, old }: Window) -> Vec<(usize, usize)> {
        let pairs = Vec::from_iter(new.clone().zip(old.clone()));
        let is_so = new.len() == old.len()
            && !self.follows_gap[new.start..=new.end].contains(&true)
            && pairs.iter().all(|&(a, b)| {
                self.new[a].label == self.old[b].label && self.new[a].name == self.old[b].name
            });
        if is_so { pairs } else { Vec::new() }
    }

    fn by_likeness(&self, window: Window) -> Vec<(usize, usize)> {
        if !is_comparable(&window) {
            return Vec::new();
        }
        let bags = |of: fn(&str) -> Bag| {
            Vec::from_iter(window.old.clone().map(|old| of(self.code(1, old))))
        };
        let (whole, content) = (bags(|it| Bag::of_all(it)), bags(|it| Bag::of_content(it)));
        let nameless = window.new.clone().filter(|&new| self.new[new].name.is_none());
        let found = nameless.filter_map(|new| {
            let alike =
                window.old.clone().filter(|&old| self.old[old].label == self.new[new].label);
            let rank = |own: Bag, bags: &[Bag]| {
                let score =
                    |old| if self.holds_gap[new] { own.within(old) } else { own.likeness(old) };
                let (old, score, lead) =
                    best(alike.clone().map(|old| (old, score(&bags[old - window.old.start]))))?;
                (score >= 0.6 && lead >= 0.15).then_some(old)
            };
            let old = rank(Bag::of_content(self.code(0, new)), &content);
            if self.is_surely_old(new) {
                return Some((new, old.or_else(|| rank(Bag::of_all(self.code(0, new)), &whole))?));
            }
            // A guess may not cost the old children between it and a side that has no gap.
            let old = old?;
            let is_open_before = self.follows_gap[window.new.start..=new].contains(&true);
            let is_open_after = self.follows_gap[new + 1..=window.new.end].contains(&true);
            let keeps_all = (is_open_before || old - window.old.start <= new - window.new.start)
                && (is_open_after || window.old.end - old <= window.new.end - new);
            keeps_all.then_some((new, old))
        });
        found.collect()
    }

    /// Whether a child that has no pair is an addition, and not one of the window's old children reworded.
    pub fn is_addition(&self, new: usize, window: &Window) -> bool {
        let is_appended = self.follows_gap[window.new.start..=new].contains(&true);
        let Some(edge) =
            (if is_appended { window.old.clone().last() } else { window.old.clone().next() })
        else {
            return true;
        };
        let own = Bag::of_all(self.code(0, new));
        if self.new[new].name.is_some() {
            // Otherwise it may have been renamed.
            return own.len() <= 12 || own.likeness(&Bag::of_all(self.code(1, edge))) < 0.85;
        }
        if !is_comparable(window) {
            return false;
        }
        let content = Bag::of_content(self.code(0, new));
        let score = |old| (old, content.likeness(&Bag::of_content(self.code(1, old))));
        let alike = Vec::from_iter(
            window.old.clone().filter(|&old| self.old[old].label == self.new[new].label),
        );
        match (alike.len(), best(alike.into_iter().map(score))) {
            (0, _) => best(window.old.clone().map(score)).is_none_or(|it| it.1 < 0.5),
            // One more of a series, which is like no one of them in particular.
            (2.., Some((_, score, lead))) => is_appended && lead < 0.1 && score < 0.9,
            _ => false,
        }
    }
}

fn is_comparable(window: &Window) -> bool {
    window.new.len() * window.old.len() <= MAX_COMPARISONS
}
