//! The statement of a theorem about a region.

use super::form::Form;
use crate::game::{Bindings, PassRule, Strip, Value};

/// One Grundy value, repeated over `length` heaps. The length can be 0 on a wall of the region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
pub struct AffineRun {
    /// The Grundy value.
    pub value: Value,
    /// The number of heaps.
    pub length: Form,
}

/// A strip: `preperiod_runs`, then `loop_runs` repeated for ever.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct RegionWord {
    /// The runs before the loop.
    pub preperiod_runs: Vec<AffineRun>,
    /// The runs of one period.
    pub loop_runs: Vec<AffineRun>,
}

impl RegionWord {
    /// A heap from which the strip is periodic. It need not be the least.
    pub fn loop_start(&self) -> Form {
        self.preperiod_runs.iter().map(|run| run.length).sum()
    }

    /// A period of the strip. It need not be the least.
    pub fn period(&self) -> Form {
        self.loop_runs.iter().map(|run| run.length).sum()
    }
}

/// The statement that a game's strips are `g0` and `g1` wherever its parameters meet `constraints`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RegionClaim {
    /// The parameters, which are integers.
    pub parameters: Vec<char>,
    /// The moves. They can coincide at some points of the region.
    pub moves: Vec<Form>,
    /// The pass rule.
    pub pass_rule: PassRule,
    /// Forms that are ≥ 0 in the region. They imply that each move is ≥ 1. An equality is a pair of
    /// opposite forms.
    pub constraints: Vec<Form>,
    /// G(x,0).
    pub g0: RegionWord,
    /// G(x,1). It is `None` without a pass, and where only G(x,0) was found.
    pub g1: Option<RegionWord>,
}

impl RegionClaim {
    /// Whether `bindings` binds every parameter and meets every constraint.
    pub fn contains(&self, bindings: &Bindings) -> bool {
        self.parameters.iter().all(|parameter| bindings.contains_key(parameter))
            && self.constraints.iter().all(|constraint| constraint.evaluate(bindings) >= 0)
    }

    /// The word of `strip`, if the claim has one.
    pub fn get_word(&self, strip: Strip) -> Option<&RegionWord> {
        match strip {
            Strip::G0 => Some(&self.g0),
            Strip::G1 => self.g1.as_ref(),
        }
    }
}
