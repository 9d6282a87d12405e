//! Games whose moves share a factor.
//!
//! Moves in aS preserve x mod a, so each residue is an independent game, equal to S at ⌊x/a⌋. The
//! residues differ only in the pass: under the `nonempty` rule, all but residue 0 may also pass at
//! index 0. So two strips of S determine aS for any a:
//!
//! ```text
//! x       0     1 … a−1    a     a+1 … 2a−1   …
//! value   z(0)  o(0) …     z(1)  o(1) …       …
//! ```

use super::Cycle;
use num_integer::Integer;
use std::{ops::Range, sync::Arc};

/// No search goes past this heap, which leaves room to add moves and periods without overflow.
pub(crate) const MAX_SEARCH_HEAP: u64 = 1 << 62;

/// A strip or its marks in two parts: one for the multiples of `scale_factor`, and one shared by
/// all other residues. Heap x has the index ⌊x / `scale_factor`⌋ in its part.
#[derive(Debug)]
pub(crate) struct Scaled<T: ?Sized> {
    /// 1, or at least 3: see [`combine_cycles`](Self::combine_cycles).
    pub scale_factor: u64,
    pub zero_residue: Arc<T>,
    /// The same `Arc` as `zero_residue` if all residues are equal.
    pub other_residues: Arc<T>,
}

impl<T: ?Sized> Clone for Scaled<T> {
    fn clone(&self) -> Self {
        Self {
            scale_factor: self.scale_factor,
            zero_residue: self.zero_residue.clone(),
            other_residues: self.other_residues.clone(),
        }
    }
}

impl<T: ?Sized> Scaled<T> {
    /// `parts` has one entry if all residues are equal, and otherwise two, with residue 0 first.
    pub fn new(scale_factor: u64, parts: Vec<Arc<T>>) -> Self {
        debug_assert!(
            scale_factor == 1 || scale_factor >= 3,
            "scale factor {scale_factor} is not 1 or at least 3"
        );
        debug_assert!(parts.len() <= 2, "{} parts, expected 1 or 2", parts.len());
        let mut parts = parts.into_iter();
        let zero_residue = parts.next().expect("`parts` has an entry for residue 0");
        Self {
            scale_factor,
            other_residues: parts.next().unwrap_or_else(|| zero_residue.clone()),
            zero_residue,
        }
    }

    /// The one or two parts.
    pub fn parts(&self) -> impl Iterator<Item = &Arc<T>> {
        [&self.zero_residue, &self.other_residues]
            .into_iter()
            .take(if Arc::ptr_eq(&self.zero_residue, &self.other_residues) { 1 } else { 2 })
    }

    /// The part that contains heap `x`, and the index of `x` in it.
    pub fn locate(&self, x: u64) -> (&T, u64) {
        let (index, residue) = x.div_rem(&self.scale_factor);
        (if residue == 0 { &self.zero_residue } else { &self.other_residues }, index)
    }

    /// The cells of `heaps`. `read(part, start_index, count)` returns the cells of one part.
    pub fn read(&self, heaps: Range<u64>, read: impl Fn(&T, u64, usize) -> Vec<u8>) -> Vec<u8> {
        if heaps.is_empty() {
            return Vec::new();
        }
        let read_range = |part, first: u64, end: u64| read(part, first, (end - first) as usize);
        if self.scale_factor == 1 {
            return read_range(&self.zero_residue, heaps.start, heaps.end);
        }
        let (first, end) = (heaps.start / self.scale_factor, heaps.end.div_ceil(self.scale_factor));
        // Past the last multiple of the scale, the other residues may be unknown.
        let others_end = (heaps.end - 1).div_ceil(self.scale_factor).max(first);
        let (zero_residue, other_residues) = (
            read_range(&self.zero_residue, first, end),
            read_range(&self.other_residues, first, others_end),
        );
        let cell = |x: u64| {
            let (index, residue) = x.div_rem(&self.scale_factor);
            (if residue == 0 { &zero_residue } else { &other_residues })[(index - first) as usize]
        };
        heaps.map(cell).collect()
    }

    /// Decomposes the heaps below `x` into prefixes of the parts. Each (part, end, multiplier)
    /// represents the indices below `end` in `multiplier` residues.
    pub fn split_prefix(&self, x: u64) -> impl Iterator<Item = (&T, u64, u64)> {
        let (index, residue) = x.div_rem(&self.scale_factor);
        let (next_index, partial_count) =
            (index + u64::from(residue > 0), residue.saturating_sub(1));
        let (zero_residue, other_residues) = (&*self.zero_residue, &*self.other_residues);
        [
            (zero_residue, next_index, 1),
            (other_residues, next_index, partial_count),
            (other_residues, index, self.scale_factor - 1 - partial_count),
        ]
        .into_iter()
        .filter(|&(_, _, multiplier)| multiplier > 0)
    }

    /// The least heap not covered by prefixes of `zero_len` and `other_len` indices of the two
    /// parts.
    pub fn combine_lengths(&self, zero_len: u64, other_len: u64) -> u64 {
        let other_end = other_len
            .saturating_mul(self.scale_factor)
            .saturating_add(u64::from(self.scale_factor > 1));
        zero_len.saturating_mul(self.scale_factor).min(other_end)
    }

    /// The least cycle of the interleaved sequence; `None` if a part has no cycle or the period
    /// exceeds [`MAX_SEARCH_HEAP`].
    ///
    /// The sequence must not be eventually constant. Then every period d is a multiple of the scale
    /// factor a: values change only at heaps ≡ 0 or 1 (mod a), a change at c recurs at c + d and c
    /// + 2d, and for a ≥ 3 these three lie in the two residues only if a divides d.
    pub fn combine_cycles(&self, get_cycle: impl Fn(&T) -> Option<Cycle>) -> Option<Cycle> {
        let (zero_residue, other_residues) =
            (get_cycle(&self.zero_residue)?, get_cycle(&self.other_residues)?);
        let index_period = (zero_residue.period / zero_residue.period.gcd(&other_residues.period))
            .checked_mul(other_residues.period)?;
        let period = index_period
            .checked_mul(self.scale_factor)
            .filter(|&period| period <= MAX_SEARCH_HEAP)?;
        let after_zero =
            (zero_residue.preperiod * self.scale_factor).saturating_sub(self.scale_factor - 1);
        Some(Cycle {
            preperiod: after_zero.max(other_residues.preperiod * self.scale_factor),
            period,
        })
    }
}
