// The Play view.

import { link, remember } from "./address.js";
import { ask, Lane } from "./api.js";
import { Board } from "./board.js";
import { complain, messageOf, withdraw } from "./complaint.js";
import { button, html, part, say, showNotes } from "./dom.js";
import { downloads } from "./downloads.js";
import { Form, gameOf } from "./form.js";
import { otherSide, showInWords, showKey, showSets } from "./legend.js";
import { PLAY } from "./presets.js";
import { Ratings } from "./ratings.js";
import { TurnTools } from "./tools.js";
import { why } from "./why.js";
import { inPageTerms, sentence } from "./words.js";

/** @import { Settings, Way } from "./address.js" */
/** @import { Choices, View } from "./form.js" */
/** @import { Drawing, Result } from "./picture.js" */
/** @typedef {(number | null)[]} Steps An element, or null for the end of a turn. */
/** @typedef {{picks?: number[], steps?: Steps, fill?: boolean}} Change */
/**
 * @typedef {object} Turn
 * @property {string} headline
 * @property {string} detail
 * @property {"pick" | "offer" | "keep"} [action]
 * @property {number} needed
 * @property {number} allowed
 * @property {boolean} open_ended
 * @property {number} [round]
 * @property {number | null} [round_limit]
 * @property {Result | null} result
 * @property {number | null} undo
 */
/**
 * @typedef {object} Position
 * @property {string} heading
 * @property {string[]} rules
 * @property {string} side
 * @property {string} you
 * @property {{title: string, name: string, about: string | null}} opponent
 * @property {Drawing} board
 * @property {Steps} steps
 * @property {Turn} turn
 * @property {number[]} bias
 * @property {boolean} rateable
 * @property {boolean} scorable
 * @property {string[]} notes
 */

