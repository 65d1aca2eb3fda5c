// The Play view.

import { ask, Lane } from "./api.js";
import { Board, keyEntry, SIGNS } from "./board.js";
import { button, complain, downloads, html, part, say, typed } from "./dom.js";
import { Form, gameOf, link } from "./form.js";

/** @import { Choices, Settings, View } from "./form.js" */
/** @import { Drawing, Result } from "./board.js" */
/** @typedef {(number | null)[]} Steps An element, or null for the end of a turn. */
/**
 * @typedef {object} Position
 * @property {string} heading
 * @property {string[]} rules
 * @property {string} you
 * @property {{title: string, name: string, about: string | null}} opponent
 * @property {Drawing} board
 * @property {Steps} steps
 * @property {{headline: string, detail: string, needed: number, allowed: number, open_ended: boolean, result: Result | null, undo: number | null}} turn
 * @property {boolean} rateable
 * @property {string[]} notes
 */

/** @type {Record<string, Settings>} */
const PRESETS = {
  Sim: { board: "K6", family: "triangle", game: "avoider-avoider" },
  "The cycle game on K6": { board: "K6", family: "cycle", bias: "1:6" },
  "{w, x} and {y, z}": { text: "w x\ny z", bias: "1:2" },
  "Stay planar against trap": { board: "K12", family: "non-planar", bias: "1:2", opponent: "trap" },
};

/** After so many milliseconds, the page says that it is waiting. */
const PATIENCE = 250;

/** @param {string} moves Numbers between dots, with a dash for the end of a turn. */
function stepsOf(moves) {
  const words = moves.split(".").filter(Boolean);
  if (!words.every((word) => /^(\d{1,9}|-)$/.test(word)))
    throw new Error("The moves in this link are damaged.");
  return words.map((word) => (word === "-" ? null : Number(word)));
}

