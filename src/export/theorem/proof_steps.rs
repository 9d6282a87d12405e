//! Formats the lemmas that the checker verified as the steps of a proof.

use super::block_words::format_signed_term;
use super::formatter::{TheoremFormatter, has_band};
use crate::export::document::{Lazy, Proof, Step, ValueGroup, ValueTable};
use crate::export::notation::format_digits;
use crate::game::{Strip, Value, mex};
use crate::text::{Text, ToText, math, text};
use crate::theory::derive::{Case, Class, Clause, ProofRow, Track};
use crate::theory::{Formula, Mark};

/// One step of a proof: a heading and the lemmas that it covers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProofStep {
    /// A short heading.
    pub title: Text,
    /// The sentences that precede the step's lines.
    pub introduction: Text,
    lemmas: Vec<(Clause, Class)>,
}

impl ProofStep {
    /// The clause of the first lemma, or `None` for the step about small n.
    pub fn first_clause(&self) -> Option<Clause> {
        self.lemmas.first().map(|lemma| lemma.0)
    }

    /// Formats one line per proof row. Each call recomputes the rows, which is expensive.
    pub fn format_lines(&self, formatter: &TheoremFormatter, case: &Case) -> Vec<Text> {
        let format_lemma = |&lemma: &(Clause, Class)| {
            case.proof
                .rows(lemma)
                .into_iter()
                .map(move |row| format_proof_row(formatter, lemma, &row))
        };
        self.lemmas.iter().flat_map(format_lemma).collect()
    }
}

/// Builds the document node for the proof of `case`.
pub fn build_proof<'a>(formatter: TheoremFormatter<'a>, case: &'a Case) -> Proof<'a> {
    let steps = build_proof_steps(&formatter, case).into_iter().map(|step| Step {
        title: step.title.clone(),
        introduction: step.introduction.clone(),
        lines: Box::new(move || step.format_lines(&formatter, case)),
    });
    // A value table has one column per heap, so it cannot represent the rows of a band.
    let value_table: Option<Lazy<_>> = if has_band(case) {
        None
    } else {
        Some(Box::new(move || build_value_table(&formatter, case)))
    };
    Proof { value_table, steps: steps.collect() }
}

fn build_value_table(formatter: &TheoremFormatter, case: &Case) -> ValueTable {
    let (class, rows) = case.proof.values();
    let strip_count = formatter.strips().count();
    let build_group = |row: &ProofRow| {
        let columns = (0..row.width).map(|offset| {
            let words = row.words[..strip_count].iter();
            let values = words.map(|word| word.as_ref().map(|word| word[offset])).collect();
            (row.first.offset(offset as i64).to_text(), values)
        });
        ValueGroup { columns: columns.collect(), repeats: row.repeats }
    };
    let strip_names = formatter.strips().map(|strip| formatter.format_strip_name(strip));
    ValueTable {
        condition: formatter.format_class(class),
        row_headers: [math![formatter.heap_variable]].into_iter().chain(strip_names).collect(),
        groups: rows.iter().map(build_group).collect(),
    }
}

/// Groups the lemmas of `case` into steps. Consecutive minimality lemmas share one step.
pub fn build_proof_steps(formatter: &TheoremFormatter, case: &Case) -> Vec<ProofStep> {
    let is_minimality =
        |clause| !matches!(clause, Clause::Mex(_) | Clause::Outcomes(_) | Clause::Marks(_));
    let build_step = |lemmas: &[(Clause, Class)]| {
        let (title, introduction) = format_step_heading(formatter, case, lemmas[0]);
        ProofStep { title, introduction, lemmas: lemmas.into() }
    };
    let lemmas = case.proof.lemmas();
    let mut steps: Vec<_> =
        lemmas.chunk_by(|a, b| is_minimality(a.0) && is_minimality(b.0)).map(build_step).collect();
    if case.proof.singles().len() > 0 {
        let (n, singles) =
            (formatter.parameter, Text::join(case.proof.singles().map(|n| math![n]), ", "));
        let introduction = text![
            "For ",
            math![n, " ="],
            " ",
            singles,
            " some of the other steps' cases overlap or change order. There the same \
             checks were made with ",
            math![n],
            " put in as a number."
        ];
        steps.push(ProofStep {
            title: text!["Small ", math![n]],
            introduction,
            lemmas: Vec::new(),
        });
    }
    // Stored links identify a step by its index, so the outcome steps must come last.
    steps.sort_by_key(|build_step| matches!(build_step.lemmas[..], [(Clause::Outcomes(_), _), ..]));
    steps
}

