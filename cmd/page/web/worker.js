// Runs the service. Its first message is the compiled module, and each later one a request.

import "./wasm_exec.js";

/** @type {Promise<void> | undefined} */
let started;

/** @param {WebAssembly.Module} module */
async function start(module) {
  const go = new Go();
  void go.run(await WebAssembly.instantiate(module, go.importObject));
}

/**
 * @param {string} steps
 * @param {number} done
 * @param {number} total
 */
function progress(steps, done, total) {
  postMessage({ progress: `${done} of ${total} ${steps}` });
}

/** @param {MessageEvent<WebAssembly.Module | string>} message */
onmessage = async ({ data }) => {
  if (typeof data !== "string") {
    started = start(data);
    return;
  }
  try {
    await started;
    postMessage(JSON.parse(csp4sdg(data, progress)));
  } catch (error) {
    reportError(error); // Go has ended, so the page must replace this worker.
  }
};
