//! The actions that change the requested game.

use super::examples::{EXAMPLES, Example};
use super::{AUTO_LIMIT, Controls, SearchState, Slider, VariedParameters};
use crate::game::{Bindings, Family, MAX_HEAP, PassRule};
use crate::text::is_parameter_letter;
use crate::theory::Limit;
use crate::view::fields::{
    ParseResult, STEP_CHOICES, parse_choice, parse_number_field, parse_number_in_range,
};

/// A change to the [`Controls`].
pub enum ControlsAction {
    /// Sets the text of the set input. Text that does not parse is kept as a draft.
    SetFamilyText(String),
    SetParameter(char, u64),
    /// Sets a parameter without changing its slider's maximum.
    MoveSlider(char, u64),
    /// Adds an increment to a parameter.
    StepParameter(char, i64),
    SelectVariedParameters(VariedParameters),
    SetPassRule(PassRule),
    SetLimit(Limit),
    LoadExample(&'static Example),
    CancelSearch,
    RestartSearch,
}

fn parse_parameter(text: &str) -> Option<char> {
    text.parse().ok().filter(|&character| is_parameter_letter(character))
}

impl ControlsAction {
    /// `controls` determines which letters are parameter keys.
    pub fn parse(key: &str, value: &str, controls: &Controls) -> ParseResult<Self> {
        let (prefix, name) = key.split_once(':').unwrap_or(("", key));
        // A draft does not parse, so any letter may be one of its parameters.
        let parameter = parse_parameter(name).filter(|parameter| {
            controls.draft.is_some() || controls.family.parameters().contains(parameter)
        });
        Ok(Some(match (prefix, parameter, key) {
            ("", Some(parameter), _) => {
                Self::SetParameter(parameter, parse_number_field(name, value)?)
            }
            ("slider", Some(parameter), _) => {
                Self::MoveSlider(parameter, parse_number_field(name, value)?)
            }
            ("step", Some(parameter), _) => {
                Self::StepParameter(parameter, parse_choice(key, value, STEP_CHOICES)?)
            }
            (.., "set" | "draft") => Self::SetFamilyText(value.into()),
            (.., "pass") => Self::SetPassRule(value.parse().map_err(|error| format!("{error}"))?),
            (.., "vary") if value.trim().eq_ignore_ascii_case("all") => {
                Self::SelectVariedParameters(VariedParameters::All)
            }
            (.., "vary") => Self::SelectVariedParameters(VariedParameters::One(
                parse_parameter(value.trim()).ok_or("vary must be a letter, or all")?,
            )),
            (.., "limit") if value.trim().eq_ignore_ascii_case(AUTO_LIMIT) => {
                Self::SetLimit(Limit::DEFAULT)
            }
            (.., "limit") => Self::SetLimit(Limit(parse_number_in_range(
                key,
                value,
                1..=Limit::MAX.0,
                ", or auto",
            )?)),
            (.., "example") => {
                let index = parse_number_field(key, value)? as usize;
                Self::LoadExample(EXAMPLES.get(index).ok_or("there is no such example")?)
            }
            (.., "search") if value == "cancel" => Self::CancelSearch,
            (.., "search") => Self::RestartSearch,
            _ => return Ok(None),
        }))
    }
}

impl Controls {
    pub fn apply_action(&mut self, action: ControlsAction) {
        let previous_request = self.snapshot_request();
        match action {
            ControlsAction::SetFamilyText(text) => self.set_family_text(&text),
            ControlsAction::SetParameter(parameter, value) => self.set_parameter(parameter, value),
            ControlsAction::MoveSlider(parameter, value) => {
                self.sliders.insert(parameter, Slider { value, ..self.get_slider(parameter) });
            }
            ControlsAction::StepParameter(parameter, increment) => {
                let value = self.get_slider(parameter).value.saturating_add_signed(increment);
                self.set_parameter(parameter, value.clamp(1, MAX_HEAP));
            }
            ControlsAction::SelectVariedParameters(selection) => {
                self.deriver.selection = Some(selection)
            }
            ControlsAction::SetPassRule(rule) => self.pass_rule = rule,
            ControlsAction::SetLimit(limit) => self.limit = limit,
            ControlsAction::LoadExample(&(text, values, rule, _)) => {
                self.pass_rule = rule;
                self.set_family_text(text);
                values.iter().for_each(|&(parameter, value)| self.set_parameter(parameter, value));
            }
            ControlsAction::CancelSearch => {
                self.apply_pending_change();
                if let SearchState::Searching(search) = &mut self.state {
                    search.cancel();
                }
                return;
            }
            ControlsAction::RestartSearch => self.state = SearchState::Changed,
        }
        // An edit that leaves the request unchanged must not restart a long search. An error is
        // recomputed, since its span in the text may have moved.
        if self.snapshot_request() != previous_request
            || matches!(self.state, SearchState::Invalid(_))
        {
            self.state = SearchState::Changed;
        }
    }

    /// Copies the inputs that the search and the derivation depend on.
    fn snapshot_request(&self) -> (Family, Bindings, PassRule, Limit, Option<VariedParameters>) {
        (self.family.clone(), self.bindings(), self.pass_rule, self.limit, self.deriver.selection)
    }
}
