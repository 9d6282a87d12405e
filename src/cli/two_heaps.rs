//! `nimscope two-heaps`

use super::game::{GameArgs, parse_number_argument};
use super::output::{self, OutputArgs};
use super::search::create_progress_bar;
use anyhow::Result;
use nimscope::export::csv;
use nimscope::theory::TwoHeaps;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Both heaps run from 0 to N − 1; N is at most 4000
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = parse_number_argument, allow_negative_numbers = true)]
    size: u64,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> Result<()> {
    let bar = create_progress_bar("Computing the grid", 100);
    let report_progress = move |fraction| bar.set_position((fraction * 100.0) as u64);
    let grid = TwoHeaps::with_progress(args.game.build_game()?, args.size, report_progress)?;
    output::write(&args.output.path, |out| Ok(csv::two_heaps(&grid, out)?))
}
