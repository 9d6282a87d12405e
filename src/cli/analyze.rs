//! `nimscope analyze`

use super::batch::{self, BatchOutput, Chunk, Request, Requests};
use super::game::{GameArgs, parse_number_argument};
use super::input::Column;
use super::parallel::Step;
use super::{output, search::SearchArgs};
use anyhow::{Result, ensure};
use nimscope::export::{games, json::AnalysisJson, report};
use nimscope::game::Bindings;
use nimscope::theory::{Analysis, Limit, Summary};
use std::iter;
use std::path::Path;

/// The maximum value of `--marks`.
const MAX_LISTED_MARKS: u64 = 1_000_000;
/// The CSV rows of small games are passed to the writer in chunks of about this size.
const CHUNK_BYTES: usize = 4096;
/// Enough for most lines of JSON without reallocation.
const JSON_LINE_BYTES: usize = 2048;

#[derive(clap::Args)]
#[command(after_help = "For many games, give - as GAME to read a set from each line of stdin, \
                        or give a letter a range, such as -p n=3..200.")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Read stdin as a table, and take the moves from these columns: names, or numbers from 1
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    columns: Vec<Column>,
    /// Print one JSON object; for many games, one on each line
    #[arg(long)]
    json: bool,
    /// Print CSV, with a row for each game
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// List up to N marks of each kind, and as many P-positions
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = parse_mark_count, conflicts_with = "csv", allow_negative_numbers = true)]
    marks: usize,
    #[command(flatten)]
    search: SearchArgs,
}

fn parse_mark_count(text: &str) -> Result<usize> {
    let count = parse_number_argument(text)?;
    ensure!(
        count <= MAX_LISTED_MARKS,
        "the mark count must be at most {MAX_LISTED_MARKS}, but is {count}"
    );
    Ok(count as usize)
}

pub fn run(args: Args) -> Result<()> {
    let parameters = Vec::from_iter(args.game.validate_params()?.iter().map(|param| param.name));
    if batch::is_batch(&args.game, &args.columns)? {
        return run_batch(args, parameters);
    }
    let analysis = args.search.analyze_member(&args.game.build_member()?);
    if args.json {
        return output::print_json(&AnalysisJson::new(&analysis, args.marks));
    }
    let header = if args.csv { games::header(&parameters) + "\n" } else { String::new() };
    output::print(
        header + &args.format_analysis(&analysis, &parameters, &args.game.collect_bindings()?)?,
    )
}

impl Args {
    /// Formats the result for one game, without a trailing newline. JSON is on a single line.
    fn format_analysis(
        &self,
        analysis: &Analysis,
        parameters: &[char],
        bindings: &Bindings,
    ) -> Result<String> {
        Ok(if self.json {
            let mut line = Vec::with_capacity(JSON_LINE_BYTES);
            serde_json::to_writer(&mut line, &AnalysisJson::new(analysis, self.marks))?;
            String::from_utf8(line)?
        } else if self.csv {
            super::search::warn_about_heap_bound(analysis);
            games::row(analysis, parameters, bindings)
        } else {
            report::text(analysis, self.search.limit(), self.marks)
        })
    }
}

/// Computes the CSV rows of the small games of `requests`, and leaves the other games pending.
fn compute_small_rows(
    requests: Requests,
    limit: Limit,
    parameters: Vec<char>,
) -> impl Iterator<Item = Step<Request, Result<Chunk>>> {
    let (mut requests, mut next_step) = (requests.fuse(), None);
    iter::from_fn(move || {
        if next_step.is_some() {
            return next_step.take();
        }
        let mut chunk = Chunk { text: Vec::new(), result_count: 0 };
        while chunk.text.len() < CHUNK_BYTES {
            match requests.next() {
                Some(Some(Ok(request))) => {
                    // A reference, since moving a summary costs a tenth as much as computing it.
                    let Some(summary) = &Summary::from_small_game(&request.game, limit) else {
                        next_step = Some(Step::Pending(request));
                        break;
                    };
                    if chunk.result_count == 0 {
                        chunk.text.reserve(CHUNK_BYTES + CHUNK_BYTES / 4);
                    }
                    let Request { game, bindings, .. } = &request;
                    games::append_row(&mut chunk.text, game, summary, &parameters, bindings);
                    chunk.text.push(b'\n');
                    chunk.result_count += 1;
                }
                Some(Some(Err(error))) => {
                    next_step = Some(Step::Done(Err(error)));
                    break;
                }
                Some(None) if chunk.result_count == 0 => {}
                Some(None) | None => break,
            }
        }
        if chunk.result_count > 0 { Some(Step::Done(Ok(chunk))) } else { next_step.take() }
    })
}

fn run_batch(args: Args, parameters: Vec<char>) -> Result<()> {
    let requests = Requests::new(&args.game, &args.columns)?;
    let output = BatchOutput {
        path: Path::new("-"),
        header: args.csv.then(|| games::header(&parameters)),
        // Text reports are separated by a blank line.
        separator: if args.json || args.csv { "" } else { "\n" },
        failure_description: "sets could not be analysed",
    };
    let steps: Box<dyn Iterator<Item = _> + Send> = if args.csv {
        Box::new(compute_small_rows(requests, args.search.limit(), parameters.clone()))
    } else {
        let to_step = |request: Result<Request>| {
            request.map_or_else(|error| Step::Done(Err(error)), Step::Pending)
        };
        Box::new(requests.flatten().map(to_step))
    };
    let process_request = move |Request { game, family, bindings }| {
        let analysis = args.search.analyze_without_progress(game, family.as_deref(), &bindings);
        args.format_analysis(&analysis, &parameters, &bindings).map(Chunk::from_result)
    };
    output.write_results(steps, process_request)
}
