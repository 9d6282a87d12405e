//! The heaps for which the paper's equations (35), (36) and (37) hold.
//!
//! Each equation fails exactly at the heaps with one kind of [`Mark`], so a verdict is read from the
//! marks: the computed ones of a game, or the proved ones of a claim.

use super::Analysis;
use super::blocks::{BlockWord, Factor, Power};
use super::checker::Claim;
use crate::game::{Formula, Mark, PassRule, Strip};
use crate::sequence::{Count, Marks};

/// One of the equations in section 4.2 of the paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Equation {
    /// Its number in the paper.
    pub number: u8,
    /// The mark of the heaps at which it fails.
    pub mark: Mark,
}

impl Equation {
    /// Reverse-mex in G(x,0), the mex rule of G(x,1) without the pass, and reverse-mex in G(x,1).
    pub const ALL: [Self; 3] = [
        Self { number: 35, mark: Mark::Mismatch(Strip::G0) },
        Self { number: 36, mark: Mark::PassMatters },
        Self { number: 37, mark: Mark::Mismatch(Strip::G1) },
    ];
}

/// The heaps for which an equation holds. `Threshold` is a number or an expression in parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Validity<Threshold> {
    /// It is proved for every heap.
    Always,
    /// It is proved for every heap from this one on, and for no smaller threshold.
    From(Threshold),
    /// It is proved to fail at infinitely many heaps.
    FailsForever,
    /// Nothing is proved, because no loop was found.
    Checked {
        /// The greatest checked heap at which it fails.
        last_failure: Option<u64>,
        /// The number of heaps checked, from 0.
        heap_count: u64,
    },
}

/// The validity of equations, in the paper's order.
///
/// ```
/// use nimscope::game::{Game, PassRule};
/// use nimscope::theory::{Analysis, EquationVerdict, Validity};
///
/// let analysis = Analysis::new(Game::new([2, 12, 14], PassRule::Nonempty)?);
/// let validities = EquationVerdict::from_analysis(&analysis).0.into_iter().map(|entry| entry.1);
/// assert!(validities.eq([Validity::Always, Validity::From(45), Validity::From(45)]));
/// # Ok::<(), nimscope::game::GameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EquationVerdict<Threshold>(pub Vec<(Equation, Validity<Threshold>)>);

impl<Threshold> EquationVerdict<Threshold> {
    /// Calls `get_validity` with the mark of each equation that applies under `pass_rule`.
    pub fn new(
        pass_rule: PassRule,
        mut get_validity: impl FnMut(Mark) -> Validity<Threshold>,
    ) -> Self {
        let applies = |equation: &Equation| pass_rule.strips().contains(&equation.mark.strip());
        let equations = Equation::ALL.into_iter().filter(applies);
        Self(equations.map(|equation| (equation, get_validity(equation.mark))).collect())
    }
}

impl EquationVerdict<u64> {
    /// Returns the verdict for one game.
    pub fn from_analysis(analysis: &Analysis) -> Self {
        Self::new(analysis.game().pass_rule(), |mark| compute_validity(analysis.marks(mark)))
    }
}

fn compute_validity(marks: &Marks) -> Validity<u64> {
    match marks.count() {
        Count::Finite(_) => {
            marks.previous(u64::MAX).map_or(Validity::Always, |last| Validity::From(last + 1))
        }
        Count::Recurring { .. } => Validity::FailsForever,
        Count::SoFar { checked, .. } => {
            Validity::Checked { last_failure: marks.previous(checked), heap_count: checked }
        }
    }
}

/// The verdict for every n of a claim's class.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClassVerdict {
    /// The verdict for every n, apart from `exceptions`.
    pub general: EquationVerdict<Formula>,
    /// The n, ascending, at which an exponent of 0 removes an equation's last failures. Each has
    /// only the equations that differ from `general`.
    pub exceptions: Vec<(u64, EquationVerdict<u64>)>,
}

