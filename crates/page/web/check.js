// The Check view: what a proof shows, or why it is rejected.

import { ask, Lane } from "./api.js";
import { complainAt, messageOf, withdraw } from "./complaint.js";
import { button, html, onFile, part, say } from "./dom.js";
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

/** @implements {View} */
export class CheckView {
  /** The file that was opened last. @type {File | undefined} */
  file;
  #checks = new Lane((busy) => {
    part("check").ariaBusy = String(busy);
    button("check-stop").hidden = !busy;
  });

  constructor() {
    onFile("proof", (file) => this.#check(file));
    button("check-why").onclick = () => this.file && why.open(this.file);
    button("check-stop").onclick = () => this.close();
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
    say({ "check-headline": headline, "check-detail": `${this.file?.name}. ${detail}` });
    button("check-why").hidden = outcome !== "proved";
    part("check-status").dataset.outcome = outcome;
    part("check-lines").replaceChildren(...lines.map((line) => html("li", {}, line)));
  }

  /** @param {File} file */
  #check(file) {
    this.file = file;
    withdraw();
    this.#show(["Checking"]);
    this.#checks.run(
      async (signal) => {
        /** @type {{outcome: Outcome, lines: string[], verified?: object}} */
        const { outcome, lines, verified } = await ask("verify", file, signal);
        this.#show(VERDICTS[outcome], verified ? lines : lines.map(sentence), outcome);
      },
      (error) => {
        this.#show(["Not checked"]);
        complainAt(part("proof"), messageOf(error));
      },
    );
  }
}
