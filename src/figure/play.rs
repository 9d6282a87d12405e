//! Figures of a game in progress: the heap, and the move history on the strips.

use super::strips::{StripsRenderer, draw_strip_name, get_gutter_width};
use super::{Axis, Colouring, Figure, Font, Palette, Rect, Rgb, Ring, Swatch, Theme};
use crate::game::{Move, Position};
use crate::text::{format_count, format_grouped};
use crate::theory::play::Match;

/// The maximum number of stones drawn.
const MAX_STONES: u64 = 120;
/// The height reserved above each strip for the arcs of moves.
const ARC_AREA_HEIGHT: f64 = 38.0;
const STRIP_HEIGHT: f64 = 32.0;
/// The space between the gutter and the first cell, for its ring.
const RING_PADDING: f64 = 4.0;
/// The maximum horizontal distance from a ring's centre at which a touch hits it.
const TOUCH_RADIUS: f64 = 30.0;

fn get_player_colour(player: usize, theme: &Theme) -> Rgb {
    [theme.option, theme.successor][player]
}

/// Appends the heap to `figure`, as stones in groups of five. Removed stones are drawn as dots, or
/// in the player's colour if one of the last two moves removed them.
pub fn draw_heap(figure: &mut Figure, game: &Match) {
    let (layout, heap) = (figure.layout, game.position().heap);
    let theme = layout.theme;
    // A large heap shows only its top `MAX_STONES`. The constant height keeps the buttons below
    // from moving.
    let first_stone = if game.pile <= MAX_STONES {
        0
    } else {
        heap.saturating_sub(MAX_STONES / 2).min(game.pile - MAX_STONES + 4) / 5 * 5
    };
    let visible_stones = first_stone..game.pile.min(first_stone + MAX_STONES);
    let pitch = if layout.is_narrow() { 20.0 } else { 30.0 };
    let group_width = 5.5 * pitch;
    let groups_per_row = (((layout.width + pitch / 2.0) / group_width) as u64).clamp(1, 4);
    let stone_count = visible_stones.end - visible_stones.start;
    let left = (layout.width - group_width * groups_per_row.min(stone_count.div_ceil(5)) as f64
        + pitch / 2.0)
        / 2.0;
    if game.pile > MAX_STONES {
        let label = if first_stone > 0 {
            format!("{}, and these:", format_count(first_stone, "stone"))
        } else {
            String::new()
        };
        figure.draw_text(
            (layout.width / 2.0, figure.height + 9.0),
            &label,
            Font::new(13.0, theme.muted).centred(),
        );
        figure.height += 22.0;
    }
    for stone in visible_stones {
        let (row, column) = (
            (stone - first_stone) / (5 * groups_per_row),
            (stone - first_stone) % (5 * groups_per_row),
        );
        let x = left + (column / 5) as f64 * group_width + ((column % 5) as f64 + 0.5) * pitch;
        let (centre, radius) = ((x, figure.height + (row as f64 + 0.5) * pitch), 0.4 * pitch);
        let mut recent_turns = game.turns.iter().rev().take(2);
        match recent_turns.find(|turn| (turn.to.heap..turn.from.heap).contains(&stone)) {
            _ if stone < heap => figure.fill_circle(centre, radius, theme.muted),
            Some(turn) => {
                let colour = get_player_colour(turn.player, theme);
                figure.fill_circle(centre, radius, colour);
                figure.fill_circle(centre, radius - 1.5, colour.lerp(theme.background, 0.88));
            }
            None => {
                figure.fill_circle(centre, 0.1 * pitch, theme.muted.lerp(theme.background, 0.6))
            }
        }
    }
    figure.height += stone_count.div_ceil(5 * groups_per_row) as f64 * pitch;
    figure.append_description(format!(
        "{} left of {}.",
        format_count(heap, "stone"),
        format_grouped(game.pile)
    ));
}

/// Returns a one-cell axis for each of `heaps`, covering the coordinates within touch distance of
/// it that are not closer to another of `heaps`.
fn compute_hit_regions(mut heaps: Vec<u64>, axis: &Axis) -> Vec<Axis> {
    heaps.sort_unstable();
    let max_distance = TOUCH_RADIUS.max(axis.pitch() / 2.0);
    let to_hit_region = |(i, &heap): (usize, &u64)| {
        let centre = axis.cell_centre(heap);
        let distance_towards = |neighbour: Option<&u64>| {
            neighbour.map_or(max_distance, |&other| {
                max_distance.min((axis.cell_centre(other) - centre).abs() / 2.0)
            })
        };
        let extent = centre - distance_towards(heaps[..i].last())
            ..centre + distance_towards(heaps.get(i + 1));
        Axis { cells: heap..heap + 1, extent }
    };
    heaps.iter().enumerate().map(to_hit_region).collect()
}

