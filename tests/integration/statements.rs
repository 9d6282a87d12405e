//! Theorem statements in text, JSON, LaTeX and the page, against the naive mex loop.

use crate::common::cli::capture_stdout;
use crate::common::families::{derive_nonempty, serialize_theorem};
use crate::common::page::{export_text, open_link, read_slot, read_slot_text, strip_tags};
use crate::common::{compute_plain_cycle, compute_plain_strips};
use nimscope::export::theorem;
use nimscope::game::{Bindings, Family, PassRule};
use nimscope::theory::Block;
use nimscope::view::Format;

fn run_derive(args: &str) -> String {
    capture_stdout(&format!("derive {args}"))
}

/// Evaluates a printed `formula` at `n`. The move parser rejects 0, so 1 is added and subtracted.
fn evaluate_formula(formula: &str, n: u64) -> u64 {
    let family: Family = format!("{formula}+1+0n").parse().unwrap();
    family.game(&Bindings::from([('n', n)]), PassRule::None).unwrap().moves()[0] - 1
}

#[test]
fn quadratic_period_is_not_called_least() {
    let theorem = derive_nonempty("n,2n+1,3n+1");
    let text = theorem::text(&theorem, false);
    assert!(text.contains("G(x,0) has least pre-period 0 and a period 4n^2+3n."), "{text}");
    assert!(!text.contains("least period 4n^2"), "{text}");
    assert!(text.contains("∏_(j=0)^(n-") && text.contains("A band ∏"), "{text}");
    assert!(theorem::latex_statement(&theorem).contains(r"\prod_{j=0}^{n-"));
    let json = serialize_theorem(&theorem);
    let g0 = &json["cases"][0]["g0"];
    assert_eq!([&g0["least"], &g0["outcome"]["least"]], [false, false]);
    assert!(!theorem::text(&derive_nonempty("2,4n,4n+2"), false).contains("band"));
}

#[test]
fn listed_p_positions_match_reference() {
    for (family, n) in [("2,4n,4n+2", 7), ("n,2n+1,3n+1", 9), ("n,n+1,2n+1", 11)] {
        let theorem = derive_nonempty(family);
        let json = serialize_theorem(&theorem);
        let moves = theorem.question.game(n).unwrap().moves().to_vec();
        for (key, strip) in
            ["g0", "g1"].iter().zip(compute_plain_strips(&moves, PassRule::Nonempty, 2000))
        {
            let evaluate = |formula: &serde_json::Value| {
                formula.as_str().map(|text| evaluate_formula(text, n))
            };
            let mut listed = vec![false; strip.len()];
            for series in json["cases"][0][key]["outcome"]["p_positions"].as_array().unwrap() {
                let (rows, step) = (&series["rows"], series["step"].as_u64().unwrap());
                let stride =
                    evaluate(&series["every"]).map_or(strip.len(), |stride| stride as usize);
                for j in 0..evaluate(&rows["count"]).unwrap_or(1) {
                    let first =
                        evaluate(&series["x"]).unwrap() + j * evaluate(&rows["step"]).unwrap_or(0);
                    let extra_count = j as i64 * rows["drift"].as_i64().unwrap_or(0);
                    for k in 0..evaluate(&series["count"]).unwrap().strict_add_signed(extra_count) {
                        let heaps = listed.iter_mut().skip((first + k * step) as usize);
                        heaps.step_by(stride).for_each(|is_listed| *is_listed = true);
                    }
                }
            }
            let expected: Vec<_> = strip.iter().map(|&value| value == 0).collect();
            assert_eq!(listed, expected, "{family} {key}");
        }
    }
}

#[test]
fn long_theorem_prints_only_merged_formulas_by_default() {
    let (brief, full) = (run_derive("n-3,n+4,2n+5"), run_derive("n-3,n+4,2n+5 --full"));
    assert!(brief.len() < 10_000 && !brief.contains("The blocks are"), "{brief}");
    assert!(brief.contains("(35),"), "{brief}");
    assert!(full.contains("The blocks are") && full.contains("The P-positions of G(x,1)"));
    // The row n ≡ 0 (mod 7) merges several cases, and must hold from its first n.
    let row = brief.lines().find_map(|line| line.strip_prefix("  n ≡ 0 (mod 7), n ≥ ")).unwrap();
    let cells: Vec<_> = row.split([' ', ',']).filter(|cell| !cell.is_empty()).collect();
    for n in (cells[0].parse().unwrap()..).step_by(7).take(7) {
        let strips = compute_plain_strips(&[n - 3, n + 4, 2 * n + 5], PassRule::Nonempty, 40_000);
        let stated =
            [1, 3].map(|i| (evaluate_formula(cells[i], n), evaluate_formula(cells[i + 1], n)));
        assert_eq!(strips.map(|strip| compute_plain_cycle(&strip)), stated, "n = {n}");
    }
}

