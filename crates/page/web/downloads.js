// Saving figures.

import { complain } from "./complaint.js";
import { html } from "./dom.js";

const FORMATS = { svg: "SVG", tikz: "TikZ", tex: "LaTeX page" };

/**
 * @param {string} download The file's name.
 * @param {string | Blob} text
 */
export function save(download, text) {
  const href = URL.createObjectURL(new Blob([text]));
  html("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Buttons that save a figure in each format.
 * @param {() => string} name The file's, without its extension.
 * @param {(format: string) => Promise<string>} render
 */
export function downloads(name, render) {
  const buttons = Object.entries(FORMATS).map(([format, title]) => {
    const control = html("button", { type: "button" }, title);
    control.onclick = () => {
      const download = `${name()}.${format}`;
      render(format).then((text) => save(download, text), complain);
    };
    return control;
  });
  return ["Save as", ...buttons];
}
