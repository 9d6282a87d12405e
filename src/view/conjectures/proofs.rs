//! The proofs of the conjectures: the arguments on the page, and the files to save.

use crate::export::{conjectures, lean};
use crate::view::export::Format;
use maud::{Markup, html};

/// A downloadable proof, independent of the page's state. It is deserialised from the kebab-case
/// name of its button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ProofFile {
    FirstLean,
    FirstLatex,
    SecondLean,
    ThirdLean,
    ThirdLatex,
}

impl ProofFile {
    pub fn format(self) -> Format {
        match self {
            Self::FirstLatex | Self::ThirdLatex => Format::Latex,
            Self::FirstLean | Self::SecondLean | Self::ThirdLean => Format::Lean,
        }
    }

    pub fn file_name(self) -> String {
        let number = match self {
            Self::FirstLean | Self::FirstLatex => 1,
            Self::SecondLean => 2,
            Self::ThirdLean | Self::ThirdLatex => 3,
        };
        format!("nimscope_conjecture-{number}.{}", self.format().extension())
    }

    pub fn generate_source(self) -> String {
        match self {
            Self::FirstLean => lean::conjecture1(),
            Self::FirstLatex => conjectures::conjecture1_paper(),
            Self::SecondLean => lean::conjecture2(),
            Self::ThirdLean => lean::conjecture3(),
            Self::ThirdLatex => conjectures::third_paper(),
        }
    }
}

/// Renders the outline of the proofs about Conjecture 1.
pub fn render_conjecture1_outline() -> Markup {
    html! { @for paragraph in conjectures::format_conjecture1_outline() { p { (paragraph) } } }
}

/// Renders the steps of the proof of Conjecture 2.
pub fn render_conjecture2_proof() -> Markup {
    html! { @for (title, step) in conjectures::build_conjecture2_steps() { p { strong { (title) } " " (step) } } }
}
