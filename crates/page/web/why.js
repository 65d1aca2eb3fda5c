// The answer to "Why?": a dialog that walks through an explanation.

import { ask, Lane, lines } from "./api.js";
import { messageOf } from "./complaint.js";
import { button, html, part, picture, say, showNotes, typed } from "./dom.js";
import { save } from "./downloads.js";
import { regainFocus } from "./focus.js";
import { proofOf } from "./proofs.js";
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
  #subject = {};
  /** Opens a proof in Check. @type {(proof: File) => void} */
  check = () => {};
  /** @type {number | undefined} */
  #clock;
  #proofs = new Lane((busy) => {
    if (busy) say({ "why-proving": "Writing the proof…" });
  });
  #searches = new Lane((busy) => {
    const start = performance.now();
    const tick = () =>
      say({ "why-waited": `${Math.round((performance.now() - start) / 1000)} s so far` });
    clearInterval(this.#clock);
    this.#clock = busy ? setInterval(tick, 1000) : undefined;
    say({ "why-waited": "" });
    this.#dialog.ariaBusy = String(busy);
    say({ "why-close": busy ? "Stop" : "Close" });
  });

  constructor() {
    button("why-close").onclick = () => this.#dialog.close();
    button("why-back").onclick = () => this.#goTo(this.#at - 1);
    button("why-next").onclick = () => this.#goTo(this.#at + 1);
    button("why-proof").onclick = () => this.#prove((proof) => save(proof.name, proof));
    button("why-check").onclick = () => this.#prove((proof) => this.check(proof));
    this.#dialog.onclose = () => {
      if (this.#dialog.open) return;
      this.#searches.stop();
      this.#proofs.stop();
      regainFocus();
    };
    this.#dialog.onkeydown = ({ key }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (step) this.#goTo(this.#at + step);
    };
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

  get isOpen() {
    return this.#dialog.open;
  }

  close() {
    this.#dialog.close();
  }

  /** @param {(proof: File) => void} use */
  #prove(use) {
    this.#proofs.run(
      async (signal) => {
        use(await proofOf(this.#subject, signal));
        say({ "why-proving": "" });
      },
      (error) => say({ "why-proving": sentence(messageOf(error)) }),
    );
  }

  /** @param {{game?: object, steps?: unknown[]} | File} subject A position, or a proof. */
  open(subject) {
    const isProof = subject instanceof File;
    const about = isProof
      ? "this proof"
      : subject.steps?.length
        ? "from this position"
        : "from the start";
    [this.#answer, this.#subject] = [undefined, subject];
    say({
      "why-title": isProof ? `Why? The game of ${about}` : `Why? Best play ${about}`,
      "why-proving": "",
    });
    this.#head(["Looking for a reason…"], []);
    for (const id of ["why-walk", "why-nav", "why-downloads"]) part(id).hidden = true;
    for (const id of ["why-proof", "why-check"]) part(id).hidden = isProof;
    this.#dialog.showModal();
    this.#searches.run(
      async (signal) => {
        if (isProof) return this.#show(await ask("explain/proof", subject, signal));
        for await (const news of lines(
          "explain/progress",
          subject,
          signal,
          ({ summary }) => summary,
        )) {
          if (news.summary) this.#show(news);
          else this.#head([sentence(news.doing)], []);
        }
      },
      (error) => this.#head([sentence(messageOf(error))], []),
    );
  }

  /**
   * @param {string[]} summary
   * @param {string[]} notes
   */
  #head(summary, notes) {
    part("why-summary").replaceChildren(
      ...summary.map((line) => html("li", {}, inPageTerms(line))),
    );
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
    for (const id of ["why-walk", "why-nav", "why-downloads"]) part(id).hidden = !steps.length;
    say({ "why-key": answer.figures.length ? answer.key : "This board is too large to draw." });
    // The first step only states the rules.
    this.#goTo(Math.min(1, steps.length - 1));
    button(button("why-next").disabled || !steps.length ? "why-close" : "why-next").focus();
  }

  /** @param {number} at */
  #goTo(at) {
    const items = [...part("why-steps").querySelectorAll("button")];
    if (!this.#answer || !items[at]) return;
    this.#at = at;
    for (const item of items) {
      item.ariaCurrent = item === items[at] ? "step" : null;
      item.parentElement?.classList.toggle("current", item === items[at]);
    }
    // Only the list scrolls, so that the summary stays in sight.
    const [list, item] = [part("why-steps"), items[at]].map((one) => one.getBoundingClientRect());
    part("why-steps").scrollTop += Math.min(
      item.top - list.top,
      Math.max(0, item.bottom - list.bottom),
    );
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
