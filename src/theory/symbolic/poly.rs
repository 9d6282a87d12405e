//! Heaps and lengths as polynomials in m, the index of a member of a class of n, and j, the index
//! of a row of a band.

use super::error::{Resource, SymbolicError};
use num_integer::Integer;
use std::iter::Sum;
use std::ops::{Add, Mul, Sub};

/// The maximum bit length of a coefficient of an input or a product. Thousands of such coefficients
/// can be summed without overflow.
const MAX_COEFFICIENT_BITS: u32 = 46;

/// The coefficients of m², m·j, m, j and 1. The derived lexicographic order is the numeric order
/// for m ≫ j ≫ 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Poly {
    mm: i64,
    mj: i64,
    m: i64,
    j: i64,
    constant: i64,
}

impl Poly {
    pub const ZERO: Self = Self::constant(0);
    pub const ONE: Self = Self::constant(1);
    /// The polynomial j.
    pub const ROW_INDEX: Self = Self { j: 1, ..Self::ZERO };

    pub const fn constant(constant: i64) -> Self {
        Self { mm: 0, mj: 0, m: 0, j: 0, constant }
    }

    /// Creates a polynomial from the coefficients of 1, m and m².
    pub fn from_coefficients_in_m([constant, m, mm]: [i64; 3]) -> Self {
        Self { mm, m, constant, ..Self::ZERO }
    }

    /// The coefficients of 1, m and m².
    pub fn coefficients_in_m(self) -> [i64; 3] {
        [self.constant, self.m, self.mm]
    }

    /// The coefficients of 1, m, m², j and m·j.
    pub fn coefficients(self) -> [i64; 5] {
        [self.constant, self.m, self.mm, self.j, self.mj]
    }

    pub fn as_constant(self) -> Option<i64> {
        (self.mm | self.mj | self.m | self.j == 0).then_some(self.constant)
    }

    /// Applies `combine` to corresponding coefficients of `self` and `other`.
    #[inline(always)]
    fn zip_with(self, other: Self, combine: impl Fn(i64, i64) -> i64) -> Self {
        let (mm, mj, m) =
            (combine(self.mm, other.mm), combine(self.mj, other.mj), combine(self.m, other.m));
        Self {
            mm,
            mj,
            m,
            j: combine(self.j, other.j),
            constant: combine(self.constant, other.constant),
        }
    }

    /// Returns the degree in m at j = 0.
    pub fn degree(self) -> usize {
        if self.mm != 0 { 2 } else { usize::from(self.m != 0) }
    }

    /// Returns the coefficient of the highest power of m at j = 0.
    pub fn leading_coefficient(self) -> i64 {
        self.coefficients_in_m()[self.degree()]
    }

    /// Whether it exceeds every constant for large m.
    pub fn is_unbounded(self) -> bool {
        self.degree() > 0 && self.leading_coefficient() > 0
    }

    /// Returns the gcd of all coefficients.
    pub fn content(self) -> i64 {
        self.coefficients().iter().fold(0, |gcd, term| term.gcd(&gcd))
    }

    /// Substitutes j = 0.
    pub fn at_first_row(self) -> Self {
        Self::from_coefficients_in_m(self.coefficients_in_m())
    }

    /// Returns the coefficient of j, a polynomial in m.
    pub fn drift(self) -> Self {
        Self::from_coefficients_in_m([self.j, self.mj, 0])
    }

    /// Substitutes j = `row`.
    pub fn at_row(self, row: Self) -> Result<Self, SymbolicError> {
        if self.j | self.mj == 0 || row == Self::ROW_INDEX {
            return Ok(self);
        }
        Ok(self.at_first_row() + self.drift().try_mul(row)?)
    }

    /// Returns `self` if no coefficient exceeds [`MAX_COEFFICIENT_BITS`].
    pub fn check_coefficient_range(self) -> Result<Self, SymbolicError> {
        Resource::CoefficientBits
            .check_limit(self.coefficient_bits() as usize, MAX_COEFFICIENT_BITS as usize)?;
        Ok(self)
    }

    /// Returns the bit length of the largest absolute coefficient.
    #[inline(always)]
    fn coefficient_bits(self) -> u32 {
        let combined_bits =
            self.mm.abs() | self.mj.abs() | self.m.abs() | self.j.abs() | self.constant.abs();
        i64::BITS - combined_bits.leading_zeros()
    }

