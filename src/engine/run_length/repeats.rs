//! Finds candidate distances for the jump test: those at which the newest items repeat.

use super::cost;
use crate::task::TaskContext;

/// The newest `length` items equal the items `distance` before them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Repeat {
    pub distance: usize,
    pub length: usize,
}

/// Returns each distance at which a prefix of `items` recurs with a greater length than at any
/// smaller distance. `items` is ordered newest first.
///
/// This is the Z algorithm, in linear time: `left..right` is the match that ends furthest right,
/// and lengths inside it are reused from the prefix.
pub(super) async fn find_repeats<T: Eq + Sync>(
    items: &[T],
    context: &mut TaskContext,
) -> Vec<Repeat> {
    /// The distances tested between two calls of `record_cost`.
    const BATCH_SIZE: usize = 1 << 14;
    let mut lengths: Vec<u32> = Vec::with_capacity(items.len());
    lengths.push(0);
    let (mut repeats, mut max_length) = (Vec::new(), 0);
    let (mut left, mut right) = (0, 0);
    while lengths.len() + max_length < items.len() {
        let batch = lengths.len()..(lengths.len() + BATCH_SIZE).min(items.len() - max_length);
        context.record_cost(cost::estimate_repeat_scan(batch.len())).await;
        for distance in batch {
            let mut length = if distance < right {
                (lengths[distance - left] as usize).min(right - distance)
            } else {
                0
            };
            if distance + length >= right {
                length += items[distance + length..]
                    .iter()
                    .zip(&items[length..])
                    .take_while(|(a, b)| a == b)
                    .count();
                (left, right) = (distance, distance + length);
            }
            lengths.push(length as u32);
            if length > max_length {
                max_length = length;
                repeats.push(Repeat { distance, length });
                if distance + length == items.len() {
                    break;
                }
            }
        }
    }
    repeats
}
