//! Derived theorems against the naive mex loop.

use crate::common::families::{RULES_WITH_PASS, create_question, derive_theorem, generate_family};
use crate::common::{
    analyse_moves, compute_plain_cycle, compute_plain_mismatches, compute_plain_pass_matters,
    compute_plain_strips, create_seeded_config,
};
use nimscope::game::{PassRule, Strip};
use nimscope::theory::derive::{
    BlockWord, Claim, Class, Clause, Defect, Factor, Theorem, check, derive_unaided,
};
use nimscope::theory::{Formula, Mark, paper};
use proptest::prelude::*;

/// Exclusive bound on pre-period + period for a complete comparison with the naive mex loop.
const MAX_REFERENCE_LENGTH: u64 = 20_000;

/// Formats the pre-period and the period of `strip`.
fn format_lengths(claim: &Claim, strip: Strip) -> [String; 2] {
    [claim.strips[strip].loop_start(), claim.strips[strip].period()]
        .map(|formula| formula.to_string())
}

fn list_exceptions(theorem: &Theorem) -> Vec<u64> {
    theorem.exceptions.iter().map(|exception| exception.n).collect()
}

/// Expands the first `count` values of `word` at `n`.
fn expand_word(word: &BlockWord, n: u64, count: usize) -> Vec<u8> {
    let [preperiod, cycle] = [&word.preperiod, &word.cycle].map(|part| -> Vec<u8> {
        let mut cells = Vec::new();
        for factor in part {
            let rows = if let Factor::Band(band) = factor { band.rows.at(n).unwrap() } else { 1 };
            for (j, power) in
                (0..rows as i64).flat_map(|j| factor.powers().iter().map(move |power| (j, power)))
            {
                let copies = power.copies.offset(j * power.drift).at(n).unwrap();
                cells.extend(power.word.repeat(copies as usize));
            }
        }
        cells
    });
    preperiod.into_iter().chain(cycle.into_iter().cycle()).take(count).collect()
}

/// Expands the marked heaps below `end` from `word.series()`, the formulas that reports print.
fn expand_marks(word: &BlockWord, n: u64, end: u64) -> Vec<u64> {
    let mut heaps = Vec::new();
    for series in word.series() {
        let stride = if series.recurs { word.period().at(n).unwrap() } else { end };
        for j in 0..series.rows.map_or(1, |rows| rows.count.at(n).unwrap()) as i64 {
            let shift_to_row = |x: &Formula| series.rows.map_or(*x, |rows| x.plus(j, rows.step));
            let count = series.count.offset(series.rows.map_or(0, |rows| j * rows.drift));
            for k in 0..count.at(n).unwrap() {
                let firsts = series
                    .firsts
                    .iter()
                    .map(|x| shift_to_row(x).at(n).unwrap() + k * series.step as u64);
                heaps.extend(firsts.flat_map(|x| (x..end).step_by(stride as usize)));
            }
        }
    }
    heaps.sort_unstable();
    heaps
}

fn assert_claim_holds_at(theorem: &Theorem, claim: &Claim, n: u64) {
    let game = theorem.question.game(n).unwrap();
    let cycles = Strip::BOTH.map(|strip| claim.strips[strip].cycle_at(n).unwrap());
    let max_length = cycles.iter().map(|cycle| cycle.preperiod + 3 * cycle.period).max().unwrap();
    let count = 2 * (max_length + 2 * game.max_move()) as usize;
    let reference = compute_plain_strips(game.moves(), claim.pass_rule, count);
    let context = format!("{} at n = {n}, {}", theorem.question.family, claim.pass_rule);
    for ((strip, values), cycle) in Strip::BOTH.into_iter().zip(&reference).zip(cycles) {
        assert_eq!(expand_word(&claim.strips[strip], n, count), *values, "{context}");
        assert_eq!(compute_plain_cycle(values), (cycle.preperiod, cycle.period), "{context}");
        let p_position_flags: Vec<u8> = values.iter().map(|&value| (value == 0).into()).collect();
        let outcomes = claim.outcomes[strip].cycle_at(n).unwrap();
        assert_eq!(expand_word(&claim.outcomes[strip], n, count), p_position_flags, "{context}");
        assert_eq!(
            compute_plain_cycle(&p_position_flags),
            (outcomes.preperiod, outcomes.period),
            "{context}"
        );
        let mismatches =
            expand_marks(&claim.marks[Mark::Mismatch(strip)], n, count as u64 - game.max_move());
        assert_eq!(mismatches, compute_plain_mismatches(values, game.moves()), "{context}");
    }
    let pass_matters = expand_marks(&claim.marks[Mark::PassMatters], n, count as u64);
    assert_eq!(pass_matters, compute_plain_pass_matters(&reference[1], game.moves()), "{context}");
}

