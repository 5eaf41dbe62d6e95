//! As much of CSS as imports and CSS modules need. All else passes through as it is written.
//!
//! ```text
//! @import "./base.css";                         an import of that file
//! .row :global(.dark) { composes: box; }        .row_1x2y3z4w .dark {  }
//! ```

use std::collections::BTreeMap;

use oxc::span::Span;

use crate::Problem;
use crate::files::{File, Kind, is_relative, kind_of};
use crate::hash::Hash;
use crate::interface::{Dependency, Need, Target};
use crate::print::quoted;

#[derive(Default)]
pub(super) struct Sheet {
    pub text: String,
    pub imports: Vec<Dependency>,
    /// In a CSS module: for each class as written, the classes that an element takes.
    pub classes: BTreeMap<String, String>,
}

pub(super) fn read(
    file: &File,
    resolve: &dyn Fn(&str) -> Target,
    problems: &mut Vec<Problem>,
) -> Sheet {
    let source = file.text;
    let suffix = (file.kind == Kind::CssModule).then(|| Hash::of(file.name).short());
    let mut sheet = Sheet::default();
    // The classes of the last selector, which a `composes` adds to.
    let mut owners = Vec::new();
    let mut start = source.len() - source.trim_start_matches('\u{feff}').len();
    while start < source.len() {
        // A statement is a selector, a declaration or the head of an at-rule, with its last sign.
        let first = skip_trivia(source, start);
        let mut end = first;
        while end < source.len() && !b"{};".contains(&source.as_bytes()[end]) {
            end = token_end(source, end);
        }
        let (statement, opens) = (&source[first..end], source[end..].starts_with('{'));
        let span = Span::new(first as u32, end as u32);
        let next = (end + 1).min(source.len());
        sheet.text.push_str(&source[start..first]);
        start = next;

        if let Some(path) = statement.strip_prefix("@import").and_then(imported_path) {
            let relative = if is_relative(path) { path.to_owned() } else { format!("./{path}") };
            let target = [&*relative, path].into_iter().map(resolve).find(|it| {
                matches!(it, Target::File(_))
                    || path.ends_with(".css")
                        && matches!(it, Target::Library(_) | Target::Provided(_))
            });
            if let Some(target) = target {
                sheet.import(path, span, target, Need::Static);
                continue;
            }
        }
        match (&suffix, statement.split_once(':')) {
            (Some(suffix), _) if opens && !statement.starts_with('@') => {
                owners = sheet.scope_selector(statement, suffix);
            }
            (Some(suffix), Some((property, names))) if property.trim() == "composes" => {
                let mut words: Vec<&str> = names.split_whitespace().collect();
                let from =
                    words.iter().position(|&word| word == "from").map(|at| words.split_off(at));
                if from.as_ref().is_some_and(|from| from[1..] != ["global"]) {
                    problems.push(composes_from_file(span));
                }
                for word in words {
                    let local =
                        || sheet.classes.get(word).cloned().unwrap_or(format!("{word}_{suffix}"));
                    let added = if from.is_some() { word.to_owned() } else { local() };
                    sheet.compose(&owners, &added);
                }
            }
            _ => sheet.copy(statement, span, resolve),
        }
        sheet.text.push_str(&source[end..next]);
    }
    sheet
}

impl Sheet {
    /// Writes a statement. A `url()` that names a file gets the address by which the frame knows that.
    fn copy(&mut self, statement: &str, span: Span, resolve: &dyn Fn(&str) -> Target) {
        let mut parts = statement.split("url(");
        self.text.extend(parts.next());
        for part in parts {
            self.text.push_str("url(");
            let (address, rest) = part.split_once(')').unwrap_or_default();
            let path =
                address.trim_matches(['"', '\'', ' ']).split(['?', '#']).next().unwrap_or_default();
            let specifiers = [format!("./{path}"), path.to_owned()];
            let is_path = |_: &&String| !path.is_empty() && !path.contains(':');
            let found =
                specifiers.iter().filter(is_path).map(|it| resolve(it)).find_map(|target| {
                    match &target {
                        Target::File(name) if matches!(kind_of(name), Kind::Svg | Kind::Text) => {
                            Some((quoted(&format!("/{name}")), target))
                        }
                        _ => None,
                    }
                });
            let Some((address, target)) = found else {
                self.text.push_str(part);
                continue;
            };
            self.text.extend([&address, ")", rest]);
            self.import(path, span, target, Need::Dynamic);
        }
    }

