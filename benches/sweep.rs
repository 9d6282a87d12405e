//! Compares the single-threaded sweep of Conjecture 1 with a plain mex loop and a doubling period
//! search.

use nimscope::theory::Limit;
use nimscope::theory::conjectures::{Checker, Tally};
use std::time::Instant;

/// Returns whether reverse-mex holds on the loop, whether it holds for every x, and whether
/// condition (a) holds. `values` is a reused buffer.
fn check_triple(values: &mut Vec<u8>, [s1, s2, s3]: [usize; 3]) -> [bool; 3] {
    let mex = |seen: u32| seen.trailing_ones() as u8;
    values.clear();
    let mut len = 4 * s3;
    let period = loop {
        for x in values.len()..len {
            let seen = |s| if x >= s { 1 << values[x - s] } else { 0 };
            values.push(mex(seen(s1) | seen(s2) | seen(s3)));
        }
        let last_window = &values[len - s3..];
        let is_period = |&period: &usize| {
            values[len - s3 - period..len - period].iter().zip(last_window).all(|(a, b)| a == b)
        };
        match (1..=len - s3).find(is_period) {
            Some(period) => break period,
            None => len *= 2,
        }
    };
    let preperiod =
        (0..len - period).rfind(|&x| values[x] != values[x + period]).map_or(0, |x| x + 1);
    let satisfies_reverse_mex = |x: usize| {
        values[x] == mex(1 << values[x + s1] | 1 << values[x + s2] | 1 << values[x + s3])
    };
    let on_loop = (preperiod..preperiod + period).all(satisfies_reverse_mex);
    let step_back = |w: usize| {
        if w >= preperiod + s1 {
            w - s1
        } else {
            preperiod + (w - preperiod + period - s1 % period) % period
        }
    };
    let satisfies_condition_a = |w: usize| {
        let earlier = std::iter::successors(Some(step_back(w)), |&w| Some(step_back(w)));
        let distance = 1 + earlier.take_while(|&w| values[w] != 0).count();
        distance < 4
            || distance % 2 == 1
            || (values[w + s3 - s1] != 0 && values[step_back(step_back(w)) + s3 - s1] == 0)
    };
    [
        on_loop,
        on_loop && (0..preperiod).all(satisfies_reverse_mex),
        (preperiod..preperiod + period).filter(|&w| values[w] == 0).all(satisfies_condition_a),
    ]
}

fn run_plain_sweep(max_s3: usize) -> [u64; 3] {
    let (mut values, mut counts) = (Vec::new(), [0; 3]);
    for s3 in 3..=max_s3 {
        for s2 in 2..s3 {
            for s1 in 1..s2 {
                let holds = check_triple(&mut values, [s1, s2, s3]);
                counts = [0, 1, 2].map(|i| counts[i] + u64::from(holds[i]));
            }
        }
    }
    counts
}

fn run_sweep(max_s3: usize) -> [u64; 3] {
    let mut checker = Checker::new(Limit::DEFAULT);
    let tally: Tally = (3..=max_s3 as u64).map(|s3| Tally::of_layer(&mut checker, s3)).sum();
    [tally.reverse_mex_on_loop, tally.reverse_mex_everywhere, tally.condition_a]
}

fn main() {
    println!("max S   plain loop   nimscope   ratio");
    for (max_s3, runs) in [(50, 9), (100, 3), (200, 1)] {
        let measure_min_time = |sweep: fn(usize) -> [u64; 3]| {
            let time_run = |_| {
                let start = Instant::now();
                let counts = sweep(max_s3);
                (start.elapsed(), counts)
            };
            (0..runs).map(time_run).min().unwrap()
        };
        let ((plain_time, expected), (nimscope_time, counts)) =
            (measure_min_time(run_plain_sweep), measure_min_time(run_sweep));
        assert_eq!(counts, expected);
        println!(
            "{max_s3:>5} {plain_time:>12.1?} {nimscope_time:>10.1?} {:>6.1}×",
            plain_time.div_duration_f64(nimscope_time)
        );
    }
}
