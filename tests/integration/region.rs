//! Theorems about regions: known values, the checker's refusals, and comparison with the plain loop.

use crate::common::{
    compute_plain_mismatches, compute_plain_pass_matters, compute_plain_strips,
    create_seeded_config, format_set,
};
use nimscope::game::{Bindings, Mark, PassRule, Strip};
use nimscope::theory::region::{
    AffineRun, Form, RegionClaim, RegionDerivation, RegionError, RegionQuestion, RegionRefusal,
    RegionTheorem, RegionValidity, RegionWord, check_region, derive_region, find_certificate,
};
use proptest::prelude::*;
use serde_json::json;
use std::collections::BTreeSet;

fn create_question(
    family: &str,
    bindings: &[(char, u64)],
    rule: PassRule,
) -> Result<RegionQuestion, RegionError> {
    RegionQuestion::new(&family.parse().unwrap(), &bindings.iter().copied().collect(), rule)
}

fn derive_for_set(set: &str, rule: PassRule) -> RegionTheorem {
    derive_region(&create_question(set, &[], rule).unwrap()).unwrap()
}

fn format_forms(forms: &[Form]) -> BTreeSet<String> {
    forms.iter().map(Form::to_string).collect()
}

fn format_runs(runs: &[AffineRun]) -> String {
    runs.iter().map(|run| format!("{}^({})", run.value, run.length)).collect::<Vec<_>>().join(" ")
}

/// Returns the checker's refusal of `claim`, with the best certificate at the sample of `theorem`.
fn find_refusal(theorem: &RegionTheorem, claim: RegionClaim) -> Option<RegionRefusal> {
    match find_certificate(&claim, theorem.sample()) {
        Ok(certificate) => check_region(claim, &certificate).err(),
        Err(RegionError::Refused(refusal)) => Some(refusal),
        Err(error) => panic!("{error}"),
    }
}

fn expand_word(word: &RegionWord, point: &Bindings, heap_count: usize) -> Vec<u8> {
    assert!(word.period().evaluate(point) > 0);
    let runs = word.preperiod_runs.iter().chain(word.loop_runs.iter().cycle());
    let expand_run =
        |run: &AffineRun| vec![run.value; run.length.evaluate(point).try_into().unwrap()];
    runs.flat_map(expand_run).take(heap_count).collect()
}

/// Compares the words and the verdict of `theorem` with the plain loop at `point`.
fn assert_true_at(theorem: &RegionTheorem, point: &Bindings) {
    let claim = theorem.claim();
    let evaluate = |form: Form| u64::try_from(form.evaluate(point)).unwrap();
    let moves: Vec<_> = claim.moves.iter().map(|&form| evaluate(form)).collect();
    assert!(!moves.contains(&0));
    let max_move = moves.iter().max().unwrap();
    let words = || [&claim.g0].into_iter().chain(&claim.g1);
    let periodic_from = words().map(|word| evaluate(word.loop_start())).max().unwrap() + max_move;
    let period = words().map(|word| evaluate(word.period())).max().unwrap();
    let heap_count = (periodic_from + 2 * period + max_move) as usize;
    let strips = compute_plain_strips(&moves, claim.pass_rule, heap_count);
    for (word, expected) in words().zip(&strips) {
        assert_eq!(&expand_word(word, point, heap_count), expected, "{claim:?} at {point:?}");
    }
    for (equation, cases) in &theorem.verdict().0 {
        let failures = match equation.mark {
            Mark::Mismatch(strip) => compute_plain_mismatches(&strips[strip as usize], &moves),
            Mark::PassMatters => compute_plain_pass_matters(&strips[1], &moves),
        };
        let failures_end = failures.last().map_or(0, |last| last + 1);
        let matching: Vec<_> = (cases.iter())
            .filter(|case| case.constraints.iter().all(|form| form.evaluate(point) >= 0))
            .collect();
        assert_eq!(matching.len(), 1, "{cases:?} at {point:?}");
        let is_true = match matching[0].validity {
            RegionValidity::Always => failures.is_empty(),
            RegionValidity::From { threshold, is_least: true } => {
                failures_end == evaluate(threshold) && failures_end > 0
            }
            RegionValidity::From { threshold, .. } => failures_end <= evaluate(threshold),
            RegionValidity::FailsForever => failures_end > periodic_from,
            RegionValidity::Undecided => true,
        };
        assert!(is_true, "({}) {cases:?} at {point:?} of {claim:?}", equation.number);
    }
}

