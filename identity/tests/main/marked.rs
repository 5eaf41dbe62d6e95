//! Sources in which `§a` after a tag says which element it is. The matcher sees no marks.

use oxc::allocator::Allocator;
use oxc::parser::Parser;
use oxc::span::SourceType;
use viv_identity::{Outline, RevisionMatch, collect_sites, match_outlines};

/// The outline of some files, which `---name` lines separate, and each site's mark or "".
pub fn read(marked: &str) -> (Outline, Vec<String>) {
    let (mut outline, mut marks) = (Outline::default(), Vec::new());
    for file in format!("App.tsx\n{marked}").split("\n---") {
        let (name, marked) = file.split_once('\n').unwrap();
        let mut parts = marked.split('§');
        let mut text = parts.next().unwrap().to_owned();
        let mut starts = std::collections::HashMap::new();
        for part in parts {
            let rest = part.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric());
            starts.insert(text.rfind('<').unwrap() as u32, &part[..part.len() - rest.len()]);
            text.push_str(rest);
        }
        let allocator = Allocator::default();
        let parsed = Parser::new(&allocator, &text, SourceType::tsx()).parse();
        assert_eq!(parsed.diagnostics.errors().count(), 0, "{text}");
        outline.add_file(name, Some(&parsed.program));
        let sites = collect_sites(&parsed.program);
        marks.extend(sites.iter().map(|it| starts.get(&it.span.start).unwrap_or(&"").to_string()));
    }
    (outline, marks)
}

/// The match, and for each new site its own mark and that of the site it was matched with.
pub fn compare(old: &str, new: &str) -> (RevisionMatch, Vec<(String, Option<String>)>) {
    let ((old, old_marks), (new, new_marks)) = (read(old), read(new));
    let matched = match_outlines(&old, &new, &[]);
    let found = matched.sites.iter().map(|&site| old_marks.get(site as usize).cloned());
    let pairs = new_marks.into_iter().zip(found).collect();
    (matched, pairs)
}

/// Each marked site must be matched with its mark, in both directions. Unmarked ones must not be matched.
#[track_caller]
pub fn check(old: &str, new: &str) {
    for (old, new) in [(old, new), (new, old)] {
        let (found, wanted): (Vec<_>, Vec<_>) = (compare(old, new).1.into_iter())
            .map(|(mark, found)| (found, Some(mark).filter(|mark| !mark.is_empty())))
            .unzip();
        assert_eq!(found, wanted, "\nfrom {old}\n  to {new}");
    }
}

/// [`check`] for the children of a component's root.
#[track_caller]
pub fn check_children(old: &str, new: &str) {
    let app = |children| {
        format!("export default function App() {{ return <main§root>{children}</main> }}")
    };
    check(&app(old), &app(new));
}
