// The board of the Play view: it shows a position, and says what the person points at.

import { svg, typed } from "./dom.js";
import { edges, endsOf, ground, line, signs, tile, vertex } from "./picture.js";

/** @import { Drawing, Point, Result } from "./picture.js" */

/** How far from an edge a click still means it, in the board's pixels. */
const REACH = 14;
const CROWDED = 40;
/** A longer label does not fit in its circle. */
const SHORT = 3;

/**
 * @param {Point} point
 * @param {Point[]} ends
 */
function distance({ x, y }, [from, to]) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const share = Math.min(
    1,
    Math.max(0, ((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy)),
  );
  return Math.hypot(from.x + share * dx - x, from.y + share * dy - y);
}

/**
 * The nearest place straight below this one, or above it; itself if there is none.
 * @param {Point[]} places
 * @param {number} spot
 * @param {number} down 1 or -1.
 */
function below(places, spot, down) {
  const { x, y } = places[spot];
  const cost = (/** @type {number} */ at) =>
    2 * Math.abs(places[at].x - x) + Math.abs(places[at].y - y);
  const beyond = [...places.keys()].filter((at) => down * (places[at].y - y) > 1);
  return beyond.sort((a, b) => cost(a) - cost(b))[0] ?? spot;
}

/**
 * The number in an attribute of what an event happened on.
 * @param {Event} event
 * @param {string} attribute
 */
function numberAt({ target }, attribute) {
  const holder = target instanceof Element ? target.closest(`[${attribute}]`) : null;
  return holder ? Number(holder.getAttribute(attribute)) : undefined;
}

export class Board {
  element = typed("board", SVGSVGElement);
  /** @type {Drawing | undefined} */
  drawing;
  /** @type {Map<number | null, Result>} */
  ratings = new Map();
  /** What a screen reader calls each owner. @type {Record<string, string>} */
  owners = {};
  /** The vertex from which an edge is being picked. @type {number | undefined} */
  chosen;
  #aim = svg("g");

  /**
   * @param {(elements: number[]) => void} pick
   * @param {() => void} changed Called when the chosen vertex changes.
   */
  constructor(pick, changed) {
    this.pick = pick;
    this.changed = changed;
    this.element.onclick = (event) => {
      const [spot, aimed] = [numberAt(event, "data-spot"), this.#aimedAt(event)];
      // By the second click of a pair, another element may be the nearest free one.
      const isRepeat = event.detail > 1;
      if (spot !== undefined && (this.drawing?.graph || !isRepeat)) this.#press(spot);
      else if (aimed === undefined) this.choose(undefined);
      else if (!isRepeat) pick([aimed]);
    };
    this.element.onpointermove = (event) => {
      const { drawing } = this;
      const edge =
        drawing?.graph && event.pointerType === "mouse" ? this.#aimedAt(event) : undefined;
      this.element.classList.toggle("aiming", edge !== undefined);
      this.#aim.replaceChildren();
      if (drawing && edge !== undefined) this.#aim.append(line(endsOf(drawing, edge), "halo aim"));
    };
    this.element.onpointerleave = () => this.#aim.replaceChildren();
    this.element.onkeydown = (event) => {
      const [spot, count] = [numberAt(event, "data-spot"), this.drawing?.places.length ?? 0];
      const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
      const down = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (spot === undefined) return;
      if (event.key === "Enter" || event.key === " ") this.#press(spot);
      else if (event.key === "Escape") this.choose(undefined);
      else if (step) this.#focus((spot + step + count) % count);
      else if (down) this.#focus(below(this.drawing?.places ?? [], spot, down));
      else return;
      event.preventDefault();
    };
  }

  /** Whether it takes picks. */
  get open() {
    return !this.element.classList.contains("closed");
  }

  set open(open) {
    this.element.classList.toggle("closed", !open);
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

  /**
   * The edges with all these ends.
   * @param {number[]} ends
   */
  #edgesAt(ends) {
    return (this.drawing?.elements ?? []).flatMap((piece, e) =>
      piece.ends && ends.every((v) => piece.ends?.includes(v)) ? [e] : [],
    );
  }

  /**
   * Those of them that the person may pick.
   * @param {number[]} ends
   */
  pickableAt(...ends) {
    return this.#edgesAt(ends).filter((e) => this.drawing?.elements[e].pickable);
  }

  /**
   * Whether a click on an element does something: it picks it, or takes it back from an offer.
   * @param {number} e
   */
  #responds(e) {
    const { pickable, offered } = this.drawing?.elements[e] ?? {};
    return pickable || (offered && this.element.dataset.action === "offer");
  }

