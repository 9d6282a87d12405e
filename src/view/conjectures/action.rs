//! The actions of the Conjectures view.

use super::conjecture3::CLAUSE_MENU;
use super::{ConjecturesView, EXPORT_CHART_MENU, MAX_S3, PROPERTY_MENU};
use crate::game::{Bindings, Family, PassRule};
use crate::theory::conjectures::{Assertion, Property, Triple};
use crate::view::fields::{CHECKBOX_CHOICES, ParseResult, parse_choice, parse_number_in_range};

/// A change to the [`ConjecturesView`].
pub enum ConjecturesAction {
    StartSweep {
        max_s3: u64,
    },
    SetSweepRunning(bool),
    SetMapProperty(Property),
    SetMapS3(u64),
    PinTriple(Triple),
    /// Expands the grids of Conjecture 3 for one clause, or for all clauses if `None`.
    ExpandGrids(Option<Assertion>),
    CollapseGrids,
    /// Selects whether exports contain the grids, which this also expands, or the map.
    SetExportsGrids(bool),
}

impl ConjecturesAction {
    pub fn parse(key: &str, value: &str) -> ParseResult<Self> {
        Ok(Some(match key {
            "sweep" => Self::StartSweep { max_s3: parse_s3(value)? },
            "sweeping" => Self::SetSweepRunning(parse_choice(key, value, CHECKBOX_CHOICES)?),
            "map" => Self::SetMapProperty(PROPERTY_MENU.parse_value(value)?),
            "s3" => Self::SetMapS3(parse_s3(value)?),
            "triple" => Self::PinTriple(parse_triple(value)?),
            "clause" if value.is_empty() => Self::CollapseGrids,
            "clause" => Self::ExpandGrids(CLAUSE_MENU.parse_value(value)?),
            "chart" => Self::SetExportsGrids(EXPORT_CHART_MENU.parse_value(value)?),
            _ => return Ok(None),
        }))
    }
}

fn parse_s3(text: &str) -> Result<u64, String> {
    parse_number_in_range(
        "s3",
        text,
        3..=MAX_S3,
        " here; the command “nimscope sweep” goes further",
    )
}

fn parse_triple(text: &str) -> Result<Triple, String> {
    let game =
        text.parse::<Family>().and_then(|set| set.game(&Bindings::new(), PassRule::default()));
    let moves = game.map_err(|error| error.to_string())?.moves().try_into().ok();
    let triple = moves.filter(|moves: &[u64; 3]| moves[2] <= MAX_S3).and_then(Triple::new);
    triple.ok_or(format!("the set needs three different moves, up to {MAX_S3}"))
}

impl ConjecturesView {
    pub fn apply_action(&mut self, action: ConjecturesAction) {
        match action {
            ConjecturesAction::StartSweep { max_s3 } => {
                (self.sweep.max_s3, self.sweep.is_cancelled) = (max_s3, false)
            }
            ConjecturesAction::SetSweepRunning(is_running) => self.sweep.is_cancelled = !is_running,
            ConjecturesAction::SetMapProperty(property) => self.select_map(property, self.map.s3),
            ConjecturesAction::SetMapS3(s3) => self.select_map(self.map.property, s3),
            ConjecturesAction::PinTriple(triple) => self.pin_triple(triple),
            ConjecturesAction::ExpandGrids(clause) => {
                (self.conjecture3.is_expanded, self.conjecture3.clause) = (true, clause)
            }
            ConjecturesAction::CollapseGrids => {
                (self.conjecture3.is_expanded, self.conjecture3.clause) = (false, None);
                self.exports_grids = false;
            }
            ConjecturesAction::SetExportsGrids(exports_grids) => {
                self.exports_grids = exports_grids;
                self.conjecture3.is_expanded |= exports_grids;
            }
        }
    }
}
