//! The ways in which a reply says which file it means.

const LABELS: [&str; 8] =
    ["file:", "filename:", "filepath:", "file name:", "path:", "new file:", "update:", "updated:"];
const ATTRIBUTES: [&str; 6] = ["file", "filepath", "file_path", "filename", "path", "title"];
const LOOKALIKES: [&str; 7] =
    ["Next.js", "Node.js", "Vue.js", "Three.js", "Chart.js", "e.g", "i.e"];

/// No label is longer, so a long line costs nothing.
const MAX_BYTES: usize = 600;

pub fn is_path(text: &str) -> bool {
    let name = text.rsplit(['/', '\\']).next().unwrap_or(text);
    let is_extension = |end: &str| {
        end.starts_with(|it: char| it.is_ascii_lowercase())
            && end.len() <= 14
            && end.bytes().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit())
    };
    name.rsplit_once('.').is_some_and(|(stem, end)| is_extension(end) && !stem.ends_with('.'))
        && text.chars().all(|it| it.is_alphanumeric() || "/\\._-@[]()+$~".contains(it))
        && !LOOKALIKES.contains(&text)
}

/// A path that may have spaces, where something around it says that it is one.
fn is_spaced_path(text: &str) -> bool {
    is_path(&text.replace(' ', "_")) && !text.contains(". ")
}

/// The path that is all of a line: plain, bold, in backticks, in a heading or in a list.
pub fn of_label(line: &str) -> Option<&str> {
    fn bare(text: &str) -> &str {
        text.trim_matches(|it: char| it.is_whitespace() || "#*`:\"'".contains(it))
    }
    let quoted = line
        .trim()
        .trim_matches(['*', '#', ':', ' '])
        .strip_prefix('`')
        .and_then(|it| it.strip_suffix('`'));
    if let Some(path) =
        quoted.filter(|it| it.len() < MAX_BYTES && it.contains('/') && is_spaced_path(it))
    {
        return Some(path);
    }
    let line = bare(line.get(..line.len().min(MAX_BYTES))?);
    let numbered = line.trim_start_matches(|it: char| it.is_ascii_digit());
    let line =
        bare([". ", ") ", "- "].iter().find_map(|it| numbered.strip_prefix(it)).unwrap_or(line));
    let labelled = LABELS.iter().find_map(|label| {
        line.get(..label.len())?.eq_ignore_ascii_case(label).then(|| &line[label.len()..])
    });
    let line = labelled.unwrap_or(line);
    // As in `App.tsx (updated)`.
    let line = line.strip_suffix(')').and_then(|it| it.rsplit_once(" (")).map_or(line, |it| it.0);
    Some(bare(line)).filter(|path| is_path(path))
}

/// The one path that a sentence quotes. A method, as in `rows.map`, is none.
pub fn in_sentence(line: &str) -> Option<&str> {
    let is_file = |path: &&str| {
        let end = path.rsplit('.').next().unwrap_or_default();
        is_path(path)
            && (path.contains('/')
                || "tsx ts jsx js css html json md svg".split(' ').any(|it| it == end))
    };
    let mut paths = line.split(['`', '*']).filter(is_file);
    let first = paths.next()?;
    paths.all(|other| other == first).then_some(first)
}

/// The path in a comment that is all of a line.
pub fn in_comment(line: &str) -> Option<&str> {
    let line = line.trim();
    let inside = ["//", "/*", "<!--", "{/*"].iter().find_map(|start| line.strip_prefix(start))?;
    of_label(["*/", "-->", "*/}"].iter().find_map(|end| inside.strip_suffix(end)).unwrap_or(inside))
}

/// The path among a fence's info, as in `tsx file="a.tsx"`, `tsx{path=a.tsx}` or `tsx:a.tsx`.
pub fn in_info(info: &str) -> Option<&str> {
    let named = ATTRIBUTES
        .iter()
        .find_map(|name| attribute(info, name).filter(|value| *name != "title" || is_path(value)));
    let after_language =
        info.split_once(':').filter(|it| !it.0.contains(' ')).map(|it| it.1.trim());
    named
        .or(after_language.filter(|it| is_spaced_path(it)))
        .or_else(|| info.split([' ', ':']).find(|part| is_path(part)))
}

/// The value of `name="…"`, `name='…'` or `name=…`.
pub fn attribute<'t>(text: &'t str, name: &str) -> Option<&'t str> {
    let mut rest = text;
    loop {
        let (before, after) = rest.split_once('=')?;
        let after = after.trim_start();
        let (value, next) = match after.chars().next()? {
            quote @ ('"' | '\'') => after[1..].split_once(quote)?,
            _ => after.split_once([' ', '}', '>', ',']).unwrap_or((after, "")),
        };
        let key = before.trim_end().rsplit([' ', '\n', '\t', '{', ',']).next()?;
        if key.eq_ignore_ascii_case(name) {
            return Some(value);
        }
        rest = next;
    }
}
