//! Infers the progression that an ellipsis denotes from the terms around it.
//!
//! Inference is symbolic, so the result is the same for all parameter values. A progression is
//! arithmetic, geometric, or given by a `template` such as 2^i. Terms are compared by their
//! `expansion`. A step of 1 may be implicit, and `context` checks that no other item contradicts
//! it.

pub mod context;
mod expansion;
mod template;

use crate::game::family::expression::Expression;
use crate::game::family::progression::Progression;
use expansion::Expansion;
use template::{TemplateFit, find_nonlinear_parts};

/// Returns the number of `leading` terms that are single moves, and the progression from the
/// remaining terms to `last`.
pub fn infer_progression(
    leading: &[Expression],
    last: &Expression,
) -> Result<(usize, Progression), String> {
    const TOO_LARGE_MESSAGE: &str = "the terms around the dots are too large to compare";
    let terms: Option<Vec<_>> = leading.iter().map(Expansion::from_expression).collect();
    let (terms, end) = terms.zip(Expansion::from_expression(last)).ok_or(TOO_LARGE_MESSAGE)?;
    let differences: Option<Vec<_>> =
        terms.windows(2).map(|pair| pair[1].checked_sub(&pair[0])).collect();
    let differences = differences.ok_or(TOO_LARGE_MESSAGE)?;
    let leading_text = leading.iter().map(Expression::to_string).collect::<Vec<_>>().join(", ");
    let fits = template::find_fits(leading, last);
    let build_arithmetic =
        || Some(Progression::arithmetic(&leading[0], differences[0].to_expression()?, last));
    let format_continuation = |next: &Expression| format!("{leading_text}, {next}, ..., {last}");
    let mut candidates = Vec::from_iter(fits.iter().filter(|fit| !fit.has_equal_steps));

    let progression = match leading {
        [first] => return infer_range(first, last, &fits).map(|progression| (0, progression)),
        // Two terms imply an arithmetic progression unless they differ in a power or a product.
        [first, second]
            if find_nonlinear_parts(first) == find_nonlinear_parts(second)
                || fits.iter().any(|fit| fit.has_equal_steps && fit.is_syntactic_match) =>
        {
            let third = terms[1]
                .clone()
                .checked_add(&differences[0])
                .and_then(|third| third.to_expression());
            let third = format_continuation(&third.ok_or(TOO_LARGE_MESSAGE)?);
            let distance = end.checked_sub(&terms[1]).ok_or(TOO_LARGE_MESSAGE)?;
            let step_count = distance.checked_div(&differences[0]);
            let constant_step_count = step_count.as_ref().and_then(Expansion::as_constant);
            // In `a, a+d, ..., m` the last term is a bound; in `1, n, ..., n+3` the 1 may be a
            // single move.
            let is_bound = first.shares_parameter(second) && distance.as_constant().is_none();
            match candidates[..] {
                [] if step_count.is_some() || is_bound || terms[0] == terms[1] => {
                    build_arithmetic()
                }
                [] => {
                    return Err(format_ambiguity_message([
                        format!("{leading_text}..{last}"),
                        third,
                    ]));
                }
                [fit] if constant_step_count.is_some_and(|count| !count.is_integer()) => {
                    Some(fit.progression.clone())
                }
                _ => {
                    let formulas = candidates.iter().map(|fit| format_continuation(&fit.next_term));
                    return Err(format_ambiguity_message(formulas.chain([third])));
                }
            }
        }
        [_, _, _, ..] if differences.iter().all(|difference| *difference == differences[0]) => {
            build_arithmetic()
        }
        _ if candidates.len() > 1 => {
            return Err(format_ambiguity_message(
                candidates.iter().map(|fit| format_continuation(&fit.next_term)),
            ));
        }
        _ => candidates.pop().map(|fit| fit.progression.clone()).or_else(|| {
            let [first, second, last] = [&leading[0], &leading[1], last].map(Clone::clone);
            is_geometric(&terms).then_some(Progression::Geometric { first, second, last })
        }),
    };
    match (progression, count_single_moves(&terms, &differences)) {
        (Some(_), _) if terms[..differences.len()].contains(&end) => Err(format!(
            "the run ends at {last}, before its written term {}: put its last term after the dots",
            leading[differences.len()]
        )),
        (Some(progression), _) => Ok((0, progression)),
        (None, Some(count)) => infer_progression(&leading[count..], last)
            .map(|(single_count, progression)| (count + single_count, progression)),
        (None, None) => Err(format!(
            "the dots after {leading_text} are unclear: list every move, or show equal steps, equal ratios \
             or one formula, as in {{1^2, 2^2, ..., 9^2}}; other moves are added as in {{1}} ∪ {{4, 6, ..., 20}}"
        )),
    }
}

/// One leading term implies a step of 1, unless it has the form of `last`, as in `2^0, ..., 2^k` or
/// `a, ..., ka`.
fn infer_range(
    first: &Expression,
    last: &Expression,
    fits: &[TemplateFit],
) -> Result<Progression, String> {
    let successor =
        Expansion::from_expression(first).and_then(|first| first.checked_add(&Expansion::one()));
    let competing_fit = fits.iter().find(|fit| match first {
        Expression::Number(_) => matches!(last, Expression::Power(pair) if pair[0] == *first),
        _ => {
            !fit.has_equal_steps
                || (fit.has_variable_length
                    && Expansion::from_expression(&fit.next_term) != successor)
        }
    });
    competing_fit.map_or(Ok(Progression::range(first, last)), |fit| {
        let formula = format!("{first}, {}, {}, ..., {last}", fit.next_term, fit.term_after_next);
        Err(format_ambiguity_message([formula, format!("{first}..{last}")]))
    })
}

fn is_geometric(terms: &[Expansion]) -> bool {
    let has_equal_ratios = |triple: &[Expansion]| {
        let square = triple[1].checked_mul(&triple[1]);
        square.is_some() && square == triple[0].checked_mul(&triple[2])
    };
    terms.len() > 2 && terms.windows(3).all(has_equal_ratios)
}

/// The number of `terms` before an unambiguous progression: 1 in `2, n, n+1, ..., 2n`.
fn count_single_moves(terms: &[Expansion], differences: &[Expansion]) -> Option<usize> {
    let step = differences.last()?;
    let count = differences.iter().rposition(|difference| difference != step)? + 1;
    // Constants before a progression of parametric terms are not part of it.
    let follows_numbers = terms.iter().position(|term| term.as_constant().is_none()) == Some(count)
        && (step.as_constant().is_some() || terms.len() - count > 2);
    // A step that occurred earlier is part of a pattern, as in 1, 2, 4, 5, 7, 8. A step other than
    // 1 may be a coincidence, as in the primes 2, 3, 5, 7.
    let is_new_step = differences[..count]
        .iter()
        .all(|difference| difference != step && *difference != Expansion::default());
    (follows_numbers || (*step == Expansion::one() && is_new_step)).then_some(count)
}

fn format_ambiguity_message(candidates: impl IntoIterator<Item = String>) -> String {
    let candidates = Vec::from_iter(candidates).join("} or {");
    format!("the dots are ambiguous: write this run as {{{candidates}}}")
}
