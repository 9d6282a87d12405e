//! Decides, in exact arithmetic, which inequalities a list of constraints implies.
//!
//! By Farkas' lemma, a form is ≥ 0 on a non-empty polyhedron exactly if it is a non-negative
//! combination of the constraints and the constant 1. The revised dual simplex method finds it.

use super::checker::Multipliers;
use super::form::{Form, MAX_REGION_PARAMETERS};
use super::question::RegionError;
use crate::task::TaskContext;
use std::array;

/// The estimated time of one query, and of building a polyhedron, per constraint.
pub(super) const NANOS_PER_QUERY: u64 = 700;
pub(super) const NANOS_PER_CONSTRAINT: u64 = 500;

/// An entry of the inverse exceeds 128 bits, or a multiplier 64 bits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Overflow;

impl From<Overflow> for RegionError {
    fn from(_: Overflow) -> Self {
        Self::Overflow
    }
}

/// A form's coefficient for each parameter, then its constant, padded with zeros.
type Column = [i64; MAX_REGION_PARAMETERS + 1];
type Vector = [i128; MAX_REGION_PARAMETERS + 1];

/// The real points at which all constraints are ≥ 0. Each query starts from the previous basis.
#[derive(Clone, Debug)]
pub(super) struct Polyhedron {
    parameters: Vec<char>,
    /// The constant 1, whose multiplier is the slack, and then the constraints.
    columns: Vec<Column>,
    /// The rows of the inverse of the basis, multiplied by `denominator`.
    inverse: Vec<Vector>,
    denominator: i128,
    /// The basic column of each row, or `None` if the row is orthogonal to all columns.
    basis: Vec<Option<usize>>,
}

/// The result of the simplex method for one form.
enum Solution {
    /// The multiplier of each row's basic column, times the denominator.
    Implied(Vector),
    /// This row of the inverse is orthogonal to all columns but not to the form, or its product is
    /// negative with the form and with no column.
    SeparatedBy(usize),
}

impl Polyhedron {
    pub fn new(parameters: &[char], constraints: &[Form]) -> Result<Self, Overflow> {
        let row_count = parameters.len() + 1;
        let create_unit_vector = |row| array::from_fn(|index| i128::from(index == row));
        let mut polyhedron = Self {
            parameters: parameters.into(),
            columns: Vec::with_capacity(constraints.len() + 1),
            inverse: (0..row_count).map(create_unit_vector).collect(),
            denominator: 1,
            basis: vec![None; row_count],
        };
        polyhedron.add_constraint(1.into())?;
        constraints.iter().try_for_each(|&constraint| polyhedron.add_constraint(constraint))?;
        Ok(polyhedron)
    }

    /// Adds `constraint`, which must have no other parameters than the polyhedron.
    pub fn add_constraint(&mut self, constraint: Form) -> Result<(), Overflow> {
        let column = self.to_column(&constraint).expect("each parameter is declared");
        self.columns.push(column);
        for row in 0..self.basis.len() {
            if self.basis[row].is_none() && self.multiply_row(row, &column)? != 0 {
                return self.pivot(row, self.columns.len() - 1);
            }
        }
        Ok(())
    }

    /// Whether `form ≥ 0` at every real point.
    pub fn implies(&mut self, form: Form) -> Result<bool, Overflow> {
        let Some(column) = self.to_column(&form) else { return Ok(false) };
        Ok(matches!(self.solve(&column)?, Solution::Implied(_)))
    }

    /// Returns multipliers that prove `form ≥ 0`, or `None` if there are none.
    pub fn find_multipliers(&mut self, form: Form) -> Result<Option<Multipliers>, Overflow> {
        let Some(column) = self.to_column(&form) else { return Ok(None) };
        let Solution::Implied(entries) = self.solve(&column)? else { return Ok(None) };
        let mut divisor = self.denominator;
        for &entry in &entries[..self.basis.len()] {
            if divisor > 1 {
                divisor = num_integer::gcd(divisor, entry);
            }
        }
        let reduce = |number| u64::try_from(divide(number, divisor)).map_err(|_| Overflow);
        let mut weights = vec![0; self.columns.len()];
        for (basic_column, &entry) in self.basis.iter().zip(&entries) {
            if let Some(index) = *basic_column {
                weights[index] = reduce(entry)?;
            }
        }
        let slack = weights.remove(0);
        Ok(Some(Multipliers { denominator: reduce(self.denominator)?, weights, slack }))
    }

    /// Returns a point as a numerator per parameter and a positive denominator, if there is a point.
    pub fn find_point(&mut self) -> Result<Option<(&[i128], i128)>, Overflow> {
        let (mut absurdity, parameter_count) = (Column::default(), self.parameters.len());
        absurdity[parameter_count] = -1;
        let Solution::SeparatedBy(row) = self.solve(&absurdity)? else { return Ok(None) };
        Ok(Some((&self.inverse[row][..parameter_count], self.inverse[row][parameter_count])))
    }

