//! The reading in which a gap stands for whole nodes: those of the old list between its two neighbours.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::nodes::{Node, tree_of};
use super::pairing::{Siblings, Window};
use super::{Doubt, Marker, lines_of};
use crate::text::{is_blank, is_comment, shown};

struct Filler<'t> {
    old: &'t str,
    new: &'t str,
    /// `new` with spaces for its gaps.
    blanked: &'t str,
    old_lines: FxHashSet<&'t str>,
    splices: Vec<(Range<usize>, String)>,
}

/// `None` if one of the texts is no whole tree.
pub fn fill(name: &str, old: &str, new: &str, gaps: &[Marker]) -> Option<Result<String, Doubt>> {
    let mut blanked = new.to_owned();
    for gap in gaps {
        blanked.replace_range(gap.span.clone(), &" ".repeat(gap.span.len()));
    }
    let (after, before) = (tree_of(name, &blanked)?, tree_of(name, old)?);
    let old_lines = old.lines().map(str::trim).collect();
    let mut filler = Filler { old, new, blanked: &blanked, old_lines, splices: Vec::new() };
    Some(filler.fill(&after, &before, gaps).map(|()| {
        filler.splices.sort_by_key(|splice| splice.0.start);
        let (mut text, mut at) = (String::new(), 0);
        for (span, filling) in &filler.splices {
            text.extend([&new[at..span.start], filling]);
            at = span.end;
        }
        text + &new[at..]
    }))
}

