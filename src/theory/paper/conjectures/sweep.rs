//! Sweeps Conjectures 1 and 2 and Ward's conjecture over many triples: sharding and tallies.

use super::{Checker, Finding, Triple};
use serde::{Deserialize, Serialize};
use std::{fmt, ops::Add, str::FromStr};

/// Every K-th triple starting from the I-th, written I/K. Consecutive triples have similar costs,
/// so the K shards take about equally long.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    count: u32,
}

/// The error from parsing a string that is not I/K with 1 ≤ I ≤ K.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a shard is written I/K with I from 1 to K, such as 1/8")]
pub struct ShardError;

impl Shard {
    /// All triples.
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    /// This shard's triples with these two largest moves, ascending.
    pub fn row(self, s2: u64, s3: u64) -> impl Iterator<Item = Triple> {
        let (index, count) = (u64::from(self.index), u64::from(self.count));
        let preceding_count =
            Triple::count(s3.saturating_sub(1)) + s2.saturating_sub(1) * s2.saturating_sub(2) / 2;
        let first = 1 + (index - 1 + count - preceding_count % count) % count;
        (first..s2).step_by(self.count as usize).filter_map(move |s1| Triple::new([s1, s2, s3]))
    }

    /// Returns the number of this shard's triples with s3 ≤ `max`.
    pub fn size(self, max: u64) -> u64 {
        (Triple::count(max) + u64::from(self.count - self.index)) / u64::from(self.count)
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        let (index, count) = text.split_once('/').ok_or(ShardError)?;
        match (index.trim().parse(), count.trim().parse()) {
            (Ok(index), Ok(count)) if (1..=count).contains(&index) => Ok(Self { index, count }),
            _ => Err(ShardError),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

/// The triples that a sweep checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    /// Every triple.
    All,
    /// The [near-additive](Triple::is_near_additive) triples.
    NearAdditive,
}

impl Scope {
    /// Whether `triple` is in this scope.
    pub fn contains(self, triple: Triple) -> bool {
        self == Self::All || triple.is_near_additive()
    }
}

/// The triples that refute a statement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counterexamples {
    /// The number of counterexamples.
    pub count: u64,
    /// The one with the least s3, then s2, then s1.
    pub smallest: Option<Triple>,
}

impl Add for Counterexamples {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let smallest = self.smallest.into_iter().chain(other.smallest).min();
        Self { count: self.count + other.count, smallest }
    }
}

/// Counts over a set of triples. Addition of tallies is commutative and associative.
///
/// ```
/// use nimscope::theory::{Limit, conjectures::{Checker, Tally}};
///
/// let mut checker = Checker::new(Limit::DEFAULT);
/// let tally: Tally = (1..=20).map(|s3| Tally::of_layer(&mut checker, s3)).sum();
/// assert_eq!((tally.sets, tally.condition_a, tally.against_loop_reading.count), (1140, 1075, 0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// All triples, with or without a loop found.
    pub sets: u64,
    /// Near-additive triples, with or without a loop found.
    pub near_additive: u64,
    /// Triples whose loop was not found. They are in none of the counts below.
    pub not_found: u64,
    /// Triples for which reverse-mex holds on the loop.
    pub reverse_mex_on_loop: u64,
    /// Triples for which reverse-mex holds for every x.
    pub reverse_mex_everywhere: u64,
    /// Triples that meet condition (a).
    pub condition_a: u64,
    /// Triples with s3 = s1 + s2.
    pub sums: u64,
    /// Counterexamples to Conjecture 1, read on the loop.
    pub against_loop_reading: Counterexamples,
    /// Counterexamples to Conjecture 1, read for every x.
    pub against_everywhere_reading: Counterexamples,
    /// Counterexamples to Conjecture 2.
    pub against_sums: Counterexamples,
    /// Counterexamples to Ward's conjecture.
    pub against_ward: Counterexamples,
}

impl Tally {
    /// The tally of one triple.
    pub fn of(triple: Triple, finding: Option<Finding>) -> Self {
        let near_additive = triple.is_near_additive().into();
        let Some(finding) = finding else {
            return Self { sets: 1, near_additive, not_found: 1, ..Self::default() };
        };
        let record_violation = |holds: bool| Counterexamples {
            count: (!holds).into(),
            smallest: (!holds).then_some(triple),
        };
        Self {
            sets: 1,
            near_additive,
            not_found: 0,
            reverse_mex_on_loop: finding.loop_mismatch.is_none().into(),
            reverse_mex_everywhere: finding.first_mismatch.is_none().into(),
            condition_a: finding.breaks_a.is_none().into(),
            sums: triple.is_sum().into(),
            against_loop_reading: record_violation(finding.agrees_on_loop()),
            against_everywhere_reading: record_violation(finding.agrees_everywhere()),
            against_sums: record_violation(!triple.is_sum() || finding.breaks_a.is_none()),
            against_ward: record_violation(triple.satisfies_ward(finding.cycle.period)),
        }
    }

    /// The number of triples on which Ward's conjecture was tested: those with a loop found and
    /// s3 ≠ s1 + s2.
    pub fn ward_set_count(&self) -> u64 {
        self.sets - self.not_found - self.sums
    }

    /// Whether a triple refutes Conjecture 1 on the loop, Conjecture 2 or Ward's conjecture.
    /// Conjecture 1 for every x is excluded, since it is known to be false.
    pub fn has_new_counterexample(&self) -> bool {
        self.against_loop_reading.count + self.against_sums.count + self.against_ward.count > 0
    }

    /// The tally of all triples whose largest move is `s3`.
    pub fn of_layer(checker: &mut Checker, s3: u64) -> Self {
        let triples = (2..s3).flat_map(|s2| Shard::WHOLE.row(s2, s3));
        triples.map(|triple| Self::of(triple, checker.check(triple))).sum()
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            sets: self.sets + other.sets,
            near_additive: self.near_additive + other.near_additive,
            not_found: self.not_found + other.not_found,
            reverse_mex_on_loop: self.reverse_mex_on_loop + other.reverse_mex_on_loop,
            reverse_mex_everywhere: self.reverse_mex_everywhere + other.reverse_mex_everywhere,
            condition_a: self.condition_a + other.condition_a,
            sums: self.sums + other.sums,
            against_loop_reading: self.against_loop_reading + other.against_loop_reading,
            against_everywhere_reading: self.against_everywhere_reading
                + other.against_everywhere_reading,
            against_sums: self.against_sums + other.against_sums,
            against_ward: self.against_ward + other.against_ward,
        }
    }
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), Add::add)
    }
}
