//! `nimscope conjecture3`

use super::output::{self, OutputArgs};
use anyhow::Result;
use nimscope::export::{conjectures, lean};
use nimscope::theory::conjectures::{Decision, Failure, Part, Ruling};

#[derive(clap::Args)]
pub struct Args {
    /// Print the proof as a file that Lean 4 checks
    #[arg(long, group = "format")]
    lean: bool,
    /// Print the whole argument as a short paper in LaTeX
    #[arg(long, group = "format")]
    latex: bool,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> Result<()> {
    let path = &args.output.path;
    if args.lean {
        return output::write_line(path, lean::conjecture3());
    }
    if args.latex {
        return output::write_line(path, conjectures::third_paper());
    }
    output::write_line(
        path,
        format!(
            "Conjecture 3, under the pass rule nonempty. Each part is derived and checked for a = 2 and\n\
         every n ≥ 1, and carried to every a by the scaling identity.\n\n{}\n\n\
         With --lean this proof comes as a file that Lean checks, and with --latex as a short paper.",
            Part::ALL.map(format_part).join("\n\n"),
        ),
    )
}

fn format_part(part: Part) -> String {
    let Decision { theorem, rulings } = part.decide();
    let Part { name, family, threshold: (slope, intercept), .. } = part;
    let mut lines = vec![format!("({name}) S = {family}, threshold a({slope}n+{intercept})+1")];
    let first_n = theorem.cases.iter().map(|case| case.claim().class.from).max();
    lines.extend(
        first_n.map(|n| format!("  By formulas from n = {n}; smaller n computed one by one.")),
    );
    for Ruling { clause, proved, failures } in rulings {
        let quantifier = if failures.is_empty() { "all" } else { "all other" };
        lines.push(format!("  {}", clause.statement()));
        lines.extend(failures.iter().map(|&Failure { n, x, x_for_1 }| match x_for_1 {
            Some(y) => format!(
                "    false for n = {n} and every a: at x = {y} for a = 1, at x = {x} for a = 2"
            ),
            None => format!("    false for n = {n} and every a ≥ 2: at x = {x} for a = 2"),
        }));
        lines.push(if proved {
            format!("    proved for {quantifier} a and n")
        } else {
            "    not decided".into()
        });
    }
    lines.join("\n")
}
