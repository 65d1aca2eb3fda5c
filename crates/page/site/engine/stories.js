// The games of the Watch view. Each stays in the worker that played it, which gets no other work,
// so stopping a search never loses one. Workers have no randomness and may well choose the same
// id, so the page is given ids from here.

/** @import { Runner } from "./runner.js" */

/** As many as the server keeps. */
const MOST_KEPT = 4;

/**
 * JSON that names a story.
 * @param {unknown} text
 * @returns {{story: string} | undefined}
 */
function naming(text) {
  if (typeof text !== "string" || !text.includes('"story"')) return undefined;
  try {
    const value = JSON.parse(text);
    return typeof value.story === "string" ? value : undefined;
  } catch {
    return undefined;
  }
}

export class Stories {
  /** @type {{id: string, ownId: string, runner: Runner}[]} */
  #kept = [];
  #count = 0;

  /**
   * If a reply brings a story, takes over its worker, and gives the reply for the page.
   * @param {string} reply
   * @param {Runner} runner
   */
  keep(reply, runner) {
    const about = naming(reply);
    if (!about) return undefined;
    const id = `story-${++this.#count}`;
    this.#kept.unshift({ id, ownId: about.story, runner });
    for (const old of this.#kept.splice(MOST_KEPT)) old.runner.end("this game is no longer kept");
    return `${JSON.stringify({ ...about, story: id })}\n`;
  }

  /** @param {Runner} runner */
  areIn(runner) {
    return this.#kept.some((story) => story.runner === runner);
  }

  /**
   * If a request names a story that is kept, gives its worker and the request for it.
   * @param {unknown} body
   */
  find(body) {
    const request = naming(body);
    const found = this.#kept.find(({ id, runner }) => id === request?.story && !runner.ended);
    return found && { ...found, body: JSON.stringify({ ...request, story: found.ownId }) };
  }
}
