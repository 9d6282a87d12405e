//! The walls to which the search is restricted: the equalities of a thin region, and those of a game
//! in which one move is the sum of two others. Infinitely many regions can accumulate at such a
//! game, so that no direction off the wall leads into one.

use super::form::Form;
use super::question::RegionQuestion;

/// The maximum magnitude of a number in a substitution.
const MAX_RELATION_COEFFICIENT: u64 = 256;

/// The equality of a parameter and a form in the other parameters.
pub(super) type Substitution = (char, Form);

pub(super) fn apply_substitutions(form: Form, substitutions: &[Substitution]) -> Form {
    substitutions.iter().fold(form, |form, &(parameter, other)| form.substitute(parameter, other))
}

/// Solves each equality of `constraints` for a parameter that no other constraint has, if it can.
pub(super) fn solve_equalities(constraints: &[Form]) -> Vec<Substitution> {
    let is_equality = |&&form: &&Form| form < -form && constraints.contains(&-form);
    let is_isolated = |&(parameter, _): &Substitution| {
        constraints.iter().filter(|form| form.coefficient(parameter) != 0).count() == 2
    };
    let equalities = constraints.iter().filter(is_equality);
    equalities.filter_map(|&form| solve_for_parameter(form)).filter(is_isolated).collect()
}

/// Returns the sum of two moves minus a third, if such a form is 0 at the point of `question`.
pub(super) fn find_additive_relation(question: &RegionQuestion) -> Option<Form> {
    let moves = &question.moves;
    let pairs = (0..moves.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    let sums = pairs.map(|(first, second)| moves[first] + moves[second]);
    let mut relations = sums.flat_map(|sum| moves.iter().map(move |&third| sum - third));
    relations.find(|relation| relation.evaluate(&question.point) == 0)
}

/// Returns substitutions that hold at the point of `question`, to be applied in order: that a move
/// is the sum of two others, and then that a move is a multiple of another.
pub(super) fn list_substitutions(question: &RegionQuestion) -> Vec<Substitution> {
    let Some(relation) = find_additive_relation(question) else { return Vec::new() };
    let sum = solve_for_parameter(relation);
    let restrict =
        |&form: &Form| sum.map_or(form, |(parameter, sum)| form.substitute(parameter, sum));
    let moves: Vec<_> = question.moves.iter().map(restrict).collect();
    let mut pairs =
        moves.iter().flat_map(|&divisor| moves.iter().map(move |&form| (form, divisor)));
    let multiple = pairs.find_map(|(form, divisor)| {
        let [value, divisor_value] = [form, divisor].map(|form| form.evaluate(&question.point));
        let quotient = i16::try_from(value / divisor_value).ok()?;
        solve_for_parameter(form - divisor * quotient.into()).filter(|_| value % divisor_value == 0)
    });
    sum.into_iter().chain(multiple).collect()
}

/// Solves `relation` = 0 for its last parameter with the coefficient ±1, if all its numbers are small
/// enough that substituting it cannot overflow.
fn solve_for_parameter(relation: Form) -> Option<Substitution> {
    let (parameter, sign) = relation.iter_terms().filter(|term| term.1.abs() == 1).last()?;
    let replacement = Form::from(parameter) - relation * sign;
    (relation.get_max_magnitude() <= MAX_RELATION_COEFFICIENT).then_some((parameter, replacement))
}
