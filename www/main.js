// Wires the controls to the core: each sends its name and its value.
import { page } from "core";
import { queryAll, getElement, delegateEvent } from "dom";
import "exports";
import "gestures";
import { watchHistory } from "history";
import { refresh } from "screen";
import "tour";

/** @type {(name: string, value: string, input?: Element) => void} */
function setField(name, value, input) {
  page.set_field(name, value);
  refresh(input);
}

delegateEvent("input", ":is(input, select)[name]:not([data-lazy])", (control) => {
  if (control.type === "checkbox") setField(control.name, control.checked ? control.value : (control.dataset.off ?? "off"));
  // An empty number input is an intermediate state of typing.
  else if (control.value || control.role !== "spinbutton") {
    setField(control.name, control.value, control.type === "text" ? control : undefined);
  }
});

// A lazy input submits on change, and on Enter even if its text has not changed.
delegateEvent("change", "[data-lazy]", (input) => setField(input.name, input.value));
delegateEvent("keydown", "[data-lazy]", (input, event) => {
  if (event.key === "Enter") setField(input.name, input.value);
});

delegateEvent("keydown", "[role=spinbutton]", (input, event) => {
  const direction = { ArrowUp: "up", ArrowDown: "down" }[event.key];
  if (!direction) return;
  event.preventDefault();
  setField(`step:${input.name}`, direction);
});

// On blur, an input with rejected text reverts to the core's value.
delegateEvent("focusout", "input:not([type])", () => setTimeout(refresh));

delegateEvent("click", "button[name]", (button) => {
  closeMenus(() => true);
  setField(button.name, button.value);
});

delegateEvent("click", "a[data-name]", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  setField(link.dataset.name ?? "", link.dataset.value ?? "");
});

// These select a cell, which may be scrolled out of view.
delegateEvent("click", "[data-name^=go], .stepper button", () => getElement("scale").scrollIntoView({ block: "nearest" }));

/** @param {(menu: HTMLElement) => boolean} predicate */
function closeMenus(predicate) {
  for (const menu of queryAll(".menu[open]").filter(predicate)) {
    if (menu.matches(":focus-within")) menu.querySelector("summary")?.focus();
    menu.removeAttribute("open");
  }
}

delegateEvent("pointerdown", "*", (target) => closeMenus((menu) => !menu.contains(target)));
delegateEvent("focusin", "*", (target) => closeMenus((menu) => !menu.contains(target)));
delegateEvent("keydown", "*", (_, event) => closeMenus(() => event.key === "Escape"));

watchHistory((scroll) => refresh(undefined, scroll));
