//! Conjecture 3 on the page: each part's verdict for all a and n, and its grid of small cases.

use super::{build_strips_fields, render_game_link};
use crate::figure::{Figure, HitTarget, conjectures};
use crate::game::Strip;
use crate::text::{Text, math, text};
use crate::theory::conjectures::{Assertion, ClauseResult, Decision, Instance, Part};
use crate::view::fields::Menu;
use crate::view::gesture::{Canvas, Gesture, GestureResponse, Keystroke::Enter};
use crate::view::html::render_comma_list;
use maud::{Markup, html};

/// The maximum a and n of the grids.
const GRID_SIZE: (u64, u64) = (6, 12);
pub const GRID_CANVASES: [Canvas; 3] = [Canvas::GridA, Canvas::GridB, Canvas::GridC];
const PART_SLOTS: [[&str; 2]; 3] =
    [["part-a", "case-a"], ["part-b", "case-b"], ["part-c", "case-c"]];
pub const CLAUSE_MENU: Menu<Option<Assertion>> = Menu {
    key: "clause",
    options: &[
        ("all", None, "All clauses"),
        make_clause_option(Assertion::ReverseMex, "(35) reverse-mex of G(x,0)"),
        make_clause_option(Assertion::PassIdle, "(36) the pass is not needed"),
        make_clause_option(Assertion::ReverseMexWithPass, "(37) reverse-mex of G(x,1)"),
        make_clause_option(Assertion::InLoop, "In the loop"),
        make_clause_option(Assertion::BelowFour, "G(x,1) < 4"),
    ],
};

const fn make_clause_option(
    clause: Assertion,
    label: &'static str,
) -> (&'static str, Option<Assertion>, &'static str) {
    (clause.name(), Some(clause), label)
}

pub fn format_clause(clause: Assertion) -> Text {
    match clause {
        Assertion::ReverseMex => text!["(35) reverse-mex of ", Strip::G0],
        Assertion::PassIdle => "(36) the pass is not needed".into(),
        Assertion::ReverseMexWithPass => text!["(37) reverse-mex of ", Strip::G1],
        Assertion::InLoop => "in the loop".into(),
        Assertion::BelowFour => math!["G(x,1) < 4"],
    }
}

fn get_witness_cell(result: &ClauseResult) -> Option<(Strip, u64)> {
    Some((
        if result.clause == Assertion::ReverseMex { Strip::G0 } else { Strip::G1 },
        result.witness?,
    ))
}

#[derive(Default)]
pub struct Conjecture3Panel {
    /// Whether the grids and their tables are expanded. The verdicts are always displayed.
    pub is_expanded: bool,
    pub clause: Option<Assertion>,
    decisions: Vec<Decision>,
    /// The instances of each part, ordered by a and then n.
    pub grids: [Vec<Instance>; 3],
    /// The number of cells processed in each grid.
    processed_cell_count: u64,
    /// For each part, the a and n of the last hovered cell.
    last_hovered: [Option<(u64, u64)>; 3],
}

impl Conjecture3Panel {
    /// Decides one part, or computes one cell of each grid. Returns whether work remains.
    pub fn step(&mut self) -> bool {
        if let Some(part) = Part::ALL.get(self.decisions.len()) {
            self.decisions.push(part.decide());
        } else if !self.is_complete() {
            for (grid, part) in self.grids.iter_mut().zip(Part::ALL) {
                grid.extend(Instance::new(
                    part,
                    self.processed_cell_count / GRID_SIZE.1 + 1,
                    self.processed_cell_count % GRID_SIZE.1 + 1,
                ));
            }
            self.processed_cell_count += 1;
        }
        !self.is_complete()
    }

    pub fn is_complete(&self) -> bool {
        self.processed_cell_count == GRID_SIZE.0 * GRID_SIZE.1
    }

    fn find_instance(&self, part: usize, cell: (u64, u64)) -> Option<&Instance> {
        self.grids[part].iter().find(|instance| (instance.a, instance.n) == cell)
    }

    /// Returns the smallest instance in which `clause` fails, and its witness. `None` selects all
    /// clauses.
    fn find_first_failure(
        &self,
        part: usize,
        clause: Option<Assertion>,
    ) -> Option<(&Instance, (Strip, u64))> {
        self.grids[part]
            .iter()
            .find_map(|instance| Some((instance, instance.of(clause).find_map(get_witness_cell)?)))
    }

    fn selected_cell(&self, part: usize) -> (u64, u64) {
        let find_failing_cell = || {
            self.find_first_failure(part, self.clause).map(|(instance, _)| (instance.a, instance.n))
        };
        self.last_hovered[part].or_else(find_failing_cell).unwrap_or((1, 1))
    }

