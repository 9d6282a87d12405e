//! The Lean file for a region.

use super::{assert_contains, assert_source_proved, run_lean, split_parts};
use nimscope::export::lean::{RegionLeanError, generate_region_file};
use nimscope::game::{Family, PassRule};
use nimscope::theory::region::{RegionQuestion, RegionTheorem, derive_region};
use proptest::prelude::*;

/// Pairs of an old text and its new text.
type Replacements<'a> = &'a [(&'a str, &'a str)];

fn derive_region_around(set: &str, point: &[(char, u64)], rule: PassRule) -> RegionTheorem {
    let family: Family = set.parse().unwrap();
    let question = RegionQuestion::new(&family, &point.iter().copied().collect(), rule).unwrap();
    derive_region(&question).unwrap()
}

pub fn export_region(set: &str, point: &[(char, u64)], rule: PassRule) -> String {
    generate_region_file(&derive_region_around(set, point, rule)).unwrap()
}

/// Returns the three blocks of `source` that depend on the region: the statement, the certificate
/// and the result.
fn extract_region_blocks(source: &str) -> [&str; 3] {
    split_parts(source).map(|part| &part[part.rfind("\nnamespace Region\n").unwrap()..])
}

/// Joins the regions of several files, so that Lean checks their common checker only once. Each gets
/// the namespace `Region.{name}`.
fn combine_sources(named_sources: &[(&str, String)]) -> String {
    let first_source = &named_sources[0].1;
    let mut combined = (extract_region_blocks(first_source).iter())
        .fold(first_source.clone(), |text, block| text.replace(block, "\n"));
    for (name, source) in named_sources {
        let blocks = extract_region_blocks(source).concat();
        combined += &blocks.replace(" Region\n", &format!(" Region.{name}\n"));
    }
    combined
}

/// Whether the header of `source` lists a verdict among its omissions, other than an undecided one.
fn omits_verdict(source: &str) -> bool {
    let omissions =
        source.split_once("It leaves out: ").unwrap().1.split_once("who wins").unwrap().0;
    omissions.lines().any(|line| line.starts_with("the verdict") && !line.contains("undecided"))
}

#[test]
#[ignore = "needs Lean"]
fn region_with_each_kind_of_verdict_is_proved() {
    let source = export_region("100, 130, 171", &[], PassRule::Nonempty);
    let stdout = assert_source_proved(&source, "nonempty");
    let expected = [
        "∀ (a b c : Nat),",
        "G0 moves = expand [] [[0] ** a, [1] ** a, [2] ** (c - a)]",
        "Repeats (G0 moves) 0 (a + c)",
        "G1 nonempty moves = expand",
        "HoldsAlways (mismatch moves (G0 moves))",
        "→ FailsForever (passMatters moves (G1 nonempty moves))",
        "→ HoldsFrom (passMatters moves (G1 nonempty moves)) (2 * b + 1)",
        "→ HoldsFromLeast (mismatch moves (G1 nonempty moves)) (c + 1)",
        "def HoldsFromLeast",
        "Region.result : statement",
    ];
    assert_contains(&stdout, &expected);
}

