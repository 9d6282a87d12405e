//! The files that the page saves.

use crate::figure::Figure;

/// An export format. It is serialised in lower case, as the page's buttons name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Png,
    Svg,
    Csv,
    Latex,
    Lean,
}

impl Format {
    pub(in crate::view) const ALL: [Self; 5] =
        [Self::Png, Self::Svg, Self::Csv, Self::Latex, Self::Lean];

    pub(in crate::view) fn is_figure(self) -> bool {
        matches!(self, Self::Png | Self::Svg)
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Csv => "csv",
            Self::Latex => "tex",
            Self::Lean => "lean",
        }
    }

    pub fn media_type(self) -> &'static str {
        match self {
            Self::Png => "image/png",
            Self::Svg => "image/svg+xml",
            Self::Csv => "text/csv",
            Self::Latex => "application/x-tex",
            Self::Lean => "text/plain",
        }
    }
}

/// A file to save.
#[derive(Clone, Debug)]
pub struct ExportFile {
    pub name: String,
    pub content: FileContent,
}

/// The content of an [`ExportFile`].
#[derive(Clone, Debug)]
pub enum FileContent {
    Text(String),
    /// A figure to rasterise on a canvas, and the link to store in the PNG's metadata.
    Image {
        figure: Figure,
        link: String,
    },
}