/// Checks a member whose first loop is too long for [`assert_claim_holds_at`]: compares its first
/// [`MAX_REFERENCE_LENGTH`] values with the naive mex loop, and its cycles with the engine's.
fn assert_prefix_matches_at(theorem: &Theorem, claim: &Claim, n: u64) {
    let game = theorem.question.game(n).unwrap();
    let prefix_length = MAX_REFERENCE_LENGTH as usize;
    let reference = compute_plain_strips(game.moves(), claim.pass_rule, prefix_length);
    let analysis = analyse_moves(game.moves(), claim.pass_rule);
    for (strip, word) in claim.strips.iter() {
        assert_eq!(
            expand_word(word, n, prefix_length),
            reference[strip as usize],
            "{game}, {strip}"
        );
        assert_eq!(word.cycle_at(n), analysis.strip(strip).cycle(), "{game}, {strip}");
    }
}

/// Checks four members of each case and every exception against the naive mex loop, and asserts
/// that each n below 200 that gives a game is in exactly one case, open class or exception.
fn assert_theorem_holds(theorem: &Theorem) {
    for claim in theorem.cases.iter().map(|case| case.claim()) {
        let members = [0, 1, 2, 3 + 60 / claim.class.modulus]
            .map(|m| claim.class.from + m * claim.class.modulus);
        let get_length = |word: &BlockWord, n| {
            word.cycle_at(n).map(|cycle| cycle.preperiod + cycle.period).unwrap()
        };
        let is_short =
            |&n: &u64| claim.strips.values().all(|word| get_length(word, n) < MAX_REFERENCE_LENGTH);
        let (short_members, long_members): (Vec<_>, Vec<_>) =
            members.into_iter().partition(is_short);
        short_members.into_iter().for_each(|n| assert_claim_holds_at(theorem, claim, n));
        long_members.into_iter().for_each(|n| assert_prefix_matches_at(theorem, claim, n));
    }
    for exception in &theorem.exceptions {
        let cycles = exception.cycles.into_array().map(Option::unwrap);
        let max_length =
            cycles.iter().map(|cycle| cycle.preperiod + 3 * cycle.period).max().unwrap();
        let (game, count) =
            (&exception.game, 2 * (max_length + exception.game.max_move()) as usize);
        let reference = compute_plain_strips(game.moves(), game.pass_rule(), count);
        assert_eq!(
            reference.map(|values| compute_plain_cycle(&values)),
            cycles.map(|cycle| (cycle.preperiod, cycle.period))
        );
    }
    for n in 1..200 {
        let cases = theorem.cases.iter().filter(|case| case.claim().class.contains(n)).count();
        let open = theorem.open.iter().filter(|open| open.class.contains(n)).count();
        let coverage_count = cases + open + usize::from(list_exceptions(theorem).contains(&n));
        assert_eq!(coverage_count, usize::from(theorem.question.game(n).is_ok()), "n = {n}");
    }
}