#[test]
#[ignore = "needs Lean"]
fn regions_that_need_each_proof_step_are_proved() {
    let greek_point = [('α', 100), ('λ', 200), ('Δ', 29)];
    let rounding_point = [('a', 39), ('b', 48), ('c', 48)];
    let rounding_set = "a+3b+c, b+c, 2a+b+c, 2a+b, a+b+c";
    let sources = [
        ("LongMove", export_region("a, 1301a", &[('a', 5)], PassRule::None)),
        ("LongMoveWithPass", export_region("a, 21a", &[('a', 5)], PassRule::Movable)),
        ("Equations", export_region("2, 12, 14", &[], PassRule::Nonempty)),
        // One case of its verdict holds only at fractional points.
        ("EmptyCase", export_region("14, 43, 157, 212", &[], PassRule::Nonempty)),
        ("Greek", export_region("α, α+Δ+1, λ-Δ", &greek_point, PassRule::Movable)),
        ("Rounding", export_region(rounding_set, &rounding_point, PassRule::Movable)),
        ("SplitWitness", export_region("285, 292, 319, 367, 523", &[], PassRule::Nonempty)),
        ("EightLetters", export_region("100,103,111,120,134,150,171,190", &[], PassRule::None)),
    ];
    assert!(!sources.iter().any(|source| omits_verdict(&source.1)));
    let combined = combine_sources(&sources);
    assert_contains(&combined, &[":= Evidence.cut", ":= Witness.split"]);
    let stdout = assert_source_proved(&combined, "combined regions");
    assert_contains(&stdout, &["[a, 1301 * a]", "[α, Δ + α + 1, «λ» - Δ]", "G1 movable moves ="]);
    assert_contains(&stdout, &["b = 6 * a →", "c = 7 * a →"]);
}

#[test]
#[ignore = "needs Lean"]
fn mutated_region_is_rejected() {
    let no_pass = &export_region("100, 130, 171", &[], PassRule::None);
    let with_pass = &export_region("100, 130, 171", &[], PassRule::Nonempty);
    let long_move = &export_region("a, 1301a", &[('a', 5)], PassRule::None);
    let with_cases = &export_region("26, 96, 195", &[], PassRule::None);
    // All mutations but the last two change the statement and the data consistently, so that only
    // the checker can object. A trivial inequality replaces a dropped one, to keep the indices.
    let mutations: [(&str, &str, Replacements); 9] = [
        ("Unchanged", no_pass, &[]),
        (
            "DroppedInequality",
            no_pass,
            &[("c ≤ 2 * a →", "0 ≤ a →"), ("((var 2), (mul 2 0))", "((num 0), (var 0))")],
        ),
        (
            "ChangedRun",
            no_pass,
            &[
                ("[2] ** (c - a)", "[1] ** (c - a)"),
                ("⟨2, (sub (sum (var 2)) (var 0))⟩", "⟨1, (sub (sum (var 2)) (var 0))⟩"),
                ("⟨2, [0, 2], [0, 1, 0, 1]⟩", "⟨1, [0, 2], [0, 1, 0, 1]⟩"),
            ],
        ),
        ("ChangedMove", long_move, &[("1301 * a", "1302 * a"), ("(mul 1301 0)", "(mul 1302 0)")]),
        (
            "LowerThreshold",
            with_pass,
            &[
                ("moves)) (2 * b + 1)", "moves)) (1)"),
                ("table1) (sum (add (mul 2 1) (num 1)))", "table1) (sum (num 1))"),
            ],
        ),
        (
            "ThresholdNotLeast",
            with_pass,
            &[
                ("moves)) (c + 1)", "moves)) (c + 2)"),
                ("table1) (sum (add (var 2) (num 1)))", "table1) (sum (add (var 2) (num 2)))"),
            ],
        ),
        (
            "WiderCase",
            with_cases,
            &[
                ("c + 1 ≤ 4 * a + b →", "c + 0 ≤ 4 * a + b →"),
                ("((add (var 2) (num 1)), (add (mul 4", "((add (var 2) (num 0)), (add (mul 4"),
            ],
        ),
        ("ChangedPeriod", no_pass, &[("(G0 moves) 0 (a + c)", "(G0 moves) 0 (a + b)")]),
        ("ChangedVerdict", no_pass, &[("-/ HoldsAlways (", "-/ FailsForever (")]),
    ];
    let sources = mutations.map(|(name, source, changes)| {
        let mutated = changes.iter().fold(source.to_string(), |text, (old, new)| {
            assert_eq!(text.matches(old).count(), 1, "{old}");
            text.replace(old, new)
        });
        (name, mutated)
    });
    let (_, stdout) = run_lean(&combine_sources(&sources));
    for (name, _) in sources {
        let prefix = format!("'Region.{name}.result' depends");
        let axioms = stdout.lines().find(|line| line.starts_with(&prefix));
        let is_rejected = axioms.map(|axioms| axioms.contains("sorryAx"));
        assert_eq!(is_rejected, Some(name != "Unchanged"), "{name}: {stdout}");
    }
    // Only the last two mutations make a proof differ from its statement.
    assert_eq!(stdout.to_lowercase().matches("type mismatch").count(), 2, "{stdout}");
}

