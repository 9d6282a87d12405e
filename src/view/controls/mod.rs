//! The requested game, its search, and the displayed game.
//!
//! The two games differ until the search returns its first analysis, and while the input is
//! invalid. At most one search runs, and a new request drops it, so no stale result can arrive.

mod action;
mod deriver;
mod displayed;
mod examples;
mod formulas;
mod markup;
mod search;

pub use action::ControlsAction;
pub use deriver::{Deriver, VariedParameters};
pub use displayed::DisplayedGame;

use super::fields::{Field, MenuHtml, make_field, render_options};
use crate::game::{Bindings, Family, Game, NotationError, PassRule};
use crate::theory::{Analysis, CaseCache, FamilySearch, Limit};
use search::StagedSearch;
use std::collections::BTreeMap;

const DEFAULT_FAMILY: &str = "{2, 4n, 4n+2}";
/// A slider's maximum, unless a larger value is typed.
const DEFAULT_SLIDER_MAX: u64 = 50;
/// The field value for [`Limit::DEFAULT`], which is not a fixed heap count.
const AUTO_LIMIT: &str = "auto";

/// Builds the link fields that request one game.
pub fn build_game_fields(
    text: &str,
    bindings: &Bindings,
    pass: PassRule,
    limit: Limit,
) -> Vec<Field> {
    let values =
        bindings.iter().map(|(parameter, value)| make_field(&parameter.to_string(), value));
    let limit = if limit == Limit::DEFAULT { AUTO_LIMIT.into() } else { limit.0.to_string() };
    let rules = [make_field("pass", pass), make_field("limit", limit)];
    [make_field("set", text)].into_iter().chain(values).chain(rules).collect()
}

/// The state of the displayed game relative to the controls.
enum SearchState {
    UpToDate,
    /// The controls changed since the last step.
    Changed,
    /// The search is running, or was cancelled.
    Searching(Box<StagedSearch>),
    /// The family gives no valid game at the parameters' values.
    Invalid(NotationError),
}

/// A parameter's value and its slider's maximum.
#[derive(Clone, Copy)]
struct Slider {
    value: u64,
    max: u64,
}

pub struct Controls {
    /// The last input that parsed. The sliders of its family remain while `draft` is edited.
    family_text: String,
    family: Family,
    /// The current input and its error, while that input does not parse.
    draft: Option<(String, NotationError)>,
    sliders: BTreeMap<char, Slider>,
    pub pass_rule: PassRule,
    limit: Limit,
    state: SearchState,
    displayed: DisplayedGame,
    pub deriver: Deriver,
    case_cache: CaseCache,
}

impl Default for DisplayedGame {
    /// The paper's game at n = 6.
    fn default() -> Self {
        let family: Family = DEFAULT_FAMILY.parse().expect("DEFAULT_FAMILY parses");
        let bindings = Bindings::from([('n', 6)]);
        let game =
            family.game(&bindings, PassRule::default()).expect("the default moves are positive");
        Self::new(family, bindings, Limit::DEFAULT, Analysis::new(game), None)
    }
}

impl Controls {
    pub fn with_displayed_game(displayed: DisplayedGame) -> Self {
        let mut controls = Self {
            family_text: displayed.family.to_string(),
            family: displayed.family.clone(),
            draft: None,
            sliders: Default::default(),
            pass_rule: displayed.analysis.game().pass_rule(),
            limit: displayed.limit,
            state: SearchState::UpToDate,
            displayed,
            deriver: Deriver::default(),
            case_cache: CaseCache::default(),
        };
        for (parameter, value) in controls.displayed.bindings.clone() {
            controls.set_parameter(parameter, value);
        }
        controls.deriver.set_question(
            &controls.family,
            &controls.displayed.bindings,
            controls.pass_rule,
        );
        controls
    }

    pub fn displayed(&self) -> &DisplayedGame {
        &self.displayed
    }

    /// Whether the displayed game differs from the requested game.
    pub fn is_stale(&self) -> bool {
        self.ensure_current().is_err()
    }

