//! `nimscope values`

use super::game::{GameArgs, parse_number_argument};
use super::output::{self, OutputArgs};
use super::search::SearchArgs;
use anyhow::{Result, anyhow};
use nimscope::export::csv::{RangeError, Values};
use nimscope::theory::Limit;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The first heap, up to 10^18
    #[arg(long, value_name = "X", default_value_t = 0, value_parser = parse_number_argument, allow_negative_numbers = true)]
    from: u64,
    /// The number of heaps
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = parse_number_argument, allow_negative_numbers = true)]
    count: u64,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: Args) -> Result<()> {
    let member = args.game.build_member()?;
    let heaps = Values::heaps(args.from, args.count)?;
    let analysis = args.search.analyze_below(heaps.end, member);
    let values = Values::new(&analysis, args.from, args.count).map_err(|error| match error {
        RangeError::Unknown { known } => {
            match args.search.limit().find_further(analysis.game(), known) {
                Some(Limit(next_limit)) => {
                    anyhow!("{error}; --limit {next_limit} searches further")
                }
                None => anyhow!("{error}; that is as far as the search goes with these moves"),
            }
        }
        RangeError::TooFar => error.into(),
    })?;
    output::write(&args.output.path, |out| Ok(values.write(out)?))
}
