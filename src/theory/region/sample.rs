//! A total order on forms: their order at a point, with ties broken by an infinitesimal offset.
//!
//! The order only selects which inequalities to prove. No result depends on it for its truth.

use super::claim::RegionWord;
use super::form::Form;
use crate::game::{Bindings, PassRule, Value};
use std::collections::BTreeMap;
use std::ops::{Add, Sub};

/// The point `point + ε * direction`, for an infinitesimal ε > 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SamplePoint {
    /// The value of each parameter.
    pub point: Bindings,
    /// The offset of each parameter. A missing one is 0.
    pub direction: BTreeMap<char, i64>,
}

/// A form's value at a [`SamplePoint`]: the finite part, then the coefficient of ε.
pub(super) type SortKey = (i128, i128);

impl SamplePoint {
    /// Evaluates `form`, whose parameters must be bound in `point`.
    pub(super) fn locate(&self, form: Form) -> SampledForm {
        let offsets = form.iter_terms().map(|(parameter, coefficient)| {
            i128::from(coefficient) * i128::from(*self.direction.get(&parameter).unwrap_or(&0))
        });
        SampledForm { form, key: (form.evaluate(&self.point), offsets.sum()) }
    }

    /// The runs of `word` from heap 0 on, without end.
    pub(super) fn iter_runs(&self, word: &RegionWord) -> impl Iterator<Item = PlacedRun> {
        let runs = word.preperiod_runs.iter().chain(word.loop_runs.iter().cycle());
        runs.scan(SampledForm::default(), |end, run| {
            let start = *end;
            *end = start + self.locate(run.length);
            Some(PlacedRun { value: run.value, start, end: *end })
        })
    }
}

/// A form with its value at the sample point.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SampledForm {
    pub form: Form,
    pub key: SortKey,
}

impl From<u64> for SampledForm {
    fn from(constant: u64) -> Self {
        Self { form: (constant as i64).into(), key: (constant.into(), 0) }
    }
}

impl Add for SampledForm {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let key = (self.key.0 + other.key.0, self.key.1 + other.key.1);
        Self { form: self.form + other.form, key }
    }
}

impl Sub for SampledForm {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        let key = (self.key.0 - other.key.0, self.key.1 - other.key.1);
        Self { form: self.form - other.form, key }
    }
}

/// The heaps `start..end`, which have one value.
#[derive(Clone, Copy, Debug)]
pub(super) struct PlacedRun {
    pub value: Value,
    pub start: SampledForm,
    pub end: SampledForm,
}

/// The least heap from which the pass is legal at the sample point, or `None` without a pass.
pub(super) fn find_first_pass(rule: PassRule, moves: &[SampledForm]) -> Option<SampledForm> {
    rule.first_pass(*moves.iter().min_by_key(|move_size| move_size.key)?)
}
