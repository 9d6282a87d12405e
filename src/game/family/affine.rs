//! Reads the items of a set as affine forms in all of their parameters at once.

use super::expression::{Bindings, Expression, Scope};
use super::progression::{Progression, build_term};
use super::terms::Terms;

/// A move that equals `constant + Σ coefficient * parameter` for all parameter values.
#[derive(Clone, Debug)]
pub(crate) struct AffineMove {
    pub constant: i128,
    pub coefficients: Vec<(char, i128)>,
}

impl Terms {
    /// The terms as affine moves, or `None` unless their number is fixed and their coefficients are
    /// integers. `bindings` must bind exactly the parameters of the family.
    pub(super) fn to_affine_moves(&self, bindings: &Bindings) -> Option<Vec<AffineMove>> {
        if self.list_defining_expressions().iter().any(|term| compute_degree(term) > 1) {
            return None;
        }
        let values = self.evaluate(Scope { bindings, free_parameter: None }).ok()?;
        let mut moves: Vec<_> = values
            .iter()
            .map(|value| AffineMove { constant: value.numerator(0), coefficients: Vec::new() })
            .collect();
        // The degree is at most 1, so the slope in one parameter is independent of the others.
        for (&parameter, &value) in bindings {
            let lines = self.evaluate(Scope { bindings, free_parameter: Some(parameter) }).ok()?;
            if lines.len() != moves.len() || lines.iter().any(|line| line.denominator() != 1) {
                return None;
            }
            for (affine_move, line) in moves.iter_mut().zip(lines) {
                let term = line.numerator(1).checked_mul(value.into())?;
                affine_move.constant = affine_move.constant.checked_sub(term)?;
                affine_move.coefficients.push((parameter, line.numerator(1)));
            }
        }
        Some(moves)
    }

    /// Expressions whose degrees bound the degree of every term.
    fn list_defining_expressions(&self) -> Vec<Expression> {
        match self {
            Self::Single(term) => vec![term.clone()],
            Self::Range(first, last) => vec![first.clone(), last.clone()],
            Self::Ellipsis { leading, last, progression, .. } => {
                let generators = match progression {
                    Progression::Indexed { template, first, step, last } => {
                        [build_term(template, first, step, 1), step.clone(), last.clone()]
                    }
                    Progression::Geometric { first, second, last } => {
                        [first, second, last].map(Expression::clone)
                    }
                };
                leading.iter().chain([last]).cloned().chain(generators).collect()
            }
        }
    }
}

/// 0 if `expression` has no parameter, 1 if it is syntactically affine, and more otherwise.
fn compute_degree(expression: &Expression) -> usize {
    match expression {
        Expression::Number(_) => 0,
        Expression::Parameter(_) => 1,
        Expression::Sum(terms) => {
            terms.iter().map(|term| compute_degree(&term.1)).fold(0, Ord::max)
        }
        Expression::Product(factors) => factors
            .iter()
            .map(|(operator, factor)| compute_degree(factor) * if *operator == '/' { 2 } else { 1 })
            .sum(),
        Expression::Power(pair) => match &**pair {
            [base, Expression::Number(1)] => compute_degree(base),
            pair => 2 * usize::from(pair.iter().any(|part| compute_degree(part) > 0)),
        },
    }
}
