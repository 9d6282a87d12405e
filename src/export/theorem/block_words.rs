//! Formats block words as products of blocks.

use super::formatter::TheoremFormatter;
use crate::export::notation::{WordPrinter, format_digits};
use crate::game::{Strip, Value};
use crate::text::{Text, math, text};
use crate::theory::derive::{Band, Case};
use crate::theory::{Formula, Letter};

/// The minimum length at which a run of equal values or consecutive heaps is abbreviated.
pub(super) const MIN_ABBREVIATED_LENGTH: usize = 7;

/// Prints block words in the letters of `case`.
struct CasePrinter<'a> {
    formatter: &'a TheoremFormatter<'a>,
    case: &'a Case,
}

impl WordPrinter<Formula> for CasePrinter<'_> {
    fn format_row_range(&self, row_count: Formula) -> (char, Text) {
        (self.formatter.row_variable, math![row_count.offset(-1)])
    }

    fn format_base(&self, word: &Vec<Value>) -> Text {
        self.case.alphabet.format_symbol(word).unwrap_or_default()
    }

    fn format_exponent(&self, copies: Formula, drift: i64) -> Option<Text> {
        (drift != 0 || !copies.is_one()).then(|| self.formatter.format_count_in_row(copies, drift))
    }
}

impl TheoremFormatter<'_> {
    /// Formats `strip` of `case` as a block word, with its loop in parentheses.
    pub fn format_block_word(&self, case: &Case, strip: Strip) -> Text {
        CasePrinter { formatter: self, case }.format_word(&case.claim().strips[strip])
    }

    /// Formats `band` of `case` as the theorem does, followed by the definitions of its letters.
    pub fn format_band(&self, case: &Case, band: &Band) -> Text {
        let is_used = |word: &[Value]| band.powers.iter().any(|power| power.word == word);
        let blocks = case.alphabet.iter().filter(|(_, word)| is_used(word));
        let equations = Text::join(blocks.map(format_block_equation), ", ");
        text![
            CasePrinter { formatter: self, case }.format_band(band),
            (!equations.is_empty()).then(|| text![", where ", equations])
        ]
    }

    /// Formats `first` + `drift` · j. The constant comes last unless that gives a leading minus:
    /// j+1, n−j−1, but 5−j.
    pub(super) fn format_count_in_row(&self, first: Formula, drift: i64) -> Text {
        let (zero, row_term) =
            (Formula::linear(self.parameter, 0, 0), Formula::linear(self.row_variable, drift, 0));
        let terms = match first.as_linear() {
            Some([slope, constant, 1]) if slope != 0 || drift > 0 => {
                [Formula::linear(self.parameter, slope, 0), row_term, zero.offset(constant)]
            }
            _ => [first, row_term, zero],
        };
        let mut terms = terms.into_iter().filter(|term| !term.is_zero());
        math![terms.next().unwrap_or(zero), Text::join(terms.map(format_signed_term), "")]
    }

    /// Formats `step` · j as a signed term, such as +3j, +(4n+1)j or +(n+1)j/2. The result is empty
    /// if `step` is 0. `step` must be linear.
    pub(super) fn format_row_offset(&self, step: Formula) -> Text {
        let (constant, slope, denominator) =
            (step.numerator(0), step.numerator(1), step.denominator());
        let numerator = Formula::polynomial(self.parameter, &[constant, slope], 1)
            .expect("the row step has degree at most 1");
        let term = match (slope, constant) {
            (0, 0) => return Text::default(),
            (0, _) => format_signed_term(Formula::linear(self.row_variable, constant as i64, 0)),
            (_, 0) => math![format_signed_term(numerator), self.row_variable],
            _ => math!["+(", numerator, ")", self.row_variable],
        };
        math![term, (denominator > 1).then(|| format!("/{denominator}"))]
    }
}

/// Formats a monomial with an explicit sign.
pub(super) fn format_signed_term(term: Formula) -> Text {
    math![if term.numerator(term.degree()) > 0 { "+" } else { "" }, term]
}

/// Formats the definition of a block, such as "A = 0120".
pub fn format_block_equation((letter, word): (Letter, &[Value])) -> Text {
    math![letter, " = ", format_block_definition(word)]
}

/// Formats `word`, with each long run of one value as a power: 0⁹ 11.
pub fn format_block_definition(word: &[Value]) -> Text {
    let runs: Vec<_> = word.chunk_by(Value::eq).collect();
    let parts =
        runs.chunk_by(|a, b| a.len().max(b.len()) < MIN_ABBREVIATED_LENGTH).map(
            |part| match part {
                [long_run] if long_run.len() >= MIN_ABBREVIATED_LENGTH => {
                    math![format_digits(&long_run[..1]), Text::exponent(long_run.len())]
                }
                _ => format_digits(&part.concat()),
            },
        );
    math![Text::join(parts, " ")]
}