    /// Returns the product. Fails if it has a monomial that `Poly` lacks, or a coefficient exceeds
    /// [`MAX_COEFFICIENT_BITS`].
    pub fn try_mul(self, other: Self) -> Result<Self, SymbolicError> {
        if let Some(factor) = other.as_constant().filter(|factor| factor.unsigned_abs() < 1 << 16) {
            return (self.check_coefficient_range()? * factor).check_coefficient_range();
        }
        // One factor must be a constant, or else linear in m alone.
        let is_linear = |poly: Self| poly.mm | poly.mj | poly.j == 0;
        let is_low = self.as_constant().is_some() || !is_linear(other);
        let (low, high) = if is_low { (self, other) } else { (other, self) };
        let has_other_terms = !is_linear(low) || low.m != 0 && high.mm | high.mj != 0;
        let bits = low.coefficient_bits() + high.coefficient_bits();
        if has_other_terms {
            return Err(SymbolicError::Unsupported(
                "a product of degree above 2 or with a j² term",
            ));
        }
        Resource::CoefficientBits.check_limit(bits as usize, 62)?;
        let by_m = Self { mm: high.m, mj: high.j, m: high.constant, ..Self::ZERO };
        let product = high * low.constant + by_m * low.m;
        if bits < MAX_COEFFICIENT_BITS { Ok(product) } else { product.check_coefficient_range() }
    }

    /// Returns the quotient and remainder by `divisor`. Fails if the remainder depends on m or j.
    pub fn div_rem(self, divisor: usize) -> Result<(Self, usize), SymbolicError> {
        if divisor == 1 {
            return Ok((self, 0));
        }
        let divisor = divisor as i64;
        let divide = |term| if term == 0 { Ok(0) } else { divide_exactly(term, divisor) };
        let (mm, mj, m, j) = (divide(self.mm)?, divide(self.mj)?, divide(self.m)?, divide(self.j)?);
        let (constant, remainder) = self.constant.div_mod_floor(&divisor);
        Ok((Self { mm, mj, m, j, constant }, remainder as usize))
    }

    /// Returns ⌊`self` / `divisor`⌋ for large m. `divisor` must be positive, and neither may depend
    /// on j.
    pub fn div_floor(self, divisor: Self) -> Result<Self, SymbolicError> {
        let (degree, lead) = (divisor.degree(), divisor.leading_coefficient());
        let (mut quotient, mut remainder) = (Self::ZERO, self);
        for power in (0..3 - degree).rev() {
            let (coefficient, mut term) = (remainder.coefficients_in_m()[power + degree], [0; 3]);
            term[power] = if power > 0 {
                divide_exactly(coefficient, lead)?
            } else {
                coefficient.div_euclid(lead)
            };
            quotient = quotient + Self::from_coefficients_in_m(term);
            remainder = remainder - divisor.try_mul(Self::from_coefficients_in_m(term))?;
        }
        Ok(if remainder < Self::ZERO { quotient - Self::ONE } else { quotient })
    }

    /// Returns the minimum of `self` and `max`, for large m. `self` must be non-negative.
    pub fn clamp_to_usize(self, max: usize) -> usize {
        self.as_constant().map_or(max, |length| length.clamp(0, max as i64) as usize)
    }
}

/// Divides the coefficient `term` exactly, or returns the split of the class that makes it
/// divisible.
fn divide_exactly(term: i64, divisor: i64) -> Result<i64, SymbolicError> {
    match term.div_rem(&divisor) {
        (quotient, 0) => Ok(quotient),
        _ => Err(SymbolicError::NeedsSplit((divisor / term.gcd(&divisor)) as u64)),
    }
}

impl From<usize> for Poly {
    fn from(count: usize) -> Self {
        Self::constant(count as i64)
    }
}

impl From<u64> for Poly {
    fn from(number: u64) -> Self {
        Self::constant(number as i64)
    }
}

impl Add for Poly {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip_with(other, |a, b| a + b)
    }
}

impl Sub for Poly {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip_with(other, |a, b| a - b)
    }
}

/// Unchecked multiplication for small factors, such as a sign. Use [`Poly::try_mul`] otherwise.
impl Mul<i64> for Poly {
    type Output = Self;

    fn mul(self, factor: i64) -> Self {
        self.zip_with(self, |term, _| term * factor)
    }
}

impl Sum for Poly {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}
