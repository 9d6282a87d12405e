//! The polynomial hash with which both engines fingerprint windows of 64-bit words.
//!
//! The hash of the words w₁ … wₙ is Σ mix(wᵢ) · `BASE`^(n + 1 − i), modulo 2^64.

/// An odd multiplier with well-distributed bits: 2^64 divided by the golden ratio.
const BASE: u64 = 0x9e37_79b9_7f4a_7c15;

/// A rolling hash over windows of a fixed number of words.
#[derive(Clone, Copy, Debug)]
pub struct RollingHash {
    window_words: usize,
    /// `BASE` to the power `window_words`: the coefficient of the first word of a window.
    window_multiplier: u64,
}

impl RollingHash {
    pub fn new(window_words: usize) -> Self {
        Self { window_words, window_multiplier: BASE.wrapping_pow(window_words as u32) }
    }

    /// Given the `hash` of a window that starts with `outgoing`, returns the hash of the window
    /// one word later, which ends with `incoming`.
    #[inline(always)]
    pub fn slide_window(self, hash: u64, outgoing: u64, incoming: u64) -> u64 {
        let outgoing_term = mix_word(outgoing).wrapping_mul(self.window_multiplier);
        append_word(hash.wrapping_sub(outgoing_term), incoming)
    }

    /// The hash of the window at word index `start`, from the output of [`compute_prefix_hashes`].
    #[inline(always)]
    pub fn hash_window(self, prefix_hashes: &[u64], start: usize) -> u64 {
        prefix_hashes[start + self.window_words]
            .wrapping_sub(prefix_hashes[start].wrapping_mul(self.window_multiplier))
    }
}

#[inline]
pub fn hash_words(words: impl Iterator<Item = u64>) -> u64 {
    words.fold(0, append_word)
}

/// Sets `prefix_hashes[i]` to the hash of `words[..i]`, for each i in `0..=words.len()`.
pub fn compute_prefix_hashes(words: &[u64], prefix_hashes: &mut Vec<u64>) {
    prefix_hashes.resize(words.len() + 1, 0);
    let (output, mut hash) = (&mut prefix_hashes[1..], 0);
    for i in 0..words.len() {
        hash = append_word(hash, words[i]);
        output[i] = hash;
    }
}

#[inline(always)]
fn append_word(hash: u64, word: u64) -> u64 {
    hash.wrapping_add(mix_word(word)).wrapping_mul(BASE)
}

/// Multiplication propagates bits only upwards, so the high bits are XORed into the low ones.
#[inline(always)]
fn mix_word(word: u64) -> u64 {
    word ^ word >> 29
}
