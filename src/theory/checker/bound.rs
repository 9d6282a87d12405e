//! The threshold on m above which a set of polynomial inequalities holds.

use crate::theory::symbolic::Poly;

/// A value of m from which all assumed inequalities hold.
#[derive(Clone, Copy, Debug, Default)]
pub struct LowerBound(pub u64);

impl LowerBound {
    /// Raises the bound until `constraint`, expanded in powers of m − bound, has no negative
    /// coefficient. Returns `false` if no such bound exists.
    pub fn assume_non_negative(&mut self, constraint: Poly) -> bool {
        let [constant, linear, square] = constraint.coefficients_in_m();
        if constant >= 0 && linear >= 0 && square >= 0 {
            return true;
        } else if constraint.leading_coefficient() < 0 {
            return false;
        }
        let [constant, linear, square] = [constant, linear, square].map(i128::from);
        let holds_from = |m: u64| {
            let slope = square * i128::from(m) + linear;
            slope + square * i128::from(m) >= 0
                && slope.saturating_mul(m.into()).saturating_add(constant) >= 0
        };
        // `holds_from` is monotonic in m, so binary search applies.
        let mut high = self.0;
        while !holds_from(high) {
            high = 2 * high + 1;
        }
        while self.0 < high {
            let middle = self.0.midpoint(high);
            if holds_from(middle) { high = middle } else { self.0 = middle + 1 }
        }
        true
    }
}
