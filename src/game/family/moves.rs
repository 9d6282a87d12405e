//! A parametric set of moves, and its evaluation to a game.

use super::affine::AffineMove;
use super::condition::{self, Condition};
use super::error::NotationError;
use super::evaluation_error::{EvaluationErrorKind, Fault};
use super::expression::{Bindings, ExpressionError, Scope};
use super::terms::SetItem;
use crate::game::{Formula, Game, MAX_MOVE, PassRule};
use crate::text::{Text, ToText, math};
use std::fmt;

/// A parsed subtraction set, with or without parameters. It displays in a canonical form that
/// parses to an equal family.
///
/// ```
/// use nimscope::game::{Bindings, Family, Formula, PassRule};
///
/// let family: Family = "S = (2; 4*n; 4n + 2)".parse()?;
/// assert_eq!(family.to_string(), "{2, 4n, 4n+2}");
/// let game = family.game(&Bindings::from([('n', 3)]), PassRule::Nonempty)?;
/// assert_eq!(game.moves(), [2, 12, 14]);
/// assert_eq!(family.linear_in('n', &Bindings::new())?[2], Formula::linear('n', 4, 2));
/// # Ok::<(), nimscope::game::NotationError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Family {
    /// The source text, which error spans index.
    text: String,
    /// The items of each set in a union; most families have one set.
    sets: Vec<Vec<SetItem>>,
    parameters: Vec<char>,
    conditions: Vec<Condition>,
}

impl Family {
    pub(crate) fn new(
        text: &str,
        sets: Vec<Vec<SetItem>>,
        parameters: Vec<char>,
        conditions: Vec<Condition>,
    ) -> Self {
        Self { text: text.into(), sets, parameters, conditions }
    }

    /// The parameters, in order of first occurrence.
    pub fn parameters(&self) -> &[char] {
        &self.parameters
    }

    /// The conditions written after the set. They are not part of its canonical form.
    pub fn conditions(&self) -> &[Condition] {
        &self.conditions
    }

    /// The first of the [`conditions`](Self::conditions) that `bindings` does not meet.
    pub fn find_unmet_condition(&self, bindings: &Bindings) -> Option<&Condition> {
        self.conditions.iter().find(|condition| !condition.is_met(bindings))
    }

    /// Bindings near `preferred` that meet the conditions and yield a valid game, if a bounded
    /// search finds any. `preferred` must bind every parameter.
    pub(crate) fn find_bindings_near(&self, preferred: &Bindings) -> Option<Bindings> {
        let is_game = |bindings: &Bindings| self.game(bindings, PassRule::None).is_ok();
        condition::find_bindings(&self.conditions, preferred, &is_game)
    }

    /// The game for `bindings`, whether or not they meet the conditions. Bindings of letters that
    /// are not parameters are ignored.
    pub fn game(&self, bindings: &Bindings, rule: PassRule) -> Result<Game, NotationError> {
        let moves = self
            .evaluate_moves(Scope { bindings, free_parameter: None }, validate_integer_move)
            .map_err(|error| self.to_notation_error(error))?;
        Game::new(moves.iter().map(|move_size| move_size.numerator(0) as u64), rule).map_err(
            |cause| {
                NotationError::new(cause, 0..self.text.len()).with_character_position(&self.text)
            },
        )
    }

    /// Each move, in source order, as a linear formula in `letter` with integer coefficients. The
    /// other parameters take their values from `bindings`. Moves may repeat, and may be negative
    /// for some values of `letter`.
    pub fn linear_in(
        &self,
        letter: char,
        bindings: &Bindings,
    ) -> Result<Vec<Formula>, NotationError> {
        let scope = Scope { bindings, free_parameter: Some(letter) };
        self.evaluate_moves(scope, validate_integer_move)
            .map_err(|error| self.to_notation_error(error))
    }

    /// Like [`linear_in`](Self::linear_in), but returns a structured error and accepts moves such
    /// as n/2 that are integers for only some values of `letter`.
    pub(crate) fn to_linear_formulas(
        &self,
        letter: char,
        bindings: &Bindings,
    ) -> Result<Vec<Formula>, Fault> {
        self.evaluate_moves(Scope { bindings, free_parameter: Some(letter) }, validate_move)
    }

    /// Each move, in source order, as an affine form in all parameters. `bindings` must bind exactly
    /// those, and give a game. The error is the first item that has no such form.
    pub(crate) fn to_affine_moves(&self, bindings: &Bindings) -> Result<Vec<AffineMove>, Text> {
        let mut moves = Vec::new();
        for SetItem { terms, .. } in self.sets.iter().flatten() {
            moves.extend(terms.to_affine_moves(bindings).ok_or_else(|| terms.to_text())?);
        }
        Ok(moves)
    }

    fn evaluate_moves(
        &self,
        scope: Scope,
        validate: fn(Formula) -> Result<Formula, EvaluationErrorKind>,
    ) -> Result<Vec<Formula>, Fault> {
        let mut moves = Vec::new();
        for item in self.sets.iter().flatten() {
            let create_error = |kind| item.create_error(kind, scope);
            for formula in item.terms.evaluate(scope).map_err(create_error)? {
                moves.push(validate(formula).map_err(create_error)?);
            }
        }
        Ok(moves)
    }

    /// Converts `error` to a message that quotes the source text instead of the canonical form.
    fn to_notation_error(&self, error: Fault) -> NotationError {
        let span = error.span.clone();
        let terms = math![self.text[span.clone()]];
        NotationError::new(Fault { terms, ..error }, span).with_character_position(&self.text)
    }
}

impl SetItem {
    fn create_error(
        &self,
        kind: EvaluationErrorKind,
        Scope { bindings, free_parameter }: Scope,
    ) -> Fault {
        let terms = self.terms.to_text();
        let plain_text = terms.to_string();
        let bindings = bindings.iter().map(|(&letter, &value)| (letter, value));
        let bindings = bindings
            .filter(|&(letter, _)| plain_text.contains(letter) && free_parameter != Some(letter))
            .collect();
        Fault { kind, terms, span: self.span.clone(), bindings, free_parameter }
    }
}

/// Like [`validate_move`], but also rejects a formula with fractional coefficients.
fn validate_integer_move(formula: Formula) -> Result<Formula, EvaluationErrorKind> {
    match validate_move(formula) {
        _ if !formula.is_constant() && formula.denominator() != 1 => {
            Err(EvaluationErrorKind::NotAlwaysInteger)
        }
        result => result,
    }
}

/// Rejects a constant that is not a positive integer, and a coefficient above [`MAX_MOVE`].
fn validate_move(formula: Formula) -> Result<Formula, EvaluationErrorKind> {
    let (slope, intercept, is_integer) =
        (formula.numerator(1), formula.numerator(0), formula.denominator() == 1);
    match (slope, intercept) {
        (0, 0) => Err(EvaluationErrorKind::Zero),
        (0, ..0) => Err(EvaluationErrorKind::Negative),
        (0, _) if !is_integer => Err(EvaluationErrorKind::Fractional),
        _ if slope.abs().max(intercept.abs()) > MAX_MOVE.into() => {
            Err(ExpressionError::Overflow.into())
        }
        _ => Ok(formula),
    }
}

impl ToText for Family {
    fn to_text(&self) -> Text {
        let set = |items: &Vec<SetItem>| {
            math!["{", Text::join(items.iter().map(|item| &item.terms), ", "), "}"]
        };
        math![Text::join(self.sets.iter().map(set), " ∪ ")]
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.to_text().fmt(f)
    }
}

/// Families are equal if their canonical forms are equal.
impl PartialEq for Family {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}