#[test]
fn paper_family_yields_paper_theorem() {
    let theorem = derive_theorem("{2,4n,4n+2}", PassRule::Nonempty);
    let [case] = &theorem.cases[..] else { panic!("expected 1 case, got {}", theorem.cases.len()) };
    let claim = case.claim();
    assert_eq!((claim.class.modulus, claim.class.from), (1, 3));
    assert_eq!(format_lengths(claim, Strip::G0), ["0", "8n"]);
    assert_eq!(format_lengths(claim, Strip::G1), ["12n+9", "8n"]);
    assert_eq!(list_exceptions(&theorem), [1, 2]);
    let mismatches =
        claim.marks[Mark::Mismatch(Strip::G1)].series().flat_map(|series| series.firsts);
    let mismatches: Vec<_> = mismatches.map(|x| x.to_string()).collect();
    assert_eq!(mismatches, ["4n+2", "4n+6", "8n+6", "12n+8"]);
    assert_theorem_holds(&theorem);

    let letters: String =
        theorem.blocks(7).unwrap().preperiod.iter().map(|block| block.letter.to_string()).collect();
    assert_eq!(letters, "ABCDEFBG");
    assert_eq!(theorem.blocks(2), None);
}

#[test]
fn unaided_synthesis_matches_paper_strips() {
    let theorem = derive_unaided(create_question("{2, 4n, 4n+2}", PassRule::Nonempty));
    let [case] = &theorem.cases[..] else { panic!("expected 1 case, got {}", theorem.cases.len()) };
    assert_eq!(case.claim().class, Class { modulus: 1, from: 3 });
    // Synthesis factorizes differently from the paper, so the comparison below is not trivial.
    assert_ne!(case.claim().strips[Strip::G1], paper::block_word(Strip::G1, 'n'));
    for (strip, derived_word) in case.claim().strips.iter() {
        let paper_word = paper::block_word(strip, 'n');
        assert_eq!(
            (derived_word.loop_start(), derived_word.period()),
            (paper_word.loop_start(), paper_word.period())
        );
        for n in 3..40 {
            assert_eq!(
                expand_word(derived_word, n, 30 * n as usize),
                expand_word(&paper_word, n, 30 * n as usize)
            );
        }
    }
}

#[test]
fn singleton_class_supports_all_operations() {
    let claim = derive_theorem("{2,4n,4n+2}", PassRule::Nonempty).cases[0].claim().clone();
    let class =
        check(Claim { class: Class { modulus: 1, from: 1 }, ..claim.clone() }).unwrap_err().class;
    assert_eq!((class.modulus, class.residue()), (0, 2));
    assert_eq!(
        [1, 2, 4].map(|n| (class.contains(n), class.is_beside(n))),
        [(false, false), (true, true), (false, false)]
    );
    let class = Class { from: 5, ..class };
    let proof = check(Claim { class, ..claim }).unwrap();
    assert_eq!(proof.values(), (class, Vec::new()));
    assert_eq!(proof.rows((Clause::Mex(Strip::G0), class)), []);
}

#[test]
fn claim_with_missing_strip_is_malformed() {
    let mut claim = derive_theorem("{n}", PassRule::Nonempty).cases[0].claim().clone();
    claim.strips = [(Strip::G0, claim.strips[Strip::G0].clone())].into_iter().collect();
    assert_eq!(check(claim).unwrap_err().defect, Defect::Malformed);
}

#[test]
fn wider_family_yields_paper_formulas() {
    // For even n this is the paper's game.
    let theorem = derive_theorem("{2, 2n, 2n+2}", PassRule::Nonempty);
    let even = theorem.case(100).unwrap().claim();
    assert_eq!((even.class.modulus, even.class.from), (2, 6));
    assert_eq!(format_lengths(even, Strip::G1), ["6n+9", "4n"]);
}

#[test]
fn known_formulas_are_derived() {
    let derive_claim =
        |family, rule, n| derive_theorem(family, rule).case(n).unwrap().claim().clone();
    let odd = derive_claim("{1, 2n+1, 2n+2}", PassRule::Nonempty, 9);
    assert_eq!(
        (format_lengths(&odd, Strip::G1), odd.class.from),
        (["4n+4".into(), "4n+3".into()], 2)
    );
    assert_eq!(
        format_lengths(&derive_claim("{2,4n,4n+2}", PassRule::Movable, 9), Strip::G1),
        ["12n+10", "8n"]
    );
    // The formula holds at n = 3 but not at n = 9, and a case starts after the last failure.
    assert_eq!(derive_claim("{2, 4, n}", PassRule::Nonempty, 99).class.from, 15);
}

