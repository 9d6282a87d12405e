//! Affine forms in the parameters of a region.

use crate::game::Bindings;
use crate::text::{Text, ToText, math};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::iter::Sum;
use std::ops::{Add, Mul, Neg, Sub};

/// The maximum number of parameters of a region.
pub const MAX_REGION_PARAMETERS: usize = 8;

/// An affine form in the parameters, with integer coefficients.
///
/// Arithmetic panics on overflow, and if a result has more than [`MAX_REGION_PARAMETERS`]
/// parameters. Neither happens to the forms of a checked theorem.
///
/// ```
/// use nimscope::theory::region::Form;
///
/// let form = Form::from('c') - Form::from('a') * 4 + Form::from(1);
/// assert_eq!(form.to_string(), "c-4a+1");
/// assert_eq!(form.evaluate(&[('a', 37), ('c', 164)].into()), 17);
/// ```
#[derive(Clone, Copy, Default, Eq, PartialOrd, Ord)]
pub struct Form {
    /// The parameters with a nonzero coefficient, ascending, padded with `'\0'`.
    parameters: [char; MAX_REGION_PARAMETERS],
    coefficients: [i64; MAX_REGION_PARAMETERS],
    constant: i64,
}

impl Form {
    /// The constant term.
    pub fn constant(&self) -> i64 {
        self.constant
    }

    /// The coefficient of `parameter`, which is 0 if it does not occur.
    pub fn coefficient(&self, parameter: char) -> i64 {
        self.iter_terms().find(|term| term.0 == parameter).map_or(0, |term| term.1)
    }

    /// The parameters with a nonzero coefficient, in alphabetical order.
    pub fn iter_terms(&self) -> impl Iterator<Item = (char, i64)> + use<> {
        self.parameters.into_iter().zip(self.coefficients).take_while(|term| term.1 != 0)
    }

    /// The value at `bindings`.
    ///
    /// # Panics
    /// If `bindings` lacks a parameter of the form.
    pub fn evaluate(&self, bindings: &Bindings) -> i128 {
        self.iter_terms().fold(self.constant.into(), |sum: i128, (parameter, coefficient)| {
            sum.strict_add(i128::from(coefficient) * i128::from(bindings[&parameter]))
        })
    }

    /// Whether every coefficient and the constant are 0.
    pub fn is_zero(&self) -> bool {
        self.is_constant() && self.constant == 0
    }

    /// Whether no parameter occurs.
    pub fn is_constant(&self) -> bool {
        self.coefficients[0] == 0
    }

    /// The greatest magnitude among the coefficients and the constant.
    pub(super) fn get_max_magnitude(&self) -> u64 {
        self.iter_terms()
            .map(|term| term.1.unsigned_abs())
            .fold(self.constant.unsigned_abs(), Ord::max)
    }

    /// The greatest common divisor of the coefficients, or 1 for a constant.
    pub(crate) fn compute_coefficient_gcd(&self) -> i64 {
        self.iter_terms().fold(0, |divisor, term| num_integer::gcd(divisor, term.1)).max(1)
    }

    /// The form that is ≥ 0 at exactly the integer points where `self` is negative.
    pub(crate) fn to_complement(self) -> Self {
        -self - 1.into()
    }

    /// The form with coprime coefficients that is ≥ 0 at the same integer points.
    pub(crate) fn normalize(mut self) -> Self {
        let divisor = self.compute_coefficient_gcd();
        if divisor > 1 {
            self.coefficients = self.coefficients.map(|coefficient| coefficient / divisor);
            self.constant = self.constant.div_euclid(divisor);
        }
        self
    }

    /// The term for which `self = 0` is solved: the last of those with the least magnitude.
    pub(super) fn find_pivot(&self) -> Option<(char, i64)> {
        self.iter_terms().max_by_key(|term| (-term.1.abs(), term.0))
    }

    /// Formats `self ≥ 0` with no negative term, such as "c ≥ 4a" or "a ≤ 9".
    pub(crate) fn format_inequality(&self) -> Text {
        let (greater, lesser) = (self.get_positive_part(), (-*self).get_positive_part());
        if greater.is_constant() && !lesser.is_constant() {
            return math![lesser, " ≤ ", greater];
        }
        math![greater, " ≥ ", lesser]
    }

    /// Formats `self = 0`, solved for its pivot, such as "c = 4a-1".
    pub(crate) fn format_equality(&self) -> Text {
        let Some((parameter, coefficient)) = self.find_pivot() else { return math![self, " = 0"] };
        let left = Self::from(parameter) * coefficient.abs();
        math![left, " = ", left - *self * coefficient.signum()]
    }

