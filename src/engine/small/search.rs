//! Extends the planes of one strip until their cycle is proved, and computes their marks.

use super::cycle::minimize_cycle;
use super::planes::Planes;
use super::rule::Rule;
use crate::sequence::bits::{WORD_BITS, mask_from};
use crate::sequence::{Cycle, MarkBits};

/// The strip after the pass.
pub struct PassTarget<'a, 'b, const N: usize> {
    /// Extended as needed.
    pub planes: &'a mut Planes<'b, N>,
    pub cycle: Cycle,
    /// The least heap that may pass.
    pub first_pass: u64,
}

impl<const N: usize> Planes<'_, N> {
    /// Computes the strip to at least max S heaps past its first loop, and returns its least cycle.
    /// Returns `None` if that takes more than the maximum number of heaps, or more than `N` values.
    #[inline(always)]
    pub fn search_cycle(&mut self, rule: &Rule, mut pass: Option<PassTarget<N>>) -> Option<Cycle> {
        let (max_move, target_cycle) = (rule.max_move(), pass.as_ref().map(|pass| pass.cycle));
        // Few periods are shorter than max S.
        let mut end = max_move + target_cycle.map_or(max_move, |cycle| cycle.end() as usize);
        let proved = loop {
            while self.heap_count() < end {
                let word = self.word_count;
                match &mut pass {
                    Some(PassTarget { planes, first_pass, .. }) => {
                        if planes.word_count == word {
                            planes.append_word(rule, None)?;
                        }
                        let options = (planes.get_row(word), mask_from(*first_pass, word));
                        self.append_word(rule, Some(options))?;
                    }
                    None => self.append_word(rule, None)?,
                }
            }
            if let Some(cycle) = self.prove_cycle(max_move, target_cycle) {
                break cycle;
            }
            if self.heap_count() >= Self::MAX_HEAP_COUNT {
                return None;
            }
            // Geometric growth keeps the total cost of the failed proofs linear.
            end = (self.heap_count() + self.heap_count() / 3).min(Self::MAX_HEAP_COUNT);
        };
        // Only G(x,1) can have a period that is shorter than the proof's.
        Some(match pass {
            Some(_) => minimize_cycle(proved, self),
            None => proved,
        })
    }

    /// Sets `marks` to the heaps x whose value is not the mex of the values at x + `direction` · s.
    /// `cycle` is that of the values.
    #[inline(always)]
    pub fn fill_marks(&self, rule: &Rule, direction: isize, cycle: Cycle, marks: &mut MarkBits) {
        let lag = if direction < 0 { rule.max_move() as u64 } else { 0 };
        marks.cycle = Cycle { preperiod: cycle.preperiod + lag, ..cycle };
        let end = marks.cycle.end();
        marks.words.clear();
        for word in 0..(end as usize).div_ceil(WORD_BITS) {
            marks.words.push(self.compute_marks(word, rule, direction) & !mask_from(end, word));
        }
    }
}
