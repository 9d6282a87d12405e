//! End-to-end tests of the command line.

use crate::common::cli::{BINARY_PATH, capture_json, capture_stdout, create_command};
use crate::common::{
    compute_plain_cycle, compute_plain_mismatches, compute_plain_pass_matters,
    compute_plain_strips, format_set,
};
use nimscope::game::PassRule;
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::process::{Command, Stdio};

fn capture_csv_rows(args: &str) -> Vec<csv::StringRecord> {
    csv::Reader::from_reader(capture_stdout(args).as_bytes())
        .records()
        .map(Result::unwrap)
        .collect()
}

#[test]
fn analyze_reports_paper_game() {
    let text = capture_stdout("analyze {2, 4n, 4n+2} --param n=6");
    for expected in [
        "{2, 24, 26}",
        "nonempty",
        "pre-period 81, period 48",
        "fails only at 26, 30, 54, 80",
        "A B^5 C",
        "the window at x = 81 … 106 stands again at x = 129 … 154",
    ] {
        assert!(text.contains(expected), "{expected} in {text}");
    }
}

#[test]
fn analyze_writes_json() {
    let report = capture_json("analyze 2 7 9 --pass movable --json");
    assert_eq!((&report["set"], &report["pass_rule"]), (&json!([2, 7, 9]), &json!("movable")));
    assert_eq!((&report["g1"]["preperiod"], &report["g1"]["period"]), (&json!(50), &json!(15)));
    let report = capture_json("analyze 4,6,11,14 --json");
    assert_eq!(report["g0"]["outcome"], json!({ "preperiod": 12, "period": 17 }));
    let mismatches = &capture_json("analyze 3,4,8 --json")["g0"]["mismatches"];
    assert_eq!((&mismatches["kind"], &mismatches["each"]), (&json!("recurring"), &json!(2)));
}

#[test]
fn period_is_null_if_not_found() {
    let args = "analyze 3,24,91,112,115 --limit 10,000";
    assert!(capture_stdout(args).contains("no loop found"));
    let g0 = &capture_json(&format!("{args} --json"))["g0"];
    assert_eq!((&g0["period"], &g0["outcome"]["period"]), (&Value::Null, &Value::Null));
    assert_eq!((&g0["mismatches"]["kind"], &g0["evidence"]), (&json!("so_far"), &Value::Null));
}

#[test]
fn outcome_cycle_is_reported_without_value_cycle() {
    let [_, g1] = compute_plain_strips(&[200, 201, 401], PassRule::Nonempty, 10_000);
    let (preperiod, period) = compute_plain_cycle(&Vec::from_iter(g1.iter().map(|&g| g == 0)));
    let args = "analyze 200,201,401 --limit 70000";
    let g1 = &capture_json(&format!("{args} --json"))["g1"];
    assert_eq!(g1["period"], Value::Null);
    assert_eq!(g1["outcome"], json!({ "preperiod": preperiod, "period": period }));
    assert!(
        capture_stdout(args)
            .contains(&format!("outcomes      pre-period {preperiod}, period {period}"))
    );
}

#[test]
fn evidence_window_repeats_in_reference() {
    // The pass halves the period of {2, 3, 10, 13}, so its pairs (G(x,0), G(x,1)) have a longer
    // period than G(x,1).
    for moves in [&[1][..], &[2, 4, 7], &[2, 7, 9], &[2, 3, 10, 13], &[6, 12, 21], &[2, 1200, 1202]]
    {
        for rule in [PassRule::Nonempty, PassRule::Movable] {
            let set = format_set(moves);
            let report = capture_json(&format!("analyze {set} --pass {rule} --json"));
            let [g0, g1] = compute_plain_strips(moves, rule, 24_000);
            let pairs: Vec<_> = g0.iter().zip(&g1).collect();
            let length = moves[moves.len() - 1];
            for (key, (start, period)) in
                [("g0", compute_plain_cycle(&g0)), ("g1", compute_plain_cycle(&pairs))]
            {
                for x in [start, start + period] {
                    let read_window =
                        |strip: &[u8]| strip[x as usize..][..length.min(1024) as usize].to_vec();
                    let expected = json!({
                        "start": start, "again": start + period, "length": length,
                        "g0": read_window(&g0), "g1": (key == "g1").then(|| read_window(&g1)),
                    });
                    assert_eq!(report[key]["evidence"], expected, "{set} {rule} {key}");
                }
            }
        }
    }
    assert!(capture_stdout("analyze 2,4n,4n+2 -p n=10^12").contains(" … (4000000000002 values)"));
}

