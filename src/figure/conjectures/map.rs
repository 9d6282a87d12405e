//! A triangular map of all triples with a given s3, with s1 increasing rightward and s2 upward.

use super::outline::{draw_outline, trace_near_additive_outline};
use crate::figure::{Axis, BLANK_CELL, Figure, Font, Grid, Rect, Rgb, Ring, Swatch, Theme};
use crate::game::Strip;
use crate::text::{Text, format_count, format_grouped, math, text};
use crate::theory::conjectures::{Grade, Map, Property, Sum, Triple};

/// The width reserved for the s2 labels.
const GUTTER_WIDTH: f64 = 36.0;
/// The minimum cell width at which the outline has a border. It would hide smaller cells.
const MIN_BORDERED_CELL_WIDTH: f64 = 5.0;
/// The maximum s3 of a map on the page, at which a cell is about one pixel wide.
pub const MAX_MAP_S3: u64 = 500;

/// The position of a map's cells. `s2_axis` is in negated y coordinates, so that s2 increases upward.
pub(super) struct MapAxes {
    s1_axis: Axis,
    s2_axis: Axis,
}

impl MapAxes {
    /// Lays out the map of `s3` below the current content of `figure`.
    pub fn new(figure: &Figure, s3: u64) -> Self {
        let s1_axis = Axis { cells: 1..s3 - 1, extent: GUTTER_WIDTH..figure.layout.width - 18.0 };
        let top = figure.height + 24.0;
        let bottom = top + s1_axis.extent.end - GUTTER_WIDTH;
        Self { s1_axis, s2_axis: Axis { cells: 2..s3, extent: -bottom..-top } }
    }

    pub fn get_cell_rect(&self, s1: u64, s2: u64) -> Rect {
        let y_range = -self.s2_axis.cell_start(s2 + 1)..-self.s2_axis.cell_start(s2);
        Rect::new(self.s1_axis.span(s1..s1 + 1), y_range)
    }
}

/// Returns the title of the map of `property`.
pub fn format_map_title(property: Property) -> Text {
    match property {
        Property::ReverseMex => text!["Reverse-mex of ", Strip::G0],
        Property::ConditionA => "Condition (a)".into(),
        Property::Agreement => "Reverse-mex against condition (a)".into(),
        Property::Period => text!["Period of ", Strip::G0],
        Property::PeriodDivides => {
            text!["Which sums of two moves the period of ", Strip::G0, " divides"]
        }
        Property::Preperiod => text!["Pre-period of ", Strip::G0],
        Property::Pass(rule) => {
            text!["Whether the pass stops being needed (rule “", rule.name(), "”)"]
        }
    }
}

/// Formats `sum` as mathematics, such as s₁+s₂.
pub fn format_sum(sum: Sum) -> Text {
    let [first, second] = sum.indices();
    math!["s", Text::index(first), "+s", Text::index(second)]
}

/// Returns the legend label of `grade` on the map of `property`.
pub fn format_grade(property: Property, grade: Grade) -> Text {
    match (property, grade) {
        (_, Grade::NotFound) => "no loop found",
        (_, Grade::Divides(sum)) => return text!["divides only ", format_sum(sum)],
        (_, Grade::DividesSeveral) => "divides several",
        (_, Grade::DividesNone) => "divides none",
        (_, Grade::Size(0)) => "0",
        (_, Grade::Size(1)) => "1",
        (_, Grade::Size(bit_length)) => {
            let min_size = 1 << (bit_length - 1);
            return text![format_grouped(min_size), " to ", format_grouped(2 * min_size - 1)];
        }
        (Property::ReverseMex, Grade::Holds) => return text!["holds for every ", math!["x"]],
        (Property::ReverseMex, Grade::Fails) => "fails in the loop",
        (Property::Agreement, Grade::Holds) => "agree on both readings",
        (Property::Agreement, Grade::OnLoop) => "agree on the loop only",
        (Property::Agreement, Grade::Fails) => "disagree on the loop",
        (Property::Pass(_), Grade::Holds) => "stops being needed",
        (Property::Pass(_), Grade::Fails) => "is needed for ever",
        (_, Grade::Holds) => "holds",
        (_, Grade::OnLoop) => "on the loop only",
        (_, Grade::Fails) => "fails",
    }
    .into()
}

