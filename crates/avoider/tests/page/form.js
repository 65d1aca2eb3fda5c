// Starts the form of the page that the tests run against.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";

export const program = resolve(process.env.CARGO_TARGET_DIR ?? "target", "debug/avoider");

/** @returns {Promise<{address: string, stop: () => void, isServer: boolean}>} */
export async function start() {
  const server = spawn(program, ["serve", "--port", "0", "--json"]);
  const { address } = JSON.parse((await once(server.stdout, "data"))[0]);
  return { address, stop: () => server.kill(), isServer: true };
}
