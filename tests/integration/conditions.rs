//! Parameter conditions after a set: semantics, parse errors and their effect on the page.

use crate::common::page::{open_link, read_slot};
use nimscope::game::{Bindings, Family};

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

#[test]
fn conditions_match_their_predicates() {
    type Predicate = fn(u64, u64, u64) -> bool;
    #[rustfmt::skip]
    let table: &[(Predicate, &[&str])] = &[
        (|a, b, c| a < b && b < c, &[", a<b<c", " for a < b and b < c", " (c > b > a)", r", a \lt b, b \lt c"]),
        (|a, b, _| a >= 2 && b >= 2, &[", a, b ≥ 2", " where a >= 2, and b > 1", "; a and b ≥ 2"]),
        (|a, b, c| c != a + b, &[", c ≠ a+b", " with c != a + b"]),
        (|a, b, c| c == a + b, &[", c = a+b", ", a + b == c"]),
        (|a, _, c| 2 * a <= c, &[", a ≤ c/2", " when 2a <= c"]),
        (|a, _, _| a % 2 == 1, &[", a odd", " for all odd a", " where a is odd", r" \text{ for odd } a"]),
        (|a, b, _| a % 2 == 0 && b % 2 == 0, &[", a, b even", " where a and b are even"]),
        (|a, _, _| a % 2 == 1 && a >= 3, &[" for odd a ≥ 3", ", a ≥ 3 odd", ", odd integer a > 2"]),
        (|_, b, _| b % 3 == 1, &[", b ≡ 1 (mod 3)", r", b \equiv 1 \pmod{3}", r", b \equiv -2 \pmod 3", ", b = 1 mod 3", ", b % 3 == 1", ", b mod 3 = 1"]),
        (|a, b, _| b % a != 0, &[", b ≢ 0 (mod a)"]),
        (|a, b, _| gcd(a, b) == 1, &[", gcd(a,b) = 1", r", \gcd(a, b)=1", ", a, b coprime"]),
        (|a, b, c| gcd(gcd(a, b), c) > 1, &[", gcd(a, b, c) > 1"]),
        (|_, _, _| true, &["", ", a, b ∈ ℕ", r", a \in \mathbb{N}", " for positive integer c"]),
    ];
    for (predicate, suffixes) in table {
        for suffix in *suffixes {
            let family: Family = format!("{{a, b, c}}{suffix}").parse().expect(suffix);
            assert_eq!(family.to_string(), "{a, b, c}");
            for index in 0..8 * 8 * 8 {
                let (a, b, c) = (index % 8 + 1, index / 8 % 8 + 1, index / 64 + 1);
                let bindings = Bindings::from([('a', a), ('b', b), ('c', c)]);
                let is_met = family.find_unmet_condition(&bindings).is_none();
                assert_eq!(is_met, predicate(a, b, c), "{suffix} at {a}, {b}, {c}");
            }
        }
    }
}

#[test]
fn unsupported_conditions_are_rejected() {
    for (text, cause) in [
        ("{a, b}, a < c", "the letter c, which the set lacks"),
        ("{2k} for 1 ≤ k ≤ n", "the letter n, which the set lacks"),
        ("{a, b}, a prime", "not understood"),
        ("{a, b}, a ∈ {1, 2}", "not understood"),
        ("{a, b}, a ≡ 1", "not understood"),
        ("{a, b}, a ≡ 1, 2 (mod 3)", "not understood"),
        ("{a, b}, a % 3 = 4", "not understood"),
        ("{a, b}, a < 3, b", "not understood"),
        ("{a, b, c}, a, b, c coprime", "not understood"),
        ("{a, b}, a < 3 or b < 3", "\"or\""),
        ("{a, b}, 1 ≤ a, b ≤ 5", "one letter or both"),
        ("{a, b}, a = 3", "cannot give its letters their values"),
        ("2, 4n, 4n+2 n > 2", "after the braces"),
    ] {
        let message = text.parse::<Family>().expect_err(text).message;
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn condition_consumes_no_move_of_unbracketed_list() {
    for text in ["2, 4n, 4n+2 for n ≥ 3", "2, 4n, 4n+2, n ≥ 3", "2, 4n, 4n+2, n odd"] {
        let family: Family = text.parse().unwrap();
        assert_eq!((family.to_string(), family.conditions().len()), ("{2, 4n, 4n+2}".into(), 1));
    }
}

/// Opens `link`, and returns the canonical link and the status slot.
fn open_page(link: &str) -> (String, String) {
    let app = open_link(link);
    (app.encode_link(), read_slot(&app, "status"))
}

#[test]
fn initial_page_values_meet_conditions() {
    for (set, expected_values) in [
        ("{2,n}, n odd", "&n=7"),
        ("{2,n}, n≥1000, n≡3 (mod 7)", "&n=1004"),
        ("{a,b,c}, a>b>c", "&a=3&b=2&c=1"),
        ("{a,b}, b>100a, gcd(a,b)>1", "&a=2&b=202"),
    ] {
        let (link, status) = open_page(&format!("set={set}"));
        assert!(link.ends_with(expected_values), "{set}: {link}");
        assert_eq!(status, "", "{set}");
    }
}

#[test]
fn page_warns_about_unmet_condition() {
    let (link, status) = open_page("set={2,n}, n odd&n=8");
    assert!(link.ends_with("&n=8"), "{link}");
    assert!(status.contains("does not meet the condition n odd"), "{status}");
}

#[test]
fn greek_parameter_is_a_link_key() {
    let (link, status) = open_page("δ=9&set={2,δ}, δ odd");
    assert!(link.ends_with("&%CE%B4=9"), "{link}");
    assert_eq!(status, "");
}
