//! Parsing of sets, families and numbers.

use crate::common::create_seeded_config;
use nimscope::game::*;
use proptest::prelude::*;

fn create_bindings() -> Bindings {
    Bindings::from([('a', 2), ('e', 7), ('k', 4), ('n', 3), ('o', 5), ('t', 6), ('δ', 4), ('ℓ', 3)])
}

fn parse_moves(text: &str) -> Result<Vec<u64>, NotationError> {
    Ok(text.parse::<Family>()?.game(&create_bindings(), PassRule::Nonempty)?.moves().to_vec())
}

#[test]
fn every_notation_parses_to_its_set() {
    #[rustfmt::skip]
    let table: &[(&[u64], &[&str])] = &[
        (&[1, 3, 4], &[
            "1 3 4", "{1, 3, 4}", "S = (1,3,4)", "S(1,3,4)", "[4;3;1]", "Subtraction([1,3,4])",
            "1,3,3,4,1", "{1, 3, 4,}", "1,3,4,,", "｛１，３，４｝", "１、３、４", "1\u{a0}3\u{a0}4",
            "\u{feff}1\t3\r\n4\r\n", "\"{1,3,4}\"", "{1,3,4}.", "S := {1,3,4}", "moves: 1, 3, 4",
            "1, 3 and 4", "1, 3, or 4", "game.heap.Subtraction([1,3,4])", "[1.0, 3.0, 4.0]",
            "01 03 04", r"\mathcal{S} = \left\{ 1,\, 3,\, 4 \right\}", "(1 3 4)", "3..4, 1",
            "{1,3,4},", "S = {1,3,4};", "{1} ∪ {3, 4}", r"S = \{1\} \cup \{3..4\}", "{1} U {3,4}",
            "s = 1, 3, 4", "x = [1, 3, 4]",
        ]),
        (&[2, 12, 14], &[
            "{2, 4n, 4n+2}", "2 4n 4n+2", "2 4*n 4n + 2", "2, 4 n, 4 n + 2", "2, 4×n, 4·n+2",
            r"$\{s_{1},s_{2},s_{3}\}=\{2,4n,4n+2\}$", "{s₁, s₂, s₃} = {2, 4𝑛, 4𝑛 + 2}",
            "S = {s1,s2,s3} = {2,4n,2(2n+1)}", "S_n = {2, 4n, 4(n+1)−2}", "{a, 2an, 2an+a}",
            r"\(\{2, 4\cdot n, \frac{8n+4}{2}\}\)", "S(n) = {2, 4n, 4n+2}",
            "S = {2, 4n, 4n+2}, n ≥ 3", "{2, 4n, 4n+2} for n ≥ 3.", "{2,4n,4n+2} (n>=3)",
            "2, 4n, 4n+2, n > 2", "{2, 4n, 4n+2}, where n ∈ ℕ", "{2, 4n, 4n+2} for all odd n",
            r"$\{2,4n,4n+2\}$ for $n \geq 3$", r"\{2,4n,4n+2\} \quad \text{for } n \ge 3",
            "{a, 4n, 4n+a}; a, n ≥ 1", "{a, 4n, 4n+a} with 1 ≤ a < n and n ≥ 3",
        ]),
        (&[1, 2, 3, 4], &[
            "1..4", "1...4", "1 to 4", "{1, 2, ..., k}", "{1,…,k}", r"\{1,2,\dots,k\}", "1 2 ... 4",
            "{1,2,..,k}", "{1, 2, . . . , k}", "1,2...k", "1,2..4", "4, 3, ..., 1", "1, ..., k-1, k",
            "{1, 2, · · · , k}", "1,2,···,4",
        ]),
        (&[1, 4, 12], &[
            "{1, δ, δℓ}", r"\{1, \delta, \delta\ell\}", "1, 𝛿, 3𝛿", r"\{1 \delta \ell/ℓ 12\}",
            r"\{1,~4,~12\}", r"\{1,\ 4,\ 12\}", "1, n{+}1, 4n", r"\frac nn, \frac82, \frac{8n}2",
            r"1 \frac {8} {2} \frac\delta1n", "1, {2}^{2}, 12", "1\t4\t4n",
        ]),
        (&[5], &["{5}", "Subtraction([5])"]),
        (&[14], &["(2n+1)a", "a(2n+1)", "((2n+1))(a)", "2*e", "1.4e1"]),
        (&[9], &["n^2", "n²", "n**2", "n^{2}"]),
        (&[6], &["n(n+1)/2", "n/2*(n+1)", "1.5k", "-n+9"]),
        (&[1, 3, 5, 7, 9, 11], &["{1,3,5,...,11}", "1, 3, ..., 4n-1"]),
        (&[2, 4, 6, 8], &["a, 2a, ..., ka"]),
        (&[1, 2, 4, 8, 16], &["1, 2, 4, ..., 2^k"]),
        (&[1], &["1, 2, ..., n-2", "(-1)^(10^18)"]),
        (&[1, 5, 6, 7, 8], &["1, 5..8", "1, 5, 6, ..., 8"]),
        (&[40, 160, 481, 641], &["{40,160,481,641}", "40,160,481,641", "40, 160, 481, 641"]),
        (&[1, 500], &["{1,500}", "1, 500", "1 500"]),
        (&[MAX_MOVE], &["10^15", "10¹⁵", "1e15", "1E+15", "1_000_000_000_000_000"]),
    ];
    for (expected, texts) in table {
        for text in *texts {
            assert_eq!(parse_moves(text).as_deref(), Ok(*expected), "{text}");
        }
    }
    assert_eq!(parse_moves("1..250").unwrap().len(), MAX_MOVES);
}

