// Sweeps the layers of triples that the core requests: in a worker for each processor, or on the page's own
// thread where the host refuses workers.
import { module, page } from "core";
import { showFailure } from "failure";
import { sweep_layer } from "nimscope";

/**
 * Posts a ready message on `port`, then answers each s3 with its tally. Workers receive this function as source text.
 * @param {MessagePort} port
 * @param {typeof sweep_layer} sweepLayer
 */
function serveRequests(port, sweepLayer) {
  port.onmessage = ({ data: s3 }) => port.postMessage({ s3, tally: sweepLayer(s3) });
  port.postMessage({});
}

const workerSource = `"use strict";
onmessage = async ({ data: module }) => {
  const core = await (${definitions.nimscope})();
  await core.default({ module_or_path: module });
  (${serveRequests})(self, core.sweep_layer);
};
onmessageerror = onunhandledrejection = ({ reason }) => { throw reason; };`;

/** @type {(Worker | MessagePort)[]} */
const idleRunners = [];
/** @type {Set<number>} The layers that are being swept. */
const runningLayers = new Set();
let hasStarted = false;

/**
 * Assigns the pending layers to idle runners. A layer is short, so cancelling only stops new assignments.
 * @param {(isFinished: boolean) => void} onProgress called when a tally arrives
 */
export function dispatchSweepLayers(onProgress) {
  for (const s3 of page.pending_sweep_layers()) {
    if (!hasStarted) startRunners(onProgress);
    else if (idleRunners.length > 0 && !runningLayers.has(s3)) {
      runningLayers.add(s3);
      idleRunners.pop()?.postMessage(s3);
    }
  }
}

/** @param {(isFinished: boolean) => void} onProgress */
async function startRunners(onProgress) {
  hasStarted = true;
  /** @param {Worker | MessagePort} runner */
  const registerRunner = (runner) => {
    runner.onmessage = (/** @type {MessageEvent} */ { data: { s3, tally } }) => {
      if (runningLayers.delete(s3)) page.store_sweep_layer(s3, tally);
      idleRunners.push(runner);
      dispatchSweepLayers(onProgress);
      if (tally) onProgress(page.pending_sweep_layers().length === 0);
    };
  };

  const script = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
  const workers = Array.from({ length: navigator.hardwareConcurrency }, () => startWorker(script, registerRunner));
  await Promise.any(workers).catch(() => {
    const { port1, port2 } = new MessageChannel();
    registerRunner(port1);
    serveRequests(port2, sweep_layer);
  });
}

/**
 * Resolves once a new worker is ready, and rejects if it is refused.
 * @param {string} script
 * @param {(worker: Worker) => void} registerRunner
 */
function startWorker(script, registerRunner) {
  return new Promise((resolve, reject) => {
    const worker = new Worker(script);
    registerRunner(worker);
    // By default, a blocked worker's error would reach the window as a fatal error.
    worker.onerror = (event) => (event.preventDefault(), reject(event));
    const handleReady = () => {
      worker.onerror = (event) => showFailure(event.message);
      resolve(worker);
    };
    worker.addEventListener("message", handleReady, { once: true });
    worker.postMessage(module);
  });
}
