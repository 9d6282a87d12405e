//! The JSON representation of the theorem about a region.

use crate::game::{Bindings, PassRule};
use crate::theory::region::{
    Form, RegionError, RegionQuestion, RegionTheorem, RegionVerdict, RegionWord,
};
use serde::Serialize;

/// The output of `nimscope region --json`.
#[derive(Debug, Serialize)]
pub struct RegionJson<'a> {
    moves: Option<&'a [Form]>,
    point: Option<&'a Bindings>,
    pass_rule: PassRule,
    region: Option<RegionTheoremJson<'a>>,
    reason: Option<String>,
}

impl<'a> RegionJson<'a> {
    /// Converts the `result` of deriving `question`.
    pub fn new(
        question: &'a RegionQuestion,
        result: &'a Result<RegionTheorem, RegionError>,
    ) -> Self {
        Self {
            moves: Some(&question.moves),
            point: Some(&question.point),
            pass_rule: question.pass_rule,
            region: result.as_ref().ok().map(RegionTheoremJson::new),
            reason: result.as_ref().err().map(RegionError::to_string),
        }
    }

    /// Converts the `error` of a game for which no [`RegionQuestion`] exists.
    pub fn from_error(error: &RegionError, pass_rule: PassRule) -> Self {
        Self { moves: None, point: None, pass_rule, region: None, reason: Some(error.to_string()) }
    }
}

#[derive(Debug, Serialize)]
struct RegionTheoremJson<'a> {
    constraints: &'a [Form],
    g0: &'a RegionWord,
    g1: Option<&'a RegionWord>,
    equations: &'a RegionVerdict,
}

impl<'a> RegionTheoremJson<'a> {
    fn new(theorem: &'a RegionTheorem) -> Self {
        let claim = theorem.claim();
        Self {
            constraints: &claim.constraints,
            g0: &claim.g0,
            g1: claim.g1.as_ref(),
            equations: theorem.verdict(),
        }
    }
}
