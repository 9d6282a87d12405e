//! The inequalities under which a word obeys the mex rule.
//!
//! The *reach* of a value is the set of heaps that have an option of that value: its runs shifted
//! by each move and, in G(x,1), its runs in G(x,0) where the pass is legal. A word obeys the mex rule
//! if the reach of each value avoids that value's runs and covers the runs of all greater values.
//! Each step below is valid for runs of length 0, and for any order that the sample point suggests.

use super::{RegionRefusal, validate_claim};
use crate::game::{PassRule, Strip, Value};
use crate::task::TaskContext;
use crate::theory::region::claim::{RegionClaim, RegionWord};
use crate::theory::region::form::Form;
use crate::theory::region::sample::{PlacedRun, SamplePoint, SampledForm, find_first_pass};
use rustc_hash::FxHashSet;

/// The maximum number of runs of a strip that are compared.
pub(super) const MAX_UNROLLED_RUNS: usize = 1 << 15;
/// The estimated time to place one interval, or to emit its conditions.
const NANOS_PER_INTERVAL: u64 = 150;

/// Returns forms whose being ≥ 0 implies that the words of `claim` are the game's strips.
pub(in crate::theory::region) async fn collect_conditions(
    claim: &RegionClaim,
    sample: &SamplePoint,
    context: &mut TaskContext,
) -> Result<FxHashSet<Form>, RegionRefusal> {
    validate_claim(claim, sample)?;
    let moves = claim.moves.iter().map(|&form| sample.locate(form)).collect();
    let mut collector = Collector { sample, moves, conditions: FxHashSet::default(), context };
    for &move_size in &claim.moves {
        collector.require_order(1.into(), move_size);
    }
    let runs = collector.unroll_past(&claim.g0, &collector.list_horizons(&claim.g0)).await?;
    collector.require_mex_rule(Strip::G0, &runs, &[]).await?;
    if let Some(g1) = &claim.g1 {
        // The rule at x is that at x − period only if G(x,0) has the period too, and is in its loop.
        if !is_multiple(g1.period(), claim.g0.period()) {
            return Err(RegionRefusal::Malformed(
                "the period of G(x,1) is no multiple of G(x,0)'s",
            ));
        }
        let mut horizons = collector.list_horizons(g1);
        horizons.push(claim.g0.loop_start() + g1.period());
        let runs = collector.unroll_past(g1, &horizons).await?;
        let g0_runs = collector.unroll_past(&claim.g0, &[runs[runs.len() - 1].end.form]).await?;
        let pass_reach = collector.clip_to_legal_passes(g0_runs, claim.pass_rule);
        collector.require_mex_rule(Strip::G1, &runs, &pass_reach).await?;
    }
    Ok(collector.conditions)
}

/// Whether `multiple` is `form` times a positive integer.
fn is_multiple(multiple: Form, form: Form) -> bool {
    let factor = multiple.get_max_magnitude().checked_div(form.get_max_magnitude());
    factor.is_some_and(|factor| factor > 0 && form * factor as i64 == multiple)
}

struct Collector<'a> {
    sample: &'a SamplePoint,
    moves: Vec<SampledForm>,
    conditions: FxHashSet<Form>,
    context: &'a mut TaskContext,
}

