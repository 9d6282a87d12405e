//! A seeded generator of pseudorandom subtraction sets.

/// Holds the state of a linear congruential generator, initially the seed.
pub struct SetSampler(pub u64);

impl SetSampler {
    /// Returns up to `count` distinct moves in `1..=max_move`, in ascending order.
    pub fn sample_set(&mut self, count: usize, max_move: u64) -> Vec<u64> {
        let moves = (0..count).map(|_| {
            self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            1 + (self.0 >> 11) % max_move
        });
        Vec::from_iter(moves.collect::<std::collections::BTreeSet<_>>())
    }
}
