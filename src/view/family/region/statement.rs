//! The brief statement of a region's theorem, for the page and for exported figures.

use super::{RegionPanel, map};
use crate::export::notation;
use crate::export::region::{
    format_constraints, format_moves, format_region_verdict, format_word, has_band,
};
use crate::export::theorem::format_game_verdict;
use crate::figure::conjectures::MAX_MAP_S3;
use crate::game::Strip;
use crate::text::{Text, math, text};
use crate::theory::region::{RegionClaim, RegionTheorem};
use crate::view::context::ViewContext;
use crate::view::family::collapsible::ExpandedParts;
use crate::view::fields::make_field;
use crate::view::html::render_comma_list;
use crate::view::link;
use maud::{Markup, html};

/// A word whose plain text has more characters than this is collapsed by default.
const MAX_UNCOLLAPSED_WORD_CHARS: usize = 240;

/// What a theorem states about one strip.
pub struct StripClause {
    /// The period and the start of the loop.
    pub cycle: Text,
    pub word: Text,
    pub is_long: bool,
}

pub struct RegionStatement {
    /// The sentence that defines the set and the pass rule.
    pub definition: Text,
    /// The inequalities, as the start of a sentence that the clauses complete.
    pub condition: Text,
    pub clauses: Vec<StripClause>,
    pub verdict: Text,
    /// What the theorem does not claim.
    pub caveats: Text,
    /// The definition of a band, in this theorem's variables.
    band_convention: Text,
}

impl RegionStatement {
    pub fn new(theorem: &RegionTheorem) -> Self {
        let claim = theorem.claim();
        let RegionClaim { parameters, pass_rule, .. } = claim;
        let heap_variable = notation::find_heap_variable(parameters);
        let clauses = Strip::BOTH.into_iter().filter_map(|strip| {
            let runs = claim.get_word(strip)?;
            let (name, word) = (strip.format_at(heap_variable), format_word(runs, parameters));
            let start = math![heap_variable, " = ", runs.loop_start()];
            Some(StripClause {
                cycle: text![
                    name,
                    " has a period of ",
                    math![runs.period()],
                    " from ",
                    start,
                    " on"
                ],
                is_long: word.to_string().chars().count() > MAX_UNCOLLAPSED_WORD_CHARS,
                word,
            })
        });
        let constraints = format_constraints(claim);
        let missing_strip = (pass_rule.has_pass() && claim.g1.is_none())
            .then(|| text!["No region was found for ", Strip::G1.format_at(heap_variable), ". "]);
        Self {
            definition: notation::format_game_definition(
                math!["S = ", format_moves(claim)],
                *pass_rule,
            ),
            condition: text![
                "Then for all integers ",
                math![Text::join(parameters, ", ")],
                (!constraints.is_empty()).then(|| text![" with ", constraints]),
                ":"
            ],
            clauses: clauses.collect(),
            verdict: format_region_verdict(theorem),
            caveats: text![
                missing_strip,
                "A loop may start earlier, and may have a shorter period."
            ],
            band_convention: notation::format_band_convention(
                notation::find_row_variable(parameters),
                notation::find_copy_variable(parameters),
            ),
        }
    }

    /// Explains the notation of the displayed words. These include the long ones if `is_expanded`.
    pub fn format_word_convention(&self, is_expanded: bool) -> Text {
        let displayed_clauses =
            || self.clauses.iter().filter(|clause| is_expanded || !clause.is_long);
        let loop_notation = math!["(…)", Text::exponent("∞")];
        text![
            displayed_clauses().next().map(|_| text![
                " A power repeats its base, and ",
                loop_notation,
                " is the loop."
            ]),
            displayed_clauses().any(|clause| has_band(&clause.word)).then(|| text![
                " ",
                self.band_convention,
                "."
            ])
        ]
    }

    fn render(&self, expanded_parts: ExpandedParts) -> Markup {
        let is_expanded = expanded_parts.has_clause_list();
        html! { div.serif {
            p { strong { "Theorem. " } (self.definition) " " (self.condition) }
            ol { @for clause in &self.clauses { li {
                (clause.cycle)
                @if clause.is_long && !is_expanded { "." } @else {
                    ":" br; span.display { (clause.word) }
                }
            } } }
            p.equations { (self.verdict) }
            p.muted {
                (self.caveats) (self.format_word_convention(is_expanded))
                @if self.clauses.iter().any(|clause| clause.is_long) { " " (expanded_parts.render_list_button()) }
            }
        } }
    }
}

/// Formats `reason`, an error message, as a sentence.
pub fn format_reason(reason: &str) -> String {
    format!("No region was found: {reason}.")
}

impl RegionPanel {
    pub(super) fn render_statement(&self, context: ViewContext) -> Markup {
        let is_too_large =
            map::find_three_moves(context.controls).is_some_and(|moves| moves[2] > MAX_MAP_S3);
        html! {
            @if self.derivation.is_some() {
                p.pending { "Deriving the region " progress aria-label="Deriving the region" {} }
            }
            @match &self.outcome {
                Some(Ok(region)) => {
                    div.bar { h2.good { "✓ Proved for the whole region" } }
                    (region.statement.render(self.expanded_parts))
                },
                Some(Err(reason)) => {
                    div.bar { h2 { "No theorem around this game" } }
                    div.serif { p { (format_reason(reason)) } }
                },
                None => {},
            }
            @if is_too_large {
                small { "The moves are too large for a map, which needs them to be at most " (MAX_MAP_S3) "." }
            }
        }
    }
}

/// Renders the displayed game's own verdict and, for a plain set, how to get a family.
pub fn render_single_game(context: ViewContext) -> Markup {
    let render_example = |family: &str| {
        let link = link::encode(&[make_field("set", family), make_field("view", "family")]);
        html! { a href=(link) data-name="follow" data-value=(link) { (math![family]) } }
    };
    let analysis = &context.displayed.analysis;
    html! {
        p.equations {
            strong { (math!["S = ", analysis.game().abridged()]) ". " } (format_game_verdict(analysis))
        }
        @if context.controls.family().parameters().is_empty() { p.muted {
            "Put a letter in the set to get a family, as in "
            (render_comma_list(["{2, 4n, 4n+2}", "{1, 2n+1, 2n+2}", "{2, 5, n}"].map(render_example))) "."
        } }
    }
}
