//! A strip as one bit plane per value, and the mex rule on those planes.

use super::rule::Rule;
use crate::game::Value;
use crate::sequence::bits::{WORD_BITS, join_words, spread_bits};

/// The engine's range. Beyond it, runs or a stream repay their setup cost.
pub const MAX_MOVE: usize = 1 << 12;
pub const MAX_HEAP_COUNT: usize = 1 << 16;
/// The number of words in all planes of a strip. It bounds the cost of a failed search.
const TOTAL_WORD_BUDGET: usize = 1 << 13;

/// The storage of one strip, in rows. A row has one word of each plane.
#[derive(Default)]
pub struct PlaneBuffer {
    words: Vec<u64>,
    plane_count: usize,
    /// The number of rows before heap 0.
    padding_rows: usize,
}

impl PlaneBuffer {
    /// The values of the heaps below `end`, which must have been computed.
    pub fn read_values(&self, end: usize) -> Vec<Value> {
        let mut values = Vec::with_capacity(end.next_multiple_of(WORD_BITS));
        let rows = self.words.chunks_exact(self.plane_count).skip(self.padding_rows);
        for row in rows.take(end.div_ceil(WORD_BITS)) {
            let mut cells = [0; WORD_BITS / 8];
            for (value, &plane) in (0..).zip(row).filter(|&(value, &plane)| value > 0 && plane != 0)
            {
                for (byte, cells) in cells.iter_mut().enumerate() {
                    *cells += value * spread_bits(plane, byte);
                }
            }
            values.extend_from_slice(cells.map(u64::to_le_bytes).as_flattened());
        }
        values.truncate(end);
        values
    }
}

/// A strip whose values are below `N`. Bit x of plane v is set if heap x has the value v.
pub struct Planes<'a, const N: usize> {
    /// Zero rows represent the heaps from −max S on, and one zero row follows the last word. Later
    /// rows are arbitrary.
    rows: &'a mut [[u64; N]],
    padding_rows: usize,
    pub word_count: usize,
}

impl<'a, const N: usize> Planes<'a, N> {
    /// Wider rows get fewer heaps, but enough for two windows.
    pub const MAX_HEAP_COUNT: usize = match TOTAL_WORD_BUDGET / N * WORD_BITS {
        MAX_HEAP_COUNT.. => MAX_HEAP_COUNT,
        heap_count if heap_count < 2 * MAX_MOVE => 2 * MAX_MOVE,
        heap_count => heap_count,
    };

    /// An empty strip, which overwrites `buffer`.
    #[inline(always)]
    pub fn new(buffer: &'a mut PlaneBuffer, max_move: usize) -> Self {
        // One row of padding is partial, and a read may touch two rows past the last word.
        let length = N * ((MAX_MOVE + Self::MAX_HEAP_COUNT) / WORD_BITS + 3);
        if buffer.words.len() < length {
            buffer.words = vec![0; length];
        }
        let padding_rows = max_move / WORD_BITS + 1;
        (buffer.plane_count, buffer.padding_rows) = (N, padding_rows);
        let rows = buffer.words.as_chunks_mut().0;
        // Most games have only these two rows, and a constant length needs no call of `memset`.
        rows[..2].fill([0; N]);
        if padding_rows > 1 {
            rows[2..=padding_rows].fill([0; N]);
        }
        Self { rows, padding_rows, word_count: 0 }
    }

    #[inline(always)]
    pub fn heap_count(&self) -> usize {
        self.word_count * WORD_BITS
    }

    /// The planes at the heaps of `word`.
    #[inline(always)]
    pub fn get_row(&self, word: usize) -> &[u64; N] {
        &self.rows[self.padding_rows + word]
    }

    /// The greatest value among the heaps `mask` of `word`.
    #[inline(always)]
    pub fn find_max_value(&self, word: usize, mask: u64) -> usize {
        let mut max_value = 0;
        for (value, plane) in self.get_row(word).iter().enumerate() {
            max_value = max_value.max(if plane & mask != 0 { value } else { 0 });
        }
        max_value
    }

