// The answer to "Why?": a dialog that walks through an explanation.

import { ask, Lane } from "./api.js";
import { messageOf } from "./complaint.js";
import { button, html, part, picture, say, showNotes, typed } from "./dom.js";
import { save } from "./downloads.js";
import { inPageTerms, sentence } from "./words.js";

/** @typedef {{case: string | null, depth: number, text: string}} Step */
/**
 * @typedef {object} Answer
 * @property {string[]} summary
 * @property {string} key
 * @property {string[]} figures
 * @property {string} text
 * @property {string} latex
 * @property {{steps: Step[], notes: string[]}} explanation
 */

/** Deeper cases are indented no further. */
const MOST_INDENTED = 6;

class Why {
  #dialog = typed("why", HTMLDialogElement);
  /** @type {Answer | undefined} */
  #answer;
  #at = 0;
  #searches = new Lane((busy) => {
    this.#dialog.ariaBusy = String(busy);
    say({ "why-close": busy ? "Stop" : "Close" });
  });

  constructor() {
    button("why-close").onclick = () => this.#dialog.close();
    button("why-back").onclick = () => this.#goTo(this.#at - 1);
    button("why-next").onclick = () => this.#goTo(this.#at + 1);
    this.#dialog.onclose = () => this.#dialog.open || this.#searches.stop();
    this.#dialog.onkeydown = ({ key }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (step) this.#goTo(this.#at + step);
    };
    addEventListener("hashchange", () => this.#dialog.close());
    /** @type {[string, string, (answer: Answer) => string][]} */
    const formats = [
      ["Text", "txt", ({ text }) => `${text}\n`],
      ["LaTeX", "tex", ({ latex }) => latex],
      ["JSON", "json", ({ explanation }) => `${JSON.stringify(explanation)}\n`],
    ];
    for (const [title, extension, text] of formats) {
      const control = html("button", { type: "button" }, title);
      control.onclick = () => this.#answer && save(`why.${extension}`, text(this.#answer));
      part("why-downloads").append(control);
    }
  }

  /** @param {object} subject A game with its steps, or the file of a proof. */
  open(subject) {
    this.#answer = undefined;
    this.#head(["Looking for a reason…"], []);
    part("why-walk").hidden = true;
    this.#dialog.showModal();
    const route = subject instanceof Blob ? "explain/proof" : "explain";
    this.#searches.run(
      async (signal) => this.#show(await ask(route, subject, signal)),
      (error) => this.#head([sentence(messageOf(error))], []),
    );
  }

  /**
   * @param {string[]} lines
   * @param {string[]} notes
   */
  #head(lines, notes) {
    part("why-summary").replaceChildren(...lines.map((line) => html("li", {}, inPageTerms(line))));
    showNotes("why-notes", notes);
  }

  /** @param {Answer} answer */
  #show(answer) {
    const { steps, notes } = answer.explanation;
    this.#answer = answer;
    this.#head(answer.summary, notes);
    const item = (/** @type {Step} */ step, /** @type {number} */ at) => {
      const label = step.case ? [html("b", {}, `Case ${step.case}.`), " "] : [];
      const control = html("button", { type: "button" }, ...label, step.text);
      control.onclick = () => this.#goTo(at);
      control.style.marginLeft = `${Math.min(step.depth, MOST_INDENTED)}em`;
      return html("li", {}, control);
    };
    part("why-steps").replaceChildren(...steps.map(item));
    part("why-walk").hidden = !steps.length;
    say({ "why-key": answer.figures.length ? answer.key : "This board is too large to draw." });
    // The first step only states the rules.
    this.#goTo(Math.min(1, steps.length - 1));
    button(button("why-next").disabled ? "why-close" : "why-next").focus();
  }

  /** @param {number} at */
  #goTo(at) {
    const items = [...part("why-steps").querySelectorAll("button")];
    if (!this.#answer || !items[at]) return;
    this.#at = at;
    for (const item of items) item.ariaCurrent = item === items[at] ? "step" : null;
    items[at].scrollIntoView({ block: "nearest" });
    part("why-figure").replaceChildren(...this.#answer.figures.slice(at, at + 1).map(picture));
    say({
      "why-count": `Step ${at + 1} of ${items.length}`,
      "why-said": `${items[at].textContent}`,
    });
    const [back, next] = [button("why-back"), button("why-next")];
    const focused = document.activeElement;
    [back.disabled, next.disabled] = [at === 0, at + 1 === items.length];
    if (focused === next && next.disabled) back.focus();
    if (focused === back && back.disabled) next.focus();
  }
}

export const why = new Why();
