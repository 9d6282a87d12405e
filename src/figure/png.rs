//! The metadata of an exported PNG, which the page and the command line share.

use super::{DPI, Figure};
use img_parts::png::{Png, PngChunk};

impl Figure {
    /// Adds the resolution, the description and `link` to `bytes`, a PNG of this figure. Returns
    /// `None` if `bytes` is not a PNG.
    pub fn add_png_metadata(&self, bytes: Vec<u8>, link: &str) -> Option<Vec<u8>> {
        let mut png = Png::from_bytes(bytes.into()).ok()?;
        let dots_per_metre = ((f64::from(DPI) / 0.0254).round() as u32).to_be_bytes();
        let resolution =
            PngChunk::new(*b"pHYs", [&dots_per_metre[..], &dots_per_metre, &[1]].concat().into());
        let texts = [("Description", self.description.as_str()), ("Nimscope", link)]
            .map(|(key, text)| PngChunk::new(*b"iTXt", format!("{key}\0\0\0\0\0{text}").into()));
        png.remove_chunks_by_type(*b"pHYs");
        // After the header, since they must come before the pixels.
        png.chunks_mut().splice(1..1, [resolution].into_iter().chain(texts));
        Some(png.encoder().bytes().into())
    }
}
