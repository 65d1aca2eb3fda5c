// The main job of each view in Firefox, which FIREFOX names. Playwright drives only a build of its own.

import assert from "node:assert/strict";
import { test } from "node:test";
import { launch } from "puppeteer-core";
import { start } from "./form.js";

const executablePath = process.env.FIREFOX;

test("each view does its job in Firefox", {
  skip: !executablePath,
  timeout: 240_000,
}, async (context) => {
  const { address, stop } = await start();
  context.after(stop);
  const browser = await launch({
    browser: "firefox",
    executablePath,
    defaultViewport: { width: 1280, height: 1000 },
  });
  context.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  const shows = (selector, text) =>
    page.waitForFunction(
      (selector, text) => document.querySelector(selector)?.textContent.includes(text),
      {},
      selector,
      text,
    );
  const click = (selector) => page.locator(selector).click();

  await page.goto(address);
  await shows(".solved", "Avoider wins with best play.");
  await click('#start [href*="avoider-avoider"]');
  await shows("#status", "Your turn");
  for (const vertex of [0, 1]) await click(`[data-spot="${vertex}"]`);
  await page.waitForSelector("#board line.enforcer");
  await click("#rate");
  await shows("#verdict", "Second wins with best play.");
  await click("#verdict-why");
  await shows("#why-count", "Step 2");
  await click("#why-check");
  await shows("#check-headline", "Proved");
  await click("#check-forgery");
  await shows("#check-headline", "Rejected");
  await click('nav [href^="#watch"]');
  await shows("#figures", "Round");
  await click('nav [href^="#thresholds"]');
  await shows("#grid-detail", "Every cell is solved.");
  await click('[aria-label="K6 at 1:6: Enforcer wins"]');
  await shows("#play-rules", "Enforcer 6 edges");
  await click('nav [href^="#manual"]');
  await shows("#manual-avoider", "forest");
  assert.deepEqual(faults, []);
});