    /// Fails with the reason if the displayed game differs from the requested game.
    pub fn ensure_current(&self) -> Result<(), String> {
        self.ensure_parsed()?;
        match &self.state {
            SearchState::UpToDate => Ok(()),
            SearchState::Invalid(error) => Err(format!("{error}.")),
            _ if self.is_requested_game_displayed() => Ok(()),
            _ if self.is_cancelled() => Err("the search for this game was cancelled.".into()),
            SearchState::Changed | SearchState::Searching(_) => {
                Err("the search is still running.".into())
            }
        }
    }

    /// Whether the displayed game is the requested game, ignoring the search limit.
    fn is_requested_game_displayed(&self) -> bool {
        let DisplayedGame { family, bindings, analysis, .. } = &self.displayed;
        (family, bindings, analysis.game().pass_rule())
            == (&self.family, &self.bindings(), self.pass_rule)
    }

    fn running_search(&self) -> Option<&FamilySearch> {
        if let SearchState::Searching(search) = &self.state {
            search.running_search()
        } else {
            None
        }
    }

    fn is_cancelled(&self) -> bool {
        matches!(&self.state, SearchState::Searching(search) if search.running_search().is_none())
    }

    /// Fails with the parse error if the input does not parse.
    pub fn ensure_parsed(&self) -> Result<(), String> {
        self.draft.as_ref().map_or(Ok(()), |(_, error)| Err(format!("{error}.")))
    }

    /// The text of the set input.
    pub fn input_text(&self) -> &str {
        self.draft.as_ref().map_or(&self.family_text, |(draft, _)| draft)
    }

    /// The last family that parsed.
    pub fn family(&self) -> &Family {
        &self.family
    }

    /// Whether the Family view displays the game's region instead of a theorem in one parameter.
    pub fn is_region_requested(&self) -> bool {
        match self.family.parameters().len() {
            0 => true,
            1 => false,
            _ => self.deriver.selection == Some(VariedParameters::All),
        }
    }

    /// Resets the controls to their defaults. The displayed game remains until a new analysis
    /// replaces it.
    pub fn reset(&mut self) {
        self.sliders.clear();
        self.deriver.selection = None;
        (self.pass_rule, self.limit) = (PassRule::default(), Limit::DEFAULT);
        self.set_family_text(DEFAULT_FAMILY);
        self.state = SearchState::Changed;
    }

    fn set_family_text(&mut self, text: &str) {
        match text.parse::<Family>() {
            Ok(family) => {
                if family != self.family {
                    self.limit = Limit::DEFAULT;
                }
                let has_new_conditions = family.conditions() != self.family.conditions();
                (self.family_text, self.family, self.draft) = (text.into(), family, None);
                if has_new_conditions {
                    self.satisfy_conditions();
                }
            }
            Err(error) => self.draft = Some((text.into(), error)),
        }
    }

    /// If the parameters violate a condition of the family, moves them to nearby values that
    /// satisfy all conditions.
    fn satisfy_conditions(&mut self) {
        let bindings = self.bindings();
        if self.family.find_unmet_condition(&bindings).is_some() {
            for (parameter, value) in self.family.find_bindings_near(&bindings).unwrap_or_default()
            {
                self.set_parameter(parameter, value);
            }
        }
    }

    fn get_slider(&self, parameter: char) -> Slider {
        // Default values differ between parameters, or {a, b} would collapse to one move.
        let index = self.family.parameters().iter().position(|&other| other == parameter);
        let value = if parameter == 'n' { 6 } else { [2, 5, 7, 3, 11][index.unwrap_or(0) % 5] };
        self.sliders.get(&parameter).copied().unwrap_or(Slider { value, max: DEFAULT_SLIDER_MAX })
    }

    /// Sets `parameter` to `value`, and extends its slider's maximum to include `value`.
    fn set_parameter(&mut self, parameter: char, value: u64) {
        self.sliders.insert(parameter, Slider { value, max: value.max(DEFAULT_SLIDER_MAX) });
    }

    pub fn bindings(&self) -> Bindings {
        self.family
            .parameters()
            .iter()
            .map(|&parameter| (parameter, self.get_slider(parameter).value))
            .collect()
    }

    /// Builds the requested game.
    pub fn build_game(&self) -> Result<Game, NotationError> {
        self.family.game(&self.bindings(), self.pass_rule)
    }

