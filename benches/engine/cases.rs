//! The benchmark cases. The caller supplies the clock and the output, because wasm has neither.

use crate::sampler::SetSampler;
use crate::{memory, plain};
use nimscope::game::{Game, MAX_HEAP, PassRule, Strip};
use nimscope::theory::{Analysis, Limit, Mark, Search};
use std::hint::black_box;

type Family = (&'static str, fn(u64) -> [u64; 3]);

const FAMILIES: [Family; 9] = [
    ("{2, 4n, 4n+2}", |n| [2, 4 * n, 4 * n + 2]),
    ("{1, 2n, 2n+1}", |n| [1, 2 * n, 2 * n + 1]),
    ("{9, 18n, 18n+9}", |n| [9, 18 * n, 18 * n + 9]),
    ("{100, 200n, 200n+100}", |n| [100, 200 * n, 200 * n + 100]),
    ("{9, 18n+9, 18n+27}", |n| [9, 18 * n + 9, 18 * n + 27]),
    ("{100, 200n+100, 200n+500}", |n| [100, 200 * n + 100, 200 * n + 500]),
    ("{3, n, n+3}", |n| [3, n, n + 3]),
    ("{8, 9, n}", |n| [8, 9, n]),
    ("{n, 2n, 3n}", |n| [n, 2 * n, 3 * n]),
];

const LONG_GAMES: [&[u64]; 6] = [
    &[1, 26, 31, 56, 57],
    &[500, 1001, 1501],
    &[40, 160, 481, 641],
    &[13, 24, 42, 53, 66],
    &[12, 26, 29, 72, 75, 89, 101],
    &[17, 26, 57, 66, 83],
];

/// Runs all cases. `now` returns the time in seconds, and `print` outputs one line.
pub fn run_all(now: &dyn Fn() -> f64, print: &dyn Fn(&str)) {
    let bench = Bench { now, print };
    bench.measure_families();
    bench.measure_long_games();
    bench.measure_queries();
    bench.measure_steps();
}

struct Bench<'a> {
    now: &'a dyn Fn() -> f64,
    print: &'a dyn Fn(&str),
}

