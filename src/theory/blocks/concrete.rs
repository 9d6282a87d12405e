//! One game's main strip in blocks, such as A B^(n−1) C followed by a loop P^n Q.

use super::Quantity;
use super::factorization::{Factorizer, WordPower};
use super::repetition::find_repeated_period;
use super::{Alphabet, BlockWord, Factor, Letter, Power};
use crate::game::{Formula, Value};
use crate::sequence::{Cycle, Sequence};
use crate::text::{Text, math};
use crate::theory::symbolic::{Poly, PolyRun};

/// The maximum number of blocks in a readable block word.
const MAX_BLOCKS: usize = 60;
/// The maximum total length of the words of one game's blocks.
const MAX_DIGITS: usize = 4000;
/// The maximum length of a repeated word to search for.
const MAX_WORD_LEN: usize = 256;
/// The maximum number of offsets at which that search starts.
const MAX_SEARCH_ATTEMPTS: usize = 400;

/// A word with a letter, repeated `copies` times.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// Equal words have equal letters.
    pub letter: Letter,
    /// The digit or letter that is displayed. See [`Alphabet`].
    pub symbol: Text,
    /// The values of one copy.
    pub word: Vec<Value>,
    /// The heap at which the first copy starts.
    pub start: Quantity,
    /// The exponent.
    pub copies: Quantity,
}

impl Block {
    /// Returns `None` if `word` is not in `alphabet`.
    fn new(alphabet: &Alphabet, word: &[Value], start: Quantity, copies: Quantity) -> Option<Self> {
        let (letter, symbol) = (alphabet.letter(word)?, alphabet.format_symbol(word)?);
        Some(Self { letter, symbol, word: word.into(), start, copies })
    }

    /// The heap just after the last copy.
    pub fn end(&self) -> u64 {
        self.start.value + self.copies.value * self.word.len() as u64
    }

    /// Returns the symbol and exponent, such as P^(n−2). An exponent of 1 is omitted.
    pub fn label(&self) -> Text {
        let is_exponent_one =
            self.copies.formula.map_or(self.copies.value == 1, |copies| copies.is_one());
        self.symbol.clone().raise_to((!is_exponent_one).then_some(self.copies))
    }

    /// Joins the labels of `blocks`, such as A B^(n−1) C.
    pub fn word_of(blocks: &[Self]) -> Text {
        Text::join(blocks.iter().map(Self::label), math![" "])
    }

    /// Returns whether `sequence` has this block's values at this block's heaps.
    pub fn fits(&self, sequence: &Sequence) -> bool {
        sequence.follows(&self.word, self.start.value, self.end()) == self.end()
    }
}

/// The pre-period and the first loop of the main strip, as blocks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blocks {
    /// The blocks from x = 0 up to the loop.
    pub preperiod: Vec<Block>,
    /// The blocks of the first loop.
    pub cycle: Vec<Block>,
    /// The least pre-period.
    pub loop_start: Quantity,
    /// The least period.
    pub period: Quantity,
}

impl Blocks {
    /// Removes all formulas, leaving only numeric values.
    pub fn without_formulas(mut self) -> Self {
        let blocks = self.preperiod.iter_mut().chain(&mut self.cycle);
        let quantities = blocks.flat_map(|block| [&mut block.start, &mut block.copies]);
        quantities.chain([&mut self.loop_start, &mut self.period]).for_each(|q| q.formula = None);
        self
    }

    /// Replaces each symbol that is the letter of one of `parameters`.
    pub(crate) fn avoid_parameters(self, parameters: &[char]) -> Self {
        let letters = self.iter().map(|block| (block.letter, &block.word[..]));
        let alphabet = Alphabet::from_letters(letters);
        self.with_symbols(alphabet, parameters)
    }

    /// Takes the symbols from `alphabet`. Other words get letters that neither `alphabet` nor
    /// `parameters` has.
    pub(crate) fn with_symbols(mut self, alphabet: Alphabet, parameters: &[char]) -> Self {
        let alphabet = alphabet.with_words(self.iter().map(|block| &block.word), parameters);
        for block in self.preperiod.iter_mut().chain(&mut self.cycle) {
            block.symbol = alphabet.format_symbol(&block.word).expect("each word was added");
        }
        self
    }

