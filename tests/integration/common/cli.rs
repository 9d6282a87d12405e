//! Runs the `nimscope` binary.

use serde_json::Value;
use std::process::Command;

pub const BINARY_PATH: &str = env!("CARGO_BIN_EXE_nimscope");

/// Creates a `nimscope` command with the space-separated arguments `args`.
pub fn create_command(args: &str) -> Command {
    let mut command = Command::new(BINARY_PATH);
    command.args(args.split(' '));
    command
}

/// Runs `nimscope args`, asserts that it succeeds with an empty stderr, and returns its stdout.
#[track_caller]
pub fn capture_stdout(args: &str) -> String {
    let output = create_command(args).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{args}");
    assert!(output.status.success(), "{args}");
    String::from_utf8(output.stdout).unwrap()
}

/// Parses the result of [`capture_stdout`] as one JSON value.
#[track_caller]
pub fn capture_json(args: &str) -> Value {
    serde_json::from_str(&capture_stdout(args)).unwrap()
}