/** @implements {View} */
export class PlayView {
  /** @type {Settings} */
  #settings = {};
  /** @type {Position | undefined} */
  #position;
  /** @type {string | undefined} */
  #preset;
  /** The positions before and after this one. @type {{undo: Steps[], redo: Steps[]}} */
  #history = { undo: [], redo: [] };
  /** Picks made while the server was answering for an earlier one. @type {number[]} */
  #queued = [];
  #turnGoesOn = false;
  #moves = new Lane((busy) => (part("play").ariaBusy = String(busy)));
  #ratings = new Lane();
  #rate = typed("rate", HTMLInputElement);
  #board = new Board(
    (picks) => this.#move({ picks }),
    () => this.#showTools(),
  );

  /** @param {Choices} choices */
  constructor(choices) {
    this.form = new Form("play", choices, PRESETS);
    button("end-turn").onclick = () =>
      this.#move({ steps: [...(this.#position?.steps ?? []), null] });
    button("fill").onclick = () => this.#move({ fill: true });
    button("star").onclick = () =>
      this.#move({ picks: this.#board.freeAt(this.#board.chosen ?? -1) });
    button("restart").onclick = () => this.#move({ steps: [] });
    button("undo").onclick = () => this.#travel("undo", "redo");
    button("redo").onclick = () => this.#travel("redo", "undo");
    this.#rate.onchange = () => this.#showRatings();
    const figure = async (/** @type {string} */ format) =>
      (await ask("position/figure", { ...this.#request(), format })).figures[0];
    part("play-downloads").append(...downloads("position", figure));
    addEventListener("keydown", (event) => {
      const typing = event.target instanceof Element && event.target.closest("form");
      if (
        part("play").hidden ||
        typing ||
        !(event.ctrlKey || event.metaKey) ||
        event.key.toLowerCase() !== "z"
      )
        return;
      event.preventDefault();
      button(event.shiftKey ? "redo" : "undo").click();
    });
  }

  /** @param {Settings} given */
  open(given) {
    const settings = Object.keys(given).length ? given : PRESETS.Sim;
    const { against = "", opponent = "", moves = "", side, seed } = settings;
    const preset = this.form.show(settings);
    this.#board.chosen = undefined;
    part("status").dataset.result = "";
    say({ headline: "Setting up", detail: "", verdict: "" });
    this.#moves.run(
      async (signal) => {
        const request = {
          game: gameOf(settings),
          side,
          seed,
          opponent: against || opponent,
          steps: stepsOf(moves),
        };
        const position = await ask("position", request, signal);
        [this.#settings, this.#preset, this.#history] = [settings, preset, { undo: [], redo: [] }];
        this.#show(position);
      },
      (error) => {
        if (this.#position) this.#draw(this.#position);
        complain(error);
        part("play-form").closest("details")?.setAttribute("open", "");
        if (!this.#position)
          say({ headline: "No game yet", detail: "Choose one above, or mend the settings." });
      },
    );
  }

  close() {
    this.#queued = [];
    this.#moves.stop();
    this.#ratings.stop();
  }

  #request() {
    const { side, seed } = this.#settings;
    return {
      game: gameOf(this.#settings),
      side,
      seed,
      opponent: this.#position?.opponent.name,
      steps: this.#position?.steps,
    };
  }

  /** @param {{picks?: number[], steps?: Steps, fill?: boolean}} change */
  async #move(change) {
    const before = this.#position;
    if (!before) return;
    const { picks = [] } = change;
    if (this.#moves.busy && !this.#turnGoesOn) return;
    this.#board.chosen = undefined;
    // A lone pick shows at once, since the answer may take a while.
    const { drawing = before.board } = this.#board;
    if (picks.length === 1) {
      const owner = this.#settings.side || "avoider";
      const elements = drawing.elements.map((piece, e) =>
        e === picks[0] ? { ...piece, owner } : piece,
      );
      this.#board.drawing = { ...drawing, elements };
      this.#board.draw();
    }
    if (this.#moves.busy) {
      this.#queued.push(...picks);
      return;
    }
    this.#ratings.stop();
    this.#turnGoesOn = picks.length > 0 && picks.length < before.turn.allowed;
    const waiting = setTimeout(
      () => say({ headline: `${before.opponent.title} is thinking`, detail: "" }),
      PATIENCE,
    );
    await this.#moves.run(
      async (signal) => {
        const position = await ask("position", { ...this.#request(), ...change }, signal).finally(
          () => clearTimeout(waiting),
        );
        this.#history = { undo: [...this.#history.undo, before.steps], redo: [] };
        this.#show(position);
      },
      (error) => {
        this.#queued = [];
        this.#show(before);
        complain(error);
      },
    );
    this.#turnGoesOn = false;
    const queued = this.#queued.splice(0);
    if (queued.length && !this.#position?.turn.result) this.#move({ picks: queued });
  }

  /**
   * @param {"undo" | "redo"} way
   * @param {"undo" | "redo"} back
   */
  #travel(way, back) {
    const before = this.#position;
    if (!before || this.#moves.busy) return;
    // A game from a link has no history here, but the server knows where its last move began.
    const steps = this.#history[way].at(-1) ?? before.steps.slice(0, before.turn.undo ?? undefined);
    this.#moves.run(async (signal) => {
      const position = await ask("position", { ...this.#request(), steps }, signal);
      this.#history[way].pop();
      this.#history[back].push(before.steps);
      this.#show(position);
    });
  }

  /** @param {Position} position */
  #show(position) {
    const moves = position.steps.map((step) => step ?? "-").join(".");
    history.replaceState(
      null,
      "",
      link("play", { ...this.#settings, against: position.opponent.name, moves }),
    );
    this.#position = position;
    complain();
    this.#draw(position);
  }

  /** @param {Position} position */
  #draw(position) {
    const { board, turn, opponent, rateable } = position;
    const pressed = document.activeElement?.closest("#turn-tools button");
    this.#rate.disabled = !rateable;
    this.#rate.checked &&= rateable;
    say({
      "play-title": this.#preset ?? position.heading.split(":")[0],
      "play-rules": position.rules.join(" "),
      headline: turn.headline,
      detail: turn.detail,
      you: position.you,
      opponent: `${opponent.title}, played by “${opponent.name}”`,
      "opponent-about": opponent.about ? `It ${opponent.about.replaceAll("`", "")}.` : "",
      "play-notes": position.notes.join(" "),
      how: board.graph
        ? "Click an edge, or its two ends in turn. With the keyboard, move between vertices by the arrow keys and press Enter."
        : "Click an element, or move between them by the arrow keys and press Enter.",
    });
    part("status").dataset.result = turn.result ?? "";
    button("undo").disabled = !this.#history.undo.length && turn.undo === null;
    button("redo").disabled = !this.#history.redo.length;
    button("restart").disabled = turn.undo === null;
    Object.assign(this.#board, { drawing: board, open: !turn.result });
    if (turn.result) this.#board.chosen = undefined;
    this.#showRatings();
    if (pressed?.matches("[hidden], :disabled")) this.#board.focus();
  }

  #showTools() {
    if (!this.#position) return;
    const { turn, board, you, opponent } = this.#position;
    const { chosen, ratings } = this.#board;
    const ending = ratings.get(null);
    button("end-turn").hidden = !turn.open_ended;
    button("end-turn").disabled = turn.needed > 0;
    button("fill").hidden = turn.needed < 2;
    button("star").hidden = chosen === undefined || turn.allowed < 2;
    say({
      "end-turn": `End turn ${ending ? SIGNS[ending] : ""}`.trim(),
      star: `Pick the edges at ${board.places[chosen ?? 0]?.label}`,
    });
    const [own, other] =
      this.#settings.side === "enforcer" ? ["enforcer", "avoider"] : ["avoider", "enforcer"];
    const entries = [
      keyEntry(`mark ${own}`, `You (${you})`),
      keyEntry(`mark ${other}`, opponent.title),
    ];
    if (!turn.result)
      entries.push(keyEntry("mark completing", board.completing), keyEntry("halo", "last reply"));
    if (board.elements.some(({ completed }) => completed))
      entries.push(keyEntry("halo completed", "the completed set"));
    const meanings = {
      win: "you then win",
      loss: "you then lose",
      draw: "a draw",
      unknown: "unknown",
    };
    for (const result of new Set(ratings.values()))
      entries.push(html("li", {}, html("b", {}, SIGNS[result]), meanings[result]));
    part("key").replaceChildren(...entries);
  }

  #showRatings() {
    const rated = (/** @type {{step: number | null, result: Result}[]} */ moves, verdict = "") => {
      this.#board.ratings = new Map(moves.map(({ step, result }) => [step, result]));
      this.#board.draw();
      this.#showTools();
      say({ verdict });
    };
    const wanted = this.#rate.checked && this.#position && !this.#position.turn.result;
    this.#ratings.stop();
    rated(
      [],
      wanted ? "Searching…" : this.#rate.disabled ? "This board is too large to solve." : "",
    );
    if (!wanted) return;
    this.#ratings.run(
      async (signal) => {
        const { moves, verdict } = await ask("position/winners", this.#request(), signal);
        rated(moves, verdict);
      },
      (error) => {
        this.#rate.checked = false;
        rated([]);
        complain(error);
      },
    );
  }
}
