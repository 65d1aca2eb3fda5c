// Opens the view that the address bar names.

import { ask } from "./api.js";
import { button, complain, html, part } from "./dom.js";
import { PlayView } from "./play.js";
import { ThresholdsView } from "./thresholds.js";
import { WatchView } from "./watch.js";

/** @param {import("./form.js").Choices} choices */
function start(choices) {
  part("families").append(
    ...choices.families.map(({ name, about }) => html("option", { value: name }, about)),
  );
  /** @type {Map<string, import("./form.js").View>} */
  const views = new Map();
  views
    .set("play", new PlayView(choices))
    .set("watch", new WatchView(choices))
    .set("thresholds", new ThresholdsView(choices));

  const tabs = [...document.querySelectorAll("nav a")];
  /** @param {string} address */
  const parse = (address) => {
    const [, name = "", query = ""] = address.match(/#(\w*)\??(.*)$/) ?? [];
    return { name: views.has(name) ? name : "play", query };
  };
  const route = () => {
    const { name, query } = parse(location.hash);
    complain();
    [...views].forEach(([other, view], at) => {
      view.close();
      part(other).hidden = other !== name;
      tabs[at].ariaCurrent = other === name ? "page" : null;
    });
    views.get(name)?.open(Object.fromEntries(new URLSearchParams(query)));
  };
  for (const tab of tabs) {
    tab.addEventListener("click", (event) => tab.ariaCurrent && event.preventDefault());
  }
  addEventListener("hashchange", ({ oldURL }) => {
    // A tab leads back to what its view last showed.
    const { name, query } = parse(oldURL);
    if (oldURL) tabs[[...views.keys()].indexOf(name)].setAttribute("href", `#${name}?${query}`);
    route();
  });
  route();
}

button("error-close").onclick = () => complain();
ask("choices").then(start).catch(complain);
