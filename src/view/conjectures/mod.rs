//! The Conjectures view: a sweep and a map for Conjectures 1 and 2, and grids for Conjecture 3.

mod action;
mod conjecture3;
mod explanation;
mod exports;
mod proofs;
mod sweep;
mod triple_details;

pub use action::ConjecturesAction;

use super::context::ViewContext;
use super::fields::{CHECKBOX_CHOICES, Field, Menu, MenuHtml, get_choice_name, make_field};
use super::gesture::{Canvas, Gesture, GestureResponse, Keystroke::Enter};
use super::link;
use super::views::View;
use crate::figure::{Figure, HitTarget, conjectures};
use crate::game::{Game, PassRule, Strip};
use crate::text::{math, text};
use crate::theory::Limit;
use crate::theory::conjectures::{Checker, Map, Property, Triple};
use conjecture3::Conjecture3Panel;
use maud::{Markup, Render, html};
pub use proofs::ProofFile;
use sweep::Sweep;
pub use sweep::sweep_layer;

/// The maximum s3 of the sweep and of the map.
const MAX_S3: u64 = conjectures::MAX_MAP_S3;
/// The maximum s3 at which the map repaints fast enough to draw a ring on hover.
const MAX_HOVER_RING_S3: u64 = 120;

const PROPERTY_MENU: Menu<Property> = Menu {
    key: "map",
    options: &[
        ("reverse-mex", Property::ReverseMex, "Reverse-mex"),
        ("condition-a", Property::ConditionA, "Condition (a)"),
        ("agreement", Property::Agreement, "Do the two agree?"),
        ("period", Property::Period, "Period"),
        ("period-divides", Property::PeriodDivides, "Period divides a sum"),
        ("preperiod", Property::Preperiod, "Pre-period"),
        ("pass-nonempty", Property::Pass(PassRule::Nonempty), "Pass, from any non-empty heap"),
        ("pass-movable", Property::Pass(PassRule::Movable), "Pass, only where a move exists"),
    ],
};
const EXPORT_CHART_MENU: Menu<bool> =
    Menu { key: "chart", options: &[("map", false, "Map"), ("grids", true, "Conjecture 3")] };

pub struct ConjecturesView {
    pub sweep: Sweep,
    map: Map,
    /// The requested s1 and s2 of the pinned triple. They are clamped below the map's s3 when read.
    pinned: (u64, u64),
    hovered: Option<Triple>,
    conjecture3: Conjecture3Panel,
    exports_grids: bool,
}

impl Default for ConjecturesView {
    fn default() -> Self {
        Self {
            sweep: Sweep {
                max_s3: 100,
                is_cancelled: false,
                layers: vec![Default::default(); MAX_S3 as usize + 1],
            },
            map: Map::new(Property::ReverseMex, 40),
            pinned: (8, 22),
            hovered: None,
            conjecture3: Conjecture3Panel::default(),
            exports_grids: false,
        }
    }
}

/// Builds the link fields that open `game` in the Strips view, at `cell` if it is `Some`.
fn build_strips_fields(game: &Game, cell: Option<(Strip, u64)>) -> Vec<Field> {
    let game = [
        make_field("view", "strips"),
        make_field("set", game),
        make_field("pass", game.pass_rule()),
    ];
    game.into_iter()
        .chain(cell.map(|(strip, x)| make_field(&format!("go-{}", strip as u8), x)))
        .collect()
}

fn render_game_link(game: &Game, cell: Option<(Strip, u64)>, text: impl Render) -> Markup {
    let link = link::encode(&build_strips_fields(game, cell));
    html! { a href=(link) data-name="follow" data-value=(link) { (text) } }
}

/// Returns the game of `triple`, and the cell that witnesses its classification under `property`.
fn find_witness(triple: Triple, property: Property) -> (Game, Option<(Strip, u64)>) {
    let rule = if let Property::Pass(rule) = property { rule } else { PassRule::default() };
    (triple.game(rule), property.classify(&mut Checker::new(Limit::DEFAULT), triple).1)
}

fn render_witness_link(triple: Triple, property: Property) -> Markup {
    let (game, cell) = find_witness(triple, property);
    let location = cell.map(|(_, x)| text![" at ", math!["x = ", x]]).unwrap_or_default();
    render_game_link(&game, cell, text![game, location])
}

impl ConjecturesView {
    fn pinned_triple(&self) -> Triple {
        let s2 = self.pinned.1.clamp(2, self.map.s3 - 1);
        Triple::new([self.pinned.0.clamp(1, s2 - 1), s2, self.map.s3])
            .expect("s1 < s2 < s3 after clamping")
    }

    fn selected_triple(&self) -> Triple {
        self.hovered.unwrap_or(self.pinned_triple())
    }

    fn pin_triple(&mut self, triple: Triple) {
        let [s1, s2, s3] = triple.moves();
        (self.pinned, self.hovered) = ((s1, s2), None);
        self.select_map(self.map.property, s3);
    }

    fn select_map(&mut self, property: Property, s3: u64) {
        if (property, s3) != (self.map.property, self.map.s3) {
            (self.map, self.hovered) = (Map::new(property, s3), None);
        }
    }

