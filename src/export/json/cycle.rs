//! The JSON types that analyses and theorems share.

use crate::sequence::Cycle;
use serde::Serialize;

/// A least pre-period and period. Both are null if no loop was found.
#[derive(Debug, Serialize)]
pub struct CycleJson {
    preperiod: Option<u64>,
    period: Option<u64>,
}

impl From<Option<Cycle>> for CycleJson {
    fn from(cycle: Option<Cycle>) -> Self {
        Self {
            preperiod: cycle.map(|cycle| cycle.preperiod),
            period: cycle.map(|cycle| cycle.period),
        }
    }
}

/// The blocks of the pre-period and of one period.
#[derive(Debug, Serialize)]
pub struct BlocksJson<Block> {
    preperiod: Vec<Block>,
    #[serde(rename = "loop")]
    cycle: Vec<Block>,
}

impl<Block> BlocksJson<Block> {
    pub fn new<T>(preperiod: &[T], cycle: &[T], convert_block: impl Fn(&T) -> Block) -> Self {
        let [preperiod, cycle] =
            [preperiod, cycle].map(|part| part.iter().map(&convert_block).collect());
        Self { preperiod, cycle }
    }
}
