//! The Strips view: one game's two strips, to scale, and block by block or in rows.

mod action;
mod exports;
mod gestures;
mod initial_view;
mod inspector;
mod rows;
mod rows_controls;
mod summary;

pub use action::StripsAction;

use super::context::ViewContext;
use super::controls::DisplayedGame;
use super::fields::{CHECKBOX_CHOICES, Field, Menu, MenuHtml, get_choice_name, make_field};
use super::gesture::{Canvas, Gesture, GestureResponse, Zoom};
use super::html::{render_chip, render_value_chip};
use super::viewport::{Viewport, ViewportBounds, get_relative_position};
use super::views::View;
use crate::figure::strips::{Arcs, Layer, StripsRenderer};
use crate::figure::{Colouring, Figure, OUTCOME_LABELS};
use crate::game::{Position, Strip};
use crate::theory::Mark;
use enum_map::EnumMap;
use initial_view::InitialView;
use maud::{Markup, html};
use rows::{RowsState, make_rows_viewport};
use std::ops::Range;

/// The panels of an exported figure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Panel {
    /// As on the page: the strips to scale, above the blocks panel or the rows panel.
    #[default]
    Auto,
    /// The strips to scale, above the blocks panel.
    Both,
    /// The strips to scale.
    Scale,
    /// The strips block by block.
    Blocks,
    /// The strips wrapped into rows.
    Rows,
}

/// The heap range of an exported CSV or scale panel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ExportExtent {
    /// As on screen: the visible heaps, with the overview unless they are the full range.
    #[default]
    Auto,
    Whole,
    /// The visible heaps, without the overview.
    Visible,
}

/// The panel under the strips to scale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DetailPanel {
    /// Blocks, unless the game has no blocks and its sections are truncated.
    #[default]
    Auto,
    Blocks,
    Rows,
}

const DETAIL_CHOICES: &[(&str, DetailPanel)] =
    &[("auto", DetailPanel::Auto), ("blocks", DetailPanel::Blocks), ("rows", DetailPanel::Rows)];

const PANEL_MENU: Menu<Panel> = Menu {
    key: "panel",
    options: &[
        ("auto", Panel::Auto, "As on screen"),
        ("both", Panel::Both, "Scale and blocks"),
        ("scale", Panel::Scale, "To scale"),
        ("blocks", Panel::Blocks, "Block by block"),
        ("rows", Panel::Rows, "Rows"),
    ],
};
const EXTENT_MENU: Menu<ExportExtent> = Menu {
    key: "extent",
    options: &[
        ("auto", ExportExtent::Auto, "As on screen"),
        ("whole", ExportExtent::Whole, "Whole"),
        ("visible", ExportExtent::Visible, "Visible only"),
    ],
};
const ARCS_CHOICES: &[(&str, Arcs)] =
    &[("both", Arcs::Both), ("options", Arcs::Options), ("successors", Arcs::Successors)];
const STRIP_CHOICES: &[(&str, Strip)] = &[("0", Strip::G0), ("1", Strip::G1)];
const LAYER_CHOICES: &[(&str, Layer)] = &[
    ("preperiod", Layer::Preperiod),
    ("loop", Layer::Loop),
    ("blocks", Layer::Blocks),
    ("mismatches", Layer::Mismatches),
    ("pass-marks", Layer::Pass),
];
const MARK_CHOICES: &[(&str, Mark)] = &[
    ("mismatch-0", Mark::Mismatch(Strip::G0)),
    ("mismatch-1", Mark::Mismatch(Strip::G1)),
    ("pass", Mark::PassMatters),
];

pub struct StripsView {
    viewport: Viewport,
    /// Whether `viewport` keeps its heaps when a parameter changes, instead of fitting each game.
    is_scale_locked: bool,
    arcs: Arcs,
    /// The first heap that is drawn blank to scale, or `None` if all cells are filled.
    filled_len: Option<u64>,
    detail: DetailPanel,
    rows_state: RowsState,
    initial_view: InitialView,
    hidden_layers: EnumMap<Layer, bool>,
    /// The strip and the heap of the pinned cell, which a tap or a navigation selects.
    pinned_strip: Strip,
    pinned_heap: Option<u64>,
    hovered: Option<Position>,
    export_panel: Panel,
    export_extent: ExportExtent,
}

impl Default for StripsView {
    fn default() -> Self {
        Self {
            viewport: Viewport::default(),
            is_scale_locked: false,
            arcs: Arcs::default(),
            filled_len: None,
            detail: DetailPanel::default(),
            rows_state: RowsState::default(),
            initial_view: InitialView::default(),
            hidden_layers: EnumMap::default(),
            pinned_strip: Strip::G1,
            pinned_heap: None,
            hovered: None,
            export_panel: Panel::default(),
            export_extent: ExportExtent::default(),
        }
    }
}

