//! The reading in which each stretch between gaps starts and ends with lines of the old text.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Doubt, Marker, lines_of};
use crate::parts::Refit;
use crate::text::{is_blank, is_closer, shown};

/// Each gap tries every place of the lines beside it. Past this many for each old line, the tree has to decide.
const PLACES_PER_LINE: usize = 16;

/// A line that is not blank.
#[derive(Clone)]
struct Line<'t> {
    key: &'t str,
    span: Range<usize>,
}

/// A place in the old lines where a stretch could start or end, and how many of its lines agree from there.
#[derive(Clone, Copy)]
struct Fit {
    at: usize,
    length: usize,
}

struct Stretch<'t> {
    lines: Vec<Line<'t>>,
    /// The fits of its start and of its end. An edge of the file has one, of no length.
    edges: [Vec<Fit>; 2],
}

fn solid_lines(text: &str, within: Range<usize>, is_loose: bool) -> Vec<Line<'_>> {
    let mut at = within.start;
    let lines = text[within].split_inclusive('\n').filter_map(|line| {
        at += line.len();
        let key = if is_loose { line.trim() } else { line.trim_end() };
        (!key.is_empty()).then(|| Line { key, span: at - line.len()..at })
    });
    lines.collect()
}

pub fn fill(old: &str, new: &str, gaps: &[Marker]) -> Result<String, Doubt> {
    if let Some(gap) = gaps.iter().find(|gap| !gap.is_alone) {
        return Err(Doubt::new(gap.span.start, "it shares its line with code"));
    }
    let read = |is_loose| {
        let known = solid_lines(old, 0..old.len(), is_loose);
        stretches(&known, new, gaps, is_loose).map(|stretches| (known, stretches, is_loose))
    };
    let (known, mut stretches, is_loose) = read(false).or_else(|_| read(true))?;
    settle(&mut stretches, new)?;

    let (mut text, mut from) = (String::new(), 0);
    for Stretch { lines, edges } in &stretches {
        let [head, tail] = [edges[0][0], edges[1][0]];
        let start = if head.length == 0 { 0 } else { known[head.at].span.start };
        text.push_str(&old[from..start]);
        let first = if head.length == 0 { 0 } else { lines[0].span.start };
        let last = if tail.length == 0 { new.len() } else { lines[lines.len() - 1].span.end };
        let quoted = lines.iter().zip(&known[head.at..]).take(head.length);
        let quoted =
            quoted.chain(lines.iter().rev().zip(known[..tail.at].iter().rev()).take(tail.length));
        let refit = Refit::new(quoted.map(|(a, b)| (&new[a.span.clone()], &old[b.span.clone()])));
        for line in new[first..last].split_inclusive('\n') {
            text.push_str(&if is_loose { refit.line(line) } else { line.to_owned() });
        }
        from = if tail.length == 0 { old.len() } else { known[tail.at - 1].span.end };
    }
    Ok(text + &old[from..])
}

fn stretches<'t>(
    known: &[Line],
    new: &'t str,
    gaps: &[Marker],
    is_loose: bool,
) -> Result<Vec<Stretch<'t>>, Doubt> {
    let mut places: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for (at, line) in known.iter().enumerate() {
        places.entry(line.key).or_default().push(at);
    }
    let (mut stretches, mut tried) = (Vec::new(), 0);
    for index in 0..=gaps.len() {
        let start = index.checked_sub(1).map_or(0, |it| gaps[it].span.end);
        let end = gaps.get(index).map_or(new.len(), |gap| lines_of(new, &gap.span).start);
        let lines = solid_lines(new, start..end, is_loose);
        let (Some(first), Some(last)) = (lines.first(), lines.last()) else { continue };
        let places_of = |line: &Line| places.get(line.key).into_iter().flatten();
        tried += places_of(first).count() + places_of(last).count();
        if tried > PLACES_PER_LINE * known.len() {
            return Err(Doubt::new(first.span.start, "the lines beside the gaps are too common"));
        }
        let is_same = |(a, b): &(&Line, &Line)| a.key == b.key;
        let heads = places_of(first).map(|&at| Fit {
            at,
            length: lines.iter().zip(&known[at..]).take_while(is_same).count(),
        });
        let tails = places_of(last).map(|&at| {
            let length =
                lines.iter().rev().zip(known[..=at].iter().rev()).take_while(is_same).count();
            Fit { at: at + 1, length }
        });
        let edges = [
            if index == 0 { vec![Fit { at: 0, length: 0 }] } else { heads.collect() },
            if index == gaps.len() {
                vec![Fit { at: known.len(), length: 0 }]
            } else {
                tails.collect()
            },
        ];
        if let Some(side) = edges.iter().position(Vec::is_empty) {
            let line = [first, last][side];
            let reason = format!("the line beside it, `{}`, is not in the file", shown(line.key));
            return Err(Doubt::new(line.span.start, reason));
        }
        stretches.push(Stretch { lines, edges });
    }
    Ok(stretches)
}

/// Leaves each edge one fit. An edge that is sure bounds those before and after it, which may make them sure.
fn settle(stretches: &mut [Stretch], new: &str) -> Result<(), Doubt> {
    let longest = |fits: &[Fit]| fits.iter().map(|fit| fit.length).max().unwrap_or(0);
    let lengths = stretches.iter().flat_map(|it| &it.edges).map(|fits| longest(fits));
    // A longer fit than the reply's usual quotation may owe its length to a copy of nearby code.
    let usual = lengths.filter(|&length| length > 0).min().unwrap_or(0).clamp(2, 3);
    for fits in stretches.iter_mut().flat_map(|it| &mut it.edges) {
        let needed = longest(fits).min(usual);
        fits.retain(|fit| fit.length >= needed);
    }
    let mut edges = Vec::from_iter(stretches.iter_mut().flat_map(|it| &mut it.edges));
    let mut low = 0;
    for (index, fits) in edges.iter_mut().enumerate() {
        fits.retain(|fit| fit.at >= low + if index % 2 == 1 { fit.length.min(1) } else { 0 });
        low = fits.first().map_or(low, |fit| fit.at);
    }
    let mut high = usize::MAX;
    for (index, fits) in edges.iter_mut().enumerate().rev() {
        fits.retain(|fit| fit.at + if index % 2 == 0 { fit.length.min(1) } else { 0 } <= high);
        high = fits.last().map_or(high, |fit| fit.at);
    }

    for Stretch { lines, edges } in stretches {
        for side in 0..2 {
            let line = &lines[side * (lines.len() - 1)];
            let is_sure =
                matches!(edges[side][..], [fit] if fit.length != 1 || !is_closer(line.key));
            if !is_sure {
                let text = shown(&new[line.span.clone()]);
                let how = if edges[side].is_empty() {
                    "is out of order"
                } else {
                    "could be one of several"
                };
                return Err(Doubt::new(
                    line.span.start,
                    format!("the line beside it, `{text}`, {how}"),
                ));
            }
        }
    }
    Ok(())
}

/// The lines of `old` around the last one before byte `at` of `new` that it has just once.
pub fn nearest(old: &str, new: &str, at: usize) -> Range<usize> {
    let mut places = FxHashMap::default();
    for (number, line) in old.lines().enumerate().filter(|it| !is_blank(it.1)) {
        places.entry(line.trim()).and_modify(|it| *it = None).or_insert(Some(number));
    }
    let mut around = new[..at].lines().rev().chain(new[at..].lines());
    let number = around.find_map(|line| *places.get(line.trim())?).unwrap_or(0);
    number.saturating_sub(2)..number + 10
}