/** After so many milliseconds, the page says that it is waiting. */
const PATIENCE = 250;
const HOW = {
  edges:
    "Click an edge, or its two ends in turn. With the keyboard, move between vertices by the arrow keys and press Enter.",
  tiles: "Click an element, or move between them by the arrow keys and press Enter.",
};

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
  /**
   * The move whose answer is under way. If the turn goes on after it, further picks are queued.
   * @type {{goesOn: boolean, queued: number[]} | undefined}
   */
  #pending;
  /** The button that had the focus when it was disabled. @type {Element | null | undefined} */
  #pressed;
  #moves = new Lane((busy) => this.#showBusy(busy));
  #board = new Board(
    (picks) => this.#move({ picks }),
    () => this.#showControls(),
  );
  #tools = new TurnTools(this.#board, (change) => this.#move(change));
  #ratings = new Ratings(
    (ratings) => {
      this.#board.ratings = ratings;
      this.#board.draw();
      this.#showControls();
    },
    () => this.request(),
  );

  /** @param {Choices} choices */
  constructor(choices) {
    this.form = new Form("play", choices, PLAY);
    button("restart").onclick = () => this.#move({ steps: [] });
    button("undo").onclick = () =>
      this.#pending ? this.#takeBack() : this.#travel("undo", "redo");
    button("redo").onclick = () => this.#travel("redo", "undo");
    button("result-why").onclick = () => why.open({ game: this.request().game });
    this.#ratings.switch.onchange = () => this.#rate();
    const figure = async (/** @type {string} */ format) =>
      (await ask("position/figure", { ...this.request(), format })).figures[0];
    part("play-downloads").append(...downloads(() => "position", figure));
    addEventListener("keydown", (event) => {
      const isTyping = event.target instanceof Element && event.target.closest("form");
      const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
      if (part("play").hidden || why.isOpen || isTyping || !isUndo) return;
      event.preventDefault();
      button(event.shiftKey ? "redo" : "undo").click();
    });
  }

  /**
   * @param {Settings} given
   * @param {Way} way
   */
  open(given, way) {
    const settings = Object.keys(given).length ? given : PLAY.Sim;
    const { against = "", opponent = "", moves = "", side, seed } = settings;
    const preset = this.form.open(settings, way);
    this.#board.chosen = undefined;
    part("status").dataset.result = "";
    say({ headline: "Setting up", detail: "", news: "" });
    this.#moves.run(
      async (signal) => {
        const request = { game: gameOf(settings), side, seed, opponent: against || opponent };
        const position = await ask("position", { ...request, steps: stepsOf(moves) }, signal);
        const isSame = way === "return" && `${position.steps}` === `${this.#position?.steps}`;
        if (!isSame) this.#history = { undo: [], redo: [] };
        [this.#settings, this.#preset] = [settings, preset];
        this.#show(position, true);
      },
      (error) => {
        // The game before is not the one that the address names.
        this.#position = this.#board.drawing = undefined;
        part("play").classList.add("empty");
        say({
          "play-title": "Play",
          "play-rules": "",
          headline: "No game",
          detail: sentence(messageOf(error).replace(/^\w+: /, "")),
        });
        button("result-why").hidden = true;
        part("play-form").closest("details")?.setAttribute("open", "");
        this.form.complain(error);
      },
    );
  }

  close() {
    this.#pending = undefined;
    this.#moves.stop();
    this.#ratings.clear();
  }

  /** The game and the position that are shown, as the routes take them. */
  request() {
    const { side, seed } = this.#settings;
    const { opponent, steps } = this.#position ?? {};
    return { game: gameOf(this.#settings), side, seed, opponent: opponent?.name, steps };
  }

  /**
   * Shows a lone pick at once, since the answer may take a while.
   * @param {Position} position
   * @param {number} pick
   */
  #anticipate({ board, side, turn }, pick) {
    const { drawing = board } = this.#board;
    const change = turn.action === "offer" ? { offered: true } : { owner: side, offered: false };
    const piece = { ...drawing.elements[pick], ...change, pickable: false };
    this.#board.drawing = { ...drawing, elements: drawing.elements.with(pick, piece) };
  }

  /** @param {Change} change */
  async #move(change) {
    const before = this.#position;
    if (!before) return;
    const { picks = [] } = change;
    const isWithdrawn = (/** @type {number} */ e) =>
      before.turn.action === "offer" && this.#board.drawing?.elements[e].offered;
    if (picks.some(isWithdrawn)) {
      const at = before.steps.lastIndexOf(picks[0]);
      if (!this.#pending) this.#move({ steps: before.steps.filter((_, other) => other !== at) });
      return;
    }
    this.#board.chosen = undefined;
    if (picks.length === 1) this.#anticipate(before, picks[0]);
    this.#ratings.clear();
    if (this.#pending) {
      this.#pending.queued.push(...picks);
      return;
    }
    /** @type {number[]} */
    const queued = [];
    const pending = { goesOn: picks.length > 0 && picks.length < before.turn.allowed, queued };
    this.#pending = pending;
    setTimeout(() => {
      if (this.#pending !== pending || pending.goesOn) return;
      say({ headline: `${before.opponent.title} is thinking`, detail: "", news: "" });
    }, PATIENCE);
    const request = { ...this.request(), ...change, rated: this.#ratings.switch.checked };
    await this.#moves.run(
      async (signal) => {
        const position = await ask("position", request, signal);
        this.#history = { undo: [...this.#history.undo, before.steps], redo: [] };
        this.#show(position);
      },
      (error) => {
        this.#takeBack();
        complain(error);
      },
    );
    if (this.#pending !== pending) return;
    this.#pending = undefined;
    if (queued.length && !this.#position?.turn.result) this.#move({ picks: queued });
  }

  /** Drops the move whose answer is under way. */
  #takeBack() {
    this.#pending = undefined;
    this.#moves.stop();
    if (this.#position) this.#draw(this.#position);
  }

  /**
   * @param {"undo" | "redo"} way
   * @param {"undo" | "redo"} back
   */
  #travel(way, back) {
    const before = this.#position;
    if (!before) return;
    // A game from a link has no history here, but the routes know where its last move began.
    const steps = this.#history[way].at(-1) ?? before.steps.slice(0, before.turn.undo ?? undefined);
    this.#moves.run(async (signal) => {
      const position = await ask("position", { ...this.request(), steps }, signal);
      this.#history[way].pop();
      this.#history[back].push(before.steps);
      this.#show(position);
    });
  }

  /** @param {Position} position */
  #show(position, isNewGame = false) {
    const moves = position.steps.map((step) => step ?? "-").join(".");
    remember("play", { ...this.#settings, against: position.opponent.name, moves });
    this.#position = position;
    withdraw();
    this.#draw(position, isNewGame);
  }

  /** @param {Position} position */
  #draw(position, isNewGame = false) {
    const { board, turn, opponent, rateable, side } = position;
    const round = turn.round_limit ? `Round ${turn.round} of ${turn.round_limit}. ` : "";
    this.#ratings.switch.disabled = !rateable;
    this.#ratings.switch.checked &&= rateable;
    say({
      "play-title": this.#preset ?? position.heading.split(": ")[0],
      "play-rules": position.rules.join(" "),
      headline: turn.headline,
      detail: round + turn.detail,
      you: position.you,
      opponent: `${opponent.title}, played by “${opponent.name}”`,
      "opponent-about": opponent.about ? `It ${inPageTerms(opponent.about)}.` : "",
      how: board.graph ? HOW.edges : HOW.tiles,
    });
    part("play").classList.remove("empty");
    this.#showBiases(position);
    showNotes("play-notes", position.notes);
    part("status").dataset.result = turn.result ?? "";
    this.#board.drawing = board;
    this.#board.owners = { [side]: "you", [otherSide(position)]: opponent.title };
    this.#board.element.dataset.action = turn.action ?? "";
    if (turn.result) this.#board.chosen = undefined;
    showSets(board, isNewGame);
    showInWords(position);
    this.#rate();
  }

  /** @param {Position} position */
  #showBiases({ bias: [p, q] }) {
    const near = [
      [1, 1],
      [1, 2],
      [2, 2],
      [p, q - 1],
      [p, q],
      [p, q + 1],
    ].filter(([, b]) => b > 0);
    const biases = new Set(
      near.sort(([a, b], [c, d]) => a - c || b - d).map((pair) => pair.join(":")),
    );
    if (part("play-biases").dataset.game === JSON.stringify(this.#settings)) return;
    part("play-biases").dataset.game = JSON.stringify(this.#settings);
    const chip = (/** @type {string} */ bias) => {
      const href = link("play", { ...this.#settings, bias, moves: "", against: "" });
      return html("a", { href, "aria-current": bias === `${p}:${q}` }, bias);
    };
    part("play-biases").replaceChildren("Bias", ...[...biases].map(chip));
  }

  #rate() {
    this.#ratings.clear();
    const isShown = this.#position?.board === this.#board.drawing;
    if (!this.#ratings.switch.checked || !isShown || this.#position?.turn.result) return;
    this.#ratings.search(this.request());
  }

  /** @param {boolean} busy */
  #showBusy(busy) {
    if (busy) this.#pressed = document.activeElement?.closest(".tools button");
    part("play").ariaBusy = String(busy);
    this.#showControls();
    const pressed = this.#pressed;
    if (busy || !(pressed instanceof HTMLButtonElement)) return;
    this.#pressed = undefined;
    if (![document.body, pressed].some((one) => one === document.activeElement)) return;
    if (pressed.isConnected && !pressed.hidden && !pressed.disabled) pressed.focus();
    else if (part("offer").querySelector("button")) part("offer").querySelector("button")?.focus();
    else this.#board.focus();
  }

  /** While an answer is under way, whatever cannot act is disabled. */
  #showControls() {
    if (!this.#position) return;
    const { turn } = this.#position;
    const { busy } = this.#moves;
    const { undo, redo } = this.#history;
    this.#board.open = !turn.result && (!busy || Boolean(this.#pending?.goesOn));
    button("undo").disabled = busy ? !this.#pending : !undo.length && turn.undo === null;
    button("result-why").hidden = busy || !turn.result || !this.#position.rateable;
    part("questions").hidden = !this.#position.rateable || Boolean(turn.result);
    button("score-ask").hidden = !this.#position.scorable;
    button("redo").disabled = busy || !redo.length;
    button("restart").disabled = busy || turn.undo === null;
    this.#tools.show(this.#position, busy);
    showKey(this.#position, this.#board.ratings);
  }
}
