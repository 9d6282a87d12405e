//! `nimscope plot`: the page's figure as SVG, PNG or PDF.

use super::game::{GameArgs, parse_number_argument};
use super::search::SearchArgs;
use super::{output, render};
use anyhow::{Result, anyhow, bail};
use nimscope::game::parse_heaps;
use nimscope::plot::{Colouring, Panel, Plot};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The .svg, .png or .pdf file to write, or - for SVG on standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Which panels to draw
    #[arg(long, value_enum, default_value_t)]
    panel: Panel,
    /// The heaps to draw to scale or in rows, such as 10-80 [default: the pre-period and two loops]
    #[arg(long, value_name = "FIRST-LAST")]
    range: Option<String>,
    /// The number of heaps in each row [default: where the structure stands out]
    #[arg(long, value_name = "HEAPS", value_parser = parse_number_argument)]
    wrap: Option<u64>,
    /// The width in dots at 300 dpi, from 900 to 12000
    #[arg(long, value_name = "DOTS", default_value_t = Plot::default().width, value_parser = parse_number_argument)]
    width: u64,
    /// What the cells and the bands show
    #[arg(long, alias = "color", value_enum, default_value_t)]
    colour: Colouring,
    /// Use a greyscale palette, for print
    #[arg(long, alias = "gray")]
    grey: bool,
    /// Omit the title and the subtitle, for a figure with a caption
    #[arg(long)]
    no_title: bool,
    #[command(flatten)]
    search: SearchArgs,
}

enum Format {
    Svg,
    Png,
    Pdf,
}

impl Format {
    /// Selects the format by the extension of `path`. A path without one, such as `-`, is SVG.
    fn from_path(path: &Path) -> Result<Self> {
        let Some(extension) = path.extension() else { return Ok(Self::Svg) };
        Ok(match extension.to_ascii_lowercase().to_str() {
            Some("svg") => Self::Svg,
            Some("png") => Self::Png,
            Some("pdf") => Self::Pdf,
            _ => bail!(
                "plot writes SVG, PNG or PDF, so the extension of --output must be .svg, .png or \
                 .pdf, not .{}",
                extension.display()
            ),
        })
    }
}

pub fn run(args: Args) -> Result<()> {
    let format = Format::from_path(&args.output)?;
    let member = args.game.build_member()?;
    let range = args.range.map(|range| parse_heaps(&range, &member.bindings)).transpose();
    let range = range.map_err(|error| anyhow!("the range: {}", error.message))?;
    let limit = args.search.limit();
    let plot = Plot {
        panel: args.panel,
        range,
        wrap: args.wrap,
        width: args.width,
        grey: args.grey,
        title: !args.no_title,
        colouring: args.colour,
        limit,
    };
    let analysis = args.search.analyze_member(&member);
    let (figure, link) = plot.draw_figure(&member.family, &member.bindings, &analysis)?;
    let bytes = match format {
        Format::Svg => (figure.to_svg(&link) + "\n").into_bytes(),
        Format::Png => render::encode_png(&figure, &link)?,
        Format::Pdf => render::encode_pdf(&figure, &link)?,
    };
    output::write(&args.output, |out| Ok(out.write_all(&bytes)?))
}
