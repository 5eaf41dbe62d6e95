//! The unified diff of one splice.

use std::fmt::Write;

const CONTEXT_LINES: usize = 3;

/// A diff with one hunk, as `git apply` and `patch -p1` read it. It is empty if the texts are equal.
///
/// Lines end at LF alone, as those tools have it, so a CR stays part of its line.
pub fn unified_diff(name: &str, old: &str, new: &str) -> String {
    if old == new {
        return String::new();
    }
    let [old, new] = [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let head = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let ends = old[head..].iter().rev().zip(new[head..].iter().rev());
    let tail = ends.take_while(|(old, new)| old == new).count();
    let first = head.saturating_sub(CONTEXT_LINES);
    let left_out = first + tail.saturating_sub(CONTEXT_LINES);

    let mut diff = format!("--- {}\n+++ {}\n@@", path('a', name), path('b', name));
    for (sign, lines) in [('-', &old), ('+', &new)] {
        let count = lines.len() - left_out;
        _ = write!(diff, " {sign}{},{count}", first + usize::from(count > 0));
    }
    diff.push_str(" @@\n");
    let after = old.len() - tail;
    for (sign, lines) in [
        (' ', &old[first..head]),
        ('-', &old[head..after]),
        ('+', &new[head..new.len() - tail]),
        (' ', &old[after..after + tail.min(CONTEXT_LINES)]),
    ] {
        for line in lines {
            let ending = if line.ends_with('\n') { "" } else { "\n\\ No newline at end of file\n" };
            _ = write!(diff, "{sign}{line}{ending}");
        }
    }
    diff
}

/// A name as git writes it: a tab ends one with spaces, and one with odd characters is quoted.
fn path(side: char, name: &str) -> String {
    let name = name.trim_start_matches("./").trim_start_matches('/');
    let is_odd = |letter: char| letter.is_ascii_control() || matches!(letter, '"' | '\\');
    if !name.contains(is_odd) {
        return format!("{side}/{name}{}", if name.contains(' ') { "\t" } else { "" });
    }
    let mut quoted = format!("\"{side}/");
    for letter in name.chars() {
        if is_odd(letter) {
            _ = write!(quoted, "\\{:03o}", letter as u32);
        } else {
            quoted.push(letter);
        }
    }
    quoted + "\""
}
