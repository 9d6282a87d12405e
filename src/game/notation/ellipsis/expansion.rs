//! Expanded expressions, so that the terms around an ellipsis can be compared symbolically. Unlike
//! a `Formula`, an expansion has any number of parameters, and keeps non-polynomial subexpressions
//! such as 2^k as opaque factors.

use crate::game::family::expression::Expression;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, Signed, Zero};
use std::collections::BTreeMap;

pub type Fraction = num_rational::Ratio<i128>;

/// The maximum term count and degree. Beyond it, as on overflow, an operation returns `None`.
const MAX_TERMS_AND_DEGREE: usize = 64;

/// The degree and the sorted factors: parameters and opaque factors. Under this ordering, the
/// leading term of a product is the product of the leading terms.
type Monomial = (usize, Vec<Expression>);

/// Maps each monomial to its nonzero coefficient.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Expansion(BTreeMap<Monomial, Fraction>);

impl Expansion {
    pub fn from_expression(expression: &Expression) -> Option<Self> {
        match expression {
            &Expression::Number(number) => Self::from_term(Vec::new(), i128::from(number).into()),
            Expression::Parameter(_) => Self::from_factor(expression.clone()),
            Expression::Sum(terms) => {
                terms.iter().try_fold(Self::default(), |sum, (sign, term)| {
                    if *sign == '+' {
                        sum.checked_add(&Self::from_expression(term)?)
                    } else {
                        sum.checked_sub(&Self::from_expression(term)?)
                    }
                })
            }
            Expression::Product(factors) => {
                factors.iter().try_fold(Self::one(), |product, (sign, factor)| {
                    let factor = Self::from_expression(factor)?;
                    product.checked_mul(&if *sign == '*' {
                        factor
                    } else {
                        factor.checked_recip()?
                    })
                })
            }
            Expression::Power(pair) => {
                Self::from_expression(&pair[0])?.checked_pow(&Self::from_expression(&pair[1])?)
            }
        }
    }

    pub fn one() -> Self {
        Self::from_monomial((0, Vec::new()), Fraction::ONE)
    }

    fn from_monomial(monomial: Monomial, coefficient: Fraction) -> Self {
        Self(BTreeMap::from([(monomial, coefficient)]))
    }

    /// The expansion of one parameter or opaque factor.
    fn from_factor(factor: Expression) -> Option<Self> {
        Self::from_term(vec![factor], Fraction::ONE)
    }

    fn from_term(mut factors: Vec<Expression>, coefficient: Fraction) -> Option<Self> {
        factors.sort();
        Self::default().checked_add(&Self::from_monomial((factors.len(), factors), coefficient))
    }

    /// The value, if the expansion has degree 0.
    pub fn as_constant(&self) -> Option<Fraction> {
        let Some(((degree, _), value)) = self.0.last_key_value() else {
            return Some(Fraction::ZERO);
        };
        (*degree == 0).then_some(*value)
    }

    pub fn checked_add(mut self, other: &Self) -> Option<Self> {
        for (monomial, coefficient) in &other.0 {
            let sum = self.0.remove(monomial).unwrap_or_default().checked_add(coefficient)?;
            if monomial.0 > MAX_TERMS_AND_DEGREE || *sum.numer() == i128::MIN {
                return None;
            }
            self.0.extend((!sum.is_zero()).then(|| (monomial.clone(), sum)));
        }
        (self.0.len() <= MAX_TERMS_AND_DEGREE).then_some(self)
    }

    pub fn checked_sub(&self, other: &Self) -> Option<Self> {
        let mut negated = other.clone();
        negated.0.values_mut().for_each(|coefficient| *coefficient = -*coefficient);
        negated.checked_add(self)
    }

    pub fn checked_mul(&self, other: &Self) -> Option<Self> {
        let mut pairs = self.0.iter().flat_map(|a| other.0.iter().map(move |b| (a, b)));
        pairs.try_fold(Self::default(), |sum, (((_, a), x), ((_, b), y))| {
            sum.checked_add(&Self::from_term([&a[..], b].concat(), x.checked_mul(y)?)?)
        })
    }

    /// The quotient, if polynomial long division leaves no remainder.
    pub fn checked_div(&self, divisor: &Self) -> Option<Self> {
        let ((_, divisor_factors), divisor_coefficient) = divisor.0.last_key_value()?;
        let (mut remainder, mut quotient) = (self.clone(), Self::default());
        while let Some(((_, leading_factors), coefficient)) = remainder.0.last_key_value() {
            let mut factors = leading_factors.clone();
            for factor in divisor_factors {
                factors.remove(factors.binary_search(factor).ok()?);
            }
            let term = Self::from_term(factors, coefficient.checked_div(divisor_coefficient)?)?;
            remainder = remainder.checked_sub(&term.checked_mul(divisor)?)?;
            quotient = quotient.checked_add(&term)?;
        }
        Some(quotient)
    }

    fn checked_recip(&self) -> Option<Self> {
        if self.as_constant().is_some() {
            return Self::one().checked_div(self);
        }
        Self::from_factor(Expression::Product(vec![
            ('*', Expression::Number(1)),
            ('/', self.to_expression()?),
        ]))
    }

    fn checked_pow(self, exponent: &Self) -> Option<Self> {
        match exponent.as_constant().filter(Fraction::is_integer).map(|power| power.to_integer()) {
            _ if self == Self::one() => Some(self),
            Some(power @ 0..=128) => {
                (0..power).try_fold(Self::one(), |product, _| product.checked_mul(&self))
            }
            _ => Self::from_factor(Expression::Power(Box::new([
                self.to_expression()?,
                exponent.to_expression()?,
            ]))),
        }
    }

    /// Converts to an expression, leading term first. Returns `None` if a number exceeds `u64`.
    pub fn to_expression(&self) -> Option<Expression> {
        let number = |number: i128| u64::try_from(number.abs()).ok().map(Expression::Number);
        let mut terms = Vec::new();
        for ((degree, factors), coefficient) in self.0.iter().rev() {
            let (numerator, denominator) = coefficient.into_raw();
            let mut parts = Vec::new();
            parts.extend(
                (numerator.abs() != 1 || *degree == 0).then_some(('*', number(numerator)?)),
            );
            parts.extend(factors.chunk_by(Expression::eq).map(|repeated| {
                match repeated.len() as u64 {
                    1 => ('*', repeated[0].clone()),
                    power => (
                        '*',
                        Expression::Power([repeated[0].clone(), Expression::Number(power)].into()),
                    ),
                }
            }));
            parts.extend((denominator != 1).then_some(('/', number(denominator)?)));
            let term =
                if parts.len() == 1 { parts.remove(0).1 } else { Expression::Product(parts) };
            terms.push((if coefficient.is_negative() { '-' } else { '+' }, term));
        }
        Some(match &terms[..] {
            [] => Expression::Number(0),
            [('+', term)] => term.clone(),
            _ => Expression::Sum(terms),
        })
    }
}
