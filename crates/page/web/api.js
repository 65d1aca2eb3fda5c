// Requests to the routes, which have all the rules.

import { complain } from "./complaint.js";
import { send } from "./transport.js";

const GONE = "The server is gone: its answer broke off. Is avoider serve still running?";

/**
 * @param {string} route
 * @param {object} [body] JSON, or a file.
 * @param {AbortSignal} [signal]
 */
async function request(route, body, signal) {
  const response = await send(route, body instanceof Blob ? body : JSON.stringify(body), signal);
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/**
 * @param {string} route
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function ask(route, body, signal) {
  const answer = await (await request(route, body, signal)).json();
  // An answer that was already here would outlive its job.
  signal?.throwIfAborted();
  return answer;
}

/**
 * An answer in JSON Lines, as it arrives.
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {(event: any) => boolean} isLast Tells a whole answer from one that broke off.
 * @returns {AsyncGenerator<any>}
 */
export async function* lines(route, body, signal, isLast) {
  const response = await request(route, body, signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  let isWhole = false;
  while (reader) {
    const piece = await reader.read().catch((error) => {
      throw error instanceof TypeError ? new Error(GONE) : error;
    });
    signal.throwIfAborted();
    if (piece.done) {
      if (isWhole) return;
      throw new Error(GONE);
    }
    const whole = (rest + piece.value).split("\n");
    rest = whole.pop() ?? "";
    for (const event of whole.map((line) => JSON.parse(line))) {
      if (event.error) throw new Error(event.error);
      isWhole = isLast(event);
      yield event;
    }
  }
}

/** One job at a time. Dropping a request closes its connection, which stops its search. */
export class Lane {
  /** @type {AbortController | undefined} */
  #current;

  /** @param {(busy: boolean) => void} show */
  constructor(show = () => {}) {
    this.show = show;
  }

  get busy() {
    return this.#current !== undefined;
  }

  stop() {
    this.#current?.abort();
    this.#current = undefined;
    this.show(false);
  }

  /**
   * Stops the job before, and runs this one.
   * @param {(signal: AbortSignal) => Promise<void>} job
   * @param {(error: unknown) => void} failed
   */
  async run(job, failed = complain) {
    this.#current?.abort();
    const own = new AbortController();
    this.#current = own;
    this.show(true);
    try {
      await job(own.signal);
    } catch (error) {
      if (!own.signal.aborted) failed(error);
    }
    if (this.#current === own) this.stop();
  }
}
