// A view's settings: in its form, in its presets and in the address bar.

import { draft, go, keepDraft, link } from "./address.js";
import { complain, complainAt, messageOf } from "./complaint.js";
import { html, offer, part, typed } from "./dom.js";
import { StrategyField } from "./strategy.js";

/** @import { Settings, Way } from "./address.js" */
/** @import { Strategy } from "./strategy.js" */
/** @typedef {{name: string, about: string}} Entry */
/**
 * @typedef {object} Choices
 * @property {(Entry & {sets: boolean})[]} boards
 * @property {Entry[]} families
 * @property {string[]} formats
 * @property {{name: string, sides: string[], offers: boolean}[]} games
 * @property {Strategy[]} avoider
 * @property {Strategy[]} enforcer
 */
/** @typedef {{open: (settings: Settings, way: Way) => void, close: () => void}} View */

const SIDES = ["avoider", "enforcer"];

/**
 * The part of the settings that the routes read as a game.
 * @param {Settings} settings
 */
export function gameOf(settings) {
  const { board, text, pasted, format, game, rules, bias, first, fraction, rounds } = settings;
  const family = text?.trim() && pasted !== "graph" ? "" : settings.family;
  const { as_written, sets } = settings;
  return {
    board,
    family,
    text,
    pasted,
    format,
    as_written,
    game,
    rules,
    bias,
    first,
    fraction,
    rounds,
    sets,
  };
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
    this.selects = [...this.element.querySelectorAll("select")];
    this.strategies = this.selects
      .filter(({ dataset }) => dataset.strategies)
      .map((select) => new StrategyField(select));
    const lists = { game: choices.games.map(({ name }) => name), format: choices.formats };
    for (const [name, values] of Object.entries(lists)) {
      this.#field(name)?.append(...values.map((value) => html("option", {}, value)));
    }
    for (const [name, preset] of Object.entries(presets)) {
      const chip = html("a", { href: link(view, preset) }, name);
      chip.onclick = (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        // The address may be this one already.
        event.preventDefault();
        go(chip.hash, "link");
      };
      part(`${view}-presets`).append(chip);
    }
    this.element.oninput = () => {
      this.#refresh();
      keepDraft(this.#settings());
    };
    this.element.onsubmit = (event) => {
      event.preventDefault();
      go(link(view, this.#settings()), "form");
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

  /** @param {string} name */
  #strategy(name) {
    return this.strategies.find(({ select }) => select.name === name);
  }

  #settings() {
    const used = this.#fields().filter((field) => !field.disabled);
    return Object.fromEntries(
      used.map(({ name, value }) => [name, this.#strategy(name)?.value ?? value]),
    );
  }

  /** Brings the lists and the names of the players in line with the rest of the form. */
  #refresh() {
    const { games, boards } = this.choices;
    const value = (/** @type {string} */ name) => this.#field(name)?.value.trim() ?? "";
    const { sides, offers } = games.find(({ name }) => name === value("game")) ?? games[0];
    const named = SIDES.map((side, at) => [side, sides[at]]);
    for (const select of this.selects.filter(({ dataset }) => "sides" in dataset)) {
      const { other } = select.dataset;
      const isFixed = offers && select.name === "first";
      offer(
        select,
        isFixed ? [[SIDES[0], "Waiter offers"]] : [...named, ...(other ? [[other, other]] : [])],
      );
    }
    const family = this.choices.families.find(({ name }) => name === value("family"));
    this.element
      .querySelector("[data-family]")
      ?.replaceChildren(family ? `A set is ${family.about}.` : "");
    for (const name of this.element.querySelectorAll("[data-side]")) {
      name.textContent = sides[Number(name.getAttribute("data-side"))];
    }
    for (const field of this.strategies) {
      const { strategies } = field.select.dataset;
      const isFirst = strategies === "other" ? value("side") === SIDES[1] : strategies === SIDES[0];
      const all = this.choices[isFirst ? "avoider" : "enforcer"];
      field.list(all.filter((strategy) => strategy.offers || !offers));
    }
    const isPasted = value("text") !== "";
    const kind = (/** @type {string} */ name) => name.toLowerCase().split(":")[0];
    const namesSets = boards.some(({ name, sets }) => sets && kind(name) === kind(value("board")));
    const hasSets = isPasted ? value("pasted") === "sets" : namesSets;
    const unused = { board: isPasted, family: hasSets, rules: offers, first: offers };
    for (const [name, off] of Object.entries(unused)) {
      this.#field(name)?.toggleAttribute("disabled", off);
    }
    if (isPasted) this.element.querySelector(".paste")?.setAttribute("open", "");
  }

  /**
   * Has a list show a value as a link may spell it, such as `breaker` for the second side.
   * @param {HTMLSelectElement} select
   * @param {string} given
   */
  #choose(select, given) {
    const word = given.trim().toLowerCase();
    if ("sides" in select.dataset) {
      const places = this.choices.games.map(({ sides }) =>
        sides.findIndex((side) => side.toLowerCase() === word),
      );
      const side = SIDES[Math.max(...places)];
      select.dataset.other = side ? "" : word;
      this.#refresh();
      select.value = side ?? word;
    } else {
      const isListed = [...select.options].some(({ value }) => value === word);
      if (!isListed) select.append(html("option", {}, word));
      select.value = word;
    }
  }

  /** @param {Settings} settings */
  #show(settings) {
    // The lists of strategies depend on the other fields, so they come second.
    for (const field of this.#fields()) {
      field.value = settings[field.name] ?? field.querySelector("option")?.value ?? "";
    }
    for (const select of this.selects.filter(({ dataset }) => !dataset.strategies)) {
      delete select.dataset.other;
      if (settings[select.name]) this.#choose(select, settings[select.name]);
    }
    this.#refresh();
    for (const { select } of this.strategies) {
      select.value = settings[select.name]?.split(":")[0] ?? "";
    }
    this.#refresh();
    for (const field of this.strategies) field.showNumbers(settings[field.select.name] ?? "");
  }

  /**
   * Follows the view to these settings, and returns the name of the preset that they are, if any.
   * @param {Settings} settings
   * @param {Way} way
   */
  open(settings, way) {
    const kept = draft();
    if (kept || way === "link") this.#show(kept ?? settings);
    if (kept) this.element.closest("details")?.setAttribute("open", "");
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

  /**
   * Shows an error beside the field whose name it starts with, if there is one.
   * @param {unknown} error
   */
  complain(error) {
    const [, name = "", text = ""] = messageOf(error).match(/^(\w+): (.*)$/s) ?? [];
    const field = this.#field(name) ?? this.element.querySelector(`[data-for="${name}"]`);
    if (field) complainAt(field, text);
    else complain(error);
  }
}
