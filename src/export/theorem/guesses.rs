//! The supplements to a theorem with underived classes: the theorem about G(x,0) alone, and the
//! guessed formulas.

use super::TheoremFormatter;
use crate::export::document::List;
use crate::game::{Formula, Strip};
use crate::text::{Text, math, text};
use crate::theory::derive::{Fit, Guess, Length, Theorem};

/// Formats the title of the theorem about G(x,0) alone.
pub fn format_without_pass_title(formatter: &TheoremFormatter) -> Text {
    text![formatter.format_strip_name(Strip::G0), " alone"]
}

/// Formats the sentences that explain the scope of the theorem about G(x,0) alone.
pub fn format_without_pass_introduction(formatter: &TheoremFormatter) -> Text {
    let [g0, g1] = Strip::BOTH.map(|strip| formatter.format_strip_name(strip));
    let explanation =
        text![" does not depend on the pass, and is derived for more ", math![formatter.parameter]];
    text![g0, explanation, ". What follows says nothing about ", g1, "."]
}

/// Builds the list of guesses, with a note on the lengths that no formula fits. Returns `None` if
/// no fit was attempted.
pub fn build_guess_list(theorem: &Theorem) -> Option<List> {
    let Theorem { guesses, unfitted, .. } = theorem;
    if guesses.is_empty() && unfitted.is_empty() {
        return None;
    }
    let formatter = TheoremFormatter::new(theorem);
    let introduction = text![
        "These formulas were fitted to games computed one by one. They may fail for any other ",
        math![formatter.parameter],
        "."
    ];
    Some(List {
        title: if guesses.is_empty() { "No guess" } else { "Guessed, not proved" },
        introduction: if guesses.is_empty() { Text::default() } else { introduction },
        items: guesses.iter().map(|guess| format_guess(&formatter, guess)).collect(),
        note: if unfitted.is_empty() { Text::default() } else { format_unfitted_note(theorem) },
    })
}

/// Formats the formula of `guess` and the parameter values that support it.
fn format_guess(formatter: &TheoremFormatter, guess: &Guess) -> Text {
    let &Guess { strip, length, fit, far_samples } = guess;
    let Fit { formula, class, to } = fit;
    let condition =
        (class.modulus > 1).then(|| text![" for ", formatter.format_residues(&[class])]);
    let format_range =
        |first, second, last| math![formatter.parameter, " = ", first, ", ", second, ", …, ", last];
    let range = format_range(class.from, class.from + class.modulus, to);
    let [first, second, .., last] = far_samples;
    let far_range = format_range(first, second, last);
    let subject = format_length_name(formatter, strip, length);
    let claim = text!["The ", subject, " seems to be ", formula, condition];
    let evidence = text![". This fits ", range, ", of which the last ", fit.confirmations()];
    text![claim, evidence, " were not used to find it, and also ", far_range, "."]
}

fn format_unfitted_note(theorem: &Theorem) -> Text {
    let formatter = TheoremFormatter::new(theorem);
    let parameter = math![formatter.parameter];
    let subjects = theorem.unfitted.iter().map(|&(strip, length)| {
        let has_partial_fit =
            theorem.guesses.iter().any(|guess| (guess.strip, guess.length) == (strip, length));
        let qualifier = has_partial_fit.then(|| text![" at the other ", parameter]);
        text!["the ", format_length_name(&formatter, strip, length), qualifier]
    });
    text![
        "No polynomial of degree at most ",
        Formula::MAX_DEGREE,
        ", by residue class, was found to fit ",
        Text::join(subjects, ", or "),
        ". A fit counts only if it is confirmed at much larger ",
        parameter,
        "."
    ]
}

fn format_length_name(formatter: &TheoremFormatter, strip: Strip, length: Length) -> Text {
    let name = if length == Length::Period { "period" } else { "pre-period" };
    text!["least ", name, " of ", formatter.format_strip_name(strip)]
}
