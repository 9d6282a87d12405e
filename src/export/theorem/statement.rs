//! Builds the statement of one case of a theorem.

use super::block_words::format_block_equation;
use super::formatter::TheoremFormatter;
use crate::export::document::{Clause, Statement};
use crate::game::{Mark, Strip};
use crate::theory::derive::{Case, Track};

/// Identifies a clause of a statement by the word or list that it asserts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClauseId {
    Blocks(Strip),
    PPositions(Strip),
    Marks(Mark),
}

/// Iterates over the IDs of the clauses that [`build_statement`] builds, in the same order.
pub fn iter_clause_ids(formatter: &TheoremFormatter) -> impl Iterator<Item = ClauseId> + use<> {
    let blocks = formatter.strips().map(ClauseId::Blocks);
    let p_positions = formatter.strips().map(ClauseId::PPositions);
    blocks.chain(p_positions).chain(formatter.mark_kinds().map(ClauseId::Marks))
}

pub fn build_statement<'a>(formatter: TheoremFormatter<'a>, case: &'a Case) -> Statement<'a> {
    Statement {
        definition: formatter.format_game_definition(),
        condition: formatter.format_class(case.claim().class),
        clauses: iter_clause_ids(&formatter).map(|id| build_clause(formatter, case, id)).collect(),
        block_definitions: Box::new(|| case.alphabet.iter().map(format_block_equation).collect()),
    }
}

fn build_clause<'a>(formatter: TheoremFormatter<'a>, case: &'a Case, id: ClauseId) -> Clause<'a> {
    match id {
        ClauseId::Blocks(strip) => Clause::Word {
            summary: formatter.format_cycle(case, Track::Values(strip)),
            name: formatter.format_strip_name(strip),
            word: Box::new(move || formatter.format_block_word(case, strip)),
        },
        ClauseId::PPositions(strip) => Clause::Detailed {
            summary: formatter.format_cycle(case, Track::Outcomes(strip)),
            detail: Box::new(move || formatter.format_p_positions(case, strip)),
        },
        ClauseId::Marks(mark) => Clause::Sentence {
            summary: formatter.format_mark_summary(case, mark),
            sentence: Box::new(move || formatter.format_marks(case, mark)),
        },
    }
}