impl ClassVerdict {
    /// Reads the verdict from the marks of `claim`.
    ///
    /// # Panics
    /// May panic if the checker does not accept `claim`.
    pub fn from_claim(claim: &Claim) -> Self {
        // Every condition has a constant sign from `stable_from` on.
        let mut stable_from = claim.class.from;
        let general = EquationVerdict::new(claim.pass_rule, |mark| {
            find_validity(&claim.marks[mark], |condition| {
                while !has_constant_sign(condition, stable_from) {
                    stable_from += 1;
                }
                condition.numerator(condition.degree()) > 0
            })
        });
        let find_exception = |n| {
            let differences = general.0.iter().filter_map(|&(equation, validity)| {
                let is_positive =
                    |condition: Formula| condition.at(n).is_some_and(|value| value > 0);
                let actual = find_validity(&claim.marks[equation.mark], is_positive).evaluate_at(n);
                let actual = actual.expect("the heap after a mark must be a non-negative integer");
                (Some(actual) != validity.evaluate_at(n)).then_some((equation, actual))
            });
            let differences: Vec<_> = differences.collect();
            (!differences.is_empty()).then_some((n, EquationVerdict(differences)))
        };
        let unstable_members = (claim.class.from..stable_from).filter(|&n| claim.class.contains(n));
        let exceptions = unstable_members.filter_map(find_exception).collect();
        Self { general, exceptions }
    }
}

impl Validity<Formula> {
    /// Substitutes `n`. Returns `None` if the threshold is not a heap.
    pub fn evaluate_at(self, n: u64) -> Option<Validity<u64>> {
        Some(match self {
            Self::Always => Validity::Always,
            Self::From(threshold) => match threshold.at(n)? {
                0 => Validity::Always,
                heap => Validity::From(heap),
            },
            Self::FailsForever => Validity::FailsForever,
            Self::Checked { last_failure, heap_count } => {
                Validity::Checked { last_failure, heap_count }
            }
        })
    }
}

/// A sufficient test that `formula` is positive for all n ≥ `from`, or for none. It passes for
/// every large `from`.
fn has_constant_sign(formula: Formula, from: u64) -> bool {
    let shifted = formula.of(Formula::linear(formula.letter(), 1, from as i64));
    let shifted = shifted.expect("the shifted coefficients must fit in 128 bits");
    let mut numerators = (0..=shifted.degree()).map(|power| shifted.numerator(power));
    match shifted.numerator(0) {
        1.. => numerators.all(|numerator| numerator >= 0),
        _ => numerators.all(|numerator| numerator <= 0),
    }
}

/// Returns the validity of the equation that fails at the ones of `marks`, for the n at which
/// `is_positive` gives the signs of formulas.
fn find_validity(
    marks: &BlockWord,
    mut is_positive: impl FnMut(Formula) -> bool,
) -> Validity<Formula> {
    let factors: Vec<_> = marks.placed().collect();
    for (index, &(start, factor)) in factors.iter().enumerate().rev() {
        if let Some(end) = find_marks_end(start, factor, &mut is_positive) {
            let is_in_loop = index >= marks.preperiod.len();
            return if is_in_loop { Validity::FailsForever } else { Validity::From(end) };
        }
    }
    Validity::Always
}

/// Returns the heap after the last 1 of `factor`, which begins at heap `start`.
fn find_marks_end(
    start: Formula,
    factor: &Factor,
    is_positive: &mut impl FnMut(Formula) -> bool,
) -> Option<Formula> {
    let row_count = match factor {
        Factor::Band(band) => band.rows,
        Factor::Power(_) => Formula::linear(start.letter(), 0, 1),
    };
    let mut end = start.plus(1, factor.length());
    // An exponent is linear in the row and never negative, so if it is 0 in the last two rows, it is
    // 0 in all.
    for row in [row_count.offset(-1), row_count.offset(-2)] {
        if !is_positive(row.offset(1)) {
            break;
        }
        for Power { word, copies, drift } in factor.powers().iter().rev() {
            let copies = copies.plus(*drift, row);
            let trailing_zero_count = word.iter().rev().position(|&value| value == 1);
            if let Some(count) = trailing_zero_count.filter(|_| is_positive(copies)) {
                return Some(end.offset(-(count as i64)));
            }
            end = end.plus(-(word.len() as i64), copies);
        }
    }
    None
}
