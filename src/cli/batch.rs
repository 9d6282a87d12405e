//! Batches: each set at every combination of its parameter values, and the output of the results.

use super::game::{GameArgs, Param, ensure_parameters_bound, warn_about_unmet_condition};
use super::input::{Column, Entry, FatalError, SetReader, SetText};
use super::output;
use super::parallel::{self, Step};
use anyhow::{Context, Error, Result, ensure};
use nimscope::game::{Bindings, Family, Game, PassRule};
use std::io::{self, Stdin, Write};
use std::iter;
use std::path::Path;
use std::sync::Arc;

/// Combinations that fail a condition cause a pause once in this many combinations.
const PAUSE_INTERVAL: usize = 1024;

/// The games in order, generated lazily. An item is `None` if the next one may take long, so that
/// the consumer does not hold results back meanwhile.
pub struct Requests {
    /// `None` unless the sets come from stdin.
    reader: Option<SetReader<Stdin>>,
    /// The remaining games of the current family.
    expansion: Option<Expansion>,
    params: Vec<Param>,
    pass: PassRule,
}

type Expansion = Box<dyn Iterator<Item = Option<Result<Request>>> + Send>;

/// One game, with the values of the parameters that yield it.
pub struct Request {
    pub game: Game,
    /// `None` for a literal set.
    pub family: Option<Arc<Family>>,
    pub bindings: Bindings,
}

impl From<Game> for Request {
    fn from(game: Game) -> Self {
        Self { game, family: None, bindings: Bindings::new() }
    }
}

fn reads_stdin(args: &GameArgs) -> bool {
    args.set_text() == "-"
}

/// Whether `args` use batch syntax (stdin or a range), regardless of the resulting game count.
pub fn is_batch(args: &GameArgs, columns: &[Column]) -> Result<bool> {
    ensure!(
        columns.is_empty() || reads_stdin(args),
        "--columns selects columns of stdin: give - as GAME"
    );
    Ok(reads_stdin(args) || args.validate_params()?.iter().any(|param| param.is_range))
}

impl Requests {
    /// The requests for `args`. An error common to all of them is returned once, immediately.
    pub fn new(args: &GameArgs, columns: &[Column]) -> Result<Self> {
        let (params, pass) = (args.validate_params()?.to_vec(), args.pass);
        let (reader, expansion) = if reads_stdin(args) {
            let parameters = params.iter().map(|param| param.name).collect();
            (Some(SetReader::new(io::stdin(), columns.to_vec(), parameters)), None)
        } else {
            (None, Some(expand_ranges(args.parse_bound_family()?, &params, pass, None)?))
        };
        Ok(Self { reader, expansion, params, pass })
    }

    /// The next item for any input. [`next`](Self::next) handles the most frequent one inline.
    fn read_request(&mut self) -> Option<Option<Result<Request>>> {
        loop {
            if let Some(request) = self.expansion.as_mut().and_then(Iterator::next) {
                return Some(request);
            }
            self.expansion = None;
            let request = match self.reader.as_mut()?.read_entry(Some(self.pass))? {
                Ok(Entry::Game(game)) => Ok(game.into()),
                Ok(Entry::Set(set)) => match self.expand_set(set) {
                    Ok(expansion) => {
                        self.expansion = Some(expansion);
                        continue;
                    }
                    Err(error) => Err(error),
                },
                Ok(Entry::Pause) => return Some(None),
                Err(error) => Err(error),
            };
            return Some(Some(request));
        }
    }

    fn expand_set(&self, SetText { location, text }: SetText) -> Result<Expansion> {
        let expand =
            |family| expand_ranges(family, &self.params, self.pass, Some(location.clone()));
        text.parse::<Family>().map_err(Error::new).and_then(expand).context(location)
    }
}

impl Iterator for Requests {
    type Item = Option<Result<Request>>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if let (None, Some(reader)) = (&self.expansion, &mut self.reader)
            && let Some(game) = reader.read_literal_game(self.pass)
        {
            return Some(Some(Ok(game.into())));
        }
        self.read_request()
    }
}

