//! The Two heaps view: the grid of G(x,y,1) for the displayed game.

mod action;
mod default_cell;
mod exports;
mod gestures;
mod inspector;

pub use action::TwoHeapsAction;

use super::context::ViewContext;
use super::fields::{CHECKBOX_CHOICES, Field, MenuHtml, get_choice_name, make_field};
use super::gesture::{Canvas, Gesture, GestureResponse};
use super::viewport::{GridBounds, GridViewport, ViewportBounds};
use super::views::View;
use crate::figure::Figure;
use crate::figure::two_heaps::TwoHeapsRenderer;
use crate::game::Game;
use crate::task::Task;
use crate::theory::TwoHeaps;
use default_cell::find_default_cell;
use maud::{Markup, html};

const DEFAULT_SIZE: u64 = 100;
/// The maximum number of visible columns or rows. More would blend into one colour, and take over a
/// frame to draw.
const MAX_VISIBLE_COUNT: u64 = 1000;

pub struct TwoHeapsView {
    size: u64,
    /// Whether to show only where the pass changes the winner.
    only_winner_changes: bool,
    viewport: GridViewport,
    /// The x and y of the pinned cell. If it is `None`, a default cell is selected.
    pinned: Option<(u64, u64)>,
    hovered: Option<(u64, u64)>,
    /// The last completed grid. It stays displayed until the next one completes.
    completed_grid: Option<TwoHeaps>,
    /// The game, the size and the task of the grid being computed.
    pending_grid: Option<(Game, u64, Task<TwoHeaps>)>,
}

impl Default for TwoHeapsView {
    fn default() -> Self {
        Self {
            size: DEFAULT_SIZE,
            only_winner_changes: false,
            viewport: GridViewport::default(),
            pinned: None,
            hovered: None,
            completed_grid: None,
            pending_grid: None,
        }
    }
}

/// Returns the viewport bounds of a `size` × `size` grid.
fn compute_grid_bounds(size: u64) -> GridBounds {
    let max_visible_len = size.min(MAX_VISIBLE_COUNT);
    let axis = ViewportBounds {
        full_len: size,
        initial_len: max_visible_len,
        known_len: size,
        min_visible_len: 10,
        max_visible_len,
    };
    GridBounds { columns: axis, rows: axis }
}

impl TwoHeapsView {
    /// Returns the completed grid if it matches the displayed game and the requested size.
    fn get_current_grid(&self, context: ViewContext) -> Result<&TwoHeaps, &'static str> {
        let requested = (context.displayed.analysis.game(), self.size);
        let heaps =
            self.completed_grid.as_ref().filter(|heaps| (heaps.game(), heaps.size()) == requested);
        heaps.ok_or("the grid is still being computed.")
    }

    fn create_renderer<'a>(
        &self,
        heaps: &'a TwoHeaps,
        context: ViewContext,
    ) -> TwoHeapsRenderer<'a> {
        let (columns, rows) = self.viewport.visible_cells(compute_grid_bounds(heaps.size()));
        let cell = self
            .hovered
            .or(self.pinned)
            .unwrap_or_else(|| find_default_cell(heaps, &columns, &rows));
        let selected = Some(cell).filter(|&(x, y)| x.max(y) < heaps.size());
        let only_winner_changes = self.only_winner_changes && heaps.game().pass_rule().has_pass();
        TwoHeapsRenderer {
            heaps,
            colouring: context.colouring,
            only_winner_changes,
            columns,
            rows,
            selected,
        }
    }
}

impl View for TwoHeapsView {
    fn collect_fields(&self, _: ViewContext) -> Vec<Field> {
        vec![
            make_field("size", self.size),
            make_field("pass-changes", get_choice_name(self.only_winner_changes, CHECKBOX_CHOICES)),
            make_field("x-range", self.viewport.columns.to_field_value()),
            make_field("y-range", self.viewport.rows.to_field_value()),
            make_field("heaps", self.pinned.map(|(x, y)| format!("{x}-{y}")).unwrap_or_default()),
        ]
    }

    fn render_menus(&self) -> Vec<MenuHtml> {
        Vec::new()
    }

    fn collect_transient_fields(&self, _: ViewContext) -> Vec<Field> {
        vec![make_field(
            "computed",
            self.pending_grid.as_ref().map_or(0.0, |pending| pending.2.progress()),
        )]
    }

    fn step(&mut self, context: ViewContext) -> bool {
        let (game, size) = (context.displayed.analysis.game(), self.size);
        if self.get_current_grid(context).is_ok() {
            self.pending_grid = None;
            return false;
        }
        self.pending_grid.take_if(|pending| (&pending.0, pending.1) != (game, size));
        let (.., task) = self.pending_grid.get_or_insert_with(|| {
            (
                game.clone(),
                size,
                TwoHeaps::create_task(game.clone(), size)
                    .expect("size is in 1..=TwoHeaps::MAX_SIZE"),
            )
        });
        if let Some(heaps) = task.step() {
            (self.completed_grid, self.pending_grid) = (Some(heaps), None);
        }
        self.pending_grid.is_some()
    }

    fn render_slots(&self, context: ViewContext) -> Vec<(&'static str, Markup)> {
        let has_pass = context.displayed.analysis.game().pass_rule().has_pass();
        let intro = html! {
            "A move takes stones from either of two heaps, " var { "x" } " and " var { "y" }
            @if has_pass { ", and the whole game has one pass" }
            ". Whoever cannot move loses. Nothing is claimed beyond the grid."
        };
        let changes = html! {
            @if has_pass {
                label.switch { input type="checkbox" name="pass-changes"; "only where the pass changes the winner" }
            }
        };
        let card = match self.get_current_grid(context) {
            Ok(heaps) => {
                inspector::render_card(&self.create_renderer(heaps, context), context.theme)
            }
            Err(_) => html! {
                p { "Computing the grid " progress name="computed" aria-label="Share computed" {} }
            },
        };
        vec![("heaps-intro", intro), ("heaps-changes", changes), ("heaps-inspector", card)]
    }

    fn draw_canvas(&self, canvas: Canvas, figure: &mut Figure, context: ViewContext) {
        if let (Canvas::Heaps, Some(heaps)) = (canvas, &self.completed_grid) {
            self.create_renderer(heaps, context).draw(figure);
        }
    }

    fn handle_gesture(
        &mut self,
        _: Canvas,
        gesture: Gesture,
        context: ViewContext,
    ) -> GestureResponse {
        if self.apply_gesture(gesture, context) == Some(true) {
            GestureResponse::Handled
        } else {
            GestureResponse::Ignored
        }
    }
}
