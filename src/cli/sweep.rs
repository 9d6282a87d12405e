//! `nimscope sweep`

use super::search::{SearchArgs, create_progress_bar};
use super::{game::parse_number_argument, output};
use anyhow::{Result, ensure};
use nimscope::export::csv::{DIVIDES_COLUMNS, TRIPLE_HEADER, append_divides_cells, triple_row};
use nimscope::export::json::SweepJson;
use nimscope::theory::conjectures::{Checker, Counterexamples, Scope, Shard, Tally, Triple};
use rayon::prelude::*;
use std::{io::Write, path::PathBuf};

/// The number of `(s2, s3)` rows per batch: enough to occupy every thread, and few enough to buffer
/// as CSV.
const BATCH_ROW_COUNT: usize = 1024;

#[derive(clap::Args)]
pub struct Args {
    /// The largest move, from 3 to 10000
    #[arg(long, value_name = "N", value_parser = parse_max_move)]
    max: u64,
    /// Check only the near-additive sets, where Conjecture 1 is open: s2 > 2·s1 and 0 < 2·|s3−s1−s2| < s1
    #[arg(long)]
    only_open: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Write a row for each set to FILE or, in place of the summary, to stdout
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    csv: Option<PathBuf>,
    /// Write only the rows that refute Ward's conjecture, Conjecture 1 on the loop or Conjecture 2, and those with no loop found
    #[arg(long, requires = "csv")]
    only_counterexamples: bool,
    /// Take only the I-th of K even parts, for I from 1 to K
    #[arg(long, value_name = "I/K", default_value_t = Shard::WHOLE)]
    shard: Shard,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    fn get_scope(&self) -> Scope {
        if self.only_open { Scope::NearAdditive } else { Scope::All }
    }
}

fn parse_max_move(text: &str) -> Result<u64> {
    let max = parse_number_argument(text)?;
    ensure!(
        (3..=Triple::MAX).contains(&max),
        "the largest move must be from 3 to {}, but is {max}",
        Triple::MAX
    );
    Ok(max)
}

pub fn run(args: Args) -> Result<()> {
    let is_csv_on_stdout = args.csv.as_deref().is_some_and(output::is_stdout);
    ensure!(
        !(is_csv_on_stdout && args.json),
        "JSON and CSV cannot share stdout: give --csv a file"
    );
    rayon::ThreadPoolBuilder::new().num_threads(args.threads.unwrap_or(0).into()).build_global()?;
    let tally = match &args.csv {
        Some(path) => output::write(path, |out| run_sweep(&args, Some(out)))?,
        None => run_sweep(&args, None)?,
    };
    if is_csv_on_stdout {
        return Ok(());
    }
    if args.json {
        return output::print_json(&SweepJson::new(args.max, args.shard, args.get_scope(), tally));
    }
    output::print(format_summary(&args, tally))
}

fn run_sweep(args: &Args, mut csv: Option<&mut dyn Write>) -> Result<Tally> {
    let bar = create_progress_bar("Checking sets", args.shard.size(args.max));
    let scope = args.get_scope();
    let has_csv = csv.is_some();
    let check_row = |checker: &mut Checker, (s2, s3)| {
        let mut rows = String::new();
        let triples = args.shard.row(s2, s3).filter(|&triple| scope.contains(triple));
        let tallies = triples.map(|triple| {
            let finding = checker.check(triple);
            let tally = Tally::of(triple, finding);
            // A triple with no loop found may be a counterexample, so its row is kept.
            if has_csv
                && (!args.only_counterexamples
                    || finding.is_none()
                    || tally.has_new_counterexample())
            {
                triple_row(&mut rows, triple, finding);
                append_divides_cells(&mut rows, triple, finding);
                rows.push('\n');
            }
            tally
        });
        (tallies.sum::<Tally>(), rows)
    };
    csv.iter_mut().try_for_each(|out| writeln!(out, "{TRIPLE_HEADER}{DIVIDES_COLUMNS}"))?;
    let mut total = Tally::default();
    let mut pairs = (3..=args.max).flat_map(|s3| (2..s3).map(move |s2| (s2, s3))).peekable();
    while pairs.peek().is_some() {
        let batch: Vec<_> = pairs.by_ref().take(BATCH_ROW_COUNT).collect();
        let last_s3 = batch[batch.len() - 1].1;
        let results =
            batch.into_par_iter().map_init(|| Checker::new(args.search.limit()), check_row);
        for (tally, rows) in results.collect::<Vec<_>>() {
            total = total + tally;
            csv.iter_mut().try_for_each(|out| out.write_all(rows.as_bytes()))?;
        }
        // Progress includes the triples outside `scope`, as does the length of `bar`.
        bar.set_position(args.shard.size(last_s3 - 1));
    }
    Ok(total)
}

fn format_summary(args: &Args, tally: Tally) -> String {
    let noun = if args.only_open { "near-additive set" } else { "set" };
    let format_verdict =
        |counterexamples: Counterexamples, set_count: u64| match counterexamples.smallest {
            Some(triple) => {
                format!(
                    "false for {} of {set_count} {noun}s, the smallest {triple}",
                    counterexamples.count
                )
            }
            None if set_count == 0 => format!("not tested on any {noun}"),
            None => format!("no counterexample among {set_count} {noun}s"),
        };
    let shard_suffix =
        if args.shard == Shard::WHOLE { String::new() } else { format!(", shard {}", args.shard) };
    let solved_count = tally.sets - tally.not_found;
    let format_row = |name: &str, count: u64| format!("  {name:<32}{count:>12}");
    let (subject, set_counts) = match args.get_scope() {
        Scope::All => (
            "Sets",
            [format_row("sets", tally.sets), format_row("near-additive sets", tally.near_additive)]
                .join("\n"),
        ),
        Scope::NearAdditive => {
            ("Only the near-additive sets", format_row("near-additive sets", tally.sets))
        }
    };
    [
        format!("{subject} s1 < s2 < s3 ≤ {}{shard_suffix}, without the pass", args.max),
        set_counts,
        format_row("reverse-mex holds on the loop", tally.reverse_mex_on_loop),
        format_row("reverse-mex holds for every x", tally.reverse_mex_everywhere),
        format_row("condition (a) holds", tally.condition_a),
        format_row("no loop found", tally.not_found),
        format!(
            "\nConjecture 1, on the loop: {}",
            format_verdict(tally.against_loop_reading, solved_count)
        ),
        format!(
            "Conjecture 1, for every x: {}",
            format_verdict(tally.against_everywhere_reading, solved_count)
        ),
        format!("Conjecture 2, s3 = s1+s2:  {}", format_verdict(tally.against_sums, tally.sums)),
        format!("Ward's conjecture:         {}", format_verdict(tally.against_ward, tally.ward_set_count())),
        "\nA set is near-additive if s2 > 2·s1 and 0 < 2·|s3−s1−s2| < s1.".into(),
        "Conjecture 1 on the loop is proved for all other sets. For near-additive sets (a) implies reverse-mex,".into(),
        "and the converse is open: see `nimscope conjecture1`. Conjecture 2 is proved: see `nimscope conjecture2`.".into(),
        "Ward's conjecture is open: if s3 ≠ s1+s2, the period is the gcd of the sums of two moves that it divides.".into(),
    ]
    .join("\n")
}
