//! Unified diffs, as `git apply` and `patch -p1` read them.
//!
//! Lines end at LF alone, as those tools have it, so a CR stays part of its line.

use std::fmt::Write;
use std::ops::Range;

const CONTEXT_LINES: usize = 3;

/// The diff of one splice, which has one hunk. It is empty if the texts are equal.
pub fn unified_diff(name: &str, old: &str, new: &str) -> String {
    if old == new {
        return String::new();
    }
    let [old, new] = [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let head = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let ends = old[head..].iter().rev().zip(new[head..].iter().rev());
    let tail = ends.take_while(|(old, new)| old == new).count();
    diff_of([Some(name); 2], [&old, &new], &[[head..old.len() - tail, head..new.len() - tail]])
}

/// The diff of a file, given its name, its lines and the stretches of them that differ, each before and after.
///
/// A file that is made has no name before, and one that is deleted has none after.
pub fn diff_of(
    [from, to]: [Option<&str>; 2],
    [old, new]: [&[&str]; 2],
    changes: &[[Range<usize>; 2]],
) -> String {
    let side = |side, name: Option<&str>| name.map_or("/dev/null".to_owned(), |it| path(side, it));
    let mut diff = String::new();
    if let Some((from, to)) = from.zip(to).filter(|(from, to)| from != to) {
        let bare = |side, name| path(side, name).trim_end().to_owned();
        let (a, b) = (bare("a/", from), bare("b/", to));
        _ = write!(
            diff,
            "diff --git {a} {b}\nrename from {}\nrename to {}\n",
            bare("", from),
            bare("", to)
        );
    }
    if !changes.is_empty() || diff.is_empty() {
        _ = write!(diff, "--- {}\n+++ {}\n", side("a/", from), side("b/", to));
    }
    for hunk in changes.chunk_by(|[one, _], [next, _]| next.start - one.end <= 2 * CONTEXT_LINES) {
        let (first, last) = (&hunk[0], &hunk[hunk.len() - 1]);
        let before = first[0].start.min(CONTEXT_LINES);
        let after = (old.len() - last[0].end).min(CONTEXT_LINES);
        diff.push_str("@@");
        for (side, sign) in ['-', '+'].into_iter().enumerate() {
            let (start, end) = (first[side].start - before, last[side].end + after);
            _ = write!(diff, " {sign}{},{}", start + usize::from(end > start), end - start);
        }
        diff.push_str(" @@\n");
        let mut at = first[0].start - before;
        for [removed, added] in hunk {
            push(&mut diff, ' ', &old[at..removed.start]);
            push(&mut diff, '-', &old[removed.clone()]);
            push(&mut diff, '+', &new[added.clone()]);
            at = removed.end;
        }
        push(&mut diff, ' ', &old[at..at + after]);
    }
    diff
}

fn push(diff: &mut String, sign: char, lines: &[&str]) {
    for line in lines {
        let ending = if line.ends_with('\n') { "" } else { "\n\\ No newline at end of file\n" };
        _ = write!(diff, "{sign}{line}{ending}");
    }
}

/// A name as git writes it: a tab ends one with spaces, and one with odd characters is quoted.
fn path(side: &str, name: &str) -> String {
    let name = name.trim_start_matches("./").trim_start_matches('/');
    let is_odd = |letter: char| letter.is_ascii_control() || matches!(letter, '"' | '\\');
    if !name.contains(is_odd) {
        return format!("{side}{name}{}", if name.contains(' ') { "\t" } else { "" });
    }
    let mut quoted = format!("\"{side}");
    for letter in name.chars() {
        if is_odd(letter) {
            _ = write!(quoted, "\\{:03o}", letter as u32);
        } else {
            quoted.push(letter);
        }
    }
    quoted + "\""
}
