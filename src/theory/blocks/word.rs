//! Block words: products of powers and bands, with symbolic exponents.

use super::Class;
use crate::game::{Formula, Value};
use crate::sequence::Cycle;
use crate::theory::symbolic::{PolyRun, Rows, SymbolicError};
use std::fmt::Debug;

/// Marks in at most this many copies of a word are listed individually.
const MAX_LISTED_COPIES: u64 = 4;

/// The type of the exponents of a block word: a [`Formula`] in n, or an affine form in the
/// parameters of a region.
pub trait Exponent: Copy {
    /// The base of a power.
    type Word: Clone + Debug + Eq;
    /// The increment of an exponent per row of a band. The default is 0.
    type Drift: Copy + Debug + Default + Eq;
}

impl Exponent for Formula {
    type Word = Vec<Value>;
    type Drift = i64;
}

/// A word and its exponent, such as (1100)^(n−1).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Power<E: Exponent = Formula> {
    /// The values of one copy.
    pub word: E::Word,
    /// The number of consecutive copies. In a band, this is the number in row 0.
    pub copies: E,
    /// The increment of `copies` per row of a band; 0 outside bands.
    pub drift: E::Drift,
}

/// The product over 0 ≤ j < `rows` of one row, whose exponents are linear in j. If they are formulas
/// in n, they are linear in n too, and their drifts cancel, so all rows are equally long.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Band<E: Exponent = Formula> {
    /// The number of rows.
    pub rows: E,
    /// The powers of one row.
    pub powers: Vec<Power<E>>,
}

impl Band {
    /// The length of each row.
    ///
    /// # Panics
    /// If the sum is not representable as a [`Formula`]. It is in any claim that the checker
    /// accepts.
    pub fn width(&self) -> Formula {
        let zero = Formula::linear(self.rows.letter(), 0, 0);
        self.powers.iter().fold(zero, |sum, power| sum.plus(power.word.len() as i64, power.copies))
    }
}

/// One of the parts whose product is a block word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Factor<E: Exponent = Formula> {
    /// One word, repeated.
    Power(Power<E>),
    /// One row, repeated with a drift.
    Band(Band<E>),
}

impl<E: Exponent> Factor<E> {
    /// The power, or those of the band's row.
    pub fn powers(&self) -> &[Power<E>] {
        match self {
            Self::Power(power) => std::slice::from_ref(power),
            Self::Band(band) => &band.powers,
        }
    }
}

impl Factor {
    /// Returns the number of values in the factor.
    ///
    /// # Panics
    /// If the length is not representable as a [`Formula`]. It is in any claim that the checker
    /// accepts.
    pub fn length(&self) -> Formula {
        match self {
            Self::Power(Power { word, copies, .. }) => copies.plus(word.len() as i64 - 1, *copies),
            Self::Band(band) => band
                .rows
                .checked_mul(band.width())
                .expect("the band's length must be representable as a formula"),
        }
    }
}

/// An eventually periodic sequence: `preperiod`, followed by `cycle` repeated for ever.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BlockWord<E: Exponent = Formula> {
    /// The values before the loop.
    pub preperiod: Vec<Factor<E>>,
    /// One iteration of the loop. It must not be empty.
    pub cycle: Vec<Factor<E>>,
}

impl BlockWord {
    /// Converts runs in terms of m for `class` to a block word in n, named `letter`. Each run must
    /// be a whole number of copies.
    pub(crate) fn new(
        preperiod: &[Rows<PolyRun>],
        cycle: &[Rows<PolyRun>],
        class: Class,
        letter: char,
    ) -> Result<Self, SymbolicError> {
        let to_power = |run: &PolyRun| {
            let (copies, _) = run.length.div_rem(run.word.len())?;
            let drift = copies
                .drift()
                .as_constant()
                .ok_or(SymbolicError::Unsupported("an exponent whose drift depends on m"))?;
            Ok(Power {
                word: run.word.clone(),
                copies: class.poly_to_formula(letter, copies),
                drift,
            })
        };
        let to_factors = |groups: &[Rows<PolyRun>]| {
            let mut factors = Vec::new();
            for rows in groups {
                let powers: Vec<_> = rows.items.iter().map(to_power).collect::<Result<_, _>>()?;
                match rows.is_band() {
                    true => factors.push(Factor::Band(Band {
                        rows: class.poly_to_formula(letter, rows.row_count),
                        powers,
                    })),
                    false => factors.extend(powers.into_iter().map(Factor::Power)),
                }
            }
            Ok(factors)
        };
        Ok(Self { preperiod: to_factors(preperiod)?, cycle: to_factors(cycle)? })
    }

    /// The number of values before the loop, which is the heap at which it starts.
    ///
    /// # Panics
    /// If `cycle` is empty, or if [`Factor::length`] panics.
    pub fn loop_start(&self) -> Formula {
        self.sum_lengths(&self.preperiod)
    }

