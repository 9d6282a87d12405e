//! The linear programs, for callers to which an overflow means that nothing is proved.

use super::checker::Multipliers;
use super::form::Form;
use super::polyhedron::Polyhedron;

/// The inequalities that a list of constraints implies over the real numbers.
pub(crate) struct Implications(Option<Polyhedron>);

impl Implications {
    pub fn new(parameters: &[char], constraints: &[Form]) -> Self {
        Self(Polyhedron::new(parameters, constraints).ok())
    }

    /// Returns the implications of the constraints together with `extra_constraints`.
    pub fn restrict(&self, extra_constraints: &[Form]) -> Self {
        Self(self.0.clone().and_then(|mut polyhedron| {
            extra_constraints.iter().try_for_each(|&form| polyhedron.add_constraint(form)).ok()?;
            Some(polyhedron)
        }))
    }

    /// Returns multipliers that prove `form ≥ 0`. Returns `None` if there are none, and from the
    /// first overflow on.
    pub fn find_multipliers(&mut self, form: Form) -> Option<Multipliers> {
        let result = self.0.as_mut()?.find_multipliers(form);
        result.inspect_err(|_| self.0 = None).ok()?
    }
}
