//! Runs a search to completion, with a progress bar on a terminal.

use super::game::{Member, parse_number_argument};
use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use nimscope::game::{Bindings, Family, Game};
use nimscope::theory::{Analysis, CaseCache, FamilySearch, Limit, Search};
use std::io::{self, Write};
use std::sync::Once;
use std::time::{Duration, Instant};

#[derive(clap::Args)]
pub struct SearchArgs {
    /// The most heaps to compute one by one in search of a loop, up to 2^40 [default: some seconds' work]
    #[arg(long, value_name = "HEAPS", value_parser = parse_limit)]
    limit: Option<u64>,
    /// Shared by the games of a batch.
    #[arg(skip)]
    case_cache: CaseCache,
}

impl SearchArgs {
    pub fn limit(&self) -> Limit {
        self.limit.map_or(Limit::DEFAULT, Limit)
    }

    /// Analyzes `member` by the engine or by a proved case of its family.
    pub fn analyze_member(&self, Member { game, family, bindings }: &Member) -> Analysis {
        run_with_progress(FamilySearch::new(game.clone(), family, bindings, self.limit()))
    }

    /// Analyzes `game` without a progress bar, for batches.
    pub fn analyze_without_progress(
        &self,
        game: Game,
        family: Option<&Family>,
        bindings: &Bindings,
    ) -> Analysis {
        let search = match family {
            Some(family) => {
                FamilySearch::new(game, family, bindings, self.limit()).with_cache(&self.case_cache)
            }
            None => Search::new(game, self.limit()).into(),
        };
        search.run_to_completion()
    }

    /// Analyzes `member` only as far as is needed for the heaps below `end`.
    pub fn analyze_below(&self, end: u64, Member { game, family, bindings }: Member) -> Analysis {
        run_with_progress(FamilySearch::below(end, game, &family, &bindings, self.limit()))
    }
}

fn run_with_progress(mut search: FamilySearch) -> Analysis {
    const PROGRESS_BAR_LENGTH: u64 = 1000;
    let (bar, start) =
        (create_progress_bar("Searching for the loop", PROGRESS_BAR_LENGTH), Instant::now());
    loop {
        if let Some(analysis) = search.step() {
            return analysis;
        }
        // Most searches finish immediately, and a bar would only flicker.
        if start.elapsed() > Duration::from_millis(200) {
            bar.set_position((search.progress() * PROGRESS_BAR_LENGTH as f64) as u64);
        }
    }
}

/// Explains on stderr why the CSV row of `analysis` has empty cells, if a loop ends past heap 10^18.
/// It does so at most once per run.
pub fn warn_about_heap_bound(analysis: &Analysis) {
    static WARNING: Once = Once::new();
    let is_past_bound =
        |&strip| analysis.is_strip_derived(strip) && analysis.strip(strip).cycle().is_none();
    if analysis.game().strips().iter().any(is_past_bound) {
        // A closed stderr must not abort the command.
        WARNING.call_once(|| {
            _ = writeln!(
                io::stderr(),
                "note: a loop of {} ends past heap 10^18, so the cells that depend on such a loop \
                 are empty; `nimscope derive` gives its formulas",
                analysis.game()
            );
        });
    }
}

/// Creates a bar on stderr that is drawn only on a terminal and is cleared on drop.
pub fn create_progress_bar(message: &'static str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}% {elapsed}");
    ProgressBar::new(length)
        .with_style(style.expect("the template is valid"))
        .with_message(message)
        .with_finish(ProgressFinish::AndClear)
}

fn parse_limit(text: &str) -> Result<u64> {
    let (limit, max_limit) = (parse_number_argument(text)?, Limit::MAX.0);
    ensure!(
        (1..=max_limit).contains(&limit),
        "the limit must be from 1 to {max_limit} heaps, but is {limit}"
    );
    Ok(limit)
}
