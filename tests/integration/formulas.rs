//! Arithmetic and formatting of exact polynomials in one parameter.

use nimscope::game::Formula;

#[test]
fn formulas_are_formatted_in_lowest_terms() {
    for (numerators, denominator, expected) in [
        (&[0, 0][..], 7, "0"),
        (&[-2], 4, "-1/2"),
        (&[10, -1], 1, "10-n"),
        (&[3, -1], 2, "(-n+3)/2"),
        (&[0, 2], -4, "-n/2"),
        (&[0, 3, 4], 1, "4n^2+3n"),
        (&[28, 10, 2], 10, "(n^2+5n+14)/5"),
        (&[-1, 0, 0, 1], 1, "n^3-1"),
    ] {
        let formula = Formula::polynomial('n', numerators, denominator).unwrap();
        assert_eq!(formula.to_string(), expected);
    }
}

#[test]
fn formula_arithmetic_is_exact_or_returns_none() {
    let (n, half) = (Formula::linear('n', 1, 0), Formula::new('n', 1, 1, 2));
    let triangular = n.checked_mul(half).unwrap();
    assert_eq!(triangular.at(100), Some(5050));
    assert_eq!(triangular.plus(-3, Formula::new('n', 1, 0, 6)).to_string(), "n^2/2");
    assert_eq!(half.at(2), None);
    assert_eq!(triangular.checked_mul(n).unwrap().at(u64::MAX), None);
    assert_eq!(triangular.checked_mul(triangular), None);
    assert_eq!(triangular.checked_div(n), None);
    assert_eq!(n.checked_div(Formula::linear('n', 0, 0)), None);
    let huge = Formula::polynomial('n', &[i128::MAX], 1).unwrap();
    assert_eq!(huge.checked_plus(1, huge), None);
}
