//! Tests of the formats of `nimscope plot`, and of figures without a title.

use crate::common::cli::{capture_stdout, create_command};
use crate::common::page::{export_link, open_link};
use nimscope::figure::Figure;
use nimscope::view::{FileContent, Format};
use resvg::tiny_skia::Pixmap;
use std::fs;

const PLOT_ARGS: &str = "plot {2,4n,4n+2} -p n=5";

/// Runs `nimscope plot` with the output `file_name`, and returns the file's bytes.
fn plot_to_file(file_name: &str) -> Vec<u8> {
    let output_directory = tempfile::tempdir().unwrap();
    let path = output_directory.path().join(file_name);
    let output = create_command(PLOT_ARGS).arg("-o").arg(&path).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    fs::read(path).unwrap()
}

/// Returns the file name and the figure of the page's PNG export at `link`.
fn export_figure(link: &str) -> (String, Figure) {
    let file = open_link(link).export_file(Format::Png).unwrap();
    let FileContent::Image { figure, .. } = file.content else { panic!("{link} has no figure") };
    (file.name, figure)
}

fn contains_bytes(bytes: &[u8], expected: impl AsRef<[u8]>) -> bool {
    bytes.windows(expected.as_ref().len()).any(|window| window == expected.as_ref())
}

#[test]
fn png_has_page_size_resolution_and_link() {
    let bytes = plot_to_file("figure.PNG");
    let pixmap = Pixmap::decode_png(&bytes).unwrap();
    assert_eq!((pixmap.width(), pixmap.height()), export_figure("#n=5").1.export_size());
    assert!(pixmap.pixels().iter().all(|pixel| pixel.is_opaque()));
    let title_rows = &pixmap.pixels()[..90 * pixmap.width() as usize];
    assert!(title_rows.iter().any(|pixel| pixel.red() < 100), "the title is not drawn");
    let dots_per_metre = 11_811_u32.to_be_bytes();
    assert!(contains_bytes(&bytes, [*b"pHYs", dots_per_metre, dots_per_metre].concat()));
    assert!(contains_bytes(&bytes, "Nimscope\0\0\0\0\0#n=5"));
}

#[test]
fn pdf_is_vector_with_printed_width_and_link() {
    let bytes = plot_to_file("figure.pdf");
    assert!(bytes.starts_with(b"%PDF-1.5"));
    for expected in ["/MediaBox [0 0 504 ", "/Subtype /Form", "/Nimscope (#n=5)"] {
        assert!(contains_bytes(&bytes, expected), "{expected}");
    }
    assert!(!contains_bytes(&bytes, "/Subtype /Image"));
}

#[test]
fn unknown_extension_is_rejected() {
    let output = create_command(PLOT_ARGS).args(["-o", "figure.tiff"]).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && message.contains(".png or .pdf, not .tiff"), "{message}");
}

#[test]
#[cfg(target_os = "linux")]
fn missing_font_is_error_except_for_svg() {
    let directory = tempfile::tempdir().unwrap();
    let config_path = directory.path().join("fonts.conf");
    let config = format!("<fontconfig><dir>{}</dir></fontconfig>", directory.path().display());
    fs::write(&config_path, config).unwrap();
    for (file_name, needs_font) in [("a.png", true), ("a.pdf", true), ("a.svg", false)] {
        let path = directory.path().join(file_name);
        let mut command = create_command(PLOT_ARGS);
        let output =
            command.env("FONTCONFIG_FILE", &config_path).arg("-o").arg(&path).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!((output.status.success(), path.exists()), (!needs_font, !needs_font));
        assert_eq!(message.contains("Helvetica, Arial, Liberation Sans"), needs_font, "{message}");
    }
}

#[test]
fn no_title_flag_matches_page() {
    let svg = capture_stdout(&format!("{PLOT_ARGS} --no-title -o -"));
    assert_eq!(svg.trim_end(), export_link("#n=5&title=off", Format::Svg));
    let (metadata, shapes) = svg.split_once("</metadata>").unwrap();
    assert!(metadata.contains("Subtraction Nim") && metadata.contains("#n=5&title=off"));
    assert!(!shapes.contains("Subtraction Nim") && !shapes.contains("One pass"));
}

#[test]
fn every_view_omits_title() {
    for view in ["strips", "family", "two-heaps", "play", "conjectures"] {
        let link = format!("#n=3&view={view}");
        let (name, titled) = export_figure(&link);
        let (untitled_name, untitled) = export_figure(&format!("{link}&title=off"));
        assert_eq!(untitled_name, name.replace(".png", "_no-title.png"));
        assert_eq!(untitled.description, titled.description);
        assert!(untitled.height <= titled.height - 40.0, "{view}");
    }
}