/// A request for every combination of values of the parameters of `family`. The last of `params`
/// varies fastest. If any is a range, combinations that fail a condition of `family` are skipped.
/// `location` is the prefix for error messages, if the set comes from stdin.
fn expand_ranges(
    family: Family,
    params: &[Param],
    pass: PassRule,
    location: Option<String>,
) -> Result<Expansion> {
    let mut params = params.to_vec();
    params.retain(|param| family.parameters().contains(&param.name));
    ensure_parameters_bound(&family, |name| params.iter().any(|param| param.name == name))?;
    let first = params.iter().map(|param| (param.name, *param.values.start())).collect();
    let has_range = params.iter().any(|param| param.is_range);
    if !has_range {
        warn_about_unmet_condition(&family, &first);
    }
    let combinations = iter::successors(Some(first), move |last: &Bindings| {
        let mut next = last.clone();
        for Param { name, values, .. } in params.iter().rev() {
            if last[name] < *values.end() {
                next.insert(*name, last[name] + 1);
                return Some(next);
            }
            next.insert(*name, *values.start());
        }
        None
    });
    let family = Arc::new(family);
    Ok(Box::new(combinations.enumerate().filter_map(move |(index, bindings)| {
        if has_range && family.find_unmet_condition(&bindings).is_some() {
            return index.is_multiple_of(PAUSE_INTERVAL).then_some(None);
        }
        Some(Some(match (family.game(&bindings, pass), &location) {
            (Ok(game), _) => Ok(Request { game, family: Some(family.clone()), bindings }),
            (Err(error), Some(location)) => Err(Error::new(error).context(location.clone())),
            (Err(error), None) => Err(error.into()),
        }))
    })))
}

/// The results of consecutive inputs, each with a line terminator.
pub struct Chunk {
    pub text: Vec<u8>,
    pub result_count: u64,
}

impl Chunk {
    /// Creates the chunk of one `result`, which has no line terminator yet.
    pub fn from_result(result: String) -> Self {
        Self { text: (result + "\n").into(), result_count: 1 }
    }
}

/// The destination and the format of the results of a batch.
pub struct BatchOutput<'a> {
    pub path: &'a Path,
    /// The line before the first result.
    pub header: Option<String>,
    /// The text between two chunks.
    pub separator: &'static str,
    /// The end of the error message that starts with a count, such as "2 of 5".
    pub failure_description: &'static str,
}

impl BatchOutput<'_> {
    /// Calls `process` on the pending `steps` in parallel, and writes the results in order. An error
    /// that is not a [`FatalError`] is reported on stderr, and fails the batch only at its end.
    pub fn write_results<Job>(
        self,
        steps: impl Iterator<Item = Step<Job, Result<Chunk>>> + Send + 'static,
        process: impl Fn(Job) -> Result<Chunk> + Send + Sync + 'static,
    ) -> Result<()> {
        let Self { path, header, separator, failure_description } = self;
        let (mut success_count, mut error_count) = (0u64, 0u64);
        output::write(path, |out| {
            header.iter().try_for_each(|header| writeln!(out, "{header}"))?;
            parallel::run_steps_in_order(steps, process, out, |out, result| {
                match result {
                    Ok(Chunk { text, result_count }) => {
                        if success_count > 0 {
                            out.write_all(separator.as_bytes())?;
                        }
                        out.write_all(&text)?;
                        success_count += result_count;
                    }
                    Err(error) if error.is::<FatalError>() => return Err(error),
                    Err(error) => {
                        out.flush()?;
                        error_count += 1;
                        // A closed stderr must not affect the remaining inputs or the exit status.
                        _ = writeln!(io::stderr(), "error: {error:#}");
                    }
                }
                Ok(())
            })
        })?;
        let input_count = success_count + error_count;
        ensure!(error_count == 0, "{error_count} of {input_count} {failure_description}");
        Ok(())
    }
}
