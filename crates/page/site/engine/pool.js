// Gives each request a worker of its own, so that none waits for another and each can be stopped.

import { download } from "./download.js";
import { Reply, refusal } from "./reply.js";
import { Runner } from "./runner.js";
import { Stories } from "./stories.js";

/** @import { Engine } from "./download.js" */

/** The page itself makes at most three requests at once. */
const MOST_JOBS = 4;
/** One for the next request, and one for when that is stopped or runs long. */
const SPARES = 2;
/** A job's limit. The module may take twice this, for its stack, its input and gaps in its heap. */
const MEMORY = 512 << 20;
/** A worker that has grown past this, with its stack of 64 MiB, is ended to free its memory. */
const MOST_IDLE_BYTES = 128 << 20;

export class Pool {
  /** @type {Promise<Engine> | undefined} */
  #engine;
  /** @type {Runner[]} */
  #idle = [];
  /** @type {Set<Runner>} */
  #busy = new Set();
  #stories = new Stories();

  constructor({ memory = MEMORY, load = download } = {}) {
    this.memory = memory;
    this.load = load;
  }

  /**
   * Answers as `fetch` would.
   * @param {string} route
   * @param {Blob | string | undefined} body
   * @param {AbortSignal} [signal]
   * @returns {Promise<Response>}
   */
  async send(route, body = "", signal) {
    const engine = await this.#loaded();
    signal?.throwIfAborted();
    const story = this.#stories.find(body);
    const job = { route, body: new Blob([story?.body ?? body]), memory: this.memory };
    if (story) return this.#recall(story.runner, job, signal);
    if (this.#busy.size >= MOST_JOBS)
      return refusal(503, `${MOST_JOBS} searches are running already; stop one`);
    return this.#search(engine, job, signal);
  }

  #loaded() {
    this.#engine ??= this.load().catch((cause) => {
      this.#engine = undefined;
      throw new Error(`The site's WebAssembly could not be loaded: ${cause.message}`);
    });
    return this.#engine;
  }

  /**
   * Asks a story's worker. That is quick, and so it is left to finish even if nobody waits.
   * @param {Runner} runner
   * @param {import("./routes.js").Job} job
   * @param {AbortSignal} [signal]
   */
  #recall(runner, job, signal) {
    const reply = new Reply();
    const abort = () => reply.abort(signal?.reason);
    signal?.addEventListener("abort", abort);
    runner
      .run(job, reply)
      .then(() => reply.finish())
      .catch((error) => reply.fail(error.message))
      .finally(() => signal?.removeEventListener("abort", abort));
    return reply.response;
  }

  /**
   * Asks a free worker, and ends it if the request is dropped.
   * @param {Engine} engine
   * @param {import("./routes.js").Job} job
   * @param {AbortSignal} [signal]
   */
  #search(engine, job, signal) {
    const runner = this.#take(engine);
    const stop = () => {
      this.#busy.delete(runner);
      runner.end();
    };
    const reply = new Reply(stop, (text) => this.#stories.keep(text, runner) ?? text);
    const abort = () => {
      reply.abort(signal?.reason);
      stop();
    };
    signal?.addEventListener("abort", abort);
    runner
      .run(job, reply)
      .finally(() => {
        signal?.removeEventListener("abort", abort);
        this.#busy.delete(runner);
      })
      .then(() => {
        if (!this.#stories.areIn(runner)) this.#release(runner);
        reply.finish();
      })
      .catch((error) => reply.fail(error.message));
    return reply.response;
  }

  /** @param {Engine} engine */
  #take(engine) {
    this.#idle = this.#idle.filter((runner) => !runner.ended);
    const runner = this.#idle.pop() ?? new Runner(engine);
    this.#busy.add(runner);
    if (!this.#idle.length) this.#idle.push(new Runner(engine));
    return runner;
  }

  /** @param {Runner} runner */
  #release(runner) {
    if (runner.bytes > MOST_IDLE_BYTES || this.#idle.length >= SPARES) runner.end();
    else this.#idle.push(runner);
  }
}