    /// Returns `None` if `form` has another parameter than those of the polyhedron.
    fn to_column(&self, form: &Form) -> Option<Column> {
        let mut column = Column::default();
        column[self.parameters.len()] = form.constant();
        for (parameter, coefficient) in form.iter_terms() {
            column[self.parameters.iter().position(|&other| other == parameter)?] = coefficient;
        }
        Some(column)
    }

    /// Bland's rule, the least index for both the leaving and the entering column, prevents cycling.
    fn solve(&mut self, target: &Column) -> Result<Solution, Overflow> {
        'pivots: loop {
            let (mut entries, mut leaving_row) = (Vector::default(), None);
            for (row, &basic_column) in self.basis.iter().enumerate() {
                entries[row] = self.multiply_row(row, target)?;
                if basic_column.is_none() && entries[row] != 0 {
                    return Ok(Solution::SeparatedBy(row));
                }
                if entries[row] < 0
                    && leaving_row.is_none_or(|best| basic_column < self.basis[best])
                {
                    leaving_row = Some(row);
                }
            }
            let Some(row) = leaving_row else { return Ok(Solution::Implied(entries)) };
            for index in 0..self.columns.len() {
                if self.multiply_row(row, &self.columns[index])? < 0 {
                    self.pivot(row, index)?;
                    continue 'pivots;
                }
            }
            return Ok(Solution::SeparatedBy(row));
        }
    }

    fn multiply_row(&self, row: usize, column: &Column) -> Result<i128, Overflow> {
        let (entries, mut sum) = (&self.inverse[row], 0i128);
        for index in 0..self.basis.len() {
            let product = multiply(entries[index], column[index].into())?;
            sum = sum.checked_add(product).ok_or(Overflow)?;
        }
        Ok(sum)
    }

    /// Makes column `index` basic in `pivot_row`. The divisions are exact, as in Bareiss' algorithm.
    fn pivot(&mut self, pivot_row: usize, index: usize) -> Result<(), Overflow> {
        let (column, row_count) = (self.columns[index], self.basis.len());
        let mut pivot = self.multiply_row(pivot_row, &column)?;
        if pivot < 0 {
            pivot = -pivot;
            self.inverse[pivot_row][..row_count].iter_mut().for_each(|entry| *entry = -*entry);
        }
        let pivot_entries = self.inverse[pivot_row];
        for row in (0..row_count).filter(|&row| row != pivot_row) {
            let factor = self.multiply_row(row, &column)?;
            for (entry, &pivot_entry) in
                self.inverse[row][..row_count].iter_mut().zip(&pivot_entries)
            {
                let difference =
                    multiply(*entry, pivot)?.checked_sub(multiply(pivot_entry, factor)?);
                *entry = divide(difference.ok_or(Overflow)?, self.denominator);
            }
        }
        (self.denominator, self.basis[pivot_row]) = (pivot, Some(index));
        Ok(())
    }
}

/// Multiplies in 64 bits where possible, since wasm computes 128-bit products in software.
#[inline(always)]
fn multiply(left: i128, right: i128) -> Result<i128, Overflow> {
    match (i32::try_from(left), i32::try_from(right)) {
        (Ok(left), Ok(right)) => Ok((i64::from(left) * i64::from(right)).into()),
        _ => left.checked_mul(right).ok_or(Overflow),
    }
}

/// Divides by the positive `divisor`, in 64 bits where possible.
#[inline(always)]
fn divide(dividend: i128, divisor: i128) -> i128 {
    match (i64::try_from(dividend), i64::try_from(divisor)) {
        (Ok(dividend), Ok(divisor)) => (dividend / divisor).into(),
        _ => dividend / divisor,
    }
}

/// Whether `form` has no lower bound where `constraints` hold, given that they hold somewhere.
pub(super) fn decreases_without_bound(
    parameters: &[char],
    constraints: &[Form],
    form: Form,
) -> Result<bool, Overflow> {
    let drop_constant = |form: &Form| *form - form.constant().into();
    let recession_cone: Vec<_> = constraints.iter().map(drop_constant).collect();
    Ok(!Polyhedron::new(parameters, &recession_cone)?.implies(drop_constant(&form))?)
}

/// Returns some of `conditions` that, with `premises`, imply them all. None of the result is implied
/// by the rest of it and `premises`. It is fastest if the tightest conditions come first.
pub(super) async fn find_facets(
    parameters: &[char],
    premises: &[Form],
    conditions: Vec<Form>,
    context: &mut TaskContext,
) -> Result<Vec<Form>, Overflow> {
    let mut facets = premises.to_vec();
    let mut polyhedron = Polyhedron::new(parameters, &facets)?;
    for condition in conditions {
        if !polyhedron.implies(condition)? {
            facets.push(condition);
            polyhedron.add_constraint(condition)?;
        }
        context.record_cost(NANOS_PER_QUERY).await;
    }
    for index in (premises.len()..facets.len()).rev() {
        let facet = facets.remove(index);
        if !Polyhedron::new(parameters, &facets)?.implies(facet)? {
            facets.insert(index, facet);
        }
        context.record_cost(NANOS_PER_CONSTRAINT * facets.len() as u64).await;
    }
    facets.drain(..premises.len());
    facets.sort_by_cached_key(|facet| (facet.iter_terms().count(), *facet));
    Ok(facets)
}
