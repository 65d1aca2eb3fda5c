// The guided start. Its text is in the document, and each verdict is asked of the solver.

import { parse } from "./address.js";
import { ask, Lane } from "./api.js";
import { messageOf } from "./complaint.js";
import { html, part } from "./dom.js";
import { gameOf } from "./form.js";
import { why } from "./why.js";
import { inPageTerms, sentence } from "./words.js";

/** @import { Settings } from "./address.js" */
/** @import { View } from "./form.js" */

/** @param {Element} step */
const gamesIn = (step) =>
  [...step.querySelectorAll("li")].flatMap((item) => item.querySelector("a") ?? []);

/** @implements {View} */
export class Guide {
  #steps = [...part("start").querySelectorAll(".step")];
  /** The places for verdicts that have yet to be found. @type {Map<HTMLElement, object>} */
  #open = new Map();
  #searches = new Lane();

  constructor() {
    this.#steps.forEach((step, at) => {
      for (const game of gamesIn(step)) {
        game.hash += `&step=${at + 1}`;
        const { name, settings } = parse(game.hash);
        if (name !== "play") continue;
        const subject = { game: gameOf(settings) };
        const verdict = html("span", { class: "solved" });
        const reason = html("button", { type: "button", class: "why" }, "Why?");
        reason.onclick = () => why.open(subject);
        game.after(verdict, reason);
        this.#open.set(verdict, subject);
      }
    });
  }

  open() {
    this.#searches.run(async (signal) => {
      for (const [place, subject] of this.#open) {
        try {
          place.textContent = inPageTerms((await ask("position/winner", subject, signal)).verdict);
          this.#open.delete(place);
        } catch (error) {
          signal.throwIfAborted();
          place.textContent = sentence(messageOf(error));
        }
      }
    });
  }

  close() {
    this.#searches.stop();
  }

  /**
   * Puts a step's text above the view that shows one of its games.
   * @param {string} view
   * @param {Settings} settings
   */
  showLesson(view, settings) {
    const at = Number(settings.step) - 1;
    const [step, next] = [this.#steps[at], this.#steps[at + 1]];
    const wasHidden = part("lesson").hidden;
    part("lesson").hidden = !step || view === "start";
    if (part("lesson").hidden) return;
    const isNew = wasHidden || part("lesson").dataset.step !== settings.step;
    part("lesson").dataset.step = settings.step;
    if (isNew) {
      part("lesson-text").replaceChildren(...[...step.children].map((one) => one.cloneNode(true)));
      for (const extra of part("lesson-text").querySelectorAll(".solved, .why")) extra.remove();
      scrollTo(0, 0);
    }
    for (const game of gamesIn(part("lesson-text"))) {
      const { name, settings: own } = parse(game.hash);
      const keys = [...Object.keys(gameOf(own)), "side"];
      const isShown = name === view && keys.every((key) => own[key] === settings[key]);
      game.ariaCurrent = isShown ? "true" : null;
    }
    const onward = next ? `Next: ${next.querySelector("h2")?.textContent}` : "Back to the start";
    part("lesson-next").textContent = onward;
    part("lesson-next").setAttribute("href", next ? gamesIn(next)[0].hash : "#start");
  }
}
