// Typed shorthands for the page's elements.

/** @param {string} id */
export const getElement = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} selector
 * @returns {T[]}
 */
export const queryAll = (selector) => /** @type {T[]} */ ([...document.querySelectorAll(selector)]);

/**
 * Calls `handler` for events of this `type` on all present and future elements that match `selector`.
 * @template {keyof DocumentEventMap} K
 * @param {K} type
 * @param {string} selector
 * @param {(element: HTMLInputElement, event: DocumentEventMap[K]) => void} handler
 */
export function delegateEvent(type, selector, handler) {
  document.addEventListener(type, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element) handler(/** @type {HTMLInputElement} */ (element), event);
  });
}
