//! Residue classes of n.

use crate::game::Formula;
use crate::theory::symbolic::Poly;
use num_integer::Integer;

/// The numbers n = `from` + `modulus` · m for m = 0, 1, 2, …. A modulus of 0 denotes a single n.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Class {
    /// The distance between consecutive members.
    pub modulus: u64,
    /// The least member.
    pub from: u64,
}

impl Class {
    /// All n ≥ 1.
    pub(crate) const ALL_POSITIVE: Self = Self { modulus: 1, from: 1 };

    /// The class whose only member is `n`.
    pub(crate) fn single(n: u64) -> Self {
        Self { modulus: 0, from: n }
    }

    /// Returns whether the class has exactly one member.
    pub(crate) fn is_single(self) -> bool {
        self.modulus == 0
    }

    /// Returns the members' remainder modulo `modulus`; for a single n, that n.
    pub fn residue(self) -> u64 {
        self.from.checked_rem(self.modulus).unwrap_or(self.from)
    }

    /// Whether `n` is a member.
    pub fn contains(self, n: u64) -> bool {
        n >= self.from && (n - self.from).is_multiple_of(self.modulus)
    }

    /// Returns whether `n` has the members' residue. Unlike a member, `n` may be less than `from`.
    pub fn is_beside(self, n: u64) -> bool {
        Self { from: n, ..self }.residue() == self.residue()
    }

    /// Returns the class without its first `m` members.
    pub(crate) fn skip(self, m: u64) -> Self {
        Self { from: self.from + self.modulus * m, ..self }
    }

    /// Returns the members that are at least `n`. The class must be infinite.
    pub(crate) fn starting_at(self, n: u64) -> Self {
        self.skip(n.saturating_sub(self.from).div_ceil(self.modulus))
    }

    /// Returns whether the class shares members with `other`. Both must be infinite.
    pub(crate) fn intersects(self, other: Self) -> bool {
        self.from.abs_diff(other.from).is_multiple_of(self.modulus.gcd(&other.modulus))
    }

    /// Splits the class by m modulo `subclass_count`.
    pub(crate) fn split(self, subclass_count: u64) -> impl DoubleEndedIterator<Item = Self> {
        (0..subclass_count)
            .map(move |m| Self { modulus: self.modulus * subclass_count, ..self.skip(m) })
    }

    /// Rewrites `formula` in terms of m. Returns `None` if a coefficient is fractional or out of
    /// range, or the degree exceeds 2.
    pub(crate) fn formula_to_poly(self, formula: Formula) -> Option<Poly> {
        let [a, b, c, cubic] =
            [0, 1, 2, 3].map(|power| i64::try_from(formula.numerator(power)).ok());
        let (a, b, c) =
            (i128::from(a?), i128::from(b?), i128::from(c.filter(|_| cubic == Some(0))?));
        let (from, modulus) = (i128::from(self.from), i128::from(self.modulus));
        // a + b·n + c·n² at n = from + modulus · m.
        let slope = (c * from).checked_add(b)?;
        let constant = slope.checked_mul(from)?.checked_add(a)?;
        let linear = slope.checked_add(c * from)?.checked_mul(modulus)?;
        let square = (c * modulus).checked_mul(modulus)?;
        let denominator = i64::try_from(formula.denominator()).ok()?;
        let divide_exactly = |numerator: i128| {
            i64::try_from(numerator)
                .ok()
                .filter(|numerator| numerator % denominator == 0)
                .map(|numerator| numerator / denominator)
        };
        Poly::from_coefficients_in_m([
            divide_exactly(constant)?,
            divide_exactly(linear)?,
            divide_exactly(square)?,
        ])
        .check_coefficient_range()
        .ok()
    }

    /// Rewrites `poly` at j = 0 in terms of n, named `letter`. The class must be infinite.
    pub(crate) fn poly_to_formula(self, letter: char, poly: Poly) -> Formula {
        let m = Formula::new(letter, 1, -(self.from as i64), self.modulus as i64);
        let in_m = Formula::polynomial('m', &poly.coefficients_in_m().map(i128::from), 1);
        in_m.and_then(|in_m| in_m.of(m)).expect("the substituted coefficients must fit in 128 bits")
    }
}
