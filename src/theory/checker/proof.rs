//! Turns a claim into a proof by verifying every clause for every n of the class.
//!
//! Each clause is verified for all large m in one traversal of the block words, which also yields a
//! lower bound on m. Each of the finitely many smaller m is then verified by the same code, as a
//! class with a single member.

use super::verifier::{ClauseError, Verifier};
use super::{Certificate, Claim, Clause, Defect, Refusal, Track};
use crate::task;
use crate::theory::blocks::Class;
use crate::theory::meter::{CellCount, CostMeter};
use crate::theory::symbolic::SymbolicSequence;
use std::collections::BinaryHeap;

/// The maximum number of goals (pairs of a clause and a class) for one claim.
const MAX_GOALS: usize = 1 << 14;

/// The budget for verifying one claim: a few seconds.
const CELL_BUDGET_PER_CLAIM: CellCount = CellCount(300_000_000);

/// A claim that the checker has verified. Only the checker can construct one.
#[derive(Clone, Debug)]
pub struct Proof {
    claim: Claim,
    /// The verified goals: each clause with a class, or a single n, for which it holds.
    lemmas: Vec<(Clause, Class)>,
    lookup_count: usize,
}

impl Proof {
    /// The claim that was proved.
    pub fn claim(&self) -> &Claim {
        &self.claim
    }

    /// The verified goals in order of verification, including those for a single n.
    pub(crate) fn verified_goals(&self) -> &[(Clause, Class)] {
        &self.lemmas
    }

    /// Returns the symbolic sequence of each strip for `class`, the class of a verified goal.
    pub(crate) fn build_strip_sequences(&self, class: Class) -> Vec<SymbolicSequence> {
        let meter = &mut CostMeter::default();
        let mut verifier = Verifier::new(&self.claim, class, meter);
        let sequences = self.claim.strips.values().map(|word| verifier.build_sequence(word));
        sequences.collect::<Result<_, _>>().expect("a verified claim has well-formed block words")
    }

    /// The number of run lookups for the values and the marks: a measure of the proof's length.
    pub(crate) fn lookup_count(&self) -> usize {
        self.lookup_count
    }

    /// Returns the verified clauses without duplicates.
    pub(crate) fn distinct_clauses(&self) -> Vec<Clause> {
        let mut clauses = Vec::new();
        for &(clause, _) in &self.lemmas {
            clauses.extend((!clauses.contains(&clause)).then_some(clause));
        }
        clauses
    }

    /// Returns each class or single n for which `clause` was verified, with its certificate.
    pub(crate) fn compute_certificates(
        &self,
        clause: Clause,
    ) -> impl Iterator<Item = (Class, Certificate)> {
        let lemmas = self.lemmas.iter().filter(move |lemma| lemma.0 == clause);
        lemmas.map(|&lemma| (lemma.1, self.compute_certificate(lemma)))
    }

    /// Recomputes the certificate of a verified goal. Certificates are too large to store.
    pub(crate) fn compute_certificate(&self, (clause, class): (Clause, Class)) -> Certificate {
        let meter = &mut CostMeter::default();
        task::block_on(Verifier::new(&self.claim, class, meter).verify_clause(clause))
            .expect("verification is deterministic, and this goal was verified before")
    }
}

/// Verifies every clause of `claim` for every n of its class.
pub fn check(claim: Claim) -> Result<Proof, Refusal> {
    task::block_on(check_metered(claim, &mut CostMeter::default()))
}

/// Like [`check`], but records its cost in `meter` and yields between time slices.
pub(crate) async fn check_metered(claim: Claim, meter: &mut CostMeter) -> Result<Proof, Refusal> {
    match check_after_last_failure(claim, meter).await? {
        (proof, None) => Ok(proof),
        (_, Some(refusal)) => Err(refusal),
    }
}

