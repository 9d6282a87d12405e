//! The syntax tree of one move, such as `(2n+1)a`, and its exact evaluation.
//!
//! Values are rational, so `n(n+1)/2` is an integer however it is bracketed. One parameter may be
//! free, which makes the value a linear [`Formula`] in that parameter.

use crate::game::Formula;
use crate::text::{Text, ToText, math};
use std::{collections::BTreeMap, fmt};

/// Maps each parameter's letter to its value.
pub type Bindings = BTreeMap<char, u64>;

/// Sums and products are flat lists, so only brackets increase the depth of the tree.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Expression {
    Number(u64),
    Parameter(char),
    /// Terms, each with its operator `+` or `-`.
    Sum(Vec<(char, Expression)>),
    /// Factors, each with its operator `*` or `/`. The first has `*`.
    Product(Vec<(char, Expression)>),
    Power(Box<[Expression; 2]>),
}

/// The reason why an expression has no value. The message completes a sentence that starts with the
/// expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ExpressionError {
    #[error("needs a value for {0}")]
    Unbound(char),
    #[error("is too large")]
    Overflow,
    #[error("divides by zero")]
    DivisionByZero,
    #[error("has a fractional exponent")]
    FractionalExponent,
    #[error("is not linear")]
    NotLinear,
}

/// Applies `operator`, one of `+ - * /`. A move is at most linear in the free parameter, so a
/// nonlinear result is an error.
pub(crate) fn apply_operator(
    left: Formula,
    operator: char,
    right: Formula,
) -> Result<Formula, ExpressionError> {
    let result = match operator {
        '+' => left.checked_plus(1, right),
        '-' => left.checked_plus(-1, right),
        '*' if left.is_constant() || right.is_constant() => left.checked_mul(right),
        '/' if right.is_zero() => return Err(ExpressionError::DivisionByZero),
        '/' if right.is_constant() => left.checked_div(right),
        _ => return Err(ExpressionError::NotLinear),
    };
    result.ok_or(ExpressionError::Overflow)
}

fn evaluate_power(base: Formula, exponent: Formula) -> Result<Formula, ExpressionError> {
    if !exponent.is_constant() {
        return Err(ExpressionError::NotLinear);
    }
    if exponent.denominator() != 1 {
        return Err(ExpressionError::FractionalExponent);
    }
    // Only 0 and ±1 do not overflow in 128 multiplications, and their powers depend only on the
    // exponent's parity.
    let factor_count = exponent.numerator(0).unsigned_abs();
    let operator = if exponent.numerator(0) < 0 { '/' } else { '*' };
    let one = Formula::linear(base.letter(), 0, 1);
    (0..factor_count.min(128 + factor_count % 2))
        .try_fold(one, |result, _| apply_operator(result, operator, base))
}

/// The parameter values for an evaluation.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub bindings: &'a Bindings,
    /// The unbound parameter, which remains symbolic in the result.
    pub free_parameter: Option<char>,
}

impl Scope<'_> {
    /// `value` as a constant formula in the free parameter. Without one, the letter is arbitrary
    /// and never displayed.
    pub fn create_constant(self, value: i128) -> Result<Formula, ExpressionError> {
        Formula::polynomial(self.free_parameter.unwrap_or('n'), &[value], 1)
            .ok_or(ExpressionError::Overflow)
    }
}

impl Expression {
    pub fn evaluate(&self, scope: Scope) -> Result<Formula, ExpressionError> {
        let fold = |start, parts: &[(char, Self)]| {
            parts.iter().try_fold(scope.create_constant(start)?, |result, (operator, part)| {
                apply_operator(result, *operator, part.evaluate(scope)?)
            })
        };
        match self {
            &Self::Number(number) => scope.create_constant(number.into()),
            &Self::Parameter(letter) if scope.free_parameter == Some(letter) => {
                Ok(Formula::linear(letter, 1, 0))
            }
            &Self::Parameter(letter) => {
                let value = scope.bindings.get(&letter).ok_or(ExpressionError::Unbound(letter))?;
                scope.create_constant((*value).into())
            }
            Self::Sum(terms) => fold(0, terms),
            Self::Product(factors) => fold(1, factors),
            Self::Power(pair) => evaluate_power(pair[0].evaluate(scope)?, pair[1].evaluate(scope)?),
        }
    }

