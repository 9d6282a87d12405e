//! Formats a game as short text that cannot be mistaken for a different set.

use crate::game::{Bindings, Family, Game};
use crate::text::{Text, ToText, math, text};

/// The maximum number of terms in [`Game::abridged`].
const MAX_SHORT_TERMS: usize = 8;
/// The maximum number of terms in [`Game::format_echo`].
const MAX_ECHO_TERMS: usize = 32;
/// The minimum length of an arithmetic run that is abbreviated with an ellipsis.
const MIN_RUN_LENGTH: usize = 5;

impl Game {
    /// Formats the set in at most 8 terms. An ellipsis is used only if the result parses back to
    /// this set. Any other long set is truncated, with the number of omitted moves after its
    /// closing brace.
    ///
    /// ```
    /// use nimscope::game::{Game, PassRule};
    ///
    /// let game = Game::new((1..=10).chain([150]), PassRule::Nonempty)?;
    /// assert_eq!(game.abridged().to_string(), "{1, 2, …, 10, 150}");
    /// let game = Game::new((1..=10).map(|i| i * i), PassRule::Nonempty)?;
    /// assert_eq!(game.abridged().to_string(), "{1, 4, 9, 16} and 6 more moves up to 100");
    /// # Ok::<(), nimscope::game::GameError>(())
    /// ```
    pub fn abridged(&self) -> Text {
        let moves = self.moves();
        if moves.len() <= MAX_SHORT_TERMS {
            return self.to_text();
        }
        match self.format_in_one_list(&split_runs(moves)) {
            Some(list) if list.split(", ").count() <= MAX_SHORT_TERMS => math![list],
            _ => self.truncate_moves(4),
        }
    }

    /// Formats the set in enough detail to verify how the input was parsed: every move, or its
    /// arithmetic runs. Only a set that needs more than 32 terms is truncated.
    ///
    /// ```
    /// use nimscope::game::{Game, PassRule};
    ///
    /// let game = Game::new((4..=40).step_by(2).chain([1]), PassRule::Nonempty)?;
    /// assert_eq!(game.format_echo().to_string(), "{1} ∪ {4, 6, 8, …, 40}");
    /// # Ok::<(), nimscope::game::GameError>(())
    /// ```
    pub fn format_echo(&self) -> Text {
        if self.moves().len() <= MAX_SHORT_TERMS {
            return self.to_text();
        }
        let runs = split_runs(self.moves());
        if runs.iter().map(Vec::len).sum::<usize>() > MAX_ECHO_TERMS {
            return self.truncate_moves(MAX_ECHO_TERMS - 2);
        }
        math![self.format_in_one_list(&runs).unwrap_or_else(|| {
            let sets = runs.chunk_by(|a, b| a.len() == 1 && b.len() == 1).map(format_list);
            Vec::from_iter(sets).join(" ∪ ")
        })]
    }

    /// Formats `runs` in one pair of braces, if the result parses back to this set.
    fn format_in_one_list(&self, runs: &[Vec<String>]) -> Option<String> {
        let list = format_list(runs);
        let build_game = |family: Family| family.game(&Bindings::new(), self.pass_rule());
        (list.parse().and_then(build_game).as_ref() == Ok(self)).then_some(list)
    }

    fn truncate_moves(&self, count: usize) -> Text {
        let (leading, rest) = self.moves().split_at(count);
        let leading = math!["{", Text::join(leading, ", "), "}"];
        text![leading, " and ", rest.len(), " more moves up to ", self.max_move()]
    }
}

fn format_list(runs: &[Vec<String>]) -> String {
    format!("{{{}}}", runs.concat().join(", "))
}

/// Splits `moves` into groups of terms: an abbreviated group per long arithmetic run, and a single
/// term per other move.
fn split_runs(mut moves: &[u64]) -> Vec<Vec<String>> {
    let mut runs = Vec::new();
    while let [first, rest @ ..] = moves {
        let steps = moves.windows(2).map(|pair| pair[1] - pair[0]);
        let length = 1 + steps.take_while(|&step| step == rest[0] - first).count();
        if length < MIN_RUN_LENGTH {
            runs.push(vec![first.to_string()]);
            moves = rest;
            continue;
        }
        // A third term distinguishes 2, 4, 6 from the powers of 2.
        let leading_count = if rest[0] - first == 1 { 2 } else { 3 };
        let leading = moves[..leading_count].iter().map(u64::to_string);
        runs.push(leading.chain(["…".into(), moves[length - 1].to_string()]).collect());
        moves = &moves[length..];
    }
    runs
}
