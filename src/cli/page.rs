//! `nimscope page`: the whole app as one HTML file.

use super::output;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "FILE", default_value = "nimscope.html")]
    output: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    let html = get_page_html()?;
    output::write(&args.output, |out| Ok(out.write_all(html.as_bytes())?))
}

/// The HTML that build.rs generated.
pub fn get_page_html() -> Result<&'static str> {
    #[cfg(page_built)]
    return Ok(include_str!(concat!(env!("OUT_DIR"), "/nimscope.html")));
    #[cfg(not(page_built))]
    anyhow::bail!(
        "this nimscope was built without its page. Run `rustup target add wasm32-unknown-unknown`, \
         then build it again with the default features"
    )
}
