//! Tests of `nimscope region` and its exports. The printed theorem is parsed and compared with the
//! plain mex loop.

use crate::common::cli::{capture_json, capture_stdout, create_command};
use crate::common::compute_plain_strips;
use nimscope::export::{lean, region};
use nimscope::game::{Bindings, PassRule};
use nimscope::theory::region::{RegionQuestion, derive_region};
use serde_json::{Value, json};
use std::collections::BTreeMap;

type Point = BTreeMap<char, i64>;

/// Evaluates the plain-text notation of a theorem at `point`.
#[derive(Clone)]
struct Parser<'a> {
    input: &'a str,
    point: Point,
}

impl Parser<'_> {
    fn consume_prefix(&mut self, prefix: &str) -> bool {
        self.input.strip_prefix(prefix).map(|rest| self.input = rest).is_some()
    }

    #[track_caller]
    fn expect_prefix(&mut self, prefix: &str) {
        assert!(self.consume_prefix(prefix), "expected {prefix} at {}", self.input);
    }

    fn parse_letter(&mut self) -> Option<char> {
        let letter = self.input.chars().next().filter(char::is_ascii_lowercase)?;
        self.input = &self.input[1..];
        Some(letter)
    }

    fn parse_atom(&mut self) -> Option<i64> {
        if self.consume_prefix("(") {
            let sum = self.parse_sum();
            self.expect_prefix(")");
            return Some(sum);
        }
        if let Some(letter) = self.parse_letter() {
            return Some(self.point[&letter]);
        }
        let digit_count = self.input.bytes().take_while(u8::is_ascii_digit).count();
        let digits;
        (digits, self.input) = self.input.split_at(digit_count);
        digits.parse().ok()
    }

    fn parse_sum(&mut self) -> i64 {
        let mut sum = 0;
        loop {
            let sign = if self.consume_prefix("-") { -1 } else { 1 };
            self.consume_prefix("+");
            let factors = std::iter::from_fn(|| self.parse_atom());
            sum += sign * factors.reduce(|product, factor| product * factor).unwrap();
            if !self.input.starts_with(['+', '-']) {
                return sum;
            }
        }
    }

    /// Parses an optional exponent. That of the loop is `loop_count`.
    fn parse_exponent(&mut self, loop_count: usize) -> usize {
        if self.consume_prefix("^∞") {
            loop_count
        } else if self.consume_prefix("^") {
            self.parse_atom().unwrap().try_into().expect("an exponent is negative")
        } else {
            1
        }
    }

    /// Parses a product of factors, and expands it with `loop_count` copies of its loop.
    fn parse_word(&mut self, loop_count: usize) -> Vec<u8> {
        let mut values = Vec::new();
        loop {
            if self.consume_prefix("∏_(") {
                values.extend(self.parse_band());
            } else if self.consume_prefix("(") {
                let group = self.parse_word(0);
                self.expect_prefix(")");
                values.extend(group.repeat(self.parse_exponent(loop_count)));
            } else {
                let value = self.parse_atom().unwrap() as u8;
                values.extend([value].repeat(self.parse_exponent(0)));
            }
            if !self.consume_prefix(" ") {
                return values;
            }
        }
    }

    fn parse_band(&mut self) -> Vec<u8> {
        let row_variable = self.parse_letter().unwrap();
        assert!(!self.point.contains_key(&row_variable), "{row_variable} is a parameter");
        self.expect_prefix("=0)");
        let last_row = self.parse_exponent(0);
        self.expect_prefix(" [");
        let (row_text, mut values) = (self.input, Vec::new());
        for row in 0..=last_row {
            self.input = row_text;
            self.point.insert(row_variable, row as i64);
            values.extend(self.parse_word(0));
        }
        self.point.remove(&row_variable);
        self.expect_prefix("]");
        values
    }
}

fn evaluate_form(form: &str, point: &Point) -> i64 {
    let mut parser = Parser { input: form, point: point.clone() };
    let value = parser.parse_sum();
    assert_eq!(parser.input, "", "{form}");
    value
}

/// Returns the part of `text` between the first `start` and the next `end`.
#[track_caller]
fn extract_between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    let (_, rest) = text.split_once(start).unwrap_or_else(|| panic!("no {start} in {text}"));
    rest.split_once(end).unwrap().0
}

