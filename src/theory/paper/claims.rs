//! The paper's blocks, and its Theorems 2 to 7 checked for one game.

use crate::game::{Formula, Game, Mark, Strip, Value};
use crate::sequence::{Count, Cycle};
use crate::text::{Text, math, text};
use crate::theory::analysis::Analysis;
use crate::theory::blocks::{
    Alphabet, Block, BlockWord, Blocks, Factor, Power, instantiate_blocks,
};

/// Definitions 10 and 11. The paper has no letters for the words of G(x,0), here U and V.
const LETTER_DEFINITIONS: [(char, &[Value]); 13] = [
    ('A', &[0, 1, 2, 0]),
    ('B', &[1, 1, 0, 0]),
    ('C', &[1, 3, 4, 2]),
    ('D', &[0, 3, 2, 2]),
    ('E', &[3, 3, 2, 2]),
    ('F', &[3, 1, 0, 0, 1, 1, 3, 0]),
    ('G', &[1, 3, 2, 2, 3, 3, 0, 2, 4]),
    ('P', &[3, 2, 2, 3]),
    ('Q', &[1, 0, 0, 1]),
    ('R', &[1, 2, 0, 1]),
    ('S', &[3, 0, 2, 3]),
    ('U', &[0, 0, 1, 1]),
    ('V', &[2, 2, 3, 3]),
];
const EXPONENT_ONE: Formula = Formula::linear('n', 0, 1);

const fn n_minus(offset: i64) -> Formula {
    Formula::linear('n', 1, -offset)
}

/// Theorem 2.
const G0_LOOP: &[(char, Formula)] = &[('U', n_minus(0)), ('V', n_minus(0))];
/// Theorem 4, with k from 0.
const G1_PREPERIOD: &[(char, Formula)] = &[
    ('A', EXPONENT_ONE),
    ('B', n_minus(1)),
    ('C', EXPONENT_ONE),
    ('D', EXPONENT_ONE),
    ('E', n_minus(2)),
    ('F', EXPONENT_ONE),
    ('B', n_minus(2)),
    ('G', EXPONENT_ONE),
];
/// Theorems 5 and 6.
const G1_LOOP: &[(char, Formula)] = &[
    ('P', n_minus(2)),
    ('Q', EXPONENT_ONE),
    ('R', EXPONENT_ONE),
    ('Q', n_minus(2)),
    ('P', EXPONENT_ONE),
    ('S', EXPONENT_ONE),
];

/// Whether one of the paper's theorems holds for one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// Its number in the paper.
    pub theorem: u8,
    /// The theorem's statement, in one line.
    pub statement: Text,
    /// Whether the computed values satisfy it.
    pub holds: bool,
}

/// The n for which the moves of `game` are {2, 4n, 4n+2}.
pub fn n_of(game: &Game) -> Option<u64> {
    match *game.moves() {
        [2, middle, last] if middle % 4 == 0 && last == middle + 2 => Some(middle / 4),
        _ => None,
    }
}

