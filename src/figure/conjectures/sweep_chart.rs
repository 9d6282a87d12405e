//! A stacked bar chart of a sweep: for each s3, the fraction of triples with each grade of the map.

use super::map::{format_grade, format_map_title};
use crate::figure::{Axis, Figure, Font, Rect, Ring, Swatch};
use crate::text::{Text, math};
use crate::theory::conjectures::{Grade, Map, Property, Tally};

const CHART_HEIGHT: f64 = 120.0;

/// Returns the numbers of triples in `tally` that are graded, that have `property` on the loop, and
/// that have it everywhere. Returns `None` if the sweep does not count `property`.
fn count_cumulative_grades(tally: &Tally, property: Property) -> Option<[u64; 3]> {
    let graded = tally.sets - tally.not_found;
    let (on_loop, everywhere) = match property {
        Property::ReverseMex => (tally.reverse_mex_on_loop, tally.reverse_mex_everywhere),
        Property::ConditionA => (tally.condition_a, tally.condition_a),
        Property::Agreement => (
            graded - tally.against_loop_reading.count,
            graded - tally.against_everywhere_reading.count,
        ),
        _ => return None,
    };
    Some([graded, on_loop, everywhere.min(on_loop)])
}

/// Appends a bar for each s3 up to `max_s3`, in the colours of `map`. Draws nothing if the sweep
/// does not count the map's property. `layers` is indexed by s3 and may be incomplete. A hit
/// target's column is s3.
pub fn draw_sweep_chart(figure: &mut Figure, layers: &[Tally], max_s3: u64, map: &Map) {
    let (property, selected_s3) = (map.property, map.s3);
    if count_cumulative_grades(&Tally::default(), property).is_none() {
        return;
    }
    let (theme, top) = (figure.layout.theme, figure.height + 8.0);
    let axis = Axis { cells: 3..max_s3 + 1, extent: 40.0..figure.layout.width - 6.0 };
    let [holds, on_loop, fails] = theme.grade_colours();
    let y_range = top..top + CHART_HEIGHT;
    figure.fill_rect(Rect::new(axis.extent.clone(), y_range.clone()), theme.neutral_highlight);
    for (s3, tally) in (0..=max_s3).zip(layers).filter(|(_, tally)| tally.sets > 0) {
        let counts = count_cumulative_grades(tally, property).into_iter().flatten();
        for (count, colour) in counts.zip([fails, on_loop, holds]) {
            let height = CHART_HEIGHT * count as f64 / tally.sets as f64;
            figure.fill_rect(
                Rect::new(axis.span(s3..s3 + 1), y_range.end - height..y_range.end),
                colour,
            );
        }
    }
    if axis.cells.contains(&selected_s3) {
        figure.draw_ring(
            Ring::Selected,
            Rect::new(axis.span(selected_s3..selected_s3 + 1), y_range.clone()),
        );
    }
    let font = Font::new(12.0, theme.muted).right_aligned();
    for (label, fraction_from_top) in [("100%", 0.0), ("50%", 0.5), ("0", 1.0)] {
        figure.draw_text((33.0, top + fraction_from_top * CHART_HEIGHT), label, font);
    }
    figure.add_row_hit_region(&axis, y_range.clone(), 0);
    figure.draw_ticks(&axis, y_range.end);
    figure.draw_text(
        (4.0, y_range.end + 14.0),
        &math!["s", Text::index(3)],
        Font::new(14.0, theme.foreground),
    );
    figure.height = y_range.end + 26.0;
    let legend: Vec<_> = [(Grade::Holds, holds), (Grade::OnLoop, on_loop), (Grade::Fails, fails)]
        .into_iter()
        .filter(|&(grade, _)| (property, grade) != (Property::ConditionA, Grade::OnLoop))
        .map(|(grade, colour)| (Swatch::Tile(colour, String::new()), format_grade(property, grade)))
        .collect();
    figure.draw_legend(&legend);
    figure.append_description(format!(
        "{}: for each s3 up to {max_s3}, the share of sets in each class of the map.",
        format_map_title(property)
    ));
}
