//! Indents a replacement as the file is, given how the text that was found differs from it.

use crate::text::{indent_of, is_blank};

pub struct Refit {
    /// The width of each indentation of the reply, with the file's for it.
    known: Vec<(usize, String)>,
    /// The file's white space, and how much of it goes for how much of the reply's.
    unit: (char, isize, isize),
}

impl Refit {
    /// Each pair is a line of the reply, and the line of the file that it was found to be.
    pub fn new<'l>(pairs: impl Iterator<Item = (&'l str, &'l str)>) -> Self {
        let indents = pairs.filter(|it| !is_blank(it.0)).map(|(a, b)| (indent_of(a), indent_of(b)));
        let mut indents = Vec::from_iter(indents);
        // A quotation often starts at its first letter, whatever stands before that.
        let is_cut = |first: &(&str, &str)| {
            first.0.is_empty() && indents.len() > 1 && indents[1..].iter().all(|it| it.0 == it.1)
        };
        if indents.first().is_some_and(is_cut) {
            indents.remove(0);
        }
        indents.sort_by_key(|it| it.0.len());
        indents.dedup_by_key(|it| it.0.len());
        let [low, high] = [indents.first(), indents.last()].map(|it| *it.unwrap_or(&("", "")));
        let width = |indent: &str| indent.len() as isize;
        let letter = high.1.chars().next().or(high.0.chars().next()).unwrap_or(' ');
        let (own, theirs) = (width(high.1) - width(low.1), width(high.0) - width(low.0));
        let unit = match (own, theirs) {
            (1.., 1..) => (letter, own, theirs),
            _ if !high.0.is_empty() && !high.0.starts_with(letter) => {
                (letter, width(high.1), width(high.0))
            }
            _ => (letter, 1, 1),
        };
        Self { known: indents.iter().map(|(a, b)| (a.len(), (*b).to_owned())).collect(), unit }
    }

    pub fn line(&self, line: &str) -> String {
        let width = indent_of(line).len();
        let nearest = self.known.partition_point(|it| it.0 <= width).saturating_sub(1);
        let Some((theirs, own)) = self.known.get(nearest).filter(|_| !is_blank(line)) else {
            return line.to_owned();
        };
        let (letter, times, per) = self.unit;
        let more = (width as isize - *theirs as isize) * times / per;
        let kept = &own[..own.len().saturating_add_signed(more.min(0))];
        [kept, &letter.to_string().repeat(more.max(0) as usize), &line[width..]].concat()
    }
}
