//! Conditions on a family's parameters, such as `a < b` or `n odd`, and their evaluation.

use super::expression::{Bindings, Expression, Scope};
use num_integer::Integer;
use std::cmp::Ordering;
use std::fmt;

/// The maximum distance of a candidate value from the preferred value or from a bound.
const CANDIDATE_RADIUS: u64 = 50;
/// The maximum number of assignments that [`find_bindings`] tries, so that it returns within a
/// frame.
const MAX_ASSIGNMENTS: usize = 20_000;

/// A comparison operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Less,
    LessOrEqual,
    Equal,
    NotEqual,
    GreaterOrEqual,
    Greater,
}

impl Relation {
    const SYMBOLS: [(char, Self); 6] = [
        ('<', Self::Less),
        ('≤', Self::LessOrEqual),
        ('=', Self::Equal),
        ('≠', Self::NotEqual),
        ('≥', Self::GreaterOrEqual),
        ('>', Self::Greater),
    ];

    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::SYMBOLS.iter().find(|entry| entry.0 == symbol).map(|entry| entry.1)
    }

    fn to_symbol(self) -> char {
        Self::SYMBOLS
            .iter()
            .find(|entry| entry.1 == self)
            .expect("SYMBOLS must list every relation")
            .0
    }

    fn accepts(self, ordering: Ordering) -> bool {
        match self {
            Self::Less => ordering.is_lt(),
            Self::LessOrEqual => ordering.is_le(),
            Self::Equal => ordering.is_eq(),
            Self::NotEqual => ordering.is_ne(),
            Self::GreaterOrEqual => ordering.is_ge(),
            Self::Greater => ordering.is_gt(),
        }
    }
}

/// A predicate on the parameters of a family, written after its set. It displays as `a < b`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition(pub(crate) Predicate);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Predicate {
    Comparison { left: Expression, relation: Relation, right: Expression },
    Parity { operand: Expression, is_odd: bool },
    Congruence { left: Expression, right: Expression, modulus: Expression, is_negated: bool },
    Gcd { operands: Vec<Expression>, relation: Relation, right: Expression },
}

impl Condition {
    /// Whether the condition holds for `bindings`. Returns false if an operand is undefined, such
    /// as 1/0, or if a parity, a congruence or a gcd has an operand that is not an integer.
    pub fn is_met(&self, bindings: &Bindings) -> bool {
        self.evaluate(Scope { bindings, free_parameter: None }) == Some(true)
    }

    fn evaluate(&self, scope: Scope) -> Option<bool> {
        let to_integer = |operand: &Expression| evaluate_integer(operand, scope);
        Some(match &self.0 {
            Predicate::Comparison { left, relation, right } => {
                let (left, right) = (left.evaluate(scope).ok()?, right.evaluate(scope).ok()?);
                relation.accepts(left.checked_plus(-1, right)?.numerator(0).cmp(&0))
            }
            Predicate::Parity { operand, is_odd } => to_integer(operand)?.is_odd() == *is_odd,
            Predicate::Congruence { left, right, modulus, is_negated } => {
                let difference = to_integer(left)?.checked_sub(to_integer(right)?)?;
                (difference.checked_rem(to_integer(modulus)?)? == 0) != *is_negated
            }
            Predicate::Gcd { operands, relation, right } => {
                let gcd = operands
                    .iter()
                    .try_fold(0, |gcd, operand| Some(to_integer(operand)?.gcd(&gcd)))?;
                relation.accepts(gcd.cmp(&to_integer(right)?))
            }
        })
    }

    fn operands(&self) -> Vec<&Expression> {
        match &self.0 {
            Predicate::Comparison { left, right, .. } => vec![left, right],
            Predicate::Parity { operand, .. } => vec![operand],
            Predicate::Congruence { left, right, modulus, .. } => vec![left, right, modulus],
            Predicate::Gcd { operands, right, .. } => operands.iter().chain([right]).collect(),
        }
    }

