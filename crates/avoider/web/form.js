// A view's settings: in its form, in its presets and in the address bar.

import { html, part, typed } from "./dom.js";

/** @typedef {Record<string, string>} Settings */
/** @typedef {{name: string, about: string}} Entry */
/**
 * @typedef {object} Choices
 * @property {Entry[]} families
 * @property {{name: string, sides: string[], thresholds: boolean}[]} games
 * @property {Entry[]} avoider
 * @property {Entry[]} enforcer
 */
/** @typedef {{open: (settings: Settings) => void, close: () => void}} View */

const SIDES = ["avoider", "enforcer"];

/**
 * @param {string} view
 * @param {Settings} settings
 */
export function link(view, settings) {
  const given = Object.entries(settings).filter(([, value]) => value !== "");
  return `#${view}?${new URLSearchParams(given)}`;
}

/**
 * The part of the settings that the server reads as a game.
 * @param {Settings} settings
 */
export function gameOf(settings) {
  const { board, family, text, game, rules, bias, first, fraction, pasted } = settings;
  const onSets = text?.trim() && pasted !== "graph";
  return { board, family: onSets ? "" : family, text, game, rules, bias, first, fraction, pasted };
}

/**
 * @param {HTMLSelectElement} select
 * @param {string[][]} options Each a value, a text and perhaps an explanation.
 */
function offer(select, options) {
  const chosen = select.value;
  select.replaceChildren(
    ...options.map(([value, text, title]) => html("option", { value, title }, text)),
  );
  if (options.some(([value]) => value === chosen)) select.value = chosen;
}

export class Form {
  /**
   * @param {string} view
   * @param {Choices} choices
   * @param {Record<string, Settings>} presets
   */
  constructor(view, choices, presets) {
    this.view = view;
    this.choices = choices;
    this.presets = presets;
    this.element = typed(`${view}-form`, HTMLFormElement);
    const fields = typed("game-fields", HTMLTemplateElement).content.cloneNode(true);
    this.element.querySelector("[data-game]")?.append(fields);
    const links = Object.entries(presets).map(([name, preset]) =>
      html("a", { href: link(view, preset) }, name),
    );
    part(`${view}-presets`).append(...links);
    this.element.oninput = () => this.#refresh();
    this.element.onsubmit = (event) => {
      event.preventDefault();
      const fields = this.#fields().filter((field) => !field.disabled);
      const target = link(view, Object.fromEntries(fields.map(({ name, value }) => [name, value])));
      if (location.hash !== target) history.pushState(null, "", target);
      dispatchEvent(new HashChangeEvent("hashchange"));
      part(view).querySelector(".stage .status")?.scrollIntoView({ block: "nearest" });
    };
    this.#refresh();
  }

  #fields() {
    return /** @type {HTMLInputElement[]} */ ([...this.element.querySelectorAll("[name]")]);
  }

  /** @param {string} name */
  #field(name) {
    return this.#fields().find((field) => field.name === name);
  }

  /** Brings the lists and the names of the players in line with the rest of the form. */
  #refresh() {
    const { games } = this.choices;
    const { sides } = games.find(({ name }) => name === this.#field("game")?.value) ?? games[0];
    for (const select of this.element.querySelectorAll("select")) {
      const { strategies, usual = "" } = select.dataset;
      if (select.name === "game")
        offer(
          select,
          games.map(({ name }) => [name, name]),
        );
      if ("sides" in select.dataset)
        offer(
          select,
          SIDES.map((side, at) => [side, sides[at]]),
        );
      if (strategies) {
        const other = this.#field("side")?.value === "enforcer" ? "avoider" : "enforcer";
        const side =
          (strategies === "other" ? other : strategies) === "avoider" ? "avoider" : "enforcer";
        offer(select, [
          ["", usual],
          ...this.choices[side].map(({ name, about }) => [name, name, about]),
        ]);
      }
    }
    for (const name of this.element.querySelectorAll("[data-side]")) {
      name.textContent = sides[Number(name.getAttribute("data-side"))];
    }
    const pasted = Boolean(this.#field("text")?.value.trim());
    const unused = { board: pasted, family: pasted && this.#field("pasted")?.value === "sets" };
    for (const [name, off] of Object.entries(unused))
      this.#field(name)?.toggleAttribute("disabled", off);
    if (pasted) this.element.querySelector(".paste")?.setAttribute("open", "");
  }

  /**
   * Shows these settings, and returns the name of the preset that they are, if any.
   * @param {Settings} settings
   */
  show(settings) {
    for (const field of this.#fields()) {
      field.value = settings[field.name] ?? field.querySelector("option")?.value ?? "";
      // A later list depends on this choice.
      if (field.matches("select")) this.#refresh();
    }
    this.#refresh();
    const keys = this.#fields().map(({ name }) => name);
    const [match] =
      Object.entries(this.presets).find(([, preset]) =>
        keys.every((key) => (preset[key] ?? "") === (settings[key] ?? "")),
      ) ?? [];
    for (const chip of part(`${this.view}-presets`).children) {
      chip.ariaCurrent = chip.textContent === match ? "true" : null;
    }
    return match;
  }
}
