// The page's handle on one worker, which does one job at a time.

/** @import { Engine } from "./download.js" */
/** @import { Job, Listener } from "./routes.js" */
/** @import { News } from "./worker.js" */

export class Runner {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {((news: News) => void) | undefined} */
  #hear;
  /** @type {Promise<unknown>} */
  #queue;
  /** Why it takes no more jobs, once that is so. */
  ended = "";
  /** The memory that it holds. */
  bytes = 0;

  /** @param {Engine} engine */
  constructor({ module, scripts }) {
    this.#queue = new Promise((started) => this.#launch(module, scripts, started));
  }

  /**
   * Starts the worker from the first of these scripts that loads.
   * @param {WebAssembly.Module} module
   * @param {string[]} scripts
   * @param {(value?: unknown) => void} started
   */
  #launch(module, [script, ...others], started) {
    this.#hear = started;
    if (!script) return this.end("a worker could not be loaded; is this site still in reach?");
    const worker = new Worker(script, { type: "module" });
    this.#worker = worker;
    worker.onmessage = ({ data }) => this.#hear?.(data);
    worker.onerror = (event) => {
      event.preventDefault();
      if (this.#hear === started && !this.ended) this.#launch(module, others, started);
      else this.end(event.message || "a worker has failed");
    };
    worker.postMessage(module);
  }

  /**
   * Does a job after those before it. It fails if the worker ends first.
   * @param {Job} job
   * @param {Listener} listener
   * @returns {Promise<void>}
   */
  run(job, listener) {
    const done = this.#queue.then(() => this.#start(job, listener));
    this.#queue = done.catch(() => {});
    return done;
  }

  /**
   * @param {Job} job
   * @param {Listener} listener
   * @returns {Promise<void>}
   */
  #start(job, listener) {
    return new Promise((resolve, reject) => {
      if (this.ended) return reject(new Error(this.ended));
      this.#hear = (news) => {
        if ("status" in news) listener.begin(news.status, news.isStream);
        else if ("bytes" in news) listener.write(news.bytes);
        else if ("done" in news) {
          this.bytes = news.done;
          resolve();
        } else {
          this.#hear = undefined;
          this.end(news.fault);
          reject(new Error(news.fault));
        }
      };
      this.#worker?.postMessage(job);
    });
  }

  /** Stops its job, and frees its memory. */
  end(reason = "stopped") {
    this.ended ||= reason;
    this.#worker?.terminate();
    this.#hear?.({ fault: reason });
  }
}
