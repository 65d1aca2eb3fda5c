// Errors: beside the field that they are about, or else above the view.

import { html, part, say } from "./dom.js";
import { sentence } from "./words.js";

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** Takes back whatever has been complained of. */
export function withdraw() {
  part("error").hidden = true;
  document.getElementById("complaint")?.remove();
  for (const field of document.querySelectorAll("[aria-invalid]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-describedby");
  }
}

/** @param {unknown} error */
export function complain(error) {
  withdraw();
  say({ "error-text": sentence(messageOf(error)) });
  part("error").hidden = false;
}

/**
 * @param {Element} field
 * @param {string} text
 */
export function complainAt(field, text) {
  withdraw();
  const complaint = html("p", { id: "complaint", class: "wide", role: "alert" }, sentence(text));
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-describedby", complaint.id);
  (field.closest(".strategy") ?? field.closest("label"))?.after(complaint);
  for (const fold of document.querySelectorAll("details")) fold.open ||= fold.contains(field);
  complaint.scrollIntoView({ block: "nearest" });
}
