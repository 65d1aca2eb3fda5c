// "Why?" beside each verdict, and the Check view.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { answer, avoider, folder, openFile, saved, scene } from "./harness.js";

const K5 = "K5 triangle --game maker-breaker";

scene(
  "Why? walks through the command's explanation of the position",
  "#play?board=K5&family=triangle&game=maker-breaker",
  async ({ page, shows, edges, pick }) => {
    await shows("#status", "Your turn");
    await pick("0-1");
    await page.check("#rate");
    await page.click("#verdict-why");
    await shows("#why-summary", "Winner: Maker");
    const line = `explain ${K5} --from 0-1,${(await edges(".enforcer"))[0]}`;
    const { steps } = answer(line);
    for (const [at, { text, owned }] of [...steps.entries()].slice(1)) {
      await shows("#why-count", `Step ${at + 1} of ${steps.length}`);
      await shows("#why-steps [aria-current]", text);
      assert.equal(await page.locator("#why-figure .stroke-blue").count(), owned[0].length);
      await page.keyboard.press("ArrowRight");
    }
    assert.ok(await page.isDisabled("#why-next"));
    assert.equal(
      await saved(page, "#why-downloads", "LaTeX"),
      avoider(...line.split(" "), "--latex"),
    );
    await page.keyboard.press("Escape");
    assert.deepEqual([await page.isHidden("#why"), await edges(".avoider")], [true, ["0-1"]]);
  },
);

scene(
  "a cell, a watched game and a finished one each have a Why?",
  "#thresholds?board=K6&family=cycle",
  async ({ page, shows, answered, spot, address }) => {
    const explains = async (opener, ...texts) => {
      await page.click(opener);
      for (const text of texts) await shows("#why", text);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
      await page.click("#why-close");
    };
    await page.check("#grid-why");
    await explains('[aria-label="K6 at 1:6: Enforcer wins"]', "(1:6)", "Winner: Enforcer");
    await page.goto(`${address}#watch?board=grid:4x5&family=neighbourhood&game=maker-breaker`);
    await explains("#story-why", "Reason: a pairing");
    await answered(() => page.goto(`${address}#play?text=%3Cb%3Ex&as_written=yes`));
    await answered(() => spot(0));
    await explains("#result-why", "Winner: Enforcer");
    assert.equal(await page.locator("#why b").count(), 0);
  },
  { viewport: { width: 320, height: 640 } },
);

scene(
  "in the middle of a round, Why? is about the choice",
  "#play?board=K5&family=triangle&game=waiter-client",
  async ({ page, shows }) => {
    await shows("#status", "Your choice");
    await page.check("#rate");
    await page.click("#verdict-why");
    await shows("#why-steps", "A round is under way");
  },
);

scene("a long search for a reason can be stopped", "#watch?board=K14&family=K5", async (tools) => {
  const { page, shows } = tools;
  await page.click("#story-why");
  await shows("#why-summary", "searching for the winner");
  await page.click("#why >> text=Stop");
  await page.click("nav >> text=Play");
  await shows("#status", "Your turn");
});

scene(
  "a proof is checked and explained, and a forgery rejected",
  "#check",
  async ({ page, shows }) => {
    answer(`solve ${K5} --proof k5.proof`);
    await shows("#check-status", "No proof yet");
    await openFile(page, "#proof", "k5.proof");
    await shows("#check-lines", "Proved: Maker wins against every opponent");
    await page.click("#check-why");
    await shows("#why-notes", "The proof is valid");
    await page.click("#why-close");

    const forged = readFileSync(join(folder, "k5.proof"), "utf8").replace('"maker"', '"breaker"');
    await openFile(page, "#proof", "forged.proof", forged);
    await shows("#check-headline", "Rejected");
    assert.ok(await page.isHidden("#check-why"));
    answer("play K5 cycle --record game.jsonl");
    await openFile(page, "#proof", "game.jsonl");
    await shows("#check-headline", "One game, and no proof");
  },
);
