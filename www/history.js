// Synchronizes the URL and the browser's history with the core's state.
//
// An ordinary input rewrites the current entry, and a navigation that the core reports pushes a new one.
// Browsers limit how often the URL may change, so it can lag behind a slider. Each entry's current link
// is therefore also saved in sessionStorage under the entry's id, and Back and a reload open that link.
import { page } from "core";
import { outOfMemoryHandlers } from "failure";

/** Safari allows 100 URL changes in 30 seconds. */
const MIN_URL_UPDATE_INTERVAL_MS = 350;
/** Browsers keep about 50 history entries. */
const MAX_SAVED_ENTRIES = 100;
/** sessionStorage keys. Only the current entry is written at each step of a slider. */
const [ENTRIES_KEY, CURRENT_ENTRY_KEY] = ["nimscope-history", "nimscope-entry"];

/** @typedef {{ link: string, scroll: number }} Entry */
/** @typedef {{ id: number, entry: Entry, address: string }} Current */

/**
 * An embedded page may be denied its history or its storage, and works without them.
 * @template T
 * @param {() => T} action
 */
function ignoreDomException(action) {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

/** @param {string} key */
const loadItem = (key) => JSON.parse(ignoreDomException(() => sessionStorage.getItem(key)) ?? "null");
/** @type {(key: string, value: unknown) => void} */
const storeItem = (key, value) => ignoreDomException(() => sessionStorage.setItem(key, JSON.stringify(value)));

/** @type {Map<number, Entry>} */
const entries = new Map(loadItem(ENTRIES_KEY));
/** @type {Current | null} The entry that was current when this tab last unloaded the page. */
const previousSession = loadItem(CURRENT_ENTRY_KEY);
if (previousSession) entries.set(previousSession.id, previousSession.entry);
/** @type {Entry} */
let entry = { link: "", scroll: 0 };
let [id, throttleTimer] = [0, 0];
/** The URL when the link last changed, which a reload at that moment requests. */
let address = "";
/** @type {{ onEnd: () => void, hasOwnEntry: boolean } | undefined} Set while the core's state is not recorded. */
let preview;
/** @type {(scroll: number) => void} */
let handleEntryOpened;

/** Called on every change: on a busy machine, a reload can read the storage before `pagehide` fires. */
function saveCurrentEntry() {
  storeItem(CURRENT_ENTRY_KEY, { id, entry, address });
}

/** @param {"pushState" | "replaceState"} method */
function writeUrl(method) {
  ignoreDomException(() => history[method](id, "", new URL(entry.link, location.href)));
}

/** Updates the URL, at most once in MIN_URL_UPDATE_INTERVAL_MS. */
function syncUrl() {
  if (throttleTimer || (location.hash || "#") === entry.link) return;
  writeUrl("replaceState");
  throttleTimer = setTimeout(() => ((throttleTimer = 0), syncUrl()), MIN_URL_UPDATE_INTERVAL_MS);
}

/**
 * Makes `entryId` the current entry. An unknown id creates an entry with `link`.
 * @type {(entryId: number | null, link: string) => void}
 */
function selectEntry(entryId, link) {
  id = entryId !== null && entries.has(entryId) ? entryId : Math.random();
  entry = entries.get(id) ?? { link, scroll: 0 };
  address = location.href;
  entries.set(id, entry);
  storeItem(ENTRIES_KEY, [...entries].slice(-MAX_SAVED_ENTRIES));
}

/** The id of the entry that a reload left. Chromium drops it if the URL changes while it reloads. */
function getReloadedEntryId() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return navigation?.type === "reload" && previousSession?.address === location.href ? previousSession.id : null;
}

/** Records the core's state after an input. */
export function recordState() {
  const [navigationOrigin, link] = [page.take_navigation_origin(), page.encode_link()];
  if (preview) return;
  if (navigationOrigin !== undefined && navigationOrigin !== link) {
    Object.assign(entry, { link: navigationOrigin, scroll: scrollY });
    writeUrl("replaceState");
    selectEntry(null, link);
    writeUrl("pushState");
  }
  if (entry.link !== link || navigationOrigin !== undefined) address = location.href;
  entry.link = link;
  saveCurrentEntry();
  syncUrl();
}

// A reload must not run out of memory again. So it keeps the game but cancels its search, and where
// that was not enough it opens the default state.
outOfMemoryHandlers.push(() => {
  const cancel = "search=cancel";
  entry.link = entry.link.includes(cancel) ? "#" : `${entry.link}${entry.link === "#" ? "" : "&"}${cancel}`;
  saveCurrentEntry();
  writeUrl("replaceState");
});

/** @param {number | null} entryId */
function openEntry(entryId) {
  preview?.onEnd();
  preview = undefined;
  selectEntry(entryId, location.hash || "#");
  // At once, since Back and a reload find the saved link by the entry's id.
  if (history.state !== id) writeUrl("replaceState");
  page.open_link(entry.link);
  handleEntryOpened(entry.scroll);
}

/**
 * Stops recording the core's state, and pushes a copy of the current entry. So Back, a reload and
 * `endPreview` all restore the present state.
 * @param {() => void} onEnd called when the preview ends, before the state is restored
 */
export function beginPreview(onEnd) {
  entry.scroll = scrollY;
  writeUrl("replaceState");
  selectEntry(null, entry.link);
  writeUrl("pushState");
  saveCurrentEntry();
  preview = { onEnd, hasOwnEntry: history.state === id };
}

/** Restores the state from before `beginPreview`, and leaves the entry that it pushed. */
export function endPreview() {
  const hasOwnEntry = preview?.hasOwnEntry;
  openEntry(id);
  if (hasOwnEntry) history.back();
}

/**
 * Opens the current entry, and each entry that the browser later navigates to.
 * @param {(scroll: number) => void} onOpen called with the entry's scroll position
 */
export function watchHistory(onOpen) {
  handleEntryOpened = onOpen;
  // The browser would scroll before the entry's view is rendered.
  ignoreDomException(() => (history.scrollRestoration = "manual"));
  addEventListener("popstate", () => ((entry.scroll = scrollY), openEntry(history.state)));
  addEventListener("pagehide", () => {
    entry.scroll = scrollY;
    saveCurrentEntry();
  });
  openEntry(history.state ?? getReloadedEntryId());
}
