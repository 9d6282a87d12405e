//! Batch mode of `nimscope analyze`: sets from stdin, and parameter ranges.

use crate::common::cli::create_command;
use crate::common::{
    compute_plain_cycle, compute_plain_mismatches, compute_plain_strips, generate_subsets,
};
use nimscope::game::PassRule;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

fn spawn_piped(args: &str) -> Child {
    let mut command = create_command(args);
    command.stdin(Stdio::piped());
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Runs `nimscope args` with `input` on stdin, and returns `(is_success, stdout, stderr)`.
fn run_with_stdin(args: &str, input: impl Into<Vec<u8>>) -> (bool, String, String) {
    let (mut child, input) = (spawn_piped(args), input.into());
    let mut stdin = child.stdin.take().unwrap();
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.success(), stdout, stderr)
}

fn parse_json_lines(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn parse_sets(lines: &str) -> Value {
    parse_json_lines(lines).iter().map(|game| game["set"].clone()).collect()
}

#[test]
fn batch_output_is_ordered_and_matches_reference() {
    let move_sets = Vec::from_iter(generate_subsets(11));
    let input: String = move_sets.iter().map(|moves| format!("{moves:?}\n")).collect();
    let (is_success, stdout, stderr) =
        run_with_stdin("analyze - --pass none --json", input.clone());
    assert_eq!((is_success, &stderr[..], parse_sets(&stdout)), (true, "", json!(move_sets)));
    let csv = run_with_stdin("analyze - --pass none --csv", input).1;
    let rows = Vec::from_iter(csv::Reader::from_reader(csv.as_bytes()).into_records().flatten());
    assert_eq!(rows.len(), move_sets.len());
    for ((moves, game), row) in move_sets.iter().zip(parse_json_lines(&stdout)).zip(rows) {
        let [g, _] = compute_plain_strips(moves, PassRule::None, 600);
        let (preperiod, period) = compute_plain_cycle(&g);
        assert_eq!([&game["g0"]["preperiod"], &game["g0"]["period"]], [preperiod, period]);
        let first_mismatch =
            compute_plain_mismatches(&g, moves).first().map(u64::to_string).unwrap_or_default();
        assert_eq!(
            [&row[0], &row[1], &row[5]],
            [preperiod.to_string(), period.to_string(), first_mismatch]
        );
        assert_eq!(row[14].replace('{', "[").replace('}', "]"), format!("{moves:?}"));
    }
}

#[test]
fn csv_keeps_order_and_line_numbers_across_small_and_large_games() {
    let sets = ["1 3 4", "2 4000 4002", "{7}", "[2, 4, 7]\r", "1..5", "3,6,99,1000"];
    for rule in PassRule::ALL {
        let command = format!("analyze - --csv --pass {rule}");
        let get_row = |set| run_with_stdin(&format!("{command} --limit 1e5"), set).1;
        let rows =
            String::from_iter(sets.map(|set| get_row(set).split_once('\n').unwrap().1.to_owned()));
        let lines = (sets.join("\n") + "\n").repeat(20);
        let (is_success, stdout, stderr) = run_with_stdin(&command, format!("{lines}1 0\n{lines}"));
        assert_eq!(stdout.split_once('\n').unwrap().1, rows.repeat(40));
        assert!(
            !is_success && stderr.contains("line 121") && stderr.contains("1 of 241"),
            "{stderr}"
        );
    }
}

#[test]
fn csv_rows_are_written_before_a_blocking_read() {
    let mut child = spawn_piped("analyze - --csv --pass none");
    let mut stdin = child.stdin.take().unwrap();
    let mut rows = BufReader::new(child.stdout.take().unwrap()).lines().skip(1);
    for (input, set) in [("1 2\n", "{1, 2}"), ("1 3\n# comment\n1 ", "{1, 3}"), ("4\n", "{1, 4}")] {
        stdin.write_all(input.as_bytes()).unwrap();
        assert!(rows.next().unwrap().unwrap().contains(set), "{set}");
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn batch_line_equals_single_game_output() {
    let single_result: Value =
        serde_json::from_str(&run_with_stdin("analyze 2,12,14 --json", "").1).unwrap();
    assert_eq!(
        parse_json_lines(&run_with_stdin("analyze 2,4n,4n+2 -p n=3..3 --json", "").1),
        [single_result]
    );
    let texts = ["1 3 4", "2 7"].map(|set| run_with_stdin(&format!("analyze {set}"), "").1);
    assert_eq!(run_with_stdin("analyze -", "1 3 4\n2 7").1, texts.join("\n"));
    assert_eq!(
        run_with_stdin("analyze 2,7 --csv", "").1,
        run_with_stdin("analyze - --csv", "2 7").1
    );
}

#[test]
fn invalid_lines_are_reported_and_skipped() {
    let long_line = "1 ".repeat(1 << 20);
    let input =
        [b"\xef\xbb\xbf1 2\r\n\r\n \n1,0\n\xff\n1\r2\n2n\n", long_line.as_bytes(), b"\n{3}"]
            .concat();
    let (is_success, stdout, stderr) = run_with_stdin("analyze - --json", input);
    assert_eq!((is_success, parse_sets(&stdout)), (false, json!([[1, 2], [3]])));
    let causes = [(4, "zero"), (5, "UTF-8"), (6, "carriage"), (7, "value for n"), (8, "too long")];
    for (error, (line, cause)) in stderr.lines().zip(causes) {
        assert!(error.contains(&format!("line {line}: ")) && error.contains(cause), "{error}");
    }
    assert!(stderr.ends_with("5 of 7 sets could not be analysed\n"), "{stderr}");
    assert_eq!(run_with_stdin("analyze - --json", ""), (true, "".into(), "".into()));
}

fn encode_utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn spreadsheet_files_parse_like_plain_list() {
    let expected = run_with_stdin("analyze - --csv", "2 4 7\n1 3\n");
    assert!(expected.0 && expected.1.lines().count() == 3);
    let output_csv = expected.1.clone();
    for (options, input) in [
        ("", "# sets, by hand\n2 4 7 # see \"notes\n\n,,\n;;\n\t\t\n\"\",\"\"\n#1 2\n1,3,\n"),
        ("", "\"# sets, by hand\",,\n\"2\",\"4\",\"7\"\n\"1\", \"3\",\"\"\n"),
        ("", "\"{2, 4, 7}\";;\n\"1, 3\"\n"),
        ("", &output_csv),
        ("", &output_csv.replace("\n0,", &format!("\n{}\n0,", output_csv.lines().next().unwrap()))),
        ("", "Set\n2,4,7\n1 3"),
        ("", "#;set;note\n1;(2, 4, 7);\"a\n5;6 9;\n\"\n;;\n2;1 3;5\" disk\n"),
        (" --columns s1,s2,s3", "Games; 2026\n\np,s1,s2,s3\n3,2,4,7\n# next\n2,1,3,\n"),
        (" --columns s1,s2,s3", "sep=;\n\"S1\";\"S2\";\"S3\";p\n2;4;7;0,5\n1;3;;1,5\n"),
        (" --columns a,3,4", "A\ta\tb\tc\n9\t2\t4\t7\n\t1\t3\t\n"),
        (" --columns 1", "(2, 4, 7);3;8\n(1, 3);2;0\n"),
        (" --columns 2", "id,moves\n1,\"2; 4; 7\"\n2,1 3\n"),
        (" --columns 2,3,4", "m,p,a,b\n9,2,4,7\n9,1,3,\n"),
    ] {
        let (args, crlf) = (format!("analyze - --csv{options}"), input.replace('\n', "\r\n"));
        for bytes in [
            input.into(),
            format!("\u{feff}{crlf}").into(),
            encode_utf16(&crlf, u16::to_le_bytes),
            encode_utf16(input, u16::to_be_bytes),
        ] {
            assert_eq!(run_with_stdin(&args, bytes), expected, "{options} {input}");
        }
    }
    assert_eq!(run_with_stdin("analyze - --csv", b"set,Gr\xf6\xdfe\n2 4 7,\xe9\n1 3,\n"), expected);
}

#[test]
fn uninterpretable_table_fails_before_any_output() {
    for (args, input, cause) in [
        ("-", "m,p,a,b\n1,2,3,4\n", "--columns s1,s2,s3"),
        ("-", "\"s1\";\"s2\"\n1;2\n", "--columns s1,s2,s3"),
        ("-", "#,s1,s2\n1,2,3\n", "--columns s1,s2,s3"),
        ("-", ",0,1\n1,2,3\n", "--columns s1,s2,s3"),
        ("-", "a b period\n1 2 3\n", "--columns s1,s2,s3"),
        ("-", "2026 results\n(a,b);period\n1;2\n", "line 2: \"(a,b);period\" looks like"),
        ("-", "set,set\n1 2,3 4\n", "columns 1 and 2"),
        ("-", "set,note\n1 2,\"open\n3 4,\n", "line 2: a quoted cell is not closed"),
        ("- --columns a,c", "a,b\n1,2\n", "no line is a header with all of --columns a,c"),
        ("- --columns 0", "", "count from 1"),
        ("1,2 --columns 1", "", "give - as GAME"),
    ] {
        let (is_success, stdout, stderr) = run_with_stdin(&format!("analyze {args} --json"), input);
        assert!(
            !is_success && stdout.is_empty() && stderr.contains(cause),
            "{input}: {stdout}{stderr}"
        );
    }
}

#[test]
fn ambiguous_row_is_reported_and_skipped() {
    for (options, input, cause) in [
        ("", "7\n1 3", "line 1: the bare number 7 is ambiguous: write {7}"),
        ("", "\"10^3\",,\n1 3", "bare number 10^3"),
        ("", "7,\n1 3", "bare number 7"),
        ("", "set\n7\n1 3", "line 2: the bare number 7"),
        ("", "{2, n}\n1 3", "value for n"),
        ("", "\"1,500\",2\n1 3", "not one move"),
        ("", "\"2 4 7\",3,8\n1 3", "line 1: "),
        ("", "1 3\n2\t4\t#N/A", "line 2: "),
        ("", "set,p\r\n\r\n2 4,7,3\r\n1 3,2", "line 3: the row has 3 cells"),
        ("", "set,p\n,3\n1 3,2", "line 2: the selected cells are empty"),
        (" --columns a,b", "a,b\n#N/A,4\n1,3", "line 2: "),
        (" --columns a,b", "a;b\n1 500;4\n1;3", "line 2: "),
        (" --columns a,b", "a,b\n2\n1,3", "line 2: the row ends before column 2"),
        (" --columns 1,2", "x,4\n1,3", "line 1: in \"{x, 4}\""),
    ] {
        let (is_success, stdout, stderr) =
            run_with_stdin(&format!("analyze - --json{options}"), input);
        assert_eq!((is_success, parse_sets(&stdout)), (false, json!([[1, 3]])), "{input}");
        assert!(stderr.contains(cause), "{input}: {stderr}");
    }
}

#[test]
fn utf16_rows_are_streamed() {
    let mut child = spawn_piped("analyze - --json --columns a,b");
    let mut output_lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(&encode_utf16("a,b\r\n", u16::to_le_bytes)).unwrap();
    for s in 1..6 {
        stdin.write_all(&encode_utf16(&format!("{s},9\r\n"), u16::to_le_bytes)).unwrap();
        assert_eq!(parse_sets(&output_lines.next().unwrap().unwrap()), json!([[s, 9]]));
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn ranges_produce_cartesian_product() {
    let stdout = run_with_stdin("analyze - -p b=5..6 -p a=1..2 --json", "a b\n{7}\na 9").1;
    assert_eq!(parse_sets(&stdout), json!([[1, 5], [2, 5], [1, 6], [2, 6], [7], [1, 9], [2, 9]]));
    let stdout = run_with_stdin("analyze 2,4n,4n+2 -p n=3..4 --csv", "").1;
    assert!(
        stdout.starts_with("n,g0_preperiod,")
            && stdout.contains("\n4,0,32,0,32,0,,57,32,23,32,4,18,"),
        "{stdout}"
    );
    let (is_success, stdout, stderr) = run_with_stdin("analyze n,9 -p n=0..1 --json", "");
    assert!(
        !is_success && parse_sets(&stdout) == json!([[1, 9]]) && stderr.contains("at n = 0"),
        "{stderr}"
    );
    for (args, cause) in [
        ("analyze n -p n=5..3", "lower end"),
        ("analyze n -p m=1..3", "no letter m"),
        ("analyze n,m -p n=1..3", "value for m"),
        ("values n -p n=1..3", "only analyze"),
        ("analyze 1 --marks 10^7", "at most"),
    ] {
        let (is_success, stdout, stderr) = run_with_stdin(args, "");
        assert!(!is_success && stdout.is_empty() && stderr.contains(cause), "{args}: {stderr}");
    }
}

#[test]
fn stdin_lines_are_streamed() {
    let mut child = spawn_piped("analyze - --json");
    let mut output_lines = BufReader::new(child.stdout.take().unwrap()).lines();
    for s in 1..6 {
        writeln!(child.stdin.as_mut().unwrap(), "{{{s}}}").unwrap();
        assert_eq!(parse_sets(&output_lines.next().unwrap().unwrap()), json!([[s]]));
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn closed_pipe_ends_huge_range_without_error() {
    let mut child = spawn_piped("analyze n -p n=1..10^15 --csv");
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(9).count(), 9);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn marks_option_sets_listed_heap_count() {
    let g0 = &parse_json_lines(&run_with_stdin("analyze - --json --marks 40", "3 4 8").1)[0]["g0"];
    let [g, _] = compute_plain_strips(&[3, 4, 8], PassRule::None, 600);
    assert_eq!(g0["mismatches"]["first"], json!(compute_plain_mismatches(&g, &[3, 4, 8])[..40]));
    let p_positions = Vec::from_iter((0..600).filter(|&x| g[x] == 0).take(40));
    assert_eq!(g0["p_positions"]["first"], json!(p_positions));
}

#[test]
fn ranges_skip_values_that_fail_a_condition() {
    let (is_success, stdout, stderr) =
        run_with_stdin("analyze {a,b,c},a<b<c -p a=1..4 -p b=1..4 -p c=1..4 --json", "");
    assert_eq!((is_success, stderr.as_str()), (true, ""));
    assert_eq!(parse_sets(&stdout), json!([[1, 2, 3], [1, 2, 4], [1, 3, 4], [2, 3, 4]]));
    let (_, stdout, _) =
        run_with_stdin("analyze - -p n=2..6 --json", "{1, n}, n odd\n{1, n} for n ≥ 6\n");
    assert_eq!(parse_sets(&stdout), json!([[1, 3], [1, 5], [1, 6]]));
}

#[test]
fn single_game_outside_its_condition_is_answered_with_a_warning() {
    let (is_success, stdout, stderr) = run_with_stdin("analyze {1,n},n>5 -p n=3 --csv", "");
    assert!(is_success && stdout.contains("{1, 3}"), "{stdout}");
    assert_eq!(stderr, "warning: {1, n} at n = 3 does not meet the condition n > 5\n");
}
