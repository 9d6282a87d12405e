//! Draws the page's figure of one game, without the page.

use super::context::{DEFAULT_WINDOW_WIDTH, ViewContext};
use super::controls::{Controls, DisplayedGame};
use super::export::{EXPORT_WIDTH_RANGE, ExportOptions};
use super::link;
use super::strips::{Panel, StripsView};
use super::views::View;
use crate::figure::{Colouring, Figure, Theme};
use crate::game::{Bindings, Family, MAX_HEAP};
use crate::theory::{Analysis, Limit};
use std::ops::RangeInclusive;

/// Options for drawing a game's strips. The default matches the page's default export.
///
/// ```
/// use nimscope::game::{Bindings, Family, PassRule};
/// use nimscope::plot::{Panel, Plot};
/// use nimscope::theory::Analysis;
///
/// let family: Family = "{2, 4n, 4n+2}".parse()?;
/// let bindings = Bindings::from([('n', 6)]);
/// let analysis = Analysis::new(family.game(&bindings, PassRule::Nonempty)?);
/// let plot = Plot { panel: Panel::Scale, range: Some(10..=80), ..Plot::default() };
/// assert!(plot.svg(&family, &bindings, &analysis)?.contains("for x = 10 to 80"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Plot {
    /// Which panels to draw.
    pub panel: Panel,
    /// The heaps to draw to scale. The default is the pre-period and two loops. With
    /// [`Panel::Rows`], selects the rows that contain these heaps, up to the maximum row count of a
    /// figure.
    pub range: Option<RangeInclusive<u64>>,
    /// The number of heaps per row. The default is the width at which most cells equal the cell
    /// above.
    pub wrap: Option<u64>,
    /// The width in dots at 300 dpi, from 900 to 12,000.
    pub width: u64,
    /// Whether to use the greyscale palette.
    pub grey: bool,
    /// Whether to draw the title and the subtitle.
    pub title: bool,
    /// Whether cells are coloured by Grundy value or by outcome.
    pub colouring: Colouring,
    /// The search limit to record in the figure's link.
    pub limit: Limit,
}

/// An error from [`Plot::svg`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlotError {
    /// [`Plot::width`] is outside 900 to 12,000.
    #[error("the width must be from {} to {} dots", EXPORT_WIDTH_RANGE.start(), EXPORT_WIDTH_RANGE.end())]
    Width,
    /// [`Plot::range`] is empty, or its end exceeds 10^18.
    #[error("a range must start at its lower end, and end by 10^18")]
    Range,
    /// [`Plot::wrap`] is 0, or exceeds 10^18.
    #[error("a row must hold from 1 to 10^18 heaps")]
    Wrap,
    /// `analysis` is not of the game that `family` gives at `bindings`.
    #[error("the analysis is of another game than the family at these values")]
    OtherGame,
}

impl Default for Plot {
    fn default() -> Self {
        let ExportOptions { width, grey, title, colouring } = ExportOptions::default();
        Self {
            panel: Panel::default(),
            range: None,
            wrap: None,
            width,
            grey,
            title,
            colouring,
            limit: Limit::DEFAULT,
        }
    }
}

impl Plot {
    /// Draws the figure as an SVG document. `analysis` must be of the game of `family` at
    /// `bindings`. The family's derived formulas label the figure.
    pub fn svg(
        &self,
        family: &Family,
        bindings: &Bindings,
        analysis: &Analysis,
    ) -> Result<String, PlotError> {
        let (figure, link) = self.draw_figure(family, bindings, analysis)?;
        Ok(figure.to_svg(&link))
    }

    /// Returns the figure and the link that opens it. Public only for the command line.
    #[doc(hidden)]
    pub fn draw_figure(
        &self,
        family: &Family,
        bindings: &Bindings,
        analysis: &Analysis,
    ) -> Result<(Figure, String), PlotError> {
        let game = analysis.game();
        if family.game(bindings, game.pass_rule()).as_ref() != Ok(game) {
            return Err(PlotError::OtherGame);
        } else if !EXPORT_WIDTH_RANGE.contains(&self.width) {
            return Err(PlotError::Width);
        } else if self.wrap.is_some_and(|wrap| !(1..=MAX_HEAP).contains(&wrap)) {
            return Err(PlotError::Wrap);
        }
        let range = match &self.range {
            Some(range) if range.is_empty() || *range.end() > MAX_HEAP => {
                return Err(PlotError::Range);
            }
            range => range.as_ref().map(|range| *range.start()..range.end() + 1),
        };
        let mut bindings = bindings.clone();
        bindings.retain(|letter, _| family.parameters().contains(letter));
        let displayed =
            DisplayedGame::new(family.clone(), bindings, self.limit, analysis.clone(), None);
        let options = ExportOptions {
            width: self.width,
            grey: self.grey,
            title: self.title,
            colouring: self.colouring,
        };
        let strips = StripsView::for_export(&displayed, self.panel, range, self.wrap);
        let mut controls = Controls::with_displayed_game(displayed);
        // Derives the family's theorem, which supplies the formula labels.
        while controls.step() {}
        let context =
            ViewContext::new(&controls, self.colouring, &Theme::LIGHT, DEFAULT_WINDOW_WIDTH);
        let mut figure = options.create_figure();
        strips.draw_export_panels(&mut figure, context);
        Ok((figure, encode_link(&strips, &options, context)))
    }
}

/// Encodes the link that opens the figure on the page.
fn encode_link(strips: &StripsView, options: &ExportOptions, context: ViewContext) -> String {
    let fields = [
        context.displayed.collect_fields(),
        strips.collect_fields(context),
        options.collect_fields(),
    ];
    let defaults = [
        Controls::default_fields(),
        StripsView::default().collect_fields(context),
        ExportOptions::default().collect_fields(),
    ];
    link::encode_non_default(fields.concat(), &defaults.concat())
}