    /// The length of the loop.
    ///
    /// # Panics
    /// If `cycle` is empty, or if [`Factor::length`] panics.
    pub fn period(&self) -> Formula {
        self.sum_lengths(&self.cycle)
    }

    /// Returns whether a claim asserts that this period is the least. It does not for a quadratic
    /// period.
    ///
    /// # Panics
    /// If [`period`](Self::period) panics.
    pub fn has_least_period(&self) -> bool {
        self.period().degree() < 2
    }

    /// The pre-period and the period at `n`.
    ///
    /// # Panics
    /// If `cycle` is empty, or if [`Factor::length`] panics.
    pub fn cycle_at(&self, n: u64) -> Option<Cycle> {
        Some(Cycle { preperiod: self.loop_start().at(n)?, period: self.period().at(n)? })
    }

    /// The number of powers in all rows of all bands at `n`. It saturates.
    pub(crate) fn count_band_powers(&self, n: u64) -> u64 {
        let counts = self.preperiod.iter().chain(&self.cycle).map(|factor| match factor {
            Factor::Band(Band { rows, powers }) => {
                rows.at(n).map_or(u64::MAX, |rows| rows.saturating_mul(powers.len() as u64))
            }
            Factor::Power(_) => 0,
        });
        counts.fold(0, u64::saturating_add)
    }

    /// Iterates over all powers, including those in bands.
    pub fn powers(&self) -> impl Iterator<Item = &Power> {
        self.preperiod.iter().chain(&self.cycle).flat_map(Factor::powers)
    }

    /// The factors of the pre-period and then of the loop, each with the heap at which it starts.
    ///
    /// # Panics
    /// If `cycle` is empty, or if [`Factor::length`] panics.
    pub fn placed(&self) -> impl Iterator<Item = (Formula, &Factor)> {
        self.preperiod.iter().chain(&self.cycle).scan(self.sum_lengths(&[]), |end, factor| {
            Some((std::mem::replace(end, end.plus(1, factor.length())), factor))
        })
    }

    /// Returns the heaps at which a binary word has a 1, ascending except across the rows of a
    /// band.
    ///
    /// # Panics
    /// If `cycle` is empty, or if [`Factor::length`] panics.
    pub fn series(&self) -> impl Iterator<Item = Series> {
        let mut all_series = Vec::new();
        for (index, (mut start, factor)) in self.placed().enumerate() {
            let mut rows = match factor {
                Factor::Band(band) => {
                    Some(SeriesRows { count: band.rows, step: band.width(), drift: 0 })
                }
                Factor::Power(_) => None,
            };
            for &Power { ref word, copies, drift } in factor.powers() {
                let listed_copies = copies.at(0).filter(|&listed_copies| {
                    copies.is_constant() && drift == 0 && listed_copies <= MAX_LISTED_COPIES
                });
                let count =
                    listed_copies.map_or(copies, |_| Formula::linear(copies.letter(), 0, 1));
                let listed = word.repeat(listed_copies.unwrap_or(1) as usize);
                let firsts = (0..)
                    .zip(&listed)
                    .filter(|&(_, &value)| value == 1)
                    .map(|(offset, _)| start.offset(offset))
                    .collect();
                let (step, recurs) = (listed.len(), index >= self.preperiod.len());
                all_series.push(Series {
                    firsts,
                    step,
                    count,
                    rows: rows.map(|rows| SeriesRows { drift, ..rows }),
                    recurs,
                });
                start = start.plus(word.len() as i64, copies);
                rows = rows.map(|rows| SeriesRows {
                    step: rows.step.offset(word.len() as i64 * drift),
                    ..rows
                });
            }
        }
        all_series.into_iter().filter(|series| !series.firsts.is_empty())
    }

    fn sum_lengths(&self, factors: &[Factor]) -> Formula {
        let zero = Formula::linear(self.cycle[0].length().letter(), 0, 0);
        factors.iter().fold(zero, |sum, factor| sum.plus(1, factor.length()))
    }
}

/// The heaps x + `step` · k, for each x of `firsts` and 0 ≤ k < `count`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    /// The heaps in the first copy of a word.
    pub firsts: Vec<Formula>,
    /// The length of the word.
    pub step: usize,
    /// The number of its copies.
    pub count: Formula,
    /// The progression from row to row, if the series lies in a band.
    pub rows: Option<SeriesRows>,
    /// Whether the word lies in the loop, so that its heaps recur in every period.
    pub recurs: bool,
}

/// In each row j below `count`, a [`Series`] is shifted by j · `step` and has j · `drift` more
/// copies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeriesRows {
    /// The number of rows.
    pub count: Formula,
    /// The distance from row to row.
    pub step: Formula,
    /// The change in the number of copies from row to row.
    pub drift: i64,
}
