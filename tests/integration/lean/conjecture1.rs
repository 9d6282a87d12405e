//! The Lean file for Conjecture 1.

use super::{assert_contains, assert_mutation_rejected, assert_source_proved, split_parts};
use nimscope::export::lean::conjecture1;

/// Each theorem of Part 3, with the name of its statement in Part 1.
const RESULTS: [(&str, &str); 7] = [
    ("loop_exists", "LoopExists"),
    ("sufficiency", "Sufficiency"),
    ("necessity", "Necessity"),
    ("preperiod_counterexample", "PreperiodCounterexample"),
    ("every_x_necessity", "EveryXNecessity"),
    ("every_x_counterexample", "EveryXCounterexample"),
    ("additive_reverse_mex", "AdditiveReverseMex"),
];

#[test]
fn statements_and_their_definitions_are_in_the_trusted_parts() {
    let source = conjecture1();
    let [statements, proofs, results] = split_parts(&source);
    for (theorem, statement) in RESULTS {
        assert_contains(results, &[&format!("\ntheorem {theorem} : {statement} := ")]);
    }
    let printed_names =
        results.split("#print ").skip(1).flat_map(|rest| rest.split_whitespace().next());
    for name in printed_names.filter(|&name| name != "axioms") {
        assert_contains(statements, &[&format!("\ndef {name} ")]);
    }
    assert!(!proofs.contains("#print"));
}

#[test]
#[ignore = "needs Lean"]
fn all_statements_are_proved() {
    let stdout = assert_source_proved(&conjecture1(), "Conjecture 1");
    for (theorem, statement) in RESULTS {
        assert_contains(&stdout, &[&format!("{theorem} : {statement}")]);
    }
    assert_contains(
        &stdout,
        &["2 * a < b ∧ c ≠ a + b", "ConditionA 2 4 7 ∧ ¬ReverseMexFrom 2 4 7 0"],
    );
}

/// Each mutation removes sets from `NearAdditive`, so that `Necessity` claims more than is proved.
#[test]
#[ignore = "needs Lean"]
fn mutated_near_additive_bound_is_rejected() {
    let source = conjecture1();
    let mutations = [
        ("2 * a < b ∧ c ≠", "2 * a + 1 < b ∧ c ≠"),
        ("2 * c < 2 * (a + b) + a", "2 * c + 1 < 2 * (a + b) + a"),
    ];
    for mutation in mutations {
        assert_mutation_rejected(&source, &[mutation], &["necessity"]);
    }
}