    fn handle_map_gesture(&mut self, gesture: Gesture) -> Option<GestureResponse> {
        let ([s1, s2, s3], property) = (self.selected_triple().moves(), self.map.property);
        let to_triple = |target: HitTarget| Triple::new([target.column, target.row, s3]);
        let triple = match gesture {
            Gesture::Hover(target) => {
                let before = std::mem::replace(&mut self.hovered, target.and_then(to_triple));
                return (before != self.hovered).then_some(GestureResponse::Handled);
            }
            Gesture::Select(target) => {
                let touched = to_triple(target?).filter(|&triple| self.hovered != Some(triple))?;
                self.pin_triple(touched);
                self.hovered = Some(touched);
                return Some(GestureResponse::Handled);
            }
            Gesture::Tap(target) | Gesture::Drag { target, .. } => to_triple(target?)?,
            Gesture::Key(Enter) => Triple::new([s1, s2, s3])?,
            Gesture::Key(key) => {
                let (right, up) = key.to_direction()?;
                Triple::new([s1.saturating_add_signed(right), s2.saturating_add_signed(up), s3])
                    .unwrap_or(self.pinned_triple())
            }
            Gesture::Zoom { .. } => return None,
        };
        self.pin_triple(triple);
        Some(match gesture {
            Gesture::Tap(_) | Gesture::Key(Enter) => {
                let (game, cell) = find_witness(triple, property);
                GestureResponse::Navigate(build_strips_fields(&game, cell))
            }
            _ => GestureResponse::Handled,
        })
    }
}

impl View for ConjecturesView {
    fn collect_fields(&self, _: ViewContext) -> Vec<Field> {
        vec![
            make_field("sweep", self.sweep.max_s3),
            make_field("sweeping", get_choice_name(!self.sweep.is_cancelled, CHECKBOX_CHOICES)),
            PROPERTY_MENU.to_field(self.map.property),
            make_field("s3", self.map.s3),
            make_field("triple", self.pinned_triple()),
            make_field(
                "clause",
                if self.conjecture3.is_expanded {
                    conjecture3::CLAUSE_MENU.get_name(self.conjecture3.clause)
                } else {
                    ""
                },
            ),
            EXPORT_CHART_MENU.to_field(self.exports_grids),
        ]
    }

    fn step(&mut self, _: ViewContext) -> bool {
        self.map.step() | self.conjecture3.step()
    }

    fn render_menus(&self) -> Vec<MenuHtml> {
        vec![
            PROPERTY_MENU.render_html(),
            conjecture3::CLAUSE_MENU.render_html(),
            EXPORT_CHART_MENU.render_html(),
        ]
    }

    fn render_slots(&self, context: ViewContext) -> Vec<(&'static str, Markup)> {
        let details = triple_details::render_details(self.selected_triple(), &self.map, context);
        let (game, cell) = find_witness(self.pinned_triple(), self.map.property);
        let open_link = render_game_link(&game, cell, text!["Open ", game, " in Strips"]);
        let slots = [
            ("sweep-status", self.sweep.render_status()),
            ("one-set", details),
            ("open-set", open_link),
            ("first-argument", proofs::render_conjecture1_outline()),
            ("second-argument", proofs::render_conjecture2_proof()),
        ];
        slots
            .into_iter()
            .chain(self.sweep.render_verdicts(self.map.property))
            .chain(self.conjecture3.render_slots())
            .collect()
    }

    fn collect_transient_fields(&self, _: ViewContext) -> Vec<Field> {
        vec![make_field("swept", self.sweep.progress())]
    }

    fn draw_canvas(&self, canvas: Canvas, figure: &mut Figure, context: ViewContext) {
        match (canvas, conjecture3::GRID_CANVASES.iter().position(|&id| id == canvas)) {
            (_, Some(part)) if self.conjecture3.is_expanded => {
                self.conjecture3.draw_grid(part, figure)
            }
            (Canvas::Map, _) => {
                let hovered = self.hovered.filter(|_| self.map.s3 <= MAX_HOVER_RING_S3);
                conjectures::draw_map(figure, &self.map, hovered.or(Some(self.pinned_triple())));
            }
            (Canvas::OneStrip, _) => triple_details::draw_triple_strip(
                self.selected_triple(),
                self.map.property,
                figure,
                context.colouring,
            ),
            (Canvas::Shares, _) => conjectures::draw_sweep_chart(
                figure,
                &self.sweep.layers,
                self.sweep.max_s3,
                &self.map,
            ),
            (Canvas::GridLegend, _) if self.conjecture3.is_expanded => {
                conjectures::draw_grid_legend(figure)
            }
            _ => {}
        }
    }

    fn handle_gesture(
        &mut self,
        canvas: Canvas,
        gesture: Gesture,
        _: ViewContext,
    ) -> GestureResponse {
        match (canvas, conjecture3::GRID_CANVASES.iter().position(|&id| id == canvas), gesture) {
            (_, Some(part), _) => self.conjecture3.handle_gesture(part, gesture),
            (Canvas::Map, ..) => {
                self.handle_map_gesture(gesture).unwrap_or(GestureResponse::Ignored)
            }
            (
                Canvas::Shares,
                _,
                Gesture::Tap(Some(target)) | Gesture::Drag { target: Some(target), .. },
            ) => {
                self.select_map(self.map.property, target.column);
                GestureResponse::Handled
            }
            _ => GestureResponse::Ignored,
        }
    }
}
