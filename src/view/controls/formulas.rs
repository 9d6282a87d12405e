//! Evaluates a case's loops and bands at one n, to label that game's figures.

use crate::export::theorem::TheoremFormatter;
use crate::figure::Colouring;
use crate::figure::strips::{Formulas, Loop, PlacedBand};
use crate::game::Strip;
use crate::keyed::Keyed;
use crate::theory::derive::{BlockWord, Case, Factor};
use crate::theory::{Analysis, Formula};

/// A band's caption is omitted if its words contain more values than this.
const MAX_CAPTION_VALUES: usize = 100;

/// Returns, for each strip, the block word of the sequence that `colouring` displays.
pub fn get_block_words(case: &Case, colouring: Colouring) -> &Keyed<Strip, BlockWord> {
    match colouring {
        Colouring::Value => &case.claim().strips,
        Colouring::Outcome => &case.claim().outcomes,
    }
}

/// Evaluates the formulas of `case` at `n`. `analysis` must be of the game at `n`.
pub fn evaluate_formulas(
    formatter: &TheoremFormatter,
    case: &Case,
    n: u64,
    analysis: &Analysis,
) -> Formulas {
    let mut formulas = Formulas::default();
    // A quadratic period may be a multiple of the least period, in which case its formula is
    // omitted.
    let make_label = |value: u64, formula: Formula| {
        formula.quantity(n).filter(|quantity| quantity.value == value).unwrap_or(value.into())
    };
    for (colouring, loops) in &mut formulas.loops {
        for (strip, word) in get_block_words(case, colouring).iter() {
            loops[strip] = colouring.get_cycle(analysis, strip).map(|cycle| Loop {
                start: make_label(cycle.preperiod, word.loop_start()),
                period: make_label(cycle.period, word.period()),
            });
        }
    }
    for (strip, word) in case.claim().strips.iter() {
        formulas.bands.extend(word.placed().filter_map(|(start, factor)| {
            let Factor::Band(band) = factor else { return None };
            let value_count: usize = band.powers.iter().map(|power| power.word.len()).sum();
            // Skips a band whose end overflows the range of heaps.
            start.plus(1, factor.length()).at(n)?;
            Some(PlacedBand {
                strip,
                start: start.quantity(n)?,
                row_count: band.rows.quantity(n).filter(|rows| rows.value > 0)?,
                row_width: band.width().quantity(n).filter(|width| width.value > 0)?,
                product: (value_count <= MAX_CAPTION_VALUES)
                    .then(|| formatter.format_band(case, band)),
            })
        }));
    }
    formulas
}
