//! Sequences with one bit per heap. Bit i of word w is the heap 64w + i.

use crate::game::Value;

/// The heaps in a word.
pub(crate) const WORD_BITS: usize = 64;

/// The heaps of `word` that are at least `x`.
#[inline(always)]
pub(crate) fn mask_from(x: u64, word: usize) -> u64 {
    let skipped_count = x.saturating_sub((word * WORD_BITS) as u64).min(WORD_BITS as u64);
    u64::MAX.unbounded_shl(skipped_count as u32)
}

/// The 64 bits from bit `shift` of `low`, continued in the next word `high`.
#[inline(always)]
pub(crate) fn join_words(low: u64, high: u64, shift: usize) -> u64 {
    low >> shift | high << 1 << (WORD_BITS - 1 - shift)
}

/// Expands byte number `byte` of `word` to eight bytes, each 0 or 1.
#[inline(always)]
pub(crate) fn spread_bits(word: u64, byte: usize) -> u64 {
    static SPREAD_TABLE: [u64; 256] = {
        let (mut table, mut byte) = ([0; 256], 1);
        while byte < 256 {
            table[byte] = table[byte / 2] << 8 | byte as u64 & 1;
            byte += 1;
        }
        table
    };
    SPREAD_TABLE[usize::from((word >> (8 * byte)) as u8)]
}

/// Appends the bits of `words` to `cells`, one per cell.
pub(crate) fn unpack_bits(words: &[u64], cells: &mut Vec<Value>) {
    for &word in words {
        let bytes: [_; 8] = std::array::from_fn(|byte| spread_bits(word, byte).to_le_bytes());
        cells.extend_from_slice(bytes.as_flattened());
    }
}
