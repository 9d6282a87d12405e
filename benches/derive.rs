//! Times the derivation and checking of families, and the factorization of single games into
//! blocks.
//!
//! `cargo bench --bench derive -- SEED COUNT` sets the seed and the number of sampled families
//! (default 1,000).

#[path = "engine/sampler.rs"]
mod sampler;

use nimscope::game::{Bindings, Family, PassRule};
use nimscope::theory::derive::{Derivation, Question, Theorem};
use nimscope::theory::{Analysis, Blocks};
use sampler::SetSampler;
use std::time::{Duration, Instant};

/// Returns the theorem of `family` and `[total time, longest step time]`.
fn time_derivation(family: &str) -> (Theorem, [Duration; 2]) {
    let start = Instant::now();
    let question =
        Question::new(family.parse().unwrap(), 'n', &Bindings::new(), PassRule::Nonempty);
    let (mut derivation, mut longest) = (Derivation::new(question), Duration::ZERO);
    loop {
        let step = Instant::now();
        let theorem = derivation.step();
        longest = longest.max(step.elapsed());
        if let Some(theorem) = theorem {
            return (theorem, [start.elapsed(), longest]);
        }
    }
}

/// Returns the minimum total time and the minimum longest step time over five derivations.
fn measure_min_times(family: &str) -> [Duration; 2] {
    (0..5)
        .map(|_| time_derivation(family).1)
        .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])])
        .unwrap()
}

fn report_slowest(name: &str, families: impl Iterator<Item = String>) {
    let times = families.map(|family| measure_min_times(&family));
    let [total, step] = times.reduce(|a, b| [a[0].max(b[0]), a[1].max(b[1])]).unwrap();
    println!("{name:<40} {total:>10.1?} {step:>13.1?}");
}

/// Samples `family_count` families of `move_count` moves pn+q, and prints the percentage that is
/// proved for every residue class of n.
fn report_proved_percentage(move_count: usize, sampler: &mut SetSampler, family_count: usize) {
    let (mut times, mut longest, mut proved) = (Vec::new(), Duration::ZERO, 0);
    // Indices 1 to 6 are constant moves; each following group of 10 has one slope.
    let format_move = |&index: &u64| match index {
        ..=6 => index.to_string(),
        _ => format!("{}n{:+}", (index + 3) / 10, (index as i64 + 3) % 10 - 3),
    };
    while times.len() < family_count {
        let indices = sampler.sample_set(move_count, 46);
        if indices.len() == move_count && indices[move_count - 1] > 6 {
            let family = Vec::from_iter(indices.iter().map(format_move)).join(", ");
            let (theorem, [total, step]) = time_derivation(&family);
            match theorem.open.first() {
                Some(open) => println!("  {{{family}}}: {}", open.reason),
                None => proved += 1,
            }
            times.push(total);
            longest = longest.max(step);
        }
    }
    times.sort();
    let (percentage, median, slowest) = (
        100.0 * f64::from(proved) / family_count as f64,
        times[family_count / 2],
        times[family_count - 1],
    );
    println!(
        "{move_count} moves: {percentage:.1}% proved; median {median:.1?}, slowest {slowest:.1?}, longest step {longest:.1?}"
    );
}

fn main() {
    let mut numbers = std::env::args().filter_map(|argument| argument.parse().ok());
    let (mut sampler, family_count) =
        (SetSampler(numbers.next().unwrap_or(2605)), numbers.next().unwrap_or(1000));
    [3, 4].into_iter().for_each(|move_count| {
        report_proved_percentage(move_count, &mut sampler, family_count as usize)
    });

    println!("{:<40} {:>10} {:>13}", "derived and checked, or declined", "slowest", "longest step");
    let pairs = (2..=8).flat_map(|b| (1..b).map(move |a| format!("{a}, {b}, n")));
    report_slowest("{a, b, n}, a < b ≤ 8", pairs);
    let pairs = (1..=6).flat_map(|a| (1..=8).map(move |b| format!("{a}, n, n+{b}")));
    report_slowest("{a, n, n+b}, a ≤ 6, b ≤ 8", pairs);
    for family in [
        "{2, 4n, 4n+2}",
        "{1, 2n+1, 2n+2}",
        "{2, 4n, 4n+2, 8n}",
        "{8, 9, n}",
        "{9, 18n, 18n+9}",
        "{n, 2n+1, 3n+1}",
        "{100, 200n, 200n+100}",
        "{50, 77, n}",
        "{13, 24, 42, 53, n}",
    ] {
        report_slowest(family, [family.to_string()].into_iter());
    }

    println!("\nblocks of one game");
    for set in [
        "{3, 1000, 1003}",
        "{1, 8, 31, 38, 39}",
        "{2, 8, 25, 33}",
        "{13, 24, 42, 53, 66}",
        "{9, 18000, 18009}",
        "{500, 1001, 1501}",
        "{6, 23, 27, 44, 50}",
    ] {
        let game = set.parse::<Family>().unwrap().game(&Bindings::new(), PassRule::Nonempty);
        let analysis = Analysis::new(game.unwrap());
        let time_run = |_| {
            let start = Instant::now();
            std::hint::black_box(Blocks::of(&analysis));
            start.elapsed()
        };
        println!("{set:<40} {:>10.1?}", (0..5).map(time_run).min().unwrap());
    }
}
