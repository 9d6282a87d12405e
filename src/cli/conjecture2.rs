//! `nimscope conjecture2`

use super::output::{self, OutputArgs};
use anyhow::Result;
use nimscope::export::{conjectures, lean};

#[derive(clap::Args)]
pub struct Args {
    /// Print the proof as a file that Lean 4 checks
    #[arg(long)]
    lean: bool,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> Result<()> {
    let proof = if args.lean { lean::conjecture2() } else { conjectures::second_text() };
    output::write_line(&args.output.path, proof)
}
