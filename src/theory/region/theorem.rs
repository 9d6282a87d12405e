//! A claim that the checker accepted, and its consequences.

use super::checker::{Multipliers, RegionCertificate, RegionRefusal, verify_claim};
use super::claim::RegionClaim;
use super::form::Form;
use super::implications::Implications;
use super::sample::SamplePoint;
use super::verdict::{RegionVerdict, decide_equations};
use crate::task::{TaskContext, block_on};

/// Verifies `claim` at every integer point of its region, from its constraints alone.
pub fn check_region(
    claim: RegionClaim,
    certificate: &RegionCertificate,
) -> Result<RegionTheorem, RegionRefusal> {
    block_on(RegionTheorem::check(claim, certificate, &mut TaskContext::default()))
}

/// A claim that the checker accepted.
#[derive(Clone, Debug)]
pub struct RegionTheorem {
    claim: RegionClaim,
    sample: SamplePoint,
    verdict: RegionVerdict,
}

impl RegionTheorem {
    /// The only constructor.
    pub(super) async fn check(
        claim: RegionClaim,
        certificate: &RegionCertificate,
        context: &mut TaskContext,
    ) -> Result<Self, RegionRefusal> {
        verify_claim(&claim, certificate, context).await?;
        let sample = certificate.sample.clone();
        let verdict = decide_equations(&claim, &sample, context).await;
        Ok(Self { claim, sample, verdict })
    }

    /// The statement.
    pub fn claim(&self) -> &RegionClaim {
        &self.claim
    }

    /// The point of the region at which the runs were ordered.
    pub fn sample(&self) -> &SamplePoint {
        &self.sample
    }

    /// The verdict on equations (35), (36) and (37).
    pub fn verdict(&self) -> &RegionVerdict {
        &self.verdict
    }

    /// Multipliers that prove `form ≥ 0` from the constraints. Returns `None` if these do not imply
    /// it over the reals, or if a multiplier exceeds 64 bits.
    pub fn find_multipliers(&self, form: Form) -> Option<Multipliers> {
        let RegionClaim { parameters, constraints, .. } = &self.claim;
        Implications::new(parameters, constraints).find_multipliers(form)
    }
}
