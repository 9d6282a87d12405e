//! The result of a derivation: proved cases, the exceptions below them, and open classes.

use super::validation::FAR_SAMPLE_COUNT;
use super::{Fit, Reason};
use crate::game::{Bindings, Family, Game, NotationError, PassRule, Strip};
use crate::sequence::Cycle;
use crate::theory::blocks::{Alphabet, BlockWord, Blocks, Class};
use crate::theory::checker::{Claim, Proof};
use enum_map::EnumMap;

/// The input of a derivation: a family with one free parameter.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// The moves.
    pub family: Family,
    /// The parameter that varies, called n in these docs.
    pub letter: char,
    /// The values of the other parameters.
    pub fixed: Bindings,
    /// The rule for when the pass is legal.
    pub pass_rule: PassRule,
}

impl Question {
    /// Creates a question in which `letter` varies. Only the `bindings` of the family's other
    /// parameters are kept.
    pub fn new(family: Family, letter: char, bindings: &Bindings, pass_rule: PassRule) -> Self {
        let mut fixed = bindings.clone();
        fixed.retain(|other, _| *other != letter && family.parameters().contains(other));
        Self { family, letter, fixed, pass_rule }
    }

    /// The family's game at `n`.
    pub fn game(&self, n: u64) -> Result<Game, NotationError> {
        let mut bindings = self.fixed.clone();
        bindings.insert(self.letter, n);
        self.family.game(&bindings, self.pass_rule)
    }
}

/// A proved claim about one class of n, with letters for its words.
#[derive(Clone, Debug)]
pub struct Case {
    /// The claim and its proof.
    pub proof: Proof,
    /// Letters for the words of all its strips.
    pub alphabet: Alphabet,
}

impl Case {
    /// The proved claim. It fails at the preceding member of the residue class, if that gives a
    /// game.
    pub fn claim(&self) -> &Claim {
        self.proof.claim()
    }
}

/// A class of n for which nothing was derived.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Open {
    /// The values of n.
    pub class: Class,
    /// The reason why the derivation failed.
    pub reason: Reason,
}

/// The cycles of one game, computed by the engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Computed {
    /// The parameter's value.
    pub n: u64,
    /// The game at that value.
    pub game: Game,
    /// Each strip's least pre-period and period, if a short search proved them.
    pub cycles: EnumMap<Strip, Option<Cycle>>,
}

/// Selects a field of a [`Cycle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Length {
    /// The least pre-period.
    Preperiod,
    /// The least period.
    Period,
}

impl Length {
    /// The pre-period, then the period.
    pub const BOTH: [Self; 2] = [Self::Preperiod, Self::Period];

    /// Returns the selected field of `cycle`.
    pub fn of(self, cycle: Cycle) -> u64 {
        match self {
            Self::Preperiod => cycle.preperiod,
            Self::Period => cycle.period,
        }
    }
}

/// A formula that was fitted to computed games of an open class. It is not proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guess {
    /// The strip that the formula describes.
    pub strip: Strip,
    /// Whether the formula gives the pre-period or the period.
    pub length: Length,
    /// The formula, and the n that it fits.
    pub fit: Fit,
    /// Consecutive members at which the formula was also checked, beyond twice the fitted n and
    /// every constant move.
    pub far_samples: [u64; FAR_SAMPLE_COUNT],
}

/// The result of deriving a family. Every n ≥ 1 that gives a game lies in exactly one case, is an
/// exception, or lies in an open class.
#[derive(Clone, Debug)]
pub struct Theorem {
    /// The input of the derivation.
    pub question: Question,
    /// The minimum n ≥ 1 at which all moves are positive integers; 1 if the moves are not linear.
    pub first: u64,
    /// The distance between the n at which all moves are integers: 1 unless a move has a fraction.
    pub spacing: u64,
    /// The proved cases, by modulus and then by residue.
    pub cases: Vec<Case>,
    /// The n below their case's threshold, ascending.
    pub exceptions: Vec<Computed>,
    /// The classes that were not derived.
    pub open: Vec<Open>,
    /// The first few n of the open classes, ascending. They prove nothing about other n.
    pub samples: Vec<Computed>,
    /// The theorem about G(x,0) alone, if it proves something about the open classes. It has its own
    /// classes and thresholds, and neither samples nor guesses.
    pub without_pass: Option<Box<Theorem>>,
    /// Fitted formulas for the lengths that neither this theorem nor `without_pass` proves, sorted
    /// by strip, length and class. The classes of one strip and length are disjoint.
    pub guesses: Vec<Guess>,
    /// The lengths that have neither a proof nor a guess in some class.
    pub unfitted: Vec<(Strip, Length)>,
}

impl Theorem {
    /// Creates a theorem over `domain` with no results.
    pub(super) fn empty(question: Question, domain: Class) -> Self {
        Self {
            question,
            first: domain.from,
            spacing: domain.modulus,
            cases: Vec::new(),
            exceptions: Vec::new(),
            open: Vec::new(),
            samples: Vec::new(),
            without_pass: None,
            guesses: Vec::new(),
            unfitted: Vec::new(),
        }
    }

    /// Whether the moves show that no n ≥ 1 gives a game, as in {3, (2n+1)/2}.
    pub fn is_domain_empty(&self) -> bool {
        self.open.iter().any(|open| open.reason.excludes_every_n())
    }

    /// Returns the n that the theorem covers, unless [the domain is empty](Self::is_domain_empty).
    /// No other n ≥ 1 gives a game. It is all n ≥ 1 if the derivation does not support the moves.
    pub fn domain(&self) -> Class {
        Class { modulus: self.spacing, from: self.first }
    }

    /// The case that covers `n`.
    pub fn case(&self, n: u64) -> Option<&Case> {
        self.cases.iter().find(|case| case.claim().class.contains(n))
    }

    /// The case that covers `n`, or that `n` is an exception to.
    pub fn case_beside(&self, n: u64) -> Option<&Case> {
        self.cases.iter().find(|case| case.claim().class.is_beside(n))
    }

    /// Every class, with its case unless it is open.
    pub fn classes(&self) -> impl Iterator<Item = (Class, Option<&Case>)> {
        let proved = self.cases.iter().map(|case| (case.claim().class, Some(case)));
        proved.chain(self.open.iter().map(|open| (open.class, None)))
    }

    /// Returns whether the pre-periods and periods of `exception` match the formulas of its residue
    /// class, so that only its blocks or marks differ.
    pub fn nearly_fits(&self, exception: &Computed) -> bool {
        let Computed { n, cycles, .. } = exception;
        let has_stated_cycle = |(strip, word): (Strip, &BlockWord)| {
            cycles[strip].is_some_and(|cycle| word.cycle_at(*n) == Some(cycle))
        };
        self.case_beside(*n).is_some_and(|case| case.claim().strips.iter().all(has_stated_cycle))
    }

    /// Returns the main strip at `n` as blocks with formulas, if a case covers `n` and its block
    /// word is short enough to display.
    pub fn blocks(&self, n: u64) -> Option<Blocks> {
        let case = self.case(n)?;
        Blocks::from_block_word(
            &case.claim().strips[self.question.pass_rule.main_strip()],
            &case.alphabet,
            n,
        )
    }
}
