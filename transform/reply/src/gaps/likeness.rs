//! How much two pieces of code have in common.

use crate::text::words;

/// Sorted words.
pub struct Bag<'t>(Vec<&'t str>);

impl<'t> Bag<'t> {
    pub fn of_all(code: &'t str) -> Self {
        let mut all = Vec::from_iter(words(code));
        all.sort_unstable();
        Self(all)
    }

    /// Without tags, the names of attributes and keys, and classes, all of which a copy shares with its model.
    pub fn of_content(code: &'t str) -> Self {
        let (mut kept, mut classes_end) = (Vec::new(), 0);
        for word in words(code) {
            let start = word.as_ptr().addr() - code.as_ptr().addr();
            let (before, after) = (&code[..start], &code[start + word.len()..]);
            if matches!(word, "class" | "className")
                && let Some(value) = after.strip_prefix("=\"")
            {
                classes_end = code.len() - value.len() + value.find('"').unwrap_or(0);
            }
            let is_frame =
                before.ends_with('<') || before.ends_with("</") || after.starts_with(['=', ':']);
            kept.extend((start >= classes_end && !is_frame).then_some(word));
        }
        kept.sort_unstable();
        Self(kept)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    fn shared(&self, other: &Self) -> f32 {
        let (few, many) = if self.len() < other.len() { (self, other) } else { (other, self) };
        let runs = few.0.chunk_by(|a, b| a == b).map(|run| {
            let start = many.0.partition_point(|word| *word < run[0]);
            many.0[start..].iter().take(run.len()).take_while(|word| **word == run[0]).count()
        });
        runs.sum::<usize>() as f32
    }

    /// From 0 to 1.
    pub fn likeness(&self, other: &Self) -> f32 {
        2.0 * self.shared(other) / (self.len() + other.len()).max(1) as f32
    }

    /// The share of this one that `other` has.
    pub fn within(&self, other: &Self) -> f32 {
        self.shared(other) / self.len().max(1) as f32
    }
}

/// The best of `scores`, its score, and by how much it beats the next.
pub fn best(scores: impl Iterator<Item = (usize, f32)>) -> Option<(usize, f32, f32)> {
    scores.fold(None, |best, (index, score)| match best {
        None => Some((index, score, 1.0)),
        Some((_, top, _)) if score > top => Some((index, score, score - top)),
        Some((first, top, lead)) => Some((first, top, f32::min(lead, top - score))),
    })
}
