//! Exact polynomials in one parameter, such as 12n+9 or (n^2+5n+14)/5.

use crate::text::{Text, ToText};
use num_integer::Integer;
use std::{array, fmt, mem};

/// The number of coefficients: those of 1, n, n^2 and n^3.
const COEFFICIENT_COUNT: usize = Formula::MAX_DEGREE + 1;

/// A polynomial in one parameter with rational coefficients, of degree at most 3.
///
/// A constant also stores a parameter letter, that of its family. Binary operations assume that
/// both operands have the same parameter.
///
/// ```
/// use nimscope::theory::Formula;
/// assert_eq!(Formula::linear('n', 12, 9).to_string(), "12n+9");
/// assert_eq!(Formula::new('k', 8, 4, 6).to_string(), "(4k+2)/3");
/// assert_eq!(Formula::new('k', 8, 4, 6).at(4), Some(6));
/// assert_eq!(Formula::polynomial('n', &[14, 5, 1], 5).unwrap().to_string(), "(n^2+5n+14)/5");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Formula {
    letter: char,
    /// Indexed by power. In lowest terms, so that equal formulas have equal fields.
    numerators: [i128; COEFFICIENT_COUNT],
    /// Positive, and common to all terms.
    denominator: i128,
}

impl Formula {
    /// The maximum degree.
    pub const MAX_DEGREE: usize = 3;

    /// `slope` · `letter` + `intercept`.
    pub const fn linear(letter: char, slope: i64, intercept: i64) -> Self {
        Self { letter, numerators: [intercept as i128, slope as i128, 0, 0], denominator: 1 }
    }

    /// (`slope` · `letter` + `intercept`) / `denominator`.
    ///
    /// # Panics
    /// If `denominator` is 0.
    pub fn new(letter: char, slope: i64, intercept: i64, denominator: i64) -> Self {
        Self::polynomial(letter, &[intercept.into(), slope.into()], denominator.into())
            .expect("denominator must be nonzero")
    }

    /// The polynomial with `numerators`, constant term first, over a common `denominator`. Returns
    /// `None` if `denominator` is 0, the degree exceeds 3, or an argument is `i128::MIN`.
    pub fn polynomial(letter: char, numerators: &[i128], denominator: i128) -> Option<Self> {
        // Reduction may negate a number, which overflows for i128::MIN.
        let is_negatable = denominator != i128::MIN && !numerators.contains(&i128::MIN);
        if !is_negatable
            || denominator == 0
            || numerators.iter().skip(COEFFICIENT_COUNT).any(|&c| c != 0)
        {
            return None;
        }
        let numerators = array::from_fn(|power| numerators.get(power).copied().unwrap_or(0));
        // Most formulas have integer coefficients, and 128-bit division is slow.
        if denominator == 1 {
            return Some(Self { letter, numerators, denominator });
        }
        let divisor = numerators.iter().fold(denominator, |gcd, c| c.gcd(&gcd));
        let divisor = divisor * denominator.signum();
        let (numerators, denominator) = (numerators.map(|c| c / divisor), denominator / divisor);
        Some(Self { letter, numerators, denominator })
    }

    /// The parameter's letter.
    pub fn letter(&self) -> char {
        self.letter
    }

    /// The highest power with a nonzero coefficient; 0 for a constant.
    pub fn degree(&self) -> usize {
        self.numerators.iter().rposition(|&c| c != 0).unwrap_or(0)
    }

    /// The coefficient of the given `power`, times the [denominator](Self::denominator).
    pub fn numerator(&self, power: usize) -> i128 {
        self.numerators.get(power).copied().unwrap_or(0)
    }

    /// The least common denominator of the coefficients.
    pub fn denominator(&self) -> i128 {
        self.denominator
    }

    /// `[slope, intercept, denominator]`, if the degree is at most 1 and each fits in `i64`.
    pub fn as_linear(&self) -> Option<[i64; 3]> {
        let [intercept, slope, 0, 0] = self.numerators else { return None };
        Some([
            slope.try_into().ok()?,
            intercept.try_into().ok()?,
            self.denominator.try_into().ok()?,
        ])
    }

    /// Whether the degree is 0.
    pub fn is_constant(&self) -> bool {
        self.degree() == 0
    }

    /// Whether this is the constant 0.
    pub fn is_zero(&self) -> bool {
        self.numerators == [0; COEFFICIENT_COUNT]
    }

    /// Whether this is the constant 1.
    pub fn is_one(&self) -> bool {
        *self == Self::linear(self.letter, 0, 1)
    }

    /// The value at `n`, if it is an integer in the range of `u64`.
    pub fn at(&self, n: u64) -> Option<u64> {
        let mut highest_first = self.numerators[..=self.degree()].iter().rev();
        let numerator =
            highest_first.try_fold(0i128, |sum, &c| sum.checked_mul(n.into())?.checked_add(c))?;
        let (value, remainder) = numerator.div_rem(&self.denominator);
        u64::try_from(value).ok().filter(|_| remainder == 0)
    }