    /// The two rows that hold the 64 heaps from `x`, and the bit index of `x`.
    #[inline(always)]
    fn locate(&self, x: isize) -> (&[u64; N], &[u64; N], usize) {
        let bit = (self.padding_rows * WORD_BITS).wrapping_add_signed(x);
        let high = &self.rows[bit / WORD_BITS + 1];
        (&self.rows[bit / WORD_BITS], high, bit % WORD_BITS)
    }

    /// The planes at the 64 heaps from `x`.
    #[inline(always)]
    pub fn read_row(&self, x: isize) -> [u64; N] {
        let (low, high, shift) = self.locate(x);
        let mut row = [0; N];
        for value in 0..N {
            row[value] = join_words(low[value], high[value], shift);
        }
        row
    }

    /// The plane of `value` at the 64 heaps from `x`.
    #[inline(always)]
    pub fn read_word(&self, value: usize, x: isize) -> u64 {
        let (low, high, shift) = self.locate(x);
        join_words(low[value], high[value], shift)
    }

    /// For each value, the heaps x of `word` that have it at some x + `direction` · s.
    #[inline(always)]
    fn read_neighbours(&self, word: usize, rule: &Rule, direction: isize) -> [u64; N] {
        let (x, mut union) = ((word * WORD_BITS) as isize, [0; N]);
        // All short moves read the same two rows.
        let (&low, &high, _) = self.locate(x + direction);
        let mut short_moves = rule.short_move_mask & !1;
        while short_moves != 0 {
            let shift = (direction * short_moves.trailing_zeros() as isize) as usize % WORD_BITS;
            let high_shift = shift.wrapping_neg() % WORD_BITS;
            for value in 0..N {
                union[value] |= low[value] >> shift | high[value] << high_shift;
            }
            short_moves &= short_moves - 1;
        }
        for &s in rule.long_moves {
            let row = self.read_row(x + direction * s as isize);
            for value in 0..N {
                union[value] |= row[value];
            }
        }
        union
    }

    /// Computes the next word, or returns `None` if one of its values is `N` or more. `pass` is that
    /// row of the strip after the pass, and the heaps of the word that may pass.
    #[inline(always)]
    pub fn append_word(&mut self, rule: &Rule, pass: Option<(&[u64; N], u64)>) -> Option<()> {
        let word = self.word_count;
        let mut excluded = if word == 0 { [0; N] } else { self.read_neighbours(word, rule, -1) };
        let index = self.padding_rows + word;
        self.rows[index + 1] = [0; N];
        let (mut unassigned, mut value) = if let Some((options, legal_mask)) = pass {
            for value in 0..N {
                excluded[value] |= options[value] & legal_mask;
            }
            (u64::MAX, 0)
        } else {
            // G(x) = 1 exactly if G(x − min S) = 0 (Ferguson's pairing).
            let zeros = rule.select_heaps(!excluded[0]);
            self.rows[index][0] = zeros;
            let ones = self.read_word(0, (word * WORD_BITS) as isize - rule.moves[0] as isize);
            self.rows[index][1] = ones;
            (!(zeros | ones), 2)
        };
        let (row, option_count) =
            (&mut self.rows[index], rule.moves.len() + usize::from(pass.is_some()));
        while unassigned != 0 && value < option_count {
            let plane = rule.select_heaps(unassigned & !excluded.get(value)?);
            (row[value], unassigned, value) = (plane, unassigned & !plane, value + 1);
        }
        // No value exceeds the number of options.
        *row.get_mut(value)? = unassigned;
        self.word_count += 1;
        Some(())
    }

    /// The heaps x of `word` whose value is not the mex of the values at x + `direction` · s. No
    /// such neighbour has the value of x, so these are the heaps that lack a smaller value.
    #[inline(always)]
    pub fn compute_marks(&self, word: usize, rule: &Rule, direction: isize) -> u64 {
        let (row, neighbours) = (self.get_row(word), self.read_neighbours(word, rule, direction));
        let (mut greater, mut marks) = (u64::MAX, 0);
        for value in 0..N {
            greater &= !row[value];
            marks |= greater & !neighbours[value];
        }
        marks
    }
}
