//! Validates the implicit step of 1 in `a..b` and `a, ..., b`. It is accepted only if no other item
//! in the same braces suggests a different step.

use super::expansion::{Expansion, Fraction};
use super::format_ambiguity_message;
use crate::game::family::NotationError;
use crate::game::family::expression::Expression;
use crate::game::family::progression::{INDEX_PLACEHOLDER, Progression};
use crate::game::family::terms::{SetItem, Terms};

pub fn check_implicit_steps(items: &[SetItem]) -> Result<(), NotationError> {
    for (index, item) in items.iter().enumerate() {
        let previous = index.checked_sub(1).map(|index| &items[index].terms);
        let cause = match (previous, &item.terms) {
            (Some(Terms::Single(single)), Terms::Range(first, last)) => {
                describe_range_ambiguity(single, first, last)
            }
            (_, Terms::Ellipsis { leading, last, .. }) if leading.len() == 1 => {
                let first = &leading[0];
                // As in `1, 2, ..., 10, 20, ..., 100` and `2, ..., 2n-2, 2n`.
                let second_from_previous = match previous {
                    Some(Terms::Ellipsis { leading, last: end, .. }) if leading.len() > 1 => {
                        find_second_term(first, last, [end, first])
                    }
                    _ => None,
                };
                let second_from_next = match items.get(index + 1).map(|next| &next.terms) {
                    Some(Terms::Single(next)) => find_second_term(first, last, [last, next]),
                    _ => None,
                };
                let second = items.iter().find_map(|other| find_other_step(&other.terms, first));
                second.or(second_from_previous).or(second_from_next).map(|second| {
                    format_ambiguity_message([
                        format!("{first}, {second}, ..., {last}"),
                        format!("{first}..{last}"),
                    ])
                })
            }
            _ => None,
        };
        cause.map_or(Ok(()), |cause| Err(NotationError::new(cause, item.span.clone())))?;
    }
    Ok(())
}

/// The term after `first` under the progression of `run`, or `None` if that has a step of 1.
fn find_other_step(run: &Terms, first: &Expression) -> Option<Expression> {
    let Terms::Ellipsis { leading, progression, .. } = run else { return None };
    let [.., from, to] = &leading[..] else { return None };
    let [start, from, to] = [first, from, to].map(Expansion::from_expression);
    let (start, from, to) = (start?, from?, to?);
    let second = match progression {
        Progression::Indexed { template, step, .. } if *template == INDEX_PLACEHOLDER => {
            (*step != Expression::Number(1)).then(|| start.checked_add(&to.checked_sub(&from)?))?
        }
        _ => start
            .checked_mul(&to)?
            .checked_div(&from)
            .or_else(|| start.checked_add(&to.checked_sub(&from)?)),
    };
    second?.to_expression()
}

/// The term after `first`, if the difference of `pair` is not 1 and reaches `last` in several
/// steps.
fn find_second_term(
    first: &Expression,
    last: &Expression,
    pair: [&Expression; 2],
) -> Option<Expression> {
    let (step, count) = compute_step_and_count(first, last, pair)?;
    let is_integer = count.to_expression()?.subexpressions().iter().all(|part| !part.is_quotient());
    let is_run = count.as_constant().is_none_or(|count| count > Fraction::ONE);
    (is_integer && is_run)
        .then(|| Expansion::from_expression(first)?.checked_add(&step)?.to_expression())?
}

/// Returns an error message if `single, first..last` is ambiguous: in Haskell `[1, 3..9]` is the
/// odd numbers, and elsewhere it is 1 and the range from 3 to 9.
fn describe_range_ambiguity(
    single: &Expression,
    first: &Expression,
    last: &Expression,
) -> Option<String> {
    let (step, count) = compute_step_and_count(first, last, [single, first])?;
    let is_ascending = step.as_constant().is_none_or(|step| step > Fraction::ZERO);
    (is_ascending && count.as_constant().is_none_or(|count| count >= Fraction::ONE)).then(|| {
        format!("this is ambiguous: write {single}, {first}, ..., {last} for equal steps, or put the range {first}..{last} first")
    })
}

/// The difference of `pair` and the number of such steps from `first` to `last`. Returns `None` if
/// the difference is 1 or does not divide the distance.
fn compute_step_and_count(
    first: &Expression,
    last: &Expression,
    pair: [&Expression; 2],
) -> Option<(Expansion, Expansion)> {
    let [start, end, from, to] = [first, last, pair[0], pair[1]].map(Expansion::from_expression);
    let step = to?.checked_sub(&from?).filter(|step| *step != Expansion::one())?;
    let count = end?.checked_sub(&start?)?.checked_div(&step)?;
    Some((step, count))
}
