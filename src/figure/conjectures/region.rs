//! A region's outline and a dot for its game, drawn over the map of triples.

use super::map::{MapAxes, draw_grades};
use super::outline::{CellEdge, draw_outline};
use crate::figure::{Figure, Ring, Theme};
use crate::theory::conjectures::{Map, Triple};

const OUTLINE_WIDTH: f64 = 1.6;
/// The width of the outline with its border, which keeps it legible on every cell colour.
const BORDER_WIDTH: f64 = 3.6;

/// Appends `map` to `figure`, with `outline`, a dot at `game` and a ring around `cursor`.
pub fn draw_region_map(
    figure: &mut Figure,
    map: &Map,
    outline: &[CellEdge],
    game: Triple,
    cursor: Option<Triple>,
) {
    // The cells are bright in the dark theme too, so the overlay is dark in both.
    let (axes, theme) = (MapAxes::new(figure, map.s3), &Theme::LIGHT);
    draw_grades(figure, map, None);
    let strokes = [(BORDER_WIDTH, theme.background), (OUTLINE_WIDTH, theme.foreground)];
    draw_outline(figure, &axes, outline, &strokes);
    let [s1, s2, _] = game.moves();
    let cell = axes.get_cell_rect(s1, s2);
    let radius = (0.28 * cell.width()).clamp(3.5, 10.0);
    figure.fill_circle(cell.centre(), radius + 1.5, theme.background);
    figure.fill_circle(cell.centre(), radius, theme.foreground);
    figure.append_description(format!("A dot marks {game}."));
    if !outline.is_empty() {
        figure.append_description("Its region is outlined.");
    }
    if let Some(cursor) = cursor {
        let [s1, s2, _] = cursor.moves();
        figure.draw_grid_ring(Ring::Selected, axes.get_cell_rect(s1, s2));
        figure.append_description(format!("{cursor} is selected."));
    }
}
