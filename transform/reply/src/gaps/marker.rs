//! Comments that stand for code: `// ... existing code ...` and its kin.

use std::ops::Range;

use crate::text::words;

const COMMENTS: [(&str, &str); 4] = [("{/*", "*/}"), ("/*", "*/"), ("<!--", "-->"), ("//", "")];
const MAX_BYTES: usize = 300;

/// Words that speak of a text which is there already.
const FIRM: &str = "existing unchanged same keep keeping kept previous original remain remains rest \
    remaining omitted unmodified before";
const SUBJECTS: &str = "rest existing everything all other remaining previous keep same unchanged \
    original code imports";
const ENDINGS: [&str; 11] = [
    "unchanged",
    "the same",
    "as before",
    "as is",
    "omitted",
    "for brevity",
    "same as above",
    "unmodified",
    "no changes",
    "as they are",
    "as it is",
];
/// What a comment with no dots and no such ending has to be about.
const CODE: &str = "code imports content component components file jsx markup html css styles logic \
    implementation page function functions handlers state hooks methods sections ui app script";

fn is_among(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|it| it == word)
}

/// Whether a comment's text is that of a gap, and if so whether it speaks of what is there already.
fn judge(text: &str) -> Option<bool> {
    let text = text.trim().to_ascii_lowercase().replace('…', "...");
    let is_dotted = text.starts_with("...") || text.starts_with("[...");
    // What follows a bracket or a colon only says which part.
    let head = text.trim_start_matches(['.', ' ', '[', '(']).split(['(', ':']).next()?;
    let said = Vec::from_iter(words(head).skip_while(|word| matches!(*word, "the" | "your")));
    let is_firm = words(&text).any(|word| is_among(FIRM, word));
    let Some(&first) = said.first() else { return is_dotted.then_some(false) };
    let sentence = Vec::from_iter(words(&text)).join(" ");
    let has_ending = ENDINGS.iter().any(|end| sentence.ends_with(end));
    let is_advice =
        words(head).any(|word| is_among("if when unless while so return leave otherwise", word));
    let about =
        said.iter().filter(|word| !is_among("keep of the all your other here goes go and", word));
    let is_about_code = match Vec::from_iter(about)[..] {
        [one, .., last] => {
            is_among("existing rest remaining previous", one)
                && is_among(CODE, last)
                && said.len() <= 6
        }
        _ => false,
    };
    let is_gap = if is_dotted {
        is_firm || is_among("other more imports code", first)
    } else if text.ends_with("...") {
        is_about_code || is_among("existing rest", first)
    } else {
        let is_keeping = sentence.starts_with("keep existing code");
        is_keeping
            || is_about_code && (first != "keep" || head.contains("code"))
            || has_ending
                && !is_advice
                && (is_among(SUBJECTS, first) || said.len() <= 3 || sentence.contains("remain"))
    };
    is_gap.then_some(is_firm)
}

/// A gap in a text.
#[derive(Clone, Debug)]
pub struct Marker {
    pub span: Range<usize>,
    /// It has its line to itself.
    pub is_alone: bool,
    /// It speaks of code that is there already, where another may only trail off.
    pub is_firm: bool,
}

/// The gaps of a text, in order.
pub fn markers(text: &str) -> impl Iterator<Item = Marker> {
    let mut start = 0;
    text.split_inclusive('\n').flat_map(move |line| {
        let (offset, mut found, mut at) = (start, Vec::new(), 0);
        start += line.len();
        let whole = line.trim();
        if whole.starts_with("...")
            && !whole[3..].starts_with(|it: char| it.is_alphanumeric() || "([{_$".contains(it))
            && let Some(is_firm) = judge(whole).filter(|_| whole.len() < MAX_BYTES)
        {
            let start = offset + line.len() - line.trim_start().len();
            return vec![Marker { span: start..start + whole.len(), is_alone: true, is_firm }];
        }
        while let Some(next) = memchr::memchr2(b'/', b'!', &line.as_bytes()[at..]) {
            let sign = at + next;
            at = sign + 1;
            let comment = [sign.wrapping_sub(1), sign].into_iter().find_map(|from| {
                let rest = line.get(from..)?;
                let rest = &rest[..rest.floor_char_boundary(MAX_BYTES)];
                COMMENTS.iter().find_map(|(open, close)| {
                    let inside = rest.strip_prefix(open)?;
                    let inside = if close.is_empty() {
                        inside.trim_end()
                    } else {
                        inside.split_once(close)?.0
                    };
                    Some((from..from + open.len() + inside.len() + close.len(), inside))
                })
            });
            let Some((span, inside)) = comment else { continue };
            at = span.end;
            let is_alone = span.len() == whole.len();
            // After code, a comment to the line's end only remarks on that code.
            let is_remark = !is_alone
                && line[span.start..].starts_with("//")
                && !(line[..span.start].trim_end().ends_with(['{', '[', '('])
                    && inside.trim_start().starts_with("..."));
            let is_quoted = line[..span.start].trim_end().ends_with(['"', '\'', '`']);
            if !is_remark
                && !is_quoted
                && let Some(is_firm) = judge(inside)
            {
                found.push(Marker {
                    span: offset + span.start..offset + span.end,
                    is_alone,
                    is_firm,
                });
            }
        }
        found
    })
}

pub fn has_marker(text: &str) -> bool {
    markers(text).next().is_some()
}

pub fn has_firm_marker(text: &str) -> bool {
    markers(text).any(|marker| marker.is_firm)
}