    fn get_positive_part(self) -> Self {
        let terms = self.iter_terms().filter(|term| term.1 > 0);
        let terms = terms.map(|(parameter, coefficient)| Self::from(parameter) * coefficient);
        terms.sum::<Self>() + Self::from(self.constant.max(0))
    }

    /// Replaces `parameter` by `replacement`.
    pub(super) fn substitute(self, parameter: char, replacement: Self) -> Self {
        self + (replacement - parameter.into()) * self.coefficient(parameter)
    }

    /// Applies `operation` to corresponding numbers, by merging the two sorted lists of terms.
    #[inline(always)]
    fn combine(&self, other: &Self, operation: impl Fn(i64, i64) -> i64) -> Self {
        let mut result = Self::from(operation(self.constant, other.constant));
        let get_parameter = |form: &Self, index: usize| {
            let is_term = index < MAX_REGION_PARAMETERS && form.coefficients[index] != 0;
            if is_term { form.parameters[index] } else { char::MAX }
        };
        let (mut left_index, mut right_index, mut term_count) = (0, 0, 0);
        loop {
            let (left, right) =
                (get_parameter(self, left_index), get_parameter(other, right_index));
            let (parameter, mut coefficient) = (left.min(right), 0i64);
            if parameter == char::MAX {
                return result;
            }
            if left == parameter {
                coefficient = self.coefficients[left_index];
                left_index += 1;
            }
            if right == parameter {
                coefficient = operation(coefficient, other.coefficients[right_index]);
                right_index += 1;
            }
            if coefficient != 0 {
                result.parameters[term_count] = parameter;
                result.coefficients[term_count] = coefficient;
                term_count += 1;
            }
        }
    }
}

/// Equality and the hash skip the padding, which is most of a typical form.
impl PartialEq for Form {
    fn eq(&self, other: &Self) -> bool {
        let mut index = 0;
        while index < MAX_REGION_PARAMETERS {
            if self.coefficients[index] != other.coefficients[index]
                || self.parameters[index] != other.parameters[index]
            {
                return false;
            }
            if self.coefficients[index] == 0 {
                break;
            }
            index += 1;
        }
        self.constant == other.constant
    }
}

impl Hash for Form {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_i32(self.constant as i32);
        for index in 0..MAX_REGION_PARAMETERS {
            if self.coefficients[index] == 0 {
                break;
            }
            hasher
                .write_u32((self.parameters[index] as u32) << 24 ^ self.coefficients[index] as u32);
        }
    }
}

impl From<i64> for Form {
    fn from(constant: i64) -> Self {
        Self { constant, ..Self::default() }
    }
}

impl From<char> for Form {
    fn from(parameter: char) -> Self {
        let mut form = Self::default();
        (form.parameters[0], form.coefficients[0]) = (parameter, 1);
        form
    }
}

impl Add for Form {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combine(&other, i64::strict_add)
    }
}

impl Sub for Form {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(&other, i64::strict_sub)
    }
}

impl Mul<i64> for Form {
    type Output = Self;

    fn mul(self, factor: i64) -> Self {
        Self::default().combine(&self, |_, number| number.strict_mul(factor))
    }
}

impl Neg for Form {
    type Output = Self;

    fn neg(self) -> Self {
        Self::default() - self
    }
}

impl Sum for Form {
    fn sum<Forms: Iterator<Item = Self>>(forms: Forms) -> Self {
        forms.fold(Self::default(), Self::add)
    }
}

/// Positive terms come first, and the constant last unless it is the only positive term.
impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut terms: Vec<_> = self.iter_terms().map(|term| (Some(term.0), term.1)).collect();
        terms.sort_by_key(|term| term.1 < 0);
        if self.constant != 0 || terms.is_empty() {
            let is_first = self.constant > 0 && terms.iter().all(|term| term.1 < 0);
            terms.insert(if is_first { 0 } else { terms.len() }, (None, self.constant));
        }
        for (index, (parameter, coefficient)) in terms.into_iter().enumerate() {
            if coefficient < 0 || index > 0 {
                f.write_str(if coefficient < 0 { "-" } else { "+" })?;
            }
            match (parameter, coefficient.unsigned_abs()) {
                (Some(parameter), 1) => write!(f, "{parameter}")?,
                (Some(parameter), magnitude) => write!(f, "{magnitude}{parameter}")?,
                (None, magnitude) => write!(f, "{magnitude}")?,
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Form {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl ToText for Form {
    fn to_text(&self) -> Text {
        math![self.to_string()]
    }
}

/// Serializes as `{"constant": 0, "coefficients": {"a": -4, "c": 1}}`.
impl serde::Serialize for Form {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Fields {
            constant: i64,
            coefficients: std::collections::BTreeMap<char, i64>,
        }
        Fields { constant: self.constant, coefficients: self.iter_terms().collect() }
            .serialize(serializer)
    }
}