#[test]
fn unchecked_property_has_no_verdict() {
    assert!(capture_stdout("analyze 3,10^12+7 --limit 100").contains("reverse-mex   not checked"));
    assert_eq!(
        capture_stdout("sweep --max 3 --limit 2").matches("not tested on any set").count(),
        4
    );
}

#[test]
fn values_match_reference() {
    // For these sets, run-length computation uses more of the limit than one unit per heap.
    let [hundred_moves, thirty_moves] =
        [(100, 600), (30, 400)].map(|(k, s)| Vec::from_iter((1..=k).chain([s])));
    for (moves, rule, count) in [
        (&[3, 4, 8][..], PassRule::Movable, 3000),
        (&[3, 24, 91, 112, 115], PassRule::Nonempty, 3000),
        (&[9, 72, 273, 336, 345], PassRule::Nonempty, 102),
        (&hundred_moves, PassRule::Nonempty, 700),
        (&thirty_moves, PassRule::Nonempty, 100),
    ] {
        let set = format_set(moves);
        let [g0, g1] = compute_plain_strips(moves, rule, 3200);
        let list_mismatches = |strip| compute_plain_mismatches(strip, moves);
        let marks =
            [list_mismatches(&g0), list_mismatches(&g1), compute_plain_pass_matters(&g1, moves)];
        let rows =
            capture_csv_rows(&format!("values {set} --pass {rule} --from 5 --count {count}"));
        assert_eq!(rows.len(), count);
        for (x, row) in (5..).zip(rows) {
            let mut expected = vec![x.to_string(), g0[x].to_string(), g1[x].to_string()];
            expected.extend(
                marks.iter().map(|marks| u8::from(marks.contains(&(x as u64))).to_string()),
            );
            expected.extend([set.clone(), rule.to_string()]);
            assert_eq!(row, expected);
        }
    }
}

#[test]
fn values_reach_max_heap() {
    // G(x,0) of {1, 2} is x mod 3.
    let rows = capture_csv_rows("values 1..2 --from 10^18 --count 1");
    assert_eq!((&rows[0][0], &rows[0][1]), ("1000000000000000000", "1"));
}

#[test]
fn sweep_shard_counts_sum_to_total() {
    assert!(
        capture_stdout("sweep --max 20")
            .contains("false for 230 of 1140 sets, the smallest {2, 4, 7}")
    );
    let shards = [1, 2, 3]
        .map(|index| capture_json(&format!("sweep --max 20 --json --threads 2 --shard {index}/3")));
    for (key, expected_total) in [
        ("sets", 1140),
        ("near_additive", list_near_additive_sets(20).len() as u64),
        ("reverse_mex_on_loop", 1075),
        ("reverse_mex_everywhere", 845),
        ("condition_a", 1075),
    ] {
        assert_eq!(
            shards.iter().map(|shard| shard[key].as_u64().unwrap()).sum::<u64>(),
            expected_total
        );
    }
}

/// Returns the near-additive sets with s3 ≤ `max`, in the order of a sweep.
fn list_near_additive_sets(max: i64) -> Vec<[i64; 3]> {
    (3..=max)
        .flat_map(|c| (2..c).flat_map(move |b| (1..b).map(move |a| [a, b, c])))
        .filter(|[a, b, c]| *b > 2 * a && (1..*a).contains(&(2 * (c - a - b).abs())))
        .collect()
}

#[test]
fn only_open_checks_exactly_the_near_additive_sets() {
    let sets = list_near_additive_sets(30);
    let mut expected_rows = capture_csv_rows("sweep --max 30 --csv");
    expected_rows.retain(|row| sets.contains(&[0, 1, 2].map(|index| row[index].parse().unwrap())));
    assert_eq!(capture_csv_rows("sweep --max 30 --csv --only-open"), expected_rows);

    let report = capture_json("sweep --max 30 --json --only-open");
    assert_eq!(report["scope"], "near_additive");
    assert_eq!([&report["sets"], &report["near_additive"]], [sets.len(); 2]);
    assert_eq!(capture_json("sweep --max 30 --json")["scope"], "all");
    let shard_counts = [1, 2, 3].map(|index| {
        capture_json(&format!("sweep --max 30 --json --only-open --shard {index}/3"))["sets"]
            .as_u64()
            .unwrap()
    });
    assert_eq!(shard_counts.iter().sum::<u64>(), sets.len() as u64);

    let summary = capture_stdout("sweep --max 30 --only-open");
    assert!(summary.starts_with("Only the near-additive sets s1 < s2 < s3 ≤ 30"));
    assert!(summary.contains(&format!(
        "on the loop: no counterexample among {} near-additive sets",
        sets.len()
    )));
    assert!(summary.contains("s3 = s1+s2:  not tested on any near-additive set"));
}