#[test]
fn every_error_has_cause_and_span() {
    let deeply_nested = format!("{}1{}", "(".repeat(21), ")".repeat(21));
    let too_long = format!("{}7", "1,".repeat(4000));
    for (text, cause, expected_span) in [
        ("", "empty", ""),
        ("S = {}", "empty", "S = {}"),
        ("∅", "empty", "∅"),
        ("{1, 0}", "zero", "0"),
        ("１，−３", "negative", "−３"),
        ("5 -3", "negative", "-3"),
        ("1-5", "a range is written 1..5", "1-5"),
        ("{1, n-3}", "zero move at n = 3", "n-3"),
        ("{1, n/2}", "fractional move at n = 3", "n/2"),
        ("1, 2.5", "2.5 gives a fractional", "2.5"),
        ("1,000", "1000", "1,000"),
        ("{2, 1 000}", "1000", "1 000"),
        ("1,500", "ambiguous", "1,500"),
        ("{2, 1,500}", "ambiguous", "1,500"),
        ("1.000", "ambiguous", "1.000"),
        ("1,000,000", "as 1000000", "1,000,000"),
        ("{2, 1,500,000}", "as 1500000", "1,500,000"),
        ("10,00,000", "as 1000000", "10,00,000"),
        ("1.000.000", "means 1000000", "1.000.000"),
        ("3-7", "a range is written 3..7", "3-7"),
        ("{s1, s2}", "subscript", "1"),
        ("{e, 2e+1}", "2*e+1", "2e+1"),
        ("{1, 2e-1}", "2*e-1", "2e-1"),
        ("Nim({4})", "not a subtraction set", "Nim"),
        ("[1, 5] ∪ {9}", "in braces", "∪"),
        ("{2n : n ≤ 5}", "list the moves", ":"),
        ("{2, 4n, n ≥ 3}", "after the braces", "≥"),
        ("2, 4n, n ≥ 3, 5", "after the braces", "≥"),
        ("1, a, k ≥ 3", "after the braces", "≥"),
        ("2n for n ≤ 5", "for", "for"),
        ("1,5; 2", "mixed", ";"),
        ("{1, 2 3}", "comma", "3"),
        ("1,,3", "missing", ","),
        ("{1,4,9,...}", "infinite", "..."),
        ("1 2 3 …", "infinite", "…"),
        ("1..", "infinite", ".."),
        ("1..∞", "infinite", "∞"),
        ("..., 5", "first move", "..."),
        ("1,4,9,...,100", "unclear", "1,4,9,...,100"),
        ("2,3,5,7,...,19", "unclear", "2,3,5,7,...,19"),
        ("1,3,...,10", "do not reach", "1,3,...,10"),
        ("5..1", "do not reach", "5..1"),
        ("[1,3..9]", "ambiguous", "3..9"),
        ("[1,3..10]", "ambiguous", "3..10"),
        ("[1,3..2n+1]", "write 1, 3, ..., 2n+1", "3..2n+1"),
        ("{2, 4..2n}", "write 2, 4, ..., 2n", "4..2n"),
        ("{n, 2n..kn}", "ambiguous", "2n..kn"),
        (r"2\mathbb{N}+1", "infinite", r"\mathbb{N}"),
        ("2ℕ+1", "infinite", "ℕ"),
        ("[n]", "{1..n}", "n"),
        ("{1, [n/2]}", "square brackets", "[n/2]"),
        ("2{n}", "a set cannot stand inside a move", "{n}"),
        ("{1} u {4}", "{1} ∪ {4}", "u {4}"),
        ("{1} + {4}", "after the set", "+ {4}"),
        ("{1, 3, 5, 7, ..., 5}", "written term 7", "1, 3, 5, 7, ..., 5"),
        ("{1, 2, 4, 8, ..., 4}", "written term 8", "1, 2, 4, 8, ..., 4"),
        ("2\t7\t1 500", "write 1500", "1 500"),
        ("2\n7\n1 500", "write 1500", "1 500"),
        ("2\t7\t1\u{a0}500", "write 1500", "1\u{a0}500"),
        ("2 7 1\u{202f}500", "write 1500", "1\u{202f}500"),
        (r"1\,500", "write 1500", r"1\,500"),
        ("2\t4 n", "tabs and spaces", "n"),
        ("2\t9\t-\t3", "missing", "-"),
        ("2 9 - 3", "ambiguous", "-"),
        ("1~5", "1..5", "~"),
        (r"1..5 \ 3", "difference", r"\ "),
        (r"{1, 2, ..., n} \ {k}", "difference", r"\ {k}"),
        (r"\{1, 2\} \setminus \{k\}", "difference", r"\setminus \{k\}"),
        ("{1, 2} ∩ {2, 3}", "intersection", "∩ {2, 3}"),
        ("{1, 2} with sink", "with sink", "with sink"),
        ("S = {1, 2} x", "after the set", "x"),
        ("S(1, 2) x", "after the set", "x"),
        ("{1} ∪ {2, 3} x", "after the set", "x"),
        ("forbidden: 1, 2", "forbidden", "forbidden"),
        ("1/2n", "ambiguous", "n"),
        ("2^2n", "ambiguous", "n"),
        ("2^2^2", "brackets", "^"),
        ("{1, 3", "never closed", "{"),
        ("1, 3)", "never opened", ")"),
        ("{1, 3]", "does not match", "]"),
        ("{1, (2, 3)}", "inside a move", ","),
        ("4n+", "missing", "+"),
        ("1/(n-3)", "divides by zero at n = 3", "1/(n-3)"),
        ("10^15+1", "too large", "10^15+1"),
        ("2, 9^(9^9)", "too large", "9^(9^9)"),
        ("99999999999999999999", "too large", "99999999999999999999"),
        ("1..10^15", "at most 250 moves", "1..10^15"),
        ("1..200, 301..400", "at most 250 moves", "1..200, 301..400"),
        ("{2, 4n}, n=3", "values", "="),
        ("2, 4n, n=3", "values", "="),
        ("n = 3", "values", "="),
        ("a:k", "not understood", ":"),
        ("primes", "\"primes\"", "primes"),
        ("s_1, s_2", "subscript", "_1"),
        ("1, m", "needs a value for m", "m"),
        ("a b c d e f g h i", "at most 8 letters", "i"),
        ("<b>", "not understood", "<"),
        (&deeply_nested, "20 deep", "("),
        (&too_long, "8000 characters", "7"),
    ] {
        let error = parse_moves(text).expect_err(text);
        assert!(error.message.contains(cause), "{text}: {error}");
        assert_eq!(&text[error.span], expected_span, "{text}");
    }
    assert!(parse_moves("１，０").unwrap_err().to_string().ends_with("(at character 3)"));
}

