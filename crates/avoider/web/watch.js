// The Watch view. Its pictures are the server's figures, just as they are saved.

import { ask, Lane } from "./api.js";
import { button, complain, downloads, html, part, say, typed } from "./dom.js";
import { Form, gameOf, link } from "./form.js";

/** @import { Choices, Settings, View } from "./form.js" */
/** @typedef {"graph" | "charts" | "witness"} Aspect */
/** @typedef {{story: string, heading: string, rounds: number, verdict: string, basis: string, views: Aspect[]}} Story */

/** @type {Record<string, Settings>} */
const PRESETS = {
  "A forest grows": {
    board: "K150",
    family: "two-cycles",
    bias: "0.8n",
    avoider: "forest",
    enforcer: "starve",
  },
  "K1000000 at 2n": {
    board: "K1000000",
    family: "two-cycles",
    bias: "2n",
    avoider: "forest",
    enforcer: "starve",
  },
  "Theorem 1.1": {
    board: "K1000000",
    family: "two-cycles",
    bias: "200 n ln n",
    avoider: "forest",
    enforcer: "starve",
  },
  "Planarity against trap": {
    board: "K60",
    family: "non-planar",
    bias: "0.5n",
    avoider: "planar",
    enforcer: "trap",
  },
  "Sim, played perfectly": {
    board: "K6",
    family: "triangle",
    game: "avoider-avoider",
    avoider: "perfect",
    enforcer: "perfect",
  },
};
const ASPECTS = { graph: "The position", charts: "Charts", witness: "The witness" };
/** A whole game is played back in at most so many frames. */
const FRAMES = 120;

/** @implements {View} */
export class WatchView {
  /** @type {Story | undefined} */
  #story;
  /** @type {File | undefined} */
  #record;
  /** @type {Aspect} */
  #aspect = "graph";
  /** @type {number | undefined} */
  #timer;
  #round = typed("round", HTMLInputElement);
  #frames = new Lane();
  #games = new Lane((busy) => {
    part("watch").ariaBusy = String(busy);
    button("watch-stop").hidden = !busy;
  });

  /** @param {Choices} choices */
  constructor(choices) {
    this.form = new Form("watch", choices, PRESETS);
    const file = typed("record", HTMLInputElement);
    file.onchange = () => {
      const [record] = file.files ?? [];
      if (record) {
        this.#record = record;
        history.pushState(null, "", link("watch", { record: record.name }));
        this.open({ record: record.name });
      }
      file.value = "";
    };
    this.#round.oninput = () => {
      this.#pause();
      this.#showRound();
    };
    button("autoplay").onclick = () =>
      this.#timer === undefined ? this.#playBack() : this.#pause();
    button("watch-stop").onclick = () => {
      this.#games.stop();
      say({ "story-verdict": "Stopped", "story-basis": "" });
    };
  }

  /** @param {Settings} given */
  open(given) {
    const settings = Object.keys(given).length ? given : Object.values(PRESETS)[0];
    const { avoider, enforcer, seed } = settings;
    this.form.show(settings);
    if (!settings.record) {
      this.#load("story", { game: gameOf(settings), avoider, enforcer, seed }, "");
    } else if (this.#record?.name === settings.record) {
      this.#load("story/record", this.#record, `${settings.record}: `);
    } else {
      part("story").hidden = true;
      say({
        "story-verdict": "No game to show",
        "story-basis": `A link cannot hold a record; open ${settings.record} again.`,
      });
    }
  }

  close() {
    this.#pause();
    this.#games.stop();
    this.#frames.stop();
  }

  /**
   * @param {string} route
   * @param {object} body
   * @param {string} source
   */
  #load(route, body, source) {
    this.close();
    part("story").hidden = true;
    say({ "story-verdict": source ? "Checking the record" : "Playing", "story-basis": "" });
    this.#games.run(
      async (signal) => {
        /** @type {Story} */
        const story = await ask(route, body, signal);
        this.#story = story;
        complain();
        say({
          "story-verdict": story.verdict,
          "story-basis": `${source}${story.heading}. ${story.basis}`,
        });
        this.#round.max = String(story.rounds);
        this.#round.value = this.#round.max;
        part("figures").replaceChildren();
        part("story").hidden = !story.views.length;
        part("story-views").replaceChildren(
          ...story.views.map((aspect) => {
            const choice = html("button", { type: "button", value: aspect }, ASPECTS[aspect]);
            choice.onclick = () => this.#turnTo(aspect);
            return choice;
          }),
        );
        if (story.views.length) this.#turnTo(story.views[0]);
      },
      (error) => {
        say({ "story-verdict": "No game to show", "story-basis": "" });
        complain(error);
      },
    );
  }

  /** @param {Aspect} aspect */
  #turnTo(aspect) {
    this.#aspect = aspect;
    for (const choice of part("story-views").querySelectorAll("button"))
      choice.ariaPressed = String(choice.value === aspect);
    part("story-views").hidden = part("story-views").children.length < 2;
    part("scrubber").hidden = aspect === "witness";
    this.#pause();
    this.#frames.stop();
    this.#showRound();
  }

  /** A request that is under way is left to finish, and is followed by one for the latest round. */
  #showRound() {
    const round = () => this.#round.valueAsNumber;
    say({
      "round-text": `Round ${round().toLocaleString("en")} of ${this.#story?.rounds.toLocaleString("en")}`,
    });
    if (this.#frames.busy) return;
    this.#frames.run(async (signal) => {
      for (let shown = -1; shown !== round(); ) {
        shown = round();
        const frame = { story: this.#story?.story, view: this.#aspect, round: shown };
        /** @type {{figures: string[]}} */
        const { figures } = await ask("story/figures", frame, signal);
        part("figures").replaceChildren(
          ...figures.map((text, at) => {
            const picture = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
            const render = async (/** @type {string} */ format) =>
              (await ask("story/figures", { ...frame, format })).figures[at];
            const name = [frame.view, figures.length > 1 ? at + 1 : [], "round", frame.round]
              .flat()
              .join("-");
            return html(
              "figure",
              {},
              picture,
              html("div", { class: "downloads" }, ...downloads(name, render)),
            );
          }),
        );
      }
    });
  }

  #playBack() {
    const rounds = this.#story?.rounds ?? 0;
    const stride = Math.ceil(rounds / FRAMES);
    const advance = (/** @type {number} */ to) => {
      this.#round.valueAsNumber = to;
      this.#showRound();
      if (to >= rounds) this.#pause();
    };
    this.#timer = setInterval(
      () => advance(this.#round.valueAsNumber + stride),
      rounds > 30 ? 100 : 600,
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
