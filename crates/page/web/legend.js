// What the Play view says about its board: the key, the sets, and the position in words.

import { html, part, say } from "./dom.js";
import { keyEntry, SIGNS } from "./picture.js";
import { grouped } from "./words.js";

/** @import { Drawing, Piece, Result } from "./picture.js" */
/** @import { Position } from "./play.js" */

const MEANINGS = { win: "you then win", loss: "you then lose", draw: "a draw", unknown: "unknown" };
/** So many sets are shown unasked, and so many elements read out with a turn. */
const FEW = 12;

/** @param {Position} position */
export const otherSide = ({ side }) => (side === "avoider" ? "enforcer" : "avoider");

/**
 * @param {Position} position
 * @param {Map<number | null, Result>} ratings
 */
export function showKey(position, ratings) {
  const { turn, board, you, opponent, side } = position;
  const entries = [
    keyEntry(`mark ${side}`, `You (${you})`),
    keyEntry(`mark ${otherSide(position)}`, opponent.title),
    !turn.result && turn.action !== "pick" && keyEntry("halo offer", "on offer"),
    !turn.result && keyEntry("mark completing", board.completing),
    !turn.result && turn.action !== "keep" && keyEntry("halo", "last reply"),
    board.elements.some(({ completed }) => completed) &&
      keyEntry("halo completed", board.completed),
    ...[...new Set(ratings.values())].map((result) =>
      html("li", {}, html("b", {}, SIGNS[result]), MEANINGS[result]),
    ),
  ];
  part("key").replaceChildren(...entries.filter((entry) => entry !== false));
}

/**
 * @param {Drawing} board
 * @param {boolean} isNew Whether the game is, so that the person's choice to unfold them has lapsed.
 */
export function showSets({ sets, set_count: count, elements, places }, isNew) {
  const member = (/** @type {number} */ e) =>
    html("span", { class: elements[e].owner }, places[e].label);
  const chips = (sets ?? []).map((set) => html("span", { class: "set" }, ...set.map(member)));
  const more = (count ?? 0) - chips.length;
  part("sets-fold").hidden = !sets;
  if (isNew) part("sets-fold").toggleAttribute("open", chips.length <= FEW);
  say({ "sets-count": `The sets (${grouped(count ?? 0)})` });
  part("sets").replaceChildren(...chips, more > 0 ? `and ${grouped(more)} more` : "");
}

/**
 * Lists who owns what, and has a screen reader say what has just happened.
 * @param {Position} position
 */
export function showInWords(position) {
  const { board, turn, you, opponent, side } = position;
  const named = (/** @type {(piece: Piece) => boolean} */ fits) =>
    board.elements.filter(fits).map(({ name }) => name);
  const [offer, set] = [named((piece) => piece.offered), named((piece) => piece.completed)];
  const decisive = board.completed.replace(/^t/, "T");
  const lists = Object.entries({
    [`You (${you}) own`]: named(({ owner }) => owner === side),
    [`${opponent.title} owns`]: named(({ owner }) => owner === otherSide(position)),
    ...(offer.length ? { "On offer": offer } : {}),
    ...(set.length ? { [decisive]: set } : {}),
  });
  part("in-words").replaceChildren(
    ...lists.map(([title, names]) => html("li", {}, `${title}: ${names.join(", ") || "nothing"}`)),
  );
  const news = Object.entries({
    [`${opponent.title} took`]: named(
      (piece) => piece.latest && piece.owner === otherSide(position),
    ),
    "On offer:": turn.action === "keep" ? offer : [],
    [`${decisive}:`]: set,
  }).filter(([, names]) => names.length);
  const short = (/** @type {string[]} */ names) =>
    names.slice(0, FEW).join(", ") + (names.length > FEW ? ` and ${names.length - FEW} more` : "");
  say({ news: news.map(([title, names]) => `${title} ${short(names)}.`).join(" ") });
}