/// Returns `(grade, triple count, colour)` for each grade in `map`, in ascending order.
fn count_grades(map: &Map, theme: &Theme) -> Vec<(Grade, u64, Rgb)> {
    let mut grades: Vec<(Grade, u64, Rgb)> = Vec::new();
    for run in map.rows.iter().flat_map(|row| row.chunk_by(PartialEq::eq)) {
        match grades.binary_search_by_key(&run[0], |entry| entry.0) {
            Ok(index) => grades[index].1 += run.len() as u64,
            Err(index) => grades.insert(index, (run[0], run.len() as u64, theme.muted)),
        }
    }
    let ([holds, on_loop, fails], categorical_colours, ordinal_colours) =
        (theme.grade_colours(), theme.categorical_colours(), theme.ordinal_colours(grades.len()));
    for (rank, (grade, _, colour)) in grades.iter_mut().enumerate() {
        *colour = match grade {
            Grade::Holds => holds,
            Grade::OnLoop => on_loop,
            Grade::Fails => fails,
            Grade::Size(_) => ordinal_colours[rank],
            Grade::Divides(sum) => categorical_colours[*sum as usize],
            Grade::DividesSeveral => categorical_colours[3],
            Grade::DividesNone => categorical_colours[4],
            Grade::NotFound => theme.muted,
        };
    }
    grades
}

/// Returns the colour of `grade` on `map`, or `None` if no triple has that grade yet.
pub fn find_grade_colour(map: &Map, grade: Grade, theme: &Theme) -> Option<Rgb> {
    count_grades(map, theme).into_iter().find(|entry| entry.0 == grade).map(|entry| entry.2)
}

/// Appends `map` and its legend to `figure`, with the near-additive triples outlined. A hit target's
/// column is s1 and its row is s2. `map.s3` must be at least 3.
pub fn draw_map(figure: &mut Figure, map: &Map, selected: Option<Triple>) {
    let axes = MapAxes::new(figure, map.s3);
    let (triple_count, outline) = trace_near_additive_outline(map.s3);
    let label = text!["near-additive (", format_grouped(triple_count), ")"];
    draw_grades(figure, map, (triple_count > 0).then_some((Swatch::Line, label)));
    // The cells are bright in the dark theme too, so the line is dark in both.
    let (border, line) = ((3.0, Theme::LIGHT.background), (1.0, Theme::LIGHT.foreground));
    let has_border = axes.s1_axis.pitch() >= MIN_BORDERED_CELL_WIDTH;
    let strokes: &[_] = if has_border { &[border, line] } else { &[line] };
    draw_outline(figure, &axes, &outline, strokes);
    if triple_count > 0 {
        figure.append_description(format!(
            "Outlined: {}.",
            format_count(triple_count, "near-additive set")
        ));
    }
    if let Some([s1, s2, _]) = selected.map(Triple::moves) {
        figure.draw_grid_ring(Ring::Selected, axes.get_cell_rect(s1, s2));
    }
}

