//! Lines, words and the differences between them.

use std::borrow::Cow;
use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput};

pub const BOM: char = '\u{feff}';

/// The stretches of `old` that differ from `new`, each with what stands in its place.
pub fn changes(old: &[&str], new: &[&str]) -> Vec<[Range<usize>; 2]> {
    let mut input = InternedInput::default();
    input.update_before(old.iter().copied());
    input.update_after(new.iter().copied());
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    diff.postprocess_no_heuristic(&input);
    let wide = |range: Range<u32>| range.start as usize..range.end as usize;
    diff.hunks().map(|hunk| [wide(hunk.before), wide(hunk.after)]).collect()
}

pub fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

pub fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    ["//", "/*", "{/*", "* ", "*/", "<!--"].iter().any(|start| line.starts_with(start))
        && !line.ends_with('{')
        || line == "*"
}

/// Whether a line starts by closing what an earlier one opened.
pub fn is_closer(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with(['}', ')', ']', '>']) || line.starts_with("</") || line.starts_with("/>")
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|word| !word.is_empty())
}

/// `text` with plain quotes, dashes and spaces for typographic ones.
pub fn fold(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let plain = |letter| match letter {
        '\u{2018}'..='\u{201b}' | '\u{2032}' => '\'',
        '\u{201c}'..='\u{201f}' | '\u{2033}' => '"',
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{a0}' | '\u{2002}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}' => ' ',
        other => other,
    };
    Cow::Owned(text.chars().map(plain).collect::<String>().replace('…', "..."))
}

/// `text` with no byte order mark, and with LF for each line's end.
pub fn plain(text: &str) -> String {
    text.trim_start_matches(BOM).replace("\r\n", "\n")
}

pub fn has_crlf(text: &str) -> bool {
    text.matches("\r\n").count() * 2 > text.matches('\n').count()
}

/// A [`plain`] text, saved in the way that `old` was. A line that `old` has too keeps its own end.
pub fn saved_like(old: &str, text: &str) -> String {
    let mut saved = String::from(if old.starts_with(BOM) { "\u{feff}" } else { "" });
    if !old.contains("\r\n") {
        return saved + text;
    }
    let (usual, before) = (if has_crlf(old) { "\r\n" } else { "\n" }, plain(old));
    let [own, before, after] = [old.trim_start_matches(BOM), &before, text]
        .map(|text| Vec::from_iter(text.split_inclusive('\n')));
    let mut at = 0;
    for [removed, added] in changes(&before, &after) {
        saved.extend(own[at..removed.start].iter().copied());
        saved.push_str(&after[added].concat().replace('\n', usual));
        at = removed.end;
    }
    saved + &own[at..].concat()
}

/// The start of a line, for a message.
pub fn shown(line: &str) -> &str {
    let line = line.trim().lines().next().unwrap_or_default();
    &line[..line.floor_char_boundary(80)]
}
