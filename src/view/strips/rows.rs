//! The Rows panel: its row width, viewport, actions and gestures.

use super::StripsView;
use crate::figure::strips::{MAX_VISIBLE_CELLS, VisibleRows};
use crate::game::{MAX_HEAP, Position};
use crate::view::context::ViewContext;
use crate::view::controls::Controls;
use crate::view::fields::{
    Field, ParseResult, STEP_CHOICES, make_field, parse_choice, parse_number_in_range,
};
use crate::view::gesture::{Gesture, GestureResponse, Keystroke, ZOOM_CHOICES, Zoom};
use crate::view::viewport::{GridBounds, GridViewport, Viewport, ViewportBounds, parse_viewport};
use std::ops::Range;

/// The minimum number of visible columns or rows when zoomed in.
const MIN_VISIBLE_COUNT: u64 = 14;
/// The maximum number of visible columns. Wider rows scroll horizontally.
pub(super) const MAX_VISIBLE_COLUMNS: u64 = 8192;
/// The maximum number of visible rows, about one per pixel.
const MAX_VISIBLE_ROWS: u64 = 600;
/// The maximum number of visible rows wider than [`MAX_VISIBLE_COLUMNS`]. Each is read separately,
/// which is slow.
const MAX_VISIBLE_WIDE_ROWS: u64 = 100;

/// A change to the Rows panel.
pub enum RowsAction {
    /// Sets the number of heaps per row. `None` selects the automatic width.
    SetWidth(Option<u64>),
    StepWidth(i64),
    SetColumns(Viewport),
    SetRows(Viewport),
    Zoom(Zoom),
}

impl RowsAction {
    pub fn parse(key: &str, value: &str, controls: &Controls) -> ParseResult<Self> {
        Ok(Some(match key {
            "wrap" if value.is_empty() => Self::SetWidth(None),
            "wrap" => Self::SetWidth(Some(parse_number_in_range(key, value, 1..=MAX_HEAP, "")?)),
            "step:wrap" => Self::StepWidth(parse_choice(key, value, STEP_CHOICES)?),
            "wrap-columns" => Self::SetColumns(parse_viewport(key, value, controls)?),
            "wrap-rows" => Self::SetRows(parse_viewport(key, value, controls)?),
            "wrap-zoom" => Self::Zoom(parse_choice(key, value, ZOOM_CHOICES)?),
            _ => return Ok(None),
        }))
    }
}

/// The settings of the Rows panel.
#[derive(Clone, Debug, Default)]
pub struct RowsState {
    /// The number of heaps per row, or `None` for the automatic width.
    pub requested_width: Option<u64>,
    /// The default viewport follows the pinned heap, whose row is unknown until the game is
    /// analysed.
    pub viewport: GridViewport,
    /// The row width with which `viewport` was last displayed.
    last_width: Option<u64>,
}

impl RowsState {
    pub fn collect_fields(&self) -> [Field; 3] {
        [
            make_field(
                "wrap",
                self.requested_width.map(|width| width.to_string()).unwrap_or_default(),
            ),
            make_field("wrap-columns", self.viewport.columns.to_field_value()),
            make_field("wrap-rows", self.viewport.rows.to_field_value()),
        ]
    }
}

/// Returns a viewport on the rows that contain `heaps`, at `width` heaps per row.
///
/// # Panics
///
/// If `width` is 0.
pub fn make_rows_viewport(heaps: &Range<u64>, width: u64) -> Viewport {
    Viewport::from_range(heaps.start / width..heaps.end.div_ceil(width))
}

impl StripsView {
    pub(super) fn resolve_row_width(&self, context: ViewContext) -> u64 {
        self.rows_state
            .requested_width
            .unwrap_or_else(|| self.initial_view.get_row_width(&self.create_renderer(context)))
    }

