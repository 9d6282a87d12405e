//! The trusted checker. It uses neither the search nor the linear programs.
//!
//! `conditions` lists inequalities that together imply a claim. The checker accepts the claim if
//! the certificate writes each as a non-negative combination of the stated constraints.

mod conditions;

pub(super) use conditions::collect_conditions;

use super::claim::RegionClaim;
use super::form::{Form, MAX_REGION_PARAMETERS};
use super::sample::SamplePoint;
use crate::game::Strip;
use crate::task::TaskContext;
use rustc_hash::FxHashMap;

/// The maximum magnitude of a coefficient in a claim. Sums of 2^16 such forms fit in 64 bits.
const MAX_COEFFICIENT: u64 = 1 << 44;
/// The estimated time to verify the multipliers of one condition.
const NANOS_PER_CONDITION: u64 = 300;

/// Farkas multipliers: `denominator * form = Σ weights[i] * constraints[i] + slack`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Multipliers {
    /// The positive factor of the form.
    pub denominator: u64,
    /// The factor of each constraint.
    pub weights: Vec<u64>,
    /// The constant remainder.
    pub slack: u64,
}

impl Multipliers {
    /// Whether the identity holds, which proves `form ≥ 0` wherever all `constraints` are ≥ 0.
    pub fn is_proof_of(&self, form: Form, constraints: &[Form]) -> bool {
        // The right side minus the left side, per parameter. The key of the constant is `None`.
        let mut differences = vec![(None, i128::from(self.slack))];
        let weighted = self.weights.iter().map(|&weight| i128::from(weight)).zip(constraints);
        for (factor, form) in weighted.chain([(-i128::from(self.denominator), &form)]) {
            if factor == 0 {
                continue;
            }
            let terms = form.iter_terms().map(|(parameter, number)| (Some(parameter), number));
            for (key, number) in terms.chain([(None, form.constant())]) {
                let product = factor * i128::from(number);
                match differences.iter_mut().find(|entry| entry.0 == key) {
                    None => differences.push((key, product)),
                    Some((_, sum)) => match sum.checked_add(product) {
                        Some(new_sum) => *sum = new_sum,
                        None => return false,
                    },
                }
            }
        }
        self.denominator > 0 && differences.iter().all(|entry| entry.1 == 0)
    }
}

/// Untrusted evidence for a claim. A wrong certificate can only cause a refusal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RegionCertificate {
    /// A point of the region, whose order of the runs selects the conditions to prove.
    pub sample: SamplePoint,
    pub(super) multipliers: FxHashMap<Form, Multipliers>,
}

/// The reason why the checker did not accept a claim, which may still be true.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RegionRefusal {
    /// The claim or the sample point violates the named precondition.
    #[error("{0}")]
    Malformed(&'static str),
    /// At the sample point, a heap lacks an option of a smaller value.
    #[error("{0} violates the mex rule at the sample point")]
    MissingOption(Strip),
    /// The word needs this form to be ≥ 0, and the certificate does not prove that.
    #[error("the constraints are not shown to imply {}", .0.format_inequality())]
    Unproved(Box<Form>),
}

/// Verifies that the words of `claim` are the game's strips at every integer point of its region,
/// and that the region is not empty.
pub(super) async fn verify_claim(
    claim: &RegionClaim,
    certificate: &RegionCertificate,
    context: &mut TaskContext,
) -> Result<(), RegionRefusal> {
    for condition in collect_conditions(claim, &certificate.sample, context).await? {
        let multipliers = certificate.multipliers.get(&condition);
        if !multipliers.is_some_and(|proof| proof.is_proof_of(condition, &claim.constraints)) {
            return Err(RegionRefusal::Unproved(condition.into()));
        }
        context.record_cost(NANOS_PER_CONDITION).await;
    }
    Ok(())
}

/// Checks the preconditions under which the conditions can be computed without overflow.
fn validate_claim(claim: &RegionClaim, sample: &SamplePoint) -> Result<(), RegionRefusal> {
    let require =
        |is_met: bool, message| is_met.then_some(()).ok_or(RegionRefusal::Malformed(message));
    let words = || Strip::BOTH.into_iter().filter_map(|strip| claim.get_word(strip));
    let runs = || words().flat_map(|word| word.preperiod_runs.iter().chain(&word.loop_runs));
    let forms =
        || claim.moves.iter().chain(&claim.constraints).chain(runs().map(|run| &run.length));
    let is_declared = |(parameter, _)| claim.parameters.contains(&parameter);
    require(claim.parameters.len() <= MAX_REGION_PARAMETERS, "there are too many parameters")?;
    require(!claim.moves.is_empty(), "there is no move")?;
    require(claim.g1.is_none() || claim.pass_rule.has_pass(), "G(x,1) needs a pass rule")?;
    require(runs().count() <= conditions::MAX_UNROLLED_RUNS, "there are too many runs")?;
    require(forms().flat_map(Form::iter_terms).all(is_declared), "a parameter is not declared")?;
    let is_in_range = |form: &Form| form.get_max_magnitude() <= MAX_COEFFICIENT;
    require(forms().all(is_in_range), "a coefficient exceeds 2^44")?;
    require(claim.contains(&sample.point), "the sample point is outside the region")
}
