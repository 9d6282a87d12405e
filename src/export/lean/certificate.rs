//! The proof of one case: the checker's certificates as Lean data, and the theorems that use them.

use super::statement::{Conjunct, get_mark_function_name};
use super::terms::{self, LeanTerm, format_list};
use crate::game::{Mark, Strip};
use crate::theory::derive::{BlockWord, Case, Certificate, Class, Clause, Track};
use crate::theory::symbolic::{Interval, Poly, Rows, RunPosition};

/// Formats the Lean theorem `proof : statement` for `case`, in the namespace `name`.
pub fn format_proof(name: &str, case: &Case) -> String {
    let claim = case.claim();
    let format_definition = |name: &str, word: &BlockWord| {
        let [preperiod, cycle] = [&word.preperiod, &word.cycle]
            .map(|part| terms::convert_factors(part, &case.alphabet).data);
        format!("noncomputable def {name} : BlockWord := ⟨{preperiod},\n  {cycle}⟩\n")
    };
    let moves = LeanTerm::from_list(claim.moves.iter().map(|&s| terms::convert_formula(s))).data;
    let mut text = format!(
        "\nnamespace {name}\nopen Formula RunPosition\nnoncomputable def moves : List Formula := {moves}\n"
    );
    let (mut steps, mut conjunct_proofs) = (String::new(), Vec::new());
    for (index, conjunct) in Conjunct::iter_for_claim(claim).enumerate() {
        let (certificates, check, theorem): (_, String, String) = match conjunct {
            Conjunct::Values(strip) => {
                text += &format_definition(get_sequence_name(strip), &claim.strips[strip]);
                let partitions = format_certificates(case, Clause::Mex(strip), |certificate| {
                    format_partition(certificate, false)
                });
                match strip {
                    Strip::G0 => (partitions, "checkG0 moves sequence0".into(), "G0_eq".into()),
                    Strip::G1 => {
                        let check =
                            format!("checkG1 {}Rule moves sequence0 sequence1", claim.pass_rule);
                        (partitions, check, "G1_eq".into())
                    }
                }
            }
            Conjunct::LeastPreperiod(strip) => {
                let witnesses = format_certificates(
                    case,
                    Clause::Start(Track::Values(strip)),
                    format_optional_witness,
                );
                (
                    witnesses,
                    format!("checkPreperiod {}", format_cycle_arguments(case, strip)),
                    "checkPreperiod_spec".into(),
                )
            }
            Conjunct::LeastPeriod(strip) => {
                let check = format!(
                    "checkPeriod {} {}",
                    format_cycle_arguments(case, strip),
                    format_period_divisor_certificates(case, strip)
                );
                (
                    format_certificates(
                        case,
                        Clause::Period(Track::Values(strip)),
                        format_divisor_bound,
                    ),
                    check,
                    "checkPeriod_spec".into(),
                )
            }
            Conjunct::Marks(mark) => {
                text += &format_definition(&format!("marks{index}"), &claim.marks[mark]);
                let neighbour_cursor =
                    if mark == Mark::PassMatters { "optionCursor" } else { "successorCursor" };
                let check = format!(
                    "checkMarks SymbolicSequence.{neighbour_cursor} moves {} marks{index}",
                    get_sequence_name(mark.strip())
                );
                let theorem = format!("{}_eq", get_mark_function_name(mark));
                (
                    format_certificates(case, Clause::Marks(mark), |certificate| {
                        format_partition(certificate, true)
                    }),
                    check,
                    theorem,
                )
            }
        };
        let class = format_class(claim.class);
        text += &format!(
            "theorem checked{index} : Class.isVerified {class} {certificates}\n  ({check}) := by decide +kernel\n"
        );
        let label = if let Conjunct::Values(strip) = conjunct {
            format!("values{}", strip as u8)
        } else {
            format!("conjunct{index}")
        };
        let values_argument = conjunct
            .required_strip()
            .map(|strip| format!(" values{}", strip as u8))
            .unwrap_or_default();
        steps += &format!("  have {label} := {theorem} checked{index} hmem{values_argument}\n");
        conjunct_proofs.push(if let Conjunct::LeastPreperiod(_) = conjunct {
            format!("{label}.1, {label}.2")
        } else {
            label
        });
    }
    let hypotheses = if claim.class.modulus > 1 { "n hlarge _" } else { "n hlarge" };
    format!(
        "{text}\ntheorem proof : statement := fun {hypotheses} =>\n  \
         have hmem : Class.contains {} n := Class.contains_of_mod_eq hlarge (by omega)\n{steps}  ⟨{}⟩\nend {name}\n",
        format_class(claim.class),
        conjunct_proofs.join(", ")
    )
}

