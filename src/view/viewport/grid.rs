//! A two-dimensional viewport.

use super::heaps::get_relative_position;
use super::line::{Viewport, ViewportBounds};
use crate::figure::Point;
use crate::view::gesture::{Gesture, Keystroke, Zoom};
use std::ops::Range;

/// The bounds of a grid's columns and rows.
#[derive(Clone, Copy, Debug)]
pub struct GridBounds {
    pub columns: ViewportBounds,
    pub rows: ViewportBounds,
}

/// A viewport for the columns and one for the rows, which zoom together.
#[derive(Clone, Debug, Default)]
pub struct GridViewport {
    pub columns: Viewport,
    pub rows: Viewport,
}

impl GridViewport {
    /// Whether it was neither zoomed nor panned.
    pub fn is_default(&self) -> bool {
        self.columns.is_default() && self.rows.is_default()
    }

    /// Returns the visible columns and rows.
    pub fn visible_cells(&self, bounds: GridBounds) -> (Range<u64>, Range<u64>) {
        (self.columns.visible_cells(bounds.columns), self.rows.visible_cells(bounds.rows))
    }

    /// Scrolls until the cell at `column` and `row` is visible: by one cell if that suffices,
    /// otherwise by centring it.
    pub fn scroll_into_view(&mut self, column: u64, row: u64, bounds: GridBounds) {
        let axes =
            [(&mut self.columns, column, bounds.columns), (&mut self.rows, row, bounds.rows)];
        for (viewport, cell, bounds) in axes {
            let Range { start, end } = viewport.visible_cells(bounds);
            if (start.saturating_sub(1)..=end).contains(&cell) {
                viewport.scroll_into_view(cell, bounds);
            } else {
                *viewport = Viewport::centred_on(cell, end - start);
            }
        }
    }

    /// Applies `zoom`. If the `selected` column and row are visible, zooms about them and keeps
    /// them visible. Otherwise zooms about `default_anchor`, in fractions of the width and height.
    pub fn apply_zoom(
        &mut self,
        zoom: Zoom,
        selected: Option<(u64, u64)>,
        default_anchor: Point,
        bounds: GridBounds,
    ) {
        let Some(factor) = zoom.factor() else { return *self = Self::default() };
        let (columns, rows) = self.visible_cells(bounds);
        let anchor = selected.and_then(|(x, y)| {
            get_relative_position(x, &columns).zip(get_relative_position(y, &rows))
        });
        self.zoom(factor, anchor.unwrap_or(default_anchor), bounds);
        // Rounding can push a cell at the edge out of the viewport.
        if let Some((column, row)) = anchor.and(selected) {
            self.scroll_into_view(column, row, bounds);
        }
    }

    /// Applies a pan or zoom `gesture` and returns whether it had an effect, or `None` for any
    /// other gesture. Keys zoom about the `selected` column and row.
    pub fn handle_gesture(
        &mut self,
        gesture: Gesture,
        selected: Option<(u64, u64)>,
        bounds: GridBounds,
    ) -> Option<bool> {
        let before = self.visible_cells(bounds);
        let delta = match gesture {
            Gesture::Drag { delta, .. } => (-delta.0, -delta.1),
            Gesture::Key(Keystroke::PanLeft) => (-0.5, 0.0),
            Gesture::Key(Keystroke::PanRight) => (0.5, 0.0),
            Gesture::Key(Keystroke::PanUp) => (0.0, -0.5),
            Gesture::Key(Keystroke::PanDown) => (0.0, 0.5),
            Gesture::Key(key) => {
                self.apply_zoom(key.to_zoom()?, selected, (0.5, 0.5), bounds);
                return Some(true);
            }
            Gesture::Zoom { factor, anchor } => {
                self.zoom(factor, anchor, bounds);
                return Some(true);
            }
            _ => return None,
        };
        self.columns.pan(delta.0, bounds.columns);
        self.rows.pan(delta.1, bounds.rows);
        // A scroll of less than one cell still counts as handled, or the browser would scroll the
        // page.
        let rows = &before.1;
        let has_room = delta.1 < 0.0 && rows.start > 0
            || delta.1 > 0.0 && rows.end < bounds.rows.reachable_len();
        Some(has_room || self.visible_cells(bounds) != before)
    }

    /// Zooms both axes by `factor`. When one axis reaches its limit, the other continues and the
    /// cells stretch. Zooming back first restores their initial aspect ratio.
    fn zoom(&mut self, factor: f64, anchor: Point, bounds: GridBounds) {
        let (columns, rows) = self.visible_cells(bounds);
        let (columns, rows) = (columns.end - columns.start, rows.end - rows.start);
        let compute_relative_len =
            |count: u64, bounds: ViewportBounds| count as f64 / bounds.initial_len as f64;
        let aspect_ratio =
            compute_relative_len(rows, bounds.rows) / compute_relative_len(columns, bounds.columns);
        let (is_flat, is_tall) = (aspect_ratio > 1.15, aspect_ratio < 1.0 / 1.15);
        let (hold_columns, hold_rows) = if factor > 1.0 {
            (
                is_flat && rows > bounds.rows.min_visible_len,
                is_tall && columns > bounds.columns.min_visible_len,
            )
        } else {
            (
                is_tall && rows < bounds.rows.initial_len,
                is_flat && columns < bounds.columns.initial_len,
            )
        };
        if !hold_columns {
            self.columns.zoom(factor, anchor.0, bounds.columns);
        }
        if !hold_rows {
            self.rows.zoom(factor, anchor.1, bounds.rows);
        }
    }
}