#[test]
fn ellipsis_follows_form_of_written_terms() {
    #[rustfmt::skip]
    let table: &[(&[u64], &[&str])] = &[
        (&[1, 2, 4, 8, 16], &[
            "2^0, 2^1, ..., 2^k", "2^0, 2^1, ..., 2^4", "1, a, a^2, ..., a^k", "16, 8, 4, ..., 1",
            "2^k, 2^(k-1), ..., 2^0", "1, 2, 2², …, 2ᵏ", "1, 2, 4, ..., 2^(k-1), 2^k",
        ]),
        (&[3, 9, 27, 81], &["n, n^2, ..., n^k", "3, 9, 27, ..., 81", "3, 3^2, ..., 3^4"]),
        (&[1, 4, 9, 16, 25], &["1^2, 2^2, ..., 5^2", "1, 4, 9, ..., o^2", "5^2, 4^2, ..., 1^2"]),
        (&[1, 4, 27, 256], &["1^1, 2^2, ..., k^k"]),
        (&[9, 16, 25, 36], &["n^2, (n+1)^2, ..., (2n)^2"]),
        (&[1, 3, 7, 15], &["1, 3, 7, ..., 2^k-1", "2^1-1, 2^2-1, ..., 2^k-1"]),
        (&[2, 6, 12, 20], &["1*2, 2*3, ..., k(k+1)", "2, 6, 12, ..., k(k+1)"]),
        (&[1000, 2000, 3000, 4000], &["10^3, 2*10^3, ..., 4*10^3", "10^3, 2*10^3, ..., 4000"]),
        (&[1, 2, 3, 4, 5, 6, 7, 8, 9], &["1, 2, ..., n^2", "1, ..., n^2", "1, 2, 3, ..., 2^n+1"]),
        (&[9, 10, 11, 12], &["n^2, n^2+1, ..., n^2+n", "n^2, ..., n^2+n"]),
        (&[1, 3, 4, 5, 6], &["1, n, n+1, ..., 2n", "{1} ∪ {n, ..., n+3}", "1, n..n+3"]),
        (&[1, 4, 7, 10, 13], &["1, n+1, ..., kn+1", "1, k, ..., 4k-3"]),
        (&[3, 6, 9, 12], &["n, 2n, ..., 12", "1*3, 2*3, ..., 4*3", "kn, (k-1)n, ..., n"]),
        (&[1, 4, 6, 8, 10], &["{1} ∪ {4, 6, ..., 10}", "1, k, k+2, ..., k+6"]),
        (&[1, 2, 3, 4, 150], &["1, ..., 4, 150", "1, 2, ..., 4, 150"]),
    ];
    for (expected, texts) in table {
        for text in *texts {
            assert_eq!(parse_moves(text).as_deref(), Ok(*expected), "{text}");
            assert_parser_invariants(text);
        }
    }
}

