//! Classifies all triples with the same largest move by one property, for display as a map.

use super::{Checker, Finding, Shard, Sum, Triple};
use crate::engine::Limit;
use crate::game::{Mark, PassRule, Strip};
use crate::sequence::Count;
use crate::task::Task;
use crate::theory::analysis::Analysis;
use std::sync::mpsc::{self, Receiver};

/// The property by which a map classifies triples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    /// Whether reverse-mex holds for every x, on the loop only, or not even there.
    ReverseMex,
    /// Whether condition (a) holds.
    ConditionA,
    /// Whether the two agree for every x, on the loop only, or not even there.
    Agreement,
    /// The period of G(x,0).
    Period,
    /// Which sums of two moves that period divides.
    PeriodDivides,
    /// The pre-period of G(x,0).
    Preperiod,
    /// Whether the pass is needed at only finitely many heaps, under this rule.
    Pass(PassRule),
}

/// The classification of one triple by a [`Property`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    /// The property holds unconditionally.
    Holds,
    /// The property holds only on the loop.
    OnLoop,
    /// The property fails infinitely often.
    Fails,
    /// The bit length of the period or pre-period.
    Size(u8),
    /// The period divides this sum, and no other.
    Divides(Sum),
    /// The period divides two or three of the sums.
    DividesSeveral,
    /// The period divides none of the sums.
    DividesNone,
    /// No loop was found, so nothing is known.
    NotFound,
}

impl Property {
    /// Returns the grade of `triple`, and a witness heap with its strip if there is one.
    ///
    /// # Panics
    /// If the property is [`Pass`](Self::Pass) with a rule that has no pass.
    pub fn classify(self, checker: &mut Checker, triple: Triple) -> (Grade, Option<(Strip, u64)>) {
        let Some(finding) = checker.check(triple) else { return (Grade::NotFound, None) };
        let Finding { cycle, first_mismatch, loop_mismatch, breaks_a } = finding;
        let to_grade = |everywhere: bool, on_loop: bool| match (everywhere, on_loop) {
            (_, false) => Grade::Fails,
            (false, true) => Grade::OnLoop,
            (true, true) => Grade::Holds,
        };
        let grade_length =
            |length: u64| Grade::Size(length.checked_ilog2().map_or(0, |bits| bits as u8 + 1));
        let mismatch = loop_mismatch.or(first_mismatch);
        let (grade, witness) = match self {
            Self::ReverseMex => {
                (to_grade(first_mismatch.is_none(), loop_mismatch.is_none()), mismatch)
            }
            Self::ConditionA => (to_grade(true, breaks_a.is_none()), breaks_a),
            Self::Agreement => (
                to_grade(finding.agrees_everywhere(), finding.agrees_on_loop()),
                mismatch.or(breaks_a),
            ),
            Self::Period => (grade_length(cycle.period), None),
            Self::PeriodDivides => {
                let mut sums =
                    Sum::ALL.into_iter().filter(|sum| sum.of(triple).is_multiple_of(cycle.period));
                let grade = match (sums.next(), sums.next()) {
                    (None, _) => Grade::DividesNone,
                    (Some(sum), None) => Grade::Divides(sum),
                    (Some(_), Some(_)) => Grade::DividesSeveral,
                };
                (grade, None)
            }
            Self::Preperiod => (grade_length(cycle.preperiod), Some(cycle.preperiod)),
            Self::Pass(rule) => {
                let analysis = Analysis::new(triple.game(rule));
                let marks = analysis.marks(Mark::PassMatters);
                let (grade, witness) = match marks.count() {
                    Count::Finite(_) => (Grade::Holds, marks.previous(u64::MAX)),
                    Count::Recurring { cycle, .. } => (Grade::Fails, marks.next(cycle.preperiod)),
                    Count::SoFar { .. } => (Grade::NotFound, None),
                };
                return (grade, witness.map(|x| (Strip::G1, x)));
            }
        };
        (grade, witness.map(|x| (Strip::G0, x)))
    }
}

/// The grades of the triples with one s3, computed incrementally.
#[derive(Debug)]
pub struct Map {
    /// The property by which triples are graded.
    pub property: Property,
    /// The largest move, at least 3.
    pub s3: u64,
    /// For s2 = 2, 3, …, the grades for s1 = 1, 2, …, as far as they are known.
    pub rows: Vec<Vec<Grade>>,
    /// Grades the triples in order, and sends each grade with the index of its row.
    task: Task<()>,
    grade_receiver: Receiver<(usize, Grade)>,
    is_complete: bool,
}

impl Map {
    /// Creates an empty map. Call [`step`](Self::step) to fill it.
    pub fn new(property: Property, s3: u64) -> Self {
        // The estimated cost per triple. `Property::Pass` requires a full analysis.
        let cost_nanos = if matches!(property, Property::Pass(_)) { 200_000 } else { 3_125 };
        let (sender, grade_receiver) = mpsc::channel();
        let task = Task::new(|mut context| async move {
            let mut checker = Checker::new(Limit::DEFAULT);
            for (row, s2) in (2..s3).enumerate() {
                for triple in Shard::WHOLE.row(s2, s3) {
                    let (grade, _) = property.classify(&mut checker, triple);
                    sender.send((row, grade)).expect("the receiver must outlive the task");
                    context.record_cost(cost_nanos).await;
                }
            }
        });
        Self { property, s3, rows: Vec::new(), task, grade_receiver, is_complete: false }
    }

    /// Whether every triple has its grade.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Runs for about a millisecond. Returns whether work remains.
    ///
    /// # Panics
    /// If [`Property::classify`] panics.
    pub fn step(&mut self) -> bool {
        self.is_complete |= self.task.step().is_some();
        for (row, grade) in self.grade_receiver.try_iter() {
            self.rows.resize_with(row + 1, Vec::new);
            self.rows[row].push(grade);
        }
        !self.is_complete
    }
}