#[test]
fn families_with_two_constant_moves_are_fully_proved() {
    let pairs = (2..=8).flat_map(|b| (1..b).map(move |a| format!("{{{a}, {b}, n}}")));
    let others = ["{2,4n,4n+2,8n}", "{8,9,n}", "{9,18n,18n+9}", "{n,2n,3n}", "{n}", "{3,n,n,2n-6}"];
    for family in pairs.chain(others.map(String::from)) {
        for theorem in RULES_WITH_PASS.map(|rule| derive_theorem(&family, rule)) {
            assert_eq!(theorem.open, [], "{family}");
            assert_theorem_holds(&theorem);
        }
    }
}

#[test]
fn families_with_constant_move_difference_are_fully_proved() {
    for (a, b) in (1..=6).flat_map(|a| (1..=8).map(move |b| (a, b))) {
        let theorem = derive_theorem(&format!("{{{a}, n, n+{b}}}"), PassRule::Nonempty);
        assert_eq!(theorem.open, [], "a = {a}, b = {b}");
        assert_theorem_holds(&theorem);
    }
}

#[test]
fn unsupported_families_stay_open_with_reason() {
    for (family, reason, samples) in [
        ("{n, 4n, 12n+1, 16n+1}", "no loop", 24),
        ("{2, 10-n}", "the move 10-n shrinks", 9),
        ("{1, n^2}", "not linear", 24),
        (r"{1, \frac{n(n+1)}{2}}", "(n(n+1))/2 is not linear in n", 24),
        ("{1, 𝑛²}", "n^2 is not linear in n", 24),
        ("{1..n}", "number of moves", 24),
        ("{1, 2000000n}", "above 10^6", 24),
    ] {
        let theorem = derive_theorem(family, PassRule::Nonempty);
        assert!(theorem.cases.is_empty() && theorem.exceptions.is_empty(), "{family}");
        assert!(theorem.open[0].reason.to_string().contains(reason), "{:?}", theorem.open);
        assert_eq!(theorem.samples.len(), samples, "{family}");
    }
}

#[test]
fn quadratic_formulas_are_derived() {
    for (family, n, g0, g1, outcomes) in [
        ("{2, 4n, 4n+2}", 9, ["0", "8n"], ["12n+9", "8n"], ["4n+7", "8n"]),
        ("{n, n+1, 2n+1}", 9, ["0", "3n+1"], ["3n^2-n-1", "3n+1"], ["n+2", "3n+1"]),
        (
            "{n, 2n+1, 3n+1}",
            9,
            ["0", "4n^2+3n"],
            ["4n^2+9n+3", "4n^2+3n"],
            ["4n^2+6n+2", "4n^2+3n"],
        ),
        (
            "{5, n, n+2}",
            101,
            ["(n^2+5n+14)/5", "2"],
            ["(n^2+10n+14)/5", "2"],
            ["(n^2+10n-1)/5", "2"],
        ),
    ] {
        let theorem = derive_theorem(family, PassRule::Nonempty);
        assert_eq!(theorem.open, [], "{family}");
        let claim = theorem.case(n).unwrap().claim();
        let outcome_word = &claim.outcomes[Strip::G1];
        assert_eq!([format_lengths(claim, Strip::G0), format_lengths(claim, Strip::G1)], [g0, g1]);
        assert_eq!(
            [outcome_word.loop_start(), outcome_word.period()].map(|formula| formula.to_string()),
            outcomes
        );
        assert_theorem_holds(&theorem);
    }
}

proptest! {
    #![proptest_config(create_seeded_config(1, 100))]

    #[test]
    fn random_families_match_reference((family, rule) in generate_family()) {
        let theorem = derive_theorem(&family, rule);
        assert_theorem_holds(&theorem);
        for open in &theorem.open {
            prop_assert!(!open.reason.to_string().contains("checker"), "{open:?}");
        }
    }
}
