//! The notation that theorems in one parameter and in several share.

use crate::game::{PassRule, Value};
use crate::text::{Text, ToText, math, text};
use crate::theory::derive::{Band, BlockWord, Exponent, Factor, Power};

/// Returns the variable for a heap, which differs from `parameters`.
pub fn find_heap_variable(parameters: &[char]) -> char {
    find_unused_variable("xyzwhu", parameters)
}

/// Returns the variable for the index of a copy, which differs from `parameters`.
pub fn find_copy_variable(parameters: &[char]) -> char {
    find_unused_variable("kltr", parameters)
}

/// Returns the variable for the index of a band's row, which differs from `parameters`.
pub fn find_row_variable(parameters: &[char]) -> char {
    find_unused_variable("jiqp", parameters)
}

/// Returns the first of `candidates`, or else of the Greek letters, that is not in `parameters`.
fn find_unused_variable(candidates: &str, parameters: &[char]) -> char {
    let mut letters = candidates.chars().chain('α'..);
    letters.find(|letter| !parameters.contains(letter)).expect("parameters is finite")
}

pub fn format_title(pass_rule: PassRule) -> Text {
    text!["Subtraction Nim", pass_rule.has_pass().then_some(" with a pass")]
}

/// Formats the sentence that states `set_equation`, such as "S = {a, b}", and `pass_rule`.
pub fn format_game_definition(set_equation: Text, pass_rule: PassRule) -> Text {
    let pass = match pass_rule.wording() {
        Some(condition) => format!(", and allow one pass {condition}."),
        None => ", with no pass.".into(),
    };
    text!["Let ", set_equation, pass]
}

/// Formats the sentences that define the strips of `pass_rule` and their words. `symbol_meanings`
/// says what the bases of the powers are, such as "a digit is one value".
pub fn format_word_convention(
    pass_rule: PassRule,
    heap_variable: char,
    symbol_meanings: &str,
) -> Text {
    let main_strip = pass_rule.main_strip();
    let continuation = match main_strip.after_pass() {
        Some(after_pass) => text![
            " while the pass is available, and ",
            after_pass.format_at(heap_variable),
            " once it is used. Each"
        ],
        None => text![". It"],
    };
    text![
        "A move subtracts an element of a set ",
        math!["S"],
        " from the heap. ",
        main_strip.format_at(heap_variable),
        " is the Grundy value of the heap ",
        math![heap_variable],
        continuation,
        " is written from ",
        math![heap_variable, " = 0"],
        " on as a word, in which ",
        symbol_meanings,
        ", an exponent counts repetitions and ",
        math!["(…)", Text::exponent("∞")],
        " is the loop."
    ]
}

/// Formats the sentence that defines a band, without final punctuation.
pub fn format_band_convention(row_variable: char, last_row: char) -> Text {
    text![
        "A band ",
        format_product(row_variable, last_row, [math!["…"]]),
        " is its row written out for ",
        math![row_variable, " = 0, 1, …, ", last_row],
        " in turn"
    ]
}

/// The printer of block words with exponents of type `E`. An implementation supplies the symbols.
pub trait WordPrinter<E: Exponent> {
    /// Returns the variable for the index of a band's row, and its last value in `row_count` rows.
    fn format_row_range(&self, row_count: E) -> (char, Text);

    /// Formats the base of a power.
    fn format_base(&self, word: &E::Word) -> Text;

    /// Formats `copies` + `drift` · j, where j is the row variable, unless that is 1.
    fn format_exponent(&self, copies: E, drift: E::Drift) -> Option<Text>;

    /// Formats `word`, with its loop in parentheses.
    fn format_word(&self, word: &BlockWord<E>) -> Text {
        let preperiod = word.preperiod.iter().map(|factor| self.format_factor(factor));
        let cycle = math![self.format_group(&word.cycle), Text::exponent("∞")];
        math![Text::join(preperiod.chain([cycle]), " ")]
    }

    /// Formats the product of `factors` in parentheses.
    fn format_group(&self, factors: &[Factor<E>]) -> Text {
        math!["(", Text::join(factors.iter().map(|factor| self.format_factor(factor)), " "), ")"]
    }

    fn format_factor(&self, factor: &Factor<E>) -> Text {
        match factor {
            Factor::Power(power) => self.format_power(power),
            Factor::Band(band) => self.format_band(band),
        }
    }

    fn format_band(&self, band: &Band<E>) -> Text {
        let row = band.powers.iter().map(|power| self.format_power(power));
        let (row_variable, last_row) = self.format_row_range(band.rows);
        format_product(row_variable, last_row, row)
    }

    fn format_power(&self, power: &Power<E>) -> Text {
        self.format_base(&power.word).raise_to(self.format_exponent(power.copies, power.drift))
    }
}

/// Formats the product of the factors of `row`, for `row_variable` from 0 to `last_row`.
fn format_product(
    row_variable: char,
    last_row: impl ToText,
    row: impl IntoIterator<Item = Text>,
) -> Text {
    math![Text::Product(row_variable, math![last_row].into()), "[", Text::join(row, " "), "]"]
}

/// Concatenates the values of `word`, or separates them by commas if one exceeds 9.
pub fn format_digits(word: &[Value]) -> Text {
    if word.iter().all(|&value| value < 10) {
        math![Text::join(word, "")]
    } else {
        math!["(", Text::join(word, ","), ")"]
    }
}
