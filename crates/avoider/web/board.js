// Draws a position as the server describes it, and says what the person points at.

import { html, part, svg, typed } from "./dom.js";

/** @typedef {{x: number, y: number, label: string}} Place */
/**
 * @typedef {object} Piece An element of the board.
 * @property {string} name
 * @property {number[] | null} ends
 * @property {string | null} owner
 * @property {boolean} completing
 * @property {boolean} completed
 * @property {boolean} latest
 */
/**
 * @typedef {object} Drawing
 * @property {number[]} size
 * @property {number[]} reach
 * @property {boolean} graph
 * @property {Place[]} places
 * @property {Piece[]} elements
 * @property {number[][] | null} sets
 * @property {number | null} set_count
 * @property {string} completing
 */
/** @typedef {"win" | "loss" | "draw" | "unknown"} Result */

export const SIGNS = { win: "✓", loss: "✕", draw: "=", unknown: "?" };
/** How far from an edge a click still means it, in the board's pixels. */
const REACH = 14;
const CROWDED = 40;

/** @param {Piece} piece */
const look = (piece) => `mark ${piece.owner ?? (piece.completing ? "free completing" : "free")}`;

/** @param {Piece} piece */
const halo = (piece) => (piece.completed ? "halo completed" : piece.latest ? "halo" : null);

/**
 * @param {DOMPoint} point
 * @param {Place[]} ends
 */
function distance({ x, y }, [from, to]) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const share = Math.min(
    1,
    Math.max(0, ((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy)),
  );
  return Math.hypot(from.x + share * dx - x, from.y + share * dy - y);
}

export class Board {
  element = typed("board", SVGSVGElement);
  /** @type {Drawing | undefined} */
  drawing;
  /** @type {Map<number | null, Result>} */
  ratings = new Map();
  /** The vertex from which an edge is being picked. @type {number | undefined} */
  chosen;
  open = false;
  #aim = svg("g");

  /**
   * @param {(elements: number[]) => void} pick
   * @param {() => void} changed Called when the chosen vertex changes.
   */
  constructor(pick, changed) {
    this.pick = pick;
    this.changed = changed;
    this.element.onclick = (event) => {
      const [spot, edge] = [this.#spot(event), this.#nearest(event)];
      if (spot !== undefined) this.#press(spot);
      else if (edge !== undefined) pick([edge]);
      else this.choose(undefined);
    };
    this.element.onpointermove = (event) => {
      const edge = event.pointerType === "mouse" ? this.#nearest(event) : undefined;
      this.element.classList.toggle("aiming", edge !== undefined);
      this.#aim.replaceChildren(...(edge === undefined ? [] : [this.#line(edge, "halo aim")]));
    };
    this.element.onpointerleave = () => this.#aim.replaceChildren();
    this.element.onkeydown = (event) => {
      const [spot, count] = [this.#spot(event), this.drawing?.places.length ?? 0];
      const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
      if (spot === undefined) return;
      if (event.key === "Enter" || event.key === " ") this.#press(spot);
      else if (event.key === "Escape") this.choose(undefined);
      else if (step) this.#focus((spot + step + count) % count);
      else return;
      event.preventDefault();
    };
  }

  /** @param {Event} event */
  #spot({ target }) {
    const spot = target instanceof Element ? target.closest(".spot") : null;
    return spot ? Number(spot.getAttribute("data-spot")) : undefined;
  }

  /** @param {number} spot */
  #focus(spot) {
    this.element.querySelectorAll(".spot").forEach((other, at) => {
      other.setAttribute("tabindex", at === spot ? "0" : "-1");
      if (at === spot && other instanceof SVGElement) other.focus({ preventScroll: true });
    });
  }

  /** Takes the keyboard's focus. */
  focus() {
    this.#focus(this.chosen ?? 0);
  }

