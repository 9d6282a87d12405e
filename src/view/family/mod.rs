//! The Family view: a figure of the family, the theorem for all n, and the proof; or the region
//! around one game.

mod action;
mod collapsible;
mod exports;
mod guesses;
mod region;
mod stack;
mod statement;
mod summary;

pub use action::FamilyAction;

use super::context::ViewContext;
use super::fields::{Field, Menu, MenuHtml, make_field};
use super::gesture::{Canvas, Gesture, GestureResponse, Keystroke::*};
use super::views::View;
use crate::figure::family::FamilyRenderer;
use crate::figure::{Figure, Rect};
use crate::game::Strip;
use collapsible::ExpandedParts;
use maud::Markup;
use region::RegionPanel;
use stack::{Stack, StackLoader};

const STRIP_MENU: Menu<Strip> = Menu {
    key: "stack",
    options: &[("1", Strip::G1, "G(x,1), with the pass"), ("0", Strip::G0, "G(x,0), without")],
};
const RESIDUE_CLASS_MENU: Menu<bool> = Menu {
    key: "rows",
    options: &[("class", false, "This residue class"), ("all", true, "All residue classes")],
};

pub struct FamilyView {
    strip: Strip,
    /// Whether the figure includes every n, or only the residue class of the slider's n.
    shows_all_classes: bool,
    /// The expanded step of the proof, if any.
    open_proof_step: Option<u64>,
    expanded_parts: ExpandedParts,
    hovered: Option<u64>,
    loader: StackLoader,
    /// At most one of `loader` and `region` has content.
    pub region: RegionPanel,
}

impl Default for FamilyView {
    fn default() -> Self {
        Self {
            strip: Strip::G1,
            shows_all_classes: false,
            open_proof_step: None,
            expanded_parts: ExpandedParts::default(),
            hovered: None,
            loader: StackLoader::default(),
            region: RegionPanel::default(),
        }
    }
}

impl FamilyView {
    fn create_renderer<'a>(&self, stack: &'a Stack, context: ViewContext) -> FamilyRenderer<'a> {
        let Stack { theorem, games, slider_n, n, .. } = stack;
        let strip = theorem.question.pass_rule.strip_for(self.strip);
        FamilyRenderer {
            theorem,
            games,
            colouring: context.colouring,
            n: *n,
            strip,
            highlighted: [Some(*slider_n), self.hovered],
        }
    }

    pub fn handle_family_change(&mut self) {
        self.hovered = None;
    }
}

/// Builds the link fields that open the game at `parameter` = `n` in the Strips view.
fn build_strips_fields(parameter: char, n: u64) -> Vec<Field> {
    vec![make_field("view", "strips"), make_field(&parameter.to_string(), n)]
}

impl View for FamilyView {
    fn collect_fields(&self, _: ViewContext) -> Vec<Field> {
        vec![
            STRIP_MENU.to_field(self.strip),
            RESIDUE_CLASS_MENU.to_field(self.shows_all_classes),
            make_field(
                "proof",
                self.open_proof_step.map(|step| step.to_string()).unwrap_or_default(),
            ),
            make_field("unfold", self.expanded_parts),
        ]
    }

    fn render_menus(&self) -> Vec<MenuHtml> {
        vec![STRIP_MENU.render_html(), RESIDUE_CLASS_MENU.render_html()]
    }

    fn step(&mut self, context: ViewContext) -> bool {
        if context.controls.is_region_requested() {
            self.loader = StackLoader::default();
            return self.region.step(context.controls, self.expanded_parts);
        }
        self.region = RegionPanel::default();
        self.loader.step(context.deriver, self.shows_all_classes)
    }

    fn render_slots(&self, context: ViewContext) -> Vec<(&'static str, Markup)> {
        let stack = self.loader.stack();
        let render_part = |html: &dyn Fn(&Stack) -> Markup| stack.map(html).unwrap_or_default();
        let is_proof_open = self.open_proof_step.is_some();
        let theorem = |stack: &Stack| {
            let (overview, parts) = (&stack.summary.overview, self.expanded_parts);
            statement::render_theorem(
                stack,
                &stack.theorem,
                overview,
                parts,
                is_proof_open,
                context.theme,
            )
        };
        let slots = [
            ("varied", statement::render_parameter_selector(context.controls)),
            ("deriving", statement::render_status(context.deriver, self.loader.is_busy())),
            ("theorem", render_part(&theorem)),
            (
                "without-pass",
                render_part(&|stack| {
                    guesses::render_theorem_without_pass(stack, self.expanded_parts, context.theme)
                }),
            ),
            ("guesses", render_part(&guesses::render_guesses)),
            ("cases", render_part(&statement::render_tables)),
            ("proof", render_part(&|stack| statement::render_proof(stack, self.open_proof_step))),
        ];
        slots.into_iter().chain(self.region.render_slots(context)).collect()
    }

    fn collect_transient_fields(&self, _: ViewContext) -> Vec<Field> {
        vec![make_field("derived", self.loader.progress)]
    }

    fn draw_canvas(&self, canvas: Canvas, figure: &mut Figure, context: ViewContext) {
        if canvas == Canvas::RegionMap {
            return self.region.draw_map(figure);
        }
        let Some(renderer) = self.loader.stack().map(|stack| self.create_renderer(stack, context))
        else {
            return;
        };
        let (width, theme) = (figure.layout.width, figure.layout.theme);
        match canvas {
            Canvas::Members => {
                renderer.draw_stack(figure, 0.0..width, 0.0);
                figure.height = renderer.stack_height();
                figure.draw_legend(&renderer.build_legend(theme));
            }
            Canvas::Growth => {
                figure.height = renderer.stack_height().clamp(260.0, 1.2 * width.max(260.0));
                renderer.draw_plot(figure, Rect::new(0.0..width, 0.0..figure.height));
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
        if canvas == Canvas::RegionMap {
            return self.region.handle_gesture(gesture);
        }
        let Some(Stack { theorem, games, n, .. }) = self.loader.stack() else {
            return GestureResponse::Ignored;
        };
        let current_n = self.hovered.unwrap_or(*n);
        let mut game_ns = games.iter().map(|game| game.0);
        let hovered = match gesture {
            Gesture::Tap(Some(target)) => {
                return GestureResponse::Navigate(build_strips_fields(
                    theorem.question.letter,
                    target.row,
                ));
            }
            Gesture::Key(Enter) => {
                return GestureResponse::Navigate(build_strips_fields(
                    theorem.question.letter,
                    current_n,
                ));
            }
            Gesture::Hover(target) | Gesture::Select(target) => target.map(|target| target.row),
            Gesture::Key(ArrowUp | ArrowLeft) => game_ns.rfind(|&n| n < current_n).or(self.hovered),
            Gesture::Key(ArrowDown | ArrowRight) => {
                game_ns.find(|&n| n > current_n).or(self.hovered)
            }
            _ => self.hovered,
        };
        if std::mem::replace(&mut self.hovered, hovered) == hovered {
            GestureResponse::Ignored
        } else {
            GestureResponse::Handled
        }
    }
}
