//! Conjecture 3: its three parts as data, and each clause checked for one a and n.
//!
//! Each part names a family and a threshold t, and claims under the rule `nonempty` that from t
//! on the pass is not needed (36), G(x,1) has the reverse-mex property (37) and is in its loop.

use crate::game::{Bindings, Family, Game, Mark, PassRule, Strip};
use crate::text::{Text, math, text};
use crate::theory::analysis::Analysis;

/// One assertion of a part of Conjecture 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assertion {
    /// Equation (35): G(x,0) has the reverse-mex property at every x.
    ReverseMex,
    /// Equation (36): from the threshold on, the pass is not needed.
    PassIdle,
    /// Equation (37): from the threshold on, G(x,1) has the reverse-mex property.
    ReverseMexWithPass,
    /// From the threshold on, G(x,1) is in its loop.
    InLoop,
    /// G(x,1) < 4 at every x.
    BelowFour,
}

impl Assertion {
    const ALL: [Self; 5] =
        [Self::ReverseMex, Self::PassIdle, Self::ReverseMexWithPass, Self::InLoop, Self::BelowFour];

    /// Its equation's number in the paper, or else a short name.
    pub const fn name(self) -> &'static str {
        match self {
            Self::ReverseMex => "35",
            Self::PassIdle => "36",
            Self::ReverseMexWithPass => "37",
            Self::InLoop => "loop",
            Self::BelowFour => "below-4",
        }
    }

    /// Returns the assertion's statement, in one line.
    pub fn statement(self) -> Text {
        let (g0, g1, every_x) = (Strip::G0, Strip::G1, text![" at every ", math!["x"]]);
        let (reverse_mex, onwards) = (" has the reverse-mex property", " from the threshold on");
        match self {
            Self::ReverseMex => text!["(35) ", g0, reverse_mex, every_x],
            Self::PassIdle => text!["(36) the pass is not needed", onwards],
            Self::ReverseMexWithPass => text!["(37) ", g1, reverse_mex, onwards],
            Self::InLoop => text![g1, " is in its loop", onwards],
            Self::BelowFour => text![math![g1, " < 4"], every_x],
        }
    }

    /// Whether it is claimed only from the threshold on.
    pub fn has_threshold(self) -> bool {
        !matches!(self, Self::ReverseMex | Self::BelowFour)
    }
}

/// A part of Conjecture 3, as printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    /// `a`, `b` or `c`. The paper prints the last as (iii).
    pub name: char,
    /// The moves, in the parameters a and n.
    pub family: &'static str,
    /// The threshold is a · (slope · n + intercept) + 1.
    pub threshold: (u64, u64),
    /// The assertions of this part.
    pub clauses: &'static [Assertion],
}

/// The result of checking one clause in one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClauseResult {
    /// The clause that was checked.
    pub clause: Assertion,
    /// The heap from which it is claimed.
    pub claimed_from: u64,
    /// The least heap from which it holds; `None` if it fails infinitely often.
    pub true_from: Option<u64>,
    /// The least heap at which it is claimed and false.
    pub witness: Option<u64>,
}

/// A part at one a and n.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instance {
    /// The part's name.
    pub part: char,
    /// The common factor of the moves.
    pub a: u64,
    /// The family's other parameter.
    pub n: u64,
    /// The game at `a` and `n`.
    pub game: Game,
    /// One result for each clause of the part.
    pub outcomes: Vec<ClauseResult>,
}

impl Instance {
    /// Checks `part` as [`Part::check`] does.
    pub fn new(part: Part, a: u64, n: u64) -> Option<Self> {
        Some(Self { part: part.name, a, n, game: part.game(a, n)?, outcomes: part.check(a, n)? })
    }

    /// Iterates over the results for `clause`, or over all results if `clause` is `None`.
    pub fn of(&self, clause: Option<Assertion>) -> impl Iterator<Item = &ClauseResult> {
        self.outcomes
            .iter()
            .filter(move |result| clause.is_none_or(|clause| clause == result.clause))
    }
}

impl Part {
    /// The three parts.
    pub const ALL: [Self; 3] = [
        Self {
            name: 'a',
            family: "{a, 2an, 2an+a}",
            threshold: (6, 4),
            clauses: Assertion::ALL.split_at(4).0,
        },
        Self {
            name: 'b',
            family: "{a, (2n+1)a, (2n+3)a}",
            threshold: (2, 3),
            clauses: &Assertion::ALL,
        },
        Self {
            name: 'c',
            family: "{a, (2n+1)a, (2n+5)a}",
            threshold: (2, 5),
            clauses: &Assertion::ALL,
        },
    ];

    /// The game at `a` and `n`, if both are positive and it is within a game's limits.
    pub fn game(self, a: u64, n: u64) -> Option<Game> {
        let bindings = Bindings::from([('a', a), ('n', n)]);
        self.family
            .parse::<Family>()
            .and_then(|family| family.game(&bindings, PassRule::Nonempty))
            .ok()
            .filter(|_| n > 0)
    }

    /// Checks each clause at `a` and `n`. Returns `None` if they give no game or its loops are not
    /// found. It visits every heap up to the loop's end, so it suits only small a and n.
    pub fn check(self, a: u64, n: u64) -> Option<Vec<ClauseResult>> {
        let analysis = Analysis::new(self.game(a, n)?);
        let g1 = analysis.strip(Strip::G1);
        let (cycle0, cycle1) = (analysis.strip(Strip::G0).cycle()?, g1.cycle()?);
        // From `periodic_from` on, the failures of every clause repeat with `period`.
        let periodic_from = cycle0.preperiod.max(cycle1.preperiod) + analysis.game().max_move();
        let period = cycle0.period.max(cycle1.period);
        let threshold = a * (self.threshold.0 * n + self.threshold.1) + 1;
        let check_clause = |&clause: &Assertion| {
            let fails_at = |&x: &u64| match clause {
                Assertion::ReverseMex => analysis.marks(Mark::Mismatch(Strip::G0)).contains(x),
                Assertion::PassIdle => analysis.marks(Mark::PassMatters).contains(x),
                Assertion::ReverseMexWithPass => {
                    analysis.marks(Mark::Mismatch(Strip::G1)).contains(x)
                }
                Assertion::InLoop => g1.get(x) != g1.get(x + cycle1.period),
                Assertion::BelowFour => g1.get(x) >= Some(4),
            };
            let claimed_from = if clause.has_threshold() { threshold } else { 0 };
            let after_last_failure =
                (0..periodic_from + period).rfind(fails_at).map_or(0, |x| x + 1);
            let witness = (claimed_from..claimed_from.max(periodic_from) + period).find(fails_at);
            ClauseResult {
                clause,
                claimed_from,
                true_from: (after_last_failure <= periodic_from).then_some(after_last_failure),
                witness,
            }
        };
        Some(self.clauses.iter().map(check_clause).collect())
    }
}
