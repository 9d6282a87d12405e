//! The actions of the Two heaps view.

use super::{TwoHeapsView, compute_grid_bounds};
use crate::theory::TwoHeaps;
use crate::view::context::ViewContext;
use crate::view::controls::Controls;
use crate::view::fields::{
    CHECKBOX_CHOICES, ParseResult, parse_choice, parse_number_field, parse_number_in_range,
};
use crate::view::gesture::{ZOOM_CHOICES, Zoom};
use crate::view::viewport::{GridViewport, Viewport, parse_viewport};

/// A change to the [`TwoHeapsView`].
pub enum TwoHeapsAction {
    SetSize(u64),
    SetOnlyWinnerChanges(bool),
    SetColumns(Viewport),
    SetRows(Viewport),
    Zoom(Zoom),
    PinCell { x: u64, y: u64 },
    ClearSelection,
}

impl TwoHeapsAction {
    /// Heap expressions are evaluated at the parameter values of `controls`.
    pub fn parse(key: &str, value: &str, controls: &Controls) -> ParseResult<Self> {
        Ok(Some(match key {
            "size" => Self::SetSize(parse_number_in_range(key, value, 1..=TwoHeaps::MAX_SIZE, "")?),
            "pass-changes" => {
                Self::SetOnlyWinnerChanges(parse_choice(key, value, CHECKBOX_CHOICES)?)
            }
            "x-range" => Self::SetColumns(parse_viewport(key, value, controls)?),
            "y-range" => Self::SetRows(parse_viewport(key, value, controls)?),
            "heaps-zoom" => Self::Zoom(parse_choice(key, value, ZOOM_CHOICES)?),
            "heaps" if value.is_empty() => Self::ClearSelection,
            "heaps" => {
                let (x, y) = value.split_once('-').ok_or("heaps must be x and y, such as 14-3")?;
                Self::PinCell { x: parse_number_field(key, x)?, y: parse_number_field(key, y)? }
            }
            _ => return Ok(None),
        }))
    }
}

impl TwoHeapsView {
    pub fn apply_action(&mut self, action: TwoHeapsAction, context: ViewContext) {
        match action {
            TwoHeapsAction::SetSize(size) => {
                // A new size resets the viewport, unless a link is opening and has already set it.
                if size != self.size && !context.controls.is_stale() {
                    self.viewport = GridViewport::default();
                }
                self.size = size;
            }
            TwoHeapsAction::SetOnlyWinnerChanges(is_enabled) => {
                self.only_winner_changes = is_enabled
            }
            TwoHeapsAction::SetColumns(viewport) => self.viewport.columns = viewport,
            TwoHeapsAction::SetRows(viewport) => self.viewport.rows = viewport,
            TwoHeapsAction::Zoom(zoom) => {
                self.viewport.apply_zoom(
                    zoom,
                    self.pinned,
                    (0.0, 0.0),
                    compute_grid_bounds(self.size),
                );
            }
            TwoHeapsAction::PinCell { x, y } => self.pinned = Some((x, y)),
            TwoHeapsAction::ClearSelection => (self.pinned, self.hovered) = (None, None),
        }
    }
}