    fn iter(&self) -> impl Iterator<Item = &Block> {
        self.preperiod.iter().chain(&self.cycle)
    }

    /// Instantiates `block_word` at `n`, omitting blocks whose exponent is 0 there.
    pub(crate) fn from_block_word(
        block_word: &BlockWord,
        alphabet: &Alphabet,
        n: u64,
    ) -> Option<Self> {
        let mut blocks = instantiate_blocks(block_word, alphabet, n)?;
        blocks.retain(|block| block.copies.value > 0);
        let loop_start = block_word.loop_start().quantity(n)?;
        Self::new(blocks, loop_start, block_word.period().quantity(n)?)
    }

    fn new(blocks: Vec<Block>, loop_start: Quantity, period: Quantity) -> Option<Self> {
        let digit_count: usize = blocks.iter().map(|block| block.word.len()).sum();
        let is_within_limits = blocks.len() <= MAX_BLOCKS && digit_count <= MAX_DIGITS;
        let (preperiod, cycle) = blocks.into_iter().partition(|b| b.start.value < loop_start.value);
        is_within_limits.then_some(Self { preperiod, cycle, loop_start, period })
    }

    /// Factorizes `sequence` into blocks. Returns `None` unless repetitions cover at least half of
    /// it.
    pub(crate) fn from_sequence(sequence: &Sequence) -> Option<Self> {
        let Cycle { preperiod, period } = sequence.cycle()?;
        let mut factorizer = Factorizer::new(MAX_WORD_LEN, MAX_SEARCH_ATTEMPTS);
        // Most long games exceed the limits in the loop, so it is read before any factorization.
        let cycle = read_runs(sequence, preperiod, preperiod + period)?;
        let mut powers = factorizer.factorize(&read_runs(sequence, 0, preperiod)?).ok()?;
        powers.extend(factorizer.factorize(&cycle).ok()?);
        let literals = powers.iter().filter(|power| power.1 == Poly::ONE);
        let literal_len: usize = literals.map(|power| power.0.len()).sum();
        if powers.len() > MAX_BLOCKS || 2 * literal_len as u64 > preperiod + period {
            return None;
        }
        let alphabet = Alphabet::from_words(powers.iter().map(|power| &power.0), &[]);
        let blocks = powers.into_iter().scan(0, |end, (word, copies): WordPower| {
            let (start, copies) = ((*end).into(), (copies.as_constant()? as u64).into());
            let block = Block::new(&alphabet, &word, start, copies)?;
            *end = block.end();
            Some(block)
        });
        Self::new(blocks.collect(), preperiod.into(), period.into())
    }
}

/// Returns the blocks of `block_word` at `n`, or `None` if it has a band or a negative exponent
/// there.
pub(crate) fn instantiate_blocks(
    block_word: &BlockWord,
    alphabet: &Alphabet,
    n: u64,
) -> Option<Vec<Block>> {
    let instantiate_block = |(start, factor): (Formula, &Factor)| {
        let Factor::Power(Power { word, copies, .. }) = factor else { return None };
        let (start, copies) = (start.quantity(n)?, copies.quantity(n)?);
        Block::new(alphabet, word, start, copies)
    };
    block_word.placed().map(instantiate_block).collect()
}

/// Reads the values of `x..to` as runs. Returns `None` if there are more than [`MAX_BLOCKS`].
///
/// It reads fixed-size chunks. If a chunk is periodic, its run extends for as long as the period
/// holds.
fn read_runs(sequence: &Sequence, mut x: u64, to: u64) -> Option<Vec<PolyRun>> {
    let mut runs = Vec::new();
    while x < to {
        if runs.len() > MAX_BLOCKS {
            return None;
        }
        let length = (to - x).min(2 * MAX_WORD_LEN as u64);
        let (mut word, mut end) = (sequence.read(x..x + length), x + length);
        if let Some(period) = find_repeated_period(&word) {
            word.truncate(period);
            end = sequence.follows(&word, x, to);
        }
        runs.push(PolyRun { word, length: (end - x).into() });
        x = end;
    }
    Some(runs)
}
