//! The proof of Conjecture 2, for the terminal and the page.

use crate::text::{Text, math, text};

/// Builds the title and the text of each proof step.
#[rustfmt::skip]
pub fn build_conjecture2_steps() -> [(&'static str, Text); 3] {
    let symbols = |source: &str| Text::Symbols(source.into());
    let move_name = |index: u8| math!["s", Text::index(index)];
    [
        ("The rule runs backwards.", text![
            "Let the moves be ", symbols("a < b"), " and ", symbols("a+b"), ". If none of ", symbols("x"), ", ", symbols("x+a"), " and ",
            symbols("x+b"), " is a P-position, then ", symbols("x+a+b"), " is one. So ", symbols("x"),
            " is a P-position exactly when none of ", symbols("x+a"), ", ", symbols("x+b"), " and ", symbols("x+a+b"),
            " is, and the outcomes have no pre-period. Wrapping round the loop continues them to all integers, \
             and each is a P-position exactly when it has no move to one."
        ]),
        ("The first half of (a).", text![
            "Let ", symbols("w"), " be a P-position with dist", symbols("(w) = 2m"), " and ", symbols("m ≥ 2"), ". Then ",
            math!["w+", move_name(3), "−", move_name(1), " = w+b"], " moves to ", symbols("w"), ", so it is not a P-position."
        ]),
        ("The second half.", text![
            "Let ", symbols("u = w−2ma"), ". It is a P-position, and ", symbols("u+ka"), " is not for ", symbols("0 < k < 2m"),
            ". By induction on ", symbols("j"), ", ", symbols("u+2ja+b"), " is a P-position for ", symbols("0 < j < m"),
            ": its options ", symbols("u+2ja"), " and ", symbols("u+(2j−1)a"), " lie in that gap, and its third, ",
            symbols("u+(2j−1)a+b"), ", moves to ", symbols("u"), " if ", symbols("j = 1"), " and else to ", symbols("u+2(j−1)a+b"),
            ". At ", symbols("j = m−1"), " this is ", math!["w+", move_name(3), "−3", move_name(1)], "."
        ]),
    ]
}

/// Formats Conjecture 2 and its proof as plain text.
pub fn second_text() -> String {
    let statement = "Conjecture 2 is true: condition (a) holds whenever s_3 = s_1 + s_2.\n\n\
        For a P-position w, dist(w) is the least k ≥ 1 for which w−k·s_1 is one, wrapping round the loop. \
        Condition (a) asks, wherever dist(w) is even and at least 4, that w+s_3−s_1 is not a P-position \
        and that w+s_3−3s_1 is one.";
    let steps =
        build_conjecture2_steps().map(|(title, step)| format!("{title} {step}")).join("\n\n");
    format!(
        "{statement}\n\n{steps} ∎\n\nWith --lean this proof comes as a file that Lean checks. \
         Conjecture 1 stays open only for some near-additive sets: see nimscope conjecture1."
    )
}
