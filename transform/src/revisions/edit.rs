//! Makes an edit, and proves by parsing the result that it changed nothing else.

use oxc::allocator::Allocator;
use oxc::span::Span;
use viv_identity::{
    Edit, LineIndex, Outline, Refusal, RevisionMatch, Splice, Target, count_replacement_roots,
    markup, unified_diff,
};
use viv_profiles::SourceKind;

use super::Revision;
use crate::files::File;
use crate::graph::{Entry, match_graphs};
use crate::parse::{Goal, Parsed, parse};
use crate::{Diagnostic, ModuleGraph, Options, Problem, Transformer, limits, page};

/// An edit that was made.
#[derive(Clone, Debug)]
pub struct Edited<R = Revision> {
    /// The number of the file that changed.
    pub file: usize,
    /// The change, in bytes of that file's old text.
    pub splice: Splice,
    /// The change as a unified diff. It is empty if the source already said so.
    pub diff: String,
    /// How the new sites continue the old ones. Outside replaced JSX it is exact.
    pub matched: RevisionMatch,
    /// The program after the edit.
    pub revision: R,
}

/// Edits site number `site`, which makes `count` elements on the screen.
pub fn apply_edit(
    old: &Revision,
    site: usize,
    count: u32,
    edit: &Edit,
) -> Result<Edited, Box<Diagnostic>> {
    let Edited { file, splice, diff, matched, revision } =
        make(&old.0, site, count, edit, &|files| old.update(&files, false).0)?;
    Ok(Edited { file, splice, diff, matched, revision: Revision(revision) })
}

impl ModuleGraph {
    /// As [`apply_edit`]. Under the `options` of this graph, only the edited file is read again.
    pub fn edit(
        &self,
        site: usize,
        count: u32,
        edit: &Edit,
        options: &Options,
    ) -> Result<Edited<Self>, Box<Diagnostic>> {
        make(self, site, count, edit, &|files| {
            Transformer::default().graph(self.with_unread(files), options, &[self])
        })
    }
}

fn make(
    old: &ModuleGraph,
    site: usize,
    count: u32,
    edit: &Edit,
    read: &dyn Fn(Vec<File>) -> ModuleGraph,
) -> Result<Edited<ModuleGraph>, Box<Diagnostic>> {
    let locate = |entry: Option<&Entry>, problem: Problem| {
        let (name, text) = entry.map_or(("", ""), |entry| (&entry.name, &entry.text));
        Box::new(problem.locate(name, &LineIndex::new(text)))
    };
    let first = old.entries().next();
    let place = find(old, site).filter(|_| !first.is_some_and(Entry::is_prefix));
    let (file, entry, own, span) = place.ok_or_else(|| {
        let error = first.and_then(|entry| entry.syntax_error.clone());
        locate(first, error.unwrap_or_else(|| unknown_site(site, old)))
    })?;
    let maker = if old.page_kind().is_some() { "source" } else { "JSX" };
    let refuse = |refusal: Refusal| locate(Some(entry), refused(refusal, count, maker));
    let breaks = |reason: &str| refuse(Refusal::breaks_source(reason, span));

    let kind = old.page_kind();
    let splice = match kind {
        Some(kind) => splice_in_page(entry.file(), (file == 0).then_some(kind), own, edit),
        None => splice(&entry.name, &entry.text, span, edit),
    };
    let splice = splice.map_err(refuse)?;
    let edited = splice.apply(&entry.text);
    let mut files: Vec<_> = old.files().collect();
    files[file].text = &edited;
    let new = read(files);
    let after = new.entries().nth(file).ok_or_else(|| breaks("It makes too many elements."))?;
    if let Some(problem) = &after.syntax_error {
        return Err(breaks(&problem.message));
    }
    let known = unchanged_sites(&entry.outline, &after.outline, own, &splice, edit)
        // In Markdown a list starts where its first item does, so places do not tell them apart.
        .or_else(|| (kind == Some(SourceKind::Markdown)).then(Vec::new))
        .ok_or_else(|| breaks("Other elements would change."))?;
    let matched = match_graphs(old, &new, file, &known);
    let diff = unified_diff(&entry.name, &entry.text, &edited);
    Ok(Edited { file, splice, diff, matched, revision: new })
}

