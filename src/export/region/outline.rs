//! Builds the document tree of the theorem about a region.

use super::{format_region_verdict, format_word, has_band};
use crate::export::document::{Clause, Document, Node, Statement};
use crate::export::notation;
use crate::game::Strip;
use crate::text::{Text, math, text};
use crate::theory::region::{Form, RegionClaim, RegionTheorem, RegionWord};

/// Formats the constraints of `claim` as a list, such as "c ≥ 4a, 2b ≥ a+c".
pub(crate) fn format_constraints(claim: &RegionClaim) -> Text {
    Text::join(format_relations(&claim.constraints, |_| false), ", ")
}

/// Formats each of `constraints`. A pair of opposite forms is one equality, as is a form that `is_zero`.
pub(super) fn format_relations(
    constraints: &[Form],
    is_zero: impl Fn(Form) -> bool,
) -> impl Iterator<Item = Text> {
    constraints.iter().enumerate().filter_map(move |(index, &form)| {
        let is_equality = constraints.contains(&-form) || is_zero(form);
        let relation = if is_equality { form.format_equality() } else { form.format_inequality() };
        (!constraints[..index].contains(&-form)).then_some(relation)
    })
}

/// Formats the subtraction set of `claim`, such as "{a, 2a, c}".
pub(crate) fn format_moves(claim: &RegionClaim) -> Text {
    math!["{", Text::join(&claim.moves, ", "), "}"]
}

pub fn build_outline(theorem: &RegionTheorem) -> Document<'static> {
    let claim = theorem.claim();
    let RegionClaim { parameters, pass_rule, .. } = claim;
    let heap_variable = notation::find_heap_variable(parameters);
    let definition =
        notation::format_game_definition(math!["S = ", format_moves(claim)], *pass_rule);

    let (mut clauses, mut has_bands) = (Vec::new(), false);
    for strip in Strip::BOTH {
        let Some(word) = claim.get_word(strip) else { continue };
        let (name, word_text) = (strip.format_at(heap_variable), format_word(word, parameters));
        has_bands |= has_band(&word_text);
        clauses.push(Clause::Word {
            summary: text![name, format_loop(word, heap_variable)],
            name,
            word: Box::new(move || word_text.clone()),
        });
    }
    let statement = Statement {
        definition: definition.clone(),
        condition: format_condition(claim),
        clauses,
        block_definitions: Box::new(Vec::new),
    };
    let verdict = format_region_verdict(theorem).without_emphasis();
    Document {
        title: notation::format_title(*pass_rule),
        definition,
        conventions: notation::format_word_convention(
            *pass_rule,
            heap_variable,
            "a digit is one value",
        ),
        body: vec![
            Node::Statement(statement),
            Node::Paragraph(verdict),
            Node::Paragraph(format_remarks(claim, has_bands)),
        ],
    }
}

/// Formats the parameter values for which `claim` holds, to follow the word "for".
fn format_condition(claim: &RegionClaim) -> Text {
    let parameters = math![Text::join(&claim.parameters, ", ")];
    let constraints = format_constraints(claim);
    text![
        "all integers ",
        parameters,
        (!constraints.is_empty()).then(|| text![" with ", constraints])
    ]
}

/// Formats a start and a period of the loop of `word`, as the predicate of a sentence.
fn format_loop(word: &RegionWord, heap_variable: char) -> Text {
    let start = math![heap_variable, " = ", word.loop_start()];
    text![" repeats from ", start, " on, with a period ", math![word.period()]]
}

/// Formats what `claim` does not assert, and the definition of a band if it `has_bands`.
fn format_remarks(claim: &RegionClaim, has_bands: bool) -> Text {
    let parameters = &claim.parameters;
    let missing_strip = (claim.pass_rule.has_pass() && claim.g1.is_none()).then(|| {
        let name = Strip::G1.format_at(notation::find_heap_variable(parameters));
        text!["No word was found for ", name, ", so nothing is claimed about it. "]
    });
    let band_convention = has_bands.then(|| {
        let (row_variable, last_row) =
            (notation::find_row_variable(parameters), notation::find_copy_variable(parameters));
        text![" ", notation::format_band_convention(row_variable, last_row), "."]
    });
    text![
        missing_strip,
        "A loop may start earlier than stated, and may have a shorter period.",
        band_convention
    ]
}
