//! The untrusted search for formulas. The checker verifies all its results.
//!
//! `tiles` evaluates the mex rule on symbolic heaps, and `orbit` iterates it until a window
//! repeats. `compare` finds the least loop, the marks and the outcomes, and `minimize` factorizes
//! them into blocks.

mod compare;
mod minimize;
mod orbit;
mod tiles;

use super::blocks::{BlockWord, Class};
use super::checker::Claim;
use super::meter::CostMeter;
use super::symbolic::{Poly, SymbolicError, SymbolicSequence};
use crate::game::{Formula, Mark, PassRule, Value};

/// The cost of factorizing a sequence, in cells read per run.
const FACTORIZATION_CELLS_PER_RUN: usize = 40;

/// Returns an unverified claim for the large members of `class`. `moves` must be linear and
/// non-empty.
pub async fn synthesize_claim(
    moves: &[Formula],
    pass_rule: PassRule,
    class: Class,
    meter: &mut CostMeter,
) -> Result<Claim, SymbolicError> {
    let move_polys: Vec<_> = moves
        .iter()
        .map(|&s| {
            class.formula_to_poly(s).ok_or(SymbolicError::Unsupported(
                "a move with a fractional or oversized coefficient in m",
            ))
        })
        .collect::<Result<_, _>>()?;
    // Compute both strips before factorizing, since either may require a split of the class.
    let mut sequences = Vec::new();
    for &strip in pass_rule.strips() {
        let rule = if strip.after_pass().is_some() { pass_rule } else { PassRule::None };
        sequences.push((strip, orbit::compute_main_strip(&move_polys, rule, meter).await?));
    }
    let letter = moves[0].letter();
    let (mut strips, mut outcomes, mut marks) = (Vec::new(), Vec::new(), Vec::new());
    for (strip, sequence) in sequences {
        let (word, sequence) = build_block_word(&sequence, class, letter, meter).await?;
        strips.push((strip, word));
        let p_positions = compare::map_sequence(
            &sequence,
            &[Poly::ZERO],
            |values| (values[0] == 0).into(),
            meter,
        )
        .await?;
        outcomes.push((strip, build_block_word(&p_positions, class, letter, meter).await?.0));
        for mark in pass_rule.marks().filter(|mark| mark.strip() == strip) {
            let offsets: Vec<_> =
                [Poly::ZERO].iter().chain(&move_polys).map(|&s| s * mark.direction()).collect();
            let applies =
                |values: &[Value]| Mark::applies(values[0], values[1..].iter().copied()).into();
            let marked = compare::map_sequence(&sequence, &offsets, applies, meter).await?;
            marks.push((mark, build_block_word(&marked, class, letter, meter).await?.0));
        }
    }
    let (strips, outcomes) = (strips.into_iter().collect(), outcomes.into_iter().collect());
    Ok(Claim {
        moves: moves.to_vec(),
        pass_rule,
        class,
        strips,
        outcomes,
        marks: marks.into_iter().collect(),
    })
}

/// Minimises `sequence`, and returns it both as a block word in n and as a sequence in m.
async fn build_block_word(
    sequence: &SymbolicSequence,
    class: Class,
    letter: char,
    meter: &mut CostMeter,
) -> Result<(BlockWord, SymbolicSequence), SymbolicError> {
    meter.record_cells_read(FACTORIZATION_CELLS_PER_RUN * sequence.runs.len()).await;
    let [preperiod, cycle] = minimize::minimize_sequence(sequence, meter).await?;
    Ok((
        BlockWord::new(&preperiod, &cycle, class, letter)?,
        SymbolicSequence::new(&preperiod, &cycle, true)?,
    ))
}
