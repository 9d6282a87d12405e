//! The actions of the Strips view.

use super::rows::RowsAction;
use super::{
    ARCS_CHOICES, DETAIL_CHOICES, DetailPanel, EXTENT_MENU, ExportExtent, LAYER_CHOICES,
    MARK_CHOICES, PANEL_MENU, Panel, STRIP_CHOICES, StripsView,
};
use crate::figure::strips::{Arcs, Layer};
use crate::game::{MAX_HEAP, Position, Strip};
use crate::theory::Mark;
use crate::view::context::ViewContext;
use crate::view::controls::Controls;
use crate::view::fields::{CHECKBOX_CHOICES, ParseResult, parse_choice, parse_number_field};
use crate::view::gesture::{ZOOM_CHOICES, Zoom};
use crate::view::viewport::{Viewport, parse_heap_range, parse_viewport};
use std::ops::Range;

/// A change to the [`StripsView`].
pub enum StripsAction {
    SetViewport(Viewport),
    Zoom(Zoom),
    SetScaleLocked(bool),
    SetArcs(Arcs),
    SetFilledLen(Option<u64>),
    SetDetail(DetailPanel),
    SetLayerVisible(Layer, bool),
    PinStrip(Strip),
    PinHeap(u64),
    ClearSelection,
    /// Navigates to `heaps`, unless the input was blank. A single heap is also pinned, in `strip`
    /// or else in the pinned strip.
    GoTo {
        heaps: Option<Range<u64>>,
        strip: Option<Strip>,
    },
    GoToNextMark(Mark),
    GoToPreviousMark(Mark),
    SetExportPanel(Panel),
    SetExportExtent(ExportExtent),
    Rows(RowsAction),
}

impl StripsAction {
    /// Heap expressions are evaluated at the parameter values of `controls`.
    pub fn parse(key: &str, value: &str, controls: &Controls) -> ParseResult<Self> {
        let parse_go_to = |strip| {
            parse_heap_range("x", value, controls)
                .map(|heaps| Self::GoTo { heaps: Some(heaps), strip })
        };
        Ok(Some(match key {
            "range" => Self::SetViewport(parse_viewport(key, value, controls)?),
            "zoom" => Self::Zoom(parse_choice(key, value, ZOOM_CHOICES)?),
            "lock" => Self::SetScaleLocked(parse_choice(key, value, CHECKBOX_CHOICES)?),
            "arcs" => Self::SetArcs(parse_choice(key, value, ARCS_CHOICES)?),
            "filled" if value.is_empty() => Self::SetFilledLen(None),
            "filled" => Self::SetFilledLen(Some(parse_number_field(key, value)?)),
            "detail" => Self::SetDetail(parse_choice(key, value, DETAIL_CHOICES)?),
            "strip" => Self::PinStrip(parse_choice(key, value, STRIP_CHOICES)?),
            "cell" if value.is_empty() => Self::ClearSelection,
            "cell" => Self::PinHeap(parse_number_field(key, value)?),
            "go" if value.is_empty() => Self::GoTo { heaps: None, strip: None },
            "go" => parse_go_to(None)?,
            "go-0" => parse_go_to(Some(Strip::G0))?,
            "go-1" => parse_go_to(Some(Strip::G1))?,
            "next" => Self::GoToNextMark(parse_choice(key, value, MARK_CHOICES)?),
            "previous" => Self::GoToPreviousMark(parse_choice(key, value, MARK_CHOICES)?),
            "panel" => Self::SetExportPanel(PANEL_MENU.parse_value(value)?),
            "extent" => Self::SetExportExtent(EXTENT_MENU.parse_value(value)?),
            _ => match parse_choice(key, key, LAYER_CHOICES) {
                Ok(layer) => {
                    Self::SetLayerVisible(layer, parse_choice(key, value, CHECKBOX_CHOICES)?)
                }
                Err(_) => return Ok(RowsAction::parse(key, value, controls)?.map(Self::Rows)),
            },
        }))
    }
}

impl StripsView {
    /// Fails if `action` navigates to a mark that does not exist.
    pub fn apply_action(
        &mut self,
        action: StripsAction,
        context: ViewContext,
    ) -> Result<(), String> {
        let analysis = &context.displayed.analysis;
        let get_marks = |mark: Mark| {
            let has_mark = analysis.game().marks().any(|kind| kind == mark);
            has_mark.then(|| analysis.marks(mark)).ok_or("This game has no marks of this kind.")
        };
        match action {
            StripsAction::SetViewport(viewport) => self.viewport = viewport,
            StripsAction::Zoom(zoom) => self.apply_zoom(zoom, context),
            StripsAction::SetScaleLocked(is_locked) => self.set_scale_locked(is_locked),
            StripsAction::SetArcs(arcs) => self.arcs = arcs,
            StripsAction::SetFilledLen(len) => self.filled_len = len,
            StripsAction::SetDetail(detail) => self.detail = detail,
            StripsAction::SetLayerVisible(layer, is_visible) => {
                self.hidden_layers[layer] = !is_visible
            }
            StripsAction::PinStrip(strip) => self.pinned_strip = strip,
            StripsAction::PinHeap(heap) => self.pinned_heap = Some(heap),
            StripsAction::ClearSelection => self.clear_selection(context),
            StripsAction::GoTo { heaps: None, .. } => {}
            StripsAction::GoTo { heaps: Some(heaps), .. } if heaps.end - heaps.start > 1 => {
                self.reveal_in_rows(heaps.start, context);
                self.viewport = Viewport::from_range(heaps);
            }
            StripsAction::GoTo { heaps: Some(heaps), strip } => {
                let strip = strip.unwrap_or(self.pinned_strip);
                self.go_to_cell(Position { strip, heap: heaps.start }, context);
            }
            StripsAction::GoToNextMark(mark) => {
                let heap = get_marks(mark)?.next(self.pinned_heap.map_or(0, |heap| heap + 1));
                self.go_to_mark(mark, heap, "next", context)?;
            }
            StripsAction::GoToPreviousMark(mark) => {
                let end = self.pinned_heap.unwrap_or_else(|| self.compute_bounds(context).full_len);
                self.go_to_mark(mark, get_marks(mark)?.previous(end), "previous", context)?;
            }
            StripsAction::SetExportPanel(panel) => self.export_panel = panel,
            StripsAction::SetExportExtent(extent) => self.export_extent = extent,
            StripsAction::Rows(action) => self.apply_rows_action(action, context),
        }
        Ok(())
    }

    /// Navigates to the `mark` at `heap`. Fails, naming `direction`, if no valid heap was found.
    fn go_to_mark(
        &mut self,
        mark: Mark,
        heap: Option<u64>,
        direction: &str,
        context: ViewContext,
    ) -> Result<(), String> {
        let heap = heap
            .filter(|&heap| heap <= MAX_HEAP)
            .ok_or_else(|| format!("No {direction} mark of this kind is known."))?;
        self.go_to_cell(Position { strip: mark.strip(), heap }, context);
        Ok(())
    }
}