/// Formats the title and the introduction of the step whose first lemma is `(clause, class)`.
fn format_step_heading(
    formatter: &TheoremFormatter,
    case: &Case,
    (clause, class): (Clause, Class),
) -> (Text, Text) {
    let class = formatter.format_class(class);
    match clause {
        Clause::Mex(strip) => {
            let (name, pass) = (
                formatter.format_strip_name(strip),
                strip.after_pass().map(|next| formatter.format_strip_name(next)),
            );
            let options =
                Text::join(format_neighbours(formatter, case, strip, -1).chain(pass), ", ");
            let introduction = text![
                "For ",
                class,
                ", each line takes the mex of ",
                options,
                ", digit by digit, and gets ",
                name,
                ". A dash is a move that is not allowed. Further heaps only repeat these lines, so \
                 the stated word obeys the mex rule at every heap, and by induction it is the strip."
            ];
            (text!["Values of ", name], introduction)
        }
        Clause::Marks(mark) => {
            let (strip, direction) = (mark.strip(), mark.direction());
            let title = match mark {
                Mark::Mismatch(_) => text!["Reverse-mex in ", formatter.format_strip_name(strip)],
                Mark::PassMatters => "Where the pass is needed".into(),
            };
            let (name, operands) = (
                formatter.format_strip_name(strip),
                Text::join(format_neighbours(formatter, case, strip, direction), ", "),
            );
            let introduction = text![
                "For ",
                class,
                ", each line takes the mex of ",
                operands,
                ", digit by digit. That is ",
                name,
                ", except where another word is named. Those are the heaps listed in the theorem."
            ];
            (title, introduction)
        }
        Clause::Outcomes(strip) => {
            let name = formatter.format_strip_name(strip);
            let introduction = text![
                "For ",
                class,
                ", each line takes ",
                name,
                ", digit by digit, and gets 1 for a P-position and 0 for any other."
            ];
            (text!["Outcomes of ", name], introduction)
        }
        Clause::Start(_) | Clause::Period(_) | Clause::Part(..) => {
            let mut words = case.claim().strips.values().chain(case.claim().outcomes.values());
            let are_periods_least = words.all(|word| word.has_least_period());
            let introduction = text![
                "Each line compares two heaps. It shows that a loop cannot start a heap earlier, or \
                 rules out one of the few numbers that would be a period if the loop were shorter.",
                (!are_periods_least).then_some(" A quadratic period is not shown to be the least.")
            ];
            ("No shorter loop".into(), introduction)
        }
    }
}

fn format_proof_row(
    formatter: &TheoremFormatter,
    (clause, class): (Clause, Class),
    row: &ProofRow,
) -> Text {
    let format_word =
        |cursor: usize| format_digits(row.words[cursor].as_deref().unwrap_or_default());
    let last = row.words.len() - 1;
    let (track, conclusion) = match clause {
        Clause::Mex(_) => {
            return text![
                format_heap_range(formatter, row),
                ": ",
                format_mex_equation(&row.words[1..], row.width)
            ];
        }
        Clause::Marks(_) => {
            let is_marked = row.words[last].iter().any(|marks| marks.contains(&1));
            let exception =
                if is_marked { text![", not ", math![format_word(0)]] } else { Text::default() };
            return text![
                format_heap_range(formatter, row),
                ": ",
                format_mex_equation(&row.words[1..last], row.width),
                exception
            ];
        }
        Clause::Outcomes(_) => {
            return text![
                format_heap_range(formatter, row),
                ": ",
                format_word(0),
                " gives ",
                format_word(1)
            ];
        }
        Clause::Start(track) => (track, "the loop starts no earlier".into()),
        Clause::Period(track) | Clause::Part(track, _) => {
            (track, text![row.shift, " is no period"])
        }
    };
    let format_value = |x: Formula, cursor: usize| match track {
        Track::Values(strip) => math![strip.format_at(x), " = ", format_word(cursor)],
        Track::Outcomes(strip) => {
            math![
                strip.format_at(x),
                if row.words[cursor] == Some(vec![1]) { " = 0" } else { " > 0" }
            ]
        }
    };
    let qualifier = matches!(track, Track::Outcomes(_)).then_some(" for the outcomes");
    let (first_value, shifted_value) =
        (format_value(row.first, 0), format_value(row.first.plus(1, row.shift), 1));
    text![
        "For ",
        formatter.format_class(class),
        ": ",
        first_value,
        " but ",
        shifted_value,
        ", so ",
        conclusion,
        qualifier,
        "."
    ]
}

/// Formats G(x + `direction` · s) for each move s. `direction` is 1 or −1.
fn format_neighbours(
    formatter: &TheoremFormatter,
    case: &Case,
    strip: Strip,
    direction: i64,
) -> impl Iterator<Item = Text> {
    case.claim().moves.iter().map(move |move_size| {
        let [slope, intercept, _] = move_size
            .as_linear()
            .expect("each move has degree at most 1")
            .map(|coefficient| coefficient * direction);
        let terms = [
            (slope, Formula::linear(move_size.letter(), slope, 0)),
            (intercept, Formula::linear(move_size.letter(), 0, intercept)),
        ];
        let terms = terms.iter().filter(|term| term.0 != 0);
        let terms = terms.map(|term| format_signed_term(term.1));
        strip.format_at(math![formatter.heap_variable, Text::join(terms, "")])
    })
}

fn format_heap_range(
    formatter: &TheoremFormatter,
    ProofRow { first, last, rows, repeats, .. }: &ProofRow,
) -> Text {
    let first = text![first, rows.map(|rows| formatter.format_row_offset(rows.first_step))];
    let last = text![last, rows.map(|rows| formatter.format_row_offset(rows.last_step))];
    let range = if first == last { first } else { text![first, " … ", last] };
    let row_range =
        rows.map(|rows| text![" for ", math!["0 ≤ ", formatter.row_variable, " < ", rows.count]]);
    text![
        math![formatter.heap_variable, " = ", range],
        row_range,
        if *repeats { ", repeating" } else { "" }
    ]
}

/// Formats the elementwise mex of `words`, each with `length` values: "mex{0011, –, 2233} = 1100".
/// `None` is an illegal move.
fn format_mex_equation(words: &[Option<Vec<Value>>], length: usize) -> Text {
    let compute_mex = |index| mex(words.iter().flatten().map(|word| word[index]));
    let result: Vec<_> = (0..length).map(compute_mex).collect();
    let words = words.iter().map(|word| word.as_deref().map_or("–".into(), format_digits));
    text!["mex", math!["{", Text::join(words, ", "), "} = ", format_digits(&result)]]
}
