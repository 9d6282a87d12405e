//! Pointer and keyboard handling on the strips.

use super::StripsView;
use crate::figure::HitTarget;
use crate::game::{MAX_HEAP, Position, Strip};
use crate::theory::Column;
use crate::view::context::ViewContext;
use crate::view::gesture::{Canvas, Gesture, GestureResponse, Keystroke};
use crate::view::viewport::Viewport;

fn to_position(target: HitTarget) -> Position {
    Position { strip: Strip::BOTH[target.row as usize], heap: target.column }
}

impl StripsView {
    pub(super) fn dispatch_gesture(
        &mut self,
        canvas: Canvas,
        gesture: Gesture,
        context: ViewContext,
    ) -> GestureResponse {
        let (bounds, visible) = (self.compute_bounds(context), self.visible_heaps(context));
        match (canvas, gesture) {
            (
                Canvas::Overview,
                Gesture::Tap(Some(target)) | Gesture::Drag { target: Some(target), .. },
            ) => {
                self.viewport = Viewport::centred_on(target.column, visible.end - visible.start);
                self.reveal_in_rows(target.column, context);
            }
            (Canvas::Overview, _) => {}
            (Canvas::Wrapped, _) => return self.handle_rows_gesture(gesture, context),
            (_, Gesture::Key(key)) => {
                return self
                    .handle_keystroke(canvas, key, context)
                    .map_or(GestureResponse::Ignored, |()| GestureResponse::Handled);
            }
            (Canvas::Scale, Gesture::Drag { delta, .. }) => self.viewport.pan(-delta.0, bounds),
            (Canvas::Scale, Gesture::Zoom { factor, anchor }) => {
                self.viewport.zoom(factor, anchor.0, bounds);
                self.hovered = None;
                // A zoom of less than one cell still counts as handled, or the browser would scroll
                // the page.
                if self.viewport.requested().is_some() {
                    return GestureResponse::Handled;
                }
            }
            _ if self.update_selection(gesture, |target| Some(to_position(target)), context) => {
                return GestureResponse::Handled;
            }
            _ => {}
        }
        if self.visible_heaps(context) == visible {
            GestureResponse::Ignored
        } else {
            GestureResponse::Handled
        }
    }

    /// Applies a hover or a tap. `locate_cell` maps a hit target to its cell. Returns whether the
    /// selection changed.
    pub(super) fn update_selection(
        &mut self,
        gesture: Gesture,
        locate_cell: impl Fn(HitTarget) -> Option<Position>,
        context: ViewContext,
    ) -> bool {
        let before = (self.create_renderer(context).selected, self.pinned_heap);
        match gesture {
            Gesture::Hover(target) => self.hovered = target.and_then(locate_cell),
            Gesture::Tap(target) => match target.and_then(locate_cell) {
                Some(cell)
                    if (cell.strip, Some(cell.heap)) != (self.pinned_strip, self.pinned_heap) =>
                {
                    self.pin_cell(cell, context)
                }
                _ => self.clear_selection(context),
            },
            _ => {}
        }
        (self.create_renderer(context).selected, self.pinned_heap) != before
    }

    fn handle_keystroke(
        &mut self,
        canvas: Canvas,
        key: Keystroke,
        context: ViewContext,
    ) -> Option<()> {
        let (bounds, visible) = (self.compute_bounds(context), self.visible_heaps(context));
        use Keystroke::*;
        let selected = self.create_renderer(context).selected;
        let rule = context.displayed.analysis.game().pass_rule();
        let strip = selected.map_or(rule.strip_for(self.pinned_strip), |cell| cell.strip);
        let make_position = |x: u64| Position { strip, heap: x };
        let last_heap = context.displayed.analysis.strip(strip).known().clamp(1, MAX_HEAP + 1) - 1;
        // In the blocks panel, the arrow keys skip collapsed copies.
        let find_collapsed_range = |x: u64| {
            let columns =
                context.sections().iter().flat_map(|s| &s.groups).flat_map(|g| &g.columns);
            let mut collapsed_ranges =
                columns.filter(|column| matches!(column, Column::Copies { .. })).map(Column::heaps);
            collapsed_ranges.find(|heaps| canvas == Canvas::Folded && heaps.contains(&x))
        };
        let destination = match (key, selected) {
            (ZoomIn | ZoomOut | Fit, _) => {
                self.apply_zoom(key.to_zoom()?, context);
                return Some(());
            }
            (PanLeft | PanRight, _) => {
                self.viewport.pan(if key == PanLeft { -0.5 } else { 0.5 }, bounds);
                return Some(());
            }
            (Escape, Some(_)) => {
                self.clear_selection(context);
                return Some(());
            }
            (Home, _) => make_position(0),
            (End, _) => make_position(last_heap.min(bounds.full_len - 1)),
            (ArrowLeft | ArrowRight, None) => make_position(visible.start),
            (ArrowLeft, Some(Position { heap: x, .. })) => {
                let x = x.saturating_sub(1).min(last_heap);
                make_position(find_collapsed_range(x).map_or(x, |hidden| hidden.start - 1))
            }
            (ArrowRight, Some(Position { heap: x, .. })) => make_position(
                find_collapsed_range(x + 1).map_or(x + 1, |hidden| hidden.end).min(last_heap),
            ),
            (ArrowUp, Some(Position { strip: Strip::G1, heap: x })) => {
                Position { strip: Strip::G0, heap: x }
            }
            (ArrowDown, Some(Position { strip: Strip::G0, heap: x })) if rule.has_pass() => {
                Position { strip: Strip::G1, heap: x }
            }
            _ => return None,
        };
        self.pin_cell(destination, context);
        self.viewport.scroll_into_view(destination.heap, bounds);
        Some(())
    }
}
