//! Finds the one place where a hunk's text stands.

use rustc_hash::FxHashSet;

use super::document::{Document, EDGE, Id};
use crate::block::{Form, Hunk};
use crate::refusal::Refusal;
use crate::text::{fold, indent_of, is_blank, is_closer, words};

/// How closely a text has to agree with the file's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Match {
    /// Any text, exactly.
    Within,
    Lines,
    WithoutTrailingSpace,
    WithoutIndentation,
    /// Also with typographic punctuation folded.
    Folded,
    /// Text within one line, folded.
    FoldedWithin,
}

#[derive(Clone, Copy)]
pub struct Place {
    pub first: Id,
    /// The bytes that it leaves of its first line and of its last.
    pub margins: (usize, usize),
    pub how: Match,
}

pub fn find(document: &Document, hunk: &Hunk, wanted: &[&str]) -> Result<Place, Refusal> {
    use Match::*;
    let tries: &[Match] = match hunk.form {
        Form::Diff => &[Lines, WithoutTrailingSpace, WithoutIndentation, Folded],
        Form::Search => {
            &[Lines, WithoutTrailingSpace, WithoutIndentation, Within, Folded, FoldedWithin]
        }
        Form::Tool => &[Within, WithoutTrailingSpace, WithoutIndentation, Folded, FoldedWithin],
    };
    let candidates = Vec::from_iter(document.candidates(wanted));
    for &how in tries {
        let fits = candidates.iter().flat_map(|&first| fits(document, first, wanted, how));
        let mut places = Vec::from_iter(fits);
        if places.len() > 1 {
            narrow(document, hunk, wanted.len(), &mut places);
        }
        match places[..] {
            [] => {}
            [place] => return Ok(place),
            _ => return Err(ambiguous(document, places, wanted.len())),
        }
    }
    Err(absent(document, wanted))
}

/// The ways in which `wanted` fits from the line `first` on. Two are enough to tell.
fn fits(document: &Document, first: Id, wanted: &[&str], how: Match) -> Vec<Place> {
    let place = |margins| Place { first, margins, how };
    let mut lines = document.from(first).map(|id| document.text(id));
    let line = document.text(first);
    match (how, wanted) {
        (Match::Within, [only]) => {
            let next = |from: usize| Some(from + line.get(from..)?.find(only)?);
            let starts =
                std::iter::successors(next(0), |&at| next(line.ceil_char_boundary(at + 1)));
            starts.take(2).map(|at| place((at, line.len() - at - only.len()))).collect()
        }
        (Match::Within, [head, whole @ .., tail]) => {
            let is_so = lines.next().is_some_and(|it| it.ends_with(head))
                && whole.iter().all(|wanted| lines.next() == Some(wanted));
            let last = lines.next().filter(|last| is_so && last.starts_with(tail));
            Vec::from_iter(
                last.map(|last| place((line.len() - head.len(), last.len() - tail.len()))),
            )
        }
        (Match::FoldedWithin, [only]) => {
            let (folded, only) = (fold(line), fold(only));
            // The byte of the line that each byte of its folded form comes from.
            let origin = |offset: usize| {
                let mut seen = 0;
                let at = line.find(|letter: char| {
                    let is_there = seen >= offset;
                    seen += fold(letter.encode_utf8(&mut [0; 4])).len();
                    is_there
                });
                at.unwrap_or(line.len())
            };
            let starts = folded.match_indices(&*only).take(2);
            starts
                .map(|(at, _)| place((origin(at), line.len() - origin(at + only.len()))))
                .collect()
        }
        (Match::Within | Match::FoldedWithin, _) => Vec::new(),
        _ => {
            let agrees = |own: &str, wanted: &str| match how {
                Match::Lines => own == wanted,
                Match::WithoutTrailingSpace => own.trim_end() == wanted.trim_end(),
                Match::WithoutIndentation => own.trim() == wanted.trim(),
                _ => fold(own).trim() == fold(wanted).trim(),
            };
            let is_so =
                wanted.iter().all(|wanted| lines.next().is_some_and(|own| agrees(own, wanted)));
            Vec::from_iter(is_so.then(|| place((0, 0))))
        }
    }
}

