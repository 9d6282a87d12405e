//! Pointer and keyboard handling on the two-heap grid.

use super::{TwoHeapsView, compute_grid_bounds};
use crate::figure::HitTarget;
use crate::view::context::ViewContext;
use crate::view::gesture::{Gesture, Keystroke};

impl TwoHeapsView {
    /// Applies `gesture` and returns whether it had an effect, or `None` if it does not apply.
    pub(super) fn apply_gesture(&mut self, gesture: Gesture, context: ViewContext) -> Option<bool> {
        let size = self.completed_grid.as_ref()?.size();
        if let Some(has_moved) =
            self.viewport.handle_gesture(gesture, self.pinned, compute_grid_bounds(size))
        {
            self.hovered = self.hovered.filter(|_| !has_moved);
            return Some(has_moved);
        }
        let before = (self.pinned, self.hovered);
        let to_cell = |target: HitTarget| (target.column, target.row);
        match gesture {
            Gesture::Hover(target) => self.hovered = target.map(to_cell),
            Gesture::Tap(target) => {
                self.pinned = target.map(to_cell).filter(|&cell| Some(cell) != self.pinned);
                self.hovered = None;
            }
            Gesture::Key(Keystroke::Escape) => (self.pinned, self.hovered) = (None, None),
            Gesture::Key(key) => {
                let (x, y) = self.find_target_cell(key, context)?;
                (self.pinned, self.hovered) = (Some((x, y)), None);
                self.viewport.scroll_into_view(x, y, compute_grid_bounds(size));
                return Some(true);
            }
            _ => {}
        }
        Some((self.pinned, self.hovered) != before)
    }

    /// Returns the cell that `key` selects.
    fn find_target_cell(&self, key: Keystroke, context: ViewContext) -> Option<(u64, u64)> {
        let renderer = self.create_renderer(self.completed_grid.as_ref()?, context);
        let last_heap = renderer.heaps.size() - 1;
        let add_clamped = |heap: u64, delta: i64| heap.saturating_add_signed(delta).min(last_heap);
        match (key, renderer.selected) {
            (Keystroke::Home, _) => Some((0, 0)),
            (Keystroke::End, _) => Some((last_heap, last_heap)),
            (_, None) => key.to_direction().map(|_| (renderer.columns.start, renderer.rows.start)),
            (_, Some((x, y))) => {
                key.to_direction().map(|(right, up)| (add_clamped(x, right), add_clamped(y, -up)))
            }
        }
    }
}