#[test]
fn ambiguous_ellipsis_suggests_both_interpretations() {
    let list_suggestions = |text: &str| {
        let message = text.parse::<Family>().expect_err(text).message;
        let suggestions = message.split_once("write this run as ").expect(&message).1.split(" or ");
        let suggestions =
            suggestions.inspect(|suggestion| drop(suggestion.parse::<Family>().expect(suggestion)));
        suggestions.collect::<Vec<_>>().join(" or ")
    };
    for (text, suggestions) in [
        ("2, 4, ..., 2^k", "{2, 4, 8, ..., 2^k} or {2, 4, 6, ..., 2^k}"),
        ("1, 2, ..., 2^k", "{1, 2, 4, ..., 2^k} or {1, 2, 3, ..., 2^k}"),
        ("1, 4, ..., 10^2", "{1, 4, 9, ..., 10^2} or {1, 4, 7, ..., 10^2}"),
        ("1, 10, ..., 10^3", "{1, 10, 100, ..., 10^3} or {1, 10, 19, ..., 10^3}"),
        ("1, n, ..., n^2", "{1, n, n^2, ..., n^2} or {1, n, 2n-1, ..., n^2}"),
        ("1, n, ..., n+3", "{1, n..n+3} or {1, n, 2n-1, ..., n+3}"),
        ("2^0, ..., 2^k", "{2^0, 2, 4, ..., 2^k} or {2^0..2^k}"),
        ("a, ..., ka", "{a, 2a, 3a, ..., ka} or {a..ka}"),
        ("2, ..., 2n-2, 2n", "{2, 4, ..., 2n-2} or {2..2n-2}"),
        ("1, 2, ..., 10, 20, ..., 100", "{20, 30, ..., 100} or {20..100}"),
        ("2, 4, ..., 10, 14, ..., 20", "{14, 16, ..., 20} or {14..20}"),
        ("1, 3, ..., 2n-1, 2n+3, ..., 4n+1", "{2n+3, 2n+5, ..., 4n+1} or {2n+3..4n+1}"),
        ("1, 2, 4, ..., 16, 64, ..., 512", "{64, 128, ..., 512} or {64..512}"),
    ] {
        assert_eq!(list_suggestions(text), suggestions);
    }
    for text in [
        "1, 2, 4, 5, 7, 8, ..., 20",
        "1, 2, 3, 5, 6, 7, ..., 19",
        "n, n+1, 2n, 2n+1, ..., kn+1",
        "2^0, 2^1, ..., 32",
        "1^2, 2^2, ..., 100",
        "1*2, 2*3, ..., 9*10",
        "2*3, 3*4, ..., 6*7",
        "1, 1, 2, ..., 8",
    ] {
        assert!(text.parse::<Family>().expect_err(text).message.contains("unclear"), "{text}");
    }
}

