//! `nimscope region`

use super::game::{GameArgs, Member};
use super::output::{self, OutputArgs};
use anyhow::{Context, Result};
use nimscope::export::{json::RegionJson, lean, region};
use nimscope::theory::region::{RegionQuestion, derive_region};

#[derive(clap::Args)]
#[command(after_help = "A plain set gets the letters a, b, c, … for its ascending moves. \
                        A family keeps its own, and -p chooses the region.")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Print one JSON object
    #[arg(long, group = "format")]
    json: bool,
    /// Print the theorem as a LaTeX document
    #[arg(long, group = "format")]
    latex: bool,
    /// Print a file in which Lean 4 checks the theorem
    #[arg(long, group = "format")]
    lean: bool,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> Result<()> {
    let Member { family, bindings, .. } = args.game.build_member()?;
    let question = RegionQuestion::new(&family, &bindings, args.game.pass);
    if args.json {
        let text = match &question {
            Ok(question) => {
                serde_json::to_string_pretty(&RegionJson::new(question, &derive_region(question)))
            }
            Err(error) => {
                serde_json::to_string_pretty(&RegionJson::from_error(error, args.game.pass))
            }
        };
        return output::write_line(&args.output.path, text?);
    }
    let text = match question.and_then(|question| derive_region(&question)) {
        Ok(theorem) if args.latex => region::latex(&theorem),
        Ok(theorem) if args.lean => lean::generate_region_file(&theorem)?,
        Ok(theorem) => region::text(&theorem),
        Err(error) if args.latex || args.lean => {
            return Err(error).context("there is no region to export");
        }
        Err(error) => format!("No region: {error}."),
    };
    output::write_line(&args.output.path, text.trim_end())
}