impl StripsView {
    /// Creates a view that exports `panel` of `displayed`, with `heaps` visible and `wrap` heaps
    /// per row. `wrap` must not be 0.
    pub fn for_export(
        displayed: &DisplayedGame,
        panel: Panel,
        heaps: Option<Range<u64>>,
        wrap: Option<u64>,
    ) -> Self {
        let extent = match (&heaps, panel) {
            (Some(_), _) => ExportExtent::Visible,
            (None, Panel::Scale | Panel::Both) => ExportExtent::Whole,
            (None, _) => ExportExtent::Auto,
        };
        let mut view = Self { export_panel: panel, export_extent: extent, ..Self::default() };
        view.rows_state.requested_width = wrap;
        view.detail = if wrap.is_some() { DetailPanel::Rows } else { DetailPanel::Auto };
        if let Some(heaps) = heaps {
            if panel == Panel::Rows {
                let width = wrap.unwrap_or_else(|| displayed.analysis.row_width());
                view.rows_state.viewport.rows = make_rows_viewport(&heaps, width);
            }
            view.viewport = Viewport::from_range(heaps);
        }
        view
    }

    /// Resets the viewports and the selection, which refer to heaps of the previous family.
    pub fn handle_family_change(&mut self) {
        (self.viewport, self.rows_state, self.pinned_heap, self.hovered) = Default::default();
    }

    /// Whether the rows panel replaces the blocks panel.
    fn shows_rows(&self, context: ViewContext) -> bool {
        // A part of a very wide band is one flat colour, but its long runs fold into few columns.
        let analysis = &context.displayed.analysis;
        let is_too_wide =
            analysis.is_derived() && 2 * analysis.game().max_move() > rows::MAX_VISIBLE_COLUMNS;
        match self.detail {
            DetailPanel::Auto => {
                !is_too_wide && context.displayed.is_unstructured(context.colouring)
                    || self.export_panel == Panel::Rows
            }
            detail => detail == DetailPanel::Rows,
        }
    }

    fn create_renderer<'a>(&self, context: ViewContext<'a>) -> StripsRenderer<'a> {
        let pinned = self.pinned_heap.map(|x| Position { strip: self.pinned_strip, heap: x });
        let rule = context.displayed.analysis.game().pass_rule();
        let clamp_strip = |cell: Position| Position { strip: rule.strip_for(cell.strip), ..cell };
        let strips = StripsRenderer::new(
            &context.displayed.analysis,
            context.displayed.blocks.as_ref(),
            context.colouring,
        )
        .with_formulas(&context.displayed.formulas);
        StripsRenderer {
            hidden_layers: self.hidden_layers,
            selected: self.hovered.or(pinned).map(clamp_strip),
            arcs: self.arcs,
            filled_len: self.filled_len,
            ..strips
        }
    }

    fn compute_bounds(&self, context: ViewContext) -> ViewportBounds {
        let known_len = context.displayed.analysis.strip(Strip::G0).known();
        let strips = self.create_renderer(context);
        let (full_len, initial_len) =
            (strips.full_heap_range().end, self.initial_view.get_heap_count(&strips));
        ViewportBounds {
            full_len,
            initial_len,
            known_len,
            min_visible_len: 8,
            max_visible_len: u64::MAX,
        }
    }

    fn visible_heaps(&self, context: ViewContext) -> Range<u64> {
        self.viewport.visible_cells(self.compute_bounds(context))
    }

    /// Unlocking restores the initial viewport, which fits each game.
    fn set_scale_locked(&mut self, is_locked: bool) {
        if self.is_scale_locked && !is_locked {
            self.viewport = Viewport::default();
        }
        self.is_scale_locked = is_locked;
    }

    /// If the scale is locked, replaces a viewport that depends on the game by its explicit range.
    /// A link sets the lock before its game is analysed, so this waits for the final analysis.
    fn freeze_locked_viewport(&mut self, context: ViewContext) {
        let is_final = !context.controls.is_stale() && !context.displayed.analysis.is_provisional();
        if self.is_scale_locked && is_final && self.viewport.requested().is_none() {
            self.viewport = Viewport::from_range(self.visible_heaps(context));
        }
    }

    fn pin_cell(&mut self, cell: Position, context: ViewContext) {
        self.reveal_in_rows(cell.heap, context);
        (self.pinned_strip, self.pinned_heap, self.hovered) = (cell.strip, Some(cell.heap), None);
    }

    fn clear_selection(&mut self, context: ViewContext) {
        self.freeze_rows(context);
        (self.pinned_heap, self.hovered) = (None, None);
    }

    /// Pins `cell`, and zooms in on it far enough to display digits.
    fn go_to_cell(&mut self, cell: Position, context: ViewContext) {
        self.pin_cell(cell, context);
        self.viewport = Viewport::centred_on(
            cell.heap,
            ((context.window_width.min(2200.0) - 100.0) as u64 / 20).max(8),
        );
    }

    fn apply_zoom(&mut self, zoom: Zoom, context: ViewContext) {
        let Some(factor) = zoom.factor() else {
            return self.viewport = Viewport::fitted(self.compute_bounds(context));
        };
        let (bounds, visible) = (self.compute_bounds(context), self.visible_heaps(context));
        let anchor = self.pinned_heap.and_then(|x| get_relative_position(x, &visible));
        self.viewport.zoom(factor, anchor.unwrap_or(0.5), bounds);
        // Rounding can push a cell at the edge out of the viewport.
        if let Some(heap) = anchor.and(self.pinned_heap) {
            self.viewport.scroll_into_view(heap, bounds);
        }
    }
}

