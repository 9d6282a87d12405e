//! Splits a region until one validity is proved in each part.

use super::failures::Failure;
use super::prover::Prover;
use super::{RegionValidity, VerdictCase};
use crate::task::{BoxFuture, TaskContext};
use crate::theory::region::claim::RegionClaim;
use crate::theory::region::form::Form;
use crate::theory::region::polyhedron::find_facets;
use crate::theory::region::sample::SamplePoint;
use crate::theory::region::walls::{apply_substitutions, solve_equalities};

/// The maximum number of splits for one equation. Parts that need more are undecided.
const MAX_SPLIT_COUNT: usize = 24;

/// Returns cases that partition the region of `claim`. `failures` is ordered by descending run.
pub(super) async fn split_into_cases(
    claim: &RegionClaim,
    failures: Vec<Failure>,
    sample: &SamplePoint,
    context: &mut TaskContext,
) -> Vec<VerdictCase> {
    let mut splitter = Splitter { claim, sample, context, split_count: 0 };
    let mut cases = splitter.decide_part(Vec::new(), &failures).await;
    // These hold in the whole region, so applying them changes no integer point and no heap.
    let substitutions = solve_equalities(&claim.constraints);
    let restrict = |form| apply_substitutions(form, &substitutions);
    for case in &mut cases {
        if let RegionValidity::From { threshold, .. } = &mut case.validity {
            *threshold = restrict(*threshold);
        }
        let constraints = case.constraints.iter().map(|&form| restrict(form).normalize()).collect();
        // After an overflow the unreduced constraints remain, which describe the same part.
        if let Ok(facets) =
            find_facets(&claim.parameters, &claim.constraints, constraints, context).await
        {
            case.constraints = facets;
        }
    }
    cases
}

struct Splitter<'a> {
    claim: &'a RegionClaim,
    sample: &'a SamplePoint,
    context: &'a mut TaskContext,
    split_count: usize,
}

impl Splitter<'_> {
    /// Returns the cases of the part of the region that meets `constraints`.
    fn decide_part<'a>(
        &'a mut self,
        constraints: Vec<Form>,
        failures: &'a [Failure],
    ) -> BoxFuture<'a, Vec<VerdictCase>> {
        Box::pin(async move {
            let prover = &mut Prover::new(self.claim, &constraints);
            if prover.is_infeasible(&[]) {
                return Vec::new();
            }
            let mut feasible_failures = Vec::new();
            // The fewest conditions under which some failure recurs.
            let mut witness: Option<Vec<Form>> = None;
            for failure in failures {
                if witness.as_ref().is_some_and(Vec::is_empty) {
                    break;
                }
                let conditions = failure.list_conditions(prover);
                if conditions.is_empty() || !prover.is_infeasible(&conditions) {
                    feasible_failures.push(failure.clone());
                    if failure.is_recurring
                        && witness.as_ref().is_none_or(|best| conditions.len() < best.len())
                    {
                        witness = Some(conditions);
                    }
                }
                prover.record_cost(self.context).await;
            }
            let validity = match witness.as_deref() {
                None => self.bound_failures(&feasible_failures, prover).await,
                Some([]) => RegionValidity::FailsForever,
                Some(_) if self.split_count >= MAX_SPLIT_COUNT => RegionValidity::Undecided,
                Some(&[condition, ..]) => {
                    return self.split_part(constraints, condition, &feasible_failures).await;
                }
            };
            vec![VerdictCase { constraints, validity }]
        })
    }

    /// Decides the parts with `condition` ≥ 0 and < 0, and merges them if they agree.
    async fn split_part(
        &mut self,
        constraints: Vec<Form>,
        condition: Form,
        failures: &[Failure],
    ) -> Vec<VerdictCase> {
        self.split_count += 1;
        let mut cases = Vec::new();
        for side in [condition, condition.to_complement()] {
            cases.extend(self.decide_part([&constraints[..], &[side]].concat(), failures).await);
        }
        match cases.first() {
            Some(first) if cases.iter().all(|case| case.validity == first.validity) => {
                vec![VerdictCase { constraints, validity: first.validity }]
            }
            _ => cases,
        }
    }

    /// Returns the validity in a part where only `failures` can occur, none of which recurs.
    async fn bound_failures(
        &mut self,
        failures: &[Failure],
        prover: &mut Prover,
    ) -> RegionValidity {
        let Some(last) = failures.first() else { return RegionValidity::Always };
        let in_last_run = || failures.iter().take_while(|failure| failure.run_end == last.run_end);
        let mut thresholds: Vec<_> =
            in_last_run().flat_map(|failure| failure.ends.clone()).collect();
        thresholds.sort_by_cached_key(|&threshold| self.sample.locate(threshold).key);
        let mut threshold = last.run_end;
        for candidate in thresholds {
            let is_bound = (failures.iter())
                .all(|failure| failure.ends.iter().any(|&end| prover.is_ordered(end, candidate)));
            prover.record_cost(self.context).await;
            if is_bound {
                threshold = candidate;
                break;
            }
        }
        // A non-empty failure that reaches the threshold contains the heap before it.
        let is_least = failures.iter().any(|failure| {
            failure.ends.iter().all(|&end| prover.is_ordered(threshold, end))
                && failure.list_conditions(prover).is_empty()
        });
        RegionValidity::From { threshold, is_least }
    }
}
