// Makes a Response out of what a worker says.

/** @import { Listener } from "./routes.js" */

const encoder = new TextEncoder();

/**
 * @param {number} status
 * @param {string} error
 */
export const refusal = (status, error) => Response.json({ error }, { status });

/** @implements {Listener} */
export class Reply {
  #status = 200;
  /** @type {ReadableStreamDefaultController<Uint8Array> | undefined} */
  #lines;
  /** The reply, unless it is a stream. */
  #text = "";
  /** @type {(response: Response) => void} */
  #resolve = () => {};
  /** @type {(reason: unknown) => void} */
  #reject = () => {};
  /**
   * A stream comes as soon as it begins, and any other reply once it is finished.
   * @type {Promise<Response>}
   */
  response = new Promise((resolve, reject) => {
    this.#resolve = resolve;
    this.#reject = reject;
  });

  /**
   * @param {() => void} dropped Called if the reader gives up on a stream.
   * @param {(text: string) => string} amended Gives what the page gets of each line.
   */
  constructor(dropped = () => {}, amended = (text) => text) {
    this.dropped = dropped;
    this.amended = amended;
  }

  /**
   * @param {number} status
   * @param {boolean} isStream
   */
  begin(status, isStream) {
    this.#status = status;
    if (!isStream) return;
    const lines = new ReadableStream({
      start: (controller) => {
        this.#lines = controller;
      },
      cancel: () => {
        this.#lines = undefined;
        this.dropped();
      },
    });
    this.#resolve(new Response(lines, { status }));
  }

  /** @param {Uint8Array} bytes A line of a stream, or the whole of any other reply. */
  write(bytes) {
    const text = this.amended(new TextDecoder().decode(bytes));
    if (this.#lines) this.#lines.enqueue(encoder.encode(text));
    else this.#text = text;
  }

  finish() {
    if (this.#lines) this.#lines.close();
    else this.#resolve(new Response(this.#text, { status: this.#status }));
    this.#lines = undefined;
  }

  /**
   * Ends it with an error that the page will show.
   * @param {string} error
   */
  fail(error) {
    this.#lines?.enqueue(encoder.encode(`${JSON.stringify({ error })}\n`));
    this.#resolve(refusal(500, error));
    this.finish();
  }

  /**
   * Ends it as `fetch` does when its signal is aborted.
   * @param {unknown} reason
   */
  abort(reason) {
    this.#lines?.error(reason);
    this.#lines = undefined;
    this.#reject(reason);
  }
}
