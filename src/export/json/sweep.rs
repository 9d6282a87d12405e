//! The JSON representation of a sweep's totals.

use crate::theory::conjectures::{Counterexamples, Scope, Shard, Tally};
use serde::Serialize;

/// The output of `nimscope sweep --json`.
#[derive(Debug, Serialize)]
pub struct SweepJson {
    max: u64,
    shard: String,
    scope: Scope,
    sets: u64,
    near_additive: u64,
    not_found: u64,
    reverse_mex_on_loop: u64,
    reverse_mex_everywhere: u64,
    condition_a: u64,
    sums: u64,
    counterexamples: CounterexamplesJson,
}

#[derive(Debug, Serialize)]
struct CounterexamplesJson {
    conjecture_1_on_loop: Counterexamples,
    conjecture_1_everywhere: Counterexamples,
    conjecture_2: Counterexamples,
    ward: Counterexamples,
}

impl SweepJson {
    /// Converts the `tally` of `shard`, a subset of the triples in `scope` whose moves are at most
    /// `max`.
    pub fn new(max: u64, shard: Shard, scope: Scope, tally: Tally) -> Self {
        Self {
            max,
            shard: shard.to_string(),
            scope,
            sets: tally.sets,
            near_additive: tally.near_additive,
            not_found: tally.not_found,
            reverse_mex_on_loop: tally.reverse_mex_on_loop,
            reverse_mex_everywhere: tally.reverse_mex_everywhere,
            condition_a: tally.condition_a,
            sums: tally.sums,
            counterexamples: CounterexamplesJson {
                conjecture_1_on_loop: tally.against_loop_reading,
                conjecture_1_everywhere: tally.against_everywhere_reading,
                conjecture_2: tally.against_sums,
                ward: tally.against_ward,
            },
        }
    }
}
