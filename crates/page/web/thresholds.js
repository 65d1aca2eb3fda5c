// The Thresholds view.

import { ask, Lane, lines } from "./api.js";
import { button, part, say, showNotes, typed } from "./dom.js";
import { downloads } from "./downloads.js";
import { Form, gameOf, link } from "./form.js";
import { Grid } from "./grid.js";
import { THRESHOLDS } from "./presets.js";
import { why } from "./why.js";

/** @import { Choices, Settings, View, Way } from "./form.js" */
/** @import { Row, Shape } from "./grid.js" */

const IRREGULAR = "In a row that is not monotone, the winner changes more than once as b grows.";

/** @implements {View} */
export class ThresholdsView {
  /** @type {Settings} */
  #settings = {};
  /** @type {Grid | undefined} */
  #grid;
  /** Those of the rows that are complete. @type {object[]} */
  #reports = [];
  /** The winners so far in the row after them. */
  #begun = "";
  #search = new Lane((busy) => {
    part("thresholds").ariaBusy = String(busy);
    button("grid-stop").hidden = !busy;
    if (!busy) this.#grid?.rest();
  });

  /** @param {Choices} choices */
  constructor(choices) {
    this.form = new Form("thresholds", choices, THRESHOLDS);
    for (const field of this.form.element.querySelectorAll("[data-one-game]")) field.remove();
    this.form.element.querySelector("[name=board]")?.setAttribute("placeholder", "such as K4..K8");
    const figure = async (/** @type {string} */ format) => {
      const grid = { game: this.game(), reports: this.#reports, begun: this.#begun };
      return (await ask("thresholds/figure", { ...grid, format })).figures[0];
    };
    part("grid-downloads").append(...downloads(() => "thresholds", figure));
    button("grid-stop").onclick = () => this.close();
  }

  /** The game of the grid that is shown, as the routes take it. Its board may be a range. */
  game() {
    return { ...gameOf(this.#settings), bias: `${this.#settings.p?.trim() || 1}:1` };
  }

  /**
   * @param {Settings} given
   * @param {Way} way
   */
  open(given, way) {
    if (way === "return" && this.#grid) return;
    this.#settings = Object.keys(given).length ? given : THRESHOLDS.Cycles;
    this.form.open(this.#settings, way);
    [this.#grid, this.#reports, this.#begun] = [undefined, [], ""];
    for (const id of ["grid", "grid-key", "grid-note", "grid-notes", "grid-terms"]) {
      part(id).replaceChildren();
    }
    part("grid-downloads").hidden = true;
    say({ "grid-headline": "", "grid-detail": "Solving…" });
    this.#search.run(
      (signal) => this.#solve(signal),
      (error) => {
        say({
          "grid-detail": this.#grid ? "Cut off. Blank cells were not solved." : "Not solved.",
        });
        this.form.complain(error);
      },
    );
  }

  close() {
    if (this.#search.busy) say({ "grid-detail": "Stopped. Blank cells were not solved." });
    this.#search.stop();
  }

  /** @param {AbortSignal} signal */
  async #solve(signal) {
    const { time: seconds, cells } = this.#settings;
    const request = { game: this.game(), seconds, fastest: cells === "length" };
    const isLast = (/** @type {Row} */ { row, report }) =>
      Boolean(report) && row + 1 === this.#grid?.rows.length;
    const events = lines("thresholds", request, signal, isLast);
    /** @type {Shape} */
    const shape = (await events.next()).value;
    const grid = this.#layOut(shape, request.fastest);
    for await (const row of events) {
      grid.fill(row);
      this.#begun = row.report ? "" : row.winners;
      if (row.report) this.#reports.push(row.report);
      if (row.irregular) say({ "grid-note": `${shape.meaning} ${IRREGULAR}` });
    }
    say({
      "grid-detail": grid.unknown
        ? `Done, with ${grid.unknown} unknown. More seconds for a cell may settle more.`
        : "Every cell is solved.",
    });
  }

  /**
   * @param {Shape} shape
   * @param {boolean} lengths
   */
  #layOut(shape, lengths) {
    const { p = "", time, cells, ...game } = this.#settings;
    const shows = { p: !/^\s*\d*\s*$/.test(p), lengths };
    this.#grid = new Grid(shape, shows, ({ name, p }, b) => {
      const settings = { ...game, board: game.text ? "" : name, bias: `${p}:${b}` };
      if (typed("grid-why", HTMLInputElement).checked) why.open({ game: gameOf(settings) });
      else location.hash = link("play", settings);
    });
    const [subject, ...rest] = shape.heading.split(": ");
    say({ "grid-headline": subject, "grid-terms": rest.join(": "), "grid-note": shape.meaning });
    showNotes("grid-notes", shape.notes);
    part("grid-downloads").hidden = false;
    return this.#grid;
  }
}