/// Returns the points within `radius` of `centre` in each parameter.
fn list_points_near(centre: &Bindings, radius: u64) -> Vec<Bindings> {
    centre.iter().fold(vec![Bindings::new()], |points, (&parameter, &value)| {
        let values = value.saturating_sub(radius)..=value + radius;
        let extend = |point: &Bindings, value| {
            point.clone().into_iter().chain([(parameter, value)]).collect()
        };
        points
            .iter()
            .flat_map(|point| values.clone().map(move |value| extend(point, value)))
            .collect()
    })
}

/// Compares `theorem` with the plain loop at its own point, inside its region, on each wall and in
/// each case of the verdict, as far as these have points within `radius`.
fn assert_true_near_sample(theorem: &RegionTheorem, radius: u64) {
    let (claim, centre) = (theorem.claim(), &theorem.sample().point);
    let mut points = list_points_near(centre, radius);
    points.retain(|point| claim.contains(point));
    let mut selected = BTreeSet::from([centre]);
    selected.extend(points.iter().step_by(points.len().div_ceil(4)));
    for wall in &claim.constraints {
        let mut on_wall = points.iter().filter(|point| wall.evaluate(point) == 0);
        selected.extend([on_wall.next(), on_wall.next_back()].into_iter().flatten());
    }
    for case in theorem.verdict().0.iter().flat_map(|entry| &entry.1) {
        let is_in_case =
            |point: &&Bindings| case.constraints.iter().all(|form| form.evaluate(point) >= 0);
        selected.extend(points.iter().rfind(is_in_case));
    }
    selected.into_iter().for_each(|point| assert_true_at(theorem, point));
}

/// Returns an integer point that violates only constraint `index`, by enumerating all parameters but
/// the last in `-2..=max_value`, and solving for the last.
fn find_witness(claim: &RegionClaim, index: usize, max_value: i64) -> Option<Vec<i64>> {
    let mut forms = claim.constraints.clone();
    forms[index] = -forms[index] - 1.into();
    let to_row = |form: &Form| {
        (Vec::from_iter(claim.parameters.iter().map(|&p| form.coefficient(p))), form.constant())
    };
    let rows: Vec<_> = forms.iter().map(to_row).collect();
    let (last_index, base) = (claim.parameters.len() - 1, max_value + 3);
    (0..base.pow(last_index as u32)).find_map(|code| {
        let mut point =
            Vec::from_iter((0..last_index).map(|digit| code / base.pow(digit as u32) % base - 2));
        let (mut low, mut high) = (-2, i64::MAX);
        for (coefficients, constant) in &rows {
            let rest = constant + point.iter().zip(coefficients).map(|(x, k)| x * k).sum::<i64>();
            match coefficients[last_index] {
                0 if rest < 0 => return None,
                0 => {}
                k @ 1.. => low = low.max(-rest.div_euclid(k)),
                k => high = high.min(rest.div_euclid(-k)),
            }
        }
        point.push(low);
        (low <= high).then_some(point)
    })
}

fn assert_witnesses_exist(claim: &RegionClaim) {
    for index in 0..claim.constraints.len() {
        let witness = [10, 40, 200].into_iter().find_map(|max| find_witness(claim, index, max));
        assert!(witness.is_some(), "constraint {index} of {:?} is redundant", claim.constraints);
    }
}

/// Returns the constraints that the text of `theorem` states.
fn read_stated_constraints(theorem: &RegionTheorem) -> String {
    let text = nimscope::export::region::text(theorem);
    let (_, rest) = text.split_once("Proved for ").unwrap();
    rest.split_once(" with ").unwrap().1.split_once(':').unwrap().0.into()
}

#[test]
fn thin_regions_have_a_witness_for_each_constraint() {
    // In each, some facet over the reals excludes no integer point.
    for set in [
        "{1, 4, 20}",
        "{1, 9, 18}",
        "{2, 3, 5}",
        "{2, 5, 22}",
        "{2, 13, 57}",
        "{8, 19, 28}",
        "{12, 22, 41}",
        "{12, 24, 25}",
        "{50, 100, 135}",
    ] {
        let theorem = derive_for_set(set, PassRule::Nonempty);
        assert_witnesses_exist(theorem.claim());
        assert_true_near_sample(&theorem, 3);
        assert!(nimscope::export::lean::generate_region_file(&theorem).is_ok(), "{set}");
    }
}

