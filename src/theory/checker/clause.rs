//! The clauses of a claim, and the errors that the checker reports for them.

use crate::game::{Mark, Strip};
use crate::theory::blocks::Class;
use std::fmt;

/// A sequence whose least loop a claim states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Track {
    /// The values of a strip.
    Values(Strip),
    /// The outcomes of a strip.
    Outcomes(Strip),
}

/// One separately verified assertion of a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clause {
    /// Every value is the mex of its options, including where the loop wraps around.
    Mex(Strip),
    /// The value before the loop differs from the loop's last, so the loop starts no earlier.
    Start(Track),
    /// The loop is not a repetition of the word of its longest run. The remaining candidate periods
    /// are refuted by [`Part`](Self::Part) clauses.
    Period(Track),
    /// The period divided by this prime is not a period.
    Part(Track, u64),
    /// The P-positions are exactly those listed.
    Outcomes(Strip),
    /// The marks of this kind are exactly those listed.
    Marks(Mark),
}

impl Clause {
    /// Returns a sentence that states the negation of this clause.
    fn format_negation(self) -> String {
        let format_track = |track| match track {
            Track::Values(strip) => strip.to_string(),
            Track::Outcomes(strip) => format!("the outcomes of {strip}"),
        };
        match self {
            Self::Mex(strip) => format!("a stated value of {strip} is not the mex of its options"),
            Self::Start(track) => format!(
                "the stated pre-period of {} is not the least: the loop also starts one heap earlier",
                format_track(track)
            ),
            Self::Period(track) => format!(
                "the stated period of {} is not the least: the loop repeats a word of constant length",
                format_track(track)
            ),
            Self::Part(track, prime) => format!(
                "the stated period of {} is not the least: 1/{prime} of it is also a period",
                format_track(track)
            ),
            Self::Outcomes(strip) => {
                format!("the stated P-positions of {strip} differ from its stated zeros")
            }
            Self::Marks(Mark::Mismatch(strip)) => {
                format!("the stated mismatches of {strip} differ from those of its stated values")
            }
            Self::Marks(Mark::PassMatters) => {
                "the heaps stated to need the pass differ from those of the stated values".into()
            }
        }
    }
}

/// The kind of error with which a clause failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Defect {
    /// The claim is not well formed.
    #[error("a move or a loop's length is not positive, or an exponent is negative or fractional")]
    Malformed,
    /// The stated sequences contradict the clause.
    #[error("the stated sequences contradict the clause")]
    False,
    /// The checker exceeded a resource limit, so the clause is undecided.
    #[error("it is too long to check")]
    TooLong,
}

/// The reason why the checker rejected a claim. If `class` is a single n, the claim holds for every
/// greater n of the claim's class.
///
/// For [`Defect::False`], its message names the false statement and the parameter's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// The clause that failed.
    pub clause: Clause,
    /// The values of n for which it was being verified.
    pub class: Class,
    /// The kind of error.
    pub defect: Defect,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { clause, class, defect } = *self;
        write!(f, "the checker did not accept the formula, as ")?;
        if defect != Defect::False {
            return defect.fmt(f);
        }
        write!(f, "{}", clause.format_negation())?;
        if class.is_single() {
            write!(f, " (at parameter value {})", class.from)
        } else if class.modulus == 1 {
            write!(f, " (for large parameter values)")
        } else {
            write!(f, " (for large parameter values ≡ {} mod {})", class.residue(), class.modulus)
        }
    }
}

impl std::error::Error for Refusal {}

#[cfg(test)]
mod tests {
    use crate::game::{Bindings, PassRule, Strip};
    use crate::theory::derive::{Question, check, derive};

    #[test]
    fn refusal_of_tripled_period_names_the_shorter_period() {
        let question = Question::new("{n}".parse().unwrap(), 'n', &Bindings::new(), PassRule::None);
        let mut claim = derive(question).cases[0].claim().clone();
        let cycle = &mut claim.strips[Strip::G0].cycle;
        *cycle = [&cycle[..]; 3].concat();
        assert_eq!(
            check(claim).unwrap_err().to_string(),
            "the checker did not accept the formula, as the stated period of G(x,0) is not the \
             least: 1/3 of it is also a period (for large parameter values)"
        );
    }
}
