//! Exports the theorem about a region as plain text or LaTeX, from one document tree.

mod outline;
mod verdict;
mod word;

pub(crate) use outline::{format_constraints, format_moves};
pub(crate) use verdict::format_region_verdict;
pub(crate) use word::{format_word, has_band};

use super::document;
use crate::theory::region::RegionTheorem;

/// Formats `theorem` for a terminal.
pub fn text(theorem: &RegionTheorem) -> String {
    document::plain::render_document(&outline::build_outline(theorem))
}

/// Formats `theorem` as a document for pdflatex. It uses only standard packages.
pub fn latex(theorem: &RegionTheorem) -> String {
    document::latex::render_document(&outline::build_outline(theorem))
}
