//! The items of a set: single moves, ranges and ellipses.

use super::evaluation_error::EvaluationErrorKind;
use super::expression::{Expression, Scope};
use super::progression::Progression;
use crate::game::Formula;
use crate::text::{Text, ToText, math};
use std::{fmt, ops::Range};

/// One move or a sequence of moves: `4n`, `1..k` or `1, 3, ..., 11`.
#[derive(Clone, Debug)]
pub(crate) struct SetItem {
    pub terms: Terms,
    /// The byte range in the source text.
    pub span: Range<usize>,
}

#[derive(Clone, Debug)]
pub(crate) enum Terms {
    Single(Expression),
    /// `first..last`, in steps of 1.
    Range(Expression, Expression),
    /// `leading, ..., last`. The first `single_count` terms are single moves, as 2 is in
    /// `2, n, n+1, ..., 2n`, and `progression` generates the rest.
    Ellipsis {
        leading: Vec<Expression>,
        last: Expression,
        single_count: usize,
        progression: Progression,
    },
}

impl Terms {
    /// The value of each term, in order.
    pub fn evaluate(&self, scope: Scope) -> Result<Vec<Formula>, EvaluationErrorKind> {
        match self {
            Self::Single(term) => Ok(vec![term.evaluate(scope)?]),
            Self::Range(first, last) => Progression::range(first, last).evaluate(scope),
            Self::Ellipsis { leading, single_count, progression, .. } => {
                let singles = leading[..*single_count].iter().map(|term| term.evaluate(scope));
                Ok([singles.collect::<Result<_, _>>()?, progression.evaluate(scope)?].concat())
            }
        }
    }
}

impl ToText for Terms {
    fn to_text(&self) -> Text {
        match self {
            Self::Single(term) => term.to_text(),
            Self::Range(first, last) => math![first, "..", last],
            Self::Ellipsis { leading, last, .. } => {
                math![Text::join(leading, ", "), ", ..., ", last]
            }
        }
    }
}

impl fmt::Display for Terms {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.to_text().fmt(f)
    }
}
