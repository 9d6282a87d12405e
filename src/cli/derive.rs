//! `nimscope derive`

use super::batch::{self, BatchOutput, Chunk};
use super::game::{GameArgs, Param};
use super::input::{self, Column, SetText};
use super::output::{self, OutputArgs};
use super::parallel::Step;
use anyhow::{Context, Result, bail, ensure};
use nimscope::export::{json::TheoremJson, lean::LeanFile, theorem};
use nimscope::game::{Bindings, Family};
use nimscope::theory::derive::{Question, Theorem, derive};
use std::io;

#[derive(clap::Args)]
#[command(after_help = "For many families, give - as GAME to read one from each line of stdin.")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Read stdin as a table, and take the moves from these columns: names, or numbers from 1
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    columns: Vec<Column>,
    /// Print every case and exception, however long
    #[arg(long, conflicts_with = "format")]
    full: bool,
    /// Print every case with the checker's proof of it
    #[arg(long, conflicts_with_all = ["json", "lean"])]
    proof: bool,
    /// Print one JSON object; for many families, one on each line
    #[arg(long, group = "format")]
    json: bool,
    /// Print the theorem as a LaTeX document; with --proof, its proof too
    #[arg(long, group = "format")]
    latex: bool,
    /// Print a file in which Lean 4 checks the theorem
    #[arg(long, group = "format")]
    lean: bool,
    /// If Lean would take too long over all cases, write the one that covers this value of the letter
    #[arg(long, requires = "lean", value_name = "N")]
    case: Option<u64>,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> Result<()> {
    if batch::is_batch(&args.game, &args.columns)? {
        return run_batch(args);
    }
    let theorem = args.derive_theorem(args.game.parse_family()?, &args.game.collect_bindings()?)?;
    let text = if args.json {
        serde_json::to_string_pretty(&TheoremJson::new(&theorem))?
    } else if args.lean {
        let file = LeanFile::new(&theorem, args.case)?;
        if !file.is_whole() {
            eprintln!("{} --case N chooses another.", file.scope());
        }
        file.source().trim_end().into()
    } else {
        args.format_theorem(&theorem)
    };
    output::write_line(&args.output.path, text)
}

impl Args {
    /// Derives `family` in the one parameter that `bindings` leave free.
    fn derive_theorem(&self, family: Family, bindings: &Bindings) -> Result<Theorem> {
        let free_parameters: Vec<_> =
            family.parameters().iter().filter(|letter| !bindings.contains_key(letter)).collect();
        let letter = match free_parameters[..] {
            [&letter] => letter,
            [] if bindings.is_empty() => {
                bail!("{family} has no letter to vary; `analyze` takes one game")
            }
            [] => bail!("every letter of {family} has a value: leave out the one that is to vary"),
            _ => {
                let other = free_parameters
                    .iter()
                    .find(|letter| ***letter != 'n')
                    .unwrap_or(&free_parameters[0]);
                bail!("only one letter of {family} can vary: fix the rest, as in --param {other}=2")
            }
        };
        Ok(derive(Question::new(family, letter, bindings, self.game.pass)))
    }

    /// Formats `theorem` as text or LaTeX.
    fn format_theorem(&self, theorem: &Theorem) -> String {
        match *self {
            Args { latex: true, proof: true, .. } => theorem::latex(theorem),
            Args { latex: true, .. } => theorem::latex_statement(theorem),
            Args { full: false, proof: false, .. } => theorem::brief(theorem),
            Args { proof, .. } => theorem::text(theorem, proof),
        }
    }

    /// Derives and formats the family of one input line. JSON is on a single line.
    fn derive_line(&self, text: &str, bindings: &Bindings) -> Result<String> {
        let (family, mut bindings) = (text.parse::<Family>()?, bindings.clone());
        bindings.retain(|name, _| family.parameters().contains(name));
        let theorem = self.derive_theorem(family, &bindings)?;
        Ok(match self.json {
            true => serde_json::to_string(&TheoremJson::new(&theorem))?,
            false => self.format_theorem(&theorem),
        })
    }
}

/// Derives each family of stdin. An invalid line is reported on stderr and has no result.
fn run_batch(args: Args) -> Result<()> {
    let mut bindings = Bindings::new();
    for Param { name, values, is_range } in args.game.validate_params()? {
        ensure!(!is_range, "{name} needs one value here: only analyze takes a range");
        bindings.insert(*name, *values.start());
    }
    ensure!(
        !args.latex && !args.lean,
        "--latex and --lean write a document for one family: give the family as GAME, not -"
    );
    // Any parameter may be free, so none marks the first line as a header.
    let parameters = ('A'..='ω').filter(|letter| letter.is_alphabetic()).collect();
    let sets = input::read_sets(io::stdin(), args.columns.clone(), parameters);
    let output = BatchOutput {
        path: &args.output.path.clone(),
        header: None,
        separator: if args.json { "" } else { "\n" },
        failure_description: "families are invalid",
    };
    output.write_results(sets.map(Step::Pending), move |set| {
        let SetText { location, text } = set?;
        args.derive_line(&text, &bindings).map(Chunk::from_result).context(location)
    })
}