fn get_sequence_name(strip: Strip) -> &'static str {
    ["sequence0", "sequence1"][strip as usize]
}

/// Formats the block word, pre-period and period of `strip` as three Lean arguments.
fn format_cycle_arguments(case: &Case, strip: Strip) -> String {
    let word = &case.claim().strips[strip];
    let [q, p] =
        [word.loop_start(), word.period()].map(|length| terms::convert_formula(length).data);
    format!("{} {q} {p}", get_sequence_name(strip))
}

/// Formats a list of `(class, certificate)` pairs, one per class for which `clause` was verified.
fn format_certificates(
    case: &Case,
    clause: Clause,
    format_certificate: impl Fn(&Certificate) -> String,
) -> String {
    let format_entry = |(class, certificate)| {
        format!("\n  ({}, {})", format_class(class), format_certificate(&certificate))
    };
    format_list(case.proof.compute_certificates(clause).map(format_entry))
}

/// Formats, for each candidate prime k, the certificates that period / k is not a period of `strip`.
fn format_period_divisor_certificates(case: &Case, strip: Strip) -> String {
    let format_entry = |clause| match clause {
        Clause::Part(Track::Values(clause_strip), prime) if clause_strip == strip => Some(format!(
            "({prime}, {})",
            format_certificates(case, clause, format_optional_witness)
        )),
        _ => None,
    };
    format_list(case.proof.distinct_clauses().into_iter().filter_map(format_entry))
}

fn format_class(Class { modulus, from }: Class) -> String {
    format!("⟨{from}, {modulus}⟩")
}

fn format_poly(poly: Poly) -> String {
    let format_coefficient = |coefficient: i64| {
        if coefficient < 0 { format!("({coefficient})") } else { coefficient.to_string() }
    };
    match poly.as_constant() {
        Some(constant) => format!("(Poly.const {})", format_coefficient(constant)),
        None => format!("(Poly.mk {})", poly.coefficients().map(format_coefficient).join(" ")),
    }
}

/// Formats the run position of each cursor in `interval`. With `has_marks`, the cursor of the marks
/// moves from the last index, where the Rust checker has it, to the first, where Lean expects it.
fn format_run_positions(interval: &Interval, has_marks: bool) -> String {
    let format_position = |position: &Option<RunPosition>| match *position {
        None => "inactive".into(),
        Some(RunPosition { run_index, row: Poly::ZERO, iteration: Poly::ZERO }) => {
            format!("ofRun {run_index}")
        }
        Some(RunPosition { run_index, row, iteration }) => {
            format!("inRun {run_index} {} {}", format_poly(row), format_poly(iteration))
        }
    };
    let mut positions: Vec<_> = interval.segment.positions.iter().map(format_position).collect();
    positions.rotate_right(has_marks.into());
    format_list(positions)
}

fn format_partition(certificate: &Certificate, has_marks: bool) -> String {
    let format_segment = |interval: &Interval| {
        let (length, width) = (format_poly(interval.segment.length), interval.columns().len());
        format!("\n    Segment.mk {length} {width} {}", format_run_positions(interval, has_marks))
    };
    // Consecutive segments outside bands are merged into a single row.
    let format_rows = |group: &[Rows<Interval>]| {
        format!(
            "Rows.mk {} {}",
            format_poly(group[0].row_count),
            format_list(group.iter().flat_map(|rows| &rows.items).map(format_segment))
        )
    };
    let rows = format_list(
        certificate.intervals.chunk_by(|a, b| !a.is_band() && !b.is_band()).map(format_rows),
    );
    let common_loop = &certificate.common_loop;
    format!(
        "Partition.mk {} {} {} {rows}",
        format_poly(common_loop.start),
        format_poly(common_loop.period),
        format_list(common_loop.iteration_counts.iter().copied().map(format_poly))
    )
}

/// Formats the heap that refutes a candidate period, or returns `None` if `certificate` needs none.
fn format_witness_heap(certificate: &Certificate) -> Option<String> {
    let interval = &certificate.intervals.first()?.items[0];
    Some(format!(
        "Witness.mk {} {}",
        format_poly(interval.segment.start),
        format_run_positions(interval, false)
    ))
}

fn format_optional_witness(certificate: &Certificate) -> String {
    format_witness_heap(certificate).map_or("none".into(), |heap| format!("some ({heap})"))
}

fn format_divisor_bound(certificate: &Certificate) -> String {
    let run = format_witness_heap(certificate).map_or("none".into(), |heap| {
        format!("(some ({}, {heap}))", certificate.longest_run_index)
    });
    format!("DivisorBound.mk {} {run}", certificate.max_period_divisor)
}
