//! Factorizes runs into a readable form: few blocks, integer exponents, and reused words.
//!
//! For example, the search represents 01 (2011)^n 20 3 as three runs. Each repetition is extended
//! maximally, the literal cells between are searched for more repetitions, and each repetition is
//! truncated to whole copies, at the phase that reuses a word or saves a block. Lengths may depend
//! on a parameter; for a single game they are constant.

use super::repetition::{
    GramIndex, find_leading_repetition, find_primitive_root, measure_repetition,
};
use crate::game::Value;
use crate::sequence::Segment;
use crate::theory::symbolic::{Poly, PolyRun, SymbolicError};

/// The minimum number of digits that a repetition must save to become a block.
const MIN_SAVED_DIGITS: usize = 10;
const _: () = assert!(MIN_SAVED_DIGITS >= GramIndex::GRAM_LEN);
/// The maximum constant length of a run that is expanded into cells.
const MAX_EXPANDED_RUN_LEN: usize = 1 << 10;

/// A word and its exponent.
pub(crate) type WordPower = (Vec<Value>, Poly);

/// Factorizes several ranges of one sequence, reusing words between them.
#[derive(Debug)]
pub(crate) struct Factorizer {
    /// The maximum length of a repeated word to search for among literal cells.
    max_word_len: usize,
    /// The number of offsets that may still be searched. Later cells remain literals.
    remaining_attempts: usize,
    known_words: Vec<Vec<Value>>,
}

impl Factorizer {
    pub fn new(max_word_len: usize, remaining_attempts: usize) -> Self {
        Self { max_word_len, remaining_attempts, known_words: Vec::new() }
    }

    /// Factorizes the values of `runs` into powers.
    pub fn factorize(&mut self, runs: &[PolyRun]) -> Result<Vec<WordPower>, SymbolicError> {
        let mut long_repetitions = Repetitions::default();
        runs.iter().try_for_each(|run| long_repetitions.push(run))?;
        let mut repetitions = Repetitions::default();
        for (literals, run) in long_repetitions.repeats {
            self.find_repetitions(&literals, &mut repetitions);
            repetitions.repeats.push((std::mem::take(&mut repetitions.trailing_literals), run));
        }
        self.find_repetitions(&long_repetitions.trailing_literals, &mut repetitions);
        self.split_into_powers(repetitions)
    }

    /// Appends `cells` to `output`, greedily taking the longest repetition at each offset.
    fn find_repetitions(&mut self, mut cells: &[Value], output: &mut Repetitions) {
        if self.remaining_attempts == 0 {
            return output.trailing_literals.extend(cells);
        }
        let (grams, cell_count) = (GramIndex::new(cells), cells.len());
        while !cells.is_empty() && self.remaining_attempts > 0 {
            let window = &cells[..cells.len().min(2 * self.max_word_len)];
            let list_periods =
                |min_period| grams.list_periods(cell_count - cells.len(), min_period);
            let Some((period, _)) = find_leading_repetition(window, MIN_SAVED_DIGITS, list_periods)
            else {
                output.trailing_literals.push(cells[0]);
                (cells, self.remaining_attempts) = (&cells[1..], self.remaining_attempts - 1);
                continue;
            };
            let length = measure_repetition(cells, period);
            output.start_repetition(cells[..period].to_vec(), length.into());
            (cells, self.remaining_attempts) = (&cells[length..], self.remaining_attempts - 1);
        }
        output.trailing_literals.extend(cells);
    }

    /// Truncates each repetition to whole copies, and merges the remainder into the adjacent
    /// literals.
    fn split_into_powers(
        &mut self,
        repetitions: Repetitions,
    ) -> Result<Vec<WordPower>, SymbolicError> {
        let (mut powers, mut literals) = (Vec::new(), Vec::new());
        for (before, PolyRun { word, length }) in repetitions.repeats {
            literals.extend(before);
            let (copies, remainder) = length.div_rem(word.len())?;
            // The copies may start at any phase up to `remainder`. Prefer a known word, and
            // otherwise a phase that leaves literals on one side only.
            let rotate_word = |phase: usize| [&word[phase..], &word[..phase]].concat();
            let is_known = |&phase: &usize| {
                let mut known_words =
                    self.known_words.iter().filter(|known| known.len() == word.len());
                known_words.any(|known| {
                    known.starts_with(&word[phase..]) && known.ends_with(&word[..phase])
                })
            };
            let known_phase = (0..=remainder).find(is_known);
            let phase = known_phase.unwrap_or(if literals.is_empty() { 0 } else { remainder });
            literals.extend(&word[..phase]);
            powers.push((
                std::mem::replace(&mut literals, word[phase..remainder].to_vec()),
                Poly::ONE,
            ));
            powers.push((rotate_word(phase), copies));
            self.known_words.extend(known_phase.is_none().then(|| rotate_word(phase)));
        }
        literals.extend(repetitions.trailing_literals);
        powers.push((literals, Poly::ONE));
        powers.retain(|(word, _)| !word.is_empty());
        Ok(powers)
    }
}

/// Maximal repetitions, each paired with the literal cells before it.
#[derive(Default)]
struct Repetitions {
    repeats: Vec<(Vec<Value>, PolyRun)>,
    trailing_literals: Vec<Value>,
}

impl Repetitions {
    /// Appends a run. Its first cells extend the last repetition while they match, and are literals
    /// after that. The rest of a long run also extends that repetition, or starts a new one.
    fn push(&mut self, PolyRun { word, length }: &PolyRun) -> Result<(), SymbolicError> {
        let is_short = *length <= MAX_EXPANDED_RUN_LEN.max(3 * word.len()).into();
        // Two repetitions that agree on this many cells have the same root (Fine and Wilf).
        let decisive_len = word.len() + self.repeats.last().map_or(0, |(_, last)| last.word.len());
        let prefix_len = length.clamp_to_usize(if is_short {
            MAX_EXPANDED_RUN_LEN.max(3 * word.len())
        } else {
            decisive_len
        });
        for (index, &value) in word.iter().cycle().take(prefix_len).enumerate() {
            match self.repeats.last_mut().filter(|_| self.trailing_literals.is_empty()) {
                Some((_, last)) if last.word[last.length.div_rem(last.word.len())?.1] == value => {
                    last.length = last.length + Poly::ONE;
                }
                _ => {
                    // All later cells are literals too.
                    let (phase, length) = (index % word.len(), prefix_len - index);
                    let rest = Segment { word, phase, length: length as u64 };
                    rest.copy_to(length, &mut self.trailing_literals);
                    break;
                }
            }
        }
        let remaining_len = *length - prefix_len.into();
        match self.repeats.last_mut().filter(|_| self.trailing_literals.is_empty()) {
            Some((_, last)) => last.length = last.length + remaining_len,
            None if is_short => {}
            None => {
                let mut word = find_primitive_root(word).to_vec();
                let phase = prefix_len % word.len();
                word.rotate_left(phase);
                self.start_repetition(word, remaining_len);
            }
        }
        Ok(())
    }

    /// Starts a repetition, and extends it backwards over the matching trailing literals.
    fn start_repetition(&mut self, mut word: Vec<Value>, length: Poly) {
        let pairs = self.trailing_literals.iter().rev().zip(word.iter().rev().cycle());
        let matching_len = pairs.take_while(|(a, b)| a == b).count();
        self.trailing_literals.truncate(self.trailing_literals.len() - matching_len);
        let phase = matching_len % word.len();
        word.rotate_right(phase);
        let run = PolyRun { word, length: length + matching_len.into() };
        self.repeats.push((std::mem::take(&mut self.trailing_literals), run));
    }
}
