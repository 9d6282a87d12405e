//! The arcs from the selected cell to its options and to its successors.

use super::renderer::{Arcs, StripsRenderer};
use super::strip_rows::StripRows;
use crate::figure::{Figure, Point, Rect, Ring};
use crate::game::Position;
use std::f64::consts::FRAC_PI_2;
use std::ops::Range;

/// The maximum width of the curved part at each end of an arc. A longer arc is flat in the middle.
const MAX_CURVE_WIDTH: f64 = 90.0;
/// The distance by which an arrowhead extends into its cell.
const ARROWHEAD_INSET: f64 = 3.0;
const CURVE_SEGMENT_COUNT: u8 = 16;

/// One line of cells: the heaps that it displays, and its x range.
pub(super) struct CellLine<F> {
    pub heaps: Range<u64>,
    pub extent: Range<f64>,
    /// Returns the x range of the cell that displays a heap in `heaps`.
    pub locate_heap: F,
}

impl<F: Fn(u64) -> Range<f64>> CellLine<F> {
    /// Returns the x coordinate of an arc's end at `heap`, and whether `heap` is displayed. If it
    /// is not, the arc ends at the nearer edge of the line.
    fn locate_arc_end(&self, heap: u64) -> (f64, bool) {
        if self.heaps.contains(&heap) {
            let cell = (self.locate_heap)(heap);
            (cell.start.midpoint(cell.end), true)
        } else {
            (if heap < self.heaps.start { self.extent.start } else { self.extent.end }, false)
        }
    }
}

impl StripsRenderer<'_> {
    /// Returns the targets of the arcs from `selected` in ascending order of distance, for each
    /// displayed role. The pass is the last option.
    pub(super) fn collect_arc_targets(&self, selected: Position) -> Vec<(Ring, Vec<Position>)> {
        let game = self.analysis.game();
        let options = selected.options(game).map(|(_, option)| option);
        let successors = game.successors(selected.heap).map(|heap| Position { heap, ..selected });
        let mut targets = Vec::new();
        if self.arcs != Arcs::Options {
            targets.push((Ring::Successor, successors.collect()));
        }
        if self.arcs != Arcs::Successors {
            targets.push((Ring::Option, options.collect()));
        }
        targets
    }

    /// Draws the selected cell's ring, and the parts of its arcs that have an end in `line`.
    pub(super) fn draw_selection(
        &self,
        figure: &mut Figure,
        line: &CellLine<impl Fn(u64) -> Range<f64>>,
        strip_rows: &StripRows,
    ) {
        let Some(selected) = self.selected else { return };
        let (from_x, is_selected_visible) = line.locate_arc_end(selected.heap);
        let (base_y, max_offset) = strip_rows.get_arc_space(selected.strip);
        let inset = -ARROWHEAD_INSET * max_offset.signum();
        let mut arrows = Vec::new();
        for (role, targets) in self.collect_arc_targets(selected) {
            let colour = role.get_colour(figure.layout.theme);
            let arc_count = targets.iter().filter(|target| target.strip == selected.strip).count();
            for (i, target) in targets.into_iter().enumerate() {
                let (to_x, is_target_visible) = line.locate_arc_end(target.heap);
                if target.strip != selected.strip && is_target_visible {
                    let tip_y = strip_rows.get_arc_space(target.strip).0 - inset;
                    arrows.push((vec![(from_x, base_y), (to_x, tip_y)], colour));
                } else if (is_selected_visible || is_target_visible) && (to_x - from_x).abs() >= 2.0
                {
                    // Longer arcs are higher, so that they nest without crossing.
                    let offset = max_offset * (0.3 + 0.7 * (i + 1) as f64 / arc_count as f64);
                    let end_count = f64::from(is_selected_visible) + f64::from(is_target_visible);
                    let width =
                        ((to_x - from_x) / end_count).clamp(-MAX_CURVE_WIDTH, MAX_CURVE_WIDTH);
                    let compute_end = |x, is_visible, width| match is_visible {
                        true => compute_quarter_ellipse((x, base_y), (width, offset)),
                        false => vec![(x, base_y + offset)],
                    };
                    let mut points = compute_end(from_x, is_selected_visible, width);
                    points.extend(compute_end(to_x, is_target_visible, -width).into_iter().rev());
                    points.extend(is_target_visible.then_some((to_x, base_y + inset)));
                    arrows.push((points, colour));
                }
            }
        }
        figure.draw_arrows(&arrows);
        if is_selected_visible {
            let y_range = strip_rows.get_y_range(selected.strip);
            figure.draw_ring(Ring::Selected, Rect::new((line.locate_heap)(selected.heap), y_range));
        }
    }
}

/// Returns a quarter ellipse that starts vertically at `(x, y)` and ends horizontally at
/// `(x + dx, y + dy)`.
fn compute_quarter_ellipse((x, y): Point, (dx, dy): Point) -> Vec<Point> {
    let compute_point = |i| {
        let (sin, cos) = (FRAC_PI_2 * f64::from(i) / f64::from(CURVE_SEGMENT_COUNT)).sin_cos();
        (x + dx * (1.0 - cos), y + dy * sin)
    };
    (0..=CURVE_SEGMENT_COUNT).map(compute_point).collect()
}
