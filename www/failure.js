// Reports fatal errors, from a host that forbids wasm to a panic in the core.
import { getElement } from "dom";

/** Whether the browser and the host let the smallest wasm module compile. */
function isWasmAllowed() {
  try {
    return Boolean(new WebAssembly.Module(Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0)));
  } catch {
    return false;
  }
}

/**
 * The core reports a panic with its message, so it traps only when an allocation fails.
 * @param {unknown} error a string if it comes from a worker
 */
const isOutOfMemory = (error) => /RuntimeError: unreachable|RangeError: .*(memory|allocation)|out of memory/i.test(String(error));

/** @type {(() => void)[]} Called when memory has run out. */
export const outOfMemoryHandlers = [];

/** @param {unknown} error */
export function showFailure(error) {
  const banner = getElement("failure");
  // Later errors are consequences of the first.
  if (!banner.hidden) return;
  banner.hidden = false;
  if (isOutOfMemory(error)) {
    banner.textContent = "Nimscope has run out of memory. Reload the page to go on; the work that needed it will not start again.";
    for (const handler of outOfMemoryHandlers) handler();
  } else if (isWasmAllowed()) {
    // If wasm is forbidden, the banner's initial text names the cause.
    banner.textContent = `Nimscope has stopped. Reload the page to go delegateEvent; it needs a browser from mid-2024 or later. (${error})`;
  }
}

addEventListener("error", (event) => showFailure(event.error ?? event.message));
addEventListener("unhandledrejection", (event) => showFailure(event.reason));
