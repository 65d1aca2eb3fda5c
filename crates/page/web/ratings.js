// Asks the solver about the Play view's position: who wins, after which moves, how fast, and by what score.

import { ask, Lane } from "./api.js";
import { complain, messageOf } from "./complaint.js";
import { button, part, say, typed } from "./dom.js";
import { save } from "./downloads.js";
import { proofOf } from "./proofs.js";
import { why } from "./why.js";
import { inPageTerms, sentence } from "./words.js";

/** @import { Result } from "./picture.js" */

export class Ratings {
  switch = typed("rate", HTMLInputElement);
  #searches = new Lane();

  #questions = new Lane();

  /**
   * @param {(ratings: Map<number | null, Result>) => void} show
   * @param {() => {game: object, steps?: unknown[]}} request The position that is shown.
   */
  constructor(show, request) {
    this.show = show;
    button("verdict-why").onclick = () => why.open(request());
    button("verdict-proof").onclick = () => this.#saveProof(request());
    button("score-proof").onclick = () => this.#saveProof({ ...request(), score: true });
    button("score-ask").onclick = () =>
      this.#answer("Counting…", async (signal) => {
        const { verdict, known } = await ask("position/score", request(), signal);
        button("score-proof").hidden = !known;
        return inPageTerms(verdict);
      });
  }

  /**
   * @param {string} meanwhile
   * @param {(signal: AbortSignal) => Promise<string>} find
   */
  #answer(meanwhile, find) {
    say({ score: meanwhile });
    this.#questions.run(
      async (signal) => say({ score: await find(signal) }),
      (error) => say({ score: sentence(messageOf(error)) }),
    );
  }

  /** @param {object} subject */
  #saveProof(subject) {
    const said = "score" in subject ? `${part("score").textContent} ` : "";
    this.#answer("Writing the proof…", async (signal) => {
      const proof = await proofOf(subject, signal);
      save(proof.name, proof);
      return `${said}Saved ${proof.name}, which Check opens.`;
    });
  }

  /** Takes back what was said of an earlier position. */
  clear() {
    this.#searches.stop();
    this.show(new Map());
    this.#questions.stop();
    button("score-proof").hidden = true;
    say({ score: "" });
    say({ verdict: this.switch.disabled ? "This board is too large to solve." : "", length: "" });
  }

  /** @param {object} request The game and its steps. */
  search(request) {
    say({ verdict: "Searching…" });
    this.#searches.run(
      async (signal) => {
        /** @type {{moves: {step: number | null, result: Result}[], verdict: string, has_length: boolean}} */
        const answer = await ask("position/winners", request, signal);
        const { moves, verdict, has_length } = answer;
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