impl Collector<'_> {
    /// Requires `lower ≤ upper`.
    fn require_order(&mut self, lower: Form, upper: Form) {
        self.conditions.insert(upper - lower);
    }

    /// From the greatest of these heaps on, a heap and its options repeat those a period earlier.
    fn list_horizons(&self, word: &RegionWord) -> Vec<Form> {
        let loop_end = word.loop_start() + word.period();
        self.moves.iter().map(|move_size| loop_end + move_size.form).collect()
    }

    /// Returns the first runs of `word`, at least one. Requires that no length is negative, and that
    /// they end at or after each of `horizons`. As a horizon exceeds the loop's start, this also
    /// makes the period positive.
    async fn unroll_past(
        &mut self,
        word: &RegionWord,
        horizons: &[Form],
    ) -> Result<Vec<PlacedRun>, RegionRefusal> {
        let all_runs = word.preperiod_runs.iter().chain(&word.loop_runs);
        self.conditions.extend(all_runs.map(|run| run.length));
        // One spare period keeps the horizons from adding a wall to the region.
        let (sample, period) = (self.sample, word.period());
        let last_key = horizons.iter().map(|&horizon| sample.locate(horizon + period).key).max();
        let mut runs = Vec::new();
        for run in sample.iter_runs(word).take(MAX_UNROLLED_RUNS) {
            runs.push(run);
            if Some(run.end.key) >= last_key {
                horizons.iter().for_each(|&horizon| self.require_order(horizon, run.end.form));
                return Ok(runs);
            }
            self.context.record_cost(NANOS_PER_INTERVAL).await;
        }
        Err(RegionRefusal::Malformed("the loop is too short to unroll past the greatest move"))
    }

    /// Restricts the runs of G(x,0) to the heaps from which the pass is legal.
    fn clip_to_legal_passes(&mut self, mut runs: Vec<PlacedRun>, rule: PassRule) -> Vec<PlacedRun> {
        let moves = self.moves.clone();
        let first_pass = find_first_pass(rule, &moves).expect("the rule has a pass");
        if rule == PassRule::Movable {
            moves.iter().for_each(|move_size| self.require_order(first_pass.form, move_size.form));
        }
        runs.retain_mut(|run| {
            if run.end.key <= first_pass.key {
                self.require_order(run.end.form, first_pass.form);
                return false;
            }
            if run.start.key < first_pass.key {
                self.require_order(run.start.form, first_pass.form);
                run.start = first_pass;
            }
            self.require_order(first_pass.form, run.start.form);
            true
        });
        runs
    }

    /// Requires the mex rule at every heap of `runs`.
    async fn require_mex_rule(
        &mut self,
        strip: Strip,
        runs: &[PlacedRun],
        pass_reach: &[PlacedRun],
    ) -> Result<(), RegionRefusal> {
        for value in 0..=runs.iter().map(|run| run.value).fold(0, Value::max) {
            let own_runs: Vec<_> = runs.iter().filter(|run| run.value == value).collect();
            let mut reach: Vec<_> =
                pass_reach.iter().filter(|run| run.value == value).copied().collect();
            for run in &own_runs {
                let shift =
                    |&offset| PlacedRun { value, start: run.start + offset, end: run.end + offset };
                reach.extend(self.moves.iter().map(shift));
                self.context.record_cost(NANOS_PER_INTERVAL * self.moves.len() as u64).await;
            }
            let mut reach: Vec<_> = reach.iter().collect();
            reach.sort_by_key(|interval| interval.start.key);
            self.require_disjoint(&own_runs, &reach).await;
            let greater_runs: Vec<_> = runs.iter().filter(|run| run.value > value).collect();
            self.require_cover(&greater_runs, &reach)
                .await
                .ok_or(RegionRefusal::MissingOption(strip))?;
        }
        Ok(())
    }

    /// Requires each interval of `reach` to lie between two consecutive `runs`, which are ascending
    /// throughout the region because no length is negative.
    async fn require_disjoint(&mut self, runs: &[&PlacedRun], reach: &[&PlacedRun]) {
        for interval in reach {
            let next_index = runs.partition_point(|run| run.start.key <= interval.start.key);
            if let Some(previous) = runs[..next_index].last() {
                self.require_order(previous.end.form, interval.start.form);
            }
            if let Some(next) = runs.get(next_index) {
                self.require_order(interval.end.form, next.start.form);
            }
            self.context.record_cost(NANOS_PER_INTERVAL).await;
        }
    }

    /// Requires each of `runs` to be covered by a chain of intervals of `reach`, in which each starts
    /// at or before the end of the previous one. Returns `None` if the sample point has no chain.
    async fn require_cover(&mut self, runs: &[&PlacedRun], reach: &[&PlacedRun]) -> Option<()> {
        let mut intervals = reach.iter().peekable();
        let mut furthest: Option<&PlacedRun> = None;
        for run in runs {
            let mut covered_end = run.start;
            while covered_end.key < run.end.key {
                while let Some(next) = intervals.next_if(|next| next.start.key <= covered_end.key) {
                    furthest = furthest.filter(|best| best.end.key >= next.end.key).or(Some(*next));
                }
                let interval = furthest.filter(|best| best.end.key > covered_end.key)?;
                self.require_order(interval.start.form, covered_end.form);
                covered_end = interval.end;
            }
            self.require_order(run.end.form, covered_end.form);
            self.context.record_cost(NANOS_PER_INTERVAL).await;
        }
        Some(())
    }
}