    fn compute_grid_bounds(&self, context: ViewContext) -> GridBounds {
        let (width, heaps) = (self.resolve_row_width(context), self.compute_bounds(context));
        let max_columns = width.min(MAX_VISIBLE_COLUMNS);
        // Rows that cannot fit start zoomed in, so that their cells are distinguishable.
        let initial_columns = if width > MAX_VISIBLE_COLUMNS { 120 } else { width };
        let column_bounds = ViewportBounds {
            full_len: width,
            initial_len: initial_columns,
            known_len: width,
            min_visible_len: MIN_VISIBLE_COUNT,
            max_visible_len: max_columns,
        };
        let visible_columns = self.rows_state.viewport.columns.visible_cells(column_bounds);
        let max_visible_len = if width > MAX_VISIBLE_COLUMNS {
            (MAX_VISIBLE_CELLS / (visible_columns.end - visible_columns.start))
                .min(MAX_VISIBLE_WIDE_ROWS)
        } else {
            (MAX_VISIBLE_CELLS / width).min(MAX_VISIBLE_ROWS)
        };
        let known_len = heaps.reachable_len().div_ceil(width);
        let full_len = heaps.full_len.div_ceil(width).max(MIN_VISIBLE_COUNT).min(known_len);
        let initial_len =
            (initial_columns * 2 / 3).max(MIN_VISIBLE_COUNT).min(full_len).min(max_visible_len);
        GridBounds {
            columns: column_bounds,
            rows: ViewportBounds {
                full_len,
                initial_len,
                known_len,
                min_visible_len: MIN_VISIBLE_COUNT,
                max_visible_len,
            },
        }
    }

    /// The column and the row of the pinned heap.
    fn locate_pinned(&self, context: ViewContext) -> Option<(u64, u64)> {
        let (heap, width) = (self.pinned_heap?, self.resolve_row_width(context));
        Some((heap % width, heap / width))
    }

    /// The stored viewport, or for the default one a viewport that contains the pinned heap.
    fn resolve_viewport(&self, context: ViewContext) -> GridViewport {
        let mut viewport = self.rows_state.viewport.clone();
        if let Some((column, row)) = self.locate_pinned(context).filter(|_| viewport.is_default()) {
            viewport.scroll_into_view(column, row, self.compute_grid_bounds(context));
        }
        viewport
    }

    pub(super) fn visible_rows(&self, context: ViewContext) -> VisibleRows {
        let (columns, rows) =
            self.resolve_viewport(context).visible_cells(self.compute_grid_bounds(context));
        VisibleRows { row_width: self.resolve_row_width(context), columns, rows }
    }

    /// Whether the panel is visible and displays the requested game.
    fn has_current_rows(&self, context: ViewContext) -> bool {
        self.shows_rows(context) && !context.controls.is_stale()
    }

    /// Stores the resolved viewport, so that the rows do not move when the pinned heap changes.
    pub(super) fn freeze_rows(&mut self, context: ViewContext) {
        if self.has_current_rows(context) {
            self.rows_state.viewport = self.resolve_viewport(context);
        }
    }

    /// Scrolls the rows until `heap` is visible. Hidden or stale rows are reset instead, so that
    /// they open on the pinned heap.
    pub(super) fn reveal_in_rows(&mut self, heap: u64, context: ViewContext) {
        if self.has_current_rows(context) {
            self.freeze_rows(context);
            let (width, bounds) =
                (self.resolve_row_width(context), self.compute_grid_bounds(context));
            self.rows_state.viewport.scroll_into_view(heap % width, heap / width, bounds);
        } else {
            self.rows_state.viewport = GridViewport::default();
        }
    }

    /// Resets the viewport to the pinned heap when the automatic row width changes with the game or
    /// its analysis.
    pub(super) fn track_row_width(&mut self, context: ViewContext) {
        if self.has_current_rows(context) {
            let width = self.resolve_row_width(context);
            let last_width = self.rows_state.last_width.replace(width);
            if self.pinned_heap.is_some() && last_width.is_some_and(|last| last != width) {
                self.rows_state.viewport = GridViewport::default();
            }
        }
    }

