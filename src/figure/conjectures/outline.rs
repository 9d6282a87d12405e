//! The outline of a set of cells on the map of triples.

use super::map::MapAxes;
use crate::figure::{Figure, Rect, Rgb};
use crate::theory::conjectures::Triple;

/// One side of the cell at `s1` and `s2`. The cell may be just outside the map.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum CellEdge {
    Left { s1: u64, s2: u64 },
    Bottom { s1: u64, s2: u64 },
}

/// Returns the edges between some cells of the map of `s3` and all others. `list_row` gives the s1 of
/// those cells for one s2, ascending.
pub fn trace_outline(s3: u64, mut list_row: impl FnMut(u64) -> Vec<u64>) -> Vec<CellEdge> {
    let (mut edges, mut row_below) = (Vec::new(), Vec::new());
    for s2 in 2..=s3 {
        let row = if s2 < s3 { list_row(s2) } else { Vec::new() };
        for run in row.chunk_by(|left, right| left + 1 == *right) {
            edges.extend([run[0], run[run.len() - 1] + 1].map(|s1| CellEdge::Left { s1, s2 }));
        }
        for (cells, others) in [(&row, &row_below), (&row_below, &row)] {
            let unmatched = cells.iter().filter(|s1| others.binary_search(s1).is_err());
            edges.extend(unmatched.map(|&s1| CellEdge::Bottom { s1, s2 }));
        }
        row_below = row;
    }
    edges
}

/// Returns the number of near-additive triples with largest move `s3`, and their outline.
pub(super) fn trace_near_additive_outline(s3: u64) -> (u64, Vec<CellEdge>) {
    let mut triple_count = 0;
    let edges = trace_outline(s3, |s2| {
        let is_inside = |&s1: &u64| Triple::new([s1, s2, s3]).is_some_and(Triple::is_near_additive);
        // A near-additive triple has 2·s1 < s2.
        let row: Vec<_> = (1..s2.div_ceil(2)).filter(is_inside).collect();
        triple_count += row.len() as u64;
        row
    });
    (triple_count, edges)
}

/// Draws `edges` with each of `strokes` in turn. A stroke is a line width and a colour.
pub(super) fn draw_outline(
    figure: &mut Figure,
    axes: &MapAxes,
    edges: &[CellEdge],
    strokes: &[(f64, Rgb)],
) {
    for &(width, colour) in strokes {
        let padding = figure.layout.snap_to_pixel(width) / 2.0;
        for &edge in edges {
            let (CellEdge::Left { s1, s2 } | CellEdge::Bottom { s1, s2 }) = edge;
            let cell = axes.get_cell_rect(s1, s2);
            let segment = match edge {
                CellEdge::Left { .. } => Rect { right: cell.left, ..cell },
                CellEdge::Bottom { .. } => Rect { top: cell.bottom, ..cell },
            };
            figure.fill_rect(segment.inflate(padding, padding), colour);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outline_encloses_exactly_the_near_additive_triples() {
        for c in [3u64, 9, 10, 41] {
            let (triple_count, edges) = trace_near_additive_outline(c);
            let mut expected_count = 0;
            for (a, b) in (2..=c).flat_map(|b| (1..=b).map(move |a| (a, b))) {
                let expected = b < c && b > 2 * a && (1..a).contains(&(2 * c.abs_diff(a + b)));
                expected_count += u64::from(expected);
                // A ray from an enclosed cell crosses the outline an odd number of times.
                let is_left =
                    |edge: &&_| matches!(**edge, CellEdge::Left { s1, s2 } if s1 <= a && s2 == b);
                let is_below =
                    |edge: &&_| matches!(**edge, CellEdge::Bottom { s1, s2 } if s1 == a && s2 <= b);
                let counts =
                    [edges.iter().filter(is_left).count(), edges.iter().filter(is_below).count()];
                assert_eq!(counts.map(|count| count % 2 == 1), [expected; 2], "{a}, {b}, {c}");
            }
            assert_eq!(triple_count, expected_count);
        }
    }
}
