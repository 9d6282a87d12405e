//! Proves inequalities in a part of a region.

use crate::task::TaskContext;
use crate::theory::region::claim::RegionClaim;
use crate::theory::region::form::Form;
use crate::theory::region::implications::Implications;
use crate::theory::region::polyhedron::{NANOS_PER_CONSTRAINT, NANOS_PER_QUERY};
use rustc_hash::FxHashMap;

/// The estimated time of a query whose answer is cached.
const NANOS_PER_LOOKUP: u64 = 100;

/// Each `true` that it returns rests on verified multipliers. A `false` claims nothing.
pub(super) struct Prover {
    constraints: Vec<Form>,
    implications: Implications,
    cache: FxHashMap<Form, bool>,
    unrecorded_nanos: u64,
}

impl Prover {
    /// Creates a prover for the points of the region of `claim` that meet `extra_constraints`.
    pub fn new(claim: &RegionClaim, extra_constraints: &[Form]) -> Self {
        let constraints = [&claim.constraints, extra_constraints].concat();
        Self {
            implications: Implications::new(&claim.parameters, &constraints),
            cache: FxHashMap::default(),
            unrecorded_nanos: NANOS_PER_CONSTRAINT * constraints.len() as u64,
            constraints,
        }
    }

    /// Whether `form ≥ 0` is proved at every integer point.
    pub fn is_nonnegative(&mut self, form: Form) -> bool {
        self.unrecorded_nanos += NANOS_PER_LOOKUP;
        *self.cache.entry(form).or_insert_with(|| {
            self.unrecorded_nanos += NANOS_PER_QUERY;
            let multipliers = self.implications.find_multipliers(form);
            multipliers.is_some_and(|proof| proof.is_proof_of(form, &self.constraints))
        })
    }

    /// Whether `lower ≤ upper` is proved at every integer point.
    pub fn is_ordered(&mut self, lower: Form, upper: Form) -> bool {
        self.is_nonnegative(upper - lower)
    }

    /// Whether it is proved that no point has all of `forms` ≥ 0.
    pub fn is_infeasible(&mut self, forms: &[Form]) -> bool {
        let (constraints, absurdity) = ([&self.constraints, forms].concat(), Form::from(-1));
        self.unrecorded_nanos += NANOS_PER_CONSTRAINT * constraints.len() as u64;
        let multipliers = self.implications.restrict(forms).find_multipliers(absurdity);
        multipliers.is_some_and(|proof| proof.is_proof_of(absurdity, &constraints))
    }

    /// Records the cost of the queries since the last call.
    pub async fn record_cost(&mut self, context: &mut TaskContext) {
        context.record_cost(std::mem::take(&mut self.unrecorded_nanos)).await;
    }
}
