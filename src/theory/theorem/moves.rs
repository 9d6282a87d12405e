//! The moves of a family as formulas, and the n for which they make a game.

use super::Question;
use super::reason::{MAX_COEFFICIENT, MAX_MODULUS, Reason};
use crate::game::Formula;
use crate::theory::blocks::Class;
use num_integer::Integer;

/// Returns the distinct moves, and the class of n ≥ 1 at which all are positive integers.
pub(super) fn extract_linear_moves(question: &Question) -> Result<(Vec<Formula>, Class), Reason> {
    let Question { family, letter, fixed, .. } = question;
    let formulas = family.to_linear_formulas(*letter, fixed).map_err(Reason::Moves)?;
    let (mut moves, mut domain) = (Vec::new(), Class::ALL_POSITIVE);
    for formula in formulas {
        let coefficients = formula.as_linear().ok_or(Reason::Coefficient(formula))?;
        let [slope, intercept, denominator] = coefficients;
        if slope < 0 {
            return Err(Reason::Shrinks(formula, *letter));
        } else if coefficients
            .iter()
            .any(|coefficient| coefficient.unsigned_abs() > MAX_COEFFICIENT)
        {
            return Err(Reason::Coefficient(formula));
        } else if intercept < 0 {
            domain = domain.starting_at((-intercept / slope + 1) as u64);
        }
        // The move's fractional part has period `subclass_count` in m, and is 0 at most once per
        // period.
        let subclass_count =
            (denominator / denominator.gcd(&(slope * domain.modulus as i64))) as u64;
        if domain.modulus * subclass_count > MAX_MODULUS {
            return Err(Reason::Modulus);
        }
        let integral_subclass =
            domain.split(subclass_count).find(|subclass| formula.at(subclass.from).is_some());
        domain = integral_subclass.ok_or(Reason::NeverWhole(*letter))?;
        if !moves.contains(&formula) {
            moves.push(formula);
        }
    }
    Ok((moves, domain))
}
