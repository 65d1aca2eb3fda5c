// The numbers in the charts of the Watch view, at one round.

import { html } from "./dom.js";
import { grouped } from "./words.js";

/**
 * @typedef {object} Readings
 * @property {number[][]} made Each size, and the components of it that have been made.
 * @property {number[][]} bounds Some sizes, each with its bound.
 * @property {number} stage
 * @property {number} isolated
 * @property {number | null} squares S/n, if the game is audited.
 */

/** @param {Readings} readings */
function components({ made, bounds }) {
  const [counts, most] = [made, bounds].map((pairs) => new Map(pairs.map(([k, v]) => [k, v])));
  const sizes = [...new Set([...counts.keys(), ...most.keys()])].sort((a, b) => a - b);
  const rows = {
    Size: sizes.map(grouped),
    Made: sizes.map((size) => grouped(counts.get(size) ?? 0)),
    Bound: sizes.map(
      (size) => most.get(size)?.toLocaleString("en", { maximumSignificantDigits: 4 }) ?? "",
    ),
  };
  const lines = Object.entries(rows).map(([name, cells]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, name),
      ...cells.map((cell) => html("td", {}, cell)),
    ),
  );
  return html("table", {}, ...lines);
}

/**
 * What stands below each chart.
 * @param {Readings} readings
 * @param {number} round
 */
export const captions = (readings, round) => [
  components(readings),
  `Stage after round ${grouped(round)}: ${grouped(readings.stage)}`,
  `Isolated after round ${grouped(round)}: ${grouped(readings.isolated)}`,
  `S, the sum of the squared sizes of the components, is now ${readings.squares?.toFixed(4)}n`,
];
