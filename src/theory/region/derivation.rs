//! Runs the search, reduces the word's conditions, and submits the claim to the checker.

use super::checker::{RegionCertificate, collect_conditions};
use super::claim::RegionClaim;
use super::form::Form;
use super::polyhedron::{NANOS_PER_QUERY, Overflow, Polyhedron, decreases_without_bound};
use super::question::{RegionError, RegionQuestion};
use super::reduction::reduce_conditions;
use super::sample::SamplePoint;
use super::search::{Candidate, MAX_REGION_RUNS, find_candidate};
use super::theorem::RegionTheorem;
use super::walls::{Substitution, find_additive_relation, list_substitutions, solve_equalities};
use crate::task::{Task, TaskContext, block_on};
use rustc_hash::FxHashSet;

/// Derives and checks a theorem about the region around the point of `question`.
///
/// # Panics
/// May panic if the fields of `question` are not as [`RegionQuestion::new`] sets them.
pub fn derive_region(question: &RegionQuestion) -> Result<RegionTheorem, RegionError> {
    block_on(derive_theorem(question, &mut TaskContext::default()))
}

/// [`derive_region`] in time slices.
#[derive(Debug)]
pub struct RegionDerivation(Task<Result<RegionTheorem, RegionError>>);

impl RegionDerivation {
    /// Creates a derivation, which runs only when stepped.
    pub fn new(question: RegionQuestion) -> Self {
        Self(Task::new(|mut context| async move { derive_theorem(&question, &mut context).await }))
    }

    /// Runs one slice of about a millisecond. Returns the result once, on completion.
    pub fn step(&mut self) -> Option<Result<RegionTheorem, RegionError>> {
        self.0.step()
    }
}

/// Returns the theorem with the most strips and, if possible, an unbounded region. Of equal ones, it
/// has the fewest substitutions.
async fn derive_theorem(
    question: &RegionQuestion,
    context: &mut TaskContext,
) -> Result<RegionTheorem, RegionError> {
    let (substitutions, mut best) = (list_substitutions(question), None);
    for count in 0..=substitutions.len() {
        let Some(proposal) = propose_claim(question, &substitutions[..count], context).await?
        else {
            continue;
        };
        let claim = &proposal.claim;
        let rank = (claim.g1.is_some() == claim.pass_rule.has_pass(), is_unbounded(claim)?);
        if best.as_ref().is_none_or(|(best_rank, _)| rank > *best_rank) {
            best = Some((rank, proposal));
        }
        if rank == (true, true) {
            break;
        }
    }
    let Some((_, proposal)) = best else {
        return Err(match find_additive_relation(question) {
            Some(_) => RegionError::NoAdditiveLoop(MAX_REGION_RUNS),
            None => RegionError::NoLoop(MAX_REGION_RUNS),
        });
    };
    let Proposal { claim, sample, conditions } =
        eliminate_parameters(question, proposal, context).await;
    let certificate = certify_conditions(&claim, sample, conditions, context).await?;
    Ok(RegionTheorem::check(claim, &certificate, context).await?)
}

/// An unchecked claim, with the conditions that the checker will ask for at `sample`.
struct Proposal {
    claim: RegionClaim,
    sample: SamplePoint,
    conditions: FxHashSet<Form>,
}

/// Returns a claim about a region in which `substitutions` hold, if the search finds a word.
async fn propose_claim(
    question: &RegionQuestion,
    substitutions: &[Substitution],
    context: &mut TaskContext,
) -> Result<Option<Proposal>, RegionError> {
    let candidate = find_candidate(question, substitutions, context).await;
    let Some(Candidate { sample, g0, g1 }) = candidate else { return Ok(None) };
    let RegionQuestion { parameters, moves, pass_rule, .. } = question.clone();
    let mut claim = RegionClaim { parameters, moves, pass_rule, constraints: Vec::new(), g0, g1 };
    let conditions = collect_conditions(&claim, &sample, context).await?;
    let walls = substitutions.iter().map(|&(parameter, form)| form - parameter.into());
    let all_conditions = walls.flat_map(|form| [form, -form]).chain(conditions.iter().copied());
    claim.constraints =
        reduce_conditions(&claim.parameters, all_conditions, &sample, context).await?;
    Ok(Some(Proposal { claim, sample, conditions }))
}

/// Searches again inside the equalities of `proposal`, and keeps the result if it has the same region.
/// Its words lack the parameters that the equalities determine, and the runs that they make empty.
async fn eliminate_parameters(
    question: &RegionQuestion,
    proposal: Proposal,
    context: &mut TaskContext,
) -> Proposal {
    let RegionClaim { constraints, g1, .. } = &proposal.claim;
    let substitutions = solve_equalities(constraints);
    if substitutions.is_empty() {
        return proposal;
    }
    let is_equivalent = |Proposal { claim, .. }: &Proposal| {
        claim.g1.is_some() == g1.is_some()
            && claim.constraints.len() == constraints.len()
            && claim.constraints.iter().all(|form| constraints.contains(form))
    };
    let restricted = propose_claim(question, &substitutions, context).await;
    restricted.ok().flatten().filter(is_equivalent).unwrap_or(proposal)
}

/// Whether the region of `claim` has arbitrarily large moves.
fn is_unbounded(claim: &RegionClaim) -> Result<bool, Overflow> {
    let move_sum: Form = claim.moves.iter().copied().sum();
    decreases_without_bound(&claim.parameters, &claim.constraints, -move_sum)
}

/// Searches for a certificate of `claim`, for [`check_region`](super::check_region). It omits each
/// condition that the constraints do not imply, so the checker names one of them.
pub fn find_certificate(
    claim: &RegionClaim,
    sample: &SamplePoint,
) -> Result<RegionCertificate, RegionError> {
    let context = &mut TaskContext::default();
    let conditions = block_on(collect_conditions(claim, sample, context))?;
    Ok(block_on(certify_conditions(claim, sample.clone(), conditions, context))?)
}

async fn certify_conditions(
    claim: &RegionClaim,
    sample: SamplePoint,
    conditions: FxHashSet<Form>,
    context: &mut TaskContext,
) -> Result<RegionCertificate, Overflow> {
    let mut polyhedron = Polyhedron::new(&claim.parameters, &claim.constraints)?;
    let mut certificate = RegionCertificate { sample, multipliers: Default::default() };
    for condition in conditions {
        if let Some(multipliers) = polyhedron.find_multipliers(condition)? {
            certificate.multipliers.insert(condition, multipliers);
        }
        context.record_cost(NANOS_PER_QUERY).await;
    }
    Ok(certificate)
}
