//! `viv-identity`'s operations on text: it parses as the transform does, so site numbers agree.

mod edit;

use crate::files::{File, Files};
use crate::graph::Wants;
use crate::{ModuleGraph, Options, Transformer};

pub use edit::{Edited, apply_edit};
pub use viv_identity::{AttributeValue, Edit, RevisionMatch, Splice};

/// One revision of a program, read once and then matched or edited any number of times.
///
/// It is a [`ModuleGraph`] whose files are only outlined, which needs no profile and half the time.
#[derive(Clone, Debug, Default)]
pub struct Revision(pub(crate) ModuleGraph);

impl Revision {
    /// Reads the files of a program. With `is_partial`, the first is a stream's prefix.
    ///
    /// A file that does not parse has no sites.
    pub fn new(files: &[File], is_partial: bool) -> Self {
        Self::default().update(files, is_partial)
    }

    /// [`new`](Self::new), which parses none of the files that this revision has already.
    pub fn update(&self, files: &[File], is_partial: bool) -> Self {
        let files = Files::listed(files.to_vec(), false);
        let options = Options { partial: is_partial, ..Options::default() };
        let wants = Wants { outline: true, ..Wants::default() };
        Self(Transformer::default().build(files, &options, wants, &[&self.0], None))
    }

    /// Whether this is the revision that [`Revision::new`] would make of the arguments.
    pub fn is_of(&self, files: &[File], is_partial: bool) -> bool {
        let own = self.files().map(|file| (file.name, file.text));
        self.0.entries().take(1).all(|entry| entry.is_prefix() == is_partial)
            && own.eq(files.iter().map(|file| (file.name, file.text)))
    }

    /// The graph that it is.
    pub fn graph(&self) -> &ModuleGraph {
        &self.0
    }

    /// The files, by number.
    pub fn files(&self) -> impl Iterator<Item = File<'_>> {
        self.0.files()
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
    new.0.match_sites(&old.0)
}
