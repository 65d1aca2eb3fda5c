// Building and finding elements. Text always goes in as text.

import { sentence } from "./words.js";

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes Those that are false or missing are left out.
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} text A figure from the routes, in SVG. */
export const picture = (text) =>
  new DOMParser().parseFromString(text, "image/svg+xml").documentElement;

/**
 * @template {Element} E
 * @param {string} id
 * @param {new () => E} kind
 */
export function typed(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`The page lacks #${id}.`);
  return element;
}

/** @param {string} id */
export const part = (id) => typed(id, HTMLElement);

/** @param {string} id */
export const button = (id) => typed(id, HTMLButtonElement);

/**
 * Sets the text of several parts, by their ids.
 * @param {Record<string, string>} texts
 */
export function say(texts) {
  for (const [id, text] of Object.entries(texts)) part(id).textContent = text;
}

/**
 * Fills a list with the routes' notes.
 * @param {string} id
 * @param {string[]} notes
 */
export function showNotes(id, notes) {
  // How a text was read is no warning.
  const item = (/** @type {string} */ note) =>
    html("li", { class: note.startsWith("read as ") && "plain" }, sentence(note));
  part(id).replaceChildren(...notes.map(item));
}

/**
 * Gives a list its options, and keeps its choice if that is among them.
 * @param {HTMLSelectElement} select
 * @param {string[][]} options Each a value, a text and perhaps an explanation.
 */
export function offer(select, options) {
  const chosen = select.value;
  select.replaceChildren(
    ...options.map(([value, text, title]) => html("option", { value, title }, text)),
  );
  if (options.some(([value]) => value === chosen)) select.value = chosen;
}

/**
 * Hands over each file that is chosen in a field, even the same one again.
 * @param {string} id
 * @param {(file: File) => void} opened
 */
export function onFile(id, opened) {
  const field = typed(id, HTMLInputElement);
  field.onchange = () => {
    const [file] = field.files ?? [];
    if (file) opened(file);
    field.value = "";
  };
}

/**
 * Has loading.js say how the loading stands, or nothing once it is done.
 * @param {string} news
 */
export function showLoading(news, hasFailed = false) {
  dispatchEvent(new CustomEvent("loading", { detail: { news, hasFailed } }));
}
