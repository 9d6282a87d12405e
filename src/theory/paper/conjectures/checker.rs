//! Evaluates both sides of Conjecture 1 for one triple, each from its own definition.

use super::Triple;
use super::loop_outcomes::LoopOutcomes;
use super::planes::{HeapMask, TriplePlanes, difference_mask, iter_word_masks};
use crate::engine::Limit;
use crate::sequence::Cycle;

/// The results for G(x,0) of a triple. Each witness is the least, and `None` means that none
/// exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The least pre-period and period, proved.
    pub cycle: Cycle,
    /// A heap at which reverse-mex fails.
    pub first_mismatch: Option<u64>,
    /// A heap of the loop at which reverse-mex fails.
    pub loop_mismatch: Option<u64>,
    /// A P-position w of the loop that violates condition (a).
    pub breaks_a: Option<u64>,
}

impl Finding {
    /// Whether Conjecture 1 holds here, with reverse-mex read on the loop.
    pub fn agrees_on_loop(&self) -> bool {
        self.loop_mismatch.is_none() == self.breaks_a.is_none()
    }

    /// Whether Conjecture 1 holds here, with reverse-mex read for every x.
    pub fn agrees_everywhere(&self) -> bool {
        self.first_mismatch.is_none() == self.breaks_a.is_none()
    }
}

/// Checks triples one at a time, reusing its buffers.
#[derive(Debug)]
pub struct Checker {
    planes: TriplePlanes,
    limit: Limit,
}

impl Checker {
    /// Creates a checker that searches at most `limit` heaps per triple. It stores all of them, so
    /// `limit` is capped at 2^28.
    pub fn new(limit: Limit) -> Self {
        Self { planes: TriplePlanes::default(), limit: limit.min(Limit(1 << 28)) }
    }

    /// Checks `triple`. Returns `None` if no loop is found within the limit.
    pub fn check(&mut self, triple: Triple) -> Option<Finding> {
        let solved = self.solve(triple)?;
        let (start, end) = (solved.cycle.preperiod as usize, solved.cycle.end() as usize);
        let loop_mismatch = find_first_heap(start, end, |x| solved.mismatch_mask(x));
        Some(Finding {
            cycle: solved.cycle,
            first_mismatch: find_first_heap(0, start, |x| solved.mismatch_mask(x))
                .or(loop_mismatch),
            loop_mismatch,
            breaks_a: solved.to_loop_outcomes().find_violation(|| false),
        })
    }

    /// Returns each P-position w of the first loop, ascending, with dist(w) and whether w violates
    /// (a).
    pub fn distances(&mut self, triple: Triple) -> Option<Vec<(u64, u64, bool)>> {
        let solved = self.solve(triple)?;
        let (outcomes, mut distances) = (solved.to_loop_outcomes(), Vec::new());
        for (w, p_positions) in outcomes.iter_p_position_masks() {
            let violations = outcomes.compute_violation_mask(w, p_positions);
            for bit in 0..64 {
                // For a single P-position, the last item of the iterator is its dist.
                let last = outcomes.iter_distance_masks(w, p_positions & 1 << bit).last();
                distances.extend(last.map(|(dist, _)| (w + bit, dist, violations >> bit & 1 == 1)));
            }
        }
        Some(distances)
    }

    fn solve(&mut self, triple: Triple) -> Option<SolvedTriple<'_>> {
        let cycle = self.planes.solve(triple, self.limit.0)?;
        Some(SolvedTriple { planes: &self.planes, triple, cycle })
    }
}

/// Returns the least heap in `start..end` whose bit is set by `compute_mask(first_heap)`.
fn find_first_heap(
    start: usize,
    end: usize,
    compute_mask: impl Fn(usize) -> HeapMask,
) -> Option<u64> {
    iter_word_masks(start, end).find_map(|(x, valid_mask)| {
        let matches = compute_mask(x) & valid_mask;
        (matches != 0).then(|| x as u64 + u64::from(matches.trailing_zeros()))
    })
}

/// A triple with a known loop. Each mask covers the 64 heaps that start at the method's argument.
struct SolvedTriple<'a> {
    planes: &'a TriplePlanes,
    triple: Triple,
    cycle: Cycle,
}

impl SolvedTriple<'_> {
    fn mismatch_mask(&self, x: usize) -> HeapMask {
        let Triple { s1, s2, s3 } = self.triple;
        let [mut zero, mut one, mut two] = [0; 3];
        for s in [s1, s2, s3] {
            let successors = self.planes.read_value_masks(self.triple, x + s);
            (zero, one, two) = (zero | successors[0], one | successors[1], two | successors[2]);
        }
        difference_mask(
            [!zero, zero & !one, zero & one & !two],
            self.planes.read_value_masks(self.triple, x),
        )
    }

    #[inline(always)]
    fn to_loop_outcomes(&self) -> LoopOutcomes<impl Fn(u64) -> HeapMask> {
        LoopOutcomes::new(
            self.triple.moves(),
            self.cycle,
            #[inline(always)]
            |x| self.planes.read_planes(x as usize, 0)[0],
        )
    }
}
