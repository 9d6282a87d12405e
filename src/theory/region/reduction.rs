//! Reduces the conditions of a word to the constraints that a theorem states. It is untrusted.
//!
//! The constraints imply the conditions over the reals, so the checker needs no rounding. Yet each has
//! a *witness*: an integer point that violates only that constraint.

use super::form::Form;
use super::polyhedron::{Overflow, Polyhedron, find_facets};
use super::sample::SamplePoint;
use super::witness::has_witness;
use crate::game::Bindings;
use crate::task::TaskContext;

/// The maximum number of cuts that are added to one region.
const MAX_CUT_COUNT: usize = 32;

/// Returns constraints that imply `conditions`, hold at `sample`, and each have a witness.
pub(super) async fn reduce_conditions(
    parameters: &[char],
    conditions: impl Iterator<Item = Form>,
    sample: &SamplePoint,
    context: &mut TaskContext,
) -> Result<Vec<Form>, Overflow> {
    let mut conditions: Vec<_> = conditions.map(Form::normalize).collect();
    conditions.sort_by_cached_key(|&condition| sample.locate(condition).key);
    let mut reducer = Reducer { parameters, point: &sample.point, context };
    let mut constraints = reducer.simplify(conditions).await?;
    for _ in 0..MAX_CUT_COUNT {
        if reducer.have_witnesses(&constraints).await? {
            return Ok(constraints);
        }
        let Some(cut) = reducer.find_cut(&constraints).await? else { break };
        constraints.push(cut);
        constraints = reducer.simplify(constraints).await?;
    }
    // The translate of the recession cone to the point lies in the region. Each facet of a cone with
    // an integer apex has a witness: a multiple of a rational one.
    let translate = |&form: &Form| {
        Ok(form - i64::try_from(form.evaluate(&sample.point)).map_err(|_| Overflow)?.into())
    };
    reducer.simplify(constraints.iter().map(translate).collect::<Result<_, _>>()?).await
}

struct Reducer<'a> {
    parameters: &'a [char],
    /// An integer point that stays in the region.
    point: &'a Bindings,
    context: &'a mut TaskContext,
}

impl Reducer<'_> {
    /// Returns the facets of `conditions`. Each equality is a pair of opposite forms, and has a
    /// parameter that occurs nowhere else. No integer point is lost.
    async fn simplify(&mut self, mut conditions: Vec<Form>) -> Result<Vec<Form>, Overflow> {
        let mut equalities: Vec<Form> = Vec::new();
        loop {
            conditions = find_facets(self.parameters, &[], conditions, self.context).await?;
            let Some(equality) = self.find_equality(&conditions)? else { break };
            let pivot = equality.find_pivot().expect("a facet has a term");
            let equality = equality * pivot.1.signum();
            for form in conditions.iter_mut().chain(&mut equalities) {
                *form = eliminate_parameter(*form, pivot.0, equality)?;
            }
            equalities.insert(0, equality);
        }
        equalities.sort_by_key(|equality| (equality.iter_terms().count(), *equality));
        Ok(equalities.into_iter().flat_map(|form| [form, -form]).chain(conditions).collect())
    }

    /// Returns one of `constraints` that is 0 at all real points.
    fn find_equality(&self, constraints: &[Form]) -> Result<Option<Form>, Overflow> {
        let mut polyhedron = Polyhedron::new(self.parameters, constraints)?;
        for &form in constraints {
            if form.evaluate(self.point) == 0 && polyhedron.implies(-form)? {
                return Ok(Some(form));
            }
        }
        Ok(None)
    }

    async fn have_witnesses(&mut self, constraints: &[Form]) -> Result<bool, Overflow> {
        for (index, &form) in constraints.iter().enumerate() {
            let others = [&constraints[..index], &constraints[index + 1..]].concat();
            if !has_witness(self.parameters, &others, form, self.context).await? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Returns a new form that is ≥ 0 at every integer point that the search finds. It makes one of
    /// `constraints` strict, or an equality.
    async fn find_cut(&mut self, constraints: &[Form]) -> Result<Option<Form>, Overflow> {
        for &form in constraints {
            let cut = if form.evaluate(self.point) == 0 { -form } else { form - 1.into() };
            if !constraints.contains(&cut)
                && !has_witness(self.parameters, constraints, cut, self.context).await?
            {
                return Ok(Some(cut));
            }
        }
        Ok(None)
    }
}

/// Returns a form without `parameter` that is ≥ 0 at the same integer points of `equality` = 0 as
/// `form`. The coefficient of `parameter` in `equality` must be positive.
fn eliminate_parameter(form: Form, parameter: char, equality: Form) -> Result<Form, Overflow> {
    let scale = |form: Form, factor: i64| {
        let magnitude = form.get_max_magnitude().saturating_mul(factor.unsigned_abs());
        (magnitude < 1 << 62).then(|| form * factor).ok_or(Overflow)
    };
    let minuend = scale(form, equality.coefficient(parameter))?;
    Ok((minuend - scale(equality, form.coefficient(parameter))?).normalize())
}
