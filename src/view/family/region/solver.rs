//! Finds the values of the parameters at which three affine moves equal a given triple.

use crate::game::Bindings;
use crate::theory::conjectures::Triple;
use crate::theory::region::{Form, RegionQuestion};
use std::array;

type Matrix = [[i128; 3]; 3];

/// Solves `moves` = triple by Cramer's rule.
#[derive(Clone)]
pub struct ParameterSolver {
    parameters: Vec<char>,
    /// The moves, in ascending order of their values at the question's point.
    pub moves: [Form; 3],
    /// The system has one equation per parameter, padded with the identity. Equation `i` is that of
    /// move `(first_move + i) % 3`.
    first_move: usize,
    /// The inverse of the system's matrix, times the positive `denominator`.
    inverse: Matrix,
    denominator: i128,
}

impl ParameterSolver {
    /// Returns `None` unless `question` has three moves, which determine its parameters and have
    /// coefficients within `i16`, so that no product overflows.
    pub fn new(question: &RegionQuestion) -> Option<Self> {
        let mut moves: [Form; 3] = question.moves[..].try_into().ok()?;
        moves.sort_by_key(|form| form.evaluate(&question.point));
        let parameters = &question.parameters;
        let is_small = |form: &Form| form.iter_terms().all(|term| i16::try_from(term.1).is_ok());
        if parameters.len() > 3 || !moves.iter().all(is_small) {
            return None;
        }
        (0..3).find_map(|first_move| {
            let matrix: Matrix = array::from_fn(|row| {
                array::from_fn(|column| match parameters.get(column) {
                    Some(&parameter) if row < parameters.len() => {
                        moves[(first_move + row) % 3].coefficient(parameter).into()
                    }
                    _ => i128::from(row == column),
                })
            });
            let compute_term = |column| matrix[0][column] * compute_cofactor(&matrix, 0, column);
            let determinant: i128 = (0..3).map(compute_term).sum();
            let compute_entry =
                |row, column| determinant.signum() * compute_cofactor(&matrix, column, row);
            (determinant != 0).then(|| Self {
                parameters: parameters.clone(),
                moves,
                first_move,
                inverse: array::from_fn(|row| array::from_fn(|column| compute_entry(row, column))),
                denominator: determinant.abs(),
            })
        })
    }

    /// Returns the natural numbers at which the moves equal `triple` in order, if there are any.
    pub fn find_bindings(&self, triple: Triple) -> Option<Bindings> {
        let values = triple.moves().map(i128::from);
        let numerators = self.compute_numerators(values);
        let divide = |(&parameter, numerator): (&char, i128)| {
            Some((parameter, u64::try_from(numerator / self.denominator).ok()?))
        };
        let bindings: Bindings =
            self.parameters.iter().zip(numerators).map(divide).collect::<Option<_>>()?;
        // This rejects an inexact quotient, and covers the moves that the system omits.
        (self.moves.map(|form| form.evaluate(&bindings)) == values).then_some(bindings)
    }

    /// Returns each s1 < `s2` for which the moves equal (s1, `s2`, `s3`) at an integer point that meets
    /// `constraints`.
    pub fn list_row(&self, constraints: &[Form], s2: u64, s3: u64) -> Vec<u64> {
        // The numerators are affine in s1, so each constraint bounds s1 on one side.
        let triples = [0, 1].map(|s1| [s1, s2, s3].map(i128::from));
        let numerators = triples.map(|triple| self.compute_numerators(triple));
        let (mut low, mut high) = (1, i128::from(s2) - 1);
        let mut require_nonnegative = |[at_0, at_1]: [i128; 2]| match at_1 - at_0 {
            0 if at_0 < 0 => high = 0,
            0 => {}
            slope @ 1.. => low = low.max(-at_0.div_euclid(slope)),
            slope => high = high.min(at_0.div_euclid(-slope)),
        };
        for form in constraints {
            require_nonnegative(numerators.map(|point| self.evaluate_scaled(form, point)));
        }
        // A move that the system omits must have its value too.
        for row in self.parameters.len()..3 {
            let index = (self.first_move + row) % 3;
            let errors = [0, 1].map(|s1| {
                self.evaluate_scaled(&self.moves[index], numerators[s1])
                    - triples[s1][index] * self.denominator
            });
            require_nonnegative(errors);
            require_nonnegative(errors.map(|error| -error));
        }
        let is_integer = |s1: &i128| {
            let mut pairs = numerators[0].iter().zip(numerators[1]);
            self.denominator == 1
                || pairs.all(|(at_0, at_1)| (at_0 + (at_1 - at_0) * s1) % self.denominator == 0)
        };
        (low..=high).filter(is_integer).map(|s1| s1 as u64).collect()
    }

    /// Returns the parameters times `denominator`, at which the moves of the system have their `values`.
    fn compute_numerators(&self, values: [i128; 3]) -> [i128; 3] {
        let right_side = [0, 1, 2].map(|row| {
            let index = (self.first_move + row) % 3;
            let value = values[index] - i128::from(self.moves[index].constant());
            if row < self.parameters.len() { value } else { 0 }
        });
        self.inverse.map(|row| (0..3).map(|column| row[column] * right_side[column]).sum())
    }

    /// Returns the value of `form` times `denominator`, at the point with `numerators`.
    fn evaluate_scaled(&self, form: &Form, numerators: [i128; 3]) -> i128 {
        let terms = self.parameters.iter().zip(numerators);
        let terms =
            terms.map(|(&parameter, value)| i128::from(form.coefficient(parameter)) * value);
        terms.sum::<i128>() + i128::from(form.constant()) * self.denominator
    }
}

fn compute_cofactor(matrix: &Matrix, row: usize, column: usize) -> i128 {
    let [upper, lower] = [1, 2].map(|offset| matrix[(row + offset) % 3]);
    let (left, right) = ((column + 1) % 3, (column + 2) % 3);
    upper[left] * lower[right] - upper[right] * lower[left]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::PassRule;
    use crate::theory::region::derive_region;

    #[test]
    fn rows_list_exactly_the_triples_of_the_region() {
        for (family, bindings) in [
            ("37,101,164", &[][..]),
            ("2,12,14", &[]),
            ("c,2a,a", &[('a', 7), ('c', 31)]),
            ("a+b,3a+b,c", &[('a', 4), ('b', 9), ('c', 40)]),
            ("a,b,a+b", &[('a', 10), ('b', 33)]),
            ("2,4n,4n+2", &[('n', 3)]),
        ] {
            let bindings = bindings.iter().copied().collect();
            let question =
                RegionQuestion::new(&family.parse().unwrap(), &bindings, PassRule::None).unwrap();
            let claim = derive_region(&question).unwrap().claim().clone();
            let solver = ParameterSolver::new(&question).unwrap();
            let s3 = solver.moves[2].evaluate(&question.point) as u64;
            let mut triple_count = 0;
            for s2 in 2..s3 {
                let is_inside = |&s1: &u64| {
                    let bindings = solver.find_bindings(Triple::new([s1, s2, s3]).unwrap());
                    bindings.is_some_and(|bindings| claim.contains(&bindings))
                };
                let expected: Vec<_> = (1..s2).filter(is_inside).collect();
                assert_eq!(solver.list_row(&claim.constraints, s2, s3), expected, "{family}, {s2}");
                triple_count += expected.len();
            }
            assert!(triple_count > 0, "{family}");
        }
    }
}