#[test]
fn equalities_eliminate_their_parameters_from_words_and_verdict() {
    let theorem = derive_for_set("2, 23, 48", PassRule::Nonempty);
    let claim = theorem.claim();
    assert_eq!(claim.g0.period().to_string(), "13a-1");
    let words = [&claim.g0, claim.g1.as_ref().unwrap()];
    let runs = words.iter().flat_map(|word| word.preperiod_runs.iter().chain(&word.loop_runs));
    let cases = theorem.verdict().0.iter().flat_map(|(_, cases)| cases);
    let case_constraints = cases.flat_map(|case| case.constraints.iter().copied());
    for form in runs.map(|run| run.length).chain(case_constraints) {
        assert!(!form.is_zero() && form.iter_terms().all(|(letter, _)| letter == 'a'), "{form}");
    }
    for a in 1..6 {
        assert_true_at(&theorem, &Bindings::from([('a', a), ('b', 12 * a - 1), ('c', 25 * a - 2)]));
    }
}

#[test]
fn additive_sets_get_a_region_inside_their_wall() {
    for (rule, expected) in [
        (PassRule::None, "c = a+b, a ≥ 1, b ≥ 5a, 6a ≥ b"),
        (PassRule::Nonempty, "b = 6a, c = 7a, a ≥ 1"),
    ] {
        let theorem = derive_for_set("{2, 12, 14}", rule);
        assert_eq!(read_stated_constraints(&theorem), expected);
        assert!(theorem.claim().get_word(rule.main_strip()).is_some());
        assert_true_near_sample(&theorem, 8);
        assert!(nimscope::export::lean::generate_region_file(&theorem).is_ok());
    }
    // Off the wall, the word holds for this game alone.
    let theorem = derive_for_set("{1, 2, 3}", PassRule::Nonempty);
    assert_eq!(read_stated_constraints(&theorem), "b = 2a, c = 3a, a ≥ 1");
    assert_true_near_sample(&theorem, 6);
    let question = create_question("{13, 60, 73}", &[], PassRule::None).unwrap();
    assert!(matches!(derive_region(&question), Err(RegionError::NoAdditiveLoop(_))));
}

#[test]
fn purely_periodic_regions_match_known_theorems() {
    for (set, constraints, word) in [
        ("{100, 130, 171}", ["a-1", "b-a", "c-b", "2a-c"], "0^(a) 1^(a) 2^(c-a)"),
        ("{100, 171, 242}", ["a-1", "2a-b", "c-2a", "a+b-c"], "0^(a) 1^(a) 2^(a) 3^(c-2a)"),
    ] {
        let theorem = derive_for_set(set, PassRule::None);
        let claim = theorem.claim();
        assert_eq!(format_forms(&claim.constraints), constraints.map(String::from).into());
        assert_eq!(claim.g0.preperiod_runs, []);
        assert_eq!(format_runs(&claim.g0.loop_runs), word);
        assert_eq!(claim.g0.period().to_string(), "a+c");
        assert_eq!(claim.g1, None);
    }
}

#[test]
fn region_with_preperiod_has_three_walls_and_1040_small_points() {
    let theorem = derive_for_set("{37, 101, 164}", PassRule::None);
    let RegionClaim { constraints, g0, .. } = theorem.claim();
    assert_eq!(
        format_forms(constraints),
        ["a-1", "c-4a", "2b-a-c", "4a+c-3b"].map(String::from).into()
    );
    assert_eq!((g0.preperiod_runs.len(), g0.loop_runs.len()), (9, 9));
    assert_eq!([g0.loop_start().to_string(), g0.period().to_string()], ["2b", "a+c"]);
    let triples = (1..=30)
        .flat_map(|a| (2 * a..=3 * a).flat_map(move |b| (4 * a..=5 * a).map(move |c| [a, b, c])));
    let points = triples.map(|triple| ('a'..).zip(triple).collect::<Bindings>());
    let points: Vec<_> = points.filter(|point| theorem.claim().contains(point)).collect();
    assert_eq!(points.len(), 1040);
    points.iter().for_each(|point| assert_true_at(&theorem, point));
}

