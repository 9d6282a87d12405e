// The "How it works" tour. Each step previews a link, and the user's state returns when the tour ends.
import { page } from "core";
import { queryAll, getElement, delegateEvent } from "dom";
import { beginPreview, endPreview } from "history";
import { refresh } from "screen";

const steps = queryAll("#tour [data-link]");
let stepIndex = 0;
/** The fields of the displayed step's link, as changed by the step's button. */
let stepFields = new URLSearchParams();

/** @param {boolean} isOpen */
function setTourOpen(isOpen) {
  getElement("tour").hidden = !isOpen;
  document.body.classList.toggle("touring", isOpen);
  // A click on a row would leave the step's view.
  getElement("members").inert = isOpen;
}

/** @param {Record<string, string | number>} changedFields */
function openStepLink(changedFields = {}) {
  for (const [key, value] of Object.entries(changedFields)) stepFields.set(key, String(value));
  page.open_link(`#${stepFields}`);
  refresh();
}

/** @param {number} index ignored if there is no such step */
function showStep(index) {
  if (!steps[index]) return;
  // The focused button may belong to the step that is about to be hidden.
  if (!document.activeElement?.closest(".tour-bar")) getElement("tour-next").focus();
  stepIndex = index;
  for (const step of steps) step.hidden = step !== steps[index];
  getElement("tour-progress").textContent = `Step ${index + 1} of ${steps.length}`;
  getElement("tour-previous").ariaDisabled = String(index === 0);
  getElement("tour-next").textContent = index === steps.length - 1 ? "Done" : "Next";
  stepFields = new URLSearchParams(steps[index].dataset.link?.slice(1));
  openStepLink();
  scrollTo(0, 0);
}

delegateEvent("click", "#start-tour", () => {
  beginPreview(() => {
    setTourOpen(false);
    // The button is hidden until the user's view is rendered again.
    queueMicrotask(() => getElement("start-tour").focus({ preventScroll: true }));
  });
  setTourOpen(true);
  showStep(0);
});
delegateEvent("click", "#tour-previous", () => showStep(stepIndex - 1));
delegateEvent("click", "#tour-next", () => (stepIndex === steps.length - 1 ? endPreview() : showStep(stepIndex + 1)));
delegateEvent("click", "#tour-close", endPreview);
delegateEvent("click", "#tour-restart", () => openStepLink());
delegateEvent("click", "#tour-reverse", () => openStepLink({ arcs: stepFields.get("arcs") === "options" ? "successors" : "options" }));
delegateEvent("click", "#tour-fill", () => {
  const lastHeap = Number(stepFields.get("range")?.split("-")[1]);
  // After the last visible heap, the strip is filled again from heap 0.
  const heap = Number(stepFields.get("filled")) % (lastHeap + 1);
  openStepLink({ cell: heap, filled: heap + 1 });
});

delegateEvent("keydown", ".touring", (_, event) => {
  if (event.key === "Escape") return endPreview();
  // A focused canvas has its own use for the arrow keys, and so has the browser with a modifier.
  if (event.target instanceof HTMLCanvasElement || event.altKey || event.ctrlKey || event.metaKey) return;
  const increment = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (increment) showStep(stepIndex + increment);
});