/// Appends the cells, axes and legend of `map` to `figure`. The legend ends with `overlay_entry`.
pub(super) fn draw_grades(figure: &mut Figure, map: &Map, overlay_entry: Option<(Swatch, Text)>) {
    let (layout, s3, axes) = (figure.layout, map.s3, MapAxes::new(figure, map.s3));
    let (theme, grades) = (layout.theme, count_grades(map, layout.theme));
    let MapAxes { s1_axis, s2_axis } = &axes;
    let (pitch, top, bottom) = (s1_axis.pitch(), -s2_axis.extent.end, -s2_axis.extent.start);
    let cell_rect = |s1, s2| axes.get_cell_rect(s1, s2);

    // One colour per grade, then the colour of triples that are not graded yet.
    let palette: Vec<_> =
        grades.iter().map(|grade| grade.2).chain([theme.neutral_highlight]).collect();
    let palette_index = |grade: &Grade| grades.partition_point(|entry| entry.0 < *grade);
    let colour = |grade: &Grade| palette[palette_index(grade)];
    let (side, mut cells) = (s1_axis.cell_count() as usize, Vec::new());
    for s2 in (2..s3).rev() {
        let (row, start) = (map.rows.get(s2 as usize - 2), cells.len());
        cells.extend(row.into_iter().flatten().map(|grade| palette_index(grade) as u8));
        cells.resize(start + s2 as usize - 1, grades.len() as u8);
        cells.resize(start + side, BLANK_CELL);
        let row_rect = Rect { right: s1_axis.cell_start(s2), ..cell_rect(1, s2) };
        figure.add_row_hit_region(
            &Axis { cells: 1..s2, extent: row_rect.left..row_rect.right },
            row_rect.top..row_rect.bottom,
            s2,
        );
    }
    let square = Rect::new(s1_axis.extent.clone(), top..bottom);
    figure.draw_raster(&Grid::new(&layout, square, 1..s3 - 1, 0..s3 - 2), cells, &palette);
    for s1 in 1..s3.div_ceil(2) {
        let centre = cell_rect(s1, s3 - s1).centre();
        let grade = map.rows.get((s3 - s1 - 2) as usize).and_then(|row| row.get(s1 as usize - 1));
        let cell_colour = grade.map_or(theme.neutral_highlight, colour);
        figure.fill_circle(centre, (0.16 * pitch).clamp(0.7, 4.0), cell_colour.contrast_colour());
    }

    let font = Font::new(12.0, theme.muted);
    for s2 in s2_axis.select_ticks(40.0) {
        figure.draw_text(
            (GUTTER_WIDTH - 8.0, -s2_axis.cell_centre(s2)),
            &s2.to_string(),
            font.right_aligned(),
        );
    }
    // The s1 labels go on top, the only horizontal edge that the triangle spans.
    for s1 in s1_axis.select_ticks(50.0) {
        figure.draw_text((s1_axis.cell_centre(s1), top - 12.0), &s1.to_string(), font.centred());
    }
    let axis_font = Font::new(14.0, theme.foreground);
    figure.draw_text(
        (layout.width, top - 13.0),
        &math!["s", Text::index(1)],
        axis_font.right_aligned(),
    );
    figure.draw_text(
        (GUTTER_WIDTH - 8.0, bottom + 8.0),
        &math!["s", Text::index(2)],
        axis_font.right_aligned(),
    );
    figure.height = bottom + 20.0;

    let sets = format_count((s3 - 1) * (s3 - 2) / 2, "set");
    figure.append_description(format!(
        "{} for the {sets} with s3 = {s3}.",
        format_map_title(map.property)
    ));
    let entry = |&(grade, count, colour)| {
        let label = text![format_grade(map.property, grade), " (", format_grouped(count), ")"];
        figure.append_description(format!("{label}."));
        (Swatch::Tile(colour, String::new()), label)
    };
    let mut legend: Vec<_> = grades.iter().map(entry).collect();
    legend.push((
        Swatch::Tile(theme.neutral_highlight, "•".into()),
        math!["s", Text::index(3), " = ", format_sum(Sum::S1S2)],
    ));
    legend.extend(overlay_entry);
    figure.draw_corner_legend(
        &text![math!["s", Text::index(3), " = ", s3], ", ", sets],
        &legend,
        square,
    );
}

impl Figure {
    /// Draws a legend in the empty corner of `square`, or below the figure if it does not fit
    /// there.
    fn draw_corner_legend(&mut self, heading: &Text, entries: &[(Swatch, Text)], square: Rect) {
        let font = Font::new(12.0, self.layout.theme.foreground);
        let width = entries
            .iter()
            .map(|(_, label)| font.measure_width(label) + 22.0)
            .fold(font.measure_width(heading), f64::max);
        let height = 22.0 * (entries.len() + 1) as f64;
        if width + height > 0.95 * square.width() {
            return self.draw_legend(entries);
        }
        let (left, figure_height) = (square.right - width, self.height);
        self.draw_text((left, square.bottom - height + 9.0), heading, font);
        self.height = square.bottom - height + 22.0;
        for entry in entries {
            self.draw_indented_legend(left, std::slice::from_ref(entry));
        }
        self.height = figure_height;
    }
}
