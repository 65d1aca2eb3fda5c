// The Manual view: the lists that the routes have.

import { html, part } from "./dom.js";
import { sentence } from "./words.js";

/** @import { Choices, View } from "./form.js" */

/** @implements {View} */
export class ManualView {
  /** @param {Choices} choices */
  constructor(choices) {
    for (const list of /** @type {const} */ (["avoider", "enforcer", "families", "boards"])) {
      for (const { name, about } of choices[list]) {
        part(`manual-${list}`).append(html("dt", {}, name), html("dd", {}, sentence(about)));
      }
    }
  }

  open() {}

  close() {}
}