    /// Runs the derivation and the search for about a millisecond. Returns whether work remains.
    pub fn step(&mut self) -> bool {
        // The search steps first, so that the figure appears before the theorem's labels.
        if matches!(self.state, SearchState::Changed) {
            self.apply_pending_change();
            return self.step_search() || self.deriver.is_running();
        }
        let was_deriving = self.deriver.step();
        if let Some(theorem) = self.deriver.theorem().filter(|_| was_deriving) {
            self.displayed.apply_theorem(theorem);
            if !self.is_cancelled() {
                self.display_derived_game();
            }
        }
        self.step_search() || was_deriving
    }

    /// Restarts the derivation and the search if the controls have changed.
    fn apply_pending_change(&mut self) {
        if !matches!(self.state, SearchState::Changed) {
            return;
        }
        self.deriver.set_question(&self.family, &self.bindings(), self.pass_rule);
        if self.display_derived_game() {
            return;
        }
        let is_displayed = self.is_requested_game_displayed();
        let is_searched = is_displayed && self.displayed.limit == self.limit;
        if is_displayed {
            self.displayed.analysis.set_provisional(!is_searched);
        }
        self.state = match self.build_game() {
            Err(error) => SearchState::Invalid(error),
            Ok(_) if is_searched => SearchState::UpToDate,
            Ok(game) => SearchState::Searching(Box::new(StagedSearch::new(game, self))),
        };
    }

    /// Displays the requested game as the theorem gives it, which ends the search. Returns whether
    /// the theorem gives it.
    fn display_derived_game(&mut self) -> bool {
        let Some(analysis) = self.deriver.build_analysis() else { return false };
        let (family, theorem) = (self.family.clone(), self.deriver.theorem().map(AsRef::as_ref));
        self.displayed = DisplayedGame::new(family, self.bindings(), self.limit, analysis, theorem);
        self.state = SearchState::UpToDate;
        true
    }

    fn step_search(&mut self) -> bool {
        let SearchState::Searching(search) = &mut self.state else { return false };
        let Some((analysis, limit)) = search.step() else { return search.has_work() };
        let (family, theorem) = (self.family.clone(), self.deriver.theorem().map(AsRef::as_ref));
        self.displayed = DisplayedGame::new(family, self.bindings(), limit, analysis, theorem);
        let is_provisional = self.displayed.analysis.is_provisional();
        if !is_provisional {
            self.state = SearchState::UpToDate;
        }
        is_provisional
    }

    /// Returns the link fields that restore the controls.
    pub fn collect_fields(&self) -> Vec<Field> {
        let varied = self.deriver.selection.map(|selection| make_field("vary", selection));
        let draft = self.draft.as_ref().map(|(draft, _)| make_field("draft", draft));
        let cancelled = self.is_cancelled().then(|| make_field("search", "cancel"));
        let mut fields =
            build_game_fields(&self.family_text, &self.bindings(), self.pass_rule, self.limit);
        fields.extend([varied, draft.clone(), cancelled].into_iter().flatten());
        // The draft may use parameters that the last valid family lacks.
        let draft_sliders = self.sliders.iter().filter(|(parameter, _)| {
            !self.family.parameters().contains(parameter)
                && draft.as_ref().is_some_and(|(_, draft)| draft.contains(**parameter))
        });
        fields.extend(
            draft_sliders
                .map(|(parameter, slider)| make_field(&parameter.to_string(), slider.value)),
        );
        fields
    }

    /// Returns the default fields, which a link omits. They include no parameter.
    pub fn default_fields() -> Vec<Field> {
        build_game_fields(DEFAULT_FAMILY, &Bindings::new(), PassRule::default(), Limit::DEFAULT)
    }

    pub fn render_pass_menu() -> MenuHtml {
        let label = |description| format!("Pass: {description}");
        let option = |rule: PassRule| (rule.name(), rule.wording().map_or("No pass".into(), label));
        ("pass", render_options(PassRule::ALL.into_iter().map(option)))
    }

    /// Yields each slider's name, value and maximum.
    pub fn iter_sliders(&self) -> impl Iterator<Item = (String, u64, u64)> {
        self.family.parameters().iter().map(|&parameter| {
            let Slider { value, max } = self.get_slider(parameter);
            (format!("slider:{parameter}"), value, max)
        })
    }

    /// The fraction of the limit that the search has used.
    pub fn search_progress(&self) -> f64 {
        self.running_search().map_or(0.0, FamilySearch::progress)
    }
}
