// Turns pointers, the wheel and keys on the canvases into the core's gestures.
import { page } from "core";
import { getElement } from "dom";
import { refresh } from "screen";

/** How far, in CSS pixels, a pointer may move and still be a tap. */
const MAX_TAP_DISTANCE = 5;
/** CSS pixels that stay clear between the inspector and a tap, so that the whole cell shows. */
const INSPECTOR_CLEARANCE = 40;

/**
 * Scrolls so that a tapped cell stays where it was, unless the inspector would cover it there.
 * @param {HTMLElement} canvas
 * @param {number} top the canvas's top in the window before the tap
 * @param {number} y the tap's y coordinate in the window
 */
function keepTapVisible(canvas, top, y) {
  if (!canvas.offsetParent) return;
  scrollBy(0, canvas.getBoundingClientRect().top - top);
  const inspectorBounds = getElement("inspector").getBoundingClientRect();
  const isOverlapping = inspectorBounds.height > 0 && inspectorBounds.bottom > top && inspectorBounds.top < canvas.getBoundingClientRect().bottom;
  if (isOverlapping) scrollBy(0, Math.min(0, y - INSPECTOR_CLEARANCE - inspectorBounds.bottom));
}

/** @type {(a: MouseEvent, b: MouseEvent) => number} */
const measureDistance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/** @param {HTMLCanvasElement} canvas */
function addGestureListeners(canvas) {
  /** @type {Map<number, PointerEvent>} The last event of each pointer that is down. */
  const activePointers = new Map();
  const isGrid = canvas.dataset.zoom === "grid";
  let dragDistance = 0;
  /** @type {PointerEvent | undefined} The pointerup event of a press that did not move. */
  let tap;

  /** @type {(pointer: import("nimscope").Pointer, position: MouseEvent) => boolean} */
  const sendPointer = (pointer, position) => {
    const { left, top } = canvas.getBoundingClientRect();
    const isHandled = page.handle_pointer(canvas, pointer, position.clientX - left, position.clientY - top);
    if (isHandled) refresh();
    return isHandled;
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    dragDistance = activePointers.size > 0 ? Infinity : 0;
    activePointers.set(event.pointerId, event);
  });

  canvas.addEventListener("pointermove", (event) => {
    const previous = activePointers.get(event.pointerId);
    if (previous === undefined) return event.pointerType === "touch" || sendPointer("hover", event);
    const otherPointer = [...activePointers].find(([id]) => id !== event.pointerId)?.[1];
    activePointers.set(event.pointerId, event);
    dragDistance += measureDistance(previous, event);
    if (!otherPointer) return dragDistance > MAX_TAP_DISTANCE && sendPointer({ drag: [event.clientX - previous.clientX, event.clientY - previous.clientY] }, event);
    // One finger moves at a time, so a pinch is a zoom about the other.
    const [before, after] = [previous, event].map((finger) => Math.max(measureDistance(finger, otherPointer), 20));
    return sendPointer({ zoom: after / before }, otherPointer);
  });

  canvas.addEventListener("pointerup", (event) => {
    tap = activePointers.delete(event.pointerId) && dragDistance <= MAX_TAP_DISTANCE ? event : undefined;
  });
  // The click is a tap's last event. If the layout changed before it, the click would hit another element.
  canvas.addEventListener("click", () => {
    if (!tap) return;
    const { top } = canvas.getBoundingClientRect();
    if (sendPointer(tap.pointerType === "touch" ? "touch" : "click", tap)) keepTapVisible(canvas, top, tap.clientY);
    tap = undefined;
  });
  canvas.addEventListener("pointercancel", (event) => activePointers.delete(event.pointerId));
  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") sendPointer("hover", new MouseEvent("", { clientY: -1e9 }));
  });

  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const hasShift = event.shiftKey && event.key.length > 1;
    if (!page.handle_keystroke(canvas, hasShift ? `Shift+${event.key}` : event.key)) return;
    event.preventDefault();
    refresh();
  });

  // The wheel scrolls the page, unless the canvas has the focus: then it zooms a strip or scrolls
  // a grid, up to their limits.
  // A trackpad's pinch arrives as the wheel with Ctrl.
  const handleWheel = (/** @type {WheelEvent} */ event) => {
    const [dx, dy] = [event.deltaX, event.deltaY];
    const isPinch = event.ctrlKey || event.metaKey;
    const factor = 2 ** (-Math.max(-60, Math.min(60, dy)) / (isPinch ? 80 : 120));
    const isFocused = canvas.matches(":focus");
    let isHandled = false;
    if (event.shiftKey || Math.abs(dx) > Math.abs(dy)) isHandled = sendPointer({ drag: [-(dx || dy), 0] }, event);
    else if (isGrid && isFocused && !isPinch) isHandled = sendPointer({ drag: [-dx, -dy] }, event);
    else if (isFocused || isPinch) isHandled = sendPointer({ zoom: factor }, event);
    if (isHandled || isPinch) event.preventDefault();
  };
  if ("zoom" in canvas.dataset) canvas.addEventListener("wheel", handleWheel, { passive: false });
}

document.querySelectorAll("canvas").forEach(addGestureListeners);
