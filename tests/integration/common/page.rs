//! Drives the page's state without a browser.

use nimscope::view::{App, Canvas, FileContent, Format};

pub fn run_until_idle(app: &mut App) {
    while app.step() {}
}

/// Opens `link` in a new app and completes its background tasks.
pub fn open_link(link: &str) -> App {
    let mut app = App::default();
    app.open_link(link);
    run_until_idle(&mut app);
    app
}

/// Sets each `(key, value)` in order, completing the background tasks after each.
pub fn set_fields(app: &mut App, fields: &[(&str, &str)]) {
    for (key, value) in fields {
        app.set_field(key, value);
        run_until_idle(app);
    }
}

/// Returns the HTML of the slot `id`.
#[track_caller]
pub fn read_slot(app: &App, id: &str) -> String {
    app.render_frame().slots.into_iter().find(|slot| slot.0 == id).expect(id).1
}

/// Returns the text of the slot `id`, without tags.
#[track_caller]
pub fn read_slot_text(app: &App, id: &str) -> String {
    strip_tags(&read_slot(app, id))
}

pub fn strip_tags(html: &str) -> String {
    html.split('<').map(|part| part.split_once('>').map_or(part, |(_tag, text)| text)).collect()
}

/// Draws `canvas` and returns its accessible description, which is empty if it is hidden. The
/// canvas must have changed since it was last drawn.
#[track_caller]
pub fn describe_canvas(app: &mut App, canvas: Canvas) -> String {
    let figure = app.draw_canvas(canvas, 1300.0, 1.0, f64::INFINITY);
    figure.expect("the canvas is unchanged since it was last drawn").description.clone()
}

/// Exports the current view in `format`, which must be a text format.
#[track_caller]
pub fn export_text(app: &App, format: Format) -> String {
    match app.export_file(format).unwrap().content {
        FileContent::Text(text) => text,
        FileContent::Image { .. } => panic!("{format:?} is not a text format"),
    }
}

/// Opens `link` and exports its view in the text format `format`.
#[track_caller]
pub fn export_link(link: &str, format: Format) -> String {
    export_text(&open_link(link), format)
}