    /// Returns the cell that the link to `instance` opens: its witness or, if all clauses hold, its
    /// actual threshold.
    fn find_link_target(&self, instance: &Instance) -> Option<(Strip, u64)> {
        let threshold = instance.of(self.clause).filter_map(|result| result.true_from).max();
        instance.of(self.clause).find_map(get_witness_cell).or(threshold.map(|x| (Strip::G1, x)))
    }

    /// Formats a part's family and threshold.
    ///
    /// # Panics
    ///
    /// If `part` is not an index of `Part::ALL`.
    pub fn format_heading(part: usize) -> Text {
        let Part { name, family, threshold: (slope, intercept), .. } = Part::ALL[part];
        text!["(", name, ") ", family, ", threshold ", math!["a(", slope, "n+", intercept, ")+1"]]
    }

    pub fn render_slots(&self) -> Vec<(&'static str, Markup)> {
        let render_part = |(part, [verdict, case]): (usize, [&'static str; 2])| {
            [
                (verdict, self.render_verdict(part)),
                (
                    case,
                    self.is_expanded.then(|| self.render_table(part)).flatten().unwrap_or_default(),
                ),
            ]
        };
        let toggle_button = html! {
            button name="clause" value=[(!self.is_expanded).then_some(CLAUSE_MENU.get_name(None))] aria-expanded=(self.is_expanded) {
                @if self.is_expanded { "Hide the grids" } @else { "Show the grids" }
            }
        };
        PART_SLOTS
            .into_iter()
            .enumerate()
            .flat_map(render_part)
            .chain([("fold-grids", toggle_button)])
            .collect()
    }

    fn render_verdict(&self, part: usize) -> Markup {
        html! {
            h3 { (Self::format_heading(part)) }
            @if let Some((instance, cell)) = self.find_first_failure(part, None) {
                p {
                    strong.bad { "✗ False as printed." } " Smallest witness: "
                    (render_game_link(&instance.game, Some(cell), text![instance.game, " at ", math!["x = ", cell.1]]))
                }
            }
            @match self.decisions.get(part).map(Decision::failing) {
                Some(Some(failing)) => p {
                    strong.good { "✓ Proved" } (text![" for every ", math!["a"], " and every ", math!["n"]])
                    @if !failing.is_empty() { " but " (render_comma_list(failing.iter().map(|n| math!["n = ", n]))) }
                },
                Some(None) => p { (text!["Not decided for all ", math!["a"], " and ", math!["n"]]) },
                None => {},
            }
        }
    }

    fn render_table(&self, part: usize) -> Option<Markup> {
        let instance @ Instance { a, n, game, .. } =
            self.find_instance(part, self.selected_cell(part))?;
        Some(html! {
            table {
                thead { tr { th { (text![math!["a = ", a], ", ", math!["n = ", n], ": "]) (render_game_link(game, self.find_link_target(instance), math![game])) } th { "true from" } th { "claimed" } th { "verdict" } } }
                @for result in &instance.outcomes {
                    tr {
                        th { (format_clause(result.clause)) }
                        td { @if let Some(x) = result.true_from { (x) } @else { "never" } }
                        td { (result.claimed_from) }
                        @match get_witness_cell(result) {
                            Some(cell) => td.bad { (render_game_link(game, Some(cell), html! { "fails at " (cell.1) })) },
                            None => td.good { "holds" },
                        }
                    }
                }
            }
        })
    }

    pub fn draw_grid(&self, part: usize, figure: &mut Figure) {
        conjectures::draw_grid(
            figure,
            &self.grids[part],
            self.clause,
            Some(self.selected_cell(part)),
        );
    }

    pub fn handle_gesture(&mut self, part: usize, gesture: Gesture) -> GestureResponse {
        let (a, n) = self.selected_cell(part);
        let cell = match gesture {
            Gesture::Hover(Some(HitTarget { row, column }))
            | Gesture::Select(Some(HitTarget { row, column }))
            | Gesture::Tap(Some(HitTarget { row, column })) => Some((row, column)),
            Gesture::Key(Enter) => Some((a, n)),
            Gesture::Key(key) => key.to_direction().map(|(right, up)| {
                (
                    a.saturating_add_signed(-up).clamp(1, GRID_SIZE.0),
                    n.saturating_add_signed(right).clamp(1, GRID_SIZE.1),
                )
            }),
            _ => None,
        };
        let Some(instance) = cell.and_then(|cell| self.find_instance(part, cell)) else {
            return GestureResponse::Ignored;
        };
        let response = match gesture {
            Gesture::Tap(_) | Gesture::Key(Enter) => GestureResponse::Navigate(
                build_strips_fields(&instance.game, self.find_link_target(instance)),
            ),
            Gesture::Hover(_) | Gesture::Select(_) if cell == self.last_hovered[part] => {
                GestureResponse::Ignored
            }
            _ => GestureResponse::Handled,
        };
        self.last_hovered[part] = cell;
        response
    }
}
