//! Formulas and block words in Lean, both in the statement's notation and as data for the checker.
//!
//! The two forms have the same structure, so the evaluated data is definitionally equal to the notation.

use crate::game::{Formula, Value};
use crate::theory::Alphabet;
use crate::theory::derive::{Factor, Power};

/// A term in its two forms.
#[derive(Clone, Debug)]
pub struct LeanTerm {
    /// The form in the statement, such as `4 * n`.
    pub notation: String,
    /// The syntax tree for the checker, such as `(mul 4 Formula.n)`.
    pub data: String,
}

impl LeanTerm {
    /// Pairs the two forms of one term.
    pub fn new(notation: impl Into<String>, data: impl Into<String>) -> Self {
        Self { notation: notation.into(), data: data.into() }
    }

    /// Multiplies by `factor`. `self` must be a variable or its square, as no parentheses are added.
    fn multiply(self, factor: u128) -> Self {
        let Self { notation, data } = &self;
        if factor == 1 {
            self
        } else {
            Self::new(format!("{factor} * {notation}"), format!("(mul {factor} {data})"))
        }
    }

    /// Adds `other`, or subtracts it if `sign` is negative.
    pub fn add_signed(self, sign: i128, other: Self) -> Self {
        let (symbol, name) = if sign < 0 { ('-', "sub") } else { ('+', "add") };
        Self::new(
            format!("{} {symbol} {}", self.notation, other.notation),
            format!("({name} {} {})", self.data, other.data),
        )
    }

    /// Encloses the notation in parentheses, unless it is a single token.
    pub fn parenthesize(self) -> Self {
        if self.notation.contains(' ') {
            Self { notation: format!("({})", self.notation), ..self }
        } else {
            self
        }
    }

    /// Combines `terms` into a Lean list.
    pub fn from_list(terms: impl IntoIterator<Item = Self>) -> Self {
        let (notation, data): (Vec<_>, Vec<_>) =
            terms.into_iter().map(|term| (term.notation, term.data)).unzip();
        Self::new(format_list(notation), format_list(data))
    }
}

/// Formats `items` as a Lean list.
pub fn format_list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(", "))
}

/// Formats the values of `word` as a Lean list.
pub fn format_word(word: &[Value]) -> String {
    format_list(word.iter().map(Value::to_string))
}

/// Converts `formula`, whose value must be non-negative. Negative terms are placed last, because
/// subtraction on `Nat` truncates at 0.
pub fn convert_formula(formula: Formula) -> LeanTerm {
    let convert_term = |power: usize| {
        let magnitude = formula.numerator(power).unsigned_abs();
        match power {
            0 => LeanTerm::new(magnitude.to_string(), format!("(num {magnitude})")),
            1 => LeanTerm::new("n", "Formula.n").multiply(magnitude),
            _ => LeanTerm::new("n ^ 2", "square").multiply(magnitude),
        }
    };
    let mut powers: Vec<_> = (0..=2).rev().filter(|&power| formula.numerator(power) != 0).collect();
    powers.sort_by_key(|&power| formula.numerator(power) < 0);
    let first = convert_term(powers.first().copied().unwrap_or(0));
    let sum = powers
        .iter()
        .skip(1)
        .fold(first, |sum, &power| sum.add_signed(formula.numerator(power), convert_term(power)));
    match formula.denominator() {
        1 => sum,
        denominator => {
            let LeanTerm { notation, data } = sum.parenthesize();
            LeanTerm::new(
                format!("{notation} / {denominator}"),
                format!("(div {data} {denominator})"),
            )
        }
    }
}

/// Converts `factors` to a Lean list. A word that has a letter in `alphabet` is written as that letter.
pub fn convert_factors(factors: &[Factor], alphabet: &Alphabet) -> LeanTerm {
    let convert_power = |&Power { ref word, copies, drift }: &Power, constructor: &str| {
        let word =
            alphabet.letter(word).map_or_else(|| format_word(word), |letter| letter.to_string());
        let row_term = LeanTerm::new("j", "Formula.j").multiply(drift.unsigned_abs().into());
        let count = match drift {
            0 => convert_formula(copies),
            1.. if copies.is_zero() => row_term,
            _ => convert_formula(copies).add_signed(drift.into(), row_term),
        };
        let LeanTerm { notation, data } = count.parenthesize();
        LeanTerm::new(format!("{word} ** {notation}"), format!("{constructor} {word} {data}"))
    };
    LeanTerm::from_list(factors.iter().map(|factor| match factor {
        Factor::Power(power) => convert_power(power, "Factor.power"),
        Factor::Band(band) => {
            let rows = convert_formula(band.rows).parenthesize();
            let row = LeanTerm::from_list(
                band.powers.iter().map(|power| convert_power(power, "Power.mk")),
            );
            let j = if band.powers.iter().any(|power| power.drift != 0) { "j" } else { "_" };
            LeanTerm::new(
                format!("band {} fun {j} => {}", rows.notation, row.notation),
                format!("Factor.rows {} {}", rows.data, row.data),
            )
        }
    }))
}
