//! Proofs of inequalities between forms, at the integer points of a part of a region.

use crate::theory::region::Form;
use crate::theory::region::implications::Implications;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;

/// Lean's `Evidence` for `form ≥ 0`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Evidence {
    /// `denominator * (form + 1)` exceeds the sum of the constraints times their `weights`.
    Farkas { denominator: u64, weights: Rc<[u64]> },
    /// `form` exceeds `divisor * quotient` by a remainder, and `quotient ≥ 0` has `evidence`.
    Rounding { divisor: u64, quotient: Rc<Form>, evidence: Rc<Evidence> },
}

/// Decides which inequalities the constraints imply. Most queries recur, so it caches each result.
pub struct Prover<'a> {
    parameters: &'a [char],
    /// The constraints, in the order of Lean's list.
    constraints: Vec<Form>,
    implications: RefCell<Implications>,
    cache: RefCell<FxHashMap<Form, Option<Evidence>>>,
}

impl<'a> Prover<'a> {
    /// Returns `None` if no real point meets `constraints`.
    pub fn new(parameters: &'a [char], constraints: Vec<Form>) -> Option<Self> {
        let mut implications = Implications::new(parameters, &constraints);
        implications.find_multipliers(Form::from(-1)).is_none().then(|| Self {
            parameters,
            constraints,
            implications: implications.into(),
            cache: RefCell::default(),
        })
    }

    /// Returns the prover for the points that also meet `extra_constraints`.
    pub fn restrict(&self, extra_constraints: &[Form]) -> Option<Self> {
        Self::new(self.parameters, [extra_constraints, &self.constraints].concat())
    }

    /// Returns the provers for the points with `form ≥ 0`, and for the others.
    pub fn split(&self, form: Form) -> Option<[Self; 2]> {
        Some([self.restrict(&[form])?, self.restrict(&[form.to_complement()])?])
    }

    /// Whether the constraints imply `low ≤ high`.
    pub fn is_le(&self, low: Form, high: Form) -> bool {
        self.prove_le(low, high).is_some()
    }

    /// Returns the evidence for `low ≤ high`, if the constraints imply it.
    pub fn prove_le(&self, low: Form, high: Form) -> Option<Evidence> {
        let form = high - low;
        self.cache.borrow_mut().entry(form).or_insert_with(|| self.find_evidence(form)).clone()
    }

    /// Returns those of `conditions` that are not proved ≥ 0, each reduced to coprime coefficients.
    /// Returns `None` if one is proved negative.
    pub fn list_undecided(&self, conditions: impl IntoIterator<Item = Form>) -> Option<Vec<Form>> {
        let is_nonnegative = |form| self.is_le(Form::default(), form);
        (conditions.into_iter().filter(|&form| !is_nonnegative(form)))
            .map(|form| (!is_nonnegative(form.to_complement())).then(|| form.normalize()))
            .collect()
    }

    /// Looks among the earlier queries for a form that is proved both ≥ 0 and negative, which shows
    /// that no integer point meets the constraints. Returns the form and the evidence for each.
    pub fn find_contradiction(&self) -> Option<(Form, [Evidence; 2])> {
        let forms = Vec::from_iter(self.cache.borrow().keys().copied());
        let prove = |form| self.prove_le(Form::default(), form);
        let is_contradictory =
            |&form: &Form| prove(form).and(prove(form.to_complement())).is_some();
        // The minimum does not depend on the order of the hash map.
        let form = forms.into_iter().filter(is_contradictory).min()?;
        Some((form, [prove(form)?, prove(form.to_complement())?]))
    }

    fn find_evidence(&self, form: Form) -> Option<Evidence> {
        let implications = &mut self.implications.borrow_mut();
        if let Some(multipliers) = implications.find_multipliers(form) {
            return Some(create_farkas_evidence(multipliers.denominator, &multipliers.weights));
        }
        // Most false inequalities end here, which saves a new linear program.
        if implications.find_multipliers(form.to_complement()).is_some() {
            return None;
        }
        // An integer is ≥ 0 if it cannot be ≤ −1.
        let (divisor, quotient) = (form.compute_coefficient_gcd() as u64, form.normalize());
        let constraints = [&[quotient.to_complement()], &self.constraints[..]].concat();
        let weights = Implications::new(self.parameters, &constraints)
            .find_multipliers(Form::from(-1))?
            .weights;
        let evidence = create_farkas_evidence(weights[0], &weights[1..]);
        Some(match divisor {
            1 => evidence,
            _ => {
                Evidence::Rounding { divisor, quotient: quotient.into(), evidence: evidence.into() }
            }
        })
    }
}

/// Omits the trailing zeros of `weights`.
fn create_farkas_evidence(denominator: u64, weights: &[u64]) -> Evidence {
    let length = weights.iter().rposition(|&weight| weight > 0).map_or(0, |index| index + 1);
    Evidence::Farkas { denominator, weights: weights[..length].into() }
}
