//! Explains why the finitely many lines of the [proof steps](super::proof_steps) prove a theorem
//! for all n.

use super::formatter::{TheoremFormatter, has_band};
use crate::export::document::TitledParagraph;
use crate::game::Strip;
use crate::text::{Text, math, text};
use crate::theory::derive::Case;

/// Describes the method of proof that all `cases` share.
pub fn describe_proof_method<'c>(
    formatter: &TheoremFormatter,
    cases: impl IntoIterator<Item = &'c Case>,
) -> [TitledParagraph; 7] {
    let has_bands = cases.into_iter().any(has_band);
    [
        ("Induction".into(), describe_induction(formatter)),
        ("Finitely many lines".into(), describe_proof_lines(formatter, has_bands)),
        (text!["Every ", math![formatter.parameter]], describe_parameter_range(formatter)),
        ("Marks and outcomes".into(), describe_marks(formatter)),
        ("The least pre-period".into(), describe_least_preperiod(formatter)),
        ("The least period".into(), describe_least_period(formatter)),
        ("Checking".into(), describe_verification(formatter)),
    ]
    .map(|(title, body)| TitledParagraph { title, body })
}

fn has_pass(formatter: &TheoremFormatter) -> bool {
    formatter.strips().any(|strip| strip == Strip::G1)
}

#[rustfmt::skip]
fn describe_induction(formatter: &TheoremFormatter) -> Text {
    let (x, s) = (formatter.heap_variable, formatter.create_fresh_variable('s'));
    let (g0, g1) = (formatter.format_strip_name(Strip::G0), formatter.format_strip_name(Strip::G1));
    let with_pass = text![
        " The same induction then gives ", g1, ", whose mex also takes in ", g0,
        " wherever the pass is allowed."
    ];
    text![
        "The mex rule says that ", g0, " is the least value that is not ",
        Strip::G0.format_at(math![x, "−", s]), " for any move ", math![s, " ≤ ", x],
        ". Suppose that a word obeys this rule at every heap. If it agrees with the strip of true \
         values below ",
        math![x], ", then both take the mex of the same values at ", math![x],
        ", and agree there too. So by induction on ", math![x], " the word is the strip.",
        has_pass(formatter).then_some(with_pass),
        " It is therefore enough to check the rule on the stated words, and every value in the \
         lines of the proof is read from them."
    ]
}

#[rustfmt::skip]
fn describe_proof_lines(formatter: &TheoremFormatter, has_bands: bool) -> Text {
    let j = math![formatter.row_variable];
    let bands = text![
        " In a band, one line stands for the same interval in every row ", j,
        ". Its ends and those of the runs are linear in ", j,
        ", so if it lies within its runs in the first row and in the last, it does so in all."
    ];
    text![
        "A run is a power of one block, and the column at ", math![formatter.heap_variable],
        " is the list of the values that the rule reads there. Cut the heaps into intervals, \
         within which no entry of the column leaves its run. There each entry repeats a block, so \
         the columns repeat after a common multiple of the blocks' lengths. That many columns \
         settle the interval, however long it is. They make one line of the proof, which says \
         “repeating” if the interval is longer.",
        has_bands.then_some(bands),
        " The intervals lie side by side from ", math![formatter.heap_variable, " = 0"],
        " on, until all entries have entered their loops and gone once round a common multiple of \
         their periods. Every later column equals an earlier one."
    ]
}

#[rustfmt::skip]
fn describe_parameter_range(formatter: &TheoremFormatter) -> Text {
    let n = math![formatter.parameter];
    text![
        "The ends of the intervals and of the runs are polynomials in ", n,
        ", while the columns do not depend on ", n, ". That each interval lies within its runs is \
         a finite list of inequalities, and they hold for all the ", n, " that the step names. \
         This leaves finitely many smaller ", n, ", which are checked one by one in the same way."
    ]
}

#[rustfmt::skip]
fn describe_marks(formatter: &TheoremFormatter) -> Text {
    let (x, s) = (formatter.heap_variable, formatter.create_fresh_variable('s'));
    let pass = text![
        "the pass is needed where ", formatter.format_strip_name(Strip::G1), " is not the mex of the ",
        Strip::G1.format_at(math![x, "−", s]), " alone, "
    ];
    text![
        "Once the strips are known, each list of heaps is a claim about single columns: \
         reverse-mex fails where the value at ", math![x], " is not the mex of those at ",
        math![x, "+", s], ", ", has_pass(formatter).then_some(pass),
        "and a P-position has the value 0. Write the list as a word with a 1 at its heaps and a 0 \
         elsewhere, and add that word to the column. It too is made of runs and ends in a loop, so \
         finitely many lines again show that the list is right at every heap."
    ]
}

#[rustfmt::skip]
fn describe_least_preperiod(formatter: &TheoremFormatter) -> Text {
    let [t, p] = ['t', 'p'].map(|letter| formatter.create_fresh_variable(letter));
    text![
        "Let a word of values or of outcomes have a loop of length ", p, " from the heap ", t,
        " on. If ", math![t, " > 0"], ", a line shows that it differs at ", math![t, "−1"], " and ",
        math![t, "+", p, "−1"], ". A loop of any length that started before ", t,
        " would carry these two heaps to heaps past ", t, " that are ", p,
        " apart, and make them agree. So ", t, " is the least pre-period."
    ]
}

#[rustfmt::skip]
fn describe_least_period(formatter: &TheoremFormatter) -> Text {
    let [p, d, w] = ['p', 'd', 'w'].map(|letter| formatter.create_fresh_variable(letter));
    let (quotient, max_period) = (math![p, "/", d], math!["ℓ−", w]);
    text![
        "The least period divides ", p, ". If it is smaller, then ", quotient,
        " is a period for each prime ", d, " that divides their quotient. A constant ", p,
        " has finitely many prime factors. If ", p, " is linear in ", math![formatter.parameter],
        ", the loop has a run of growing length ", math!["ℓ"],
        " whose block has a constant length ", w, ", and a line shows that ", w,
        " is no period. A period of at most ", max_period,
        " would carry any two heaps of the loop that are ", w, " apart into that run, where they \
         agree, and so make ", w, " a period. Hence only the primes ",
        math![d, " < ", p, "/(", max_period, ")"], " remain, and they are bounded. For each ", d,
        " in question, ", quotient, " is not whole, or a line shows that it is no period. A quadratic ",
        p, " is not claimed to be the least."
    ]
}

#[rustfmt::skip]
fn describe_verification(formatter: &TheoremFormatter) -> Text {
    text![
        "Nimscope ", env!("CARGO_PKG_VERSION"), " found the lines, and its checker verified them \
         and the inequalities. For a proof that needs no trust in Nimscope, the command \
         “nimscope derive FAMILY --lean” writes a file that Lean 4 checks. That file leaves out \
         the outcomes and P-positions, the exceptional ", math![formatter.parameter],
        ", and the leastness of quadratic periods."
    ]
}
