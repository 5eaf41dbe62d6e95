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
        match name {
            "className" | "class" | "style" | "sx" | "css" | "variant" | "size" | "color" => {
                Self::Look
            }
            "width" | "height" => Self::Look,
            "href" | "to" | "src" | "value" | "checked" | "action" => Self::Action,
            "id" | "key" | "name" | "htmlFor" | "data-viv-id" | "data-testid" | "data-id" => {
                Self::Name
            }
            "source" | "path" | "dataKey" => Self::Name,
            "label" | "title" | "placeholder" | "alt" | "aria-label" | "text" => Self::Words,
            "description" | "children" => Self::Words,
            _ if name.strip_prefix("on").is_some_and(|it| it.starts_with(char::is_uppercase)) => {
                Self::Action
            }
            _ => Self::Other,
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
    let bytes = text.as_bytes();
    let (mut start, mut at) = (0, 0);
    while at <= bytes.len() {
        let byte = if at < bytes.len() { bytes[at] } else { b' ' };
        // Scripts from U+2E80 on are written without spaces, so each character from U+2000 counts as a word.
        let alone = match byte {
            b' ' | b'\t' | b'\n' | b'\x0C' | b'\r' => Some(0),
            _ if facet == Facet::Look => None,
            b'!'..=b'/' | b':'..=b'@' | b'['..=b'`' | b'{'..=b'~' => Some(1),
            0xE2..=0xEF => Some(3),
            0xF0.. => Some(4),
            _ => None,
        };
        let Some(length) = alone else {
            at += 1;
            continue;
        };
        if start < at {
            found(hash::of_bytes(&bytes[start..at]));
        }
        if length > 0 {
            found(hash::of_bytes(&bytes[at..at + length]));
        }
        at += length + usize::from(length == 0);
        start = at;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_at_spaces_signs_and_characters_that_are_words() {
        let expect = |facet, text: &str, words: &[&str]| {
            let mut found = Vec::new();
            split_words(text, facet, &mut |word| found.push(word));
            assert_eq!(found, words.iter().map(|word| hash::of_text(word)).collect::<Vec<_>>());
        };
        let words = ["Café", ",", "ᾼx", "—", "保", "存", "🙂", "a", "_", "b", "!", "!"];
        expect(Facet::Words, "\n  Café, ᾼx—保存🙂 a_b!!", &words);
        expect(Facet::Look, " w-1/2\tp-[保] ", &["w-1/2", "p-[保]"]);
        expect(Facet::Words, "", &[]);
    }
}
