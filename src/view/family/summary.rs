//! Data that the Family view derives from all cases of a theorem. It is computed once per theorem,
//! because a large theorem takes longer than one frame.

use crate::export::theorem::{Overview, TheoremFormatter, count_powers};
use crate::task::TaskContext;
use crate::text::Text;
use crate::theory::derive::{Case, Computed, SMALL_SEARCH, Theorem, Track, compute_game};

/// The maximum number of table rows or proof lines on the page. The LaTeX export has all of them.
pub const MAX_LINES: usize = 150;
/// The maximum sum of [`count_powers`] over all cases at which the page exports LaTeX.
const MAX_LATEX_THEOREM_SIZE: usize = 16_000;
/// The approximate time to add one power's length to a formula.
const NANOSECONDS_PER_POWER: u64 = 1000;

pub struct TheoremSummary {
    /// The pre-period and period formulas of the values.
    pub overview: Overview,
    /// The overview of the theorem about G(x,0) alone, or empty if there is no such theorem.
    pub overview_without_pass: Overview,
    /// The table rows of the first [`MAX_LINES`] exceptions.
    pub exception_rows: Vec<Vec<Text>>,
    /// The game at n = 0, if there is one. No theorem covers it, but the slider reaches it.
    pub game_at_zero: Option<Computed>,
    /// Whether the theorem is within [`MAX_LATEX_THEOREM_SIZE`].
    pub can_export_latex: bool,
}

impl TheoremSummary {
    pub async fn new(theorem: &Theorem, context: &mut TaskContext) -> Self {
        let g0_cases = theorem.without_pass.as_ref().map_or(&[][..], |theorem| &theorem.cases);
        let (overview, overview_without_pass) = (
            build_overview(&theorem.cases, context).await,
            build_overview(g0_cases, context).await,
        );
        let mut exception_rows = Vec::new();
        for exception in theorem.exceptions.iter().take(MAX_LINES) {
            exception_rows.push(TheoremFormatter::new(theorem).format_computed_row(exception));
            context
                .record_cost(
                    NANOSECONDS_PER_POWER
                        * theorem.case_beside(exception.n).map_or(0, count_powers) as u64,
                )
                .await;
        }
        let can_export_latex =
            theorem.cases.iter().chain(g0_cases).map(count_powers).sum::<usize>()
                <= MAX_LATEX_THEOREM_SIZE;
        let game_at_zero = compute_game(&theorem.question, 0, SMALL_SEARCH, context).await;
        Self { overview, overview_without_pass, exception_rows, game_at_zero, can_export_latex }
    }
}

async fn build_overview(cases: &[Case], context: &mut TaskContext) -> Overview {
    let mut overview = Overview::new(Track::Values, &[]);
    for case in cases {
        overview.add_case(case);
        context.record_cost(NANOSECONDS_PER_POWER * count_powers(case) as u64).await;
    }
    overview
}
