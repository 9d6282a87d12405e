//! The map of which sum the period divides, with the game's region outlined on it.

use super::solver::ParameterSolver;
use crate::figure::Figure;
use crate::figure::conjectures::{self, CellEdge, MAX_MAP_S3};
use crate::game::Family;
use crate::text::{Text, math, text};
use crate::theory::conjectures::{Map, Property, Triple};
use crate::theory::region::{RegionClaim, RegionQuestion};
use crate::view::controls::Controls;
use crate::view::fields::{Field, make_field};
use crate::view::gesture::{Gesture, GestureResponse, Keystroke};

/// Returns the moves of the requested game, if there are three.
pub fn find_three_moves(controls: &Controls) -> Option<[u64; 3]> {
    controls.build_game().ok()?.moves().try_into().ok()
}

/// Returns the requested game's triple, if it has one that fits on a map.
pub fn find_triple(controls: &Controls) -> Option<Triple> {
    find_three_moves(controls).filter(|moves| moves[2] <= MAX_MAP_S3).and_then(Triple::new)
}

pub struct RegionMap {
    pub grades: Map,
    game: Triple,
    family: Family,
    /// `None` if a triple does not determine the parameters, in which case there is no outline.
    solver: Option<ParameterSolver>,
    outline: Vec<CellEdge>,
    /// The triple that the arrow keys have selected.
    pub cursor: Option<Triple>,
}

impl RegionMap {
    /// Reuses the grades of `previous` if it has the same largest move as `game`.
    pub fn new(
        game: Triple,
        family: &Family,
        question: &RegionQuestion,
        previous: Option<Self>,
    ) -> Self {
        let s3 = game.moves()[2];
        let grades = previous.map(|map| map.grades).filter(|grades| grades.s3 == s3);
        Self {
            grades: grades.unwrap_or_else(|| Map::new(Property::PeriodDivides, s3)),
            game,
            family: family.clone(),
            solver: ParameterSolver::new(question),
            outline: Vec::new(),
            cursor: None,
        }
    }

    pub fn trace_outline(&mut self, claim: &RegionClaim) {
        if let Some(solver) = &self.solver {
            let s3 = self.grades.s3;
            self.outline =
                conjectures::trace_outline(s3, |s2| solver.list_row(&claim.constraints, s2, s3));
        }
    }

    /// Appends the map to `figure`, with a ring around `cursor`.
    pub fn draw(&self, figure: &mut Figure, cursor: Option<Triple>) {
        conjectures::draw_region_map(figure, &self.grades, &self.outline, self.game, cursor);
    }

    /// Formats the sentences that explain the dot, the outline and the axes.
    pub fn format_caption(&self) -> Text {
        let outline = match &self.solver {
            None => " The moves do not determine the letters, so no region is outlined.".into(),
            Some(_) if self.outline.is_empty() => Text::default(),
            Some(solver) => {
                let [s1, s2, s3] = [0, 1, 2]
                    .map(|index| math!["s", Text::index(index + 1), " = ", solver.moves[index]]);
                text![
                    " Its region is outlined, with ",
                    s1,
                    ", ",
                    s2,
                    " and ",
                    s3,
                    math![" = ", self.grades.s3],
                    "."
                ]
            }
        };
        text!["The large dot is ", math![self.game.to_string()], ".", outline]
    }

    pub fn handle_gesture(&mut self, gesture: Gesture) -> Option<GestureResponse> {
        let selected = self.cursor.unwrap_or(self.game);
        let [s1, s2, s3] = selected.moves();
        let destination = match gesture {
            Gesture::Tap(Some(target)) => Triple::new([target.column, target.row, s3])?,
            Gesture::Key(Keystroke::Enter) => selected,
            Gesture::Key(Keystroke::Escape) => {
                return self.cursor.take().map(|_| GestureResponse::Handled);
            }
            Gesture::Key(key) => {
                let (right, up) = key.to_direction()?;
                let moves = [s1.saturating_add_signed(right), s2.saturating_add_signed(up), s3];
                self.cursor = Triple::new(moves).or(self.cursor);
                return Some(GestureResponse::Handled);
            }
            _ => return None,
        };
        self.cursor = None;
        Some(GestureResponse::Navigate(self.build_destination_fields(destination)))
    }

    /// Builds the fields that request `triple`: the parameters' values if the family contains it, and
    /// otherwise a plain set.
    fn build_destination_fields(&self, triple: Triple) -> Vec<Field> {
        let solver = self.solver.as_ref().filter(|_| !self.family.parameters().is_empty());
        let bindings = solver
            .and_then(|solver| solver.find_bindings(triple))
            .filter(|bindings| self.family.find_unmet_condition(bindings).is_none());
        match bindings {
            Some(bindings) => bindings
                .iter()
                .map(|(parameter, value)| make_field(&parameter.to_string(), value))
                .collect(),
            None => vec![make_field("set", triple)],
        }
    }
}