impl Filler<'_> {
    fn fill(&mut self, new: &Node, old: &Node, mut gaps: &[Marker]) -> Result<(), Doubt> {
        let first = gaps[0].span.start;
        let mut take_before = |end: usize| {
            gaps.split_off(..gaps.partition_point(|gap| gap.span.start < end)).unwrap_or_default()
        };
        let (mut between, mut inside) = (Vec::new(), Vec::new());
        for child in &new.children {
            between.push(take_before(child.span.start));
            inside.push(take_before(child.span.end));
        }
        between.push(take_before(usize::MAX));
        let mut siblings = Siblings {
            new: &new.children,
            old: &old.children,
            texts: [self.blanked, self.old],
            holds_gap: inside.iter().map(|gaps| !gaps.is_empty()).collect(),
            follows_gap: between.iter().map(|gaps| !gaps.is_empty()).collect(),
            pairs: vec![None; new.children.len()],
        };
        siblings.pair();

        for (index, gaps) in inside.iter().enumerate().filter(|it| !it.1.is_empty()) {
            let Some(pair) = siblings.pairs[index] else {
                let reason = format!(
                    "it is not certain which code `{}` replaces",
                    shown(siblings.code(0, index))
                );
                return Err(Doubt::new(gaps[0].span.start, reason));
            };
            self.fill(&new.children[index], &old.children[pair], gaps)?;
        }
        if !siblings.follows_gap.contains(&true) {
            return Ok(());
        }
        let Some((bounds, has_commas)) = &old.list else {
            return Err(Doubt::new(first, "it does not stand among statements, elements or items"));
        };
        if !siblings.pairs.iter().flatten().is_sorted() {
            return Err(Doubt::new(
                first,
                "the code around it is in another order than the file's",
            ));
        }
        for window in siblings.windows() {
            for (slot, part) in self.share_out(&siblings, &window, &between)? {
                let left = part.start.checked_sub(1).map_or(0, |it| old.children[it].span.end);
                let right = old.children.get(part.end).map_or(usize::MAX, |it| it.span.start);
                let range =
                    left.clamp(bounds.start, bounds.end)..right.clamp(bounds.start, bounds.end);
                let is_followed = new.children.get(slot).is_some_and(|it| {
                    new.list.as_ref().is_some_and(|list| it.span.start < list.0.end)
                });
                let last = old.children[part].iter().rfind(|it| it.span.end <= range.end);
                let comma = last.map(|it| it.span.end).filter(|&end| {
                    *has_commas && is_followed && !self.old[end..].trim_start().starts_with(',')
                });
                self.splice(between[slot], range, comma);
            }
        }
        Ok(())
    }

    /// The places of a window's gaps, each with the old children that it stands for.
    fn share_out(
        &self,
        siblings: &Siblings,
        window: &Window,
        between: &[&[Marker]],
    ) -> Result<Vec<(usize, Range<usize>)>, Doubt> {
        let slots = Vec::from_iter(
            (window.new.start..=window.new.end).filter(|&slot| siblings.follows_gap[slot]),
        );
        let Some(&first) = slots.first() else { return Ok(Vec::new()) };
        let doubt = |new: usize, what: &str| {
            let reason = format!("it is not certain {what} `{}`", shown(siblings.code(0, new)));
            Err(Doubt::new(siblings.new[new].span.start, reason))
        };
        for new in window.new.clone() {
            let is_quotation =
                siblings.code(0, new).lines().all(|line| self.old_lines.contains(line.trim()));
            if is_quotation || !siblings.is_addition(new, window) {
                return doubt(new, "whether anything is replaced by");
            }
        }
        let is_import =
            |node: &Node| node.name.as_ref().is_some_and(|name| name.starts_with("import "));
        let mut split = window.old.end;
        if let [_, second, more @ ..] = &slots[..] {
            // A new import goes after the old ones.
            let names_imports = self.new[between[first][0].span.clone()].contains("import");
            let adds_imports = names_imports
                && more.is_empty()
                && siblings.new[first..*second].iter().all(is_import);
            if !window.old.is_empty() && !adds_imports {
                return doubt(first, "where to put");
            }
            split = window.old.start
                + siblings.old[window.old.clone()].iter().take_while(|it| is_import(it)).count();
        }
        let part =
            |slot| if slot == first { window.old.start..split } else { split..window.old.end };
        Ok(slots.iter().map(|&slot| (slot, part(slot))).collect())
    }

    /// Puts the old bytes `range` in the place of gaps that stand together. `comma` is where one is lacking.
    fn splice(&mut self, gaps: &[Marker], mut range: Range<usize>, comma: Option<usize>) {
        let (old, new) = (self.old, self.new);
        // The neighbour has brought its own comma, and the remark at the end of its line.
        range.start += usize::from(old[range.clone()].starts_with([',', ';']));
        let rest = old[range.clone()].split_inclusive('\n').next().unwrap_or_default();
        if range.start > 0 && rest.ends_with('\n') && is_comment(rest) {
            range.start += rest.len() - 1;
        }
        // Where the reply has comments of its own beside the gap, they replace the old ones there.
        let (head, tail) =
            (lines_of(new, &gaps[0].span), lines_of(new, &gaps[gaps.len() - 1].span));
        for said in new[..head.start]
            .lines()
            .rev()
            .take_while(|it| is_blank(it) || is_comment(it))
            .collect::<Vec<_>>()
            .into_iter()
            .rev()
        {
            let rest = old[range.clone()].trim_start();
            if let Some(after) = rest.strip_prefix(said.trim()).filter(|_| !is_blank(said)) {
                range.start = range.end - after.len();
            }
        }
        if new[tail.end..].lines().find(|line| !is_blank(line)).is_some_and(is_comment) {
            let lines =
                old[range.clone()].trim_end_matches([' ', '\t']).split_inclusive('\n').rev();
            let attached: usize = lines.take_while(|line| is_comment(line)).map(str::len).sum();
            range.end =
                range.start + old[range.clone()].trim_end_matches([' ', '\t']).len() - attached;
        }

        let raw = &old[range.clone()];
        let start = range.start + raw.len() - raw.trim_start().len();
        let end = start + raw.trim().len();
        let mut text = match comma.filter(|at| (start..=end).contains(at)) {
            Some(at) => [&old[start..at], ",", &old[at..end]].concat(),
            None => old[start..end].to_owned(),
        };
        let has_blank_line = |space: &str| space.matches('\n').count() > 1;
        if gaps[0].is_alone && !text.is_empty() {
            let indent = &old[lines_of(old, &(start..start)).start..start];
            let indent =
                if is_blank(indent) { indent } else { &new[head.start..gaps[0].span.start] };
            let is_apart = [
                has_blank_line(&old[range.start..start]) && !new[..head.start].ends_with("\n\n"),
                has_blank_line(&old[end..range.end]) && !new[tail.end..].starts_with("\n\n"),
            ];
            let [before, after] = is_apart.map(|is_apart| if is_apart { "\n" } else { "" });
            text = [before, indent, &text, after].concat();
        } else if text.lines().last().is_some_and(|line| line.contains("//")) {
            text.push('\n');
        }
        for gap in gaps {
            let mut span = if gap.is_alone { lines_of(new, &gap.span) } else { gap.span.clone() };
            span.end += usize::from(gap.is_alone && text.is_empty() && span.end < new.len());
            self.splices.push((span, std::mem::take(&mut text)));
        }
    }
}
