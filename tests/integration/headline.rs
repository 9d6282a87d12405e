//! The headline and the key of the Strips view, against the plain mex loop.

use crate::common::page::{open_link, read_slot, read_slot_text};
use crate::common::{
    compute_plain_cycle, compute_plain_mismatches, compute_plain_pass_matters,
    compute_plain_strips, format_set, generate_subsets,
};
use nimscope::game::PassRule;

const HEAP_COUNT: usize = 600;
const REVERSE_MEX: &str = "Reverse-mex (a value is also the mex of those one move above)";

fn read_headline(link: &str) -> String {
    read_slot_text(&open_link(link), "summary").replace(char::is_whitespace, " ")
}

/// Whether `marks` reach the second half of the reference strip, which is periodic.
fn is_recurring(marks: &[u64]) -> bool {
    marks.last().is_some_and(|&last| last > HEAP_COUNT as u64 / 2)
}

fn format_start(marks: &[u64], last_stated_heap: Option<u64>) -> String {
    let start = marks.last().unwrap() + 1;
    if last_stated_heap == Some(start) { "there".into() } else { format!("x = {start}") }
}

fn describe_mismatches(marks: &[u64], last_stated_heap: Option<u64>) -> String {
    match marks.len() {
        0 => "holds at every heap.".into(),
        _ if is_recurring(marks) => "fails again and again, for ever.".into(),
        count => format!(
            "holds from {} on, after {count} mismatch{}.",
            format_start(marks, last_stated_heap),
            if count == 1 { "" } else { "es" }
        ),
    }
}

fn compute_expected_headline(moves: &[u64], rule: PassRule, colour: &str) -> String {
    let [g0, g1] = compute_plain_strips(moves, rule, HEAP_COUNT);
    let has_pass = rule != PassRule::None;
    let cells = g1.iter().map(|&value| if colour == "value" { value } else { value.min(1) });
    let (start, period) = compute_plain_cycle(&Vec::from_iter(cells));
    let mut sentences = vec![format!(
        "{} {colour}s {} a loop of length {period}.",
        if has_pass { "With the pass, the" } else { "The" },
        if start == 0 {
            "repeat from the start, in".into()
        } else {
            format!("settle at x = {start} into")
        }
    )];
    let mut last_stated_heap = (colour == "value").then_some(start);
    if has_pass {
        let marks = compute_plain_pass_matters(&g1, moves);
        sentences.push(match marks.len() {
            0 => "The pass is never needed in the mex.".into(),
            _ if is_recurring(&marks) => {
                "The pass is needed in the mex again and again, for ever.".into()
            }
            _ => format!(
                "From {} on, the pass is never needed in the mex.",
                format_start(&marks, last_stated_heap)
            ),
        });
        last_stated_heap = marks.last().filter(|_| !is_recurring(&marks)).map(|last| last + 1);
    }
    let [g0_marks, g1_marks] = [g0, g1].map(|strip| compute_plain_mismatches(&strip, moves));
    sentences.push(format!("{REVERSE_MEX} {}", describe_mismatches(&g1_marks, last_stated_heap)));
    if has_pass && !g0_marks.is_empty() {
        sentences.push(format!("With no pass, it {}", describe_mismatches(&g0_marks, None)));
    }
    sentences.join(" ")
}

#[test]
fn headline_matches_reference() {
    let mut all_headlines = String::new();
    for moves in generate_subsets(8).filter(|moves| moves.len() <= 3) {
        for (key, rule) in [
            ("nonempty", PassRule::Nonempty),
            ("movable", PassRule::Movable),
            ("none", PassRule::None),
        ] {
            for colour in ["value", "outcome"] {
                let link = format!("#set={}&pass={key}&colour={colour}", format_set(&moves));
                let headline = read_headline(&link);
                assert_eq!(headline, compute_expected_headline(&moves, rule, colour), "{link}");
                all_headlines += &headline;
            }
        }
    }
    for phrase in ["From there", "From x", "mex again", "fails again", "every heap", "With no pass"]
    {
        assert!(all_headlines.contains(phrase), "{phrase}");
    }
}

#[test]
fn headline_of_unfinished_search_claims_only_checked_heaps() {
    let moves = [3, 24, 91, 112, 115];
    let headline = read_headline("#set=3,24,91,112,115&limit=2000").replace(',', "");
    assert!(headline.contains("no loop was found"), "{headline}");
    assert!(!headline.contains("never") && !headline.contains("for ever"), "{headline}");
    let numbers: Vec<u64> = headline.split(' ').filter_map(|word| word.parse().ok()).collect();
    let [g0, g1] = compute_plain_strips(&moves, PassRule::Nonempty, 2 * numbers[0] as usize);
    let marks = [
        compute_plain_pass_matters(&g1, &moves),
        compute_plain_mismatches(&g1, &moves),
        compute_plain_mismatches(&g0, &moves),
    ];
    // Each of the last three sentences has a number of marks, and a number of checked heaps.
    assert!(numbers.len() >= 7, "{headline}");
    for (counts, marks) in numbers[numbers.len() - 6..].chunks(2).zip(marks) {
        assert_eq!(counts[0], marks.partition_point(|&x| x < counts[1]) as u64, "{headline}");
    }
}

#[test]
fn key_lists_only_drawn_marks() {
    for (link, expected) in [
        ("#n=6", "preperiod loop bracket triangle circle"),
        ("#n=6&loop=off&mismatches=off", "preperiod bracket circle"),
        ("#n=6&colour=outcome", "preperiod loop"),
        ("#n=6&pass=none", "loop bracket"),
        ("#set=3,24,91,112,115&limit=2000", "triangle circle"),
    ] {
        let key = read_slot(&open_link(link), "inspector");
        let classes = ["preperiod", "loop", "bracket", "triangle", "circle"];
        let listed = classes.into_iter().filter(|class| key.contains(&format!("{class}\"")));
        assert_eq!(Vec::from_iter(listed).join(" "), expected, "{link}");
    }
}
