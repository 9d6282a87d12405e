//! Restates a derived theorem about the paper's family in the paper's blocks.

use super::claims::{block_word, build_paper_alphabet};
use crate::game::{Formula, PassRule};
use crate::theory::checker::{Claim, check_metered};
use crate::theory::meter::CostMeter;
use crate::theory::theorem::{Case, Theorem};

/// Replaces each case of `theorem` about the paper's family by one in the paper's blocks, if the
/// checker accepts that for the same class. Other cases are unchanged.
pub(crate) async fn restate_in_paper_blocks(
    mut theorem: Theorem,
    meter: &mut CostMeter,
) -> Theorem {
    for case in &mut theorem.cases {
        if let Some(claim) = build_paper_claim(case.claim())
            && let Ok(proof) = check_metered(claim, meter).await
        {
            *case = Case {
                proof,
                alphabet: build_paper_alphabet()
                    .avoid_parameters(theorem.question.family.parameters()),
            };
        }
    }
    theorem
}

/// Returns `derived` with the paper's strips, if it has the paper's family and pass rule.
fn build_paper_claim(derived: &Claim) -> Option<Claim> {
    let letter = derived.letter();
    let moves = [(0, 2), (4, 0), (4, 2)]
        .map(|(slope, intercept)| Formula::linear(letter, slope, intercept));
    let has_same_moves =
        derived.moves.len() == moves.len() && moves.iter().all(|s| derived.moves.contains(s));
    let strips = derived.strips.keys().map(|strip| (strip, block_word(strip, letter)));
    (has_same_moves && derived.pass_rule == PassRule::Nonempty)
        .then(|| Claim { strips: strips.collect(), ..derived.clone() })
}
