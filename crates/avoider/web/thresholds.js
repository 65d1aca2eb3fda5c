// The Thresholds view.

import { ask, Lane, lines } from "./api.js";
import { button, complain, downloads, html, part, say } from "./dom.js";
import { Form, gameOf, link } from "./form.js";

/** @import { Choices, Settings, View } from "./form.js" */
/** @typedef {{letter: string, title: string, side: string}} Player */
/** @typedef {{heading: string, meaning: string, boards: {name: string, cells: number}[], p: number, players: Player[]}} Shape */
/** @typedef {{row: number, winners: string, solving: number, lower?: string, upper?: string, report?: object}} Row */

/** @type {Record<string, Settings>} */
const PRESETS = {
  Cycles: { board: "K4..K7", family: "cycle" },
  Triangles: { board: "K4..K9", family: "triangle" },
  "Spanning trees, monotone": { board: "K4..K8", family: "connected", rules: "monotone" },
  "Maker's Hamilton cycle": { board: "K5..K8", family: "hamiltonian", game: "maker-breaker" },
};

/** @implements {View} */
export class ThresholdsView {
  /** @type {object[]} */
  #reports = [];
  #search = new Lane((busy) => {
    part("thresholds").ariaBusy = String(busy);
    button("grid-stop").hidden = !busy;
  });

  /** @param {Choices} choices */
  constructor(choices) {
    this.form = new Form(
      "thresholds",
      { ...choices, games: choices.games.filter((game) => game.thresholds) },
      PRESETS,
    );
    for (const field of this.form.element.querySelectorAll("[data-one-game]")) field.remove();
    this.form.element.querySelector("[name=board]")?.setAttribute("placeholder", "such as K4..K8");
    const figure = async (/** @type {string} */ format) =>
      (await ask("thresholds/figure", { reports: this.#reports, format })).figures[0];
    part("grid-downloads").append(...downloads("thresholds", figure));
    button("grid-stop").onclick = () => {
      this.close();
      say({ "grid-detail": "Stopped. Blank cells were not solved." });
    };
    part("grid").onkeydown = (event) => {
      const cell = event.target instanceof Element ? event.target.closest("td") : null;
      const row = cell?.closest("tr");
      const below = (/** @type {Element | null | undefined} */ other) =>
        other?.children[cell?.cellIndex ?? 0];
      const next = {
        ArrowLeft: cell?.previousElementSibling,
        ArrowRight: cell?.nextElementSibling,
        ArrowUp: below(row?.previousElementSibling),
        ArrowDown: below(row?.nextElementSibling),
      }[event.key]?.querySelector("button");
      if (next) event.preventDefault();
      next?.focus();
    };
  }

  /** @param {Settings} given */
  open(given) {
    const settings = Object.keys(given).length ? given : PRESETS.Cycles;
    const game = { ...gameOf(settings), bias: `${settings.p || 1}:1` };
    this.form.show(settings);
    this.#reports = [];
    for (const id of ["grid", "grid-key", "grid-note", "grid-terms"]) part(id).replaceChildren();
    part("grid-downloads").hidden = true;
    say({ "grid-headline": "", "grid-detail": "Solving…" });
    this.#search.run(
      async (signal) => {
        const events = lines("thresholds", { game, time: settings.time || "2" }, signal);
        /** @type {Shape} */
        const shape = (await events.next()).value;
        complain();
        const rows = this.#layOut(shape, settings);
        for await (const row of events) this.#fill(rows[row.row], shape, row);
        const open = part("grid").querySelectorAll(".unknown").length;
        say({
          "grid-detail": open
            ? `Done, with ${open} unknown. More seconds for a cell may settle more.`
            : "Every cell is solved.",
        });
      },
      (error) => {
        say({ "grid-detail": "Not solved." });
        complain(error);
      },
    );
  }

  close() {
    this.#search.stop();
  }

  /**
   * @param {Shape} shape
   * @param {Settings} settings
   */
  #layOut({ heading, meaning, boards, p, players }, settings) {
    const biases = (/** @type {number} */ count) =>
      Array.from({ length: count }, (_, at) => at + 1);
    const heads = [
      "",
      "f⁻",
      "f⁺",
      ...biases(Math.max(...boards.map(({ cells }) => cells))).map((b) => (b > 1 ? `${b}` : "b=1")),
    ];
    const rows = boards.map(({ name, cells }) => {
      const cell = (/** @type {number} */ b) => {
        const start = html("button", {
          class: "cell",
          type: "button",
          tabindex: b > 1 ? -1 : 0,
          "aria-label": `${name} at ${p}:${b}`,
        });
        start.onclick = () => {
          location.hash = link("play", {
            ...settings,
            board: settings.text ? "" : name,
            bias: `${p}:${b}`,
            p: "",
            time: "",
          });
        };
        return html("td", {}, start);
      };
      const bias = () => html("td", { class: "bias" });
      return html(
        "tr",
        {},
        html("th", { scope: "row" }, name),
        bias(),
        bias(),
        ...biases(cells).map(cell),
      );
    });
    const head = html("tr", {}, ...heads.map((text) => html("th", { scope: "col" }, text)));
    part("grid").replaceChildren(html("thead", {}, head), html("tbody", {}, ...rows));
    const key = [
      ...players.map(({ side, letter, title }) => [side, letter, `${title} wins`]),
      ["unknown", "?", "unknown: out of time"],
    ];
    part("grid-key").replaceChildren(
      ...key.map(([kind, letter, text]) =>
        html("li", {}, html("span", { class: `cell ${kind}` }, letter), text),
      ),
    );
    const [subject, ...rest] = heading.split(": ");
    say({ "grid-headline": subject, "grid-terms": rest.join(": "), "grid-note": meaning });
    return rows;
  }

  /**
   * @param {HTMLTableRowElement} line
   * @param {Shape} shape
   * @param {Row} row
   */
  #fill(line, { boards, p, players }, { row, winners, solving, lower = "", upper = "", report }) {
    line.querySelectorAll("button").forEach((cell, at) => {
      const [b, letter] = [at + 1, winners[at]];
      const winner = players.find((player) => player.letter === letter);
      const waiting = !winner && b <= solving;
      const kind = winner?.side ?? "unknown";
      cell.className = `cell ${waiting ? (b === solving ? "solving" : "") : kind}`;
      cell.textContent = waiting ? "" : letter;
      cell.title =
        cell.ariaLabel = `${boards[row].name} at ${p}:${b}: ${winner ? `${winner.title} wins` : waiting ? "not yet solved" : "unknown"}`;
    });
    [line.cells[1].textContent, line.cells[2].textContent] = [lower, upper];
    if (report) this.#reports.push(report);
    part("grid-downloads").hidden = !this.#reports.length;
  }
}
