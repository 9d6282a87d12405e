//! Conjecture 3 decided for all a and n.
//!
//! Each part is about a family a·S(n) and a threshold a·k(n) + 1. It is derived for a = 2 and
//! all n. The map x ↦ 2⌊x/a⌋ + [a ∤ x] takes the game a·S to 2·S, preserving values, moves and
//! thresholds. It is surjective for a ≥ 2, so those a are equivalent to a = 2. For a = 1 its image
//! is only the even heaps, so a = 1 is computed separately wherever a = 2 fails.
//! `docs/conjecture-3.md` has the proof.

use super::{Assertion, Part};
use crate::game::{Bindings, Formula, Mark, PassRule, Strip};
use crate::task;
use crate::theory::blocks::BlockWord;
use crate::theory::checker::Claim;
use crate::theory::meter::CostMeter;
use crate::theory::paper::restate::restate_in_paper_blocks;
use crate::theory::theorem::{Case, Question, Theorem, derive_theorem};

/// An n at which a clause fails for a = 2, and so for every a ≥ 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Failure {
    /// The parameter.
    pub n: u64,
    /// The least heap at which it fails for a = 2.
    pub x: u64,
    /// The least heap at which it fails for a = 1, if it does.
    pub x_for_1: Option<u64>,
}

/// The result of deciding one clause for all a and n.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ruling {
    /// The clause that was decided.
    pub clause: Assertion,
    /// Whether it is proved for all a and for all n but those of `failures`.
    pub proved: bool,
    /// The counterexamples among the derivation's exceptions.
    pub failures: Vec<Failure>,
}

/// The result of deciding one part for all a and n.
#[derive(Clone, Debug)]
pub struct Decision {
    /// The derivation for a = 2.
    pub theorem: Theorem,
    /// One ruling for each clause.
    pub rulings: Vec<Ruling>,
}

impl Decision {
    /// The n at which some clause fails, if all clauses are proved for every other n.
    pub fn failing(&self) -> Option<Vec<u64>> {
        let fails = |&n: &u64| {
            self.rulings.iter().flat_map(|ruling| &ruling.failures).any(|failure| failure.n == n)
        };
        let failing = self.theorem.exceptions.iter().map(|exception| exception.n).filter(fails);
        self.rulings.iter().all(|ruling| ruling.proved).then(|| failing.collect())
    }
}

impl Part {
    /// Derives this part and decides each clause for all a and n. It takes under a millisecond.
    ///
    /// ```
    /// use nimscope::theory::conjectures::Part;
    /// assert_eq!(Part::ALL.map(|part| part.decide().failing().unwrap()), [[2], [1], [2]]);
    /// ```
    ///
    /// # Panics
    /// If `family` is not valid notation. It is valid in each of [`Part::ALL`].
    pub fn decide(self) -> Decision {
        let family = self.family.parse().expect("`Part::family` must be valid notation");
        let question = Question::new(family, 'n', &Bindings::from([('a', 2)]), PassRule::Nonempty);
        let meter = &mut CostMeter::default();
        let theorem = task::block_on(async {
            restate_in_paper_blocks(derive_theorem(question, meter).await, meter).await
        });
        let (slope, intercept) = self.threshold;
        let threshold = Formula::linear('n', 2 * slope as i64, 2 * intercept as i64 + 1);
        let exception_results = theorem.exceptions.iter().map(|exception| {
            Some((exception.n, self.check(1, exception.n)?, self.check(2, exception.n)?))
        });
        let exception_results: Option<Vec<_>> = exception_results.collect();
        let decide_clause = |(index, &clause): (usize, &Assertion)| {
            let is_implied =
                theorem.cases.iter().all(|case| implies_assertion(case.claim(), clause, threshold));
            let failures =
                exception_results.iter().flatten().filter_map(|(n, results_a1, results_a2)| {
                    Some(Failure {
                        n: *n,
                        x: results_a2[index].witness?,
                        x_for_1: results_a1[index].witness,
                    })
                });
            let proved = is_implied && exception_results.is_some() && theorem.open.is_empty();
            Ruling { clause, proved, failures: failures.collect() }
        };
        let rulings = self.clauses.iter().enumerate().map(decide_clause).collect();
        Decision { theorem, rulings }
    }

    /// Returns the game at a = 2 and a small `n` as a proved case, by deriving a family with
    /// constant moves.
    pub(crate) fn derive_case_at(self, n: u64) -> Case {
        let game =
            self.game(2, n).expect("`n` must be positive and give moves within a game's limits");
        let moves = Vec::from_iter(game.moves().iter().map(|s| format!("0n+{s}"))).join(", ");
        let family = moves.parse().expect("a list of moves 0n+s is valid notation");
        let question = Question::new(family, 'n', &Bindings::new(), PassRule::Nonempty);
        let mut theorem = task::block_on(derive_theorem(question, &mut CostMeter::default()));
        theorem.cases.pop().expect("a family of small constant moves must yield one case")
    }
}

/// Whether a proved claim implies `clause` for every n of its class.
fn implies_assertion(claim: &Claim, clause: Assertion, threshold: Formula) -> bool {
    let is_periodic_from = |word: &BlockWord, x: Formula| {
        let slack = x.plus(-1, word.loop_start());
        slack.degree() < 2 && slack.numerator(1) >= 0 && slack.at(claim.class.from).is_some()
    };
    let has_no_marks_from = |mark, x| {
        let word: &BlockWord = &claim.marks[mark];
        word.series().all(|series| !series.recurs) && is_periodic_from(word, x)
    };
    let g1 = &claim.strips[Strip::G1];
    match clause {
        Assertion::ReverseMex => {
            has_no_marks_from(Mark::Mismatch(Strip::G0), Formula::linear('n', 0, 0))
        }
        Assertion::PassIdle => has_no_marks_from(Mark::PassMatters, threshold),
        Assertion::ReverseMexWithPass => has_no_marks_from(Mark::Mismatch(Strip::G1), threshold),
        Assertion::InLoop => is_periodic_from(g1, threshold),
        Assertion::BelowFour => g1.powers().all(|power| power.word.iter().all(|&v| v < 4)),
    }
}
