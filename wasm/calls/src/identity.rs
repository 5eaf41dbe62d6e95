//! The calls that match revisions, edit them, and describe a selection.

use serde::{Deserialize, Serialize};
use viv_direct::{Step, Wish};
use viv_identity::{DEFAULT_PROMPT_CHARS, EditContext, LineIndex, Site};
use viv_transform::files::{DEFAULT_FILENAME, File, Files};
use viv_transform::revisions::{self, Edit, Revision, RevisionMatch};
use viv_transform::{Diagnostic, Options, Problem, Source};

use crate::transform::TRANSFORMER;

/// The loader's `Program`, as it arrives.
#[derive(Deserialize)]
pub struct Program<'s> {
    source: Source<'s>,
    filename: Option<String>,
    partial: Option<bool>,
}

impl Program<'_> {
    /// The files that `earlier` has too are not parsed again.
    fn read_after(&self, earlier: &Revision) -> Result<Revision, Problem> {
        let files = Files::new(&self.source, self.filename.as_deref())?;
        let partial = self.partial.unwrap_or(false);
        if !files.is_project() {
            return Ok(earlier.update(&files.list, partial));
        }
        // Only the files that a project reaches have sites.
        let options = Options { partial, ..Options::default() };
        let graph = TRANSFORMER.with_borrow_mut(|it| it.graph(Ok(files), &options, &[]));
        Ok(earlier.update(&Vec::from_iter(graph.files()), partial))
    }
}

pub fn match_revisions((old, new): (Program, Program)) -> RevisionMatch {
    let old = old.read_after(&Revision::default()).unwrap_or_default();
    revisions::match_revisions(&old, &new.read_after(&old).unwrap_or_default())
}

/// The splice is in UTF-16 units, and JavaScript makes it: only there is every unit of the text as it was.
#[derive(Serialize)]
pub struct Edited {
    file: String,
    start: u32,
    end: u32,
    text: String,
    diff: String,
    matched: RevisionMatch,
    count: Option<u32>,
    yields: bool,
}

/// An edit, with the `count` and the `yields` of its plan.
pub type Made<R> = (revisions::Edited<R>, Option<u32>, bool);
pub type Outcome<R> = Result<Made<R>, Box<Diagnostic>>;

impl Edited {
    /// `files` are those before the edit.
    pub fn new<'s, R>(
        mut files: impl Iterator<Item = File<'s>>,
        (edited, count, yields): &Made<R>,
    ) -> Self {
        let revisions::Edited { file, splice, diff, matched, .. } = edited;
        let (name, before) = files.nth(*file).map_or(("", ""), |file| (file.name, file.text));
        let range = LineIndex::new(before).range(splice.span);
        let (start, end) = (range.start.offset, range.end.offset);
        let (text, diff, matched) = (splice.text.clone(), diff.clone(), matched.clone());
        Self {
            file: name.to_owned(),
            start,
            end,
            text,
            diff,
            matched,
            count: *count,
            yields: *yields,
        }
    }
}

fn edited(
    program: &Program,
    edit: &dyn Fn(&Revision) -> Outcome<Revision>,
) -> Result<Edited, Box<Diagnostic>> {
    let unplaced =
        |problem: Problem| Box::new(problem.locate(DEFAULT_FILENAME, &LineIndex::new("")));
    let old = program.read_after(&Revision::default()).map_err(unplaced)?;
    Ok(Edited::new(old.files(), &edit(&old)?))
}

pub fn apply_edit(
    (program, site, count, edit): (Program, usize, u32, Edit),
) -> Result<Edited, Box<Diagnostic>> {
    edited(&program, &|old| Ok((revisions::apply_edit(old, site, count, &edit)?, None, false)))
}

pub fn apply_wish(
    (program, site, count, wish): (Program, usize, u32, Wish),
) -> Result<Edited, Box<Diagnostic>> {
    edited(&program, &|old| {
        let edited = match viv_direct::plan(old.graph(), site, &wish, None)?.step {
            Step::Edit(edit) => revisions::apply_edit(old, site, count, &edit),
            Step::Splice(file, splice) => old.splice(file, splice),
        };
        Ok((edited?, None, false))
    })
}

pub fn locate((sites, file, offset): (Vec<Site>, u32, u32)) -> Option<usize> {
    viv_identity::locate(&sites, file, offset)
}

pub fn format_edit_context((context, max_chars): (EditContext, Option<usize>)) -> String {
    viv_identity::format_edit_context(&context, max_chars.unwrap_or(DEFAULT_PROMPT_CHARS))
}
