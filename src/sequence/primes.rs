//! Factorizes numbers that are too large for trial division.

use super::find_prime_factors;
use num_integer::Integer;

/// The Miller–Rabin test with these bases is exact for every `u64`.
const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
/// Up to this number, trial division is faster.
const MAX_TRIAL_DIVISION: u64 = 1 << 26;

/// The distinct primes that divide `number`, ascending.
pub(super) fn factorize(number: u64) -> Vec<u64> {
    if number <= MAX_TRIAL_DIVISION {
        return find_prime_factors(number);
    }
    let divisor = match BASES.into_iter().find(|&base| number.is_multiple_of(base)) {
        Some(base) => base,
        None if is_prime(number) => return vec![number],
        None => find_divisor(number),
    };
    let mut primes = [factorize(divisor), factorize(number / divisor)].concat();
    primes.sort_unstable();
    primes.dedup();
    primes
}

fn multiply_mod(a: u64, b: u64, modulus: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64
}

/// The Miller–Rabin test. `number` must be coprime to [`BASES`].
fn is_prime(number: u64) -> bool {
    let shift = (number - 1).trailing_zeros();
    let square = |x| multiply_mod(x, x, number);
    BASES.into_iter().all(|base| {
        let power = (shift..u64::BITS).rev().fold(1, |power, bit| {
            multiply_mod(square(power), if (number - 1) >> bit & 1 == 1 { base } else { 1 }, number)
        });
        let squares = std::iter::successors(Some(power), |&x| Some(square(x)));
        power == 1 || squares.take(shift as usize).any(|x| x == number - 1)
    })
}

/// A proper divisor of the composite `number`, by Pollard's rho method.
fn find_divisor(number: u64) -> u64 {
    let try_increment = |increment| {
        let advance = |x| (multiply_mod(x, x, number) + increment) % number;
        let (mut slow, mut fast, mut divisor) = (2, 2, 1);
        while divisor == 1 {
            (slow, fast) = (advance(slow), advance(advance(fast)));
            divisor = slow.abs_diff(fast).gcd(&number);
        }
        (divisor < number).then_some(divisor)
    };
    (1..number).find_map(try_increment).expect("`number` is composite")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn factorize_matches_trial_division() {
        let pseudoprimes = [3_215_031_751, 2_152_302_898_747, 341_550_071_728_321];
        let powers = [41u64.pow(7), 100_003u64.pow(2), 1 << 59];
        for number in (10u64.pow(10)..).take(300).chain(pseudoprimes).chain(powers) {
            assert_eq!(factorize(number), find_prime_factors(number), "{number}");
        }
        assert_eq!(factorize(999_999_937 * 999_999_929), [999_999_929, 999_999_937]);
    }
}
