// The Check view: what a proof shows, or why it is rejected.

import { go } from "./address.js";
import { ask, Lane } from "./api.js";
import { messageOf, withdraw } from "./complaint.js";
import { button, html, onFile, part, say } from "./dom.js";
import { regainFocus } from "./focus.js";
import { PLAY } from "./presets.js";
import { proofOf } from "./proofs.js";
import { why } from "./why.js";
import { sentence } from "./words.js";

/** @import { View } from "./form.js" */
/** @typedef {"proved" | "played" | "rejected" | "unknown"} Outcome */

/** @type {Record<Outcome, string[]>} */
const VERDICTS = {
  proved: ["Proved", "The proof is valid."],
  played: ["One game, and no proof", "This is a record, which Watch can show."],
  rejected: ["Rejected", "The file proves nothing."],
  unknown: ["Unknown", "The check did not finish."],
};

/** The same proof without a line from its middle. @param {File} proof */
async function forged(proof) {
  const lines = (await proof.text()).split("\n");
  lines.splice(lines.length >> 1, 1);
  return new File([lines.join("\n")], `forged-${proof.name}`);
}

/** @implements {View} */
export class CheckView {
  /** The file that was opened last. @type {File | undefined} */
  file;
  #checks = new Lane((busy) => {
    part("check").ariaBusy = String(busy);
    button("check-stop").hidden = !busy;
  });

  constructor() {
    onFile("proof", (file) => this.take(file));
    const sample = (/** @type {AbortSignal} */ signal) => proofOf({ game: PLAY.Sim }, signal);
    button("check-sample").onclick = () => this.#check(sample);
    button("check-forgery").onclick = () => this.#check((signal) => sample(signal).then(forged));
    button("check-why").onclick = () => this.file && why.open(this.file);
    button("check-stop").onclick = () => {
      this.close();
      regainFocus();
    };
  }

  open() {}

  close() {
    if (this.#checks.busy) this.#show(["Stopped", "The check did not finish."]);
    this.#checks.stop();
  }

  /**
   * @param {string[]} verdict
   * @param {string[]} lines
   */
  #show([headline, detail = ""], lines = [], outcome = "") {
    say({
      "check-headline": headline,
      "check-detail": this.file ? `${this.file.name}. ${detail}` : detail,
    });
    button("check-why").hidden = outcome !== "proved";
    part("check-status").dataset.outcome = outcome;
    part("check-lines").replaceChildren(...lines.map((line) => html("li", {}, line)));
  }

  /** @param {File} file */
  take(file) {
    if (part("check").hidden) go("#check", "link");
    this.#check(async () => file);
  }

  /** @param {(signal: AbortSignal) => Promise<File>} get */
  #check(get) {
    this.file = undefined;
    withdraw();
    this.#show(["Checking"]);
    part("check-status").scrollIntoView({ block: "nearest" });
    this.#checks.run(
      async (signal) => {
        this.file = await get(signal);
        this.#show(["Checking"]);
        /** @type {{outcome: Outcome, lines: string[], verified?: object}} */
        const { outcome, lines, verified } = await ask("verify", this.file, signal);
        this.#show(VERDICTS[outcome], verified ? lines : lines.map(sentence), outcome);
      },
      (error) => this.#show(["Not checked"], [sentence(messageOf(error))]),
    );
  }
}
