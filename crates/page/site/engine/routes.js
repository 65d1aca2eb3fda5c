// Calls the WebAssembly module, whose side of this is in crates/wasm/src.

/** @typedef {{route: string, body: Blob, memory: number}} Job `memory` is its limit, in bytes. */
/**
 * @typedef {object} Listener
 * @property {(status: number, isStream: boolean) => void} begin
 * @property {(bytes: Uint8Array) => void} write
 */
/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} start
 * @property {(pathBytes: number, bodyBytes: bigint) => number} admit
 * @property {(route: number, bodyBytes: number, memory: number) => void} answer
 */

export class Routes {
  /** @type {Exports} */
  #exports;
  /** What the module gets when it next reads. */
  #input = new Uint8Array();
  #panic = "";

  /**
   * @param {WebAssembly.Module} module
   * @param {Listener} listener Takes every reply.
   */
  constructor(module, listener) {
    /** @type {(at: number, length: number) => Uint8Array} */
    const range = (at, length) => new Uint8Array(this.#exports.memory.buffer, at, length);
    /** @type {Record<string, (first: number, second: number) => unknown>} */
    const host = {
      now: () => performance.now(),
      read: (at, length) => range(at, length).set(this.#input),
      begin: (status, isStream) => listener.begin(status, isStream !== 0),
      write: (at, length) => listener.write(range(at, length).slice()),
      panicked: (at, length) => (this.#panic = new TextDecoder().decode(range(at, length))),
    };
    this.#exports = /** @type {Exports} */ (new WebAssembly.Instance(module, { host }).exports);
    this.#exports.start();
  }

  /** The memory that the module has taken. It never gives any back. */
  get bytes() {
    return this.#exports.memory.buffer.byteLength;
  }

  /**
   * Answers one request. After a failure the module is in no known state, and must not be used.
   * @param {Job} job
   */
  async answer({ route, body, memory }) {
    try {
      this.#input = new TextEncoder().encode(`/api/${route}`);
      const number = this.#exports.admit(this.#input.length, BigInt(body.size));
      if (number < 0) return;
      this.#input = new Uint8Array(await body.arrayBuffer());
      this.#exports.answer(number, this.#input.length, memory);
    } catch (cause) {
      throw new Error(explain(cause, this.#panic), { cause });
    } finally {
      this.#input = new Uint8Array();
    }
  }
}

/**
 * @param {unknown} cause
 * @param {string} panic Rust's message, if it left one.
 */
function explain(cause, panic) {
  const advice = "try a smaller game, or the command line";
  const text = panic || String(cause);
  // A refused allocation ends in the instruction `unreachable`, with no panic.
  if (panic ? /capacity overflow/.test(text) : /unreachable/i.test(text))
    return `this ran out of memory, of which a browser's job has at most 1 GiB; ${advice}`;
  if (!panic && /call stack|recursion|out of bounds/i.test(text))
    return `this goes too deep for the browser's stack; ${advice}`;
  if (cause instanceof DOMException) return `the file cannot be read: ${cause.message}`;
  return `avoider has a fault here: ${text}`;
}
