//! The proof about a region: the input of the Lean checker, and the theorems that use it.
//!
//! Nothing here is trusted. Each function returns `None` if the constraints do not imply an
//! inequality that it needs.

use super::NAMESPACE;
use super::chain::{ChainGoal, ValueFilter};
use super::prover::Prover;
use super::scan::{Comparison, Rule};
use super::table::{Cursor, Table};
use super::terms::{Hypotheses, convert_constraints, convert_formula};
use super::writer::Writer;
use crate::export::lean::statement::get_mark_function_name;
use crate::export::lean::terms::format_list;
use crate::game::{Mark, PassRule, Strip};
use crate::theory::region::{AffineRun, Form, RegionClaim, RegionValidity, VerdictCase};

/// Approximate time that Lean takes to check the soundness proof.
const CHECKER_SECONDS: usize = 13;
/// Approximate time that Lean takes for one inequality, and in addition for each of its coefficients.
const MICROS_PER_INEQUALITY: usize = 1400;
const MICROS_PER_COEFFICIENT: usize = 400;

/// What the proof needs to know about a region: its claim, and the table of each strip.
pub struct ProofContext<'a> {
    claim: &'a RegionClaim,
    tables: Vec<Table>,
    prover: Prover<'a>,
}

/// The proof of the first conjuncts of the statement.
#[derive(Clone)]
pub struct Proof<'a> {
    context: &'a ProofContext<'a>,
    writer: Writer<'a>,
    /// The tables, and a theorem for each run of the checker.
    declarations: String,
    check_count: usize,
    /// The `have` lines of the theorem `proof`.
    facts: String,
    conjuncts: Vec<String>,
}

impl<'a> ProofContext<'a> {
    pub fn new(claim: &'a RegionClaim) -> Option<Self> {
        let words = Strip::BOTH.into_iter().filter_map(|strip| claim.get_word(strip));
        let prover = Prover::new(&claim.parameters, claim.constraints.clone())?;
        Some(Self { claim, tables: words.map(Table::new).collect(), prover })
    }

    /// Lists the names of the parameters in the theorem `proof`.
    fn list_variables(&self) -> Vec<String> {
        Vec::from_iter((0..self.claim.parameters.len()).map(|index| format!("x{index}")))
    }

    /// Lists the cursors that read `strip` at x + `direction` * s, for each move s.
    fn list_cursors(&self, strip: Strip, direction: i64) -> Vec<Cursor<'_>> {
        let table = &self.tables[strip as usize];
        self.claim.moves.iter().map(|&s| Cursor { table, shift: s * -direction }).collect()
    }

    /// Returns the minimum heap at which the pass is legal, if one form gives it in the whole region.
    fn find_first_pass(&self) -> Option<Form> {
        let moves = &self.claim.moves;
        let is_min_move = |&form: &Form| moves.iter().all(|&s| self.prover.is_le(form, s));
        match self.claim.pass_rule {
            PassRule::Nonempty => Some(Form::from(1)),
            PassRule::Movable => moves.iter().copied().find(is_min_move),
            PassRule::None => None,
        }
    }
}

impl<'a> Proof<'a> {
    /// Proves the word, the loop start and the period of each strip.
    pub fn prove_strips(context: &'a ProofContext<'a>) -> Option<Self> {
        let claim = context.claim;
        let (declarations, facts, conjuncts) = Default::default();
        let writer = Writer::new(&claim.parameters);
        let mut proof = Self { context, writer, declarations, check_count: 0, facts, conjuncts };
        let evidence = proof.prove_lower_bound(1.into(), claim.moves.iter().copied())?;
        let moves_check = proof.add_check(format!("checkMoves constraints moves {evidence}"));
        proof.prove_proper(Strip::G0, &moves_check)?;
        proof.prove_g0()?;
        if claim.g1.is_some() {
            proof.prove_proper(Strip::G1, &moves_check)?;
            proof.prove_g1()?;
        }
        Some(proof)
    }

    /// Estimates the CPU time in which Lean checks the file.
    pub fn estimate_seconds(&self) -> usize {
        let parameter_count = self.context.claim.parameters.len();
        let micros = MICROS_PER_INEQUALITY + MICROS_PER_COEFFICIENT * parameter_count;
        CHECKER_SECONDS + self.writer.inequality_count / (1_000_000 / micros)
    }

    /// Adds the theorem that the kernel evaluates `condition` to true, and returns its name.
    fn add_check(&mut self, condition: String) -> String {
        let name = format!("check{}", self.check_count);
        self.check_count += 1;
        self.declarations += &format!("theorem {name} : {condition} := by decide +kernel\n");
        name
    }

