//! Errors from evaluating the terms of a family.

use super::expression::ExpressionError;
use crate::game::GameError;
use crate::text::{Text, ToText, math, text};
use std::{fmt, ops::Range};

/// The reason why terms do not evaluate to valid moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EvaluationErrorKind {
    Undefined(ExpressionError),
    Zero,
    Negative,
    Fractional,
    /// The move is fractional for some values of the free parameter.
    NotAlwaysInteger,
    /// The steps of a progression do not reach its last term.
    LastTermUnreachable,
    /// The length of a progression depends on the free parameter.
    VariableLength,
    TooManyMoves,
}

impl From<ExpressionError> for EvaluationErrorKind {
    fn from(cause: ExpressionError) -> Self {
        Self::Undefined(cause)
    }
}

/// An evaluation error: terms of a family that yield no valid moves, and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub(super) kind: EvaluationErrorKind,
    pub(super) terms: Text,
    /// The byte range of `terms` in the source text.
    pub(super) span: Range<usize>,
    /// The values of the bound parameters that occur in `terms`.
    pub(super) bindings: Vec<(char, u64)>,
    pub(super) free_parameter: Option<char>,
}

/// Formats the cause as a clause of a sentence.
impl ToText for Fault {
    fn to_text(&self) -> Text {
        let (terms, free_parameter) = (&self.terms, math![self.free_parameter]);
        let values = self.bindings.iter().map(|(letter, value)| math![letter, " = ", value]);
        let bindings_text =
            (!self.bindings.is_empty()).then(|| text![" at ", Text::join(values, ", ")]);
        let format_invalid_move = |kind: &str, rule: &str| {
            text![
                terms,
                " gives a ",
                kind,
                " move",
                bindings_text,
                ": ",
                rule,
                self.format_range_hint()
            ]
        };
        match self.kind {
            EvaluationErrorKind::Undefined(cause) => {
                let detail = match cause {
                    ExpressionError::Unbound(_) => text![],
                    ExpressionError::NotLinear => text![" in ", free_parameter],
                    ExpressionError::Overflow => {
                        text![bindings_text, ": ", GameError::TooLarge.to_string()]
                    }
                    ExpressionError::DivisionByZero | ExpressionError::FractionalExponent => {
                        text![bindings_text]
                    }
                };
                text![terms, " ", cause.to_string(), detail]
            }
            EvaluationErrorKind::Zero => format_invalid_move("zero", &GameError::Zero.to_string()),
            EvaluationErrorKind::Negative => {
                format_invalid_move("negative", &GameError::Zero.to_string())
            }
            EvaluationErrorKind::Fractional => {
                format_invalid_move("fractional", "a move size must be a whole number")
            }
            EvaluationErrorKind::NotAlwaysInteger => {
                text![terms, " is not a whole number for every ", free_parameter]
            }
            EvaluationErrorKind::LastTermUnreachable => {
                text!["the steps of ", terms, " do not reach its last term", bindings_text]
            }
            EvaluationErrorKind::VariableLength => {
                text!["the number of moves in ", terms, " changes with ", free_parameter]
            }
            EvaluationErrorKind::TooManyMoves => {
                text![terms, " is too long", bindings_text, ": ", GameError::TooMany.to_string()]
            }
        }
    }
}

impl Fault {
    /// Whether a move is zero, negative or fractional for every value of the free parameter.
    pub(crate) fn is_invalid_move(&self) -> bool {
        matches!(
            self.kind,
            EvaluationErrorKind::Zero
                | EvaluationErrorKind::Negative
                | EvaluationErrorKind::Fractional
        )
    }

    /// Suggests range syntax for terms such as `3-7`. Returns an empty string for other terms.
    fn format_range_hint(&self) -> String {
        let terms = self.terms.to_string();
        let bounds = terms.split_once(['-', '–']);
        let bounds = bounds.filter(|(a, b)| a.parse::<u64>().is_ok() && b.parse::<u64>().is_ok());
        bounds.map_or(String::new(), |(a, b)| format!("; a range is written {a}..{b}"))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.to_text().fmt(f)
    }
}