/// Checks Theorems 2 to 7 against the computed values. The result is empty unless the game has the
/// paper's moves and a pass. The paper claims them for n ≥ 3 with the pass legal at every x ≥ 1.
pub fn verdicts(analysis: &Analysis) -> Vec<Verdict> {
    let Some(n) = n_of(analysis.game()).filter(|_| has_pass(analysis)) else { return Vec::new() };
    let (loop_start, period) = (12 * n + 9, 8 * n);
    let matches_blocks = |strip, in_loop| {
        let Some(blocks) = instantiate_blocks(&block_word(strip, 'n'), &build_paper_alphabet(), n)
        else {
            return false;
        };
        let (preperiod, cycle) = blocks.split_at(block_word(strip, 'n').preperiod.len());
        if in_loop { cycle } else { preperiod }
            .iter()
            .all(|block| block.fits(analysis.strip(strip)))
    };
    let repeats_from = |strip, x| {
        let cycle = analysis.strip(strip).cycle();
        cycle.is_some_and(|cycle| cycle.preperiod <= x && period % cycle.period == 0)
    };
    let reverse_mex_from = |strip, x| {
        let marks = analysis.marks(Mark::Mismatch(strip));
        matches!(marks.count(), Count::Finite(_)) && marks.next(x).is_none()
    };
    let matches_first_loop = matches_blocks(Strip::G1, true);
    let [g0, g1] = [Strip::G0, Strip::G1];
    let n_times = Text::exponent('n');
    let g0_loop = math!["(0011)", n_times, " (2233)", n_times];
    let (reverse_mex, from_loop) = (" has the reverse-mex property ", math!["x = 12n+9"]);
    let claims = [
        (text![g0, " is ", g0_loop, ", repeated"], matches_blocks(g0, true) && repeats_from(g0, 0)),
        (text![g0, reverse_mex, "at every ", math!["x"]], reverse_mex_from(g0, 0)),
        (
            text![g1, " for ", math!["x = 0 … 12n+8"], " is ", format_powers(G1_PREPERIOD)],
            matches_blocks(g1, false),
        ),
        (
            text![g1, " for ", math!["x = 12n+9 … 20n+8"], " is ", format_powers(G1_LOOP)],
            matches_first_loop,
        ),
        (
            text![g1, " repeats that word for ever from ", from_loop],
            matches_first_loop && repeats_from(g1, loop_start),
        ),
        (text![g1, reverse_mex, "from ", from_loop], reverse_mex_from(g1, loop_start)),
    ];
    let verdict = |(theorem, (statement, holds))| Verdict { theorem, statement, holds };
    (2..).zip(claims).map(verdict).collect()
}

fn has_pass(analysis: &Analysis) -> bool {
    analysis.game().pass_rule().has_pass()
}

/// Formats `powers` as space-separated letters with exponents.
fn format_powers(powers: &[(char, Formula)]) -> Text {
    let format_power = |(letter, copies): &(char, Formula)| {
        math![letter, (!copies.is_one()).then(|| Text::exponent(copies))]
    };
    Text::join(powers.iter().map(format_power), math![" "])
}

/// The paper's blocks, if they are the least pre-period and loop of the computed G(x,1).
pub fn blocks(analysis: &Analysis) -> Option<Blocks> {
    let n = n_of(analysis.game()).filter(|_| has_pass(analysis))?;
    let blocks = Blocks::from_block_word(&block_word(Strip::G1, 'n'), &build_paper_alphabet(), n)?;
    let g1 = analysis.strip(Strip::G1);
    let claimed = Cycle { preperiod: blocks.loop_start.value, period: blocks.period.value };
    let all_match = |blocks: &[Block]| blocks.iter().all(|block| block.fits(g1));
    (g1.cycle() == Some(claimed) && all_match(&blocks.preperiod) && all_match(&blocks.cycle))
        .then_some(blocks)
}

/// Returns the paper's block word for `strip`, with the parameter named `letter`.
pub fn block_word(strip: Strip, letter: char) -> BlockWord {
    let to_factor = |&(name, copies): &(char, Formula)| {
        let (_, word) = LETTER_DEFINITIONS
            .iter()
            .find(|word| word.0 == name)
            .expect("each letter must be in LETTER_DEFINITIONS");
        let [slope, intercept, _] =
            copies.as_linear().expect("the paper's exponents must be linear");
        Factor::Power(Power {
            word: word.to_vec(),
            copies: Formula::linear(letter, slope, intercept),
            drift: 0,
        })
    };
    let parts = if strip == Strip::G0 { [&[], G0_LOOP] } else { [G1_PREPERIOD, G1_LOOP] };
    let [preperiod, cycle] = parts.map(|part| part.iter().map(to_factor).collect());
    BlockWord { preperiod, cycle }
}

pub(super) fn build_paper_alphabet() -> Alphabet {
    Alphabet::from_letters(LETTER_DEFINITIONS.iter().map(|&(letter, word)| (letter.into(), word)))
}
