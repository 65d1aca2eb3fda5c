// Starts the form of the page that the tests run against: the server, or the static site in the
// folder that AVOIDER_SITE names.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, resolve } from "node:path";

/** @typedef {{address: string, stop: () => void, isServer: boolean}} Form */

export const program = resolve(process.env.CARGO_TARGET_DIR ?? "target", "debug/avoider");
export const site = process.env.AVOIDER_SITE;

const SUB_PATH = "/some/path/";
/** A plain host, which has not heard of WebAssembly. */
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

/** @returns {Promise<Form>} */
export function start() {
  return site ? startSite(site) : startServer();
}

/** @returns {Promise<Form>} */
export async function startServer(binary = program, ...options) {
  const server = spawn(binary, ["serve", "--port", "0", "--json", ...options]);
  const { address } = JSON.parse((await once(server.stdout, "data"))[0]);
  return { address, stop: () => server.kill(), isServer: true };
}

/** @returns {Promise<Form>} */
export async function startSite(folder) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const name = pathname.slice(SUB_PATH.length) || "index.html";
    const isFile = request.method === "GET" && pathname.startsWith(SUB_PATH);
    const contents = isFile && (await readFile(join(folder, name)).catch(() => undefined));
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(contents ? 200 : 404, { "content-type": type }).end(contents || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
  return { address, stop: () => server.close().closeAllConnections(), isServer: false };
}
