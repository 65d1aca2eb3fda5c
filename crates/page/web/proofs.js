// Proofs that the solver writes for the page.

import { ask } from "./api.js";

/**
 * @param {object} subject A game, with its steps, and `score` if that is what is to be proved.
 * @param {AbortSignal} [signal]
 */
export async function proofOf(subject, signal) {
  /** @type {{name: string, proof: string}} */
  const { name, proof } = await ask("position/proof", subject, signal);
  return new File([proof], `${name.replace(/[^\w-]+/g, "-")}.proof`);
}
