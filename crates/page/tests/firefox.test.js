// The main job of each view in Firefox, which FIREFOX names.

import assert from "node:assert/strict";
import { test } from "node:test";
import { firefox } from "playwright-core";
import { start } from "./form.js";

const executablePath = process.env.FIREFOX;

test("each view does its job in Firefox", {
  skip: !executablePath,
  timeout: 240_000,
}, async (context) => {
  const { address, stop } = await start();
  context.after(stop);
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath });
  context.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  const shows = (selector, text) => page.locator(selector, { hasText: text }).first().waitFor();

  await page.goto(address);
  await shows(".solved", "Avoider wins with best play.");
  await page.click("text=Play first");
  await shows("#status", "Your turn");
  for (const vertex of [0, 1]) await page.click(`[data-spot="${vertex}"]`);
  await page.waitForSelector("#board line.enforcer", { state: "attached" });
  await page.check("#rate");
  await shows("#verdict", "Second wins with best play.");
  await page.click("#verdict-why");
  await shows("#why-count", "Step 2");
  await page.click("#why-check");
  await shows("#check-headline", "Proved");
  await page.click("#check-forgery");
  await shows("#check-headline", "Rejected");
  await page.click("nav >> text=Watch");
  await shows("#figures", "Round");
  await page.click("nav >> text=Thresholds");
  await shows("#grid-detail", "Every cell is solved.");
  await page.click('[aria-label="K6 at 1:6: Enforcer wins"]');
  await shows("#play-rules", "Enforcer 6 edges");
  await page.click("nav >> text=Manual");
  await shows("#manual-avoider", "forest");
  assert.deepEqual(faults, []);
});
