//! Mutation tests: the checker must refute each corrupted claim.

use crate::common::create_seeded_config;
use crate::common::families::{derive_theorem, generate_family};
use nimscope::game::{PassRule, Strip};
use nimscope::theory::derive::{
    Band, BlockWord, Claim, Class, Clause, Defect, Factor, Power, Track, check,
};
use nimscope::theory::{Formula, Mark};
use proptest::prelude::*;

/// Asserts that the checker finds `mutant`, a variant of the true `claim`, false or malformed.
///
/// `Defect::TooLong` is no verdict. After it, the checker must refute the mutant at a single n
/// of its class at which it accepts `claim`.
#[track_caller]
fn assert_refuted(name: &str, mutant: &Claim, claim: &Claim) {
    let Err(refusal) = check(mutant.clone()) else { panic!("{name} is accepted: {mutant:?}") };
    let is_refuted_at = |member_index: u64| {
        let class =
            Class { modulus: 0, from: claim.class.from + member_index * claim.class.modulus };
        let check_member = |claim: &Claim| check(Claim { class, ..claim.clone() });
        check_member(mutant).is_err_and(|refusal| refusal.defect != Defect::TooLong)
            && check_member(claim).is_ok()
    };
    assert!(
        refusal.defect != Defect::TooLong || (0..8).any(is_refuted_at),
        "{name} gets no verdict: {refusal:?}"
    );
}

#[test]
fn multiple_of_least_period_is_refuted() {
    // G(x,0) of {n} is 0^n 1^n repeated. If the claimed period is 6n, a third of it is a period too.
    let mut claim = derive_theorem("{n}", PassRule::Nonempty).cases[0].claim().clone();
    let cycle = &mut claim.strips[Strip::G0].cycle;
    *cycle = [&cycle[..]; 3].concat();
    let refusal = check(claim).unwrap_err();
    assert_eq!(
        (refusal.clause, refusal.defect),
        (Clause::Part(Track::Values(Strip::G0), 3), Defect::False)
    );

    // G(x,0) of {1, 2n+1} has period 2, so the loop (01)^n has the right values but is not least.
    let mut claim = derive_theorem("{1, 2n+1}", PassRule::Nonempty).cases[0].claim().clone();
    for strip in Strip::BOTH {
        collect_powers(&mut claim.strips[strip].cycle)[0].copies = Formula::linear('n', 1, 0);
    }
    let refusal = check(claim).unwrap_err();
    assert!(
        matches!((refusal.clause, refusal.defect), (Clause::Period(_), Defect::False)),
        "{refusal:?}"
    );
}

fn collect_powers<'a>(factors: impl IntoIterator<Item = &'a mut Factor>) -> Vec<&'a mut Power> {
    let get_powers = |factor: &'a mut Factor| match factor {
        Factor::Power(power) => std::slice::from_mut(power),
        Factor::Band(band) => &mut band.powers[..],
    };
    factors.into_iter().flat_map(get_powers).collect()
}

#[test]
fn mutated_bands_are_refuted() {
    type Mutation = fn(&mut Band);
    let mutations: [(&str, Mutation); 8] = [
        ("one row added", |band| band.rows = band.rows.offset(1)),
        ("one row removed", |band| band.rows = band.rows.offset(-1)),
        ("doubled row count", |band| band.rows = band.rows.plus(1, band.rows)),
        ("flipped digit", |band| band.powers[0].word[0] ^= 1),
        ("incremented exponent", |band| band.powers[0].copies = band.powers[0].copies.offset(1)),
        ("incremented drift", |band| band.powers[0].drift += 1),
        ("no drift", |band| band.powers.iter_mut().for_each(|power| power.drift = 0)),
        ("rotated row", |band| band.powers.rotate_left(1)),
    ];
    for family in ["{n, 2n+1, 3n+1}", "{n, n+1, 2n+1}"] {
        let claim = derive_theorem(family, PassRule::Nonempty).case(99).unwrap().claim().clone();
        let mut mutant_count = 0;
        for (word, index) in (0..7).flat_map(|word| (0..60).map(move |index| (word, index))) {
            for (name, mutate) in mutations {
                let mut mutant = claim.clone();
                let BlockWord { preperiod, cycle } = match word {
                    0..2 => &mut mutant.strips[Strip::BOTH[word]],
                    2..4 => &mut mutant.outcomes[Strip::BOTH[word - 2]],
                    _ => &mut mutant.marks[Mark::ALL[word - 4]],
                };
                let Some(Factor::Band(band)) = preperiod.iter_mut().chain(cycle).nth(index) else {
                    break;
                };
                mutate(band);
                mutant_count += 1;
                if mutant != claim {
                    assert_refuted(name, &mutant, &claim);
                }
            }
        }
        assert!(mutant_count > 0);
    }
}

