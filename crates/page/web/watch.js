// The Watch view: it gets a game from two strategies or from a record.

import { go, link, remember } from "./address.js";
import { ask, Lane, lines } from "./api.js";
import { complainAt, messageOf } from "./complaint.js";
import { button, onFile, part, say, showNotes, typed } from "./dom.js";
import { regainFocus } from "./focus.js";
import { Form, gameOf } from "./form.js";
import { WATCH } from "./presets.js";
import { Reel } from "./reel.js";
import { why } from "./why.js";
import { grouped } from "./words.js";

/** @import { Settings, Way } from "./address.js" */
/** @import { Choices, View } from "./form.js" */
/** @import { Story } from "./reel.js" */

/** @implements {View} */
export class WatchView {
  /** @type {Settings} */
  #settings = {};
  /** @type {File | undefined} */
  #record;
  /** Whether the person has stopped the game of these settings. */
  #isStopped = false;
  #progress = typed("watch-progress", HTMLProgressElement);
  #reel = new Reel(
    (round, view) => remember("watch", { ...this.#settings, round: String(round), view }),
    (error) => this.#fail(error),
  );
  #games = new Lane((busy) => {
    part("watch").ariaBusy = String(busy);
    part("watch-running").hidden = !busy;
  });

  /** @param {Choices} choices */
  constructor(choices) {
    this.form = new Form("watch", choices, WATCH);
    onFile("record", (record) => this.take(record));
    button("story-why").onclick = () => why.open({ game: gameOf(this.#settings) });
    button("watch-stop").onclick = () => {
      this.#games.stop();
      this.#empty("Stopped", "The game was not played to its end.");
      this.#isStopped = true;
      regainFocus();
    };
  }

  /** @param {File} record */
  take(record) {
    this.#record = record;
    go(link("watch", { record: record.name }), "form");
    part("story-verdict").scrollIntoView({ block: "center" });
  }

  /**
   * @param {Settings} given
   * @param {Way} way
   */
  open(given, way) {
    if (way === "return" && (this.#reel.story || this.#isStopped)) return this.#reel.resume();
    this.#isStopped = false;
    const settings = Object.keys(given).length ? given : Object.values(WATCH)[0];
    const record = this.#record;
    this.#settings = settings;
    this.form.open(settings, settings.record ? "form" : way);
    this.#games.stop();
    if (!settings.record) {
      this.#load("Playing", (signal) => this.#play(settings, signal));
    } else if (record?.name === settings.record) {
      this.#load("Checking the record", (signal) => ask("story/record", record, signal));
    } else {
      this.#empty("No game to show", `A link cannot hold a record; open ${settings.record} again.`);
    }
  }

  close() {
    this.#games.stop();
    this.#reel.halt();
  }

  /**
   * @param {string} headline
   * @param {string} detail
   */
  #empty(headline, detail = "") {
    this.#reel.clear();
    button("story-why").hidden = true;
    say({ "story-verdict": headline, "story-basis": detail });
    showNotes("story-notes", []);
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#empty("No game to show");
    if (this.#settings.record) complainAt(part("record"), messageOf(error));
    else this.form.complain(error);
  }

  /**
   * @param {Settings} settings
   * @param {AbortSignal} signal
   * @returns {Promise<Story>}
   */
  async #play(settings, signal) {
    const { avoider, enforcer, seed, seconds } = settings;
    const request = { game: gameOf(settings), avoider, enforcer, seed, seconds };
    let last;
    for await (last of lines("story/progress", request, signal, ({ story }) => story)) {
      if (last.story) continue;
      const { round, most_rounds: most } = last;
      this.#progress.value = round / (most || 1);
      say({ "watch-round": `Round ${grouped(round)} of at most ${grouped(most)}` });
    }
    return last;
  }

  /**
   * @param {string} doing
   * @param {(signal: AbortSignal) => Promise<Story>} get
   */
  #load(doing, get) {
    const { record, round, view } = this.#settings;
    this.#empty(doing);
    this.#progress.removeAttribute("value");
    say({ "watch-round": "" });
    this.#games.run(
      async (signal) => {
        const story = await get(signal);
        const about = [
          `${record ? `${record}: ` : ""}${story.heading}.`,
          story.basis,
          story.views.length ? "" : "It is too large to draw.",
        ];
        say({ "story-verdict": story.verdict, "story-basis": about.join(" ").trim() });
        showNotes("story-notes", story.notes ?? []);
        button("story-why").hidden = Boolean(record) || !story.rateable;
        this.#reel.load(story, { round, view });
      },
      (error) => this.#fail(error),
    );
  }
}