#[test]
fn latex_includes_proof_only_on_request() {
    assert!(!run_derive("2,4n,4n+2 --latex").contains("No shorter loop"));
    assert!(run_derive("2,4n,4n+2 --latex --proof").contains("No shorter loop"));
}

#[test]
fn latex_has_short_lines_and_no_macros() {
    for family in ["2,4n,4n+2", "n,2n+1,3n+1", "3,n,n+3", "2,4,n --pass none"] {
        let latex = run_derive(&format!("{family} --latex --proof"));
        for command in [r"\allowbreak", r"\newcommand", r"\def"] {
            assert!(!latex.contains(command), "{family}: {command}");
        }
        assert_eq!(latex.lines().find(|line| line.len() > 80), None, "{family}");
    }
    let latex = run_derive("2,4n,4n+2 --latex");
    assert!(latex.contains("\\[\n  (U^{n} \\, V^{n})^{\\infty}.\n\\]"), "{latex}");
    assert!(latex.contains("$x = 4n+2$,"), "{latex}");
}

#[test]
fn proof_states_method_version_and_lean_command() {
    let version = concat!("Nimscope ", env!("CARGO_PKG_VERSION"));
    for options in ["--proof", "--latex --proof"] {
        let proof = run_derive(&format!("n,2n+1,3n+1 {options}")).replace(['$', '{', '}'], "");
        let proof = proof.split_whitespace().collect::<Vec<_>>().join(" ");
        for expected in [version, "by induction on x", "linear in j", "d < p/(", "FAMILY --lean"] {
            assert!(proof.contains(expected), "{options}: {expected}");
        }
    }
    assert!(read_slot_text(&open_link("#view=family&proof=99"), "proof").contains(version));
}

#[test]
fn block_letters_exclude_s_and_g() {
    let theorem = derive_nonempty("5,n,n+2");
    let letters = theorem.cases.iter().flat_map(|case| case.alphabet.iter());
    let letters: String = letters.map(|block| block.0.to_string()).collect();
    assert!(letters.contains('T') && !letters.contains(['S', 'G']), "{letters}");
}