/// Verifies `claim` for the members of its class above the greatest n at which it fails. Also
/// returns the refusal at that n, if any.
pub(crate) async fn check_after_last_failure(
    claim: Claim,
    meter: &mut CostMeter,
) -> Result<(Proof, Option<Refusal>), Refusal> {
    let list_strip_clauses = |&strip| {
        let tracks = [Track::Values(strip), Track::Outcomes(strip)];
        let minimality_clauses =
            tracks.into_iter().flat_map(|track| [Clause::Start(track), Clause::Period(track)]);
        [Clause::Mex(strip), Clause::Outcomes(strip)].into_iter().chain(minimality_clauses)
    };
    let strip_clauses = claim.pass_rule.strips().iter().flat_map(list_strip_clauses);
    let clauses: Vec<_> = strip_clauses.chain(claim.pass_rule.marks().map(Clause::Marks)).collect();
    let mut goals = GoalQueue {
        pending: (0..clauses.len()).map(|index| (claim.class, index)).collect(),
        clauses,
    };
    let mut proof = Proof { claim, lemmas: Vec::new(), lookup_count: 0 };
    let cell_limit = meter.cells_read + CELL_BUDGET_PER_CLAIM;
    while let Some((class, clause)) = goals.pop() {
        let result = discharge_goal(&mut proof, class, clause, &mut goals, meter).await;
        let result = if meter.cells_read > cell_limit { Err(Defect::TooLong) } else { result };
        let Err(defect) = result else { continue };
        let refusal = Refusal { clause, class, defect };
        if !class.is_single() || proof.claim.class.is_single() || defect == Defect::TooLong {
            return Err(refusal);
        }
        // Every pending goal is a single n that is at most `class.from`.
        proof.claim.class = Class { from: class.from, ..proof.claim.class }.skip(1);
        proof.lemmas.retain_mut(|(_, lemma_class)| {
            *lemma_class = lemma_class.skip(
                (class.from + 1)
                    .saturating_sub(lemma_class.from)
                    .div_ceil(lemma_class.modulus.max(1)),
            );
            lemma_class.from > class.from
        });
        return Ok((proof, Some(refusal)));
    }
    Ok((proof, None))
}

/// Verifies `clause` for the large members of `class`, and pushes the remaining subgoals to
/// `goals`.
async fn discharge_goal(
    proof: &mut Proof,
    class: Class,
    clause: Clause,
    goals: &mut GoalQueue,
    meter: &mut CostMeter,
) -> Result<(), Defect> {
    let mut verifier = Verifier::new(&proof.claim, class, meter);
    let (result, min_m) = (verifier.verify_clause(clause).await, verifier.lower_bound.0);
    let Certificate { intervals, required_clauses, .. } = match result {
        Ok(certificate) => certificate,
        Err(ClauseError::NeedsSplit(subclass_count)) => {
            return class
                .split(subclass_count)
                .try_for_each(|subclass| goals.push(subclass, clause));
        }
        Err(ClauseError::Defect(defect)) => return Err(defect),
    };
    (0..min_m).try_for_each(|m| goals.push(Class::single(class.skip(m).from), clause))?;
    proof.lemmas.push((clause, class.skip(min_m)));
    if matches!(clause, Clause::Mex(_) | Clause::Marks(_)) {
        let intervals = intervals.iter().flat_map(|rows| &rows.items);
        proof.lookup_count +=
            intervals.map(|interval| interval.segment.positions.len()).sum::<usize>();
    }
    required_clauses.into_iter().try_for_each(|clause| goals.push(class.skip(min_m), clause))
}

/// A priority queue of the goals that remain to be verified.
struct GoalQueue {
    /// Pairs of a class and an index into `clauses`. Infinite classes are popped first, then single
    /// n in descending order, so the first n that fails is the greatest.
    pending: BinaryHeap<(Class, usize)>,
    clauses: Vec<Clause>,
}

impl GoalQueue {
    fn pop(&mut self) -> Option<(Class, Clause)> {
        self.pending.pop().map(|(class, index)| (class, self.clauses[index]))
    }

    fn push(&mut self, class: Class, clause: Clause) -> Result<(), Defect> {
        self.pending.push((class, self.clauses.len()));
        self.clauses.push(clause);
        let is_within_limits = self.clauses.len() <= MAX_GOALS && class.modulus <= u32::MAX.into();
        if is_within_limits { Ok(()) } else { Err(Defect::TooLong) }
    }
}
