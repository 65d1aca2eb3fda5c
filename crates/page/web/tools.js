// The buttons that help with a turn in the Play view.

import { button, html, part, say } from "./dom.js";
import { SIGNS } from "./picture.js";

/** @import { Board } from "./board.js" */
/** @import { Change, Position } from "./play.js" */

/** A larger offer gets no button for each of its elements. */
const MOST_LISTED = 12;
const VERBS = { pick: "Pick", offer: "Offer", keep: "Keep" };

export class TurnTools {
  /** @type {Position | undefined} */
  #position;

  /**
   * @param {Board} board
   * @param {(change: Change) => void} move
   */
  constructor(board, move) {
    this.board = board;
    /** @type {Record<string, (pressed: HTMLButtonElement) => Change>} */
    const changes = {
      "end-turn": () => ({ steps: [...(this.#position?.steps ?? []), null] }),
      fill: () => ({ fill: true }),
      star: () => ({ picks: board.pickableAt(board.chosen ?? -1) }),
      keep: ({ value }) => ({ picks: [Number(value)] }),
    };
    part("turn-tools").onclick = ({ target, detail }) => {
      // The second click of a pair would make the next turn's move.
      if (!(target instanceof HTMLButtonElement) || detail > 1) return;
      move(changes[target.id || "keep"](target));
    };
  }

  /**
   * @param {Position} position
   * @param {boolean} isWaiting Whether an answer is under way.
   */
  show(position, isWaiting) {
    const { turn, board } = position;
    const { chosen, ratings } = this.board;
    const { action = "pick" } = turn;
    const signed = (/** @type {string} */ text, /** @type {number | null} */ step) => {
      const rating = ratings.get(step);
      return rating ? `${text} ${SIGNS[rating]}` : text;
    };
    if (position !== this.#position) {
      const offer = [...board.elements.keys()].filter((e) => board.elements[e].offered);
      const listed = action === "keep" && offer.length <= MOST_LISTED ? offer : [];
      const choice = (/** @type {number} */ value) => html("button", { type: "button", value });
      part("offer").replaceChildren(...listed.map(choice));
      this.#position = position;
    }
    for (const choice of part("offer").querySelectorAll("button")) {
      const e = Number(choice.value);
      choice.textContent = signed(`Keep ${board.elements[e].name}`, e);
    }
    for (const tool of part("turn-tools").querySelectorAll("button")) tool.disabled = isWaiting;
    button("end-turn").disabled ||= turn.needed > 0;
    button("end-turn").hidden = !turn.open_ended;
    button("fill").hidden = turn.needed < 2;
    button("star").hidden = chosen === undefined || turn.allowed < 2;
    say({
      "end-turn": signed(action === "offer" ? "End the offer" : "End turn", null),
      star: `${VERBS[action]} the edges at ${board.places[chosen ?? 0]?.label}`,
    });
  }
}