    /// Formats the list of evidence for `low ≤ form`, for each of `forms`.
    fn prove_lower_bound(
        &mut self,
        low: Form,
        forms: impl Iterator<Item = Form>,
    ) -> Option<String> {
        let evidence = forms.map(|form| {
            Some(self.writer.format_evidence(&self.context.prover.prove_le(low, form)?))
        });
        evidence.collect::<Option<Vec<_>>>().map(format_list)
    }

    /// Adds the check of `rule` in `strip` from `start` on. `cursors_source` is `cursors` in Lean.
    fn add_scan_check(
        &mut self,
        rule: Rule,
        strip: Strip,
        (cursors, cursors_source): (&[Cursor], &str),
        start: Form,
    ) -> Option<String> {
        let ProofContext { tables, prover, .. } = self.context;
        let index = strip as usize;
        let scan = Comparison { table: &tables[index], cursors }.find_scan(rule, start, prover)?;
        let (scan, start) = (self.writer.format_scan(&scan), self.writer.format_form(start));
        let rule = match rule {
            Rule::Avoid => "avoid",
            Rule::Cover => "cover",
        };
        let arguments = format!("constraints .{rule} table{index} ({cursors_source}) {start}");
        Some(self.add_check(format!("{scan}.check {arguments}")))
    }

    /// Defines the table of `strip`, and proves that no move connects two heaps of equal value.
    fn prove_proper(&mut self, strip: Strip, moves_check: &str) -> Option<()> {
        let (context, index) = (self.context, strip as usize);
        let (word, table) = (context.claim.get_word(strip)?, &context.tables[index]);
        let format_formula = |form| convert_formula(form, &context.claim.parameters).data;
        let format_run =
            |run: &AffineRun| format!("⟨{}, {}⟩", run.value, format_formula(run.length));
        let lengths = word.preperiod_runs.iter().chain(&word.loop_runs).map(|run| run.length);
        let nonnegative_lengths = self.prove_lower_bound(Form::default(), lengths)?;
        self.declarations += &format!(
            "noncomputable def table{index} : Table := ⟨⟨\n  {},\n  {},\n  {}, {}⟩, {}, {},\n  \
             {nonnegative_lengths}, {}⟩\n",
            format_list(word.preperiod_runs.iter().map(format_run)),
            format_list(word.loop_runs.iter().map(format_run)),
            format_formula(word.loop_start()),
            format_formula(word.period()),
            self.writer.format_segments(&table.preperiod_segments),
            self.writer.format_segments(&table.loop_segments),
            self.writer.format_evidence(&context.prover.prove_le(1.into(), word.period())?)
        );
        let table_check = self.add_check(format!("table{index}.check constraints"));
        let cursors =
            (&context.list_cursors(strip, 1)[..], &*format!("forward moves table{index}"));
        let avoid_check = self.add_scan_check(Rule::Avoid, strip, cursors, Form::default())?;
        self.facts += &format!(
            "  have hproper{index} := isProper hpoint {moves_check} {table_check} {avoid_check}\n"
        );
        self.conjuncts.extend([1, 2].map(|field| format!("hG{index}.{field}")));
        Some(())
    }

    fn prove_g0(&mut self) -> Option<()> {
        let cursors = (&self.context.list_cursors(Strip::G0, -1)[..], "backward moves table0");
        let cover_check = self.add_scan_check(Rule::Cover, Strip::G0, cursors, Form::default())?;
        self.facts += &format!("  have hG0 := describes_G0 hpoint hproper0 {cover_check}\n");
        Some(())
    }

    fn prove_g1(&mut self) -> Option<()> {
        let context @ ProofContext { claim, tables, prover } = self.context;
        let (rule, first_pass) = (claim.pass_rule, context.find_first_pass()?);
        let bounded_moves = if rule == PassRule::Movable { &claim.moves[..] } else { &[] };
        let evidence = self.prove_lower_bound(first_pass, bounded_moves.iter().copied())?;
        let zeros = ChainGoal {
            cursors: &[Cursor::new(&tables[1])],
            filter: ValueFilter::Equal(0),
            is_recurring: false,
            min_heap: None,
            start: Form::default(),
            stop: first_pass,
        };
        let zeros = self.writer.format_chain(&zeros.find_chain(prover)?);
        let first = self.writer.format_form(first_pass);
        let pass_cursor = [Cursor::new(&tables[0])];
        let cursors = [&pass_cursor[..], &context.list_cursors(Strip::G1, -1)].concat();
        let all_cursors = (&cursors[..], "⟨table0, []⟩ :: backward moves table1");
        let checks = [
            self.add_check(format!("{rule}Rule.check constraints moves {first} {evidence}")),
            self.add_check(format!(
                "{zeros}.check false [⟨table1, []⟩] (Nat.beq 0) [] {first} constraints []"
            )),
            self.add_scan_check(
                Rule::Avoid,
                Strip::G1,
                (&pass_cursor, "[⟨table0, []⟩]"),
                first_pass,
            )?,
            self.add_scan_check(Rule::Cover, Strip::G1, all_cursors, Form::default())?,
        ];
        self.facts += &format!(
            "  have hG1 := describes_G1 hpoint hproper0 hG0 hproper1 {}\n",
            checks.join(" ")
        );
        Some(())
    }

