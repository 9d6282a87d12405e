//! The stacked strips of a family: one for each n, on a common axis.

use super::renderer::FamilyRenderer;
use crate::figure::geometry::resolve_overlaps;
use crate::figure::markers::find_marker_centres;
use crate::figure::{Axis, Figure, Font, Rect};
use crate::game::MAX_HEAP;
use crate::text::{Text, ToText, format_grouped, math};
use crate::theory::{Analysis, Formula};
use std::ops::Range;

const STRIP_HEIGHT: f64 = 13.0;
/// The vertical distance between the tops of adjacent strips. The gap holds the markers.
const STRIP_PITCH: f64 = 24.0;
/// The height reserved below the last strip for the labels of the traces.
const TRACE_LABEL_HEIGHT: f64 = 22.0;
/// If there are more mismatch formulas than this, none is traced.
const MAX_TRACES: usize = 12;

impl FamilyRenderer<'_> {
    /// The height that [`Self::draw_stack`] occupies.
    pub fn stack_height(&self) -> f64 {
        6.0 + STRIP_PITCH * self.games.len() as f64 + TRACE_LABEL_HEIGHT + 24.0
    }

    /// Draws the strips within `x_range`, starting at y = `top`. A hit target's row is n.
    pub fn draw_stack(&self, figure: &mut Figure, x_range: Range<f64>, top: f64) {
        let (Some(first), Some(last)) = (self.games.first(), self.games.last()) else { return };
        let (theme, parameter) = (figure.layout.theme, self.theorem.question.letter);
        let font = Font::new(12.0, theme.muted).right_aligned();
        let format_row_label = |n: u64| math![parameter, " = ", format_grouped(n)];
        let ends = self.games.iter().map(|(_, analysis)| self.get_first_loop_end(analysis));
        let end = ends.max().unwrap_or(0).clamp(24, MAX_HEAP);
        let left = x_range.start + font.measure_width(&format_row_label(last.0)) + 12.0;
        let axis = Axis { cells: 0..end + end / 25, extent: left..x_range.end - 2.0 };
        let strip_top = |i: usize| top + 6.0 + STRIP_PITCH * i as f64;
        let bottom = strip_top(self.games.len());

        for (i, &(n, _)) in self.games.iter().enumerate() {
            let y_range = strip_top(i) - 4.0..strip_top(i) + STRIP_PITCH - 4.0;
            let is_highlighted = self.highlighted.contains(&Some(n));
            if is_highlighted {
                let highlight = theme
                    .neutral_highlight
                    .lerp(theme.foreground, if n == self.n { 0.06 } else { 0.0 });
                figure.fill_rounded_rect(
                    Rect::new(x_range.clone(), y_range.clone()),
                    4.0,
                    highlight,
                );
            }
            let font = if is_highlighted {
                Font::new(12.0, theme.foreground).right_aligned()
            } else {
                font
            };
            let label = if is_highlighted || i == 0 {
                format_row_label(n)
            } else {
                math![format_grouped(n)]
            };
            figure.draw_text((left - 8.0, strip_top(i) + STRIP_HEIGHT / 2.0), &label, font);
            figure.add_row_hit_region(&Axis { cells: 0..1, extent: x_range.clone() }, y_range, n);
        }
        let palette = self.build_palette(theme);
        let faded_palette = palette.fade_towards(theme.background);
        for (i, (_, analysis)) in self.games.iter().enumerate() {
            let (values, y_range) =
                (analysis.strip(self.strip), strip_top(i)..strip_top(i) + STRIP_HEIGHT);
            let loop_end = self.get_first_loop_end(analysis).min(axis.cells.end);
            for (cells, palette) in
                [(loop_end..axis.cells.end, &faded_palette), (0..loop_end, &palette)]
            {
                let part_axis = Axis { extent: axis.span(cells.clone()), cells };
                figure.draw_cell_bar(values, &part_axis, y_range.clone(), palette);
            }
        }
        self.draw_traces(figure, &axis, strip_top);
        for (i, (_, analysis)) in self.games.iter().enumerate() {
            let y_range = strip_top(i)..strip_top(i) + STRIP_HEIGHT;
            if let Some(mark) = self.displayed_mark() {
                let loop_end = self.get_first_loop_end(analysis).min(axis.cells.end);
                let marker_axis = Axis { extent: axis.span(0..loop_end), cells: 0..loop_end };
                for x in find_marker_centres(
                    analysis.marks(mark),
                    &marker_axis,
                    (3.0 / axis.pitch()) as u64 + 1,
                ) {
                    figure.draw_marker(mark, (x, y_range.end + 5.0), 7.0);
                }
            }
            if let Some(cycle) = self.get_cycle(analysis) {
                figure.draw_loop_start_bar(
                    axis.cell_start(cycle.preperiod),
                    y_range.start - 3.0..y_range.end + 3.0,
                );
            }
        }
        figure.draw_hairline(
            (axis.extent.start, bottom + TRACE_LABEL_HEIGHT),
            (axis.extent.end, bottom + TRACE_LABEL_HEIGHT),
            theme.muted,
        );
        figure.draw_ticks(&axis, bottom + TRACE_LABEL_HEIGHT);
        figure.draw_text(
            (left - 14.0, bottom + TRACE_LABEL_HEIGHT + 14.0),
            &math!["x"],
            Font::new(13.0, theme.muted).right_aligned(),
        );
        let (strip, family) = (self.strip, &self.theorem.question.family);
        let noun = self.colouring.cell_noun();
        let (game_count, from, to) = (self.games.len(), first.0, last.0);
        figure.append_description(format!(
            "The {noun}s of {strip} of {family} for {game_count} values of {parameter} from {from} to {to}, for x = 0 to {}.",
            axis.cells.end - 1
        ));
    }

    /// Returns the end of the first loop, or the number of known values if no loop was found.
    fn get_first_loop_end(&self, analysis: &Analysis) -> u64 {
        let values = analysis.strip(self.strip);
        self.get_cycle(analysis).map_or(values.known(), |cycle| cycle.preperiod + cycle.period)
    }

    /// Draws a labelled line through the strips for each formula of the selected case: the loop
    /// start and the single mismatches. `strip_top` maps a game's index to its y coordinate.
    fn draw_traces(&self, figure: &mut Figure, axis: &Axis, strip_top: impl Fn(usize) -> f64) {
        let Some(case) = self.find_selected_case() else { return };
        // A line would be misleading where it crosses games of other residue classes.
        let Some(ends) = self.find_covered_indices(case).filter(|_| self.are_all_in_class(case))
        else {
            return;
        };
        let (theme, claim) = (figure.layout.theme, case.claim());
        let series = self.displayed_mark().into_iter().flat_map(|mark| claim.marks[mark].series());
        let single_series = series.filter(|series| series.count.is_one() && series.rows.is_none());
        let mut mismatches: Vec<_> = single_series.flat_map(|series| series.firsts).collect();
        mismatches.truncate(if mismatches.len() > MAX_TRACES { 0 } else { MAX_TRACES });
        // A trace is `(formula, x offset in the cell, y offset in the strip, colour)`.
        let mismatch_trace =
            |x: &Formula| (*x, axis.pitch() / 2.0, STRIP_HEIGHT + 5.0, theme.mismatch);
        let loop_start_trace = (
            claim.word(self.displayed_track()).loop_start(),
            0.0,
            STRIP_HEIGHT / 2.0,
            theme.foreground,
        );
        let mut labels = Vec::new();
        for (formula, dx, dy, colour) in
            mismatches.iter().map(mismatch_trace).chain([loop_start_trace])
        {
            let point = |i: usize| {
                let x = formula.at(self.games[i].0).filter(|&x| x <= axis.cells.end)?;
                Some((axis.cell_start(x) + dx, strip_top(i) + dy))
            };
            let points: Option<Vec<_>> = (ends[0]..=ends[1]).map(point).collect();
            let Some(mut points) = points else { continue };
            let [.., from, to] = points[..] else { continue };
            let y = strip_top(self.games.len()) + 1.0;
            let x = to.0 + (to.0 - from.0) * (y - to.1) / (to.1 - from.1);
            if axis.extent.contains(&x) || x < axis.extent.start + 1.0 {
                points.push((x, y));
                figure.draw_polyline(points, 1.0, colour);
                labels.push((x, formula.to_text(), Font::new(12.0, colour).centred()));
            }
        }
        labels.sort_by(|a, b| a.0.total_cmp(&b.0));
        let label_width = |(_, label, font): &(f64, Text, Font)| font.measure_width(label) + 8.0;
        if labels.iter().map(label_width).sum::<f64>() > axis.extent.end - axis.extent.start {
            labels.retain(|label| label.2.colour == theme.foreground);
        }
        let preferred_spans: Vec<_> =
            labels.iter().map(|label| (label.0, label_width(label))).collect();
        for ((_, label, font), x) in
            labels.iter().zip(resolve_overlaps(&preferred_spans, axis.extent.clone()))
        {
            figure.draw_text((x, strip_top(self.games.len()) + 10.0), label, *font);
        }
    }
}