fn meets_printed_constraints(text: &str, point: &Point) -> bool {
    let condition = extract_between(text, "Proved for ", ":");
    condition.split_once(" with ").unwrap().1.split(", ").all(|inequality| {
        let [left, relation, right] = Vec::from_iter(inequality.split(' '))[..] else {
            panic!("malformed constraint {inequality}")
        };
        match (evaluate_form(left, point).cmp(&evaluate_form(right, point)), relation) {
            (ordering, "≥") => ordering.is_ge(),
            (ordering, "≤") => ordering.is_le(),
            (ordering, "=") => ordering.is_eq(),
            _ => panic!("unknown relation {relation}"),
        }
    })
}

/// Asserts that each word, loop start and period in `text` agrees with the plain loop at `point`.
fn assert_printed_words(text: &str, rule: PassRule, point: &Point) {
    let moves = extract_between(text, "S = {", "}").split(", ");
    let moves = Vec::from_iter(moves.map(|form| evaluate_form(form, point) as u64));
    for strip in 0..rule.strips().len() {
        let input = extract_between(text, &format!("  G(x,{strip}) is "), "\n");
        let mut parser = Parser { input, point: point.clone() };
        let summary = extract_between(text, &format!("G(x,{strip}) repeats from x = "), ".");
        let (start, period) = summary.split_once(" on, with a period ").unwrap();
        let [start, period] = [start, period].map(|form| evaluate_form(form, point) as usize);
        let loop_count = 2 + *moves.iter().max().unwrap() as usize / period;
        let values = parser.parse_word(loop_count);
        assert_eq!((parser.input, values.len()), ("", start + loop_count * period), "{text}");
        let expected = &compute_plain_strips(&moves, rule, values.len())[strip];
        assert!(values == *expected, "G(x,{strip}) at {point:?} in {text}");
    }
}

/// Returns the points whose coordinates differ by at most 2 from those of `center`.
fn generate_neighbours(center: &[(char, i64)]) -> Vec<Point> {
    center.iter().fold(vec![Point::new()], |points, &(parameter, value)| {
        let extend_point = |point: &Point| {
            Vec::from_iter(((value - 2).max(0)..=value + 2).map(|neighbour| {
                point.clone().into_iter().chain([(parameter, neighbour)]).collect::<Point>()
            }))
        };
        points.iter().flat_map(extend_point).collect()
    })
}

/// Checks the theorem that `nimscope region` prints for `game` at the points of its region near
/// `center`, and returns it.
fn check_printed_theorem(game: &str, center: &[(char, i64)], rule: PassRule) -> String {
    let text = capture_stdout(&format!("region {game} --pass {rule}"));
    assert!(meets_printed_constraints(&text, &center.iter().copied().collect()), "{text}");
    assert!(!text.contains("least period"), "{text}");
    let mut points = generate_neighbours(center);
    points.retain(|point| meets_printed_constraints(&text, point));
    assert!(points.len() > 1, "{text}");
    points.iter().for_each(|point| assert_printed_words(&text, rule, point));
    text
}

#[test]
fn printed_words_match_plain_loop_for_each_pass_rule() {
    for [a, b, c] in [[37, 101, 164], [100, 130, 171], [100, 171, 242]] {
        for rule in PassRule::ALL {
            check_printed_theorem(&format!("{a},{b},{c}"), &[('a', a), ('b', b), ('c', c)], rule);
        }
    }
}

#[test]
fn repeated_runs_are_folded_into_a_power() {
    let text = check_printed_theorem("10 105", &[('a', 10), ('b', 105)], PassRule::None);
    assert!(text.contains("(0^a 1^a)^5"), "{text}");
}

#[test]
fn long_word_with_many_powers_matches_plain_loop() {
    check_printed_theorem("80 1000 1109", &[('a', 80), ('b', 1000), ('c', 1109)], PassRule::None);
}

#[test]
fn growing_rows_are_folded_into_a_band() {
    let center = [('a', 35), ('b', 167), ('c', 186), ('j', 195)];
    let game = "a,b,c,j -p a=35 -p b=167 -p c=186 -p j=195";
    let text = check_printed_theorem(game, &center, PassRule::None);
    assert!(text.contains("∏_(i=0)^") && text.contains("A band ∏_(i=0)"), "{text}");
}

