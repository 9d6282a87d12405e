//! Formats the word of a strip on a region.

use crate::export::notation::{self, WordPrinter};
use crate::text::{Text, math};
use crate::theory::region::{Base, Form, RegionWord};

/// Formats `word` with its repetitions folded. The variable of a band differs from `parameters`,
/// which need not all occur in `word`.
pub(crate) fn format_word(word: &RegionWord, parameters: &[char]) -> Text {
    RegionPrinter { row_variable: notation::find_row_variable(parameters) }
        .format_word(&word.fold())
}

/// Whether the formatted `word` contains a band.
pub(crate) fn has_band(word: &Text) -> bool {
    word.flatten().iter().any(|part| matches!(part, Text::Product(..)))
}

struct RegionPrinter {
    row_variable: char,
}

impl WordPrinter<Form> for RegionPrinter {
    fn format_row_range(&self, row_count: Form) -> (char, Text) {
        (self.row_variable, math![row_count - 1.into()])
    }

    fn format_base(&self, word: &Base) -> Text {
        match word {
            Base::Value(value) => notation::format_digits(&[*value]),
            Base::Group(factors) => self.format_group(factors),
        }
    }

    fn format_exponent(&self, copies: Form, drift: Form) -> Option<Text> {
        let drift_term = format_drift(drift, self.row_variable);
        (drift_term.is_some() || copies != 1.into()).then(|| math![copies, drift_term])
    }
}

/// Formats `drift` · `row_variable` as a signed term, such as +j, -2aj or +(b-2a)j, unless it is 0.
fn format_drift(drift: Form, row_variable: char) -> Option<Text> {
    let coefficients = drift.iter_terms().map(|(_, coefficient)| coefficient);
    let coefficients: Vec<_> =
        coefficients.chain((drift.constant() != 0).then(|| drift.constant())).collect();
    let (sign, factor) = if *coefficients.first()? < 0 && coefficients.iter().all(|&c| c < 0) {
        ("-", -drift)
    } else {
        ("+", drift)
    };
    let factor = match coefficients.len() {
        1 if factor.constant() == 1 => Text::default(),
        1 => math![factor],
        _ => math!["(", factor, ")"],
    };
    Some(math![sign, factor, row_variable])
}
