//! The heaps at which a value is not the mex of its neighbours, as intervals with affine bounds.
//!
//! A neighbour x ± s never has the value of x, because one is an option of the other. So x fails
//! exactly if a smaller value is missing: each neighbour lies in a gap between that value's runs.

use super::prover::Prover;
use crate::task::TaskContext;
use crate::theory::region::claim::{RegionClaim, RegionWord};
use crate::theory::region::form::Form;
use crate::theory::region::sample::{PlacedRun, SamplePoint, SampledForm};

/// The maximum number of intervals for one run and one missing value.
const MAX_INTERVALS_PER_RUN: usize = 256;
/// The number of runs that are unrolled past the last neighbour, in periods.
const SPARE_PERIOD_COUNT: usize = 3;
/// The estimated time to unroll one run.
const NANOS_PER_RUN: u64 = 100;

/// The heaps from the greatest of `starts` to before the least of `ends`, which may be none.
#[derive(Clone, Debug)]
pub(super) struct Failure {
    pub starts: Vec<Form>,
    pub ends: Vec<Form>,
    /// The end of the run that contains the interval.
    pub run_end: Form,
    /// Whether the interval repeats in every later period.
    pub is_recurring: bool,
}

impl Failure {
    /// The unproved forms that are all ≥ 0 exactly where the interval is not empty.
    pub fn list_conditions(&self, prover: &mut Prover) -> Vec<Form> {
        let mut conditions = Vec::new();
        for &start in &self.starts {
            conditions.extend(self.ends.iter().map(|&end| (end - start - 1.into()).normalize()));
        }
        conditions.retain(|&condition| !prover.is_nonnegative(condition));
        conditions
    }

    /// Intersects with `start..end`, where `None` is unbounded. Returns `None` if that is proved empty.
    fn intersect(
        &self,
        start: Option<Form>,
        end: Option<Form>,
        prover: &mut Prover,
    ) -> Option<Self> {
        let mut result = self.clone();
        if let Some(start) = start
            && !self.starts.iter().any(|&other| prover.is_ordered(start, other))
        {
            result.starts.retain(|&other| !prover.is_ordered(other, start));
            result.starts.push(start);
        }
        if let Some(end) = end
            && !self.ends.iter().any(|&other| prover.is_ordered(other, end))
        {
            result.ends.retain(|&other| !prover.is_ordered(end, other));
            result.ends.push(end);
        }
        let is_empty = (result.starts.iter())
            .any(|&start| result.ends.iter().any(|&end| prover.is_ordered(end, start)));
        (!is_empty).then_some(result)
    }
}

/// Returns the failures of `word` with the neighbours x + `direction` * s, by descending run. It stops
/// at one that recurs at every point. Returns `None` if there are too many to list.
pub(super) async fn list_failures(
    claim: &RegionClaim,
    word: &RegionWord,
    direction: i64,
    sample: &SamplePoint,
    context: &mut TaskContext,
) -> Option<Vec<Failure>> {
    let prover = &mut Prover::new(claim, &[]);
    let offsets: Vec<_> = claim.moves.iter().map(|&form| sample.locate(form * direction)).collect();
    let (runs, recurring_index) = unroll_word(word, &offsets, sample, prover)?;
    context.record_cost(NANOS_PER_RUN * runs.len() as u64).await;
    let max_value = runs.iter().map(|run| run.value).max()?;
    let build_gaps = |value| Gaps {
        runs: runs.iter().filter(|run| run.value == value).collect(),
        is_complete: word.loop_runs.iter().all(|run| run.value != value),
    };
    let gaps_by_value: Vec<_> = (0..max_value).map(build_gaps).collect();
    let mut failures = Vec::new();
    for index in (0..recurring_index + word.loop_runs.len()).rev() {
        let (run, is_recurring) = (&runs[index], index >= recurring_index);
        for gaps in &gaps_by_value[..run.value.into()] {
            for failure in gaps.find_failures(run, is_recurring, &offsets, prover)? {
                if is_recurring && failure.list_conditions(prover).is_empty() {
                    return Some(vec![failure]);
                }
                failures.push(failure);
            }
            prover.record_cost(context).await;
        }
    }
    Some(failures)
}