#[test]
fn one_value_block_is_its_digit_except_in_json() {
    let theorem = derive_nonempty("n,2n,3n");
    let text = theorem::text(&theorem, false);
    assert!(text.contains("G(x,0) is (0^n 1^n 2^n 3^n)^∞"), "{text}");
    assert!(!text.contains("The blocks are"), "{text}");
    assert!(serialize_theorem(&theorem).to_string().contains(r#""letter":"A""#));
    let labels = Block::word_of(&theorem.blocks(9).unwrap().cycle).to_string();
    assert!(text.contains(&format!("({labels})^∞")), "{labels}");
}

#[test]
fn no_block_has_the_letter_of_a_parameter() {
    for (family, capital) in [("n,2n+1,3n+1", 'N'), ("1,b,b+1", 'B'), ("1,B,B+1", 'B')] {
        let text = run_derive(family);
        let words = text.lines().filter_map(|line| line.strip_prefix("  G(x,1) is "));
        let mut powers = words.flat_map(|word| word.split(' ')).peekable();
        assert!(powers.peek().is_some(), "{text}");
        assert!(
            powers.all(|power| !power.trim_start_matches(['(', '[']).starts_with(capital)),
            "{text}"
        );
    }
}

#[test]
fn heap_lists_use_set_notation() {
    let text = run_derive("2,4n,4n+2") + &run_derive("n,2n,3n") + &run_derive("1,n,n+1");
    for expected in [
        "at every x congruent modulo 8n to an element of {4k, 4k+1 : 0 ≤ k < n}.",
        "at x ∈ {0, 3, 4n+4} ∪ {4k+6, 4k+7 : 0 ≤ k < n-1}, and at every x ≥ 4n+7 congruent",
        "at x ∈ {1, …, n} ∪ {2n+1, …, 3n} ∪ {4n}.",
        "at x = 2n+1, and at every x ≥ 2n+2 with x ≡ 3n+3 (mod 2n+1).",
    ] {
        assert!(text.contains(expected), "{expected}: {text}");
    }
}

#[test]
fn latex_defines_game_once_and_heads_only_several_cases() {
    for (family, heading_count) in [("2,4n,4n+2", 0), ("1,n,n+1", 2)] {
        let latex = run_derive(&format!("{family} --latex --proof"));
        assert_eq!(latex.matches("Let $S").count(), 1, "{family}");
        assert_eq!(latex.matches("The case $").count(), heading_count, "{family}");
        assert!(!latex.contains("nonempty"), "{family}");
    }
    let latex = run_derive("2,4n,4n+2 --latex");
    assert!(latex.contains(r"(P^{n-2} \, Q \, R \, Q^{n-2} \, P \, S)^{\infty}"), "{latex}");
}

#[test]
fn every_format_states_the_verdict() {
    for arguments in ["2,4n,4n+2", "2,4n,4n+2 --latex", "n,2n+1,3n+1"] {
        assert!(run_derive(arguments).contains("(35),"), "{arguments}");
    }
}

#[test]
fn page_renders_long_sections_only_when_expanded() {
    let mut app = open_link("#view=family&set=n-3,n+4,2n+5&n=105");
    let folded = read_slot_text(&app, "theorem");
    assert!(folded.contains("least period 3n+9") && folded.len() < 2000, "{folded}");
    app.set_field("unfold", "g1-p0");
    assert!(
        read_slot_text(&app, "theorem").contains('∏')
            && app.encode_link().ends_with("unfold=g1-p0")
    );
    assert_eq!(app.render_frame().disabled, []);

    let app = open_link("#view=family&set=n+5,3n,4n+5&n=105");
    assert_eq!(app.render_frame().disabled, [Format::Latex]);
    assert!(read_slot_text(&app, "limits").contains("nimscope derive --latex"));
}

#[test]
fn strips_view_shows_quadratic_formulas_and_bands() {
    let app = open_link("#set=n,2n+1,3n+1&n=10&detail=rows&wrap=41&panel=rows");
    assert!(read_slot_text(&app, "summary").contains("4n2+9n+3 = 493"));
    assert!(read_slot_text(&app, "rows-controls").contains("band 4n+1"));
    let svg = export_text(&app, Format::Svg);
    assert!(svg.contains("Band 1") && svg.contains('∏'));
}

#[test]
fn family_view_at_zero_states_the_game_at_zero() {
    for (family, moves) in
        [("1,2n+1,2n+2", &[1, 2][..]), ("2,4n+3", &[2, 3]), ("n+1", &[1]), ("3,n/2+5", &[3, 5])]
    {
        let app = open_link(&format!("#view=family&set={family}&n=0"));
        let markup = read_slot(&app, "theorem");
        let text = strip_tags(&markup).replace('\u{a0}', " ");
        assert!(text.contains("The theorem does not cover n = 0"), "{text}");
        assert!(markup.contains("stated muted"), "{family}");
        let strips = compute_plain_strips(moves, PassRule::Nonempty, 400);
        let [g0, g1] = [0, 1].map(|index| {
            let (preperiod, period) = compute_plain_cycle(&strips[index]);
            format!("G(x,{index}) has least pre-period {preperiod} and least period {period}.")
        });
        assert!(text.contains(&format!("This game. {g0} {g1}")), "{text}");
        assert!(app.export_file(Format::Svg).is_ok(), "{family}");
    }
}

#[test]
fn family_view_reports_n_without_game() {
    for (family, n) in
        [("2,4n,4n+2", 0), ("1,2n", 0), ("3,n/2,n", 5), ("3,n/2,n", 501), ("2,n-7", 3)]
    {
        let app = open_link(&format!("#view=family&set={family}&n={n}"));
        let markup = read_slot(&app, "theorem");
        let text = strip_tags(&markup).replace('\u{a0}', " ");
        assert!(text.contains(&format!("There is no game at n = {n}")), "{text}");
        assert!(markup.contains("stated muted") && !text.contains("This game"), "{text}");
    }
}