#[test]
fn checker_refuses_each_dropped_constraint_and_each_changed_run() {
    for rule in PassRule::ALL {
        let theorem = derive_for_set("{37, 101, 164}", rule);
        let claim = theorem.claim();
        assert_eq!(find_refusal(&theorem, claim.clone()), None);
        let certificate = find_certificate(claim, theorem.sample()).unwrap();
        for index in 0..claim.constraints.len() {
            let mut changed = claim.clone();
            changed.constraints.remove(index);
            assert!(check_region(changed.clone(), &certificate).is_err());
            assert!(matches!(find_refusal(&theorem, changed), Some(RegionRefusal::Unproved(_))));
        }
        let word = claim.get_word(rule.main_strip()).unwrap();
        let changes: [fn(&mut AffineRun); 3] = [
            |run| run.value += 1,
            |run| run.length = run.length + 1.into(),
            |run| run.length = run.length + 'a'.into(),
        ];
        for index in 0..word.preperiod_runs.len() + word.loop_runs.len() {
            for change in changes {
                let mut changed = claim.clone();
                let word = changed.g1.as_mut().unwrap_or(&mut changed.g0);
                change(
                    word.preperiod_runs.iter_mut().chain(&mut word.loop_runs).nth(index).unwrap(),
                );
                assert!(find_refusal(&theorem, changed).is_some(), "{rule}, run {index}");
            }
        }
    }
}

#[test]
fn checker_refuses_malformed_claims() {
    let theorem = derive_for_set("{37, 101, 164}", PassRule::Nonempty);
    let changes: [fn(&mut RegionClaim); 8] = [
        |claim| claim.pass_rule = PassRule::Movable,
        |claim| claim.pass_rule = PassRule::None,
        |claim| claim.moves.clear(),
        |claim| claim.moves.push('z'.into()),
        |claim| claim.constraints.push((-1).into()),
        |claim| claim.g0.loop_runs.clear(),
        |claim| claim.g0.loop_runs = vec![AffineRun { value: 0, length: 0.into() }],
        |claim| claim.g0.loop_runs[0].length = i64::MAX.into(),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let mut claim = theorem.claim().clone();
        change(&mut claim);
        assert!(find_refusal(&theorem, claim).is_some(), "change {index}");
    }
}

#[test]
fn multipliers_exist_only_for_implied_forms() {
    let theorem = derive_for_set("{37, 101, 164}", PassRule::None);
    let [a, b, c] = ['a', 'b', 'c'].map(Form::from);
    for form in [b - a, a * 5 - c, b - 2.into(), 0.into()] {
        let multipliers = theorem.find_multipliers(form).unwrap();
        let terms = theorem.claim().constraints.iter().zip(multipliers.weights);
        let sum: Form = terms.map(|(&constraint, weight)| constraint * weight as i64).sum();
        assert_eq!(sum + (multipliers.slack as i64).into(), form * multipliers.denominator as i64);
    }
    for form in [a - b, c - a * 4 - 1.into(), 'z'.into(), (-1).into()] {
        assert_eq!(theorem.find_multipliers(form), None, "{form}");
    }
}

#[test]
fn families_keep_their_parameters() {
    for (family, bindings, moves) in [
        ("{a, 2a, c}", &[('a', 7), ('c', 31)][..], &["a", "2a", "c"][..]),
        ("{2, 4n, 4n+2}", &[('n', 3), ('z', 1)], &["2", "4n", "4n+2"]),
        ("{m, m+k, 2(m+k)-1}", &[('k', 0), ('m', 9)], &["m", "k+m", "2k+2m-1"]),
        ("{a, 2a, ..., 4a, b}", &[('a', 5), ('b', 23)], &["a", "2a", "3a", "4a", "b"]),
        ("{x..x+2}", &[('x', 8)], &["x", "x+1", "x+2"]),
    ] {
        for rule in PassRule::ALL {
            let question = create_question(family, bindings, rule).unwrap();
            assert_eq!(question.moves.iter().map(Form::to_string).collect::<Vec<_>>(), moves);
            assert_true_near_sample(&derive_region(&question).unwrap(), 6);
        }
    }
}

