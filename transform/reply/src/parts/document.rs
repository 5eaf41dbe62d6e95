//! A file as a chain of lines with an index, so that a block costs what it holds and not what the file does.

use rustc_hash::FxHashMap;

use crate::text::fold;

/// The number of a line, which it keeps while others come and go.
pub type Id = usize;

/// Stands before the first line and after the last.
pub const EDGE: Id = 0;

#[derive(Default)]
struct Line {
    text: String,
    previous: Id,
    next: Id,
    /// The number of the first text's line that it is, or follows. It never falls along the chain.
    rank: usize,
    is_gone: bool,
}

pub struct Document {
    lines: Vec<Line>,
    /// The lines that have held each run of four bytes.
    index: FxHashMap<[u8; 4], Vec<Id>>,
    /// The last line of the last change.
    pub cursor: Id,
}

fn runs(text: &str) -> Vec<[u8; 4]> {
    fold(text).trim().as_bytes().array_windows().copied().collect()
}

impl Document {
    /// A text that ends in a line break has an empty last line.
    pub fn new(text: &str) -> Self {
        let mut document =
            Self { lines: vec![Line::default()], index: FxHashMap::default(), cursor: EDGE };
        for (rank, line) in text.split('\n').enumerate() {
            let id = document.insert_after(rank, line.to_owned());
            document.lines[id].rank = id;
        }
        document
    }

    pub fn text(&self, id: Id) -> &str {
        &self.lines[id].text
    }

    pub fn rank(&self, id: Id) -> usize {
        self.lines[id].rank
    }

    pub fn previous(&self, id: Id) -> Id {
        self.lines[id].previous
    }

    /// The lines after `id`.
    pub fn after(&self, id: Id) -> impl Iterator<Item = Id> {
        let next = |&id: &Id| Some(self.lines[id].next).filter(|&next| next != EDGE);
        std::iter::successors(next(&id), next)
    }

    pub fn insert_after(&mut self, previous: Id, text: String) -> Id {
        let (id, Line { next, rank, .. }) = (self.lines.len(), &self.lines[previous]);
        let (next, rank) = (*next, *rank);
        for run in runs(&text) {
            let holders = self.index.entry(run).or_default();
            if holders.last() != Some(&id) {
                holders.push(id);
            }
        }
        self.lines.push(Line { text, previous, next, rank, is_gone: false });
        (self.lines[previous].next, self.lines[next].previous) = (id, id);
        id
    }

    pub fn remove(&mut self, id: Id) {
        let Line { previous, next, .. } = self.lines[id];
        (self.lines[previous].next, self.lines[next].previous) = (next, previous);
        self.lines[id].is_gone = true;
    }

    /// Each stretch of lines that could be `wanted`, in no order: those that have its rarest run in the right line.
    pub fn candidates<'d>(&'d self, wanted: &[&str]) -> impl Iterator<Item = Id> + use<'d> {
        let holders = wanted.iter().enumerate().flat_map(|(offset, line)| {
            runs(line)
                .into_iter()
                .map(move |run| (offset, self.index.get(&run).map_or(&[][..], |it| it)))
        });
        let (offset, ids) = match holders.min_by_key(|(_, ids)| ids.len()) {
            Some((offset, ids)) => (offset, ids.to_vec()),
            None => (0, self.after(EDGE).collect()),
        };
        ids.into_iter().filter(|&id| !self.lines[id].is_gone).filter_map(move |id| {
            (0..offset).try_fold(id, |id, _| Some(self.previous(id)).filter(|&it| it != EDGE))
        })
    }

    /// The line `first` and those after it.
    pub fn from(&self, first: Id) -> impl Iterator<Item = Id> {
        self.after(self.previous(first))
    }

    /// How many lines stand before `id`.
    pub fn number(&self, id: Id) -> usize {
        self.after(EDGE).take_while(|&other| other != id).count()
    }

    pub fn print(&self) -> String {
        Vec::from_iter(self.after(EDGE).map(|id| self.text(id))).join("\n")
    }
}