    /// Proves `case` for the equation that fails at the heaps with `mark`.
    pub fn prove_case(&mut self, mark: Mark, case: &VerdictCase) -> Option<()> {
        let prover = &self.context.prover.restrict(&case.constraints)?;
        let Hypotheses { binders, point_proof, inequalities, .. } =
            convert_constraints(&case.constraints, &self.context.claim.parameters, "hcase");
        let inequalities: String = inequalities.iter().map(|data| format!("{data} :: ")).collect();
        let constraints = format!("(toConstraints ({inequalities}inequalities))");
        let term = (self.prove_validity(mark, case.validity, prover, &constraints))
            .or_else(|| self.prove_empty(prover, &constraints))?;
        self.conjuncts.push(format!("{binders}{term} ({point_proof}hpoint)"));
        Some(())
    }

    /// Returns a term that proves `validity` from the `constraints` of `prover`.
    fn prove_validity(
        &mut self,
        mark: Mark,
        validity: RegionValidity,
        prover: &Prover,
        constraints: &str,
    ) -> Option<String> {
        let context @ ProofContext { claim, tables, .. } = self.context;
        let (index, writer) = (mark.strip() as usize, &mut self.writer);
        let cursors = &context.list_cursors(mark.strip(), mark.direction());
        let comparison = Comparison { table: &tables[index], cursors };
        let mut format_scan =
            |start| Some(writer.format_scan(&comparison.find_scan(Rule::Cover, start, prover)?));
        let (theorem, arguments) = match validity {
            RegionValidity::Always => ("holdsAlways", format_scan(Form::default())?),
            RegionValidity::From { threshold, is_least } => {
                let start = convert_formula(threshold, &claim.parameters).data;
                let arguments = format!("{start} {}", format_scan(threshold)?);
                if is_least {
                    let witness = comparison.find_failure_at(threshold - 1.into(), prover, 0)?;
                    ("holdsFromLeast", format!("{arguments} {}", writer.format_witness(&witness)))
                } else {
                    ("holdsFrom", arguments)
                }
            }
            RegionValidity::FailsForever => {
                let period = writer.format_period(&comparison.find_period(prover)?);
                let witness = writer.format_witness(&comparison.find_recurring_failure(prover)?);
                ("failsForever", format!("{period} {witness}"))
            }
            RegionValidity::Undecided => return None,
        };
        let direction = if mark.direction() > 0 { "forward" } else { "backward" };
        let check = self.add_check(format!(
            "{theorem}.check {constraints} table{index} ({direction} moves table{index}) {arguments}"
        ));
        let mark_name = get_mark_function_name(mark);
        Some(format!("{theorem} ({mark_name}_isMark hproper{index} hG{index}) {check}"))
    }

    /// Returns a term that proves anything from `constraints`, if they hold only at fractional points.
    fn prove_empty(&mut self, prover: &Prover, constraints: &str) -> Option<String> {
        let (form, evidence) = prover.find_contradiction()?;
        let [nonnegative, negative] =
            evidence.map(|evidence| self.writer.format_evidence(&evidence));
        let form = self.writer.format_form(form);
        let check = self.add_check(format!(
            "isLe {constraints} [] {form} {nonnegative} && isLe {constraints} {form} [-1] {negative}"
        ));
        let point = format_list(self.context.list_variables());
        Some(format!("Satisfies.elim (point := {point}) {check}"))
    }

    /// Formats the certificates and the Lean theorem `proof : statement`.
    pub fn format_source(&self) -> String {
        let Self { context, writer, declarations, facts, conjuncts, .. } = self;
        let RegionClaim { parameters, constraints, moves, .. } = context.claim;
        let Hypotheses { binders, point_proof, inequalities, .. } =
            convert_constraints(constraints, parameters, "h");
        let inequalities = format_list(inequalities);
        let moves = format_list(moves.iter().map(|&s| convert_formula(s, parameters).data));
        let variables = context.list_variables();
        format!(
            "\nnamespace {NAMESPACE}\nopen Terms Formula\nset_option linter.all false\n\
             def inequalities : List (Terms × Terms) := {inequalities}\n\
             def constraints : List Form := toConstraints inequalities\n\
             def moves : List Formula := {moves}\n{}{declarations}\n\
             theorem proof : statement := fun {} => {binders}\n  \
             have hpoint : Satisfies [{}] constraints := {point_proof}.nil\n\
             {facts}  ⟨{}⟩\nend {NAMESPACE}\n",
            writer.definitions,
            variables.join(" "),
            variables.join(", "),
            conjuncts.join(",\n   ")
        )
    }
}
