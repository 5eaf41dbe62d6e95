//! `viv-identity`'s operations on text: it parses as the transform does, so site numbers agree.

mod edit;

use oxc::allocator::Allocator;
use viv_identity::{Outline, match_outlines};

use crate::parse::{Goal, Parsed, parse};
use crate::{Problem, limits, prefix};

pub use edit::{Edited, apply_edit};
pub use viv_identity::{AttributeValue, Edit, RevisionMatch, Splice};

/// One revision of a program, read once and then matched or edited any number of times.
#[derive(Clone, Debug)]
pub struct Revision {
    /// The name and text of each file, in the order in which the transform numbers them.
    files: Vec<(String, String)>,
    is_partial: bool,
    outline: Outline,
    /// The first syntax error, and the number of its file.
    error: Option<(usize, Problem)>,
}

impl Revision {
    /// Reads `files`, each a name and a text. With `is_partial`, the first is a stream's prefix.
    ///
    /// A file that does not parse has no sites.
    pub fn new(files: Vec<(String, String)>, is_partial: bool) -> Self {
        let (mut outline, mut error) = (Outline::default(), None);
        for (number, (name, text)) in files.iter().enumerate() {
            let completed = (is_partial && number == 0).then(|| prefix::complete(text, name).text);
            let code = if is_code(name) { completed.as_ref().unwrap_or(text) } else { "" };
            with_parsed(code, name, &mut |parsed| {
                let problem = parsed.problems.iter().find(|problem| problem.is_error());
                outline.add_file(name, problem.is_none().then_some(&parsed.program));
                error = error.take().or(problem.map(|problem| (number, problem.clone())));
            });
        }
        Self { files, is_partial, outline, error }
    }

    /// Whether this is the revision that [`Revision::new`] would make of the arguments.
    pub fn is_of(&self, files: &[(String, String)], is_partial: bool) -> bool {
        self.is_partial == is_partial && self.files == files
    }

    /// The name and text of each file.
    pub fn files(&self) -> &[(String, String)] {
        &self.files
    }
}

/// Says which sites of `new` are the sites of `old`.
///
/// ```
/// use viv_transform::revisions::{Revision, match_revisions};
///
/// let read = |text: &str| Revision::new(vec![("App.tsx".into(), text.into())], false);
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
        (Some((_, before)), Some((_, after))) => old.is_partial && after.starts_with(before),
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

fn is_code(name: &str) -> bool {
    !name.ends_with(".css") && !name.ends_with(".json")
}

fn with_parsed(text: &str, name: &str, read: &mut (dyn FnMut(&Parsed) + Send)) {
    limits::with_stack(text.len(), || {
        let allocator = Allocator::default();
        read(&parse(&allocator, text, name, Goal::Module));
    });
}
