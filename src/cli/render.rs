//! Converts a figure's SVG to PNG and PDF, with the system's fonts.

use anyhow::{Context, Result, anyhow, bail};
use nimscope::figure::{DPI, Figure, Layer};
use pdf_writer::{Content, Finish, Name, Pdf, Rect, TextStr};
use resvg::tiny_skia::{BYTES_PER_PIXEL, Color, Pixmap, PixmapPaint, PixmapRef, Transform};
use resvg::usvg::fontdb::Database;
use resvg::usvg::{FontFamily, FontResolver, Options, Tree, WriteOptions};
use std::sync::{Arc, OnceLock};

const POINTS_PER_INCH: f32 = 72.0;

/// Encodes `figure` as a PNG with `link` in its metadata.
pub fn encode_png(figure: &Figure, link: &str) -> Result<Vec<u8>> {
    let (width, height) = figure.export_size();
    let mut pixmap = Pixmap::new(width, height)
        .with_context(|| format!("cannot allocate a PNG of {width} × {height} pixels"))?;
    let [red, green, blue] = figure.layout.theme.background.0;
    pixmap.fill(Color::from_rgba8(red, green, blue, u8::MAX));
    let (fonts, identity) = (load_system_fonts(), Transform::identity());
    for layer in figure.to_layers() {
        match layer {
            Layer::Svg(svg) => {
                resvg::render(&parse_svg(&svg, &fonts)?, identity, &mut pixmap.as_mut());
            }
            Layer::Pixels { rgba, position: (x, y), width } => {
                let height = (rgba.len() / BYTES_PER_PIXEL) as u32 / width;
                let pixels =
                    PixmapRef::from_bytes(&rgba, width, height).expect("`rgba` holds whole rows");
                pixmap.draw_pixmap(x, y, pixels, &PixmapPaint::default(), identity, None);
            }
        }
    }
    // `Pixmap::encode_png` compresses poorly. The pixels are opaque, so premultiplication does not
    // change them.
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Default);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixmap.data())?;
    writer.finish()?;
    Ok(figure.add_png_metadata(bytes, link).expect("the encoder writes a valid PNG"))
}

/// Encodes `figure` as a one-page vector PDF with `link` in its document information.
pub fn encode_pdf(figure: &Figure, link: &str) -> Result<Vec<u8>> {
    // usvg writes text as outlines, so the PDF depends on no font.
    let outlined_svg =
        parse_svg(&figure.to_svg(link), &load_system_fonts())?.to_string(&WriteOptions::default());
    let tree = Tree::from_str(&outlined_svg, &Options::default())?;
    // `svg2pdf::to_pdf` accepts no metadata, so the page is assembled here.
    let (chunk, figure_id) = svg2pdf::to_chunk(&tree, svg2pdf::ConversionOptions::default())
        .map_err(|error| anyhow!("cannot convert the figure to PDF: {error}"))?;
    let mut next_id = chunk.refs().max().unwrap_or(figure_id).next();
    let [catalog_id, page_tree_id, page_id, content_id, info_id] =
        std::array::from_fn(|_| next_id.bump());
    let [width, height] = <[u32; 2]>::from(figure.export_size())
        .map(|pixels| pixels as f32 * POINTS_PER_INCH / DPI as f32);
    let figure_name = Name(b"Figure");

    let mut pdf = Pdf::new();
    // pdfTeX warns when it includes a later version than its default.
    pdf.set_version(1, 5);
    pdf.extend(&chunk);
    pdf.catalog(catalog_id).pages(page_tree_id);
    pdf.pages(page_tree_id).kids([page_id]).count(1);
    let mut page = pdf.page(page_id);
    page.parent(page_tree_id).media_box(Rect::new(0.0, 0.0, width, height)).contents(content_id);
    page.resources().x_objects().pair(figure_name, figure_id);
    page.finish();
    let mut content = Content::new();
    content.transform([width, 0.0, 0.0, height, 0.0, 0.0]).x_object(figure_name);
    pdf.stream(content_id, &content.finish());
    pdf.document_info(info_id)
        .subject(TextStr(&figure.description))
        .pair(Name(b"Nimscope"), TextStr(link));
    Ok(pdf.finish())
}

fn load_system_fonts() -> Arc<Database> {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    Arc::new(fonts)
}

/// Parses `svg` and lays out its text in `fonts`. Fails if a font or a glyph is missing, where
/// usvg would omit the text or substitute a font with other character widths.
fn parse_svg(svg: &str, fonts: &Arc<Database>) -> Result<Tree> {
    let font_error = OnceLock::new();
    let select_font = FontResolver::default_font_selector();
    let select_fallback = FontResolver::default_fallback_selector();
    let font_resolver = FontResolver {
        select_font: Box::new(|font, database| {
            let names = Vec::from_iter(font.families().iter().filter_map(|family| match family {
                FontFamily::Named(name) => Some(name.as_str()),
                _ => None,
            }));
            let is_installed = database
                .faces()
                .flat_map(|face| &face.families)
                .any(|(name, _)| names.contains(&name.as_str()));
            if !is_installed {
                font_error.get_or_init(|| {
                    format!(
                        "none of the fonts {} is installed. Install one (on Debian and Ubuntu, the \
                         package fonts-liberation)",
                        names.join(", ")
                    )
                });
            }
            select_font(font, database)
        }),
        select_fallback: Box::new(|character, excluded_fonts, database| {
            select_fallback(character, excluded_fonts, database).or_else(|| {
                font_error.get_or_init(|| {
                    format!(
                        "no installed font has the character {character} (U+{:04X}). Install one \
                         that does, such as DejaVu Sans",
                        u32::from(character)
                    )
                });
                None
            })
        }),
    };
    let options = Options { font_resolver, fontdb: Arc::clone(fonts), ..Options::default() };
    let tree = Tree::from_str(svg, &options)?;
    if let Some(message) = font_error.get() {
        bail!("{message}, or write SVG, which needs no installed font");
    }
    Ok(tree)
}
