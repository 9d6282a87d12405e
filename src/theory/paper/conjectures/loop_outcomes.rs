//! Evaluates condition (a) on the loop of three moves, 64 heaps at a time.

use super::planes::{HeapMask, low_bits_mask};
use crate::sequence::Cycle;

/// The P-positions of a loop. Each mask covers the 64 heaps that start at the method's argument.
pub(super) struct LoopOutcomes<ReadMask> {
    /// Reads the P-positions from a heap, which is less than s3 − s1 past the first loop.
    read_mask: ReadMask,
    cycle: Cycle,
    s1_mod_period: u64,
    s3_minus_s1: u64,
}

impl<ReadMask: Fn(u64) -> HeapMask> LoopOutcomes<ReadMask> {
    #[inline(always)]
    pub fn new([s1, _, s3]: [u64; 3], cycle: Cycle, read_mask: ReadMask) -> Self {
        Self { read_mask, cycle, s1_mod_period: s1 % cycle.period, s3_minus_s1: s3 - s1 }
    }

    /// Yields the first heap of each 64 heaps of the first loop, and the P-positions among them.
    #[inline(always)]
    pub fn iter_p_position_masks(&self) -> impl Iterator<Item = (u64, HeapMask)> {
        let (mut w, end) = (self.cycle.preperiod, self.cycle.end());
        std::iter::from_fn(move || {
            let start = (w < end).then_some(w)?;
            w += 64;
            Some((start, (self.read_mask)(start) & low_bits_mask((end - start).min(64) as usize)))
        })
    }

    /// Returns `w` − s1, wrapped into the first loop.
    #[inline(always)]
    fn wrapping_sub_s1(&self, w: u64) -> u64 {
        let Cycle { preperiod, period } = self.cycle;
        (if w < preperiod + self.s1_mod_period { w + period } else { w }) - self.s1_mod_period
    }

    /// Yields, for k = 1, 2, …, those of `p_positions` whose dist is k.
    #[inline(always)]
    pub fn iter_distance_masks(
        &self,
        mut w: u64,
        p_positions: HeapMask,
    ) -> impl Iterator<Item = (u64, HeapMask)> {
        let mut unresolved = p_positions;
        (1..).map_while(move |dist| {
            (unresolved != 0).then(|| {
                w = self.wrapping_sub_s1(w);
                let resolved = unresolved & (self.read_mask)(w);
                unresolved &= !resolved;
                (dist, resolved)
            })
        })
    }

    /// Returns those of `p_positions` that violate condition (a).
    #[inline(always)]
    pub fn compute_violation_mask(&self, w: u64, p_positions: HeapMask) -> HeapMask {
        let distances = self.iter_distance_masks(w, p_positions);
        let applicable = distances.filter(|(dist, _)| *dist >= 4 && dist % 2 == 0);
        let applicable = applicable.fold(0, |mask, (_, heaps)| mask | heaps);
        if applicable == 0 {
            return 0;
        }
        let forbidden = (self.read_mask)(w + self.s3_minus_s1);
        let required =
            (self.read_mask)(self.wrapping_sub_s1(self.wrapping_sub_s1(w)) + self.s3_minus_s1);
        applicable & (forbidden | !required)
    }

    /// Returns the least P-position of the first loop that violates condition (a). The search also
    /// ends, with `None`, once `is_cancelled` returns `true`.
    #[inline(always)]
    pub fn find_violation(&self, is_cancelled: impl Fn() -> bool) -> Option<u64> {
        self.iter_p_position_masks().take_while(|_| !is_cancelled()).find_map(|(w, p_positions)| {
            let violations = self.compute_violation_mask(w, p_positions);
            (violations != 0).then(|| w + u64::from(violations.trailing_zeros()))
        })
    }
}
