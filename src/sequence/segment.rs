//! A borrowed part of one run, and the comparison of two such parts.

use crate::game::Value;

/// `length` cells that repeat `word` cyclically, starting at `word[phase]`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment<'a> {
    /// The repeated word. It is never empty.
    pub word: &'a [Value],
    /// The index in `word` of the first cell.
    pub phase: usize,
    /// The number of cells.
    pub length: u64,
}

impl Segment<'_> {
    /// The first cell.
    pub fn first(&self) -> Value {
        self.word[self.phase]
    }

    /// Truncates the segment to at most `length` cells.
    pub fn take(self, length: u64) -> Self {
        Self { length: self.length.min(length), ..self }
    }

    /// The number of cells to compare to decide equality. By the Fine–Wilf theorem, if repetitions
    /// of the words u and v agree on |u| + |v| cells, they agree everywhere.
    pub fn comparison_length(&self, other: &Self) -> usize {
        self.length.min(other.length).min((self.word.len() + other.word.len()) as u64) as usize
    }

    /// The first offset at which the two segments differ, within the shorter one.
    pub fn find_difference(&self, other: &Self) -> Option<usize> {
        let count = self.comparison_length(other);
        let (mut left, mut right) = (&self.word[self.phase..], &other.word[other.phase..]);
        let mut position = 0;
        while position < count {
            let step = (count - position).min(left.len()).min(right.len());
            if let Some(offset) = find_first_difference(&left[..step], &right[..step]) {
                return Some(position + offset);
            }
            position += step;
            left = if step == left.len() { self.word } else { &left[step..] };
            right = if step == right.len() { other.word } else { &right[step..] };
        }
        None
    }

    /// Appends the first `count` cells to `cells`.
    pub fn copy_to(&self, count: usize, cells: &mut Vec<Value>) {
        let start = cells.len();
        let head = count.min(self.word.len() - self.phase);
        cells.extend_from_slice(&self.word[self.phase..][..head]);
        cells.extend_from_slice(&self.word[..self.phase.min(count - head)]);
        // One copy of the word is written. Repeated doubling fills the rest in a few large copies.
        while let position = cells.len() - start
            && position < count
        {
            cells.extend_from_within(start..start + position.min(count - position));
        }
    }
}

/// The first index at which two slices of equal length differ, compared 16 bytes at a time.
fn find_first_difference(a: &[Value], b: &[Value]) -> Option<usize> {
    let mut i = 0;
    while let (Some(a), Some(b)) = (a[i..].first_chunk(), b[i..].first_chunk())
        && u128::from_ne_bytes(*a) == u128::from_ne_bytes(*b)
    {
        i += 16;
    }
    (i..a.len()).find(|&i| a[i] != b[i])
}
