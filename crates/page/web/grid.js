// The table of the Thresholds view.

import { html, part } from "./dom.js";

/** @typedef {{letter: string, verdict: string, side: string}} Player */
/** @typedef {{name: string, cells: number, p: number}} Board */
/**
 * @typedef {object} Shape
 * @property {string} heading
 * @property {string} meaning
 * @property {string[]} notes
 * @property {Board[]} boards
 * @property {Player[]} players
 */
/**
 * @typedef {object} Row
 * @property {number} row
 * @property {string} winners
 * @property {number} solving The bias that is being solved. They are taken from the largest down.
 * @property {string[]} [cells] The text of each, if there is more to say than its winner.
 * @property {string} [lower]
 * @property {string} [upper]
 * @property {boolean} [irregular]
 * @property {{lengths?: (number | null)[]}} [report]
 */

/** @param {number} count */
const biases = (count) => Array.from({ length: count }, (_, at) => at + 1);

/** @param {KeyboardEvent} event */
function moveFocus(event) {
  const cell = event.target instanceof Element ? event.target.closest("td") : null;
  const row = cell?.closest("tr");
  const below = (/** @type {Element | null | undefined} */ other) =>
    other?.children[cell?.cellIndex ?? 0];
  const next = {
    ArrowLeft: cell?.previousElementSibling,
    ArrowRight: cell?.nextElementSibling,
    ArrowUp: below(row?.previousElementSibling),
    ArrowDown: below(row?.nextElementSibling),
  }[event.key]?.querySelector("button");
  if (next) event.preventDefault();
  next?.focus();
}

/** Says that the grid goes on to the right, while it does. */
export function watchOverflow() {
  const frame = /** @type {HTMLElement} */ (part("grid").parentElement);
  const look = () => {
    part("grid-more").hidden = frame.scrollWidth <= frame.clientWidth;
    frame.classList.toggle("more", frame.scrollLeft + frame.clientWidth + 2 < frame.scrollWidth);
  };
  frame.onscroll = look;
  const sizes = new ResizeObserver(() => requestAnimationFrame(look));
  sizes.observe(frame);
  sizes.observe(part("grid"));
}

export class Grid {
  /**
   * @param {Shape} shape
   * @param {{p: boolean, lengths: boolean}} shows Whether a row names its p, and a cell its length.
   * @param {(board: Board, b: number) => void} start
   */
  constructor(shape, shows, start) {
    const { boards, players } = shape;
    this.shape = shape;
    this.rows = boards.map((board) => {
      const { name, cells, p } = board;
      const cell = (/** @type {number} */ b) => {
        const attributes = { class: "cell", type: "button", tabindex: b > 1 ? -1 : 0 };
        const control = html("button", { ...attributes, "aria-label": `${name} at ${p}:${b}` });
        control.onclick = () => start(board, b);
        return html("td", {}, control);
      };
      const head = html("th", { scope: "row" }, shows.p ? `${name}, p = ${p}` : name);
      const thresholds = [0, 1].map(() => html("td", { class: "bias" }));
      return html("tr", {}, head, ...thresholds, ...biases(cells).map(cell));
    });
    const columns = biases(Math.max(...boards.map(({ cells }) => cells)));
    const heads = ["", "f⁻", "f⁺", ...columns.map((b) => (b > 1 ? `${b}` : "b=1"))];
    const head = html("tr", {}, ...heads.map((text) => html("th", { scope: "col" }, text)));
    part("grid").replaceChildren(html("thead", {}, head), html("tbody", {}, ...this.rows));
    part("grid").onkeydown = moveFocus;
    const key = [
      ...players.map(({ side, letter, verdict }) => [side, letter, verdict]),
      ["unknown", "?", "unknown: out of time"],
    ].map(([kind, letter, text]) =>
      html("li", {}, html("span", { class: `cell ${kind}` }, letter), text),
    );
    if (shows.lengths) key.push(html("li", {}, "A number: the rounds that the winner needs"));
    part("grid-key").replaceChildren(...key);
  }

  /** @param {Row} row */
  fill({ row, winners, solving, cells, lower = "", upper = "", irregular, report }) {
    const line = this.rows[row];
    const { name, p } = this.shape.boards[row];
    line.querySelectorAll("button").forEach((cell, at) => {
      const b = at + 1;
      const winner = this.shape.players.find(({ letter }) => letter === winners[at]);
      const isWaiting = !winner && b <= solving;
      const length = report?.lengths?.[at];
      const said = winner?.verdict ?? (isWaiting ? "not yet solved" : "unknown");
      const waiting = b === solving ? "solving" : "";
      cell.className = `cell ${isWaiting ? waiting : (winner?.side ?? "unknown")}`;
      cell.textContent = isWaiting ? "" : (cells ?? winners)[at];
      cell.title = `${name} at ${p}:${b}: ${said}${length ? ` in round ${length}` : ""}`;
      cell.ariaLabel = cell.title;
    });
    [line.cells[1].textContent, line.cells[2].textContent] = [lower, upper];
    line.querySelector("small")?.remove();
    if (irregular) line.cells[0].append(html("small", {}, "not monotone"));
  }

  /** No cell is being solved any longer. */
  rest() {
    part("grid").querySelector(".solving")?.classList.remove("solving");
  }

  /** How many cells lack their winner or their length. */
  get unknown() {
    const cells = [...part("grid").querySelectorAll("button")];
    return cells.filter(({ textContent }) => textContent?.includes("?")).length;
  }
}
