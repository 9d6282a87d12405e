//! Which theorem, if any, proves Conjecture 1 on the loop for one triple.

use super::{Sum, Triple};
use crate::game::{PassRule, Strip};
use crate::theory::analysis::Analysis;

/// The first hypothesis that a triple meets, of those under which reverse-mex on the loop is proved
/// to imply condition (a). The other direction is proved for every triple.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// The triple is not [near-additive](Triple::is_near_additive).
    NotNearAdditive,
    /// The outcomes of G(x,0) have no pre-period.
    PurelyPeriodic,
    /// The period of the outcomes divides this sum, which is s1 + s3 or s2 + s3.
    PeriodDivides(Sum),
}

impl Coverage {
    /// Returns the coverage of `triple`, or `None` if it is not known to meet any hypothesis.
    pub fn find(triple: Triple) -> Option<Self> {
        if !triple.is_near_additive() {
            return Some(Self::NotNearAdditive);
        }
        let cycle = Analysis::new(triple.game(PassRule::None)).outcome_cycle(Strip::G0)?;
        if cycle.preperiod == 0 {
            return Some(Self::PurelyPeriodic);
        }
        let is_divisible = |sum: &Sum| sum.of(triple).is_multiple_of(cycle.period);
        [Sum::S1S3, Sum::S2S3].into_iter().find(is_divisible).map(Self::PeriodDivides)
    }
}
