//! Affine forms in Lean, both in the statement's notation and as data for the checker.

use crate::export::lean::terms::{LeanTerm, format_list};
use crate::theory::region::Form;

/// Formats `parameter` as a Lean identifier. λ is the only parameter that is a keyword.
pub fn format_parameter(parameter: char) -> String {
    if parameter == 'λ' { "«λ»".into() } else { parameter.into() }
}

/// Converts the terms of `form` that have a positive coefficient, the constant last.
fn convert_positive_terms(form: Form, parameters: &[char]) -> Vec<LeanTerm> {
    let convert_term = |(index, &parameter): (usize, &char)| {
        let name = format_parameter(parameter);
        match form.coefficient(parameter) {
            ..=0 => None,
            1 => Some(LeanTerm::new(name, format!("(var {index})"))),
            k => Some(LeanTerm::new(format!("{k} * {name}"), format!("(mul {k} {index})"))),
        }
    };
    let constant = (form.constant() > 0).then(|| convert_number(form.constant()));
    parameters.iter().enumerate().filter_map(convert_term).chain(constant).collect()
}

fn convert_number(number: i64) -> LeanTerm {
    LeanTerm::new(number.to_string(), format!("(num {number})"))
}

/// Converts the sum of the positive terms of `form` to Lean's `Terms`.
fn convert_positive_part(form: Form, parameters: &[char]) -> LeanTerm {
    let terms = convert_positive_terms(form, parameters).into_iter();
    terms.reduce(|sum, term| sum.add_signed(1, term)).unwrap_or_else(|| convert_number(0))
}

/// Converts `form`, whose value must be non-negative, to Lean's `Formula`. Negative terms are placed
/// last, because subtraction on `Nat` truncates at 0.
pub fn convert_formula(form: Form, parameters: &[char]) -> LeanTerm {
    let LeanTerm { notation, data } = convert_positive_part(form, parameters);
    let sum = LeanTerm::new(notation, format!("(sum {data})"));
    let negative_terms = convert_positive_terms(-form, parameters).into_iter();
    negative_terms.fold(sum, |difference, term| difference.add_signed(-1, term))
}

/// The hypotheses that state a list of constraints. Two opposite constraints are one equation.
#[derive(Default)]
pub struct Hypotheses {
    /// Each hypothesis, in the statement's notation.
    pub relations: Vec<String>,
    /// The prefix of a proof term that names the hypotheses.
    pub binders: String,
    /// The prefix of a proof of `Satisfies` that covers the constraints.
    pub point_proof: String,
    /// Each constraint, as data for the checker.
    pub inequalities: Vec<String>,
}

/// Converts `constraints` to hypotheses whose names start with `name_prefix`.
pub fn convert_constraints(
    constraints: &[Form],
    parameters: &[char],
    name_prefix: &str,
) -> Hypotheses {
    let mut hypotheses = Hypotheses::default();
    for (index, &form) in constraints.iter().enumerate() {
        let [low, high] = [-form, form].map(|form| convert_positive_part(form, parameters));
        let name = format!("{name_prefix}{index}");
        // An equation has its last parameter on the left, as in c = a + b.
        let is_low_left = form.iter_terms().last().is_some_and(|term| term.1 < 0);
        let (relation, proof) = match constraints.iter().position(|&other| other == -form) {
            None => (Some(format!("{} ≤ {}", low.notation, high.notation)), name.clone()),
            Some(_) if is_low_left => (
                Some(format!("{} = {}", low.notation, high.notation)),
                format!("(Nat.le_of_eq {name})"),
            ),
            Some(opposite) => (None, format!("(Nat.le_of_eq {name_prefix}{opposite}.symm)")),
        };
        if let Some(relation) = relation {
            hypotheses.relations.push(relation);
            hypotheses.binders += &format!("fun {name} => ");
        }
        hypotheses.point_proof += &format!(".cons {proof} <| ");
        hypotheses.inequalities.push(format!("({}, {})", low.data, high.data));
    }
    hypotheses
}

/// Formats `form` as Lean's `Form`: the constant, then the coefficient of each of `parameters`.
///
/// Trailing zeros are omitted. The theorems write the form 0 as `[]`, and Lean would repeat a whole
/// check to see that another list gives the same result.
pub fn format_coefficients(form: Form, parameters: &[char]) -> String {
    let coefficients = parameters.iter().map(|&parameter| form.coefficient(parameter));
    let numbers = Vec::from_iter([form.constant()].into_iter().chain(coefficients));
    let length = numbers.iter().rposition(|&number| number != 0).map_or(0, |index| index + 1);
    format_list(numbers[..length].iter().map(i64::to_string))
}