    fn import(&mut self, path: &str, span: Span, target: Target, need: Need) {
        let (specifier, names) = (path.to_owned(), Vec::new());
        self.imports.push(Dependency { specifier, span, target, need, names, is_implied: false });
    }

    /// Writes `selector` with its classes renamed, and returns them.
    fn scope_selector<'s>(&mut self, selector: &'s str, suffix: &str) -> Vec<&'s str> {
        let mut classes = Vec::new();
        // For each open parenthesis: whether it was dropped, and whether names were global before.
        let mut open = Vec::new();
        let (mut at, mut is_global) = (0, false);
        while at < selector.len() {
            let rest = &selector[at..];
            if let Some(word) =
                [":global", ":local"].into_iter().find(|word| rest.starts_with(word))
            {
                at += word.len();
                if selector[at..].starts_with('(') {
                    open.push((true, is_global));
                    at += 1;
                }
                is_global = word == ":global";
                continue;
            }
            let mut end = token_end(selector, at);
            match rest.as_bytes()[0] {
                b'(' => open.push((false, is_global)),
                b')' if let Some((is_dropped, before)) = open.pop() => {
                    is_global = before;
                    if is_dropped {
                        at = end;
                    }
                }
                b',' if open.is_empty() => is_global = false,
                // A digit follows the dot in a keyframe's `12.5%`.
                b'.' if !is_global
                    && rest[1..].starts_with(|it: char| is_name(it) && !it.is_ascii_digit()) =>
                {
                    while selector[end..].starts_with(is_name) {
                        end = token_end(selector, end);
                    }
                    let name = &selector[at + 1..end];
                    self.text.extend([".", name, "_", suffix]);
                    let plain = name.replace('\\', "");
                    self.classes
                        .entry(plain.clone())
                        .or_insert_with(|| format!("{plain}_{suffix}"));
                    classes.push(name);
                    at = end;
                }
                _ => {}
            }
            self.text.push_str(&selector[at..end]);
            at = end;
        }
        classes
    }

    fn compose(&mut self, owners: &[&str], added: &str) {
        for owner in owners.iter().take(16) {
            // Classes that compose each other could otherwise double with each line.
            if let Some(classes) =
                self.classes.get_mut(*owner).filter(|it| it.len() + added.len() < 4096)
            {
                classes.extend([" ", added]);
            }
        }
    }
}

fn is_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_' | '\\') || !letter.is_ascii()
}

/// The end of the comment, string, `url(…)`, escape or single character at `at`.
pub(crate) fn token_end(text: &str, at: usize) -> usize {
    let rest = &text[at..];
    let through = |skip: usize, end: &str| rest[skip..].find(end).map(|it| skip + it + end.len());
    let length = match rest.as_bytes() {
        [b'/', b'*', ..] => through(2, "*/"),
        [b'u', b'r', b'l', b'(', next, ..] if !b"\"' ".contains(next) => through(4, ")"),
        &[quote @ (b'"' | b'\''), ..] => {
            let mut is_escaped = true;
            let closes = |byte: u8| {
                let closes = !is_escaped && (byte == quote || byte == b'\n');
                is_escaped = !is_escaped && byte == b'\\';
                closes
            };
            rest.bytes().position(closes).map(|end| end + 1)
        }
        [b'\\', _, ..] => Some(2),
        _ => Some(1),
    };
    length.map_or(text.len(), |length| text.ceil_char_boundary(at + length))
}

fn skip_trivia(text: &str, mut at: usize) -> usize {
    while text[at..].starts_with(|it: char| it.is_ascii_whitespace())
        || text[at..].starts_with("/*")
    {
        at = token_end(text, at);
    }
    at
}

/// The path in `"a.css"` or `url(a.css)`, if no condition follows it.
fn imported_path(rule: &str) -> Option<&str> {
    let rule = rule.trim();
    let inner = rule.strip_prefix("url(").and_then(|rest| rest.strip_suffix(')')).unwrap_or(rule);
    let path = inner.trim().trim_matches(['"', '\'']);
    (!path.contains(['"', '\''])).then_some(path)
}

fn composes_from_file(span: Span) -> Problem {
    Problem::warning("unsupported", span, "`composes` cannot take a class from another file.")
        .with_help("Import that file too, and give the element both classes.")
}
