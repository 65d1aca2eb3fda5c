// The Thresholds view.

import { go, link } from "./address.js";
import { ask, Lane, lines } from "./api.js";
import { button, part, say, showNotes, typed } from "./dom.js";
import { downloads } from "./downloads.js";
import { regainFocus } from "./focus.js";
import { Form, gameOf } from "./form.js";
import { Grid, watchOverflow } from "./grid.js";
import { THRESHOLDS } from "./presets.js";
import { why } from "./why.js";

/** @import { Settings, Way } from "./address.js" */
/** @import { Choices, View } from "./form.js" */
/** @import { Row, Shape } from "./grid.js" */

const IRREGULAR = "In a row that is not monotone, the winner changes more than once as b grows.";

/** @implements {View} */
export class ThresholdsView {
  /** @type {Settings} */
  #settings = {};
  /** @type {Grid | undefined} */
  #grid;
  /** What the grid is of: its game, and whether it has lengths. */
  #subject = "";
  /** The latest news of each of its rows. @type {Row[]} */
  #rows = [];
  /** Whether its search was cut off by leaving the view. */
  #isPaused = false;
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
      const reports = this.#rows.map(({ report }) => report ?? null);
      const grid = { game: this.game(), reports, known: this.#rows.map(({ winners }) => winners) };
      return (await ask("thresholds/figure", { ...grid, format })).figures[0];
    };
    part("grid-downloads").append(...downloads(() => "thresholds", figure));
    button("grid-stop").onclick = () => {
      this.close();
      this.#isPaused = false;
      regainFocus();
    };
    watchOverflow();
  }

  /** The game of the grid that is shown, as the routes take it. Its board may be a range. */
  game() {
    return { ...gameOf(this.#settings), bias: `${this.#settings.p?.trim() || 1}:1` };
  }

  /** The same, with each field that is blank or has its usual value left out. */
  #given() {
    const usual = ["sets", "avoider-enforcer", "strict", "avoider"];
    const fields = Object.entries(this.game()).map(([name, value = ""]) => [name, value.trim()]);
    return Object.fromEntries(
      fields.filter(([name, value]) => name === "text" || !usual.includes(value)),
    );
  }

  /**
   * @param {Settings} given
   * @param {Way} way
   */
  open(given, way) {
    if (way === "return" && this.#grid && !this.#isPaused) return;
    this.#settings = Object.keys(given).length ? given : THRESHOLDS.Cycles;
    this.form.open(this.#settings, way);
    this.#isPaused = false;
    const subject = JSON.stringify([link("", this.#given()), this.#settings.cells ?? ""]);
    if (subject !== this.#subject) {
      [this.#grid, this.#subject, this.#rows] = [undefined, subject, []];
      for (const id of [
        "grid",
        "grid-key",
        "grid-note",
        "grid-notes",
        "grid-terms",
        "grid-headline",
      ]) {
        part(id).replaceChildren();
      }
      part("grid-downloads").hidden = true;
    }
    say({ "grid-detail": "Solving…" });
    this.#search.run(
      (signal) => this.#solve(way !== "return", signal),
      (error) => {
        say({
          "grid-detail": this.#grid ? "Cut off. Blank cells were not solved." : "Not solved.",
        });
        this.form.complain(error);
      },
    );
  }

  close() {
    this.#isPaused ||= this.#search.busy;
    if (this.#search.busy) say({ "grid-detail": "Stopped. Blank cells were not solved." });
    this.#search.stop();
  }

  /**
   * Solves the cells that are not yet.
   * @param {boolean} retries Whether those that ran out of time get another try.
   * @param {AbortSignal} signal
   */
  async #solve(retries, signal) {
    const { time: seconds, cells } = this.#settings;
    const isSettled = (/** @type {Row} */ { report, cells = [] }) =>
      Boolean(report) && !(retries && cells.some((cell) => cell.includes("?")));
    const request = {
      game: this.game(),
      seconds,
      fastest: cells === "length",
      known: this.#rows.map(({ winners }) => winners),
      skip: this.#rows.filter(isSettled).map(({ row }) => row),
    };
    let count = 0;
    const isLast = (/** @type {Row & Shape} */ { boards, report }) => {
      count += boards ? boards.length - request.skip.length : -Number(Boolean(report));
      return count === 0;
    };
    const events = lines("thresholds", request, signal, isLast);
    /** @type {Shape} */
    const shape = (await events.next()).value;
    const grid = this.#grid ?? this.#layOut(shape, request.fastest);
    for await (const row of events) {
      grid.fill(row);
      this.#rows[row.row] = row;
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
    const { p = "" } = this.#settings;
    const shows = { p: !/^\s*\d*\s*$/.test(p), lengths };
    this.#grid = new Grid(shape, shows, ({ name, p }, b) => {
      const { p: _, time, cells, text = "", ...game } = this.#settings;
      const board = text.trim() ? { board: "", text } : { board: name, text: "" };
      const settings = { ...game, ...board, bias: `${p}:${b}` };
      if (typed("grid-why", HTMLInputElement).checked) why.open({ game: gameOf(settings) });
      else go(link("play", settings), "link");
    });
    const [subject, ...rest] = shape.heading.split(": ");
    say({ "grid-headline": subject, "grid-terms": rest.join(": "), "grid-note": shape.meaning });
    showNotes("grid-notes", shape.notes);
    part("grid-downloads").hidden = false;
    return this.#grid;
  }
}
