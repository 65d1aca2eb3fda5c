// The shapes of a position, as the routes describe it.

import { html, svg } from "./dom.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {label: string}} Place */
/**
 * @typedef {object} Piece An element of the board.
 * @property {string} name
 * @property {number[] | null} ends
 * @property {string | null} owner
 * @property {boolean} offered
 * @property {boolean} pickable
 * @property {boolean} completing
 * @property {boolean} completed
 * @property {boolean} latest
 */
/**
 * @typedef {object} Drawing
 * @property {number[]} size
 * @property {number[]} reach
 * @property {boolean} graph Whether the elements are edges. Otherwise they are tiles.
 * @property {"box" | "disc" | "hexagon"} tile
 * @property {number[][]} links The edges between tiles that are vertices.
 * @property {number[][][]} shores Lines along the sides that a path has to join.
 * @property {number[][][]} other_shores The same for a path that blocks them all.
 * @property {Place[]} places
 * @property {Piece[]} elements
 * @property {number[][] | null} sets
 * @property {number | null} set_count
 * @property {string} completing
 * @property {string} completed What the elements that glow at the end are.
 */
/** @typedef {"win" | "loss" | "draw" | "unknown"} Result */

export const SIGNS = { win: "✓", loss: "✕", draw: "=", unknown: "?" };
/** Where along its edge a sign may stand, the better places first. */
const SHARES = [0.42, 0.58, 0.27, 0.73, 0.17, 0.83];
const STONE = 18;

/** @param {Piece} piece */
function look({ owner, offered, completing, latest, completed }) {
  const traits = Object.entries({ offered, completing: completing && !owner, latest, completed });
  return ["mark", owner ?? "free", ...traits.flatMap(([name, has]) => (has ? name : []))].join(" ");
}

/** @param {Piece} piece */
function halos({ completed, offered, latest }) {
  if (completed) return ["halo completed"];
  if (offered) return ["halo offer"];
  return latest ? ["halo"] : [];
}

/**
 * @param {Drawing} drawing
 * @param {number} edge
 */
export const endsOf = ({ elements, places }, edge) =>
  (elements[edge].ends ?? []).map((v) => places[v]);

/**
 * @param {Point[]} ends
 * @param {string} kind
 */
export const line = ([from, to], kind) =>
  svg("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y, class: kind });

/**
 * The edges of a graph, with their halos below them.
 * @param {Drawing} drawing
 */
export function edges(drawing) {
  const { elements } = drawing;
  const height = (/** @type {Piece} */ { owner, offered }) =>
    offered ? 3 : owner === "avoider" ? 2 : owner ? 1 : 0;
  const order = [...elements.keys()].sort((a, b) => height(elements[a]) - height(elements[b]));
  const below = order.flatMap((e) => halos(elements[e]).map((k) => line(endsOf(drawing, e), k)));
  const marks = order.map((e) => {
    const mark = line(endsOf(drawing, e), look(elements[e]));
    mark.dataset.name = elements[e].name;
    return mark;
  });
  return [...below, ...marks];
}

/**
 * What lies below the tiles.
 * @param {Drawing} drawing
 */
export function ground({ links, shores, other_shores, places }) {
  const link = (/** @type {number[]} */ [u, v]) => line([places[u], places[v]], "link");
  const shore = (/** @type {string} */ side) => (/** @type {number[][]} */ points) =>
    svg("polyline", { class: `shore ${side}`, points: points.join(" ") });
  return [
    ...links.map(link),
    ...other_shores.map(shore("enforcer")),
    ...shores.map(shore("avoider")),
  ];
}

/** @param {Drawing} drawing */
export const vertex = ({ reach: [r] }) => [
  svg("circle", { r: r + 5, class: "target" }),
  svg("circle", { r, class: "vertex" }),
];

/**
 * @param {Drawing} drawing
 * @param {Piece} piece
 */
export function tile({ tile, reach: [w, h] }, piece) {
  const shape = (/** @type {string} */ kind, grown = 0) => {
    if (tile !== "box") return svg("circle", { r: STONE + grown, class: kind });
    const [x, y] = [w + grown, h + grown];
    return svg("rect", { x: -x, y: -y, width: 2 * x, height: 2 * y, rx: 8, class: kind });
  };
  const corners = [0, -h, w, -h / 2, w, h / 2, 0, h, -w, h / 2, -w, -h / 2].join(" ");
  return [
    ...(tile === "hexagon" ? [svg("polygon", { class: "hexagon", points: corners })] : []),
    ...halos(piece).map((kind) => shape(kind)),
    shape("target", 4),
    shape(look(piece)),
  ];
}

/**
 * A sign for each rated move, on its edge where no other sign is near.
 * @param {Drawing} drawing
 * @param {Map<number | null, Result>} ratings
 */
export function signs(drawing, ratings) {
  const { graph, places, reach, tile } = drawing;
  /** @type {Point[]} */
  const taken = [...places];
  const room = (/** @type {Point} */ { x, y }) =>
    Math.min(26, ...taken.map((at) => Math.hypot(at.x - x, at.y - y)));
  const onEdge = (/** @type {Point[]} */ [from, to]) =>
    SHARES.map((share) => ({
      x: from.x + share * (to.x - from.x),
      y: from.y + share * (to.y - from.y),
    })).sort((a, b) => room(b) - room(a))[0];
  const [right, up] = tile === "box" ? [reach[0] - 5, reach[1] - 5] : [14, 15];
  return [...ratings].flatMap(([e, result]) => {
    if (e === null) return [];
    const at = graph ? onEdge(endsOf(drawing, e)) : { x: places[e].x + right, y: places[e].y - up };
    taken.push(at);
    const attributes = { class: `rating ${result}`, "data-element": e, "aria-hidden": true };
    return svg(
      "g",
      { ...attributes, transform: `translate(${at.x} ${at.y})` },
      svg("circle", { r: 8.5 }),
      svg("text", {}, SIGNS[result]),
    );
  });
}

/**
 * An entry of the key below the board.
 * @param {string} kind
 * @param {string} text
 */
export function keyEntry(kind, text) {
  const sample = svg("line", { x1: 7, y1: 8, x2: 33, y2: 8, class: kind });
  return html("li", {}, svg("svg", { width: 40, height: 16, "aria-hidden": true }, sample), text);
}