    /// This formula plus `amount`.
    ///
    /// # Panics
    /// If a coefficient overflows `i128`.
    pub fn offset(self, amount: i64) -> Self {
        self.plus(amount, Self::linear(self.letter, 0, 1))
    }

    /// This formula plus `factor` times `other`.
    ///
    /// # Panics
    /// If a coefficient overflows `i128`. The coefficients of moves and theorems fit in 64 bits.
    pub fn plus(self, factor: i64, other: Self) -> Self {
        self.checked_plus(factor, other).expect("coefficients must fit in i128")
    }

    /// This formula plus `factor` times `other`, or `None` on overflow.
    pub fn checked_plus(self, factor: i64, other: Self) -> Option<Self> {
        // Scale both operands to the least common denominator.
        let (self_scale, other_scale) = if self.denominator == other.denominator {
            (1, 1)
        } else {
            let divisor = self.denominator.gcd(&other.denominator);
            (other.denominator / divisor, self.denominator / divisor)
        };
        let (other_scale, mut sum) =
            (other_scale.checked_mul(factor.into())?, [0; COEFFICIENT_COUNT]);
        for (power, sum) in sum.iter_mut().enumerate().take(self.degree().max(other.degree()) + 1) {
            let addend = other.numerators[power].checked_mul(other_scale)?;
            *sum = self.numerators[power].checked_mul(self_scale)?.checked_add(addend)?;
        }
        Self::polynomial(self.letter, &sum, self.denominator.checked_mul(self_scale)?)
    }

    /// The product, or `None` on overflow or if its degree exceeds 3.
    pub fn checked_mul(self, other: Self) -> Option<Self> {
        // Cross-cancelling first avoids intermediate overflow where the product itself fits.
        let left = Self::polynomial(self.letter, &self.numerators, other.denominator)?;
        let right = Self::polynomial(self.letter, &other.numerators, self.denominator)?;
        let mut product = [0i128; 2 * COEFFICIENT_COUNT - 1];
        for (i, a) in left.numerators[..=left.degree()].iter().enumerate() {
            for (j, b) in right.numerators[..=right.degree()].iter().enumerate() {
                product[i + j] = product[i + j].checked_add(a.checked_mul(*b)?)?;
            }
        }
        Self::polynomial(self.letter, &product, left.denominator.checked_mul(right.denominator)?)
    }

    /// Substitutes `inner` for the parameter. Returns `None` on overflow or if the degree exceeds
    /// 3.
    pub fn of(self, inner: Self) -> Option<Self> {
        // Fast path: most formulas are linear.
        if let (Some([a, b, d]), Some([c, e, f])) = (self.as_linear(), inner.as_linear()) {
            let [a, b, c, d, e, f] = [a, b, c, d, e, f].map(i128::from);
            return Self::polynomial(inner.letter, &[(a * e).checked_add(b * f)?, a * c], d * f);
        }
        let constant = |numerator| Self::polynomial(inner.letter, &[numerator], self.denominator);
        let mut highest_first = self.numerators[..=self.degree()].iter().rev();
        highest_first
            .try_fold(constant(0)?, |sum, &c| sum.checked_mul(inner)?.checked_plus(1, constant(c)?))
    }

    /// The quotient, or `None` on overflow or unless `divisor` is a nonzero constant.
    pub fn checked_div(self, divisor: Self) -> Option<Self> {
        let [numerator, 0, 0, 0] = divisor.numerators else { return None };
        self.checked_mul(Self::polynomial(self.letter, &[divisor.denominator], numerator)?)
    }

    /// The `(power, numerator)` of each term, in display order.
    fn list_display_terms(&self) -> Vec<(usize, i128)> {
        let descending = self.numerators.into_iter().enumerate().rev();
        let mut terms: Vec<_> = descending.filter(|&(_, c)| c != 0).collect();
        match terms[..] {
            [] => terms.push((0, 0)),
            // 10-n reads better than -n+10.
            [(_, ..0), (0, 1..)] if self.denominator == 1 => terms.reverse(),
            _ => {}
        }
        terms
    }
}

impl ToText for Formula {
    fn to_text(&self) -> Text {
        let terms = self.list_display_terms();
        let is_bracketed = self.denominator != 1 && terms.len() > 1;
        let (mut parts, mut symbols) = (Vec::new(), String::new());
        symbols.extend(is_bracketed.then_some('('));
        for (index, (power, numerator)) in terms.into_iter().enumerate() {
            symbols.extend(if numerator < 0 { Some('-') } else { (index > 0).then_some('+') });
            if power == 0 || numerator.abs() != 1 {
                symbols += &numerator.abs().to_string();
            }
            symbols.extend((power > 0).then_some(self.letter));
            if power > 1 {
                parts.extend([Text::Symbols(mem::take(&mut symbols)), Text::exponent(power)]);
            }
        }
        symbols.extend(is_bracketed.then_some(')'));
        if self.denominator != 1 {
            symbols += &format!("/{}", self.denominator);
        }
        parts.push(Text::Symbols(symbols));
        Text::Row(parts)
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.to_text().fmt(f)
    }
}

impl serde::Serialize for Formula {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
