//! The heaps at which the player to move loses.

use super::Analysis;
use crate::game::Strip;
use crate::sequence::{Count, Sequence};

/// The minimum and maximum number of values per read.
const MIN_READ_LEN: u64 = 64;
const MAX_READ_LEN: u64 = 1 << 16;
/// Reading this many values takes less time than building the index of counts.
const MAX_UNINDEXED_LEN: u64 = 1 << 11;

/// The heaps of one strip whose value is 0.
///
/// ```
/// use nimscope::game::{Game, PassRule, Strip};
/// use nimscope::theory::Analysis;
///
/// let analysis = Analysis::new(Game::new([1, 3, 4], PassRule::None)?);
/// assert_eq!(analysis.p_positions(Strip::G0).first(5), [0, 2, 7, 9, 14]);
/// # Ok::<(), nimscope::game::GameError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct PPositions<'a> {
    values: &'a Sequence,
    count: Count,
}

impl Analysis {
    /// The P-positions of one of the game's strips.
    ///
    /// # Panics
    /// If the game does not have `strip`.
    pub fn p_positions(&self, strip: Strip) -> PPositions<'_> {
        let values = self.strip(strip);
        let count = match self.outcome_cycle(strip).filter(|cycle| cycle.end() <= values.known()) {
            Some(cycle) => {
                let [before, total] =
                    [cycle.preperiod, cycle.end()].map(|x| count_zeros_below(values, x));
                Count::Recurring { before, each: total - before, cycle }
            }
            None => {
                let checked = values.cycle().map_or(values.known(), |cycle| cycle.end());
                Count::SoFar { found: count_zeros_below(values, checked), checked }
            }
        };
        PPositions { values, count }
    }
}

impl PPositions<'_> {
    /// The number of P-positions. There are infinitely many, so it is never [`Count::Finite`].
    pub fn count(&self) -> Count {
        self.count
    }

    /// Returns the first `max_count` P-positions, or all known ones if those are fewer.
    pub fn first(&self, max_count: usize) -> Vec<u64> {
        let Count::Recurring { cycle, .. } = self.count else {
            let mut heaps = Vec::new();
            append_zeros(self.values, self.values.known(), max_count, &mut heaps);
            return heaps;
        };
        // Later heaps follow from the outcomes' period, even where the values are not known.
        let append_heaps =
            |heaps: &mut _, count| append_zeros(self.values, cycle.end(), count, heaps);
        self.count.list_first(max_count, append_heaps)
    }
}

fn count_zeros_below(values: &Sequence, x: u64) -> u64 {
    match x {
        0 => 0,
        1..=MAX_UNINDEXED_LEN => values.read(0..x).iter().map(|&value| u64::from(value == 0)).sum(),
        _ => values.tally(&[0, x])[0],
    }
}

/// Fills the empty `heaps` with the first `max_count` heaps below `end` whose value is 0, or with
/// all if those are fewer.
fn append_zeros(values: &Sequence, end: u64, max_count: usize, heaps: &mut Vec<u64>) {
    let (mut x, mut read_len) = (0u64, MIN_READ_LEN);
    while heaps.len() < max_count && x < end {
        let (read_end, found_count) = (x.saturating_add(read_len).min(end), heaps.len());
        let cells = (x..read_end).zip(values.read(x..read_end));
        heaps.extend(
            cells
                .filter(|&(_, value)| value == 0)
                .map(|(heap, _)| heap)
                .take(max_count - found_count),
        );
        (x, read_len) = match heaps.len() > found_count {
            true => (read_end, (2 * read_len).min(MAX_READ_LEN)),
            false => (find_next_zero(values, read_end, end, found_count as u64), MIN_READ_LEN),
        };
    }
}

/// Returns the first zero in `start..end`, or else `end`. `zero_count` is the number of zeros below
/// `start`. The gap may be as long as a move, so this bisects on counts instead of reading values.
fn find_next_zero(values: &Sequence, mut start: u64, mut end: u64, zero_count: u64) -> u64 {
    // Start with an exponential search, since most gaps are short.
    let mut read_len = MIN_READ_LEN;
    while start < end {
        let middle = start + read_len.min((end - start).div_ceil(2));
        if count_zeros_below(values, middle) == zero_count {
            (start, read_len) = (middle, read_len.saturating_mul(2));
        } else {
            end = middle - 1;
        }
    }
    start
}