#[test]
fn sweep_writes_one_csv_row_per_set() {
    assert_eq!(capture_csv_rows("sweep --max 60 --csv").len(), 34_220);
    assert!(capture_stdout("sweep --max 7 --csv").contains("\n2,4,7,8,3,0,1,1,3,,,1,1,0\n"));
    assert!(capture_stdout("sweep --max 3 --csv --limit 2").ends_with("\n1,2,3,,,,,,,,,,,\n"));
}

#[test]
fn sweep_reports_ward_verdict() {
    let summary = capture_stdout("sweep --max 20");
    assert!(summary.contains("Ward's conjecture:         no counterexample among 1050 sets"));
    let report = capture_json("sweep --max 20 --json");
    assert_eq!(report["counterexamples"]["ward"], json!({ "count": 0, "smallest": null }));
}

#[test]
fn only_counterexamples_keeps_header_and_undecided_sets() {
    let csv = capture_stdout("sweep --max 20 --csv --only-counterexamples");
    assert_eq!(csv.lines().count(), 1);
    assert!(csv.ends_with(",breaks_a,divides_s1_s2,divides_s1_s3,divides_s2_s3\n"));
    let mut expected = capture_csv_rows("sweep --max 20 --csv --limit 60");
    expected.retain(|row| row[4].is_empty());
    assert!((1..1140).contains(&expected.len()));
    assert_eq!(
        capture_csv_rows("sweep --max 20 --csv --limit 60 --only-counterexamples"),
        expected
    );
}

#[test]
fn analyze_reports_condition_a_for_three_moves() {
    for (moves, expected_json, expected_text) in [
        ("2,4,7", json!({ "kind": "holds" }), Some("holds")),
        ("3,4,8", json!({ "kind": "fails", "witness": 0 }), Some("fails at the P-position w = 0")),
        ("1,20000,20001", json!({ "kind": "holds" }), Some("holds")),
        (
            "30000,40000,80000",
            json!({ "kind": "fails", "witness": 0 }),
            Some("fails at the P-position w = 0"),
        ),
        (
            "5*10^12,11*10^12,17*10^12",
            json!({ "kind": "not_checked" }),
            Some("not checked: it needs a loop with a period up to 2^20"),
        ),
        ("1,2,20000", json!({ "kind": "holds" }), Some("holds")),
        ("1,2", Value::Null, None),
        ("1,2,3,4", Value::Null, None),
    ] {
        assert_eq!(capture_json(&format!("analyze {moves} --json"))["condition_a"], expected_json);
        let text = capture_stdout(&format!("analyze {moves}"));
        let verdicts = text.lines().filter_map(|line| line.strip_prefix("  condition (a) "));
        assert_eq!(Vec::from_iter(verdicts), Vec::from_iter(expected_text), "{moves}");
    }
}

#[test]
fn derive_reads_one_family_per_line() {
    let run_derive = |args| {
        let mut command = create_command(args);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(b"n,2n\n# comment\n1,3\n{a, 2an}\n").unwrap();
        let output = child.wait_with_output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains("line 3: ") && message.contains("1 of 3"), "{message}");
        assert!(!output.status.success());
        String::from_utf8(output.stdout).unwrap()
    };
    let single_commands = ["derive n,2n", "derive a,2an -p a=2"];
    assert_eq!(run_derive("derive - -p a=2"), single_commands.map(capture_stdout).join("\n"));
    let lines = run_derive("derive - -p a=2 --json");
    assert_eq!(
        Vec::from_iter(lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap())),
        single_commands.map(|args| capture_json(&format!("{args} --json")))
    );
}

