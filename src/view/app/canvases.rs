//! Draws the active view's canvases, and translates pointer and key events into gestures.

use super::App;
use crate::figure::{Figure, LayoutContext, Point};
use crate::view::gesture::{Canvas, Gesture, GestureResponse, Keystroke, Pointer};
use crate::view::link;

impl App {
    /// Draws the figure for a `canvas` that is `width` CSS pixels wide, with `pixel_ratio` device
    /// pixels per CSS pixel. Returns `None` if the canvas already shows that figure down to
    /// `paint_height`.
    pub fn draw_canvas(
        &mut self,
        canvas: Canvas,
        width: f64,
        pixel_ratio: f64,
        paint_height: f64,
    ) -> Option<&Figure> {
        let mut figure = Figure::new(LayoutContext { width, pixel_ratio, theme: self.theme });
        self.views.get(self.active_view).draw_canvas(canvas, &mut figure, view_context!(self));
        let paint_height = paint_height.min(figure.height);
        if self
            .drawn_figures
            .get(&canvas)
            .is_some_and(|drawn| drawn.0 == figure && drawn.1 >= paint_height)
        {
            return None;
        }
        self.drawn_figures.insert(canvas, (figure, paint_height));
        Some(&self.drawn_figures[&canvas].0)
    }

    /// Handles a `pointer` event at `point` on `canvas`, in CSS pixels. Returns whether it had an
    /// effect.
    pub fn handle_pointer(&mut self, canvas: Canvas, pointer: Pointer, point: Point) -> bool {
        let Some((figure, _)) = self.drawn_figures.get(&canvas) else { return false };
        let bounds = figure.find_gesture_bounds(point);
        let to_fractions = |right: f64, down: f64| (right / bounds.width(), down / bounds.height());
        let target = figure.hit_test(point);
        let gesture = match pointer {
            Pointer::Hover => Gesture::Hover(target),
            Pointer::Click | Pointer::Touch => Gesture::Tap(target),
            Pointer::Drag(right, down) => {
                Gesture::Drag { delta: to_fractions(right, down), target }
            }
            Pointer::Zoom(factor) => {
                let (x, y) = to_fractions(point.0 - bounds.left, point.1 - bounds.top);
                Gesture::Zoom { factor, anchor: (x.clamp(0.0, 1.0), y.clamp(0.0, 1.0)) }
            }
        };
        (pointer == Pointer::Touch && self.dispatch_gesture(canvas, Gesture::Select(target)))
            || self.dispatch_gesture(canvas, gesture)
    }

    /// Handles a `key` pressed on `canvas`. Returns whether it had an effect.
    pub fn handle_keystroke(&mut self, canvas: Canvas, key: Keystroke) -> bool {
        self.dispatch_gesture(canvas, Gesture::Key(key))
    }

    fn dispatch_gesture(&mut self, canvas: Canvas, gesture: Gesture) -> bool {
        let response = self.views.get_mut(self.active_view).handle_gesture(
            canvas,
            gesture,
            view_context!(self),
        );
        if let GestureResponse::Navigate(fields) = &response {
            self.set_field("follow", &link::encode(fields));
        }
        response != GestureResponse::Ignored
    }
}
