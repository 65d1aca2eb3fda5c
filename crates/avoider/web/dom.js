// Building and finding elements. Text always goes in as text.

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
 * Shows an error until the next request succeeds; with none, hides it.
 * @param {unknown} [error]
 */
export function complain(error) {
  const text = error instanceof Error ? error.message : "";
  const sentence = (text.charAt(0).toUpperCase() + text.slice(1)).replaceAll("`", '"');
  say({ "error-text": sentence });
  part("error").hidden = !text;
}

/**
 * Buttons that save a figure in each format.
 * @param {string} name
 * @param {(format: string) => Promise<string>} render
 */
export function downloads(name, render) {
  const formats = { svg: "SVG", tikz: "TikZ", tex: "LaTeX page" };
  const buttons = Object.entries(formats).map(([format, title]) => {
    const control = html("button", { type: "button" }, title);
    control.onclick = () =>
      render(format).then((text) => {
        const href = URL.createObjectURL(new Blob([text]));
        html("a", { href, download: `${name}.${format}` }).click();
        setTimeout(() => URL.revokeObjectURL(href), 60_000);
      }, complain);
    return control;
  });
  return ["Save as", ...buttons];
}
