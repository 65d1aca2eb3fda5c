// Measures the static site in Chromium against the server, which solves on one thread.
//
// `node crates/page/bench/site.js FOLDER BINARY`, with a built site and a release build of avoider.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { startServer, startSite } from "../tests/form.js";

const RUNS = 5;
const SIM = { board: "K6", family: "triangle", game: "avoider-avoider" };
const GAMES = [
  { board: "K9", family: "two-cycles", bias: "1:4" },
  { board: "K8", family: "K4" },
  { board: "K9", family: "triangle", bias: "1:8", rules: "monotone" },
  { board: "K8", family: "hamiltonian", game: "maker-breaker" },
  { board: "K7", family: "triangle", game: "avoider-avoider" },
  { board: "K7", family: "non-planar" },
  { board: "K12", family: "triangle", bias: "1:3", game: "maker-breaker" },
  { board: "K17", family: "triangle", bias: "1:3", game: "maker-breaker" },
  { board: "C131", family: "neighbourhood", game: "maker-breaker" },
  { board: "hex:5", game: "maker-breaker" },
  { board: "hex:4x5" },
  { board: "row:5x5,4", game: "maker-maker" },
];

/** A reply, and its milliseconds as the page sees them. */
function timed(page, route, body) {
  const ask = async ([route, body]) => {
    const { send } = await import("./transport.js");
    const started = performance.now();
    const reply = await (await send(route, JSON.stringify(body))).json();
    return { reply, time: performance.now() - started };
  };
  return page.evaluate(ask, [route, body]);
}

function size(folder) {
  const paths = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  const files = paths.filter((path) => statSync(path).isFile()).map((path) => readFileSync(path));
  const kB = (files) => Math.round(files.reduce((sum, file) => sum + file.length, 0) / 1000);
  console.log(`size: ${kB(files)} kB, and ${kB(files.map((file) => gzipSync(file)))} kB by gzip`);
}

/** A whole game, from a page that has only just loaded. */
async function replies(name, page) {
  const times = [];
  for (let position = { steps: [] }; !position.turn?.result; ) {
    const request = { game: SIM, opponent: "perfect", steps: position.steps, fill: true };
    const { reply, time } = await timed(page, "position", request);
    position = reply;
    times.push(time.toFixed(0));
  }
  console.log(`replies in Sim, ${name}: ${times.join(", ")} ms`);
}

/** Rates every first move. The forms take turns, so that a busy machine slows both alike. */
async function solve(game, pages) {
  const best = [Infinity, Infinity];
  for (let run = 0; run < RUNS; run++) {
    const answers = [];
    for (const [at, page] of pages.entries()) {
      const { reply, time } = await timed(page, "position/winners", { game });
      assert.doesNotMatch(JSON.stringify(reply), /"unknown"|"error"/);
      answers.push(reply);
      best[at] = Math.min(best[at], time);
    }
    assert.deepEqual(answers[0], answers[1]);
  }
  const [site, native] = best.map((time) => time.toFixed(0).padStart(5));
  const name = Object.values(game).join(" ").padEnd(32);
  console.log(`${name} ${site} ms, native ${native} ms: ${(best[0] / best[1]).toFixed(2)} times`);
}

const [folder, binary] = process.argv.slice(2);
assert.ok(binary, "name the site's folder and the binary");
size(folder);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
// The server gives a job an eighth of this, which is what the site gives it.
const forms = [await startSite(folder), await startServer(binary, "--memory", "4GiB")];
try {
  const pages = [];
  for (const form of forms) {
    const [name, page] = [form.isServer ? "server" : "site", await browser.newPage()];
    await page.goto(form.address);
    await page.locator("#opponent", { hasText: "perfect" }).waitFor();
    const ready = await page.evaluate(() => performance.now());
    console.log(`ready to play, ${name}: ${ready.toFixed(0)} ms`);
    await replies(name, page);
    pages.push(page);
  }
  for (const game of GAMES) await solve(game, pages);
} finally {
  await browser.close();
  for (const form of forms) form.stop();
}