/// Appends the strips to `figure`, with an arc for each move and rings on the current position and
/// its options.
///
/// Shows all moves if `show_all_moves`, otherwise the heaps near the position. Cells are blank if
/// `colouring` is `None`. Only ringed cells are hit targets; a target's row is its strip index.
pub fn draw_move_history(
    figure: &mut Figure,
    game: &Match,
    player_names: [&str; 2],
    show_all_moves: bool,
    colouring: Option<Colouring>,
) {
    let (layout, analysis, position) = (figure.layout, game.analysis, game.position());
    let (theme, top) = (layout.theme, figure.height);
    let extent = get_gutter_width(&layout) + RING_PADDING..layout.width - 6.0;
    // Keep labels legible, and cells wide enough to touch on a phone, unless more cells are needed
    // to show all options.
    let preferred_cell_count =
        ((extent.end - extent.start) / if layout.is_narrow() { TOUCH_RADIUS } else { 16.0 }) as u64;
    let max_move_size =
        position.options(analysis.game()).map(|(_, to)| position.heap - to.heap).max().unwrap_or(0);
    let history_len = if show_all_moves { game.pile - position.heap } else { 0 };
    let margin_cells = if layout.is_narrow() { 0 } else { max_move_size / 4 };
    let cell_count = preferred_cell_count
        .max(history_len + max_move_size + margin_cells + 2)
        .min(game.pile.max(7) + 1);
    let end = (position.heap.saturating_sub(max_move_size + 1) + cell_count)
        .min(game.pile + 1)
        .max(cell_count);
    let axis = Axis { cells: end - cell_count..end, extent };

    let strips = analysis.game().strips();
    let strip_y_range = |strip| {
        let strip_index = strips.iter().take_while(|&&other| other != strip).count();
        let top = top + ARC_AREA_HEIGHT + strip_index as f64 * (STRIP_HEIGHT + ARC_AREA_HEIGHT);
        top..top + STRIP_HEIGHT
    };
    let cell_rect =
        |cell: Position| Rect::new(axis.span(cell.heap..cell.heap + 1), strip_y_range(cell.strip));
    let renderer = colouring.map(|colouring| StripsRenderer::new(analysis, None, colouring));
    let palette =
        renderer.map_or_else(|| Palette::blank(theme), |renderer| renderer.build_palette(theme));
    for strip in strips.iter().copied() {
        let centre_y = strip_y_range(strip).start + STRIP_HEIGHT / 2.0;
        draw_strip_name(figure, strip, centre_y, strips.len() > 1);
        figure.draw_cell_bar(analysis.strip(strip), &axis, strip_y_range(strip), &palette);
        let ringed = position.options(analysis.game()).map(|(_, to)| to).chain([position]);
        let heaps = ringed.filter(|cell| cell.strip == strip).map(|cell| cell.heap).collect();
        for hit_region in compute_hit_regions(heaps, &axis) {
            figure.add_row_hit_region(
                &hit_region,
                strip_y_range(strip).start - 16.0..strip_y_range(strip).end + 16.0,
                strip as u64,
            );
        }
    }
    for turn in game.turns.iter().filter(|turn| axis.cells.contains(&turn.to.heap)) {
        let (from, to) = (cell_rect(turn.from), cell_rect(turn.to));
        // A pass points up to the strip above; any other move arrives from above.
        let (edge, tail_direction) =
            if turn.played == Move::Pass { (to.bottom, 1.0) } else { (to.top, -1.0) };
        let tip = (to.centre().0, edge + 5.0 * tail_direction);
        let start = tip.0 + (turn.from.heap - turn.to.heap) as f64 * axis.pitch();
        let path = match turn.played {
            Move::Pass => vec![(start, from.top - 2.0), (tip.0, tip.1 + 5.0)],
            Move::Take(_) => {
                let arc_height = (0.3 * (start - tip.0)).clamp(7.0, ARC_AREA_HEIGHT - 14.0);
                // A half ellipse in 32 segments, from the rational parametrisation of the circle.
                let arc_point = |step: u8| {
                    let t = 1.0 - f64::from(step) / 16.0;
                    let (sin, cos) = ((1.0 - t * t) / (1.0 + t * t), 2.0 * t / (1.0 + t * t));
                    (tip.0 + (start - tip.0) * (1.0 + cos) / 2.0, tip.1 - 5.0 - arc_height * sin)
                };
                (0..=32).map(arc_point).filter(|&(x, _)| x <= layout.width).collect()
            }
        };
        let colour = get_player_colour(turn.player, theme);
        // The second player's line is thinner, for colour-blind readers.
        figure.draw_polyline(path, [2.2, 1.2][turn.player], colour);
        let base = tip.1 + 7.0 * tail_direction;
        figure.fill_polygon(vec![tip, (tip.0 - 4.0, base), (tip.0 + 4.0, base)], colour);
    }
    for (_, option) in position.options(analysis.game()) {
        figure.draw_ring(Ring::Option, cell_rect(option));
    }
    figure.draw_ring(Ring::Selected, cell_rect(position));
    let bottom = strip_y_range(analysis.game().main_strip()).end;
    figure.draw_ticks(&axis, bottom + 5.0);
    figure.height = bottom + 32.0;

    let mut legend = renderer.map(|renderer| renderer.build_cell_legend(theme)).unwrap_or_default();
    legend.extend([0, 1].map(|player| {
        (Swatch::Tile(get_player_colour(player, theme), String::new()), player_names[player].into())
    }));
    figure.draw_legend(&legend);
    let moves = format_count(game.turns.len() as u64, "move");
    figure.append_description(format!(
        "After {moves} the game stands at x = {} in {}.",
        position.heap, position.strip
    ));
    figure.append_description(match colouring {
        Some(colouring) => format!("The cells show their {}s.", colouring.cell_noun()),
        None => "The values are hidden.".into(),
    });
}