/// The number and the entry of a site's file, and its number and its bytes there.
fn find(graph: &ModuleGraph, mut site: usize) -> Option<(usize, &Entry, usize, Span)> {
    for (file, entry) in graph.entries().enumerate() {
        match site.checked_sub(entry.site_count as usize) {
            Some(later) => site = later,
            None => return Some((file, entry, site, entry.outline.place(site)?.1)),
        }
    }
    None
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

/// `kind` is that of the page, if the file is the page itself.
fn splice_in_page(
    file: File,
    kind: Option<SourceKind>,
    site: usize,
    edit: &Edit,
) -> Result<Splice, Refusal> {
    let elements = page::elements(file, kind);
    let element = elements.get(site);
    let element =
        element.ok_or_else(|| Refusal::breaks_source("No element is there.", Span::empty(0)))?;
    let Edit::Source(code) = edit else { return markup::splice(file.text, &elements, site, edit) };
    let has_tags = matches!(element.form, markup::Form::Tags | markup::Form::Quoted(_));
    match page::flaw_of_replacement(code.trim()).filter(|_| has_tags) {
        Some(flaw) => Err(Refusal::not_markup(flaw, element.span)),
        None => markup::splice(file.text, &elements, site, &Edit::Source(code.trim().to_owned())),
    }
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

fn with_parsed(text: &str, name: &str, read: &mut (dyn FnMut(&Parsed) + Send)) {
    limits::with_stack(text.len(), || {
        let allocator = Allocator::default();
        read(&parse(&allocator, text, name, Goal::Module));
    });
}

/// Pairs each site of the file outside the splice with itself. `None` if one has gone, or another has come.
fn unchanged_sites(
    old: &Outline,
    new: &Outline,
    edited: usize,
    splice: &Splice,
    edit: &Edit,
) -> Option<Vec<[u32; 2]>> {
    let inserted = Span::sized(splice.span.start, splice.text.len() as u32);
    // Each site's number, and its place as it would be with the splice's bytes left out.
    let outside = |outline: &Outline, cut: Span| -> Vec<(u32, u32)> {
        let starts = (0..).map_while(|site| Some((site as u32, outline.place(site)?.1.start)));
        let kept = starts.filter_map(|(site, start)| match start {
            _ if start < cut.start => Some((site, start)),
            _ if start >= cut.end => Some((site, start - cut.size())),
            _ => None,
        });
        kept.collect()
    };
    let (before, after) = (outside(old, splice.span), outside(new, inserted));
    if !before.iter().map(|it| it.1).eq(after.iter().map(|it| it.1)) {
        return None;
    }
    let mut pairs: Vec<_> = before.iter().zip(&after).map(|(old, new)| [old.0, new.0]).collect();
    // One element put in the place of one with its tag is that element: the person has said so.
    let is_sole_heir = matches!(edit, Edit::Source(_))
        && new.place(edited) == Some((0, inserted))
        && old.is_heir(edited, new, edited);
    pairs.extend(is_sole_heir.then_some([edited as u32; 2]));
    Some(pairs)
}

/// `maker` is what the site is written in.
fn refused(refusal: Refusal, count: u32, maker: &str) -> Problem {
    let Refusal { code, mut message, help, span } = refusal;
    if count > 1 {
        message = format!("{message} This {maker} makes {count} elements.");
    }
    Problem::error(code, span, message).with_help(help)
}

fn unknown_site(site: usize, graph: &ModuleGraph) -> Problem {
    let count: u32 = graph.entries().map(|entry| entry.site_count).sum();
    let message = format!("There is no site number {site} to edit: the source has {count}.");
    Problem::error("edit-unknown-site", Span::empty(0), message)
}