    /// This expression and all its descendants, in pre-order.
    pub fn subexpressions(&self) -> Vec<&Self> {
        let inner = match self {
            Self::Number(_) | Self::Parameter(_) => Vec::new(),
            Self::Sum(parts) | Self::Product(parts) => parts.iter().map(|(_, part)| part).collect(),
            Self::Power(pair) => pair.iter().collect(),
        };
        [self].into_iter().chain(inner.into_iter().flat_map(Self::subexpressions)).collect()
    }

    /// Replaces each occurrence of `old` with `new`.
    pub fn substitute(&self, old: &Self, new: &Self) -> Self {
        let substitute_all = |parts: &[(char, Self)]| {
            parts.iter().map(|(operator, part)| (*operator, part.substitute(old, new))).collect()
        };
        match self {
            _ if self == old => new.clone(),
            Self::Number(_) | Self::Parameter(_) => self.clone(),
            Self::Sum(terms) => Self::Sum(substitute_all(terms)),
            Self::Product(factors) => Self::Product(substitute_all(factors)),
            Self::Power(pair) => {
                Self::Power(pair.each_ref().map(|part| part.substitute(old, new)).into())
            }
        }
    }

    /// Whether a parameter occurs in both expressions.
    pub fn shares_parameter(&self, other: &Self) -> bool {
        let others = other.subexpressions();
        self.subexpressions()
            .iter()
            .any(|part| matches!(part, Self::Parameter(_)) && others.contains(part))
    }

    /// Whether this is a product with a divisor.
    pub fn is_quotient(&self) -> bool {
        matches!(self, Self::Product(factors) if factors.iter().any(|(operator, _)| *operator == '/'))
    }

    fn precedence(&self) -> u8 {
        match self {
            Self::Sum(_) => 0,
            Self::Product(_) => 1,
            Self::Power(_) => 2,
            Self::Number(_) | Self::Parameter(_) => 3,
        }
    }

    /// Formats `operand`, in brackets unless its precedence is higher than that of `self`.
    fn format_operand(&self, operand: &Self) -> Text {
        if operand.precedence() > self.precedence() {
            operand.to_text()
        } else {
            math!["(", operand, ")"]
        }
    }
}

/// Whether consecutive `letters` are lexed as a word rather than as a product.
pub fn is_word(letters: &str) -> bool {
    letters.len() > 2 || ["to", "or"].contains(&letters)
}

/// Whether `factor` still parses as a factor when appended to `text` without `*`.
fn can_juxtapose(text: &str, factor: &str) -> bool {
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let letters = &text[text.trim_end_matches(is_letter).len()..];
    match factor.chars().next() {
        // 2e+1 is a number.
        Some('e' | 'E') => false,
        Some(first) if is_letter(first) => !is_word(&format!("{letters}{first}")),
        first => first.is_some_and(|first| first == '(' || first.is_alphabetic()),
    }
}

impl ToText for Expression {
    fn to_text(&self) -> Text {
        let mut parts = Vec::new();
        match self {
            Self::Number(number) => return math![number],
            Self::Parameter(letter) => return math![letter],
            Self::Power(pair) => {
                return math![self.format_operand(&pair[0]), Text::exponent(&pair[1])];
            }
            Self::Sum(terms) => {
                for (sign, term) in terms {
                    parts.push(math![
                        (*sign == '-' || !parts.is_empty()).then_some(sign),
                        self.format_operand(term)
                    ]);
                }
            }
            Self::Product(factors) => {
                // 1/2n and 2^2n are ambiguous, so an explicit operator always follows a divisor or
                // a power.
                let (mut allows_juxtaposition, mut plain_text) = (true, String::new());
                for (operator, factor) in factors {
                    let operand = self.format_operand(factor);
                    let omits_operator = parts.is_empty()
                        || (*operator == '*'
                            && allows_juxtaposition
                            && can_juxtapose(&plain_text, &operand.to_string()));
                    let part = math![(!omits_operator).then_some(operator), operand];
                    plain_text += &part.to_string();
                    parts.push(part);
                    allows_juxtaposition = *operator == '*' && !matches!(factor, Self::Power(_));
                }
            }
        }
        Text::Row(parts)
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.to_text().fmt(f)
    }
}
