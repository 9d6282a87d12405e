//! The actions of the Family view.

use super::collapsible::ExpandedParts;
use super::{FamilyView, RESIDUE_CLASS_MENU, STRIP_MENU};
use crate::game::Strip;
use crate::view::fields::{ParseResult, parse_number_field};

/// A change to the [`FamilyView`].
pub enum FamilyAction {
    SelectStrip(Strip),
    SetShowsAllClasses(bool),
    /// Expands one step of the proof, or collapses the proof if `None`.
    OpenProofStep(Option<u64>),
    SetExpandedParts(ExpandedParts),
}

impl FamilyAction {
    pub fn parse(key: &str, value: &str) -> ParseResult<Self> {
        Ok(Some(match key {
            "stack" => Self::SelectStrip(STRIP_MENU.parse_value(value)?),
            "rows" => Self::SetShowsAllClasses(RESIDUE_CLASS_MENU.parse_value(value)?),
            "proof" if value.is_empty() => Self::OpenProofStep(None),
            "proof" => Self::OpenProofStep(Some(parse_number_field(key, value)?)),
            "unfold" => Self::SetExpandedParts(ExpandedParts::parse(key, value)?),
            _ => return Ok(None),
        }))
    }
}

impl FamilyView {
    pub fn apply_action(&mut self, action: FamilyAction) {
        match action {
            FamilyAction::SelectStrip(strip) => self.strip = strip,
            FamilyAction::SetShowsAllClasses(shows_all) => self.shows_all_classes = shows_all,
            FamilyAction::OpenProofStep(step) => self.open_proof_step = step,
            FamilyAction::SetExpandedParts(parts) => self.expanded_parts = parts,
        }
    }
}
