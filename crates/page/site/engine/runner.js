// The page's handle on one worker, which does one job at a time.

/** @import { Job, Listener } from "./routes.js" */
/** @import { News } from "./worker.js" */

export class Runner {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {((news: News) => void) | undefined} */
  #hear;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** Why it takes no more jobs, once that is so. */
  ended = "";
  /** The memory that it holds. */
  bytes = 0;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#worker.onmessage = ({ data }) => this.#hear?.(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.end(event.message || "a worker could not be loaded; is this site still in reach?");
    };
    this.#worker.postMessage(module);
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
      this.#worker.postMessage(job);
    });
  }

  /** Stops its job, and frees its memory. */
  end(reason = "stopped") {
    this.ended ||= reason;
    this.#worker.terminate();
    this.#hear?.({ fault: reason });
  }
}
