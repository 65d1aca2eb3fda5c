// Asks the solver about the Play view's position: who wins, after which moves, and how fast.

import { ask, Lane } from "./api.js";
import { complain } from "./complaint.js";
import { button, say, typed } from "./dom.js";
import { why } from "./why.js";
import { inPageTerms } from "./words.js";

/** @import { Result } from "./picture.js" */

export class Ratings {
  switch = typed("rate", HTMLInputElement);
  #searches = new Lane();

  /** @param {(ratings: Map<number | null, Result>) => void} show */
  constructor(show) {
    this.show = show;
  }

  /** Takes back what was said of an earlier position. */
  clear() {
    this.#searches.stop();
    this.show(new Map());
    button("verdict-why").hidden = true;
    say({ verdict: this.switch.disabled ? "This board is too large to solve." : "", length: "" });
  }

  /** @param {object} request The game and its steps. */
  search(request) {
    say({ verdict: "Searching…" });
    this.#searches.run(
      async (signal) => {
        /** @type {{moves: {step: number | null, result: Result}[], winner: string, verdict: string, has_length: boolean}} */
        const answer = await ask("position/winners", request, signal);
        const { moves, winner, verdict, has_length } = answer;
        button("verdict-why").hidden = winner === "unknown";
        button("verdict-why").onclick = () => why.open(request);
        this.show(new Map(moves.map(({ step, result }) => [step, result])));
        say({ verdict: inPageTerms(verdict), length: has_length ? "Counting the rounds…" : "" });
        if (!has_length) return;
        say({ length: inPageTerms((await ask("position/length", request, signal)).verdict) });
      },
      (error) => {
        this.switch.checked = false;
        this.clear();
        complain(error);
      },
    );
  }
}