/// Returns the first runs of `word`, and the index of a run from which every heap and its neighbours
/// are in the loop. The runs extend past the neighbours of one period from there.
fn unroll_word(
    word: &RegionWord,
    offsets: &[SampledForm],
    sample: &SamplePoint,
    prover: &mut Prover,
) -> Option<(Vec<PlacedRun>, usize)> {
    let (loop_start, period) = (word.loop_start(), word.period());
    let max_distance = offsets.iter().map(|offset| offset.key.0.abs()).max()?;
    let period_count = max_distance / sample.locate(period).key.0 + 2;
    let period_count = usize::try_from(period_count).ok()? + SPARE_PERIOD_COUNT;
    let (prefix_count, loop_count) = (word.preperiod_runs.len(), word.loop_runs.len());
    let runs: Vec<_> =
        sample.iter_runs(word).take(prefix_count + period_count * loop_count).collect();
    // The starts ascend, so the predicate is monotonic.
    let transient_count = runs[prefix_count..].partition_point(|run| {
        !offsets.iter().all(|offset| prover.is_ordered(loop_start, run.start.form + offset.form))
    });
    let recurring_index = prefix_count + transient_count;
    (recurring_index + loop_count <= runs.len()).then_some((runs, recurring_index))
}

/// The intervals without one value. Gap `i` ends at `runs[i]`, and gap 0 includes negative heaps.
struct Gaps<'a> {
    runs: Vec<&'a PlacedRun>,
    /// Whether the value has no later run, so that the last gap is unbounded.
    is_complete: bool,
}

impl Gaps<'_> {
    fn get_start(&self, index: usize) -> Option<Form> {
        Some(self.runs[index.checked_sub(1)?].end.form)
    }

    fn get_end(&self, index: usize) -> Option<Form> {
        Some(self.runs.get(index)?.start.form)
    }

    /// Returns the intervals of `run` in which every neighbour lies in a gap.
    fn find_failures(
        &self,
        run: &PlacedRun,
        is_recurring: bool,
        offsets: &[SampledForm],
        prover: &mut Prover,
    ) -> Option<Vec<Failure>> {
        let (starts, ends) = (vec![run.start.form], vec![run.end.form]);
        let mut failures = vec![Failure { starts, ends, run_end: run.end.form, is_recurring }];
        for &offset in offsets {
            let mut intersections = Vec::new();
            for index in self.find_overlapping(run.start + offset, run.end + offset, prover)? {
                let [start, end] = [self.get_start(index), self.get_end(index)]
                    .map(|bound| bound.map(|bound| bound - offset.form));
                intersections.extend(
                    failures.iter().filter_map(|failure| failure.intersect(start, end, prover)),
                );
            }
            failures = intersections;
            match failures.len() {
                0 => break,
                1..=MAX_INTERVALS_PER_RUN => {}
                _ => return None,
            }
        }
        Some(failures)
    }

    /// Returns the indices of the gaps that may meet `start..end` somewhere in the region, or `None`
    /// if too few runs are unrolled to tell.
    fn find_overlapping(
        &self,
        start: SampledForm,
        end: SampledForm,
        prover: &mut Prover,
    ) -> Option<std::ops::Range<usize>> {
        let mut first = self.runs.partition_point(|run| run.start.key <= start.key);
        let mut limit = first;
        while first > 0 && !prover.is_ordered(self.runs[first - 1].start.form, start.form) {
            first -= 1;
        }
        while limit <= self.runs.len()
            && !self
                .get_start(limit)
                .is_some_and(|gap_start| prover.is_ordered(end.form, gap_start))
        {
            limit += 1;
        }
        (limit <= self.runs.len() || self.is_complete).then_some(first..limit)
    }
}