    /// The parameters that occur in the condition, with duplicates.
    pub(crate) fn parameters(&self) -> impl Iterator<Item = char> {
        self.operands().into_iter().flat_map(Expression::subexpressions).filter_map(|part| {
            match part {
                Expression::Parameter(letter) => Some(*letter),
                _ => None,
            }
        })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Predicate::Comparison { left, relation, right } => {
                write!(f, "{left} {} {right}", relation.to_symbol())
            }
            Predicate::Parity { operand, is_odd } => {
                write!(f, "{operand} {}", if *is_odd { "odd" } else { "even" })
            }
            Predicate::Congruence { left, right, modulus, is_negated } => {
                write!(f, "{left} {} {right} (mod {modulus})", if *is_negated { '≢' } else { '≡' })
            }
            Predicate::Gcd { operands, relation, right } => {
                let operands = Vec::from_iter(operands.iter().map(Expression::to_string));
                write!(f, "gcd({}) {} {right}", operands.join(", "), relation.to_symbol())
            }
        }
    }
}

fn evaluate_integer(expression: &Expression, scope: Scope) -> Option<i128> {
    let value = expression.evaluate(scope).ok()?;
    (value.denominator() == 1).then(|| value.numerator(0))
}

/// Positive values near `preferred` that meet all `conditions` and satisfy `is_valid`, by a bounded
/// backtracking search in alphabetical order of the parameters.
pub(crate) fn find_bindings(
    conditions: &[Condition],
    preferred: &Bindings,
    is_valid: &dyn Fn(&Bindings) -> bool,
) -> Option<Bindings> {
    let mut search = BindingSearch { conditions, preferred, is_valid, assignment_count: 0 };
    let mut bindings = Bindings::new();
    search.bind_remaining(&mut bindings).then_some(bindings)
}

struct BindingSearch<'a> {
    conditions: &'a [Condition],
    preferred: &'a Bindings,
    is_valid: &'a dyn Fn(&Bindings) -> bool,
    assignment_count: usize,
}

impl BindingSearch<'_> {
    /// Extends `bindings` to a solution and returns true, or leaves it unchanged.
    fn bind_remaining(&mut self, bindings: &mut Bindings) -> bool {
        let Some((&letter, &preferred)) = self.preferred.iter().nth(bindings.len()) else {
            return (self.is_valid)(bindings);
        };
        let is_decided = |condition: &&Condition| condition.parameters().max() == Some(letter);
        let decided = Vec::from_iter(self.conditions.iter().filter(is_decided));
        for value in self.list_candidates(letter, preferred, bindings) {
            if self.assignment_count == MAX_ASSIGNMENTS {
                break;
            }
            self.assignment_count += 1;
            bindings.insert(letter, value);
            if decided.iter().all(|condition| condition.is_met(bindings))
                && self.bind_remaining(bindings)
            {
                return true;
            }
        }
        bindings.remove(&letter);
        false
    }

    /// Values around `preferred` and around each bound on `letter` that `bindings` determines,
    /// nearest to `preferred` first.
    fn list_candidates(&self, letter: char, preferred: u64, bindings: &Bindings) -> Vec<u64> {
        let bounds = (self.conditions.iter())
            .filter(|condition| condition.parameters().any(|other| other == letter))
            .flat_map(Condition::operands)
            .filter_map(|operand| {
                evaluate_integer(operand, Scope { bindings, free_parameter: None })
            })
            .filter_map(|bound| u64::try_from(bound).ok());
        let mut candidates = Vec::from_iter(bounds.chain([preferred]).flat_map(|centre| {
            centre.saturating_sub(CANDIDATE_RADIUS).max(1)..=centre.saturating_add(CANDIDATE_RADIUS)
        }));
        candidates.sort_unstable_by_key(|&value| (value.abs_diff(preferred), value < preferred));
        candidates.dedup();
        candidates
    }
}
