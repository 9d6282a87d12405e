//! The plot of pre-period and period against n.

use super::renderer::FamilyRenderer;
use crate::figure::{Axis, Figure, Font, Point, Rect, Rgb};
use crate::sequence::Cycle;
use crate::text::{format_grouped, math, text};
use crate::theory::Formula;
use crate::theory::derive::BlockWord;

/// A plotted quantity: the pre-period or the period.
struct PlotSeries {
    name: &'static str,
    get_value: fn(Cycle) -> u64,
    get_formula: fn(&BlockWord) -> Formula,
    /// Periods are drawn as diamonds and pre-periods as discs, to distinguish them in greyscale.
    is_period: bool,
}

const PLOT_SERIES: [PlotSeries; 2] = [
    PlotSeries {
        name: "pre-period",
        get_value: |cycle| cycle.preperiod,
        get_formula: BlockWord::loop_start,
        is_period: false,
    },
    PlotSeries {
        name: "period",
        get_value: |cycle| cycle.period,
        get_formula: BlockWord::period,
        is_period: true,
    },
];
/// The height of the legend above the plot.
const LEGEND_HEIGHT: f64 = 39.0;
const NOTE_HEIGHT: f64 = 15.0;

impl FamilyRenderer<'_> {
    /// Draws the plot within `frame`. A data point is filled if a proved formula gives its cycle,
    /// and hollow if it was only computed. A hit target's row is n.
    pub fn draw_plot(&self, figure: &mut Figure, frame: Rect) {
        let (Some(first), Some(last)) = (self.games.first(), self.games.last()) else { return };
        let (theme, parameter) = (figure.layout.theme, self.theorem.question.letter);
        let font = Font::new(12.0, theme.muted);
        let cycles =
            self.games.iter().filter_map(|(n, analysis)| Some((*n, self.get_cycle(analysis)?)));
        let has_formulas: Vec<_> =
            cycles.clone().map(|(n, cycle)| self.has_formula(n, cycle)).collect();
        let notes = self.format_plot_notes(&has_formulas);
        let (strip, from, to) = (self.strip, first.0, last.0);
        figure.append_description(format!(
            "{} and period of {strip} against {parameter}, from {from} to {to}. {}",
            self.colouring.qualify_term("Pre-period"),
            notes.join(" ")
        ));
        let traced_case = self
            .find_selected_case()
            .and_then(|case| Some((case, self.find_covered_indices(case)?)));
        // The y axis must also cover a formula's line at games whose loops were not found.
        let line_end = traced_case.and_then(|(case, [_, end])| {
            case.claim().word(self.displayed_track()).cycle_at(self.games[end].0)
        });
        let plotted_cycles = cycles.clone().map(|(_, cycle)| cycle).chain(line_end);
        let Some(max_value) =
            plotted_cycles.map(|cycle| cycle.preperiod.max(cycle.period).max(5)).max()
        else {
            let centre = ((frame.left + frame.right) / 2.0, (frame.top + frame.bottom) / 2.0);
            figure.draw_text(centre, &notes.join(" "), font.centred());
            return;
        };
        let top = frame.top + LEGEND_HEIGHT + NOTE_HEIGHT * notes.len() as f64 + 8.0;
        let bottom = frame.bottom - 24.0;
        let y_axis = Axis { cells: 0..max_value + max_value / 12 + 1, extent: 0.0..bottom - top };
        let left = frame.left + font.measure_width(&format_grouped(y_axis.cells.end)) + 8.0;
        let margin = (last.0 - first.0) / 40;
        let cells = first.0.saturating_sub(margin)..last.0 + margin + 1;
        let x_axis = Axis { cells, extent: left..frame.right - 2.0 };
        let to_point =
            |n: u64, value: u64| (x_axis.cell_centre(n), bottom - y_axis.cell_start(value));

        for tick in y_axis.select_ticks(45.0) {
            let y = bottom - y_axis.cell_start(tick);
            let line_colour =
                if tick == 0 { theme.muted } else { theme.background.lerp(theme.foreground, 0.09) };
            figure.draw_hairline((left, y), (x_axis.extent.end, y), line_colour);
            figure.draw_text((left - 6.0, y), &format_grouped(tick), font.right_aligned());
        }
        figure.draw_ticks(&x_axis, bottom);
        figure.draw_text(
            (left - 10.0, bottom + 14.0),
            &math![parameter],
            Font::new(13.0, theme.muted).right_aligned(),
        );
        let hit_radius = (x_axis.extent.end - left) / self.games.len() as f64 / 2.0;
        for &(n, _) in self.games {
            let x = x_axis.cell_centre(n);
            if self.highlighted.contains(&Some(n)) {
                figure.draw_hairline(
                    (x - 0.5, top),
                    (x - 0.5, bottom),
                    theme.background.lerp(theme.foreground, 0.25),
                );
            }
            figure.add_row_hit_region(
                &Axis { cells: 0..1, extent: x - hit_radius..x + hit_radius },
                top..frame.bottom,
                n,
            );
        }

        for (series, (colour, legend_y)) in
            PLOT_SERIES.iter().zip([(theme.foreground, 9.0), (theme.option, 27.0)])
        {
            let mut name = text![self.colouring.qualify_term(series.name)];
            if let Some((case, ends)) = traced_case {
                let word = case.claim().word(self.displayed_track());
                let formula = (series.get_formula)(word);
                let [from, to] = ends.map(|i| self.games[i].0);
                let members = (from..=to).step_by(case.claim().class.modulus as usize);
                let points = members.filter_map(|n| Some(to_point(n, formula.at(n)?)));
                figure.draw_polyline(points.collect(), 1.2, colour);
                let is_least = !series.is_period || word.has_least_period();
                let separator = match (self.are_all_in_class(case), is_least) {
                    (true, true) => " ",
                    (false, true) => ", on the line ",
                    (_, false) => "; the line is a period, ",
                };
                name = text![name, separator, formula];
            }
            for ((n, cycle), &proved) in cycles.clone().zip(&has_formulas) {
                draw_data_point(
                    figure,
                    series,
                    to_point(n, (series.get_value)(cycle)),
                    colour,
                    proved,
                );
            }
            draw_data_point(figure, series, (frame.left + 5.0, frame.top + legend_y), colour, true);
            figure.draw_text(
                (frame.left + 16.0, frame.top + legend_y),
                &name,
                Font::new(12.5, theme.foreground),
            );
        }
        for (i, note) in notes.iter().enumerate() {
            let y = frame.top + LEGEND_HEIGHT + NOTE_HEIGHT * (i as f64 + 0.5);
            figure.draw_text((frame.left, y), note, Font::new(11.0, theme.muted));
        }
    }

    /// Returns notes on which data points are proved and how many games have no known loop.
    /// `has_formulas` has one flag for each game with a known loop.
    fn format_plot_notes(&self, has_formulas: &[bool]) -> Vec<String> {
        let proved_count = has_formulas.iter().filter(|&&proved| proved).count();
        let (loop_count, game_count) = (has_formulas.len(), self.games.len());
        let basis = match proved_count {
            _ if loop_count == 0 => {
                return vec!["None of these loops is within reach.".into()];
            }
            0 => "Computed one by one, with no formula.",
            _ if proved_count == game_count => "All lie on proved formulas.",
            _ if proved_count == loop_count => "Those shown lie on proved formulas.",
            _ => "Hollow: computed, with no formula.",
        };
        let missing = format!(
            "The loop is out of reach for {} of the {game_count} games.",
            game_count - loop_count
        );
        [basis.into()].into_iter().chain((loop_count < game_count).then_some(missing)).collect()
    }
}

fn draw_data_point(
    figure: &mut Figure,
    series: &PlotSeries,
    (x, y): Point,
    colour: Rgb,
    filled: bool,
) {
    let hole = (!filled).then_some((2.2, figure.layout.theme.background));
    for (radius, colour) in [(3.4, colour)].into_iter().chain(hole) {
        if !series.is_period {
            figure.fill_circle((x, y), radius, colour);
        } else {
            let half_diagonal = 1.3 * radius;
            figure.fill_polygon(
                vec![
                    (x, y - half_diagonal),
                    (x + half_diagonal, y),
                    (x, y + half_diagonal),
                    (x - half_diagonal, y),
                ],
                colour,
            );
        }
    }
}
