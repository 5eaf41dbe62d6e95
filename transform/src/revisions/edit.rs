//! Makes an edit, and proves by parsing the result that it changed nothing else.

use oxc::span::Span;
use viv_identity::{
    Edit, LineIndex, Refusal, RevisionMatch, Splice, Target, count_replacement_roots,
    match_outlines, unified_diff,
};

use super::{OwnedFile, Revision, with_parsed};
use crate::{Diagnostic, Problem};

/// An edit that was made.
#[derive(Clone, Debug)]
pub struct Edited {
    /// The number of the file that changed.
    pub file: usize,
    /// The change, in bytes of that file's old text.
    pub splice: Splice,
    /// The change as a unified diff. It is empty if the source already said so.
    pub diff: String,
    /// How the new sites continue the old ones. Outside replaced JSX it is exact.
    pub matched: RevisionMatch,
    /// The program after the edit.
    pub revision: Revision,
}

/// Edits site number `site`, which makes `count` elements on the screen.
pub fn apply_edit(
    old: &Revision,
    site: usize,
    count: u32,
    edit: &Edit,
) -> Result<Edited, Box<Diagnostic>> {
    let locate = |file: usize, problem: Problem| {
        let (name, text) = old.files().nth(file).map_or(("", ""), |file| (file.name, file.text));
        Box::new(problem.locate(name, &LineIndex::new(text)))
    };
    let place = old.outline.place(site).filter(|_| !old.is_partial);
    let (file, span) = place.ok_or_else(|| match old.errors.first() {
        Some(Some(problem)) => locate(0, problem.clone()),
        _ => locate(0, unknown_site(site, old)),
    })?;
    let file = file as usize;
    let refuse = |refusal: Refusal| locate(file, refused(refusal, count));

    let OwnedFile { name, text, .. } = &old.files[file];
    let splice = splice(name, text, span, edit).map_err(refuse)?;
    let edited = splice.apply(text);
    let mut files: Vec<_> = old.files().collect();
    files[file].text = &edited;
    let new = Revision::new(&files, false);
    if let Some(problem) = &new.errors[file] {
        return Err(refuse(Refusal::breaks_source(&problem.message, span)));
    }
    let known = unchanged_sites(old, &new, site, &splice, edit)
        .ok_or_else(|| refuse(Refusal::breaks_source("Other elements would change.", span)))?;
    let matched = match_outlines(&old.outline, &new.outline, &known);
    let diff = unified_diff(name, text, &edited);
    Ok(Edited { file, splice, diff, matched, revision: new })
}

fn splice(name: &str, text: &str, span: Span, edit: &Edit) -> Result<Splice, Refusal> {
    let (edit, roots) = match edit {
        Edit::Source(jsx) => {
            (Edit::Source(jsx.trim().to_owned()), count_roots(jsx.trim(), name, span)?)
        }
        other => (other.clone(), 1),
    };
    let mut result = Err(Refusal::breaks_source("No element starts there.", span));
    with_parsed(text, name, &mut |parsed| {
        let Some(target) = Target::find(&parsed.program, text, span.start) else { return };
        result = match &edit {
            Edit::Source(jsx) if roots > 1 && !target.allows_siblings() => {
                target.splice(&Edit::Source(["<>", jsx, "</>"].concat()))
            }
            edit => target.splice(edit),
        };
    });
    result
}

fn count_roots(jsx: &str, name: &str, span: Span) -> Result<usize, Refusal> {
    let mut roots = Err(Refusal::not_jsx("It must start and end with an element.", span));
    with_parsed(&["<>", jsx, "</>"].concat(), name, &mut |parsed| {
        if let Some(problem) = parsed.problems.iter().find(|problem| problem.is_error()) {
            roots = Err(Refusal::not_jsx(&problem.message, span));
        } else if let Some(count) = count_replacement_roots(&parsed.program, jsx.len()) {
            roots = Ok(count);
        }
    });
    roots
}

/// Pairs each site outside the splice with itself. `None` if one has gone, or another has come.
fn unchanged_sites(
    old: &Revision,
    new: &Revision,
    edited: usize,
    splice: &Splice,
    edit: &Edit,
) -> Option<Vec<[u32; 2]>> {
    let (file, _) = old.outline.place(edited)?;
    let inserted = Span::sized(splice.span.start, splice.text.len() as u32);
    // Each site's number, and its place as it would be with the splice's bytes left out.
    let outside = |revision: &Revision, cut: Span| -> Vec<(u32, u32, u32)> {
        let places = (0..).map_while(|site| Some((site as u32, revision.outline.place(site)?)));
        let kept = places.filter_map(|(site, (in_file, Span { start, .. }))| match start {
            _ if in_file != file || start < cut.start => Some((site, in_file, start)),
            _ if start >= cut.end => Some((site, in_file, start - cut.size())),
            _ => None,
        });
        kept.collect()
    };
    let (before, after) = (outside(old, splice.span), outside(new, inserted));
    if !before.iter().map(|it| (it.1, it.2)).eq(after.iter().map(|it| (it.1, it.2))) {
        return None;
    }
    let mut pairs: Vec<_> = before.iter().zip(&after).map(|(old, new)| [old.0, new.0]).collect();
    // One element put in the place of one with its tag is that element: the person has said so.
    let is_sole_heir = matches!(edit, Edit::Source(_))
        && new.outline.place(edited) == Some((file, inserted))
        && old.outline.is_heir(edited, &new.outline, edited);
    pairs.extend(is_sole_heir.then_some([edited as u32; 2]));
    Some(pairs)
}

fn refused(refusal: Refusal, count: u32) -> Problem {
    let Refusal { code, mut message, help, span } = refusal;
    if count > 1 {
        message = format!("{message} This JSX makes {count} elements.");
    }
    Problem::error(code, span, message).with_help(help)
}

fn unknown_site(site: usize, revision: &Revision) -> Problem {
    let count = revision.outline.site_count();
    let message = format!("There is no site number {site} to edit: the source has {count}.");
    Problem::error("edit-unknown-site", Span::empty(0), message)
}