  /** @param {number} edge */
  #ends(edge) {
    const { elements = [], places = [] } = this.drawing ?? {};
    return (elements[edge].ends ?? []).map((v) => places[v]);
  }

  /**
   * The free edges with all these ends.
   * @param {number[]} ends
   */
  freeAt(...ends) {
    const fits = (/** @type {Piece} */ piece) =>
      !piece.owner && piece.ends && ends.every((v) => piece.ends?.includes(v));
    return (this.drawing?.elements ?? []).flatMap((piece, e) => (fits(piece) ? [e] : []));
  }

  /** @param {MouseEvent} event */
  #nearest(event) {
    if (!this.open || this.#spot(event) !== undefined) return undefined;
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      this.element.getScreenCTM()?.inverse(),
    );
    const near = this.freeAt().map((e) => ({ e, away: distance(point, this.#ends(e)) }));
    return near.filter(({ away }) => away < REACH).sort((a, b) => a.away - b.away)[0]?.e;
  }

  /** @param {number} spot */
  #press(spot) {
    if (!this.open || !this.drawing) return;
    if (!this.drawing.graph) {
      if (!this.drawing.elements[spot].owner) this.pick([spot]);
      return;
    }
    const edge =
      this.chosen === undefined || this.chosen === spot ? [] : this.freeAt(this.chosen, spot);
    this.choose(edge.length || this.chosen === spot ? undefined : spot);
    if (edge.length) this.pick(edge);
  }

  /** @param {number | undefined} vertex */
  choose(vertex) {
    this.chosen = vertex;
    this.draw();
    this.changed();
  }

  /**
   * @param {number} edge
   * @param {string} kind
   */
  #line(edge, kind) {
    const [from, to] = this.#ends(edge);
    return svg("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y, class: kind });
  }

  /**
   * What a screen reader says of an element.
   * @param {Drawing} drawing
   * @param {number} e
   */
  #describe({ elements, completing }, e) {
    const { name, owner, completing: completes } = elements[e];
    return [name, owner ? "taken" : "free", completes && completing, this.ratings.get(e)]
      .filter(Boolean)
      .join(", ");
  }

  /** @param {Drawing} drawing */
  #graph(drawing) {
    const { elements, places, reach } = drawing;
    const order = (/** @type {Piece} */ { owner }) => (owner === "avoider" ? 2 : owner ? 1 : 0);
    const edges = [...elements.keys()].sort((a, b) => order(elements[a]) - order(elements[b]));
    const halos = edges.flatMap((e) =>
      [halo(elements[e]) ?? []].flat().map((kind) => this.#line(e, kind)),
    );
    const offered =
      this.chosen === undefined
        ? []
        : this.freeAt(this.chosen).map((e) => this.#line(e, "halo aim"));
    const lines = edges.map((e) => {
      const line = this.#line(e, look(elements[e]));
      line.dataset.name = elements[e].name;
      line.classList.toggle("latest", elements[e].latest);
      line.classList.toggle("completed", elements[e].completed);
      return line;
    });
    const spots = places.map(({ label }, v) => {
      const [edge] =
        this.chosen === undefined || this.chosen === v ? [] : this.freeAt(this.chosen, v);
      const said =
        edge === undefined
          ? `Vertex ${label}`
          : `Vertex ${label}: edge ${this.#describe(drawing, edge)}`;
      const shapes = [
        svg("circle", { r: reach[0] + 5, class: "target" }),
        svg("circle", { r: reach[0] }),
      ];
      return this.#place(
        places[v],
        v,
        { "aria-label": said, "aria-pressed": String(v === this.chosen) },
        shapes,
      );
    });
    return [...halos, ...offered, this.#aim, ...lines, ...spots];
  }

  /** @param {Drawing} drawing */
  #tiles(drawing) {
    const [w, h] = drawing.reach;
    const box = (/** @type {string} */ kind, grown = 0) =>
      svg("rect", {
        x: -w - grown,
        y: -h - grown,
        width: 2 * (w + grown),
        height: 2 * (h + grown),
        rx: 8,
        class: kind,
      });
    return drawing.elements.map((piece, e) => {
      const shapes = [
        ...[halo(piece) ?? []].flat().map((kind) => box(kind)),
        box("target", 4),
        box(look(piece)),
      ];
      return this.#place(
        drawing.places[e],
        e,
        { "aria-label": this.#describe(drawing, e) },
        shapes,
      );
    });
  }

  /**
   * @param {Place} place
   * @param {number} spot
   * @param {import("./dom.js").Attributes} attributes
   * @param {SVGElement[]} shapes
   */
  #place({ x, y, label }, spot, attributes, shapes) {
    const long = this.drawing?.graph && label.length > 3;
    const button = {
      class: "spot",
      role: "button",
      tabindex: spot ? -1 : 0,
      "data-spot": spot,
      transform: `translate(${x} ${y})`,
    };
    return svg(
      "g",
      { ...button, ...attributes },
      svg("title", {}, label),
      ...shapes,
      svg("text", { class: long && "long" }, label),
    );
  }

  /**
   * A sign for each rated move, on its edge where no other sign is near.
   * @param {Drawing} drawing
   */
  #signs({ graph, places, reach }) {
    /** @type {{x: number, y: number}[]} */
    const taken = [...places];
    return [...this.ratings].flatMap(([e, result]) => {
      if (e === null) return [];
      const [from, to] = this.#ends(e);
      const along = (/** @type {number} */ share) => ({
        x: from.x + share * (to.x - from.x),
        y: from.y + share * (to.y - from.y),
      });
      const room = (/** @type {DOMPointInit} */ { x = 0, y = 0 }) =>
        Math.min(26, ...taken.map((at) => Math.hypot(at.x - x, at.y - y)));
      const [at] = graph
        ? [0.42, 0.58, 0.27, 0.73, 0.17, 0.83].map(along).sort((a, b) => room(b) - room(a))
        : [{ x: places[e].x + reach[0] - 2, y: places[e].y - reach[1] + 2 }];
      taken.push(at);
      const sign = [svg("circle", { r: 8.5 }), svg("text", {}, SIGNS[result])];
      return svg(
        "g",
        { class: `rating ${result}`, transform: `translate(${at.x} ${at.y})` },
        ...sign,
      );
    });
  }

  draw() {
    const { drawing, element } = this;
    if (!drawing) return;
    const focused = document.activeElement?.closest("#board .spot")?.getAttribute("data-spot");
    this.#aim.replaceChildren();
    element.setAttribute("viewBox", `0 0 ${drawing.size.join(" ")}`);
    element.classList.toggle("tiles", !drawing.graph);
    element.classList.toggle("crowded", drawing.elements.length > CROWDED);
    element.style.maxWidth = `${1.7 * drawing.size[0]}px`;
    element.replaceChildren(
      ...(drawing.graph ? this.#graph(drawing) : this.#tiles(drawing)),
      ...this.#signs(drawing),
    );
    if (focused) this.#focus(Number(focused));

    const { sets, set_count: count, elements, places } = drawing;
    const member = (/** @type {number} */ e) =>
      html("span", { class: elements[e].owner }, places[e].label);
    const chips = (sets ?? []).map((set) => html("span", { class: "set" }, ...set.map(member)));
    const more = (count ?? 0) - chips.length;
    part("sets").hidden = !sets;
    part("sets").replaceChildren(
      "The sets:",
      ...chips,
      more > 0 ? `and ${more.toLocaleString("en")} more` : "",
    );
  }
}

/**
 * An entry of the key below the board.
 * @param {string} kind
 * @param {string} text
 */
export function keyEntry(kind, text) {
  const line = svg("line", { x1: 7, y1: 8, x2: 33, y2: 8, class: kind });
  return html("li", {}, svg("svg", { width: 40, height: 16, "aria-hidden": true }, line), text);
}
