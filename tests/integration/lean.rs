//! Exported proofs, checked by Lean. `tests/run` runs the tests that need it.

mod conjecture1;
mod region;

use nimscope::export::lean::TESTED_WITH;
use nimscope::game::PassRule;
use proptest::prelude::*;
use region::export_region;
use std::process::Command;

/// Runs `nimscope` with the space-separated `args`, and returns its stdout and stderr.
fn run_nimscope(args: &str) -> [String; 2] {
    let output =
        Command::new(env!("CARGO_BIN_EXE_nimscope")).args(args.split(' ')).output().unwrap();
    [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
}

/// Runs Lean on `source`, and returns whether it succeeded and its stdout.
fn run_lean(source: &str) -> (bool, String) {
    let file = tempfile::Builder::new().suffix(".lean").tempfile().unwrap();
    std::fs::write(&file, source).unwrap();
    let output = Command::new("lean").arg(file.path()).output().expect("`lean` should be on PATH");
    (output.status.success(), String::from_utf8(output.stdout).unwrap())
}

/// Splits `source` into its three parts: statements, proofs and results.
fn split_parts(source: &str) -> [&str; 3] {
    Vec::from_iter(source.split("/-! # Part ").skip(1)).try_into().unwrap()
}

/// Asserts that Lean accepts the file and prints only standard axioms for each theorem. Returns the
/// file, and Lean's output on one line.
fn assert_proved(args: &str) -> [String; 2] {
    let [source, stderr] = run_nimscope(args);
    let stdout = assert_source_proved(&source, &format!("{args}: {stderr}"));
    [source, stdout]
}

/// As [`assert_proved`], for a given `source`. `label` identifies it in failure messages.
fn assert_source_proved(source: &str, label: &str) -> String {
    for word in ["sorry", "native_decide", "\naxiom", "\nimport"] {
        assert!(!source.contains(word), "{word} in {label}");
    }
    let (accepted, stdout) = run_lean(source);
    assert!(accepted && !stdout.contains("warning:"), "{label}{stdout}");
    assert!(!stdout.contains('⋯'), "a statement is elided: {stdout}");
    let axiom_lists = stdout.lines().filter_map(|line| line.split_once("depends on axioms: "));
    assert_eq!(axiom_lists.clone().count(), source.matches("#print axioms").count(), "{stdout}");
    for (theorem, axioms) in axiom_lists {
        let standard = ["propext", "Classical.choice", "Quot.sound"];
        let mut axioms = axioms.trim_matches(['[', ']']).split(", ");
        assert!(axioms.all(|axiom| standard.contains(&axiom)), "{theorem}: {stdout}");
    }
    let stdout = Vec::from_iter(stdout.split_whitespace()).join(" ");
    assert_contains(&stdout, &["mex_spec : MexSpec", "grundy_spec : GrundySpec"]);
    stdout
}

fn assert_contains(text: &str, expected: &[&str]) {
    for fragment in expected {
        assert!(text.contains(fragment), "{fragment} is missing from {text}");
    }
}

#[test]
fn each_file_names_its_toolchain_and_states_results_in_a_trusted_part() {
    let sources =
        ["derive 2,4n,4n+2", "conjecture1", "conjecture2", "conjecture3"].map(|command| {
            let [source, _] = run_nimscope(&format!("{command} --lean"));
            source
        });
    for source in
        sources.into_iter().chain([export_region("100, 130, 171", &[], PassRule::Movable)])
    {
        assert_contains(&source, &[&format!("lean +leanprover/lean4:v{TESTED_WITH} FILE")]);
        let [statements, proofs, results] = split_parts(&source);
        assert!(statements.starts_with("1, trusted") && results.starts_with("3, trusted"));
        assert_eq!(results.matches("\ntheorem ").count(), source.matches("#print axioms").count());
        // A syntax extension in the proofs could change what the results mean.
        for keyword in ["macro", "macro_rules", "notation", "syntax", "elab", "instance", "#exit"] {
            assert!(!proofs.split_whitespace().any(|word| word == keyword), "{keyword}");
        }
    }
}

#[test]
#[ignore = "needs Lean"]
fn paper_theorems_are_proved() {
    let [source, stdout] = assert_proved("derive 2,4n,4n+2 --lean");
    let preperiod = "LeastPreperiod (G1 nonempty moves) (12 * n + 9)";
    assert_contains(&stdout, &["[0, 1, 2, 0]", preperiod, "Case1.result : statement"]);
    let [statements, _, results] = split_parts(&source);
    assert!(statements.contains(preperiod));
    assert!(statements.lines().count() < 100 && results.lines().count() < 25);
}

#[test]
#[ignore = "needs Lean"]
fn bands_fractions_and_each_rule_are_proved() {
    let [source, _] = assert_proved("derive n,2n+1,3n+1 --lean --pass movable");
    assert!(
        source.contains("whether a quadratic period is the least") && source.contains("band (")
    );
    let [source, _] = assert_proved("derive 1,k/2,k --lean --pass none");
    assert!(source.contains("The parameter k is written n") && source.contains("[1, n / 2, n]"));
}

#[test]
#[ignore = "needs Lean"]
fn mutated_theorem_is_rejected() {
    let [source, _] = run_nimscope("derive 2,4n,4n+2 --lean");
    let (namespace_start, namespace_end) = ("\nnamespace Case1\n", "\nend Case1\n");
    let slice_namespace = |offset: usize| {
        let len = source[offset..].find(namespace_end).unwrap() + namespace_end.len();
        &source[offset..offset + len]
    };
    let namespaces = Vec::from_iter(
        source.match_indices(namespace_start).map(|(offset, _)| slice_namespace(offset)),
    );
    let case = namespaces.concat();
    // All mutations but the last two change the statement and the certificate data consistently.
    let mutations: [(&str, &[(&str, &str)]); 8] = [
        ("Unchanged", &[]),
        ("Digit", &[("def R := [1, 2, 0, 1]", "def R := [1, 2, 0, 2]")]),
        (
            "Exponent",
            &[
                ("E ** (n - 2)", "E ** (n - 1)"),
                ("E (sub Formula.n (num 2))", "E (sub Formula.n (num 1))"),
            ],
        ),
        ("Threshold", &[("3 ≤ n", "2 ≤ n"), ("⟨3, 1⟩", "⟨2, 1⟩")]),
        (
            "Preperiod",
            &[
                ("12 * n + 9", "12 * n + 8"),
                ("(mul 12 Formula.n) (num 9)", "(mul 12 Formula.n) (num 8)"),
            ],
        ),
        ("Period", &[("(8 * n)", "(16 * n)"), ("(mul 8 Formula.n)", "(mul 16 Formula.n)")]),
        ("Statement", &[("12 * n + 9", "12 * n + 8")]),
        (
            "OtherProposition",
            &[(
                "theorem proof : statement",
                "theorem proof : True := trivial\nexample : statement",
            )],
        ),
    ];
    let mut combined = source.replace(namespaces[1], "").replace(namespaces[2], "");
    for (name, changes) in mutations {
        let mutated = changes.iter().fold(case.clone(), |text, (old, new)| {
            assert!(text.contains(old), "{old}");
            text.replace(old, new)
        });
        combined += &mutated.replace("Case1", name);
    }
    let (_, stdout) = run_lean(&combined);
    for (name, _) in mutations {
        let axioms =
            stdout.lines().find(|line| line.starts_with(&format!("'{name}.result' depends")));
        let is_proved = axioms.is_some_and(|axioms| !axioms.contains("sorryAx"));
        assert_eq!(is_proved, name == "Unchanged", "{name}: {stdout}");
    }
}

/// Asserts that Lean rejects `source` after the replacements in `changes`, and that each of
/// `theorems` then depends on `sorryAx`.
fn assert_mutation_rejected(source: &str, changes: &[(&str, &str)], theorems: &[&str]) {
    let mutated = changes.iter().fold(source.to_string(), |text, (old, new)| {
        assert_eq!(text.matches(old).count(), 1, "{old}");
        text.replace(old, new)
    });
    let (accepted, stdout) = run_lean(&mutated);
    assert!(!accepted);
    for theorem in theorems {
        let axioms = stdout.lines().find(|line| line.starts_with(&format!("'{theorem}' depends")));
        assert!(axioms.is_some_and(|axioms| axioms.contains("sorryAx")), "{theorem}: {stdout}");
    }
}

#[test]
#[ignore = "needs Lean"]
fn conjecture_2_is_proved() {
    let [source, stdout] = assert_proved("conjecture2 --lean");
    assert_contains(&stdout, &["ConditionA a b (a + b)", "conjecture2 : Conjecture2"]);
    assert_mutation_rejected(&source, &[("→ 2 ≤ m →", "→ 1 ≤ m →")], &["conjecture2"]);
}

#[test]
#[ignore = "needs Lean"]
fn conjecture_3_is_proved_as_corrected() {
    let [source, stdout] = assert_proved("conjecture3 --lean");
    let theorems =
        ["corrected_a : CorrectedA", "failure_a : FailureA", "clauses_spec : ClausesSpec"];
    assert_contains(&stdout, &theorems);
    assert_contains(&stdout, &["PartA a n ↔ n ≠ 2", "(6 * a * n + (4 * a + 1)) (a * 18)"]);
    let changes = [
        ("(PartA a n ↔ n ≠ 2)", "(PartA a n ↔ n ≠ 3)"),
        ("Clauses S (a * (2 * n + 3) + 1)", "Clauses S (a * (2 * n + 2) + 1)"),
        ("(PartC a n ↔ n ≠ 2)", "(PartC a n ↔ 3 ≤ n)"),
    ];
    assert_mutation_rejected(&source, &changes, &["corrected_a", "corrected_b", "corrected_c"]);
    let changes = [("(a * 18)", "(a * 17)"), ("(a * 6)", "(a * 7)"), ("(a * 10)", "(a * 11)")];
    assert_mutation_rejected(&source, &changes, &["failure_a", "failure_b", "failure_c"]);
}

#[test]
fn large_theorem_exports_only_the_selected_case() {
    let [source, stderr] = run_nimscope("derive 4,2n+1,3n+4 --lean --case 1002");
    assert!(stderr.contains("holds only 1 of the") && source.contains("holds only 1 of the"));
    let (modulus, residue) = source
        .split_once("→ n % ")
        .unwrap()
        .1
        .split_once(" →")
        .unwrap()
        .0
        .split_once(" = ")
        .unwrap();
    assert_eq!(1002 % modulus.parse::<u64>().unwrap(), residue.parse::<u64>().unwrap());
    assert_eq!(source.matches("#print axioms result").count(), 1);
    assert!(run_nimscope("derive 1..n --lean")[1].contains("nothing for Lean to check"));
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..crate::common::create_seeded_config(14, 3) })]

    #[test]
    #[ignore = "needs Lean"]
    fn random_families_are_proved(
        moves in prop::collection::vec((0..3u8, 1..4u8), 2),
        rule in prop::sample::select(&PassRule::ALL[..]),
    ) {
        let moves: String = moves.iter().map(|(slope, constant)| format!("{slope}n+{constant},")).collect();
        assert_proved(&format!("derive {moves}n --lean --pass {rule}"));
    }
}