/// Keeps the places that agree with what else the hunk says of where it is, as long as any does.
fn narrow(document: &Document, hunk: &Hunk, length: usize, places: &mut Vec<Place>) {
    let mut keep = |test: &dyn Fn(Id) -> bool| {
        if places.iter().any(|place| test(place.first)) {
            places.retain(|place| test(place.first));
        }
    };
    if hunk.is_at_end {
        keep(&|first| document.from(first).skip(length).all(|id| is_blank(document.text(id))));
    }
    if hunk.is_later {
        keep(&|first| {
            let last = document.from(first).take(length).last().unwrap_or(first);
            document.rank(last) > document.rank(document.cursor)
        });
    }
    if let Some(heading) = heading(document, hunk) {
        let (from, to) = (document.rank(heading), document.rank(scope_end(document, heading)));
        keep(&|first| document.rank(first) >= from);
        keep(&|first| (from..=to).contains(&document.rank(first)));
    }
}

/// The line that a hunk's last heading names, if each of them names just one.
pub fn heading(document: &Document, hunk: &Hunk) -> Option<Id> {
    let mut outer = None;
    for heading in &hunk.headings {
        let scope = outer.map(|it| document.rank(it) + 1..=document.rank(scope_end(document, it)));
        let lines = document.candidates(&[heading]).filter(|&id| {
            document.text(id).trim().starts_with(heading)
                && scope.as_ref().is_none_or(|scope| scope.contains(&document.rank(id)))
        });
        let [only] = Vec::from_iter(lines)[..] else { return None };
        outer = Some(only);
    }
    outer
}

/// The last line that is indented under `opener`, or else the line after it.
fn scope_end(document: &Document, opener: Id) -> Id {
    let depth = indent_of(document.text(opener)).len();
    let is_inside = |&id: &Id| {
        let line = document.text(id);
        let own = indent_of(line).len();
        is_blank(line) || own > depth || own == depth && is_closer(line)
    };
    let mut lines = document.after(opener).peekable();
    let next = lines.peek().copied();
    lines.take_while(is_inside).last().or(next).unwrap_or(opener)
}

fn ambiguous(document: &Document, mut places: Vec<Place>, length: usize) -> Refusal {
    places.sort_by_key(|place| document.rank(place.first));
    let numbers = Vec::from_iter(places.iter().take(3).map(|place| document.number(place.first)));
    let listed = Vec::from_iter(numbers.iter().map(|number| (number + 1).to_string())).join(", ");
    let reason = format!("fits in more than one place, as at lines {listed}.");
    let help = "Quote more of the lines around the change, so that it fits in one.";
    let refusal = Refusal::new("reply-ambiguous", reason, help);
    numbers.iter().fold(refusal, |it, &number| it.at(number.saturating_sub(2)..number + length + 2))
}

/// Points at the stretch of the file that has the most of the wanted text.
fn absent(document: &Document, wanted: &[&str]) -> Refusal {
    let lines: FxHashSet<&str> = wanted.iter().map(|line| line.trim()).collect();
    let known: FxHashSet<&str> = wanted.iter().flat_map(|line| words(line)).collect();
    let mut sums = vec![0_isize];
    for line in document.after(EDGE).map(|id| document.text(id)) {
        let worth = |word: &str| word.len() as isize * if known.contains(word) { 4 } else { -1 };
        let score = words(line).map(worth).sum::<isize>().max(0);
        sums.push(sums[sums.len() - 1] + score * if lines.contains(line.trim()) { 2 } else { 1 });
    }
    let length = wanted.len().min(sums.len() - 1);
    let best = (0..sums.len() - length).rev().max_by_key(|&at| sums[at + length] - sums[at]);
    let start = best.unwrap_or(0);
    let help = "Copy the text to find from the file as it is. These lines come nearest.";
    Refusal::new("reply-not-found", "looks for text that is not in the file.", help)
        .at(start.saturating_sub(1)..start + length + 1)
}