impl View for StripsView {
    fn collect_fields(&self, _: ViewContext) -> Vec<Field> {
        let mut fields = vec![
            make_field("range", self.viewport.to_field_value()),
            make_field("lock", get_choice_name(self.is_scale_locked, CHECKBOX_CHOICES)),
            make_field("arcs", get_choice_name(self.arcs, ARCS_CHOICES)),
            make_field("filled", self.filled_len.map(|len| len.to_string()).unwrap_or_default()),
            make_field("strip", get_choice_name(self.pinned_strip, STRIP_CHOICES)),
            make_field("cell", self.pinned_heap.map(|x| x.to_string()).unwrap_or_default()),
            PANEL_MENU.to_field(self.export_panel),
            EXTENT_MENU.to_field(self.export_extent),
            make_field("detail", get_choice_name(self.detail, DETAIL_CHOICES)),
        ];
        fields.extend(self.rows_state.collect_fields());
        fields.extend(LAYER_CHOICES.iter().map(|&(key, layer)| {
            make_field(key, get_choice_name(!self.hidden_layers[layer], CHECKBOX_CHOICES))
        }));
        fields
    }

    fn collect_transient_fields(&self, context: ViewContext) -> Vec<Field> {
        self.shows_rows(context)
            .then(|| make_field("wrap", self.resolve_row_width(context)))
            .into_iter()
            .collect()
    }

    fn render_menus(&self) -> Vec<MenuHtml> {
        vec![PANEL_MENU.render_html(), EXTENT_MENU.render_html()]
    }

    fn step(&mut self, context: ViewContext) -> bool {
        self.track_row_width(context);
        self.freeze_locked_viewport(context);
        false
    }

    fn render_slots(&self, context: ViewContext) -> Vec<(&'static str, Markup)> {
        let strips = self.create_renderer(context);
        let colours = strips.build_palette(context.theme).colours;
        let values = html! {
            @if context.colouring == Colouring::Outcome {
                @for ((letter, meaning), colour) in OUTCOME_LABELS.into_iter().zip(context.theme.outcome_colours()) {
                    span.aside { (render_chip(letter, colour)) " " (meaning) }
                }
            } @else {
                @for value in strips.iter_legend_values() { (render_value_chip(value, &colours)) }
                span.aside { "0: the player to move loses" }
            }
            @if let Some((colour, label)) = strips.build_blend_legend_entry(&self.visible_heaps(context), context.window_width, context.theme) {
                span.aside { i.swatch style={ "background:" (colour) } {} (label) }
            }
        };
        let shows_rows = self.shows_rows(context);
        let details = html! {
            button name="detail" value="blocks" aria-pressed=(!shows_rows) { "Block by block" }
            button name="detail" value="rows" aria-pressed=(shows_rows) { "Rows" }
        };
        let (note, controls) = match shows_rows {
            true => (
                summary::render_rows_note(context.displayed, context.colouring),
                self.render_rows_controls(context),
            ),
            false => (summary::render_blocks_note(context.displayed, context.colouring), html! {}),
        };
        vec![
            ("details", details),
            ("rows-controls", controls),
            ("summary", summary::render_summary(&strips, context.displayed)),
            ("values", values),
            (
                "inspector",
                inspector::render_card(&strips, self.pinned_heap.is_some(), context, &colours),
            ),
            ("blocks-note", note),
            ("findings", summary::render_findings(context.displayed)),
        ]
    }

    fn draw_canvas(&self, canvas: Canvas, figure: &mut Figure, context: ViewContext) {
        let (strips, visible) = (self.create_renderer(context), self.visible_heaps(context));
        match canvas {
            Canvas::Scale => StripsRenderer {
                has_fixed_layout: !context.displayed.bindings.is_empty(),
                ..strips
            }
            .draw_to_scale(figure, visible),
            // The overview would reveal the blank cells.
            Canvas::Overview if self.filled_len.is_some() => {}
            // A locked scale always has the overview, so the layout is stable while a slider moves.
            Canvas::Overview if self.is_scale_locked || visible != strips.full_heap_range() => {
                strips.draw_overview(figure, visible)
            }
            Canvas::Folded if !self.shows_rows(context) => {
                strips.draw_folded(figure, context.sections(), false)
            }
            Canvas::Wrapped if self.shows_rows(context) => {
                strips.draw_rows(figure, &self.visible_rows(context))
            }
            _ => {}
        }
    }

    fn handle_gesture(
        &mut self,
        canvas: Canvas,
        gesture: Gesture,
        context: ViewContext,
    ) -> GestureResponse {
        self.dispatch_gesture(canvas, gesture, context)
    }
}