#[test]
fn heaps_parse_as_single_heap_or_range() {
    for (texts, heaps) in [
        (&["x=44", "12n+8", "15n-1", "x = 44"][..], 44..=44),
        (&["10^18-1"], MAX_HEAP - 1..=MAX_HEAP - 1),
        (&["1,000"], 1000..=1000),
        (&["12-24", "12..24", "12 to 24", "12–24", "4n..8n", "4n-8n", "x = 12 … 24"], 12..=24),
        (&["0-10^18"], 0..=MAX_HEAP),
    ] {
        for text in texts {
            assert_eq!(parse_heaps(text, &create_bindings()), Ok(heaps.clone()), "{text}");
        }
    }
    for (text, cause) in [("80-10", "lower end"), ("n-5", "negative"), ("2m", "no letter m")] {
        assert!(
            parse_heaps(text, &create_bindings()).unwrap_err().message.contains(cause),
            "{text}"
        );
    }
}

#[test]
fn abridged_set_parses_to_same_set() {
    for gap in 1..30 {
        for step in 1..4 {
            let run = (0..10).map(|i| 5 + i * step);
            let game = Game::new(run.chain([gap, 150]), PassRule::Nonempty).unwrap();
            let abridged = game.abridged().to_string();
            if !abridged.contains("more moves") {
                assert_eq!(parse_moves(&abridged).as_deref(), Ok(game.moves()), "{abridged}");
            }
        }
    }
}

#[test]
fn echo_lists_up_to_thirty_irregular_moves() {
    let create_squares_game =
        |count: u64| Game::new((1..=count).map(|i| i * i), PassRule::Nonempty).unwrap();
    assert_eq!(
        create_squares_game(30).format_echo().to_string(),
        create_squares_game(30).to_string()
    );
    let expected = format!("{} and 10 more moves up to 1600", create_squares_game(30));
    assert_eq!(create_squares_game(40).format_echo().to_string(), expected);
}

#[test]
fn echo_is_canonical() {
    for (text, echo, parameters) in [
        ("2 4*n (4n + 2)", "{2, 4n, 4n+2}", "n"),
        ("a; (2·n+1)·a", "{a, (2n+1)a}", "an"),
        ("1,…,k", "{1, ..., k}", "k"),
        (r"2\delta, \ell n", "{2δ, ℓn}", "δℓn"),
        ("S = n², t*o, 2*e+1", "{n^2, t*o, 2*e+1}", "ntoe"),
    ] {
        let family: Family = text.parse().unwrap();
        assert_eq!(family.to_string(), echo);
        assert_eq!(String::from_iter(family.parameters()), parameters);
    }
}

#[test]
fn linear_in_returns_formulas_or_error() {
    let parse_linear =
        |text: &str| text.parse::<Family>().unwrap().linear_in('n', &create_bindings());
    let create_formulas =
        |pairs: &[(i64, i64)]| Ok(pairs.iter().map(|&(a, b)| Formula::linear('n', a, b)).collect());
    assert_eq!(parse_linear("a, (2n+1)a, 10-n"), create_formulas(&[(0, 2), (4, 2), (-1, 10)]));
    assert_eq!(parse_linear("n..n+2"), create_formulas(&[(1, 0), (1, 1), (1, 2)]));
    assert_eq!(parse_linear("n, 2n, ..., kn"), create_formulas(&[(1, 0), (2, 0), (3, 0), (4, 0)]));
    for (text, reason) in [
        ("1, n^2", "n^2 is not linear in n"),
        ("2^n", "not linear"),
        ("6/n", "not linear"),
        ("n/2", "not a whole number for every n"),
        ("1..n", "changes with n"),
        ("0, n", "zero"),
    ] {
        assert!(parse_linear(text).unwrap_err().message.contains(reason), "{text}");
    }
}

