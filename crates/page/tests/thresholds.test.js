// The Thresholds view: each cell is the game that it says, and what is unsolved stays unsolved.

import assert from "node:assert/strict";
import { avoider, saved, scene } from "./harness.js";

/** Its second row does not end before the test does. */
const LONG = "#thresholds?board=K5..K14&family=K5&time=100";

scene(
  "a doubtful paste is refused, until it is to be read as written",
  `#thresholds?${new URLSearchParams({ text: "a b b\nc d" })}`,
  async ({ page, shows }) => {
    await shows("#thresholds-form", /"b" is in the set twice.*choose "read it as written"/);
    await page.selectOption('#thresholds-form [name="as_written"]', "yes");
    await page.locator("#thresholds-form").evaluate((form) => form.requestSubmit());
    await shows("#grid-detail", "Every cell is solved.");
    await shows("#grid-notes", "Read as lines of sets: 4 elements, 2 sets");
  },
);

scene(
  "a p that depends on n labels each row, and starts that game",
  "#thresholds?board=K4..K6&family=cycle&p=n/2",
  async ({ page, shows }) => {
    await shows("#grid-detail", "Every cell is solved.");
    const labels = await page.locator("#grid tbody th").allTextContents();
    assert.deepEqual(
      labels.map((label) => label.replace("not monotone", "")),
      ["K4, p = 2", "K5, p = 3", "K6, p = 3"],
    );
    await page.click('[aria-label^="K6 at 3:2:"]');
    await shows("#play-rules", "Avoider claims 3 edges a turn and Enforcer 2 edges");
  },
);

scene("too long a time is refused", "#thresholds?board=K4&family=cycle&time=121", async (tools) => {
  await tools.shows("#complaint", "A search takes at most 120 s here.");
  assert.equal(await tools.page.getAttribute("[name=time]", "aria-invalid"), "true");
});

scene(
  "a server that stops is said to be gone",
  LONG,
  async ({ page, shows, stop }) => {
    await page.waitForSelector("#grid .solving");
    stop();
    await shows("#error", "server is gone");
    await shows("#grid-detail", "Cut off");
  },
  { ownServer: true },
);

scene("a stopped grid is saved with its unsolved cells", LONG, async ({ page, shows }) => {
  await page.waitForSelector('[aria-label="K6 at 1:1: Avoider wins"]');
  await page.click("#grid-stop");
  await shows("#grid-detail", "Stopped");
  const solved = await page.locator("#grid .avoider, #grid .enforcer").count();
  const cells = await page.locator("#grid button").count();
  const figure = await saved(page, "#grid-downloads", "SVG");
  assert.ok(figure.includes(">K14, strict<"));
  assert.ok(cells > solved && figure.match(/>\?</g).length >= cells - solved);
});

scene("an irregular row is marked, and odd rules explained", "#thresholds", async (tools) => {
  const { page, shows, address } = tools;
  await shows("#grid-detail", "Every cell is solved.");
  const printed = avoider("thresholds", "K4..K7", "cycle", "--rules", "strict");
  const marked = await page.locator("#grid th:has(small)").allTextContents();
  assert.deepEqual(
    marked.map((text) => text.replace("not monotone", "")),
    printed.match(/K\d(?=.*not monotone)/g),
  );
  await shows("#grid-note", "the winner changes more than once");
  await page.goto(`${address}#thresholds?board=K4&family=cycle&game=maker-breaker&rules=monotone`);
  await shows("#grid-notes", "Maker just takes everything");
});

scene("Back from a cell's game finds the grid as it was", "#thresholds", async (tools) => {
  const { page, shows, asked } = tools;
  await shows("#grid-detail", "Every cell is solved.");
  const grid = await page.textContent("#grid");
  await page.click('[aria-label="K6 at 1:6: Enforcer wins"]');
  await shows("#status", "Your turn");
  await page.goBack();
  await page.waitForSelector("#grid");
  assert.deepEqual([await page.textContent("#grid"), await asked("thresholds")], [grid, 1]);
});

scene(
  "a refused range is explained beside its field",
  "#thresholds?board=K8..K4&family=cycle",
  async ({ page, shows }) => {
    await shows("label:has([name=board]) + #complaint", "put the smaller board first");
    assert.ok(await page.isHidden("#error"));
  },
);

scene("a grid can have lengths, and any kind of game", "#thresholds", async ({ page, shows }) => {
  await page.click("text=How long Hex lasts");
  await page.waitForSelector('[aria-label="hex:3 at 1:1: Maker wins in round 3"]');
  await page.click("#thresholds-presets >> text=Waiter's spanning tree");
  await page.waitForSelector('[aria-label="K4 at 1:1: Waiter wins"]');
  await page.waitForSelector('[aria-label="K4 at 1:2: Client wins"]');
  await shows("#grid-detail", "Every cell is solved.");
});
