// Saves the core's files, and copies to the clipboard.
import { page } from "core";
import { delegateEvent } from "dom";
import { refresh } from "screen";

/** A sandboxed frame may drop a download silently. */
const isSandboxed = parent !== window && origin === "null";
/** A page that is embedded as text, as in a notebook, has no URL to link to. */
const hasShareableUrl = !["about:", "blob:", "data:"].includes(location.protocol);

/** The timer that clears the notice of the last successful action. */
let noticeTimer = 0;

/** @param {string} format */
const exportFile = (format) => page.export_file(format, document.createElement("canvas"));

/** @param {File} exportedFile */
function saveFile(exportedFile) {
  const href = URL.createObjectURL(exportedFile);
  Object.assign(document.createElement("a"), { href, download: exportedFile.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/**
 * Runs `action`, then shows `successMessage` for long enough to read it, or the error message.
 * @param {() => unknown} action
 * @param {string} [successMessage]
 */
async function runWithNotice(action, successMessage = "") {
  clearTimeout(noticeTimer);
  try {
    await action();
    page.set_notice(successMessage);
    if (successMessage) noticeTimer = setTimeout(() => (page.set_notice(""), refresh()), Math.max(2000, 70 * successMessage.length));
  } catch (error) {
    // The core throws a string for a refused export. An Error from it is a panic.
    if (typeof error !== "string") throw error;
    page.set_notice(error);
  }
  refresh();
}

/** @param {(clipboard: Clipboard) => Promise<void>} write */
async function copyToClipboard(write) {
  const refusal = "The browser does not let this page use the clipboard.";
  await (navigator.clipboard ? write(navigator.clipboard) : Promise.reject()).catch(() => Promise.reject(refusal));
}

delegateEvent("click", "[data-save], [data-proof]", ({ dataset }) => {
  const successMessage = isSandboxed ? "If no file arrives, the site around this page forbids downloads." : undefined;
  runWithNotice(() => saveFile(dataset.proof ? page.export_proof(dataset.proof) : exportFile(dataset.save ?? "")), successMessage);
});
delegateEvent("click", "#copy-link", () => {
  const [link, successMessage] = hasShareableUrl
    ? [new URL(page.encode_link(), location.href).href, "Link copied."]
    : [page.encode_link(), "The link’s ending is copied. Put it after the address of any Nimscope page."];
  runWithNotice(() => copyToClipboard((clipboard) => clipboard.writeText(link)), successMessage);
});
delegateEvent("click", "#copy-image", () => {
  const write = (/** @type {Clipboard} */ clipboard) => clipboard.write([new ClipboardItem({ "image/png": exportFile("png") })]);
  runWithNotice(() => copyToClipboard(write), "Image copied.");
});
