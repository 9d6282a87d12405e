//! Random unions of progressions, in common notations, parse to the same set or are rejected.

use crate::common::create_seeded_config;
use nimscope::game::{Bindings, Family, Game, PassRule};
use proptest::prelude::*;

const N: u64 = 7;

/// `term_count` moves in steps of `step`, starting `gap` above the previous run.
#[derive(Clone, Debug)]
struct Run {
    gap: u64,
    step: u64,
    term_count: usize,
    style: Style,
    /// Whether its last terms are written in n.
    is_symbolic: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    Listed,
    /// `1, 3, ..., 9, 11`. The fields count the terms before and after the ellipsis.
    Dots(usize, usize),
    /// `1..9`, or `1, 3..9` as in Haskell.
    Range,
}

fn generate_run() -> impl Strategy<Value = Run> {
    let dots = (1..4usize, 1..3usize).prop_map(|(before, after)| Style::Dots(before, after));
    let style = prop_oneof![1 => Just(Style::Listed), 4 => dots, 1 => Just(Style::Range)];
    (1..9u64, 1..5u64, 6..12usize, style, any::<bool>()).prop_map(
        |(gap, step, term_count, style, is_symbolic)| Run {
            gap,
            step,
            term_count,
            style,
            is_symbolic,
        },
    )
}

/// Formats the items of `run`. Its step may be implicit if it is 1 or equals `previous_step`.
fn format_run(run: &Run, moves: &[u64], previous_step: u64, dots: &str) -> Vec<String> {
    let format_end = |value: &u64| match *value as i64 - (run.step * N) as i64 {
        offset if run.is_symbolic => format!("{}n{offset:+}", run.step),
        _ => value.to_string(),
    };
    let last = format_end(&moves[moves.len() - 1]);
    match run.style {
        Style::Listed => moves.iter().map(u64::to_string).collect(),
        Style::Range if run.step == 1 => vec![format!("{}..{last}", moves[0])],
        Style::Range => vec![moves[0].to_string(), format!("{}..{last}", moves[1])],
        Style::Dots(before, after) => {
            let is_step_known = run.step == 1 || run.step == previous_step;
            let leading = &moves[..if is_step_known { before } else { before.max(2) }];
            let trailing = moves[moves.len() - after..].iter().map(format_end);
            leading.iter().map(u64::to_string).chain([dots.into()]).chain(trailing).collect()
        }
    }
}

fn parse_moves(text: &str) -> Option<Vec<u64>> {
    let family: Family = text.parse().ok()?;
    Some(family.game(&Bindings::from([('n', N)]), PassRule::Nonempty).ok()?.moves().to_vec())
}

proptest! {
    #![proptest_config(create_seeded_config(1, 3000))]

    #[test]
    fn union_of_progressions_parses_exactly_or_is_rejected(
        runs in prop::collection::vec(generate_run(), 1..4),
        dots in prop::sample::select(&["...", "…", r"\dots"][..]),
        separator in prop::sample::select(&[", ", "; ", " ", "\t", ",~"][..]),
        union_operator in prop::sample::select(&["", "", "", "} ∪ {", r"} \cup {", "} u {", "} + {", "}, {"][..]),
    ) {
        let (mut expected, mut lists, mut previous_step) = (Vec::new(), Vec::new(), 1);
        for run in &runs {
            let first = expected.last().unwrap_or(&0) + run.gap;
            let moves = Vec::from_iter((first..).step_by(run.step as usize).take(run.term_count));
            lists.push(format_run(run, &moves, previous_step, dots).join(separator));
            expected.extend(moves);
            // A run inherits a step only from an ellipsis within the same braces.
            previous_step = if union_operator.is_empty() && matches!(run.style, Style::Dots(..)) { run.step } else { 1 };
        }
        // A single move directly before `a, ..., b` is by definition the run's first term.
        let is_merged = |pair: &[Run]| {
            matches!(pair[0].style, Style::Listed | Style::Dots(_, 2)) && matches!(pair[1].style, Style::Dots(1, _))
        };
        if union_operator.is_empty() && runs.windows(2).any(is_merged) {
            return Ok(());
        }
        let text = format!("{{{}}}", lists.join(if union_operator.is_empty() { separator } else { union_operator }));
        let is_documented = union_operator.contains(['∪', '\\'])
            && runs.iter().all(|run| matches!(run.style, Style::Dots(2.., _)));
        match parse_moves(&text) {
            Some(moves) => prop_assert_eq!(&moves, &expected, "{}", text),
            None => prop_assert!(!is_documented, "{} was rejected", text),
        }

        let echo = Game::new(expected.clone(), PassRule::Nonempty).unwrap().format_echo().to_string();
        prop_assert_eq!(parse_moves(&echo), Some(expected), "{}", echo);
    }
}