#[test]
fn closed_pipe_exits_without_error() {
    let mut command = create_command("values 1,3,4 --count 10^18");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn errors_name_their_cause_on_stderr() {
    for (args, cause) in [
        ("analyze 1,0", "zero move"),
        ("analyze 1 -3", "negative"),
        ("analyze {1,3", "at character 1"),
        ("analyze 2,4n", "--param n=3"),
        ("analyze 2,4n -p n=0", "at n = 0"),
        ("analyze 2,4n -p m=3", "no letter m"),
        ("analyze 2,4n -p n=3 -p n=4", "two values"),
        ("analyze 2,4n -p n", "such as n=3"),
        ("analyze 1 --pass always", "nonempty, movable, none"),
        ("analyze 1 --limit 2^40+1", "1099511627776"),
        ("sweep --max 10001", "from 3 to 10000"),
        ("sweep --max 9 --shard 0/4", "I from 1 to K"),
        ("sweep --max 9 --csv --json", "give --csv a file"),
        ("sweep --max 9 --only-counterexamples", "--csv"),
        ("derive - --lean", "one family"),
        ("derive a,n -p a=1..3", "only analyze takes a range"),
        ("values 1 --from -1", "negative"),
        ("values 1 --from 10^18 --count 2", "10^18"),
        ("values 3,24,91,112,115 --from 10^9 --limit 1000", "no loop was found"),
        ("values 1 -o missing/values.csv", "cannot write missing/values.csv"),
    ] {
        let output = create_command(args).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains(cause), "{args}: {message}");
        assert!(!output.status.success() && output.stdout.is_empty(), "{args}");
    }
}

#[cfg(unix)]
#[test]
fn output_file_is_replaced_atomically() {
    let output_directory = tempfile::tempdir().unwrap();
    let (file, link) =
        (output_directory.path().join("values.csv"), output_directory.path().join("link.csv"));
    std::fs::write(&file, "earlier").unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();

    let size_limited_script =
        "trap '' XFSZ; ulimit -f 1; exec \"$0\" values 1,3,4 --count 1e5 -o values.csv";
    let mut shell = Command::new("sh");
    shell.args(["-c", size_limited_script, BINARY_PATH]).current_dir(&output_directory);
    assert_eq!(shell.output().unwrap().status.code(), Some(1));
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "earlier");
    assert_eq!(std::fs::read_dir(&output_directory).unwrap().count(), 2);

    for name in ["link.csv", "new.csv"] {
        assert!(
            create_command("values 1,3,4 -o")
                .arg(name)
                .current_dir(&output_directory)
                .status()
                .unwrap()
                .success()
        );
    }
    assert!(link.is_symlink());
    for file in [file, output_directory.path().join("new.csv")] {
        assert_eq!(
            std::fs::read_to_string(file).unwrap(),
            capture_stdout("values 1,3,4 -o /dev/stdout")
        );
    }
}

#[cfg(unix)]
#[test]
fn signal_preserves_output_file_and_removes_temporary_file() {
    use std::os::unix::process::ExitStatusExt;

    for signal in [2, 15] {
        let output_directory = tempfile::tempdir().unwrap();
        let file = output_directory.path().join("sets.csv");
        std::fs::write(&file, "earlier").unwrap();
        let count_files = || std::fs::read_dir(&output_directory).unwrap().count();
        let mut child =
            create_command("sweep --max 2000 --threads 1 --csv").arg(&file).spawn().unwrap();
        while count_files() < 2 {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::yield_now();
        }
        // Windows refuses to rename over an open file.
        #[cfg(target_os = "linux")]
        let is_open = std::fs::read_dir(format!("/proc/{}/fd", child.id())).unwrap().any(|entry| {
            entry.unwrap().path().read_link().is_ok_and(|target| target.ends_with("sets.csv"))
        });
        let kill = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert_eq!((count_files(), &std::fs::read_to_string(file).unwrap()[..]), (1, "earlier"));
        #[cfg(target_os = "linux")]
        assert!(!is_open, "the output file was open while its replacement was written");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn output_to_file_descriptor_preserves_existing_content() {
    let output_directory = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink("/dev/stderr", output_directory.path().join("link")).unwrap();
    let expected = format!("before\n{}after\n", capture_stdout("values 1,3,4"));
    for (path, fd, redirection) in [
        ("/dev/stderr", 2, ">"),
        ("link", 2, ">"),
        ("/proc/self/fd/1", 1, ">"),
        ("/dev/fd/3", 3, ">>"),
        ("/proc/$$/fd/3", 3, ">>"),
    ] {
        let script = format!(
            "rm -f log; exec {fd}{redirection}log; echo before >&{fd}; \
             \"$0\" values 1,3,4 -o {path}; echo after >&{fd}"
        );
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, BINARY_PATH]).current_dir(&output_directory);
        assert!(shell.status().unwrap().success());
        assert_eq!(
            std::fs::read_to_string(output_directory.path().join("log")).unwrap(),
            expected,
            "{path}"
        );
    }
}