impl Bench<'_> {
    /// Returns the minimum time per call of each task in seconds, over 11 interleaved rounds. Each
    /// round repeats a task for 4 ms, because browser clocks have low resolution.
    fn measure_min_times<const N: usize>(&self, tasks: [&dyn Fn(); N]) -> [f64; N] {
        let mut min_times = [f64::INFINITY; N];
        for _ in 0..11 {
            for (min_time, task) in min_times.iter_mut().zip(tasks) {
                let (start, mut calls) = ((self.now)(), 0.0);
                while (self.now)() - start < 0.004 {
                    task();
                    calls += 1.0;
                }
                *min_time = min_time.min(((self.now)() - start) / calls);
            }
        }
        min_times
    }

    fn measure_families(&self) {
        (self.print)("Full analysis                 n = 1000   n = 10^12   ratio     peak");
        for (name, family) in FAMILIES {
            let [small, large] = [1000, 10u64.pow(12)].map(family);
            let (analysis, peak) = memory::measure_peak_bytes(|| analyse(&large, Limit::DEFAULT));
            assert!(has_loop(&analysis));
            let [small, large] = self
                .measure_min_times([&|| drop(analyse(&small, Limit::DEFAULT)), &|| {
                    drop(analyse(&large, Limit::DEFAULT))
                }]);
            let (ratio, peak) = (large / small, peak / 1000);
            let (small, large) = (small * 1e6, large * 1e6);
            (self.print)(&format!(
                "{name:27} {small:7.1} µs  {large:7.1} µs  {ratio:6.2}  {peak:4} kB"
            ));
        }
        let [tiny] = self.measure_min_times([&|| drop(analyse(&[2, 5, 7], Limit::DEFAULT))]);
        (self.print)(&format!("{:27} {:7.1} µs", "{2, 5, 7}", tiny * 1e6));
    }

    /// Compares the full analysis (loops, outcomes and marks) with a plain loop that only fills the
    /// same cells.
    fn measure_long_games(&self) {
        (self.print)(&format!(
            "\n{:32}     heaps  plain ms  analysis ms   ratio     peak",
            "Long games"
        ));
        let mut log_ratios = Vec::new();
        for moves in LONG_GAMES {
            let (analysis, peak) = memory::measure_peak_bytes(|| analyse(moves, Limit::DEFAULT));
            let heaps = plain::count_required_heaps(&analysis).expect("both strips have a loop");
            let fill = || black_box(plain::fill_strips(black_box(moves), heaps as usize));
            let last = Strip::BOTH.map(|strip| analysis.strip(strip).get(heaps - 1).unwrap());
            assert_eq!(fill().pop(), Some(last));
            let tasks: [&dyn Fn(); 2] =
                [&|| drop(fill()), &|| drop(analyse(moves, Limit::DEFAULT))];
            let [plain, full] = self.measure_min_times(tasks).map(|seconds| seconds * 1e3);
            let (name, ratio, peak) = (format_name(&analysis), plain / full, peak / 1000);
            (self.print)(&format!(
                "{name:32} {heaps:9} {plain:9.1} {full:12.2} {ratio:7.1} {peak:5} kB"
            ));
            log_ratios.push(ratio.ln());
        }
        let mean = (log_ratios.iter().sum::<f64>() / log_ratios.len() as f64).exp();
        (self.print)(&format!("{:65} {mean:7.1}", "geometric mean"));
    }

    fn measure_queries(&self) {
        (self.print)(
            "\nQueries                        16,000 columns  next + previous mark  values_from",
        );
        let n = 10u64.pow(12);
        let cases: [(&[u64], u64); 4] = [
            (LONG_GAMES[3], 8_000_000),
            (LONG_GAMES[3], MAX_HEAP),
            (&[2, 4 * n, 4 * n + 2], 20 * n),
            (&[9, 63, 81, 117], MAX_HEAP),
        ];
        for (moves, range) in cases {
            let analysis = analyse(moves, Limit::DEFAULT);
            let (strip, marks) =
                (analysis.strip(Strip::G1), analysis.marks(Mark::Mismatch(Strip::G1)));
            let edges: Vec<u64> = (0..=16_000).map(|column| column * (range / 16_001)).collect();
            let [tally, marks, values] = self.measure_min_times([
                &|| drop(black_box(strip.tally(&edges))),
                &|| {
                    edges
                        .iter()
                        .step_by(16)
                        .for_each(|&x| _ = black_box((marks.next(x), marks.previous(x))))
                },
                &|| {
                    _ = black_box(
                        strip.values_from(range / 2).take(100_000).map(u64::from).sum::<u64>(),
                    )
                },
            ]);
            let name = format!("{:.20} to {range:.0e}", format_name(&analysis));
            let (tally, marks, values) = (tally * 1e3, marks * 1e3, values * 1e4);
            (self.print)(&format!("{name:30} {tally:11.2} ms {marks:18.2} µs {values:9.1} ns"));
        }
    }

    /// Measures the step times of searches that run to the default limit.
    fn measure_steps(&self) {
        (self.print)(
            "\nTo the limit                         total  median step  longest step     peak",
        );
        let (n, mut sampler) = (10u64.pow(9), SetSampler(2605));
        let sets = [
            vec![3, 24, 91, 112, 115],
            vec![n, 2 * n + 1, 3 * n + 1],
            vec![n / 100 + 1, n * n / 10_000],
            sampler.sample_set(5, 1_000_000),
            sampler.sample_set(200, 100_000),
            sampler.sample_set(200, n * n / 1000),
        ];
        for moves in sets {
            let mut steps = Vec::new();
            let (analysis, peak) = memory::measure_peak_bytes(|| {
                let mut search = Search::new(build_game(&moves), Limit::DEFAULT);
                loop {
                    let start = (self.now)();
                    let analysis = search.step();
                    steps.push(((self.now)() - start) * 1e3);
                    if let Some(analysis) = analysis {
                        break analysis;
                    }
                }
            });
            steps.sort_by(f64::total_cmp);
            let (total, median, longest): (f64, _, _) =
                (steps.iter().sum(), steps[steps.len() / 2], steps[steps.len() - 1]);
            let (name, peak) = (format_name(&analysis), peak / 1_000_000);
            (self.print)(&format!(
                "{name:34.34} {total:4.0} ms {median:9.1} ms {longest:10.1} ms {peak:5} MB"
            ));
        }
    }
}

fn build_game(moves: &[u64]) -> Game {
    Game::new(moves.iter().copied(), PassRule::Nonempty).unwrap()
}

fn analyse(moves: &[u64], limit: Limit) -> Analysis {
    let mut search = Search::new(build_game(black_box(moves)), limit);
    black_box(std::iter::repeat_with(|| search.step()).flatten().next().unwrap())
}

fn has_loop(analysis: &Analysis) -> bool {
    analysis.strip(Strip::G1).cycle().is_some()
}

fn format_name(analysis: &Analysis) -> String {
    let (game, suffix) = (analysis.game(), if has_loop(analysis) { "" } else { " open" });
    match game.moves() {
        [min_move, _, _, _, _, .., max_move] => {
            format!("{} moves, {min_move}…{max_move:.0e}{suffix}", game.moves().len())
        }
        _ => format!("{game}{suffix}"),
    }
}
