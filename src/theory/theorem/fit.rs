//! Exact polynomial interpolation of values computed for the members of a class.

use crate::game::Formula;
use crate::theory::blocks::Class;

/// The minimum number of points that a polynomial must match beyond those that determine it.
const MIN_CONFIRMATIONS: usize = 6;
/// The maximum number of subclasses into which a class is split.
const MAX_SUBCLASSES: u64 = 24;

/// A polynomial that matches the values computed for some n. It proves nothing about other n.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fit {
    /// The polynomial.
    pub formula: Formula,
    /// The class of the fitted n, starting at the first of them.
    pub class: Class,
    /// The last fitted n. The polynomial matches every member of `class` up to this one.
    pub to: u64,
}

impl Fit {
    /// Returns the number of fitted n beyond those that determine the polynomial.
    ///
    /// # Panics
    /// If the modulus of `class` is 0. A derivation returns no such fit.
    pub fn confirmations(&self) -> u64 {
        (self.to - self.class.from) / self.class.modulus - self.formula.degree() as u64
    }
}

/// Returns fits for the coarsest subclasses of `class` that have one. The subclasses are disjoint.
/// `points` holds `(n, value)` for each of the first members that gives a game.
pub(super) fn fit_by_residue(
    letter: char,
    class: Class,
    points: &[(u64, Option<u64>)],
) -> Vec<Fit> {
    let mut fits: Vec<Fit> = Vec::new();
    for subclass in (1..=MAX_SUBCLASSES).flat_map(|subclass_count| class.split(subclass_count)) {
        if fits.iter().any(|fit| fit.class.intersects(subclass)) {
            continue;
        }
        let members = points.iter().filter(|(n, _)| subclass.contains(*n));
        let known_points: Vec<_> = members.filter_map(|&(n, value)| Some((n, value?))).collect();
        fits.extend(fit_suffix(letter, subclass.modulus, &known_points));
    }
    fits
}

/// Returns the polynomial of minimum degree that matches a suffix of `known_points` whose n are
/// `modulus` apart. It must match two thirds of the points, so that only small n are excluded.
fn fit_suffix(letter: char, modulus: u64, known_points: &[(u64, u64)]) -> Option<Fit> {
    let suffix = known_points.chunk_by(|a, b| a.0 + modulus == b.0).next_back()?;
    // `differences[k]` holds the k-th finite differences, which are constant for degree k.
    let mut differences =
        vec![suffix.iter().map(|&(_, value)| i128::from(value)).collect::<Vec<_>>()];
    for degree in 0..=Formula::MAX_DEGREE {
        let constant_len = differences[degree].chunk_by(i128::eq).next_back()?.len();
        if constant_len > MIN_CONFIRMATIONS && 3 * (constant_len + degree) >= 2 * known_points.len()
        {
            let start = differences[degree].len() - constant_len;
            let class = Class { modulus, from: suffix[start].0 };
            let formula =
                interpolate_newton(letter, class, differences.iter().map(|row| row[start]))?;
            return Some(Fit { formula, class, to: suffix.last()?.0 });
        }
        differences.push(differences[degree].windows(2).map(|pair| pair[1] - pair[0]).collect());
    }
    None
}

/// Evaluates Newton's forward formula: the sum of `differences[k]` · (m choose k), where n is the
/// m-th member of `class`. Returns `None` on overflow.
fn interpolate_newton(
    letter: char,
    class: Class,
    differences: impl DoubleEndedIterator<Item = i128> + ExactSizeIterator,
) -> Option<Formula> {
    let zero = Formula::linear(letter, 0, 0);
    (differences.enumerate().rev()).try_fold(zero, |higher, (k, difference)| {
        let (member, k) = (class.skip(k as u64).from as i64, k as i64);
        let factor = Formula::new(letter, 1, -member, class.modulus as i64 * (k + 1));
        higher.checked_mul(factor)?.checked_plus(1, Formula::polynomial(letter, &[difference], 1)?)
    })
}