#[test]
fn numbers_parse_in_common_formats() {
    for text in [
        "1000000",
        " 1,000,000 ",
        "1 000 000",
        "1\u{202f}000\u{202f}000",
        "10,00,000",
        "10⁶",
        "+1e6",
    ] {
        assert_eq!(parse_number(text), Ok(1_000_000), "{text}");
    }
    assert_eq!(parse_number("0"), Ok(0));
    assert_eq!(parse_number("10^18"), Ok(MAX_HEAP));
    for (text, cause) in [
        ("", "expected"),
        ("n", "expected"),
        ("1,5", "expected"),
        ("0,500", "expected"),
        ("12 34", "expected"),
        ("1.000", "ambiguous"),
        ("2.5", "fractional"),
        ("−1", "negative"),
        ("10^18+1", "10^18"),
        ("10^99", "10^18"),
    ] {
        assert!(parse_number(text).unwrap_err().message.contains(cause), "{text}");
    }
}

/// Asserts that any error span lies within `text`, and that a parsed family round-trips through
/// `Display`.
fn assert_parser_invariants(text: &str) {
    let assert_span_is_valid =
        |error: NotationError| assert!(text.get(error.span).is_some(), "{text}");
    parse_number(text).map_or_else(assert_span_is_valid, |number| assert!(number <= MAX_HEAP));
    let family = match text.parse::<Family>() {
        Ok(family) => family,
        Err(error) => return assert_span_is_valid(error),
    };
    let echo: Family = family.to_string().parse().expect(text);
    assert_eq!(echo, family);
    let create_game = |family: &Family| family.game(&create_bindings(), PassRule::Nonempty);
    assert_eq!(
        create_game(&echo).ok(),
        create_game(&family).map_err(assert_span_is_valid).ok(),
        "{text}"
    );
    if let (Ok(formulas), Ok(game)) =
        (family.linear_in('n', &create_bindings()), create_game(&family))
    {
        let moves = formulas.iter().map(|formula| formula.at(3).unwrap());
        assert_eq!(Game::new(moves, PassRule::Nonempty), Ok(game), "{text}");
    }
}

/// Generates a fully bracketed formula in n, with its value at n = 3.
fn generate_formula() -> impl Strategy<Value = (String, i128)> {
    let leaf = prop_oneof![(0..20i128).prop_map(|n| (n.to_string(), n)), Just(("n".into(), 3))];
    leaf.prop_recursive(3, 8, 2, |inner| {
        (inner.clone(), 0..5, inner).prop_map(|((a, x), operator, (b, y))| match operator {
            0 => (format!("({a})+({b})"), x + y),
            1 => (format!("({a})-({b})"), x - y),
            2 => (format!("({a})({b})"), x * y),
            3 => (format!("({a})/7*7"), x),
            _ => (format!("({a})^2"), x * x),
        })
    })
}

const TOKENS: &[&str] = &[
    "1", "2", "3", "10", "000", "n", "n", "a", "e", "t", "o", "S", ",", ",", ", ", " ", ";", "+",
    "-", "*", "/", "^", "(", ")", "{", "}", "..", "...", ".", "=", "²", "…", "１", "\\frac", "\\",
    "_", "1e18", ", ..., ", "∪", "≥", "2^", "δ", "~", "[", "]", "\t",
];

proptest! {
    #![proptest_config(create_seeded_config(1, 20_000))]

    #[test]
    fn arbitrary_text_keeps_parser_invariants(text in prop::collection::vec(any::<char>(), 0..12)) {
        assert_parser_invariants(&String::from_iter(text));
    }

    #[test]
    fn token_sequences_keep_parser_invariants(tokens in prop::collection::vec(prop::sample::select(TOKENS), 0..9)) {
        assert_parser_invariants(&tokens.concat());
    }

    #[test]
    fn formulas_evaluate_correctly((text, value) in generate_formula()) {
        assert_parser_invariants(&text);
        let expected = (1..=MAX_MOVE.into()).contains(&value).then(|| vec![value as u64]);
        prop_assert_eq!(parse_moves(&text).ok(), expected);
    }
}
