// How a request reaches the routes on the static site: in a worker. It replaces the server's file.

import { Pool } from "./engine/pool.js";

const pool = new Pool();

/**
 * @param {string} route
 * @param {Blob | string | undefined} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
export function send(route, body, signal) {
  return pool.send(route, body, signal);
}
