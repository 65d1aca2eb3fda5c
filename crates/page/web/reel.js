// Shows a played game round by round. Its pictures are the routes' figures, just as they are saved.

import { ask, Lane } from "./api.js";
import { button, html, part, picture, say, typed } from "./dom.js";
import { downloads } from "./downloads.js";
import { captions } from "./readings.js";
import { grouped } from "./words.js";

/** @typedef {"graph" | "charts" | "witness"} Aspect */
/**
 * @typedef {object} Story
 * @property {string} story
 * @property {string} heading
 * @property {number} rounds
 * @property {number | null} decided
 * @property {string} verdict
 * @property {string} basis
 * @property {Aspect[]} views
 * @property {boolean} rateable
 * @property {string[]} [notes]
 */
/** @typedef {{story: string, view: Aspect, round: number}} Frame */

const ASPECTS = { graph: "The position", charts: "Charts", witness: "The witness" };
/** A whole game is played back in at most so many frames. */
const FRAMES = 120;

export class Reel {
  /** @type {Story | undefined} */
  story;
  /** @type {Aspect} */
  #aspect = "graph";
  /** The frame that is on the screen. @type {Frame | undefined} */
  #shown;
  /** @type {number | undefined} */
  #timer;
  #round = typed("round", HTMLInputElement);
  #typed = typed("round-number", HTMLInputElement);
  #frames = new Lane();

  /**
   * @param {(round: number, view: Aspect) => void} moved Called when the person goes elsewhere.
   * @param {(error: unknown) => void} failed
   */
  constructor(moved, failed) {
    this.moved = moved;
    this.failed = failed;
    const jump = (/** @type {number} */ round) => {
      this.#pause();
      if (!Number.isNaN(round)) this.#goTo(round);
    };
    for (const field of [this.#round, this.#typed]) field.oninput = () => jump(field.valueAsNumber);
    button("to-decided").onclick = () => jump(this.story?.decided ?? 0);
    button("autoplay").onclick = () =>
      this.#timer === undefined ? this.#playBack() : this.#pause();
  }

  /**
   * Shows a game: at this round and in this view if it has them, and otherwise at its end.
   * @param {Story} story
   * @param {{round?: string, view?: string}} wanted
   */
  load(story, { round = "", view }) {
    const { views, rounds, decided } = story;
    this.story = story;
    if (!views.length) return;
    this.#round.max = this.#typed.max = String(rounds);
    this.#round.value = /^\d+$/.test(round) ? round : this.#round.max;
    part("story").hidden = false;
    button("to-decided").hidden = decided === null || decided === rounds;
    part("story-views").hidden = views.length < 2;
    part("story-views").replaceChildren(
      ...views.map((aspect) => {
        const choice = html("button", { type: "button", value: aspect }, ASPECTS[aspect]);
        choice.onclick = () => {
          this.#turnTo(aspect);
          this.moved(this.#round.valueAsNumber, aspect);
        };
        return choice;
      }),
    );
    this.#turnTo(views.find((aspect) => aspect === view) ?? views[0]);
  }

  /** Stays where it is, until it is resumed. */
  halt() {
    this.#pause();
    this.#frames.stop();
  }

  resume() {
    if (this.story?.views.length) this.#showRound();
  }

  clear() {
    this.halt();
    this.story = this.#shown = undefined;
    part("story").hidden = true;
    part("figures").replaceChildren();
  }

  /** @param {Aspect} aspect */
  #turnTo(aspect) {
    this.#aspect = aspect;
    for (const choice of part("story-views").querySelectorAll("button"))
      choice.ariaPressed = String(choice.value === aspect);
    part("scrubber").hidden = aspect === "witness";
    this.#pause();
    this.#showRound();
  }

  /** @param {number} round */
  #goTo(round) {
    this.#round.valueAsNumber = round;
    this.#showRound();
    this.moved(this.#round.valueAsNumber, this.#aspect);
  }

  /** A request that is under way is left to finish, and is followed by one for the latest frame. */
  #showRound() {
    const { story = "", rounds = 0 } = this.story ?? {};
    const wanted = () => ({ story, view: this.#aspect, round: this.#round.valueAsNumber });
    say({ "round-text": `Round ${grouped(wanted().round)} of ${grouped(rounds)}` });
    this.#typed.value = this.#round.value;
    if (this.#frames.busy) return;
    this.#frames.run(async (signal) => {
      while (JSON.stringify(this.#shown) !== JSON.stringify(wanted())) {
        const frame = wanted();
        this.#paint(frame, await ask("story/figures", frame, signal));
      }
    }, this.failed);
  }

  /**
   * Changes only the pictures and their numbers: a button that is replaced loses its click.
   * @param {Frame} frame
   * @param {{figures: string[], readings: import("./readings.js").Readings | null}} answer
   */
  #paint(frame, { figures, readings }) {
    if (this.#shown?.view !== frame.view || part("figures").children.length !== figures.length) {
      part("figures").replaceChildren(...figures.map((_, at) => this.#mount(at, figures.length)));
    }
    this.#shown = frame;
    const texts = readings ? captions(readings, frame.round) : [];
    figures.forEach((text, at) => {
      const [holder, caption] = part("figures").children[at].children;
      holder.replaceChildren(picture(text));
      caption.replaceChildren(...texts.slice(at, at + 1));
    });
  }

  /**
   * The place for one of several figures.
   * @param {number} at
   * @param {number} count
   */
  #mount(at, count) {
    const name = () =>
      [this.#shown?.view, count > 1 ? at + 1 : [], "round", this.#shown?.round].flat().join("-");
    const render = async (/** @type {string} */ format) =>
      (await ask("story/figures", { ...this.#shown, format })).figures[at];
    const saving = html("div", { class: "downloads" }, ...downloads(name, render));
    return html("figure", {}, html("div"), html("div", { class: "reading" }), saving);
  }

  #playBack() {
    const rounds = this.story?.rounds ?? 0;
    const stride = Math.ceil(rounds / FRAMES);
    const advance = (/** @type {number} */ to) => {
      this.#goTo(to);
      if (to >= rounds) this.#pause();
    };
    this.#timer = setInterval(
      () => advance(this.#round.valueAsNumber + stride),
      rounds > 30 ? 120 : 600,
    );
    say({ autoplay: "Pause" });
    if (this.#round.valueAsNumber >= rounds) advance(0);
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = undefined;
    say({ autoplay: "Play" });
  }
}