#[test]
fn certificate_size_does_not_depend_on_move_size() {
    for sets in [["a, 31a", "a, 1301a"], ["a, 2a, 7a, 31a", "a, 2a, 301a, 1000a"]] {
        let [short_count, long_count] = sets.map(|set| {
            export_region(set, &[('a', 5)], PassRule::None).matches("(Chain.read").count()
        });
        assert!(short_count > 0 && short_count == long_count, "{short_count}, {long_count}");
    }
}

#[test]
fn region_file_states_its_omissions() {
    let source = export_region("100, 130, 171", &[], PassRule::Nonempty);
    let verdict = "and the verdict on (35), (36) and (37).";
    assert_contains(&source, &["values of G(x,0) and G(x,1)", verdict, "It leaves out: who wins"]);
    let theorem = derive_region_around("73, 78, 151", &[], PassRule::Nonempty);
    assert!(theorem.claim().g1.is_none());
    let source = generate_region_file(&theorem).unwrap();
    assert_contains(&source, &["and the verdict on (35).", "It leaves out: G(x,1)"]);
}

fn count_stated_runs(theorem: &RegionTheorem) -> usize {
    let words = [&theorem.claim().g0].into_iter().chain(&theorem.claim().g1);
    words.map(|word| word.preperiod_runs.len() + word.loop_runs.len()).sum()
}

#[test]
fn long_region_is_refused_with_its_run_count() {
    let theorem = derive_region_around("45, 94, 141, 171", &[], PassRule::Movable);
    let (error, run_count) =
        (generate_region_file(&theorem).unwrap_err(), count_stated_runs(&theorem));
    assert_eq!(error, RegionLeanError::TooManyRuns { run_count, max_run_count: 600 });
    assert_contains(&error.to_string(), &[&format!("{run_count} runs"), "is 600"]);
}

/// Asserts that the region around `set` at a = 7 and b = 10, if it has one, has a certificate, and
/// is exported with its verdict if it has at most 60 runs.
fn assert_region_exported(set: &str, rule: PassRule) {
    let point = [('a', 7), ('b', 10)].into();
    let question = RegionQuestion::new(&set.parse().unwrap(), &point, rule).unwrap();
    let Ok(theorem) = derive_region(&question) else { return };
    let result = generate_region_file(&theorem).map(|source| omits_verdict(&source));
    assert_ne!(result, Err(RegionLeanError::NoCertificate));
    assert!(count_stated_runs(&theorem) > 60 || result == Ok(false), "{result:?}");
}

proptest! {
    #![proptest_config(crate::common::create_seeded_config(21, 30))]

    #[test]
    fn each_region_has_a_certificate(
        moves in prop::collection::btree_set(1..40u64, 1..=3),
        rule in prop::sample::select(&PassRule::ALL[..]),
    ) {
        assert_region_exported(&crate::common::format_set(&Vec::from_iter(moves)), rule);
    }

    #[test]
    fn each_family_with_a_long_move_has_a_certificate(
        short_moves in prop::collection::vec((1..3u8, 0..2u8), 1..=4),
        long_move in (10..100u8, 0..100u8),
        rule in prop::sample::select(&PassRule::ALL[..]),
    ) {
        let moves = short_moves.into_iter().chain([long_move]).map(|(a, b)| format!("{a}a+{b}b"));
        assert_region_exported(&Vec::from_iter(moves).join(","), rule);
    }
}
