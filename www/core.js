// Instantiates the Rust core, which holds all of the page's state.
import { getElement } from "dom";
import { default as init, Page } from "nimscope";

/**
 * Decodes an element's base64 text. It is not fetched, since a host may forbid `data:` URLs.
 * @param {string} id
 */
function decodeBase64(id) {
  const text = atob(getElement(id).textContent);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

const decompressed = new Response(decodeBase64("wasm")).body?.pipeThrough(new DecompressionStream("gzip"));
// Streaming overlaps compilation with decompression.
const response = new Response(decompressed, { headers: { "Content-Type": "application/wasm" } });
export const module = await WebAssembly.compileStreaming(response);
await init({ module_or_path: module });

export const page = new Page();
