//! `nimscope conjecture1`

use super::output::{self, OutputArgs};
use anyhow::Result;
use nimscope::export::{conjectures, lean};

#[derive(clap::Args)]
pub struct Args {
    /// Print the proofs as a file that Lean 4 checks
    #[arg(long, group = "format")]
    lean: bool,
    /// Print the results and their proofs as a short paper in LaTeX
    #[arg(long, group = "format")]
    latex: bool,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> Result<()> {
    let proof = if args.lean {
        lean::conjecture1()
    } else if args.latex {
        conjectures::conjecture1_paper()
    } else {
        conjectures::conjecture1_text()
    };
    output::write_line(&args.output.path, proof)
}