/// Returns named false variants of the true `claim`. `selector` selects the power, digit or mark
/// to change.
fn generate_mutants(claim: &Claim, strip: Strip, selector: usize) -> Vec<(&'static str, Claim)> {
    let mut mutants = Vec::new();
    let mut mutate = |name, change: &dyn Fn(&mut Claim)| {
        let mut mutant = claim.clone();
        change(&mut mutant);
        mutants.extend((mutant != *claim).then_some((name, mutant)));
    };
    fn select_power(word: &mut BlockWord, selector: usize) -> &mut Power {
        let mut candidates = collect_powers(word.preperiod.iter_mut().chain(&mut word.cycle));
        candidates.swap_remove(selector % candidates.len())
    }
    mutate("a changed digit", &|claim| {
        let word = &mut select_power(&mut claim.strips[strip], selector).word;
        let digit = selector % word.len();
        word[digit] ^= 1;
    });
    mutate("a changed exponent", &|claim| {
        let power = select_power(&mut claim.strips[strip], selector);
        power.copies = power.copies.offset(1);
    });
    mutate("a lowered threshold", &|claim| {
        if claim.class.from > claim.class.modulus {
            claim.class.from -= claim.class.modulus;
        }
    });
    mutate("a doubled period", &|claim| {
        if claim.strips[strip].has_least_period() {
            claim.strips[strip].cycle.extend_from_within(..);
        }
    });
    mutate("a changed outcome", &|claim| {
        select_power(&mut claim.outcomes[strip], selector).word[0] ^= 1
    });
    mutate("a loop that starts one cell late", &|claim| {
        let BlockWord { preperiod, cycle } = &mut claim.strips[strip];
        let Factor::Power(Power { word, copies, .. }) = cycle[0].clone() else { return };
        let create_power =
            |word: &[u8], copies| Factor::Power(Power { word: word.into(), copies, drift: 0 });
        let create_single_copy = |word: &[u8]| create_power(word, Formula::linear('n', 0, 1));
        let remainder = [create_single_copy(&word[1..]), create_power(&word, copies.offset(-1))];
        cycle.splice(
            ..1,
            remainder.into_iter().filter(|factor| !factor.powers()[0].word.is_empty()),
        );
        cycle.push(create_single_copy(&word[..1]));
        preperiod.push(create_single_copy(&word[..1]));
    });
    for mark in Mark::ALL {
        mutate("a dropped mark", &|claim| {
            let BlockWord { preperiod, cycle } = &mut claim.marks[mark];
            let digits = collect_powers(preperiod.iter_mut().chain(cycle))
                .into_iter()
                .flat_map(|power| &mut power.word);
            let mut ones: Vec<_> = digits.filter(|digit| **digit == 1).collect();
            if let Some(index) = selector.checked_rem(ones.len()) {
                *ones[index] = 0;
            }
        });
    }
    mutants
}

#[test]
fn refusal_names_failing_clause() {
    let claim = derive_theorem("{2,4n,4n+2}", PassRule::Nonempty).cases[0].claim().clone();
    for (name, mutant) in generate_mutants(&claim, Strip::G1, 3) {
        let refusal = check(mutant).unwrap_err();
        assert_ne!(refusal.defect, Defect::TooLong, "{name}");
        match name {
            "a lowered threshold" => {
                assert_eq!((refusal.class.modulus, refusal.class.from), (0, 2))
            }
            "a doubled period" => {
                assert_eq!(refusal.clause, Clause::Part(Track::Values(Strip::G1), 2))
            }
            "a loop that starts one cell late" => {
                assert_eq!(refusal.clause, Clause::Start(Track::Values(Strip::G1)))
            }
            "a dropped mark" => assert!(matches!(refusal.clause, Clause::Marks(_))),
            _ => assert_eq!(refusal.defect, Defect::False, "{name}"),
        }
    }
}

proptest! {
    #![proptest_config(create_seeded_config(1, 100))]

    #[test]
    fn random_claims_are_accepted_and_their_mutants_refuted((family, rule) in generate_family(), selector in 0..1000usize) {
        let theorem = derive_theorem(&family, rule);
        for claim in theorem.cases.iter().take(4).map(|case| case.claim()) {
            prop_assert!(check(claim.clone()).is_ok());
            for (name, mutant) in generate_mutants(claim, Strip::BOTH[selector / 500], selector) {
                assert_refuted(name, &mutant, claim);
            }
        }
    }
}