#[test]
fn derive_states_the_theorem_in_each_format() {
    let theorem = capture_json("derive {a,2an,2an+a} --param a=2 --json");
    let case = &theorem["cases"][0];
    assert_eq!([&case["modulus"], &case["residue"], &case["from"]], [1, 0, 3]);
    assert_eq!([&case["g1"]["preperiod"], &case["g1"]["period"]], ["12n+9", "8n"]);
    assert_eq!(case["g1"]["mismatches"][3]["x"], "12n+8");
    assert_eq!(theorem["exceptions"][1]["g1"], json!({ "preperiod": 37, "period": 16 }));

    let unproved = capture_json("derive {1,n^2} --json");
    assert_eq!(
        (&unproved["cases"], &unproved["computed"][1]["g0"]["period"]),
        (&json!([]), &json!(5))
    );

    assert!(
        capture_stdout("derive {2,4k,4k+2}")
            .contains("A B^(k-1) C D E^(k-2) F B^(k-2) G (P^(k-2) Q R")
    );
    assert!(
        capture_stdout("derive {2,4n,4n+2} --proof").contains("x = 12n+8: mex{2, 1, 0} = 3, not 4")
    );
    assert!(capture_stdout("derive {2,4n,4n+2} --latex --proof").contains(r"$4n{+}2$"));
    assert!(capture_stdout("derive {9,18n,18n+9}").contains("B = 1^8 0^9 1\n"));
    assert!(
        capture_stdout("derive {9,18n,18n+9} --pass movable")
            .contains("x ∈ {18n+9, …, 18n+17} ∪ {18n+27, …, 18n+35}")
    );
    assert!(
        capture_stdout("conjecture3").contains("false for n = 2 and every a: at x = 18 for a = 1")
    );
}

#[test]
fn output_option_matches_stdout() {
    let output_directory = tempfile::tempdir().unwrap();
    let path = output_directory.path().join("result.txt");
    for args in [
        "derive 1,2n",
        "derive 1,2n --json",
        "derive 1,2n --lean",
        "conjecture2",
        "conjecture2 --lean",
        "conjecture3 --latex",
    ] {
        let output = create_command(args).arg("-o").arg(&path).output().unwrap();
        assert!(output.status.success() && output.stdout.is_empty(), "{args}: {output:?}");
        assert_eq!(std::fs::read_to_string(&path).unwrap(), capture_stdout(args), "{args}");
    }
}

#[test]
fn values_advises_a_limit_only_if_a_larger_one_exists() {
    for (args, has_advice) in [
        ("values 3,24,91,112,115 --from 10^9 --limit 1000", true),
        ("values 9,72,273,336,345,10^7+1 --from 10^17", false),
    ] {
        let message = String::from_utf8(create_command(args).output().unwrap().stderr).unwrap();
        assert!(message.contains("no loop was found"), "{args}: {message}");
        assert_eq!(message.contains("--limit"), has_advice, "{args}: {message}");
    }
}

#[test]
fn derive_requires_exactly_one_free_parameter() {
    for (args, hint) in [("1,3", "no letter"), ("a,n", "--param a=2"), ("2,n -p n=3", "leave out")]
    {
        let output = create_command(&format!("derive {args}")).output().unwrap();
        assert!(!output.status.success());
        assert!(String::from_utf8_lossy(&output.stderr).contains(hint), "{args}");
    }
}

#[test]
fn conjecture_proofs_are_printed() {
    let conjecture2_text = capture_stdout("conjecture2");
    assert!(
        conjecture2_text.starts_with("Conjecture 2 is true")
            && conjecture2_text.contains("Conjecture 1 stays open")
    );
    assert!(conjecture2_text.contains("u+2ja+b is a P-position for 0 < j < m"));

    let conjecture3_latex = capture_stdout("conjecture3 --latex");
    let failures = "at $x = 36$ for $n = 2$ in (a); at $x = 12$ for $n = 1$ in (b); at $x = 20$ for $n = 2$ in (c)";
    assert!(
        conjecture3_latex.contains(failures) && conjecture3_latex.ends_with("\\end{document}\n")
    );
    // Three families, and five small games.
    assert_eq!(conjecture3_latex.matches(r"\item Let").count(), 8);
    for placeholder in ["<version>", "<lean>", "<formulas>", "<cases>"] {
        assert!(!conjecture3_latex.contains(placeholder), "{placeholder}");
    }
}
