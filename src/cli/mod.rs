//! The command-line interface: a thin layer over the library, with one module per command.

mod analyze;
mod atomic_write;
mod batch;
mod conjecture1;
mod conjecture2;
mod conjecture3;
mod derive;
mod game;
mod input;
mod output;
mod page;
mod parallel;
mod plot;
mod region;
mod render;
mod search;
mod serve;
mod sweep;
mod two_heaps;
mod values;

use clap::{Parser, Subcommand};
use std::{io, io::Write, process::ExitCode};

/// Grundy values, proved periods and derived formulas for subtraction games with a pass
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten, next_help_heading = "Options of serve, the default command")]
    serve: serve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the page on this computer and open it (the default)
    Serve(serve::Args),
    /// Write the page as one HTML file that works without a server
    Page(page::Args),
    /// Print the pre-periods, periods, P-positions and reverse-mex mismatches of one game or many
    Analyze(analyze::Args),
    /// Write a game's Grundy values as CSV
    Values(values::Args),
    /// Write the Grundy values of two heaps with one shared pass as CSV
    TwoHeaps(two_heaps::Args),
    /// Derive and check formulas for every n of a family
    Derive(derive::Args),
    /// Derive and check a theorem in several letters, for the region around a game
    Region(region::Args),
    /// Print what is proved of Conjecture 1, with the proofs
    Conjecture1(conjecture1::Args),
    /// Print the proof of Conjecture 2
    Conjecture2(conjecture2::Args),
    /// Decide Conjecture 3 for all a and n, clause by clause
    Conjecture3(conjecture3::Args),
    /// Test Conjectures 1 and 2, and Ward's, on every set of three moves up to a size
    Sweep(sweep::Args),
    /// Write the page's figure of a game as SVG, PNG or PDF
    Plot(plot::Args),
}

fn run(Cli { command, serve }: Cli) -> anyhow::Result<()> {
    match command.unwrap_or(Command::Serve(serve)) {
        Command::Analyze(args) => analyze::run(args),
        Command::Values(args) => values::run(args),
        Command::TwoHeaps(args) => two_heaps::run(args),
        Command::Derive(args) => derive::run(args),
        Command::Region(args) => region::run(args),
        Command::Conjecture1(args) => conjecture1::run(args),
        Command::Conjecture2(args) => conjecture2::run(args),
        Command::Conjecture3(args) => conjecture3::run(args),
        Command::Sweep(args) => sweep::run(args),
        Command::Plot(args) => plot::run(args),
        Command::Page(args) => page::run(args),
        Command::Serve(args) => serve::run(args),
    }
}

pub fn main() -> ExitCode {
    match run(Cli::parse()) {
        Err(error) if !is_broken_pipe(&error) => {
            // If stderr is closed too, only the exit status reports the error.
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Whether the reader closed the pipe early, as `head` does. That is not a failure.
fn is_broken_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
