// Runs scenes in headless Chromium. It waits on the document, and never on how requests travel.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import { program, start } from "./form.js";

export const folder = mkdtempSync(join(tmpdir(), "avoider-"));
/** What the command line prints, run in `folder`. */
export const avoider = (...words) =>
  execFileSync(program, words, { cwd: folder, encoding: "utf8" });
let form;
let browser;

before(async () => {
  form = await start();
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--disable-gpu", "--disable-quic"],
    // A visitor's browser drops changes of the address that come too fast.
    ignoreDefaultArgs: ["--disable-ipc-flooding-protection"],
  });
});

after(async () => {
  await browser?.close();
  await form?.stop();
  rmSync(folder, { recursive: true });
});

/** Stands in for transport.js: it notes each request, and keeps back those of a held route. */
const GATE = `
  import { send as pass } from "./transport.js?itself";
  export * from "./transport.js?itself";
  export async function send(route, ...rest) {
    (globalThis.asked ??= []).push(route);
    if (globalThis.gate?.route === route) await globalThis.gate.opened;
    return pass(route, ...rest);
  }`;

function toolsFor(page) {
  const shows = (selector, text) => page.locator(selector, { hasText: text }).waitFor();
  /** Does something, and waits until the Play view has drawn the answer. */
  const answered = async (action) => {
    await page.$eval("#play", (view) => {
      globalThis.settled = new Promise((done) => {
        const observer = new MutationObserver(() => view.ariaBusy === "false" && done());
        observer.observe(view, { attributeFilter: ["aria-busy"] });
      });
    });
    await action();
    await page.evaluate(() => globalThis.settled);
  };
  const spot = (number) => page.click(`[data-spot="${number}"]`);
  const edges = (kind) =>
    page.$$eval(`#board line.mark${kind}`, (lines) =>
      lines.map((line) => line.dataset.name).sort(),
    );
  const pick = async (edge) => {
    const [u, v] = edge.split("-");
    await spot(u);
    await answered(() => spot(v));
  };
  /** Keeps back a route's requests until the function that it returns is called. */
  const hold = async (route) => {
    await page.evaluate((route) => {
      const { promise, resolve } = Promise.withResolvers();
      globalThis.gate = { route, opened: promise, open: resolve };
    }, route);
    return () => page.evaluate(() => globalThis.gate.open());
  };
  /** How often the page has asked this route. */
  const asked = (route) =>
    page.evaluate((route) => globalThis.asked.filter((other) => other === route).length, route);
  return { page, shows, answered, spot, edges, pick, hold, asked };
}

/**
 * A test on a fresh page, which must raise no exception and ask no other site. The options are
 * those of the page, and `ownServer`: the scene gets a server that it may `stop`, and is skipped
 * if the page has none.
 */
export function scene(name, hash, steps, { ownServer, ...options } = {}) {
  test(name, { timeout: 120_000 }, async (context) => {
    if (ownServer && !form.isServer) return context.skip("this form of the page has no server");
    const { address, stop } = ownServer ? await start() : form;
    const page = await browser.newPage(options);
    context.after(() => Promise.all([page.close(), ownServer && stop()]));
    const faults = [];
    page.on("pageerror", (error) => faults.push(error));
    page.on("request", (request) => {
      if (!request.url().includes(new URL(address).origin)) faults.push(request.url());
    });
    await page.route("**/transport.js", (route) =>
      route.fulfill({ contentType: "text/javascript", body: GATE }),
    );
    await page.goto(address + hash);
    await steps({ ...toolsFor(page), address, stop });
    assert.deepEqual(faults, []);
  });
}

/** A page that is closed when the test ends. */
export async function blankPage(context) {
  const page = await browser.newPage();
  context.after(() => page.close());
  return page;
}

/** The JSON that a command prints. Its words are split at spaces. */
export const answer = (line) => JSON.parse(avoider(...line.split(" "), "--json"));

/** Writes a file, and opens it in a field once the field's view has come up. */
export async function openFile(page, field, name, contents) {
  if (contents !== undefined) writeFileSync(join(folder, name), contents);
  await page.waitForFunction((field) => !document.querySelector(field).closest("[hidden]"), field);
  return page.setInputFiles(field, join(folder, name));
}

/** The file that a save button gives. */
export async function saved(page, scope, format) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.click(`${scope} >> text=${format}`),
  ]);
  return readFileSync(await download.path(), "utf8");
}
