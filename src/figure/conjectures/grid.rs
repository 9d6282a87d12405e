//! One part of Conjecture 3 as a grid, with n increasing rightward and a downward. Each cell shows
//! the true and the conjectured threshold.

use crate::figure::{Axis, Figure, Font, Rect, Rgb, Ring, Swatch, Theme};
use crate::text::{Text, math, text};
use crate::theory::conjectures::{Assertion, Instance};

/// The width reserved for the row labels.
const GUTTER_WIDTH: f64 = 26.0;
const ROW_HEIGHT: f64 = 27.0;

/// Appends the grid of one part's `instances`; columns that do not fit continue below.
///
/// Cells show `clause`, or all clauses combined if it is `None`. `selected` is `(a, n)`. A hit
/// target's column is n and its row is a.
pub fn draw_grid(
    figure: &mut Figure,
    instances: &[Instance],
    clause: Option<Assertion>,
    selected: Option<(u64, u64)>,
) {
    let Some(last) = instances.last() else { return };
    let extent = GUTTER_WIDTH..figure.layout.width - 4.0;
    let max_columns = (((figure.layout.width - GUTTER_WIDTH) / 52.0) as u64).max(1);
    let columns_per_section = last.n.div_ceil(last.n.div_ceil(max_columns));
    let full_axis = Axis { cells: 0..columns_per_section, extent };
    for first in (1..=last.n).step_by(columns_per_section as usize) {
        let column_count = columns_per_section.min(last.n + 1 - first);
        let axis =
            Axis { cells: first..first + column_count, extent: full_axis.span(0..column_count) };
        draw_grid_section(figure, instances, &axis, clause, selected);
    }
    let failures: Vec<_> = (instances.iter())
        .filter(|instance| has_failure(instance, clause))
        .map(|instance| format!("a = {}, n = {}", instance.a, instance.n))
        .collect();
    let failures = if failures.is_empty() { "none".into() } else { failures.join("; ") };
    figure.append_description(format!(
        "Part ({}) for a ≤ {} and n ≤ {}. Failures: {failures}.",
        last.part, last.a, last.n
    ));
}

fn has_failure(instance: &Instance, clause: Option<Assertion>) -> bool {
    instance.of(clause).any(|outcome| outcome.witness.is_some())
}

/// Appends the section of the grid whose columns are `axis.cells`.
fn draw_grid_section(
    figure: &mut Figure,
    instances: &[Instance],
    axis: &Axis,
    clause: Option<Assertion>,
    selected: Option<(u64, u64)>,
) {
    let Some(last) = instances.last() else { return };
    let (theme, top) = (figure.layout.theme, figure.height + 22.0);
    let row_y_range = |a: u64| top + (a - 1) as f64 * ROW_HEIGHT..top + a as f64 * ROW_HEIGHT;
    let cell_rect = |a, n| Rect::new(axis.span(n..n + 1), row_y_range(a)).inflate(-1.0, -1.0);

    for instance in instances.iter().filter(|instance| axis.cells.contains(&instance.n)) {
        let rect = cell_rect(instance.a, instance.n);
        let thresholds = instance.of(clause).filter(|outcome| outcome.clause.has_threshold());
        // A clause that never becomes true ranks above every finite threshold.
        let thresholds =
            thresholds.map(|outcome| (outcome.true_from, outcome.claimed_from)).max_by_key(
                |&(true_from, claimed_from)| (true_from.is_none(), true_from, claimed_from),
            );
        let fails = has_failure(instance, clause);
        let [sharp, loose, failing] = get_cell_colours(theme);
        let (colour, text) = match thresholds {
            _ if instance.of(clause).count() == 0 => (theme.neutral_highlight, "–".into()),
            None if fails => (failing, "fails".into()),
            None => (sharp, "holds".into()),
            Some((true_from, claimed_from)) => {
                let colour = if fails {
                    failing
                } else if true_from.is_some_and(|true_from| true_from < claimed_from) {
                    loose
                } else {
                    sharp
                };
                match true_from {
                    Some(true_from) => (colour, format!("{true_from} / {claimed_from}")),
                    None => (colour, "never".into()),
                }
            }
        };
        figure.draw_cell(rect, colour, &text, if axis.pitch() < 60.0 { 10.5 } else { 12.0 });
    }
    let font = Font::new(12.0, theme.muted).centred();
    for n in axis.cells.clone() {
        let label = if n == axis.cells.start { text![math!["n"], " = ", n] } else { text![n] };
        figure.draw_text((axis.cell_centre(n), top - 11.0), &label, font);
    }
    figure.draw_text((10.0, top - 11.0), &math!["a"], font);
    for a in 1..=last.a {
        figure.draw_text((10.0, cell_rect(a, axis.cells.start).centre().1), &a.to_string(), font);
        figure.add_row_hit_region(axis, row_y_range(a), a);
    }
    if let Some((a, n)) = selected.filter(|(_, n)| axis.cells.contains(n)) {
        figure.draw_ring(Ring::Selected, cell_rect(a, n).inflate(-2.0, -3.0));
    }
    figure.height = row_y_range(last.a).end + 4.0;
}

/// Returns the colours for "true from the conjectured threshold", "true from earlier" and "false".
/// They are the green and red of the written verdicts, since the map's colours mean other things.
fn get_cell_colours(theme: &Theme) -> [Rgb; 3] {
    let tint = |fraction| theme.option.lerp(theme.background, fraction);
    [tint(0.55), tint(0.78), theme.mismatch]
}

/// Appends the legend shared by all grids.
pub fn draw_grid_legend(figure: &mut Figure) {
    let labels = ["true from the conjectured threshold", "true from earlier", "false"];
    let tiles =
        get_cell_colours(figure.layout.theme).map(|colour| Swatch::Tile(colour, String::new()));
    let mut entries: Vec<_> = tiles.into_iter().zip(labels.map(Text::from)).collect();
    entries.push((
        Swatch::Tile(figure.layout.theme.neutral_highlight, "true / conjectured".into()),
        "threshold".into(),
    ));
    figure.draw_legend(&entries);
    figure.append_description("Each cell gives the true threshold, then the conjectured one.");
}
