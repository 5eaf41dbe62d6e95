//! "Did you mean", and lists of what exists, for diagnostics.

/// Names past this length are not compared, since the comparison is quadratic.
const MAX_COMPARED: usize = 128;

/// The most edits that still make a near name.
const MAX_EDITS: usize = 4;

/// One line of the table of distances, for the longest candidate that can be near.
type Row = [usize; MAX_COMPARED + MAX_EDITS + 1];

/// The candidate that `name` most likely misspells, if any is near enough. Case counts for little.
pub fn closest<'c>(name: &str, candidates: impl IntoIterator<Item = &'c str>) -> Option<&'c str> {
    if name.len() > MAX_COMPARED {
        return None;
    }
    let mut limit = (name.len() / 3).clamp(usize::from(name.len() > 2), MAX_EDITS) + 1;
    let mut best = None;
    let mut rows = [[0; _]; 3];
    for candidate in candidates {
        if candidate != name && candidate.len().abs_diff(name.len()) < limit {
            let edits = distance(name.as_bytes(), candidate.as_bytes(), limit, &mut rows);
            if edits < limit {
                (limit, best) = (edits, Some(candidate));
            }
        }
    }
    best
}

/// `a, b, c`, with at most `most` entries. Many names in one folder are written `folder/{a, b}`.
pub fn list(names: &[&str], most: usize) -> String {
    fn folder(name: &str) -> Option<&str> {
        name.rfind('/').map(|slash| &name[..=slash])
    }
    let shown = &names[..names.len().min(most)];
    let mut parts = Vec::new();
    for group in shown.chunk_by(|a, b| folder(a).is_some() && folder(a) == folder(b)) {
        match folder(group[0]) {
            Some(folder) if group.len() > 3 => {
                let leaves: Vec<_> = group.iter().map(|name| &name[folder.len()..]).collect();
                parts.push(format!("{folder}{{{}}}", leaves.join(", ")));
            }
            _ => parts.push(group.join(", ")),
        }
    }
    if names.len() > most {
        parts.push(format!("and {} more", names.len() - most));
    }
    parts.join(", ")
}

/// Insertions, deletions, replacements and swaps of neighbours, ignoring ASCII case.
/// It stops once the answer cannot be below `limit`, which for most names is after a few letters.
fn distance(a: &[u8], b: &[u8], limit: usize, rows: &mut [Row; 3]) -> usize {
    let same = |i: usize, j: usize| a[i].eq_ignore_ascii_case(&b[j]);
    let [mut before, mut last, mut row] = rows.each_mut();
    (0..=b.len()).for_each(|j| last[j] = j);
    for i in 0..a.len() {
        row[0] = i + 1;
        let mut least = row[0];
        for j in 0..b.len() {
            row[j + 1] = (last[j] + usize::from(!same(i, j))).min(last[j + 1].min(row[j]) + 1);
            if i > 0 && j > 0 && same(i, j - 1) && same(i - 1, j) {
                row[j + 1] = row[j + 1].min(before[j - 1] + 1);
            }
            least = least.min(row[j + 1]);
        }
        if least >= limit {
            return limit;
        }
        (before, last, row) = (last, row, before);
    }
    last[b.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_only_near_names() {
        let names = ["useState", "useEffect", "Card"];
        assert_eq!(closest("useSatte", names), Some("useState"));
        assert_eq!(closest("CARD", names), Some("Card"));
        assert_eq!(closest("useSomethingElse", names), None);
        assert_eq!(closest("x", ["y"]), None);
    }

    #[test]
    fn folds_folders_and_counts_the_rest() {
        let names = ["react", "ui/a", "ui/b", "ui/c", "ui/d", "x/y", "z"];
        assert_eq!(list(&names, 6), "react, ui/{a, b, c, d}, x/y, and 1 more");
    }
}
