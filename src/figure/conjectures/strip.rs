//! One strip of a triple up to the end of its first loop, with one kind of mark.

use crate::figure::{Axis, Colouring, Figure, Font, Palette, Rect, Rgb, Ring, Swatch, Theme};
use crate::game::Value;
use crate::text::{Text, text};
use crate::theory::{Analysis, Mark, Region};

/// Returns a palette in which every nonzero value is grey, since the map beside the strip uses the
/// values' usual hues for its grades.
fn build_grey_palette(colouring: Colouring, theme: &Theme, max_value: Value) -> Palette {
    const LIGHTEST: Rgb = Rgb([0xdd, 0xe0, 0xe6]);
    const DARKEST: Rgb = Rgb([0x8e, 0x95, 0xa1]);
    let mut palette = Palette::new(colouring, theme, max_value);
    for (index, colour) in palette.colours[1..].iter_mut().enumerate() {
        *colour = match colouring {
            Colouring::Value => LIGHTEST.lerp(DARKEST, index as f64 / f64::from(max_value - 1)),
            Colouring::Outcome => LIGHTEST,
        };
    }
    palette
}

fn build_legend(palette: &Palette, colouring: Colouring) -> Vec<(Swatch, Text)> {
    let max_value = if colouring == Colouring::Outcome { 1 } else { palette.colours.len() - 1 };
    let to_entry = |value: Value| {
        let label = match (value, colouring) {
            (0, _) => "the player to move loses",
            (_, Colouring::Outcome) => "the player to move wins",
            _ => "",
        };
        (Swatch::Tile(palette.get_colour(value), palette.format_value(value)), label.into())
    };
    (0..=max_value as Value).map(to_entry).collect()
}

/// Appends the strip of `mark` to `figure`, with a ring on `condition_a_witness`, the P-position
/// that violates condition (a). Draws nothing if no loop was found.
///
/// # Panics
///
/// If the game has more than three moves and a value exceeds the palette.
pub fn draw_strip(
    figure: &mut Figure,
    analysis: &Analysis,
    mark: Mark,
    condition_a_witness: Option<u64>,
    colouring: Colouring,
) {
    let (strip, values) = (mark.strip(), analysis.strip(mark.strip()));
    let Some((value_cycle, cycle)) = values.cycle().zip(colouring.get_cycle(analysis, strip))
    else {
        return;
    };
    let (theme, top) = (figure.layout.theme, figure.height);
    // Marks and the ring can be anywhere in the first loop of the values, even when outcomes are
    // displayed.
    let end = value_cycle.end();
    let axis = Axis {
        cells: 0..end,
        extent: 6.0..(figure.layout.width - 6.0).min(6.0 + 30.0 * end as f64),
    };
    let (y_range, bottom) = (top + 20.0..top + 44.0, top + 59.0);
    let font = Font::new(11.5, theme.foreground);
    for (region, heaps) in Region::all(Some(cycle), end) {
        let (highlight, name) = match region {
            Region::Preperiod => (theme.preperiod_highlight, colouring.qualify_term("Pre-period")),
            Region::Loop => (theme.loop_highlight, colouring.qualify_term("Loop")),
            Region::Repeats | Region::Computed => continue,
        };
        let region_rect = Rect::new(axis.span(heaps), top..bottom);
        figure.fill_rounded_rect(region_rect, 4.0, highlight);
        if let Some(heading) = font.find_fitting_label(
            &[text![name, " of ", strip], text![name]],
            region_rect.width() - 8.0,
        ) {
            figure.draw_text((region_rect.left + 5.0, top + 10.0), heading, font);
        }
    }
    // A value is at most the number of options: three moves, and the pass in strip 1.
    let palette = build_grey_palette(colouring, theme, 3 + strip as Value);
    figure.draw_cell_bar(values, &axis, y_range.clone(), &palette);
    figure.draw_markers(mark, analysis.marks(mark), &axis, y_range.end + 8.5);
    if let Some(heap) = condition_a_witness {
        figure.draw_ring(Ring::Selected, Rect::new(axis.span(heap..heap + 1), y_range));
    }
    figure.draw_ticks(&axis, bottom);
    figure.height = bottom + 24.0;
    figure.draw_legend(&build_legend(&palette, colouring));
    let (noun, game) = (colouring.cell_noun(), analysis.game());
    figure.append_description(format!(
        "The {noun}s of {} of {game} for x = 0 to {}.",
        text![strip],
        end - 1
    ));
}