  /**
   * The element whose sign is under the pointer, or else the nearest edge, if it responds.
   * @param {MouseEvent} event
   */
  #aimedAt(event) {
    const { drawing } = this;
    if (!drawing || !this.open || numberAt(event, "data-spot") !== undefined) return undefined;
    const rated = numberAt(event, "data-element");
    if (rated !== undefined) return drawing.elements[rated].pickable ? rated : undefined;
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      this.element.getScreenCTM()?.inverse(),
    );
    const near = this.#edgesAt([]).map((e) => ({ e, away: distance(point, endsOf(drawing, e)) }));
    const [nearest] = near.filter(({ away }) => away < REACH).sort((a, b) => a.away - b.away);
    return nearest && this.#responds(nearest.e) ? nearest.e : undefined;
  }

  /** @param {number} spot */
  #press(spot) {
    if (!this.open || !this.drawing) return;
    if (!this.drawing.graph) {
      if (this.#responds(spot)) this.pick([spot]);
      return;
    }
    const between =
      this.chosen === undefined || this.chosen === spot ? [] : this.#edgesAt([this.chosen, spot]);
    const edge = between.filter((e) => this.#responds(e));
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
   * What a screen reader says of an element.
   * @param {Drawing} drawing
   * @param {number} e
   */
  #describe({ elements, completing, completed: decisive }, e) {
    const { name, owner, offered, completing: completes, completed } = elements[e];
    const state = owner ? `owned by ${this.owners[owner]}` : offered ? "on offer" : "free";
    const set = completed && `in ${decisive}`;
    return [name, state, completes && completing, set, this.ratings.get(e)]
      .filter(Boolean)
      .join(", ");
  }

  /**
   * A vertex or a tile, as a button.
   * @param {Drawing} drawing
   * @param {number} spot
   */
  #spot(drawing, spot) {
    const { chosen } = this;
    const { graph, places, elements } = drawing;
    const { x, y, label } = places[spot];
    const [edge] = chosen === undefined || chosen === spot ? [] : this.#edgesAt([chosen, spot]);
    const toChosen = edge === undefined ? "" : `: edge ${this.#describe(drawing, edge)}`;
    const attributes = {
      class: graph || elements[spot].pickable ? "spot" : "spot idle",
      role: "button",
      tabindex: spot ? -1 : 0,
      "data-spot": spot,
      transform: `translate(${x} ${y})`,
      "aria-label": graph ? `Vertex ${label}${toChosen}` : this.#describe(drawing, spot),
      "aria-pressed": graph && String(spot === chosen),
    };
    const long = (graph || drawing.tile !== "box") && label.length > SHORT;
    return svg(
      "g",
      attributes,
      svg("title", {}, label),
      ...(graph ? vertex(drawing) : tile(drawing, elements[spot])),
      svg("text", { class: long && "long" }, label),
    );
  }

  /**
   * Frames the picture, with any long labels that stand out of it.
   * @param {number[]} size
   */
  #frame([width, height]) {
    const box = this.element.querySelector(".long") ? this.element.getBBox() : new DOMRect();
    const margin = Math.max(0, -box.x, box.x + box.width - width);
    this.element.setAttribute("viewBox", `${-margin} 0 ${width + 2 * margin} ${height}`);
    this.element.style.maxWidth = `${1.7 * (width + 2 * margin)}px`;
  }

  draw() {
    const { drawing, element, chosen } = this;
    if (!drawing) return;
    const focused = document.activeElement?.closest("#board .spot")?.getAttribute("data-spot");
    const atChosen = chosen === undefined ? [] : this.pickableAt(chosen);
    this.#aim.replaceChildren();
    element.dataset.tile = drawing.graph ? "none" : drawing.tile;
    element.classList.toggle("crowded", drawing.elements.length > CROWDED);
    element.replaceChildren(
      ...atChosen.map((e) => line(endsOf(drawing, e), "halo aim")),
      this.#aim,
      ...(drawing.graph ? edges(drawing) : ground(drawing)),
      ...drawing.places.map((_, spot) => this.#spot(drawing, spot)),
      ...signs(drawing, this.ratings),
    );
    this.#frame(drawing.size);
    if (focused) this.#focus(Number(focused));
  }
}
