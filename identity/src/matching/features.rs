//! What an element says and does, as a bag of small hashes that formatting does not change.

use crate::hash;

/// One token of an element, with its [`Facet`] in the top bits, so sorting groups them by facet.
pub(super) type Feature = u32;

const FACET_SHIFT: u32 = 29;

/// The sides of an element, which people change for different reasons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Facet {
    /// What the author calls it: `id`, `name`, `key`.
    Name,
    /// What it shows: its text, expressions and labels.
    Words,
    /// What it does: handlers, links and bound values.
    Action,
    /// How it is styled.
    Look,
    /// Any other attribute, and spreads.
    Other,
}

pub(super) const FACET_COUNT: usize = 5;

impl Facet {
    pub fn of_attribute(name: &str) -> Self {
        let is_in = |names: &str| names.split(' ').any(|known| known == name);
        let is_handler =
            name.strip_prefix("on").is_some_and(|it| it.starts_with(char::is_uppercase));
        if name == "className" || is_in("class style sx css variant size color width height") {
            Self::Look
        } else if is_handler || is_in("href to src value checked action") {
            Self::Action
        } else if is_in("id key name htmlFor data-viv-id data-testid data-id source path dataKey") {
            Self::Name
        } else if is_in("label title placeholder alt aria-label text description children") {
            Self::Words
        } else {
            Self::Other
        }
    }

    /// A name or an address that differs in one part is another one; a sentence is not.
    pub fn splits_strings(self) -> bool {
        !matches!(self, Self::Name | Self::Action)
    }

    pub fn feature(self, token: u64) -> Feature {
        (self as u32) << FACET_SHIFT | token_of(token as u32)
    }
}

pub(super) fn facet_index(feature: Feature) -> usize {
    (feature >> FACET_SHIFT) as usize
}

/// A feature without its facet.
pub(super) fn token_of(feature: Feature) -> u32 {
    feature & ((1 << FACET_SHIFT) - 1)
}

/// Calls `found` with the hash of each word of `text`. Class names are split at spaces only.
pub(super) fn split_words(text: &str, facet: Facet, found: &mut dyn FnMut(u64)) {
    for word in text.split_ascii_whitespace() {
        if facet == Facet::Look {
            found(hash::of_text(word));
            continue;
        }
        // Scripts from U+2E80 on are written without spaces, so each character counts as a word.
        let stands_alone = |letter: char| letter.is_ascii_punctuation() || letter as u32 >= 0x2000;
        for part in word.split_inclusive(stands_alone) {
            let last = part.char_indices().next_back().filter(|&(_, letter)| stands_alone(letter));
            let (letters, mark) = part.split_at(last.map_or(part.len(), |(at, _)| at));
            [letters, mark]
                .into_iter()
                .filter(|it| !it.is_empty())
                .map(hash::of_text)
                .for_each(&mut *found);
        }
    }
}

/// Calls `found` with each value that two sorted bags share, as often as both have it.
pub(super) fn for_each_shared(left: &[u32], right: &[u32], mut found: impl FnMut(u32)) {
    let (mut at_left, mut at_right) = (0, 0);
    while let (Some(&one), Some(&other)) = (left.get(at_left), right.get(at_right)) {
        if one == other {
            found(one);
        }
        at_left += usize::from(one <= other);
        at_right += usize::from(other <= one);
    }
}

/// The share of two sorted bags that is common to them, from 0 to 1.
pub(super) fn dice(left: &[u32], right: &[u32]) -> f32 {
    let mut shared = 0;
    for_each_shared(left, right, |_| shared += 2);
    shared as f32 / (left.len() + right.len()).max(1) as f32
}
