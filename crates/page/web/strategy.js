// The field for a strategy: a list of names, and the numbers that the chosen one takes.

import { html, offer } from "./dom.js";
import { inPageTerms } from "./words.js";

/**
 * @typedef {object} Strategy
 * @property {string} name
 * @property {string} about
 * @property {boolean} offers Whether it can play Waiter and Client.
 * @property {{name: string, usual: number}[]} parameters
 */

export class StrategyField {
  #numbers = html("div", { class: "numbers" });
  #about = html("div", { class: "about" });
  /** The strategy that the numbers are for. */
  #name = "";

  /** @param {HTMLSelectElement} select */
  constructor(select) {
    this.select = select;
    select.closest(".strategy")?.append(this.#about, this.#numbers);
  }

  /** @param {Strategy[]} strategies */
  list(strategies) {
    const { select } = this;
    const options = strategies.map(({ name, about }) => [name, name, inPageTerms(about)]);
    offer(select, [["", select.dataset.usual ?? ""], ...options]);
    if (this.#name === select.value) return;
    this.#name = select.value;
    const { parameters = [], about } = strategies.find(({ name }) => name === select.value) ?? {};
    this.#about.textContent = about ? `It ${inPageTerms(about)}.` : "";
    const field = (/** @type {Strategy["parameters"][0]} */ { name, usual }) => {
      const attributes = { "data-parameter": name, inputmode: "decimal", placeholder: usual };
      return html("label", {}, name, html("input", attributes));
    };
    this.#numbers.replaceChildren(...parameters.map(field));
  }

  /** Such as `girth:k=5`. */
  get value() {
    const given = [...this.#numbers.querySelectorAll("input")].filter(({ value }) => value.trim());
    const terms = given.map(({ dataset, value }) => `${dataset.parameter}=${value.trim()}`);
    return terms.length ? `${this.#name}:${terms.join(",")}` : this.#name;
  }

  /** @param {string} value The name in it is the one that has been chosen. */
  showNumbers(value) {
    const terms = new URLSearchParams(value.split(":")[1]?.replaceAll(",", "&"));
    for (const input of this.#numbers.querySelectorAll("input")) {
      input.value = terms.get(input.dataset.parameter ?? "") ?? "";
    }
  }
}
