//! The share of random games that get a region, and the time to derive it:
//! `cargo bench --no-default-features --bench region`.

use nimscope::game::{Bindings, Family, PassRule};
use nimscope::theory::region::{
    Form, RegionDerivation, RegionError, RegionQuestion, RegionTheorem,
};
use std::collections::BTreeSet;
use std::time::{Duration, Instant};

const GAME_COUNT: usize = 1000;
const MAX_MOVE: u64 = 200;

/// Returns `GAME_COUNT` uniformly random sets of `move_count` moves, the same in every run.
fn generate_families(move_count: usize) -> Vec<Family> {
    let mut state = 21u64;
    let generate_family = |_| {
        let mut moves = BTreeSet::new();
        while moves.len() < move_count {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            moves.insert((state >> 33) % MAX_MOVE + 1);
        }
        format!("{moves:?}").parse().expect("a list of numbers is a set")
    };
    (0..GAME_COUNT).map(generate_family).collect()
}

fn get_percentile<T: Ord + Copy>(values: &mut [T], percent: usize) -> T {
    *values.select_nth_unstable((values.len() - 1) * percent / 100).1
}

/// Whether the constraints bound the sum of the parameters, so that the region has few games.
fn is_bounded(theorem: &RegionTheorem) -> bool {
    let sum: Form = theorem.claim().parameters.iter().map(|&parameter| parameter.into()).sum();
    theorem.find_multipliers(Form::from(1_000_000_000) - sum).is_some()
}

fn print_row(move_count: usize, pass_rule: PassRule) {
    let (mut times, mut slice_times, mut run_counts) = (Vec::new(), Vec::new(), Vec::new());
    let (mut unbounded_count, mut partial_count) = (0, 0);
    for family in generate_families(move_count) {
        let question = RegionQuestion::new(&family, &Bindings::new(), pass_rule);
        let mut derivation = RegionDerivation::new(question.expect("a plain set is linear"));
        let start = Instant::now();
        let result = loop {
            let slice_start = Instant::now();
            let result = derivation.step();
            slice_times.push(slice_start.elapsed());
            if let Some(result) = result {
                break result;
            }
        };
        times.push(start.elapsed());
        match result {
            Ok(theorem) => match theorem.claim().get_word(pass_rule.main_strip()) {
                Some(word) => {
                    run_counts.push(word.preperiod_runs.len() + word.loop_runs.len());
                    unbounded_count += usize::from(!is_bounded(&theorem));
                }
                None => partial_count += 1,
            },
            Err(RegionError::NoLoop(_) | RegionError::NoAdditiveLoop(_)) => {}
            Err(error) => eprintln!("{family}, {pass_rule}: {error}"),
        }
    }
    let to_percent = |count: usize| 100.0 * count as f64 / GAME_COUNT as f64;
    let to_millis = |time: Duration| time.as_secs_f64() * 1e3;
    println!(
        "| {move_count} | `{pass_rule}` | {:.1}% | {:.1}% | {:.1}% | {} | {:.2} ms | {:.0} ms | {:.1} ms |",
        to_percent(run_counts.len()),
        to_percent(unbounded_count),
        to_percent(partial_count),
        get_percentile(&mut run_counts, 50),
        to_millis(get_percentile(&mut times, 50)),
        to_millis(get_percentile(&mut times, 99)),
        to_millis(get_percentile(&mut slice_times, 99)),
    );
}

fn main() {
    println!(
        "| moves | pass | region | unbounded | only G(x,0) | median runs | median | 99th percentile | slice, 99th percentile |"
    );
    println!("|---|---|---:|---:|---:|---:|---:|---:|---:|");
    for move_count in [3, 4] {
        for pass_rule in [PassRule::None, PassRule::Nonempty, PassRule::Movable] {
            print_row(move_count, pass_rule);
        }
    }
}
