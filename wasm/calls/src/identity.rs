//! The calls that match revisions, edit them, and describe a selection.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use viv_identity::{DEFAULT_PROMPT_CHARS, EditContext, LineIndex, Site};
use viv_transform::files::{DEFAULT_FILENAME, Files};
use viv_transform::revisions::{self, Edit, Revision, RevisionMatch};
use viv_transform::{Diagnostic, Problem, Source};

thread_local! {
    /// The newest revision. Each call's new revision is the next call's old one, which saves a parse.
    static LATEST: RefCell<Option<Rc<Revision>>> = const { RefCell::new(None) };
    /// The revision that was linked last, for the match that follows.
    static LINKED: Cell<Option<Rc<Revision>>> = const { Cell::new(None) };
    /// The length of the text that was linked last, and whether a text of that length was then matched.
    static LAST_LINK: Cell<(usize, bool)> = const { Cell::new((0, false)) };
}

/// Whether the link of `text` is likely to be followed by its match: it is if the one before was.
/// A wrong guess only costs time.
pub fn expects_match(text: &str) -> bool {
    LAST_LINK.replace((text.len(), false)).1
}

pub fn prepare(revision: Revision) {
    LINKED.set(Some(Rc::new(revision)));
}

#[derive(Deserialize)]
pub struct Program<'s> {
    source: Source<'s>,
    filename: Option<String>,
    partial: Option<bool>,
}

impl Program<'_> {
    fn read(&self) -> Result<Rc<Revision>, Problem> {
        let files = Files::new(&self.source, self.filename.as_deref())?.list;
        let is_partial = self.partial.unwrap_or(false);
        let is_this = |known: &mut Rc<Revision>| known.is_of(&files, is_partial);
        let mut linked = LINKED.take();
        let known = LATEST.take().take_if(is_this).or_else(|| linked.take_if(is_this));
        LINKED.set(linked);
        let revision = known.unwrap_or_else(|| Rc::new(Revision::new(&files, is_partial)));
        LATEST.set(Some(Rc::clone(&revision)));
        Ok(revision)
    }
}

pub fn match_revisions((old, new): (Program, Program)) -> RevisionMatch {
    let read =
        |program: Program| program.read().unwrap_or_else(|_| Rc::new(Revision::new(&[], false)));
    let (old, new) = (read(old), read(new));
    LINKED.take();
    revisions::match_revisions(&old, &new)
}

/// A lone text's name, and whether it is partial.
type Lone = (Option<String>, Option<bool>);

/// For two lone texts. `both` has the old one, which holds no NUL, a NUL and the new one.
pub fn match_texts(both: &str, (old, new): (Lone, Lone)) -> RevisionMatch {
    let (before, after) = both.split_once('\0').unwrap_or((both, ""));
    LAST_LINK.set((0, LAST_LINK.get().0 == after.len()));
    let program = |source, (filename, partial)| Program { source, filename, partial };
    match_revisions((program(before.into(), old), program(after.into(), new)))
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
}

pub fn apply_edit(
    (program, site, count, edit): (Program, usize, u32, Edit),
) -> Result<Edited, Box<Diagnostic>> {
    let unplaced =
        |problem: Problem| Box::new(problem.locate(DEFAULT_FILENAME, &LineIndex::new("")));
    let old = program.read().map_err(unplaced)?;
    let revisions::Edited { file, splice, diff, matched, revision } =
        revisions::apply_edit(&old, site, count, &edit)?;
    LATEST.set(Some(Rc::new(revision)));
    let (name, text) = old.files().nth(file).map_or(("", ""), |file| (file.name, file.text));
    let range = LineIndex::new(text).range(splice.span);
    let (start, end) = (range.start.offset, range.end.offset);
    Ok(Edited { file: name.to_owned(), start, end, text: splice.text, diff, matched })
}

pub fn locate((sites, file, offset): (Vec<Site>, u32, u32)) -> Option<usize> {
    viv_identity::locate(&sites, file, offset)
}

pub fn format_edit_context((context, max_chars): (EditContext, Option<usize>)) -> String {
    viv_identity::format_edit_context(&context, max_chars.unwrap_or(DEFAULT_PROMPT_CHARS))
}
