//! Generalizes the term after an ellipsis to a template, such as 2^i or i(i+1), that generates the
//! leading terms.

use super::expansion::{Expansion, Fraction};
use crate::game::family::expression::Expression;
use crate::game::family::progression::{INDEX_PLACEHOLDER, Progression, build_term};
use std::collections::BTreeSet;

/// Terms with more subexpressions are not searched for an index.
const MAX_SUBEXPRESSIONS: usize = 24;
/// The largest index tried where it is not written, as in `4, 9, 16, ..., n^2`.
const MAX_IMPLICIT_INDEX: u64 = 20;

/// A template that generates all the leading terms.
pub struct TemplateFit {
    /// The template with the range of its index.
    pub progression: Progression,
    /// The two terms that would follow the leading ones.
    pub next_term: Expression,
    pub term_after_next: Expression,
    /// Whether the progression is arithmetic, as that of i*a is.
    pub has_equal_steps: bool,
    /// Whether the leading terms match the template syntactically, and not only in value.
    pub is_syntactic_match: bool,
    /// Whether the term count depends on parameters.
    pub has_variable_length: bool,
}

/// The distinct ways in which varying a subexpression of `last` generates the `leading` terms.
pub fn find_fits(leading: &[Expression], last: &Expression) -> Vec<TemplateFit> {
    let mut fits: Vec<TemplateFit> = Vec::new();
    if leading
        .iter()
        .take(2)
        .chain([last])
        .any(|term| term.subexpressions().len() > MAX_SUBEXPRESSIONS)
    {
        return fits;
    }
    for (template, last_index) in list_templates(last) {
        let second_indices = leading.get(1).map(|second| find_indices(&template, second));
        for first in find_indices(&template, &leading[0]) {
            let step_to = |second| {
                Expansion::from_expression(second)?
                    .checked_sub(&Expansion::from_expression(&first)?)
            };
            let steps = match &second_indices {
                Some(second_indices) => second_indices.iter().filter_map(step_to).collect(),
                None => vec![Expansion::one()],
            };
            fits.extend(
                steps
                    .iter()
                    .filter_map(|step| fit_template(leading, &template, &first, step, last_index)),
            );
        }
    }
    // Syntactic matches take precedence: 2^0 is a power of 2 rather than 1^k.
    if fits.iter().any(|fit| fit.is_syntactic_match) {
        fits.retain(|fit| fit.is_syntactic_match);
    }
    // Fits with the same next term count as one.
    let mut seen = BTreeSet::new();
    fits.retain(|fit| seen.insert(fit.next_term.clone()));
    fits
}

/// The powers in `term`, and its products of two numbers or of two factors that share a parameter.
/// `2, 4, ...` and `2^1, 2^2, ...` have the same values, but only the first is arithmetic.
pub fn find_nonlinear_parts(term: &Expression) -> Vec<&Expression> {
    let is_nonlinear_pair = |a: &(char, Expression), b: &(char, Expression)| match (a, b) {
        (('*', Expression::Number(_)), ('*', Expression::Number(_))) => true,
        _ => a.1.shares_parameter(&b.1),
    };
    let mut parts = term.subexpressions();
    parts.retain(|part| match part {
        Expression::Product(factors) => (1..factors.len()).any(|index| {
            factors[..index].iter().any(|other| is_nonlinear_pair(other, &factors[index]))
        }),
        _ => matches!(part, Expression::Power(_)),
    });
    parts
}

/// Each template made by replacing a subexpression of `last` with the index, paired with that
/// subexpression.
fn list_templates(last: &Expression) -> Vec<(Expression, &Expression)> {
    let mut templates: Vec<_> = last
        .subexpressions()
        .into_iter()
        .skip(1)
        .map(|part| (last.substitute(part, &INDEX_PLACEHOLDER), part))
        .collect();
    // In 2^2 the base or the exponent may vary alone.
    if let Expression::Power(pair) = last
        && pair[0] == pair[1]
    {
        let pairs = [[INDEX_PLACEHOLDER, pair[1].clone()], [pair[0].clone(), INDEX_PLACEHOLDER]];
        templates.extend(pairs.map(|operands| (Expression::Power(operands.into()), &pair[0])));
    }
    templates
}

/// The index values at which `template` equals `target`.
fn find_indices(template: &Expression, target: &Expression) -> Vec<Expression> {
    let Some(value) = Expansion::from_expression(target) else { return Vec::new() };
    let implicit_indices = (0..=MAX_IMPLICIT_INDEX).map(Expression::Number);
    let mut indices: Vec<_> =
        implicit_indices.chain(target.subexpressions().into_iter().cloned()).collect();
    indices.retain(|index| {
        Expansion::from_expression(&template.substitute(&INDEX_PLACEHOLDER, index)).as_ref()
            == Some(&value)
    });
    indices.sort();
    indices.dedup();
    indices
}

/// The fit in which the index of `template` runs from `first` to `last` by `step`. Returns `None`
/// unless `step` is constant, the index reaches `last`, and the fit generates the `leading` terms.
fn fit_template(
    leading: &[Expression],
    template: &Expression,
    first: &Expression,
    step: &Expansion,
    last: &Expression,
) -> Option<TemplateFit> {
    step.as_constant()?;
    let step_count = Expansion::from_expression(last)?
        .checked_sub(&Expansion::from_expression(first)?)?
        .checked_div(step)?
        .as_constant();
    if step_count.is_some_and(|step_count| !step_count.is_integer() || step_count < Fraction::ONE) {
        return None;
    }
    let step = step.to_expression()?;
    let expand_term = |position: usize| {
        Expansion::from_expression(&build_term(template, first, &step, position as u64))
    };
    if leading
        .iter()
        .enumerate()
        .any(|(position, term)| expand_term(position) != Expansion::from_expression(term))
    {
        return None;
    }
    let matches_syntax = |(position, term): (usize, &Expression)| {
        let index = Expansion::from_expression(&build_term(
            &INDEX_PLACEHOLDER,
            first,
            &step,
            position as u64,
        ));
        let is_index = |part| {
            find_nonlinear_parts(part).is_empty() && Expansion::from_expression(part) == index
        };
        term.subexpressions()
            .into_iter()
            .any(|part| is_index(part) && template.substitute(&INDEX_PLACEHOLDER, part) == *term)
    };
    Some(TemplateFit {
        is_syntactic_match: leading.iter().enumerate().all(matches_syntax),
        next_term: expand_term(leading.len())?.to_expression()?,
        term_after_next: expand_term(leading.len() + 1)?.to_expression()?,
        has_equal_steps: expand_term(2)?.checked_sub(&expand_term(1)?)
            == expand_term(1)?.checked_sub(&expand_term(0)?),
        has_variable_length: step_count.is_none(),
        progression: Progression::Indexed {
            template: template.clone(),
            first: first.clone(),
            step,
            last: last.clone(),
        },
    })
}
