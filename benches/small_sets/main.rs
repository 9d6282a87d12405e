//! Compares `analyze - --pass none --csv` with a plain loop, as whole processes and in CPU time.
//! Then it times the other interfaces on the first two samples.
//! An argument names another `nimscope` binary to measure.

mod plain;

use nimscope::game::{Game, PassRule, parse_literal_game};
use nimscope::theory::{Analysis, Limit, Summary};
use std::collections::BTreeSet;
use std::env;
use std::fs::{self, File};
use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const SEED: u64 = 20270109;
const RUN_COUNT: usize = 3;
/// Each sample is (max S at most, number of moves or `None` for any subset, number of sets).
const SAMPLES: [(u64, Option<usize>, usize); 11] = [
    (20, None, 200_000),
    (80, Some(3), 200_000),
    (14, None, 200_000),
    (26, None, 100_000),
    (40, Some(4), 100_000),
    (200, Some(3), 50_000),
    (500, Some(3), 20_000),
    (10, None, 400_000),
    (30, Some(3), 400_000),
    (2000, Some(3), 5000),
    (100, Some(5), 10_000),
];

fn generate_input(max_move: u64, move_count: Option<usize>, set_count: usize) -> String {
    let mut state = SEED;
    let mut draw_below = |end: u64| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) % end
    };
    let generate_line = |_| {
        let mut moves = BTreeSet::new();
        while moves.len() < move_count.unwrap_or(2) {
            match move_count {
                Some(_) => _ = moves.insert(1 + draw_below(max_move)),
                None => moves = (1..=max_move).filter(|_| draw_below(2) == 1).collect(),
            }
        }
        Vec::from_iter(moves.iter().map(u64::to_string)).join(" ") + "\n"
    };
    (0..set_count).map(generate_line).collect()
}

/// The user and system time of all finished child processes, from Linux's `/proc`.
fn read_child_cpu_seconds() -> f64 {
    const TICKS_PER_SECOND: f64 = 100.0;
    let stat = fs::read_to_string("/proc/self/stat").expect("this benchmark requires Linux");
    let fields = stat.rsplit(") ").next().unwrap().split(' ');
    fields.skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>()
        / TICKS_PER_SECOND
}

/// Returns the mean CPU seconds of `command`, and its output.
fn measure_command(command: &mut Command, directory: &Path) -> (f64, String) {
    let (start, output_path) = (read_child_cpu_seconds(), directory.join("output.csv"));
    for _ in 0..RUN_COUNT {
        command.stdin(File::open(directory.join("input.txt")).unwrap());
        assert!(command.stdout(File::create(&output_path).unwrap()).status().unwrap().success());
    }
    let seconds = (read_child_cpu_seconds() - start) / RUN_COUNT as f64;
    (seconds, fs::read_to_string(output_path).unwrap())
}

/// Returns the seconds that `analyze` takes for all sets of `input`, with the default pass rule.
fn measure_function<T>(input: &str, analyze: impl Fn(Game) -> T) -> f64 {
    let parse_line = |line: &str| parse_literal_game(line.as_bytes(), PassRule::Nonempty).unwrap();
    let (games, start) = (Vec::from_iter(input.lines().map(parse_line)), Instant::now());
    games.into_iter().for_each(|game| _ = black_box(analyze(game)));
    start.elapsed().as_secs_f64()
}

fn format_label(max_move: u64, move_count: Option<usize>) -> String {
    let kind = move_count.map_or("subsets".into(), |count| format!("{count} moves"));
    format!("{kind} up to {max_move:<4}")
}

fn main() {
    let argument = env::args().skip(1).find(|argument| argument != "--bench");
    if argument.as_deref() == Some("--plain") {
        return plain::run().unwrap();
    }
    let binary = argument.unwrap_or(env!("CARGO_BIN_EXE_nimscope").into());
    let directory = Path::new(env!("CARGO_TARGET_TMPDIR"));
    println!("Microseconds of CPU time per set: plain loop, nimscope, ratio");
    for (max_move, move_count, set_count) in SAMPLES {
        fs::write(directory.join("input.txt"), generate_input(max_move, move_count, set_count))
            .unwrap();
        let (plain_seconds, expected) =
            measure_command(Command::new(env::current_exe().unwrap()).arg("--plain"), directory);
        let arguments = ["analyze", "-", "--pass", "none", "--csv"];
        let (seconds, actual) = measure_command(Command::new(&binary).args(arguments), directory);
        assert_eq!(actual.lines().count(), 1 + set_count);
        for (row, expected) in actual.lines().skip(1).zip(expected.lines()) {
            assert!(row.starts_with(&format!("{expected},")), "{row} differs from {expected}");
        }
        let label = format_label(max_move, move_count);
        let [plain, nimscope] = [plain_seconds, seconds].map(|time| 1e6 * time / set_count as f64);
        println!("{label} {plain:8.2} {nimscope:8.2} {:6.1}", plain / nimscope);
    }
    println!("\nMicroseconds per set with the pass: --csv, --json, text, Summary, Analysis::new");
    for &(max_move, move_count, set_count) in &SAMPLES[..2] {
        let input = generate_input(max_move, move_count, set_count);
        fs::write(directory.join("input.txt"), &input).unwrap();
        let measure_format = |options: &[&str]| {
            measure_command(Command::new(&binary).args(["analyze", "-"]).args(options), directory).0
        };
        let times = [
            measure_format(&["--csv"]),
            measure_format(&["--json"]),
            measure_format(&[]),
            measure_function(&input, |game| Summary::from_small_game(&game, Limit::DEFAULT)),
            measure_function(&input, Analysis::new),
        ];
        let cells = times.map(|seconds| format!("{:8.2}", 1e6 * seconds / set_count as f64));
        println!("{} {}", format_label(max_move, move_count), cells.join(" "));
    }
}