    pub(super) fn apply_rows_action(&mut self, action: RowsAction, context: ViewContext) {
        match action {
            RowsAction::SetWidth(width) => self.set_row_width(width, context),
            RowsAction::StepWidth(increment) => {
                let width = self.resolve_row_width(context).saturating_add_signed(increment);
                self.set_row_width(Some(width.clamp(1, MAX_HEAP)), context);
            }
            RowsAction::SetColumns(viewport) => self.rows_state.viewport.columns = viewport,
            RowsAction::SetRows(viewport) => self.rows_state.viewport.rows = viewport,
            RowsAction::Zoom(zoom) => {
                let (pinned, bounds) =
                    (self.locate_pinned(context), self.compute_grid_bounds(context));
                self.freeze_rows(context);
                self.rows_state.viewport.apply_zoom(zoom, pinned, (0.0, 0.0), bounds);
            }
        }
    }

    /// Sets the row width. The pinned heap stays visible if it was visible; otherwise the first
    /// visible heap does.
    fn set_row_width(&mut self, width: Option<u64>, context: ViewContext) {
        self.rows_state.last_width = None;
        // While a link is opening, the displayed game is stale and the link's viewport already
        // matches `width`.
        if context.controls.is_stale() {
            return self.rows_state.requested_width = width;
        }
        let is_scrolled = self.rows_state.viewport.rows.requested().is_some();
        let first_heap = is_scrolled.then(|| self.visible_rows(context)).and_then(|visible| {
            let is_visible = |(x, y)| visible.columns.contains(&x) && visible.rows.contains(&y);
            (!self.locate_pinned(context).is_some_and(is_visible))
                .then(|| visible.heap_range().start)
        });
        self.rows_state = RowsState { requested_width: width, ..RowsState::default() };
        if let Some(row) = first_heap
            .map(|first_heap| first_heap / self.resolve_row_width(context))
            .filter(|&row| row > 0)
        {
            let row_count = self.compute_grid_bounds(context).rows.initial_len;
            self.rows_state.viewport.rows = Viewport::from_range(row..row + row_count);
        }
    }

    pub(super) fn handle_rows_gesture(
        &mut self,
        gesture: Gesture,
        context: ViewContext,
    ) -> GestureResponse {
        let (bounds, rows) = (self.compute_grid_bounds(context), self.visible_rows(context));
        let mut viewport = self.resolve_viewport(context);
        let is_handled = match (
            viewport.handle_gesture(gesture, self.locate_pinned(context), bounds),
            gesture,
        ) {
            (Some(has_moved), _) => {
                self.rows_state.viewport = viewport;
                self.hovered = self.hovered.filter(|_| !has_moved);
                has_moved
            }
            (_, Gesture::Key(key)) => self.handle_rows_keystroke(key, &rows, context).is_some(),
            _ => self.update_selection(gesture, |target| rows.position_at(target), context),
        };
        if is_handled { GestureResponse::Handled } else { GestureResponse::Ignored }
    }

    fn handle_rows_keystroke(
        &mut self,
        key: Keystroke,
        rows: &VisibleRows,
        context: ViewContext,
    ) -> Option<()> {
        let (selected, bounds) =
            (self.create_renderer(context).selected, self.compute_bounds(context));
        let heap = match (key, selected) {
            (Keystroke::Escape, Some(_)) => {
                self.clear_selection(context);
                return Some(());
            }
            (Keystroke::Home, _) => 0,
            (Keystroke::End, _) => bounds.full_len - 1,
            (_, None) => key.to_direction().map(|_| rows.heap_range().start)?,
            (_, Some(selected)) => {
                let (right, up) = key.to_direction()?;
                let destination =
                    selected.heap.checked_add_signed(right - up * rows.row_width as i64);
                destination
                    .filter(|&destination| destination < bounds.reachable_len())
                    .unwrap_or(selected.heap)
            }
        };
        self.pin_cell(
            Position { strip: selected.map_or(self.pinned_strip, |cell| cell.strip), heap },
            context,
        );
        Some(())
    }
}
