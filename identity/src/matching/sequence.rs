//! Alignment of two lists, in time that is linear in their length.

/// How far an alignment may stray beyond the difference in length.
const SLACK: usize = 6;
/// The most cells of the table for each item.
const MAX_CELLS_PER_ITEM: usize = 32;
/// The weight of a perfect pair. Integers keep long sums exact.
pub(super) const FULL_WEIGHT: f32 = 256.0;
/// An alignment within this much of the best is as good as it.
const MARGIN: u32 = 7;

/// One pair of the best alignment.
pub(super) struct Aligned {
    pub positions: [usize; 2],
    /// Whether no alignment that is about as good gives either item another partner.
    pub is_certain: bool,
}

/// The order-keeping pairs with the greatest total weight; of equal ones, the leftmost.
/// `None` if the lists are long and their lengths far apart.
pub(super) fn align(
    [rows, columns]: [usize; 2],
    weight: &dyn Fn(usize, usize) -> u32,
) -> Option<Vec<Aligned>> {
    // Row `r` keeps the cells from column `first(r)` on: a band around the diagonal.
    let behind = rows.saturating_sub(columns) + SLACK;
    let width = (rows.abs_diff(columns) + 2 * SLACK + 1).min(columns + 1);
    if (rows + 1).saturating_mul(width) > MAX_CELLS_PER_ITEM * (rows + columns) {
        return None;
    }
    let first = |row: usize| row.saturating_sub(behind).min(columns + 1 - width);
    let band = |row: usize| first(row)..(first(row) + width).min(columns);
    let cell = |row: usize, column: usize| {
        column.checked_sub(first(row)).filter(|&at| at < width).map(|at| row * width + at)
    };
    let read = |table: &[u32], row, column| cell(row, column).map_or(0, |at| table[at]);

    // `ahead` is the best total of the items from a cell on, `past` of those before it.
    let [mut weights, mut ahead, mut past] = [(); 3].map(|()| vec![0; (rows + 1) * width]);
    for row in (0..rows).rev() {
        for column in band(row).rev() {
            let at = row * width + column - first(row);
            weights[at] = weight(row, column);
            let skipping = read(&ahead, row + 1, column).max(read(&ahead, row, column + 1));
            ahead[at] = skipping.max(weights[at] + read(&ahead, row + 1, column + 1));
        }
    }
    for row in 1..=rows {
        for column in first(row).max(1)..first(row) + width {
            let pairing = read(&past, row - 1, column - 1) + read(&weights, row - 1, column - 1);
            let skipping = read(&past, row - 1, column).max(read(&past, row, column - 1));
            past[row * width + column - first(row)] = pairing.max(skipping);
        }
    }

    let total = read(&ahead, 0, 0);
    let mut rivals = [vec![0; rows], vec![0; columns]];
    for row in 0..rows {
        for column in band(row).filter(|&column| read(&weights, row, column) > 0) {
            let around = read(&past, row, column) + read(&ahead, row + 1, column + 1);
            if around + read(&weights, row, column) + MARGIN >= total {
                rivals[0][row] += 1;
                rivals[1][column] += 1;
            }
        }
    }

    let (mut row, mut column, mut pairs) = (0, 0, Vec::new());
    while row < rows && column < columns && read(&ahead, row, column) > 0 {
        let (best, weight) = (read(&ahead, row, column), read(&weights, row, column));
        if weight > 0 && best == weight + read(&ahead, row + 1, column + 1) {
            let is_certain = rivals[0][row] == 1 && rivals[1][column] == 1;
            pairs.push(Aligned { positions: [row, column], is_certain });
            (row, column) = (row + 1, column + 1);
        } else if best == read(&ahead, row + 1, column) {
            row += 1;
        } else {
            column += 1;
        }
    }
    Some(pairs)
}

/// A longest run of `pairs` whose second parts ascend too.
pub(super) fn longest_ascending(pairs: &[[usize; 2]]) -> Vec<[usize; 2]> {
    // `ends[n]` ends the run of length `n + 1` that has the lowest end.
    let mut ends: Vec<usize> = Vec::new();
    let mut previous = Vec::with_capacity(pairs.len());
    for (at, pair) in pairs.iter().enumerate() {
        let length = ends.partition_point(|&end| pairs[end][1] < pair[1]);
        previous.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = at,
            None => ends.push(at),
        }
    }
    let backwards = std::iter::successors(ends.last().copied(), |&at| previous[at]);
    let mut run: Vec<_> = backwards.map(|at| pairs[at]).collect();
    run.reverse();
    run
}
