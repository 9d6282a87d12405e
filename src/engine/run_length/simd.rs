//! The mex of 64 heaps at once.
//!
//! With each value encoded as one bit of a byte, the union of the options is an OR, and the mex is
//! the number of trailing ones. A byte encodes eight values; lanes that contain all eight continue
//! with the next eight.

use crate::game::Value;
use fearless_simd::{Level, dispatch, prelude::*, u8x16, u8x64};

/// The number of heaps in a vector. Buffers need this much padding after their last cell.
pub(super) const LANES: usize = 64;

/// For each i below `count`, sets `cells[output_start + i]` to the mex of `cells[input + i]` over
/// `input_starts`, capped at `value_cap`.
///
/// An input range overlaps the output if its move is smaller than `count`. Only `output_start −
/// input` heaps are then independent, so only that many lanes of each vector are kept.
pub(super) fn compute_mex_values(
    cells: &mut [Value],
    input_starts: &[usize],
    output_start: usize,
    count: usize,
    value_cap: Value,
) {
    debug_assert!(
        input_starts.iter().all(|&input| input < output_start),
        "inputs must precede index {output_start}"
    );
    let step = input_starts.iter().fold(LANES, |step, input| step.min(output_start - input));
    dispatch!(Level::new(), simd => for i in (0..count).step_by(step) {
        let mut mex = count_trailing_ones(compute_value_mask(simd, &cells[i..], input_starts, 0));
        for base in (8..Value::MAX).step_by(8) {
            let unresolved = mex.simd_eq(base);
            if unresolved.all_false() {
                break;
            }
            mex = unresolved.select(count_trailing_ones(compute_value_mask(simd, &cells[i..], input_starts, base)) + base, mex);
        }
        mex.min(value_cap).store_slice(&mut cells[output_start + i..][..LANES]);
    });
}

/// For each i below `count`, appends 1 to `cells` if `cells[value_start + i]` differs from the mex
/// of `cells[input + i]` over `input_starts`, and 0 otherwise. `count` must be a multiple of
/// [`LANES`], and no compared value may exceed `max_value`.
pub(super) fn append_mex_mismatches(
    cells: &mut Vec<Value>,
    input_starts: &[usize],
    value_start: usize,
    count: usize,
    max_value: Value,
) {
    debug_assert!(count.is_multiple_of(LANES), "count {count} is not a multiple of {LANES}");
    let input_len = cells.len();
    cells.resize(2 * input_len + count, 0);
    let (values, rest) = cells.split_at_mut(input_len);
    let (mismatches, bits) = rest.split_at_mut(count);
    dispatch!(Level::new(), simd => for base in (0..=max_value).step_by(8) {
        // Inputs overlap, so each cell is encoded once, up front. The last vector may overlap too.
        for i in (0..input_len).step_by(LANES).map(|i| i.min(input_len - LANES)) {
            compute_value_mask(simd, values, &[i], base).store_slice(&mut bits[i..i + LANES]);
        }
        for (i, mismatches) in (0..).step_by(LANES).zip(mismatches.as_chunks_mut::<LANES>().0) {
            let mut seen = u8x64::splat(simd, 0);
            for input in input_starts {
                seen |= u8x64::from_slice(simd, &bits[input + i..][..LANES]);
            }
            // Compare the one-hot encodings. Both are 0 for values outside `base..base + 8`.
            let bit = u8x64::from_slice(simd, &bits[value_start + i..][..LANES]);
            let mut differs = ((!seen & (seen + 1)) ^ bit).min(1);
            if base > 0 {
                let is_in_range = u8x64::from_slice(simd, &values[value_start + i..][..LANES]).simd_ge(base);
                differs = is_in_range.select(differs, u8x64::splat(simd, 0)) | u8x64::from_slice(simd, mismatches);
            }
            differs.store_slice(mismatches);
        }
    });
    cells.truncate(input_len + count);
}

/// In each lane, bit v is set if an input has the value `base` + v.
#[inline(always)]
pub(super) fn compute_value_mask<S: Simd>(
    simd: S,
    cells: &[Value],
    input_starts: &[usize],
    base: Value,
) -> u8x64<S> {
    let bits = u8x16::from_slice(simd, &[1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0]);
    let mut seen = u8x64::splat(simd, 0);
    for &input in input_starts {
        let values = u8x64::from_slice(simd, &cells[input..input + LANES]);
        seen |= u8x64::block_splat(bits).swizzle_dyn_within_blocks((values - base).min(8));
    }
    seen
}

#[inline(always)]
fn count_trailing_ones<S: Simd>(bits: u8x64<S>) -> u8x64<S> {
    (bits & !(bits + 1)).count_ones()
}
