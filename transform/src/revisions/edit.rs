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
use crate::graph::match_graphs;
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
    make(&old.0, site, count, edit, &|files| old.update(&files, false).0).map(Edited::outlined)
}

impl Edited<ModuleGraph> {
    fn outlined(self) -> Edited {
        let Self { file, splice, diff, matched, revision } = self;
        Edited { file, splice, diff, matched, revision: Revision(revision) }
    }
}

impl Revision {
    /// Makes a splice in the file of this number, if all the sites outside it stay.
    pub fn splice(&self, file: usize, splice: Splice) -> Result<Edited, Box<Diagnostic>> {
        make_splice(&self.0, file, splice, &|files| self.update(&files, false).0)
            .map(Edited::outlined)
    }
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
        make(self, site, count, edit, &|files| self.read_edited(files, options))
    }

    /// As [`Revision::splice`].
    pub fn splice(
        &self,
        file: usize,
        splice: Splice,
        options: &Options,
    ) -> Result<Edited<Self>, Box<Diagnostic>> {
        make_splice(self, file, splice, &|files| self.read_edited(files, options))
    }

    fn read_edited(&self, files: Vec<File>, options: &Options) -> Self {
        Transformer::default().graph(self.with_unread(files), options, &[self])
    }
}

type Read<'r> = &'r dyn Fn(Vec<File>) -> ModuleGraph;

fn make(
    old: &ModuleGraph,
    site: usize,
    count: u32,
    edit: &Edit,
    read: Read,
) -> Result<Edited<ModuleGraph>, Box<Diagnostic>> {
    let (file, entry, own, span) = old.find(site)?;
    let kind = old.page_kind();
    let splice = match kind {
        Some(kind) => splice_in_page(entry.file(), (file == 0).then_some(kind), own, edit),
        None => splice(&entry.name, &entry.text, span, edit),
    };
    let replaced = matches!(edit, Edit::Source(_)).then_some(own);
    let edited = splice.and_then(|splice| {
        prove(old, file, splice, replaced, read)
            .map_err(|reason| Refusal::breaks_source(&reason, span))
    });
    let maker = if kind.is_some() { "source" } else { "JSX" };
    edited.map_err(|refusal| {
        Box::new(refused(refusal, count, maker).locate(&entry.name, &LineIndex::new(&entry.text)))
    })
}

fn make_splice(
    old: &ModuleGraph,
    file: usize,
    splice: Splice,
    read: Read,
) -> Result<Edited<ModuleGraph>, Box<Diagnostic>> {
    let (span, (name, text)) =
        (splice.span, old.files().nth(file).map_or(("", ""), |file| (file.name, file.text)));
    prove(old, file, splice, None, read).map_err(|reason| {
        Box::new(
            refused(Refusal::breaks_source(&reason, span), 1, "")
                .locate(name, &LineIndex::new(text)),
        )
    })
}

/// Makes a splice, or says what it would break. `replaced` is the site of the file that it puts other JSX for.
fn prove(
    old: &ModuleGraph,
    file: usize,
    splice: Splice,
    replaced: Option<usize>,
    read: Read,
) -> Result<Edited<ModuleGraph>, String> {
    let entry = old.entries().nth(file).ok_or("There is no such file.")?;
    let edited = splice.apply(&entry.text);
    let mut files: Vec<_> = old.files().collect();
    files[file].text = &edited;
    let new = read(files);
    let after = new.entries().nth(file).ok_or("It makes too many elements.")?;
    if let Some(problem) = &after.syntax_error {
        return Err(problem.message.clone());
    }
    let known = unchanged_sites(&entry.outline, &after.outline, replaced, &splice)
        // In Markdown a list starts where its first item does, so places do not tell them apart.
        .or_else(|| (old.page_kind() == Some(SourceKind::Markdown)).then(Vec::new))
        .ok_or("Other elements would change.")?;
    let matched = match_graphs(old, &new, file, &known);
    let diff = unified_diff(&entry.name, &entry.text, &edited);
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
    replaced: Option<usize>,
    splice: &Splice,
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
    let heir = replaced
        .filter(|&site| new.place(site) == Some((0, inserted)) && old.is_heir(site, new, site));
    pairs.extend(heir.map(|site| [site as u32; 2]));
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