#[test]
fn equalities_are_printed_as_equations() {
    let center = [('a', 2), ('b', 11), ('c', 13)];
    let text = check_printed_theorem("2 11 13", &center, PassRule::None);
    assert!(text.contains("c = a+b"), "{text}");
}

#[test]
fn family_keeps_its_parameters() {
    let center = [('a', 20), ('c', 107)];
    let text = check_printed_theorem("a,2a,c -p a=20 -p c=107", &center, PassRule::Nonempty);
    assert!(text.starts_with("Let S = {a, 2a, c}, and allow one pass"), "{text}");
}

#[test]
fn json_lists_constraints_and_runs() {
    let report = capture_json("region 37,101,164 --pass none --json");
    let region = &report["region"];
    assert_eq!((&report["reason"], &region["g1"]), (&Value::Null, &Value::Null));
    assert_eq!(report["point"], json!({ "a": 37, "b": 101, "c": 164 }));
    let constraint = json!({ "constant": 0, "coefficients": { "a": -4, "c": 1 } });
    assert!(region["constraints"].as_array().unwrap().contains(&constraint), "{region}");
    let expand_runs = |key: &str| {
        let runs = region["g0"][key].as_array().unwrap().iter();
        Vec::from_iter(runs.flat_map(|run| {
            let terms = run["length"]["coefficients"].as_object().unwrap().iter();
            let terms = terms.map(|(parameter, coefficient)| {
                coefficient.as_i64().unwrap() * report["point"][parameter].as_i64().unwrap()
            });
            let length = run["length"]["constant"].as_i64().unwrap() + terms.sum::<i64>();
            vec![run["value"].as_u64().unwrap() as u8; length as usize]
        }))
    };
    let values = [expand_runs("preperiod_runs"), expand_runs("loop_runs").repeat(3)].concat();
    assert_eq!(expand_runs("loop_runs").len(), 37 + 164);
    assert_eq!(values, compute_plain_strips(&[37, 101, 164], PassRule::None, values.len())[0]);
}

#[test]
fn nonlinear_move_has_a_reason_and_no_document() {
    let args = "region a,a^2,c -p a=3 -p c=20";
    let report = capture_json(&format!("{args} --json"));
    assert_eq!(report.get("region"), Some(&Value::Null));
    let reason = report["reason"].as_str().unwrap();
    assert!(reason.contains("not linear"), "{reason}");
    assert_eq!(capture_stdout(args), format!("No region: {reason}.\n"));
    for format in ["--latex", "--lean"] {
        let output = create_command(&format!("{args} {format}")).output().unwrap();
        assert!(!output.status.success() && output.stdout.is_empty(), "{format}");
        assert!(String::from_utf8(output.stderr).unwrap().contains(reason), "{format}");
    }
}

#[test]
fn unmet_condition_is_a_warning() {
    let output = create_command("region {a,b},a<b -p a=7 -p b=3").output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && stderr.contains("does not meet the condition"), "{stderr}");
    assert!(String::from_utf8(output.stdout).unwrap().contains("Proved for"));
}

#[test]
fn latex_states_the_theorem() {
    let source = capture_stdout("region 100,130,171 --pass none --latex");
    let source = Vec::from_iter(source.split_whitespace()).join(" ");
    for expected in [
        r"\begin{theorem}",
        r"$S = \{a, b, c\}$",
        r"$2a \ge c$",
        "a period $a+c$",
        r"(0^{a} \, 1^{a} \, 2^{c-a})^{\infty}",
        "(35)",
    ] {
        assert!(source.contains(expected), "{expected} in {source}");
    }
}

#[test]
fn output_file_has_the_library_exports() {
    let family = "37 101 164".parse().unwrap();
    let question = RegionQuestion::new(&family, &Bindings::new(), PassRule::Nonempty).unwrap();
    let theorem = derive_region(&question).unwrap();
    let output_directory = tempfile::tempdir().unwrap();
    let path = output_directory.path().join("theorem");
    for (args, expected) in [
        ("region 37 101 164", region::text(&theorem)),
        ("region 37 101 164 --latex", region::latex(&theorem)),
        ("region 37 101 164 --lean", lean::generate_region_file(&theorem).unwrap()),
    ] {
        let output = create_command(args).arg("-o").arg(&path).output().unwrap();
        assert!(output.status.success() && output.stdout.is_empty(), "{args}");
        assert_eq!(std::fs::read_to_string(&path).unwrap().trim_end(), expected.trim_end());
    }
}
