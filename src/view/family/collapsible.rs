//! The expanded or collapsed state of a theorem's clauses.

use crate::export::theorem::ClauseId;
use crate::game::{Mark, Strip};
use crate::theory::derive::{BlockWord, Claim};
use crate::view::fields::parse_choice;
use maud::{Markup, html};
use std::fmt;

/// A block word with more powers than this is collapsed by default.
const MAX_UNCOLLAPSED_POWERS: usize = 40;
/// A list of heaps with more entries than this is collapsed by default.
const MAX_UNCOLLAPSED_ENTRIES: usize = 8;

/// A part of a theorem that can be collapsed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    /// The list of all clauses.
    ClauseList,
    /// The details of a long clause.
    Clause(ClauseId),
}

/// The name of each part in links.
const PART_CHOICES: &[(&str, Part)] = &[
    ("clauses", Part::ClauseList),
    ("g0", Part::Clause(ClauseId::Blocks(Strip::G0))),
    ("g1", Part::Clause(ClauseId::Blocks(Strip::G1))),
    ("p0", Part::Clause(ClauseId::PPositions(Strip::G0))),
    ("p1", Part::Clause(ClauseId::PPositions(Strip::G1))),
    ("m0", Part::Clause(ClauseId::Marks(Mark::Mismatch(Strip::G0)))),
    ("m1", Part::Clause(ClauseId::Marks(Mark::Mismatch(Strip::G1)))),
    ("pass", Part::Clause(ClauseId::Marks(Mark::PassMatters))),
];

/// Whether the clause `id` of `claim` is long enough to be collapsed by default.
fn is_collapsible(id: ClauseId, claim: &Claim) -> bool {
    // Each 1 in `word` produces at least one list entry.
    let has_many_entries = |word: &BlockWord| {
        let mut ones = word.powers().flat_map(|power| &power.word).filter(|&&value| value == 1);
        ones.nth(MAX_UNCOLLAPSED_ENTRIES).is_some()
    };
    match id {
        ClauseId::Blocks(strip) => claim.strips[strip].powers().count() > MAX_UNCOLLAPSED_POWERS,
        ClauseId::PPositions(strip) => has_many_entries(&claim.outcomes[strip]),
        ClauseId::Marks(mark) => has_many_entries(&claim.marks[mark]),
    }
}

/// Which of [`PART_CHOICES`] are expanded. `Display` writes the link value, such as `g1-p0`.
#[derive(Clone, Copy, Debug, Default)]
pub struct ExpandedParts([bool; PART_CHOICES.len()]);

impl ExpandedParts {
    /// Parses `value`, a list of part names separated by hyphens. `key` is named in the error.
    pub fn parse(key: &str, value: &str) -> Result<Self, String> {
        let mut expanded_parts = Self::default();
        for name in value.split_terminator('-') {
            expanded_parts.0[get_part_index(parse_choice(key, name, PART_CHOICES)?)] = true;
        }
        Ok(expanded_parts)
    }

    /// Whether the list of clauses is displayed. An expanded clause implies that it is.
    pub fn has_clause_list(self) -> bool {
        self.0.contains(&true)
    }

    /// Returns `self` with the list of clauses expanded.
    pub fn expand_clause_list(mut self) -> Self {
        self.0[get_part_index(Part::ClauseList)] = true;
        self
    }

    /// Renders the button that expands the list of clauses, or collapses every part.
    pub fn render_list_button(self) -> Markup {
        let is_expanded = self.has_clause_list();
        let toggled = if is_expanded { Self::default() } else { self.expand_clause_list() };
        html! { button name="unfold" value=(toggled) aria-expanded=(is_expanded) {
            @if is_expanded { "Hide" } @else { "Show" } " the full theorem"
        } }
    }

    /// Whether the clause `id` is displayed in full, because it is expanded or short.
    pub fn is_displayed(self, id: ClauseId, claim: &Claim) -> bool {
        self.0[get_part_index(Part::Clause(id))] || !is_collapsible(id, claim)
    }

    /// Renders the button that expands or collapses the clause `id`, or nothing if the clause is
    /// short.
    pub fn render_toggle_button(mut self, id: ClauseId, claim: &Claim) -> Markup {
        let index = get_part_index(Part::Clause(id));
        let is_expanded = self.0[index];
        self.0[index] = !is_expanded;
        let label = match id {
            ClauseId::Blocks(_) => "the blocks",
            ClauseId::PPositions(_) => "the P-positions",
            ClauseId::Marks(_) => "the heaps",
        };
        html! { @if is_collapsible(id, claim) {
            " " button name="unfold" value=(self.expand_clause_list()) aria-expanded=(is_expanded) {
                @if is_expanded { "Hide " } @else { "Show " } (label)
            }
        } }
    }
}

fn get_part_index(part: Part) -> usize {
    PART_CHOICES.iter().position(|choice| choice.1 == part).expect("PART_CHOICES lists every part")
}

impl fmt::Display for ExpandedParts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names = PART_CHOICES
            .iter()
            .zip(self.0)
            .filter_map(|(&(name, _), is_expanded)| is_expanded.then_some(name));
        f.write_str(&names.collect::<Vec<_>>().join("-"))
    }
}
