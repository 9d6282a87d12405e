//! Parsers for the heap ranges in links and inputs.

use super::Viewport;
use crate::game::parse_heaps;
use crate::view::controls::Controls;
use std::ops::Range;

/// Parses one heap or a range of heaps, evaluated at the parameter values of `controls`. The error
/// starts with `label`.
pub fn parse_heap_range(
    label: &str,
    text: &str,
    controls: &Controls,
) -> Result<Range<u64>, String> {
    let heaps = parse_heaps(text, &controls.bindings());
    heaps
        .map(|heaps| *heaps.start()..heaps.end() + 1)
        .map_err(|error| format!("{label}: {}", error.message))
}

/// Parses a link's viewport: a range, `all`, or an empty `value` for the initial view.
pub fn parse_viewport(key: &str, value: &str, controls: &Controls) -> Result<Viewport, String> {
    Ok(match value {
        "" => Viewport::default(),
        "all" => Viewport::full_range(),
        // Here `-` separates the ends of the range, and is never a minus sign.
        _ => Viewport::from_range(parse_heap_range(key, &value.replacen('-', "..", 1), controls)?),
    })
}

/// Returns the centre of `cell` as a fraction of `cells`, or `None` if it is outside them.
pub fn get_relative_position(cell: u64, cells: &Range<u64>) -> Option<f64> {
    let count = (cells.end - cells.start) as f64;
    cells.contains(&cell).then(|| ((cell - cells.start) as f64 + 0.5) / count)
}
