//! The verdict on the paper's equations (35), (36) and (37) at every integer point of a region.
//!
//! `failures` lists intervals whose union is the set of heaps at which an equation fails. An interval
//! can be empty in a part of the region, such as a wall, so `cases` splits the region where needed.

mod cases;
mod failures;
mod prover;

use super::claim::RegionClaim;
use super::form::Form;
use super::sample::SamplePoint;
use crate::task::TaskContext;
use crate::theory::Equation;
use serde::{Serialize, Serializer};

/// The heaps for which an equation holds, at every point of a [`VerdictCase`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum RegionValidity {
    /// It is proved for every heap.
    Always,
    /// It is proved for every heap from `threshold` on.
    From {
        /// The first heap for which it is claimed.
        #[serde(rename = "from")]
        threshold: Form,
        /// Whether it is also proved to fail at `threshold − 1`, at every point.
        #[serde(rename = "least")]
        is_least: bool,
    },
    /// It is proved to fail at infinitely many heaps.
    FailsForever,
    /// Nothing is proved.
    Undecided,
}

/// The validity of an equation in a part of the region.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct VerdictCase {
    /// Forms that are ≥ 0 in this part, in addition to the constraints of the region.
    pub constraints: Vec<Form>,
    /// What is proved there.
    #[serde(flatten)]
    pub validity: RegionValidity,
}

/// Each equation whose strip has a word, in the paper's order, with cases that partition the integer
/// points of the region. A single case has no constraints.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RegionVerdict(pub Vec<(Equation, Vec<VerdictCase>)>);

/// Serializes as a map from each equation's number to its validity, or to its cases.
impl Serialize for RegionVerdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Entry<'a> {
            Uniform(&'a RegionValidity),
            Split { kind: &'static str, cases: &'a [VerdictCase] },
        }
        serializer.collect_map(self.0.iter().map(|(equation, cases)| {
            let entry = match &cases[..] {
                [case] => Entry::Uniform(&case.validity),
                cases => Entry::Split { kind: "cases", cases },
            };
            (equation.number.to_string(), entry)
        }))
    }
}

/// Returns the verdict for `claim`, which the checker must have accepted with `sample`.
pub(super) async fn decide_equations(
    claim: &RegionClaim,
    sample: &SamplePoint,
    context: &mut TaskContext,
) -> RegionVerdict {
    let mut entries = Vec::new();
    for equation in Equation::ALL {
        let Some(word) = claim.get_word(equation.mark.strip()) else { continue };
        let direction = equation.mark.direction();
        let cases = match failures::list_failures(claim, word, direction, sample, context).await {
            Some(failures) => cases::split_into_cases(claim, failures, sample, context).await,
            None => {
                vec![VerdictCase { constraints: Vec::new(), validity: RegionValidity::Undecided }]
            }
        };
        entries.push((equation, cases));
    }
    RegionVerdict(entries)
}
