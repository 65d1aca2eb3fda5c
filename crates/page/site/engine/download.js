// Fetches all that the workers need, once, so that the site goes on without its network.

import { showLoading } from "../dom.js";

/**
 * @typedef {object} Engine
 * @property {WebAssembly.Module} module
 * @property {string[]} scripts The addresses of the worker's script, in the order of trial.
 */

/** @param {string} name */
async function fetched(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response;
}

/** `compileStreaming` would insist on a MIME type that not every host gives. */
async function compiled() {
  let loaded = 0;
  const counter = new TransformStream({
    transform(piece, controller) {
      loaded += piece.length;
      showLoading(`Loading the solver: ${(loaded / 1e6).toFixed(1)} MB so far`);
      controller.enqueue(piece);
    },
  });
  const { body } = await fetched("avoider.wasm");
  return WebAssembly.compile(await new Response(body?.pipeThrough(counter)).arrayBuffer());
}

/** A copy of the worker's script in memory. */
async function copied() {
  const address = (/** @type {string} */ text) =>
    URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  const [worker, routes] = await Promise.all(
    ["worker.js", "routes.js"].map(async (name) => (await fetched(name)).text()),
  );
  return address(worker.replace('from "./routes.js"', `from "${address(routes)}"`));
}

/** @returns {Promise<Engine>} */
export async function download() {
  const [module, copy] = await Promise.all([compiled(), copied()]);
  showLoading("");
  // A host's security policy may forbid the copy.
  return { module, scripts: [copy, new URL("worker.js", import.meta.url).href] };
}
