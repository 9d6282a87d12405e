//! Compares a whole `nimscope analyze` process with a plain mex loop that only fills the same
//! cells.
//!
//! The sets are pseudorandom; `cargo bench --bench analyze -- SEED` changes the seed.

#[path = "engine/plain.rs"]
mod plain;
#[path = "engine/sampler.rs"]
mod sampler;

use nimscope::game::{Game, PassRule};
use nimscope::theory::{Limit, Search};
use sampler::SetSampler;
use std::hint::black_box;
use std::ops::Range;
use std::process::{Command, Stdio};
use std::time::Instant;

/// Returns the minimum time of each task in milliseconds, over `rounds` interleaved rounds.
fn measure_min_times<const N: usize>(rounds: usize, tasks: [&dyn Fn(); N]) -> [f64; N] {
    let mut min_times = [f64::INFINITY; N];
    for _ in 0..rounds {
        for (min_time, task) in min_times.iter_mut().zip(tasks) {
            let start = Instant::now();
            task();
            *min_time = min_time.min(start.elapsed().as_secs_f64() * 1000.0);
        }
    }
    min_times
}

fn run_analyze(moves: &[u64]) {
    let set = Vec::from_iter(moves.iter().map(u64::to_string)).join(",");
    let mut nimscope = Command::new(env!("CARGO_BIN_EXE_nimscope"));
    let status = nimscope.args(["analyze", &set]).stdout(Stdio::null()).status();
    assert!(status.is_ok_and(|status| status.success()), "`nimscope analyze {set}` failed");
}

/// Samples sets until one has `move_count` moves and needs a number of heaps in `heap_range` to
/// prove its loops. Returns the moves and that number.
fn sample_game(
    sampler: &mut SetSampler,
    move_count: usize,
    heap_range: &Range<u64>,
) -> (Vec<u64>, u64) {
    loop {
        // Long periods occur in symmetric sets, in which max S − s is a move whenever s is.
        let half = sampler.sample_set(move_count / 2 + 1, if move_count == 3 { 8000 } else { 130 });
        let mirrored = half.iter().map(|s| half[half.len() - 1] - s).filter(|&s| s > 0);
        let game = Game::new(mirrored.chain(half.clone()), PassRule::Nonempty).unwrap();
        let (moves, mut search) = (game.moves().to_vec(), Search::new(game, Limit(heap_range.end)));
        let heap_count = plain::count_required_heaps(
            &std::iter::repeat_with(|| search.step()).flatten().next().unwrap(),
        );
        if let Some(heap_count) = heap_count
            && moves.len() == move_count
            && heap_range.contains(&heap_count)
        {
            return (moves, heap_count);
        }
    }
}

fn main() {
    let seed = std::env::args().find_map(|argument| argument.parse().ok());
    let mut sampler = SetSampler(seed.unwrap_or(14_321));
    for (title, heap_range, rounds, subtract_start_up) in [
        ("10^7 heaps or more", 10_000_000..100_000_000, 5, false),
        ("About 10^6 heaps, less start-up", 1_000_000..2_000_000, 30, true),
    ] {
        println!("\n{title:36}     heaps  plain ms  analyze ms  ratio");
        let ratios = [3, 3, 5, 5, 5, 5, 5, 5, 5, 5, 7, 7].map(|move_count| {
            let (moves, heaps) = sample_game(&mut sampler, move_count, &heap_range);
            let fill = || drop(black_box(plain::fill_strips(black_box(&moves), heaps as usize)));
            let [plain, start_up_ms, process_ms] =
                measure_min_times(rounds, [&fill, &|| run_analyze(&[1]), &|| run_analyze(&moves)]);
            let (name, analyze_ms) = (
                format!("{moves:?}"),
                if subtract_start_up { process_ms - start_up_ms } else { process_ms },
            );
            println!(
                "{name:36} {heaps:9} {plain:9.1} {analyze_ms:11.1} {:6.1}",
                plain / analyze_ms
            );
            plain / analyze_ms
        });
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!(
            "geometric mean {mean:.1}, least {:.1}",
            ratios.into_iter().fold(f64::MAX, f64::min)
        );
    }
}
