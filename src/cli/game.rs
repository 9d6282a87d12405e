//! The arguments that specify a game: `GAME [--param n=3]... [--pass RULE]`.

use anyhow::{Result, anyhow, bail, ensure};
use nimscope::game::{Bindings, Family, Game, NotationError, PassRule, parse_heaps, parse_number};
use std::io::{self, Write};
use std::ops::RangeInclusive;

#[derive(clap::Args)]
pub struct GameArgs {
    /// The moves, such as "1 3 4" or "{2, 4n, 4n+2}"
    // Several arguments, because a shell splits an unquoted 1 3 4 and expands {1,3,4}.
    #[arg(value_name = "GAME", required = true, allow_negative_numbers = true)]
    words: Vec<String>,
    /// The value of a letter, such as n=3; once for each letter
    #[arg(short, long = "param", value_name = "LETTER=VALUE", value_parser = parse_param)]
    params: Vec<Param>,
    /// Where the pass is allowed: nonempty (x ≥ 1), movable (x ≥ min S) or none
    #[arg(long, value_name = "RULE", default_value_t)]
    pub pass: PassRule,
}

/// One parsed `--param` argument.
#[derive(Clone)]
pub struct Param {
    pub name: char,
    pub values: RangeInclusive<u64>,
    /// Whether it was written as a range, even of one value.
    pub is_range: bool,
}

/// A game, with the family and the parameter values that give it.
pub struct Member {
    pub game: Game,
    pub family: Family,
    pub bindings: Bindings,
}

impl GameArgs {
    /// The source text of the set.
    pub fn set_text(&self) -> String {
        self.words.join(" ")
    }

    /// The `--param` arguments in order. Fails if a parameter is given twice.
    pub fn validate_params(&self) -> Result<&[Param]> {
        for (index, Param { name, .. }) in self.params.iter().enumerate() {
            let is_unique = self.params[..index].iter().all(|earlier| earlier.name != *name);
            ensure!(is_unique, "{name} is given two values");
        }
        Ok(&self.params)
    }

    pub fn parse_family(&self) -> Result<Family> {
        self.set_text().parse().map_err(|error| self.annotate_error(error))
    }

    /// Parses the family, and checks that every `--param` names one of its parameters.
    pub fn parse_bound_family(&self) -> Result<Family> {
        let family = self.parse_family()?;
        for Param { name, .. } in self.validate_params()? {
            ensure!(family.parameters().contains(name), "{family} has no letter {name}");
        }
        Ok(family)
    }

    /// The bindings from `--param`, which need not cover all parameters. Fails on a range.
    pub fn collect_bindings(&self) -> Result<Bindings> {
        self.parse_bound_family()?;
        let to_binding = |Param { name, values, is_range }: &Param| {
            ensure!(!is_range, "{name} needs one value here: only analyze takes a range");
            Ok((*name, *values.start()))
        };
        self.params.iter().map(to_binding).collect()
    }

    pub fn build_game(&self) -> Result<Game> {
        Ok(self.build_member()?.game)
    }

    pub fn build_member(&self) -> Result<Member> {
        let (family, bindings) = (self.parse_family()?, self.collect_bindings()?);
        ensure_parameters_bound(&family, |name| bindings.contains_key(&name))?;
        warn_about_unmet_condition(&family, &bindings);
        let game = family.game(&bindings, self.pass).map_err(|error| self.annotate_error(error))?;
        Ok(Member { game, family, bindings })
    }

    /// Appends the source text with the error span underlined, if it is ASCII and fits on a line.
    fn annotate_error(&self, error: NotationError) -> anyhow::Error {
        let text = self.set_text();
        if error.span.is_empty()
            || text.len() > 76
            || !text.chars().all(|c| (' '..='~').contains(&c))
        {
            return error.into();
        }
        let (indent, carets) = (" ".repeat(error.span.start), "^".repeat(error.span.len()));
        anyhow!("{error}\n  {text}\n  {indent}{carets}")
    }
}

/// Fails with the first parameter of `family` for which `has_value` is false.
pub fn ensure_parameters_bound(family: &Family, has_value: impl Fn(char) -> bool) -> Result<()> {
    if let Some(name) = family.parameters().iter().find(|&&name| !has_value(name)) {
        bail!("{family} needs a value for {name}: add one, such as --param {name}=3");
    }
    Ok(())
}

/// Prints a warning to stderr if `bindings` fail a condition of `family`.
pub fn warn_about_unmet_condition(family: &Family, bindings: &Bindings) {
    if let Some(condition) = family.find_unmet_condition(bindings) {
        let values =
            Vec::from_iter(bindings.iter().map(|(name, value)| format!("{name} = {value}")));
        let values = values.join(", ");
        // A closed stderr must not abort the command.
        _ = writeln!(
            io::stderr(),
            "warning: {family} at {values} does not meet the condition {condition}"
        );
    }
}

fn parse_param(text: &str) -> Result<Param> {
    let parts = text.split_once(['=', '＝']);
    let parts = parts.and_then(|(name, value)| Some((name.trim().parse().ok()?, value)));
    let (name, value) = parts.ok_or(anyhow!("expected one letter and its value, such as n=3"))?;
    // Only an ellipsis denotes a range, since a dash is subtraction, as in n=2^10-1.
    let is_range = value.contains("..") || value.contains('…');
    let values = match is_range {
        true => parse_heaps(value, &Bindings::new()).map_err(|error| anyhow!(error.message))?,
        false => parse_number_argument(value).map(|value| value..=value)?,
    };
    Ok(Param { name, values, is_range })
}

/// Parses the value of a numeric option.
pub fn parse_number_argument(text: &str) -> Result<u64> {
    parse_number(text).map_err(|error| anyhow!(error.message))
}