#[test]
fn errors_name_their_cause() {
    let bindings = [('a', 4), ('b', 6)];
    for (family, item) in [
        ("{a, ab}", "ab"),
        ("{a^2, b}", "a^2"),
        ("{2^a, b}", "2^a"),
        ("{a/2, b}", "a/2"),
        ("{12/a, b}", "12/a"),
        ("{a..b}", "a..b"),
        ("{(a-4)(b-6)+1}", "(a-4)(b-6)+1"),
    ] {
        let result = create_question(family, &bindings, PassRule::None);
        assert_eq!(result, Err(RegionError::NotLinear(item.into())));
    }
    let find_error = |family| create_question(family, &bindings, PassRule::None).unwrap_err();
    assert_eq!(find_error("{1..9}"), RegionError::TooManyParameters(9));
    assert_eq!(find_error("{a, 10^12}"), RegionError::CoefficientTooLarge);
    assert!(matches!(find_error("{a-b}"), RegionError::InvalidGame(_)));
    let question = create_question("{1, 100000}", &[], PassRule::None).unwrap();
    assert!(matches!(derive_region(&question), Err(RegionError::NoLoop(_))));
}

#[test]
fn g0_is_stated_alone_where_g1_does_not_repeat() {
    let question = create_question("{a, b, a+b}", &[('a', 100), ('b', 130)], PassRule::Nonempty);
    let theorem = derive_region(&question.unwrap()).unwrap();
    assert_eq!(theorem.claim().get_word(Strip::G1), None);
    assert!(theorem.verdict().0.iter().map(|entry| entry.0.number).eq([35]));
    assert_true_near_sample(&theorem, 4);
}

#[test]
fn scaling_the_moves_keeps_the_claim() {
    let scaled = derive_for_set("{37*10^12, 101*10^12, 164*10^12}", PassRule::Movable);
    assert_eq!(scaled.claim(), derive_for_set("{37, 101, 164}", PassRule::Movable).claim());
}

#[test]
fn verdict_separates_a_wall_on_which_it_differs() {
    let theorem = derive_for_set("{26, 96, 195}", PassRule::None);
    let create_form = |sign: i64, constant: i64| json!({"constant": constant, "coefficients": {"a": 4 * sign, "b": sign, "c": -sign}});
    let cases = json!([
        {"constraints": [create_form(1, -1)], "kind": "fails_forever"},
        {"constraints": [create_form(-1, 0)], "kind": "always"},
    ]);
    assert_eq!(json!(theorem.verdict()), json!({"35": {"kind": "cases", "cases": cases}}));
    let text = nimscope::export::region::text(&theorem);
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(text.contains("except that where c = 4a+b it holds for every x."), "{text}");
    assert_true_near_sample(&theorem, 3);
}

#[test]
fn sliced_derivation_yields_and_gives_the_same_theorem() {
    let question = create_question("{3, 65, 114}", &[], PassRule::Nonempty).unwrap();
    let mut derivation = RegionDerivation::new(question.clone());
    assert!(derivation.step().is_none());
    let sliced = std::iter::repeat_with(|| derivation.step()).flatten().next().unwrap().unwrap();
    let expected = derive_region(&question).unwrap();
    assert_eq!((sliced.claim(), sliced.verdict()), (expected.claim(), expected.verdict()));
}

proptest! {
    #![proptest_config(create_seeded_config(21, 60))]

    #[test]
    fn theorems_match_the_plain_loop_inside_and_on_walls(
        moves in prop::collection::btree_set(1..50u64, 1..=4),
        rule in prop::sample::select(&PassRule::ALL[..]),
    ) {
        let set = format_set(&Vec::from_iter(moves));
        let result = derive_region(&create_question(&set, &[], rule).unwrap());
        prop_assume!(!matches!(result, Err(RegionError::NoLoop(_) | RegionError::NoAdditiveLoop(_))));
        let theorem = result.unwrap();
        assert_true_near_sample(&theorem, 3);
        assert_witnesses_exist(theorem.claim());
        for index in 0..theorem.claim().constraints.len() {
            let mut claim = theorem.claim().clone();
            claim.constraints.remove(index);
            prop_assert!(find_refusal(&theorem, claim).is_some(), "constraint {index} is redundant");
        }
    }
}
