// A worker's script. Its first message is the compiled module, and each later one is a job.

import { Routes } from "./routes.js";

/**
 * What a worker tells of a job. `done` has the bytes that it now holds.
 * @typedef {{status: number, isStream: boolean} | {bytes: Uint8Array} | {done: number} | {fault: string}} News
 */

/** @param {News} news */
const tell = (news) => postMessage(news);

/** @type {WebAssembly.Module | undefined} */
let module;
/** @type {Routes | undefined} */
let routes;

self.onmessage = async ({ data }) => {
  try {
    if (!module) {
      module = data;
      return tell({ done: 0 });
    }
    routes ??= new Routes(module, {
      begin: (status, isStream) => tell({ status, isStream }),
      write: (bytes) => tell({ bytes }),
    });
    await routes.answer(data);
    tell({ done: routes.bytes });
  } catch (error) {
    tell({ fault: error instanceof Error ? error.message : String(error) });
  }
};
