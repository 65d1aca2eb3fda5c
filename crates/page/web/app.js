// Opens the view that the address bar names.

import { ask } from "./api.js";
import { CheckView } from "./check.js";
import { complain, withdraw } from "./complaint.js";
import { button, html, part } from "./dom.js";
import { SUBMITTED } from "./form.js";
import { PlayView } from "./play.js";
import { ThresholdsView } from "./thresholds.js";
import { WatchView } from "./watch.js";

/** @import { Choices, View, Way } from "./form.js" */

/** @param {Choices} choices */
function start(choices) {
  for (const list of /** @type {const} */ (["boards", "families"])) {
    part(list).append(
      ...choices[list].map(({ name, about }) => html("option", { value: name }, about)),
    );
  }
  /** @type {Map<string, View>} */
  const views = new Map();
  views
    .set("play", new PlayView(choices))
    .set("watch", new WatchView(choices))
    .set("thresholds", new ThresholdsView(choices))
    .set("check", new CheckView());
  /** The query that each view was left at. @type {Map<string, string>} */
  const left = new Map();

  const tabs = [...document.querySelectorAll("nav a")];
  /** @param {string} address */
  const parse = (address) => {
    const [, name = "", query = ""] = address.match(/#(\w*)\??(.*)$/) ?? [];
    return { name: views.has(name) ? name : "play", query };
  };
  /** @param {Way} [way] */
  const route = (way) => {
    const { name, query } = parse(location.hash);
    withdraw();
    [...views].forEach(([other, view], at) => {
      view.close();
      part(other).hidden = other !== name;
      tabs[at].ariaCurrent = other === name ? "page" : null;
      if (left.has(other)) tabs[at].setAttribute("href", `#${other}?${left.get(other)}`);
    });
    const settings = Object.fromEntries(new URLSearchParams(query));
    views.get(name)?.open(settings, way ?? (left.get(name) === query ? "return" : "link"));
  };
  for (const tab of tabs) {
    tab.addEventListener("click", (event) => tab.ariaCurrent && event.preventDefault());
  }
  addEventListener("hashchange", ({ oldURL }) => {
    const { name, query } = parse(oldURL);
    left.set(name, query);
    route();
  });
  addEventListener(SUBMITTED, () => route("form"));
  route();
}

button("error-close").onclick = withdraw;
ask("choices").then(start).catch(complain);
