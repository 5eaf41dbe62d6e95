//! `viv-identity`'s operations on text: it parses as the transform does, so site numbers agree.

mod edit;

use oxc::allocator::Allocator;
use oxc::ast::ast::Program;
use viv_identity::{Outline, match_outlines};

use crate::files::{File, Kind};
use crate::parse::{Goal, Parsed, parse};
use crate::{Problem, limits, prefix};

pub use edit::{Edited, apply_edit};
pub use viv_identity::{AttributeValue, Edit, RevisionMatch, Splice};

/// One revision of a program, read once and then matched or edited any number of times.
#[derive(Clone, Debug)]
pub struct Revision {
    /// In the order in which the transform numbers them.
    files: Vec<OwnedFile>,
    is_partial: bool,
    outline: Outline,
    /// The first syntax error of each file.
    errors: Vec<Option<Problem>>,
}

#[derive(Clone, Debug)]
struct OwnedFile {
    name: String,
    text: String,
    kind: Kind,
}

impl Revision {
    /// Reads the files of a program. With `is_partial`, the first is a stream's prefix.
    ///
    /// A file that does not parse has no sites.
    pub fn new(files: &[File], is_partial: bool) -> Self {
        let (mut outline, mut errors) = (Outline::default(), Vec::new());
        for (number, &File { name, text, kind }) in files.iter().enumerate() {
            let completed = (is_partial && number == 0).then(|| prefix::complete(text, name).text);
            let code = if kind == Kind::Script { completed.as_deref().unwrap_or(text) } else { "" };
            with_parsed(code, name, &mut |parsed| {
                let problem = parsed.problems.iter().find(|problem| problem.is_error());
                outline.add_file(name, problem.is_none().then_some(&parsed.program));
                errors.push(problem.cloned());
            });
        }
        let own =
            |&File { name, text, kind }| OwnedFile { name: name.into(), text: text.into(), kind };
        Self { files: files.iter().map(own).collect(), is_partial, outline, errors }
    }

    /// The revision of one script, from the tree of a parse that found no error.
    #[inline(never)]
    pub(crate) fn of_tree(
        File { name, text, kind }: File,
        is_partial: bool,
        program: &Program,
    ) -> Self {
        let mut outline = Outline::default();
        outline.add_file(name, Some(program));
        let files = vec![OwnedFile { name: name.into(), text: text.into(), kind }];
        Self { files, is_partial, outline, errors: vec![None] }
    }

    /// Whether this is the revision that [`Revision::new`] would make of the arguments.
    pub fn is_of(&self, files: &[File], is_partial: bool) -> bool {
        let own = self.files().map(|file| (file.name, file.text));
        self.is_partial == is_partial && own.eq(files.iter().map(|file| (file.name, file.text)))
    }

    /// The files, by number.
    pub fn files(&self) -> impl Iterator<Item = File<'_>> {
        self.files.iter().map(|OwnedFile { name, text, kind }| File { name, text, kind: *kind })
    }
}

/// Says which sites of `new` are the sites of `old`.
///
/// ```
/// use viv_transform::files::{File, Kind};
/// use viv_transform::revisions::{Revision, match_revisions};
///
/// let read = |text| Revision::new(&[File { name: "App.tsx", text, kind: Kind::Script }], false);
/// let old = read("export default () => <p><b>Total</b></p>");
/// let new = read("export default () => <p><i /><b>Sum</b></p>");
/// assert_eq!(match_revisions(&old, &new).sites, [0, -1, 1]);
/// ```
pub fn match_revisions(old: &Revision, new: &Revision) -> RevisionMatch {
    match_outlines(&old.outline, &new.outline, &grown_sites(old, new))
}

/// Where a stream has grown, a site is the one that starts at the same byte, twin or not.
fn grown_sites(old: &Revision, new: &Revision) -> Vec<[u32; 2]> {
    let has_grown = match (old.files.first(), new.files.first()) {
        (Some(before), Some(after)) => old.is_partial && after.text.starts_with(&before.text),
        _ => false,
    };
    let start = |revision: &Revision, site: usize| {
        revision.outline.place(site).filter(|&(file, _)| file == 0).map(|(_, span)| span.start)
    };
    let mut pairs = Vec::new();
    let (mut before, mut after) = (0, 0);
    while has_grown && let (Some(one), Some(other)) = (start(old, before), start(new, after)) {
        if one == other {
            pairs.push([before as u32, after as u32]);
        }
        before += usize::from(one <= other);
        after += usize::from(other <= one);
    }
    pairs
}

fn with_parsed(text: &str, name: &str, read: &mut (dyn FnMut(&Parsed) + Send)) {
    limits::with_stack(text.len(), || {
        let allocator = Allocator::default();
        read(&parse(&allocator, text, name, Goal::Module));
    });
}
