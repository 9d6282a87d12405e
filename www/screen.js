// Renders the core's state into the document, and schedules its background work.
import { page } from "core";
import { queryAll, getElement, delegateEvent } from "dom";
import { recordState } from "history";
import { fillSlot } from "slots";
import { dispatchSweepLayers } from "workers";

/** Milliseconds of work between two chances for the browser to handle input. */
const SLICE_MS = 4;
/** Milliseconds between two renders of work in progress. */
const PROGRESS_INTERVAL_MS = 100;
/** Milliseconds without input before collapsed slots and canvases below the window are updated. */
const IDLE_DELAY_MS = 50;
/** CSS pixels below the window that are drawn at once, since a canvas above may shrink. */
const OVERDRAW_PX = 60;
const darkModeQuery = matchMedia("(prefers-color-scheme: dark)");

/** @type {WeakMap<Element, string>} The value that the core last gave each control. */
const coreValues = new WeakMap();
/** @type {Map<Element, string>} The HTML of slots in the collapsed tables, which a slider need not wait for. */
const collapsedSlots = new Map();
/** @type {number | undefined} The scroll position to restore once the view is tall enough. */
let pendingScroll;
let [renderedView, lastRenderTime, idleTimer, isWorking] = ["", 0, 0, false];
/** Whether the document must stay as it is until the mouse button is released. */
let isFrozen = false;

/**
 * Renders the state after an input, and schedules any background work that it started.
 * @param {Element} [input] the input being edited, whose text must not be overwritten
 * @param {number} [scroll] the scroll position to restore
 */
export function refresh(input, scroll) {
  pendingScroll = scroll && Math.round(scroll);
  recordState();
  dispatchSweepLayers(handleProgress);
  // The first render waits for only one step, since code that runs for the first time is slow.
  const hasMoreWork = renderedView ? runSlice() : page.step();
  renderFrame(input);
  if (hasMoreWork && !isWorking) sliceChannel.port2.postMessage(0);
  isWorking ||= hasMoreWork;
}

function runSlice() {
  const deadline = performance.now() + SLICE_MS;
  while (page.step()) if (performance.now() > deadline) return true;
  return false;
}

// Unlike a timer, a message is not delayed, even in a background tab.
const sliceChannel = new MessageChannel();
sliceChannel.port1.onmessage = () => {
  isWorking = runSlice();
  handleProgress(!isWorking);
  if (isWorking) sliceChannel.port2.postMessage(0);
};

/** @param {boolean} isFinished */
function handleProgress(isFinished) {
  if (isFinished || performance.now() > lastRenderTime + PROGRESS_INTERVAL_MS) renderFrame();
}

/** @param {Element} [input] */
function renderFrame(input) {
  if (isFrozen) return;
  const { view, stale, passless, slots, menus, fields, ends, disabled } = page.render_frame();
  document.body.classList.toggle("stale", stale);
  document.body.classList.toggle("passless", passless);
  if (view !== renderedView) {
    for (const element of queryAll("[data-view]")) element.hidden = !element.dataset.view?.split(" ").includes(view);
  }
  for (const button of queryAll("[data-save]")) button.toggleAttribute("disabled", disabled.includes(button.dataset.save ?? ""));
  collapsedSlots.clear();
  for (const [id, html] of slots) {
    const slot = getElement(id);
    if (slot.matches("#tables:not([open]) *")) collapsedSlots.set(slot, html);
    else fillSlot(slot, html);
  }
  for (const [name, html] of menus) fillSlot(queryAll(`select[name="${name}"]`)[0], html);
  const [maxima, values] = [new Map(ends), new Map(fields)];
  for (const control of /** @type {HTMLInputElement[]} */ (queryAll("input, select, progress"))) {
    const name = control.getAttribute("name") ?? "";
    updateControl(control, control === input, values.get(name), maxima.get(name));
    if (control.matches("input:not([type])")) fitInputToText(control);
  }

  if (renderedView && view !== renderedView) scrollTo(0, 0);

  // Drawing below the window is deferred, so that a tall figure does not slow a slider.
  drawCanvases(innerHeight + OVERDRAW_PX);
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => (fillCollapsedSlots(), drawCanvases(Infinity)), IDLE_DELAY_MS);

  if (pendingScroll !== undefined) scrollTo(0, pendingScroll);
  if (pendingScroll === Math.round(scrollY)) pendingScroll = undefined;
  [renderedView, lastRenderTime] = [view, performance.now()];
}

function fillCollapsedSlots() {
  collapsedSlots.forEach((html, slot) => fillSlot(slot, html));
}
getElement("tables").addEventListener("toggle", fillCollapsedSlots);

/** @param {number} bottom the y coordinate in the window down to which to draw */
function drawCanvases(bottom) {
  // All canvases are measured before any changes, so that the page is laid out only once.
  const measured = /** @type {HTMLCanvasElement[]} */ (queryAll("[data-view]:not([hidden]) canvas")).map((canvas) => ({
    canvas,
    width: measureContentWidth(/** @type {Element} */ (canvas.parentElement)),
    maxY: bottom - canvas.getBoundingClientRect().top,
  }));
  for (const { canvas, width, maxY } of measured) if (width > 0) page.draw_canvas(canvas, width, devicePixelRatio, maxY);
}

/** @param {Element} container */
function measureContentWidth(container) {
  const { paddingLeft, paddingRight } = getComputedStyle(container);
  return container.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
}

/**
 * @param {HTMLInputElement} control
 * @param {boolean} isBeingEdited
 * @param {string} [value]
 * @param {string} [max]
 */
function updateControl(control, isBeingEdited, value, max) {
  if (value === undefined) return;
  if (max && control.max !== max) control.max = max;
  if (control.role === "spinbutton") control.ariaValueNow = value;
  // A focused input keeps its text, unless the core's value has changed.
  const keepsText = isBeingEdited || (control.matches("input:not([type]):focus") && coreValues.get(control) === value);
  coreValues.set(control, value);
  if (control.type === "checkbox") control.checked = value === control.value;
  else if (!keepsText && control.value !== value) control.value = value;
}

/**
 * Gives the style sheet the length of an input's text. Not all browsers have `field-sizing`.
 * @param {HTMLElement} input
 */
function fitInputToText(input) {
  input.style.setProperty("--length", String(/** @type {HTMLInputElement} */ (input).value.length));
}
delegateEvent("input", "[data-lazy]", fitInputToText);

// A press outside a lazy input submits its text. If the result were shown at once, it could move the
// pressed control from under the pointer, and the browser would send no click.
delegateEvent("mousedown", "button, a, summary, label, [type=checkbox]", (_, event) => {
  isFrozen = event.button === 0 && !event.ctrlKey && Boolean(document.activeElement?.matches("[data-lazy]"));
});
for (const type of ["mouseup", "dragend", "blur"]) {
  addEventListener(type, () => {
    if (isFrozen) setTimeout(refresh);
    isFrozen = false;
  });
}

const updateDisplay = () => page.set_display(darkModeQuery.matches, innerWidth);
const handleDisplayChange = () => (updateDisplay(), refresh());
updateDisplay();
darkModeQuery.addEventListener("change", handleDisplayChange);
addEventListener("resize", handleDisplayChange);

// Moving the window to another screen can change the pixel ratio and nothing else.
(function watchPixelRatio() {
  const handleChange = () => (watchPixelRatio(), refresh());
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", handleChange, { once: true });
})();
