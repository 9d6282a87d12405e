//! Parses a field, from a control or a link, into a typed action for exactly one receiver.

use super::conjectures::ConjecturesAction;
use super::controls::{Controls, ControlsAction};
use super::export::ExportAction;
use super::family::FamilyAction;
use super::fields::parse_choice;
use super::play::PlayAction;
use super::strips::StripsAction;
use super::two_heaps::TwoHeapsAction;
use super::views::ViewId;

/// An error message quotes at most this many characters of an unknown key.
const MAX_QUOTED_KEY_CHARS: usize = 40;

/// A validated change to the page's state, tagged with its receiver.
pub enum Action {
    SelectView(ViewId),
    DismissNotice,
    Controls(ControlsAction),
    Export(ExportAction),
    Strips(StripsAction),
    Family(FamilyAction),
    TwoHeaps(TwoHeapsAction),
    Conjectures(ConjecturesAction),
    Play(PlayAction),
}

impl Action {
    /// Parses `key` and `value`, or returns the reason for rejecting them. `controls` supplies the
    /// family's parameters, which may occur as keys and in heap expressions such as `12n+8`.
    pub fn parse(key: &str, value: &str, controls: &Controls) -> Result<Self, String> {
        // The receivers' keys are disjoint, so the order of the branches does not matter.
        Ok(if key == "view" {
            Self::SelectView(parse_choice(key, value, &ViewId::ALL.map(|id| (id.name(), id)))?)
        } else if key == "dismiss" {
            Self::DismissNotice
        } else if let Some(action) = ControlsAction::parse(key, value, controls)? {
            Self::Controls(action)
        } else if let Some(action) = ExportAction::parse(key, value)? {
            Self::Export(action)
        } else if let Some(action) = StripsAction::parse(key, value, controls)? {
            Self::Strips(action)
        } else if let Some(action) = FamilyAction::parse(key, value)? {
            Self::Family(action)
        } else if let Some(action) = TwoHeapsAction::parse(key, value, controls)? {
            Self::TwoHeaps(action)
        } else if let Some(action) = ConjecturesAction::parse(key, value)? {
            Self::Conjectures(action)
        } else if let Some(action) = PlayAction::parse(key, value)? {
            Self::Play(action)
        } else {
            let key: String = key.chars().take(MAX_QUOTED_KEY_CHARS).collect();
            return Err(format!("“{key}” is not a setting"));
        })
    }
}
