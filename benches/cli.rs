//! Times each command as a whole process, at a typical input size and at ten times that size.

use std::process::{Command, Stdio};
use std::time::Instant;

/// Each case is a command with the placeholder `N`, and two values for `N`.
const CASES: &[(&str, [&str; 2])] = &[
    ("analyze 2,4n,4n+2 -p n=N", ["1000", "10000"]),
    ("analyze 7,n,n+11,2n+5 -p n=N", ["1000", "10000"]),
    ("analyze n,2n+1,3n+1 -p n=N", ["500", "1581"]),
    ("analyze 3,24,91,112,115 --limit N", ["2e7", "2e8"]),
    ("analyze a,b+10,c+20 --json -p a=1..10 -p b=1..10 -p c=1..N", ["10", "100"]),
    ("values 13,24,42,53,66 --count N", ["1e6", "1e7"]),
    ("plot 2,4n,4n+2 -o - -p n=N", ["50", "500"]),
    ("plot 1..n -o - -p n=N", ["25", "250"]),
    ("derive 3,N,n", ["7", "70"]),
    ("derive a,2an,2an+a --latex -p a=N", ["9", "90"]),
    ("sweep --threads 1 --max N", ["100", "215"]),
];

fn measure_min_milliseconds(command: &str) -> f64 {
    let time_run = |_| {
        let start = Instant::now();
        let mut nimscope = Command::new(env!("CARGO_BIN_EXE_nimscope"));
        let status = nimscope.args(command.split(' ')).stdout(Stdio::null()).status();
        assert!(status.is_ok_and(|status| status.success()), "{command} failed");
        start.elapsed().as_secs_f64() * 1000.0
    };
    (0..5).map(time_run).fold(f64::INFINITY, f64::min)
}

fn main() {
    println!("Best of 5 runs, in milliseconds");
    for (command, sizes) in CASES {
        let [typical, large] =
            sizes.map(|size| measure_min_milliseconds(&command.replace('N', size)));
        println!("{command:<60} N = {:<14} {typical:8.1} {large:8.1}", sizes.join(", "));
    }
}
