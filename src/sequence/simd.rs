//! SIMD reductions over slices of values.

use crate::game::Value;
use fearless_simd::{Level, dispatch, prelude::*, u8x64};

const LANES: usize = 64;

/// Adds to `counts[v]` the number of occurrences of v in `cells`, times `multiplier`.
pub(super) fn add_value_counts(cells: &[Value], multiplier: u64, counts: &mut [u64]) {
    if cells.len() < LANES {
        return cells.iter().for_each(|&value| counts[usize::from(value)] += multiplier);
    }
    let (vectors, remainder) = cells.as_chunks::<LANES>();
    dispatch!(Level::new(), simd => for (value, count) in counts.iter_mut().enumerate() {
        let (value, mut match_count) = (u8x64::splat(simd, value as Value), 0);
        for vector in vectors {
            match_count += u8x64::from_slice(simd, vector).simd_eq(value).to_bitmask().count_ones();
        }
        if !remainder.is_empty() {
            // The last vector overlaps the one before, and its repeated lanes are shifted out.
            let last = u8x64::from_slice(simd, &cells[cells.len() - LANES..]);
            match_count += (last.simd_eq(value).to_bitmask() >> (LANES - remainder.len())).count_ones();
        }
        *count += multiplier * u64::from(match_count);
    });
}

/// The number of ones in `cells`, each of which must be 0 or 1.
pub(super) fn count_ones(cells: &[Value]) -> u64 {
    let (vectors, remainder) = cells.as_chunks::<LANES>();
    let mut total = remainder.iter().map(|&cell| u64::from(cell)).sum();
    dispatch!(Level::new(), simd => for block in vectors.chunks(usize::from(u8::MAX)) {
        let mut sums = u8x64::splat(simd, 0);
        for vector in block {
            sums += u8x64::from_slice(simd, vector);
        }
        total += u64::from(sums.pairwise_widening_add().reduce_sum());
    });
    total
}

/// The largest of `cells`, or 0.
pub(super) fn find_max(cells: &[Value]) -> Value {
    let (vectors, remainder) = cells.as_chunks::<LANES>();
    let max_value = dispatch!(Level::new(), simd => {
        let mut max_value = u8x64::splat(simd, 0);
        for vector in vectors {
            max_value = max_value.max(u8x64::from_slice(simd, vector));
        }
        max_value.reduce_max()
    });
    remainder.iter().copied().fold(max_value, Value::max)
}
