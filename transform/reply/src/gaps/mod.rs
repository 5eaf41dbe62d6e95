//! Fills the gaps of a file from the text that it replaces.
//!
//! There are two readings. `lines` takes the lines on both sides of a gap for a quotation, and `tree`
//! takes a gap for whole nodes between two that it recognises. Either is enough, but they may not disagree.

mod likeness;
mod lines;
mod marker;
mod nodes;
mod pairing;
mod tree;
mod verify;

use std::ops::Range;

use rustc_hash::FxHashSet;

use marker::Marker;
pub use marker::{has_firm_marker, has_marker};
pub use nodes::is_script;
pub use verify::facts_of;

use crate::refusal::Refusal;
use crate::text::{is_blank, shown};

/// A text with its gaps filled.
pub struct Filled {
    pub text: String,
    /// How many bytes came from the old text, less white space.
    pub taken: usize,
}

/// Why it is not certain what a gap stands for.
struct Doubt {
    /// A byte of the new text, at or near the gap.
    at: usize,
    reason: String,
}

impl Doubt {
    fn new(at: usize, reason: impl Into<String>) -> Self {
        Self { at, reason: reason.into() }
    }
}

/// The gaps of `new`. A comment that `old` has too, beside the same line, is only a comment.
pub fn gaps_of(old: &str, new: &str) -> Vec<Marker> {
    fn neighbours<'t>(
        text: &'t str,
        Marker { span, .. }: &Marker,
    ) -> [(bool, &'t str, &'t str); 2] {
        let before = text[..span.start].rsplit('\n').find(|line| !is_blank(line));
        let after = text[span.end..].split('\n').find(|line| !is_blank(line));
        [(true, before), (false, after)]
            .map(|(side, line)| (side, &text[span.clone()], line.unwrap_or("").trim()))
    }
    let mut gaps = Vec::from_iter(marker::markers(new));
    if !gaps.is_empty() {
        let own: FxHashSet<_> = marker::markers(old).flat_map(|it| neighbours(old, &it)).collect();
        gaps.retain(|gap| !neighbours(new, gap).iter().any(|it| own.contains(it)));
    }
    gaps
}

/// `None` if `new` has no gap.
pub fn fill(name: &str, old: &str, new: &str) -> Result<Option<Filled>, Refusal> {
    let gaps = gaps_of(old, new);
    if gaps.is_empty() {
        return Ok(None);
    }
    let before = facts_of(name, old);
    let verified =
        |text: String| verify::verify(name, (old, &before), (new, &gaps), &text).map(|()| text);
    let solid = |text: &'_ str| Vec::from_iter(text.bytes().filter(|it| !it.is_ascii_whitespace()));
    let by_lines = lines::fill(old, new, &gaps).and_then(verified);
    let by_tree = tree::fill(name, old, new, &gaps).map(|it| it.and_then(verified));
    let doubt = match (by_lines, by_tree) {
        (Ok(one), Some(Ok(other))) if solid(&one) != solid(&other) => {
            Doubt::new(gaps[0].span.start, "the code around the gaps can be read in two ways")
        }
        (Ok(text), _) | (_, Some(Ok(text))) => {
            let marked: usize = gaps.iter().map(|gap| solid(&new[gap.span.clone()]).len()).sum();
            let taken = (solid(&text).len() + marked).saturating_sub(solid(new).len());
            return Ok(Some(Filled { text, taken }));
        }
        (_, Some(Err(doubt))) | (Err(doubt), None) => doubt,
    };
    let gap = gaps.iter().min_by_key(|gap| gap.span.start.abs_diff(doubt.at)).unwrap_or(&gaps[0]);
    let line = new[..gap.span.start].matches('\n').count() + 1;
    let reason = format!(
        "has a gap on its line {line}, `{}`, but {}.",
        shown(&new[gap.span.clone()]),
        doubt.reason
    );
    let help =
        "Repeat three unchanged lines on both sides of each change, or use search and replace.";
    Err(Refusal::new("reply-gap", reason, help).at(lines::nearest(old, new, gap.span.start)))
}

/// The whole lines that `span` lies in, without the last one's end.
fn lines_of(text: &str, span: &Range<usize>) -> Range<usize> {
    let start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
    start..text[span.end..].find('\n').map_or(text.len(), |at| span.end + at)
}
