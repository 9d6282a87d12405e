//! The sequence of moves that a range or an ellipsis denotes.

use super::evaluation_error::EvaluationErrorKind;
use super::expression::{Expression, Scope, apply_operator};
use crate::game::{Formula, MAX_MOVES};

/// The index variable of a template: `2^#` generates 2^0, 2^1, 2^2 and so on. `#` is not a valid
/// parameter letter.
pub(crate) const INDEX_PLACEHOLDER: Expression = Expression::Parameter('#');

/// A symbolic sequence of terms, valid for all parameter values.
#[derive(Clone, Debug)]
pub(crate) enum Progression {
    /// `template`, with [`INDEX_PLACEHOLDER`] running from `first` to `last` by `step`.
    Indexed { template: Expression, first: Expression, step: Expression, last: Expression },
    /// The terms from `first` to `last` with the ratio `second / first`.
    Geometric { first: Expression, second: Expression, last: Expression },
}

impl Progression {
    /// `first`, `first` + `step`, and so on to `last`.
    pub fn arithmetic(first: &Expression, step: Expression, last: &Expression) -> Self {
        Self::Indexed {
            template: INDEX_PLACEHOLDER,
            first: first.clone(),
            step,
            last: last.clone(),
        }
    }

    /// `first..last`, in steps of 1.
    pub fn range(first: &Expression, last: &Expression) -> Self {
        Self::arithmetic(first, Expression::Number(1), last)
    }

    /// The value of each term, in order.
    pub fn evaluate(&self, scope: Scope) -> Result<Vec<Formula>, EvaluationErrorKind> {
        match self {
            Self::Indexed { template, first, step, last } => {
                let distance = apply_operator(last.evaluate(scope)?, '-', first.evaluate(scope)?)?;
                let step_count = count_steps(distance, step.evaluate(scope)?)?;
                (0..=step_count)
                    .map(|i| Ok(build_term(template, first, step, i).evaluate(scope)?))
                    .collect()
            }
            Self::Geometric { first, second, last } => {
                let (first, last) = (first.evaluate(scope)?, last.evaluate(scope)?);
                let ratio = apply_operator(second.evaluate(scope)?, '/', first)?;
                if !last.is_constant() {
                    return Err(EvaluationErrorKind::VariableLength);
                }
                let terms = std::iter::successors(Some(first), |&term| {
                    apply_operator(term, '*', ratio).ok()
                });
                let step_count = terms.clone().take(MAX_MOVES).position(|term| term == last);
                Ok(terms
                    .take(step_count.ok_or(EvaluationErrorKind::LastTermUnreachable)? + 1)
                    .collect())
            }
        }
    }
}

/// `template` at the index `first + step_count * step`.
pub(crate) fn build_term(
    template: &Expression,
    first: &Expression,
    step: &Expression,
    step_count: u64,
) -> Expression {
    let distance =
        Expression::Product(vec![('*', Expression::Number(step_count)), ('*', step.clone())]);
    template.substitute(
        &INDEX_PLACEHOLDER,
        &Expression::Sum(vec![('+', first.clone()), ('+', distance)]),
    )
}

/// `distance / step`, which must be a non-negative integer that is independent of the free
/// parameter.
fn count_steps(distance: Formula, step: Formula) -> Result<u64, EvaluationErrorKind> {
    if distance.is_zero() {
        return Ok(0);
    }
    // The leading coefficients determine the quotient, which is then verified by multiplication.
    let coefficient = |formula: Formula| {
        let numerator = formula.numerator(step.degree());
        Formula::polynomial(formula.letter(), &[numerator], formula.denominator())
    };
    let quotient = || coefficient(distance)?.checked_div(coefficient(step)?);
    let step_count = quotient().ok_or(EvaluationErrorKind::LastTermUnreachable)?;
    if apply_operator(step, '*', step_count)? != distance {
        return Err(EvaluationErrorKind::VariableLength);
    }
    match (step_count.numerator(0), step_count.denominator()) {
        (..0, _) | (_, 2..) => Err(EvaluationErrorKind::LastTermUnreachable),
        (step_count, _) if step_count >= MAX_MOVES as i128 => {
            Err(EvaluationErrorKind::TooManyMoves)
        }
        (step_count, _) => Ok(step_count as u64),
    }
}
