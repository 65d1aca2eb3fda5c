// Opens the view that the address bar names.

import { follow, parse } from "./address.js";
import { ask } from "./api.js";
import { CheckView } from "./check.js";
import { messageOf, withdraw } from "./complaint.js";
import { button, html, part, showLoading } from "./dom.js";
import { regainFocus } from "./focus.js";
import { Guide } from "./guide.js";
import { ManualView } from "./manual.js";
import { PlayView } from "./play.js";
import { ThresholdsView } from "./thresholds.js";
import { WatchView } from "./watch.js";
import { why } from "./why.js";

/** @import { Way } from "./address.js" */
/** @import { Choices, View } from "./form.js" */

/** @param {Choices} choices */
function start(choices) {
  for (const list of /** @type {const} */ (["boards", "families"])) {
    part(list).append(
      ...choices[list].map(({ name, about }) => html("option", { value: name }, about)),
    );
  }
  const [guide, watch, check] = [new Guide(), new WatchView(choices), new CheckView()];
  /** In the order of their tabs. @type {Map<string, View>} */
  const views = new Map();
  views
    .set("start", guide)
    .set("play", new PlayView(choices))
    .set("watch", watch)
    .set("thresholds", new ThresholdsView(choices))
    .set("check", check)
    .set("manual", new ManualView(choices));
  /** The query that each view was left at. @type {Map<string, string>} */
  const left = new Map();

  const tabs = [...document.querySelectorAll("nav a")];
  /** @param {Way} [way] */
  const route = (way) => {
    const { name: asked, query, settings } = parse(location.hash);
    const name = views.has(asked) ? asked : "start";
    why.close();
    withdraw();
    [...views].forEach(([other, view], at) => {
      view.close();
      part(other).hidden = other !== name;
      tabs[at].ariaCurrent = other === name ? "page" : null;
      if (left.has(other)) tabs[at].setAttribute("href", `#${other}?${left.get(other)}`);
    });
    guide.showLesson(name, settings);
    views.get(name)?.open(settings, way ?? (left.get(name) === query ? "return" : "link"));
  };
  for (const tab of tabs) {
    tab.addEventListener("click", (event) => tab.ariaCurrent && event.preventDefault());
  }
  follow((before, way) => {
    const { name, query } = parse(before);
    left.set(name, query);
    route(way);
    regainFocus();
  });
  why.check = (file) => check.take(file);
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    (part("watch").hidden ? check : watch).take(file);
  });
  showLoading("");
  route();
}

button("error-close").onclick = () => {
  withdraw();
  regainFocus();
};
ask("choices")
  .then(start)
  .catch((error) => showLoading(messageOf(error), true));
