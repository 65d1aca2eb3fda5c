// The Watch view: what it says is true of the game, and stays with it.

import assert from "node:assert/strict";
import { answer, openFile, saved, scene } from "./harness.js";

const FOREST = "#watch?board=K40&family=cycle&bias=3";
/** It does not end before the test does. */
const LONG = "#watch?board=K30000&family=two-cycles&bias=n&avoider=balanced&enforcer=smother";

scene(
  "the deciding round of a large board is that of the first cycle",
  "#watch?board=K200&family=cycle&bias=2",
  async ({ page, shows }) => {
    const { completed_in: round, rounds } = answer("play K200 cycle --bias 2");
    assert.ok(round <= 200 && rounds > 6000);
    await shows("#story-basis", `Round ${round} decided it`);
    await page.click("#to-decided");
    await shows("#round-text", `Round ${round} of`);
    await shows("#figures", `Round ${round}: Enforcer wins`);
  },
);

scene(
  "the second player's losing triangle is shown on a large board",
  "#watch?board=K70&family=triangle&game=avoider-avoider&seed=2&avoider=random&enforcer=random",
  async ({ page, shows }) => {
    const game = "K70 triangle --game avoider-avoider --seed 2 --avoider random --enforcer random";
    const { winner, completed_in: round } = answer(`play ${game}`);
    assert.equal(winner, "first");
    await shows("#figures", `Round ${round}: First wins`);
    const ends = (kind) =>
      page.$$eval(`#figures polyline.stroke-${kind}`, (lines) =>
        lines.map((line) => line.getAttribute("points")),
      );
    // The last line of each kind is its sample in the key.
    const [triangle, seconds] = [(await ends("glow")).slice(0, -1), await ends("red")];
    assert.equal(triangle.length, 3);
    assert.ok(triangle.every((edge) => seconds.includes(edge)));
    await page.fill("#round-number", String(round - 1));
    await page.locator("#figures .stroke-glow").first().waitFor({ state: "detached" });
  },
);

scene("a refused or stopped game leaves no old picture", FOREST, async (tools) => {
  const { page, shows, address } = tools;
  await shows("#figures", "Round");
  await page.fill("#watch-form [name=family]", "cylce");
  await page.click("text=Run the game");
  await shows("#complaint", "nearest");
  assert.equal(await page.locator("#figures svg").count(), 0);
  await shows("#story-verdict", "No game to show");
  await page.goto(address + FOREST);
  await shows("#figures", "Round");
  await page.goto(address + LONG);
  await page.click("#watch-stop");
  await shows("#story-verdict", "Stopped");
  assert.equal(await page.locator("#figures svg").count(), 0);
});

scene(
  "a game that runs out of time says so, and shows nothing",
  `${LONG}&seconds=0.2`,
  async ({ page, shows }) => {
    await shows("#error", "before the game ended, so it has no winner and no picture");
    assert.ok(await page.isHidden("#story"));
  },
);

scene(
  "a game's notes are shown",
  `${FOREST}&game=maker-breaker&rules=monotone`,
  async ({ shows }) => {
    await shows("#story-notes", "Maker just takes everything");
  },
);

scene("a figure is saved during playback", FOREST, async ({ page, shows }) => {
  await shows("#figures", "Round");
  await page.click("#autoplay");
  const button = page.locator("#figures >> text=SVG");
  await button.hover();
  const before = await page.inputValue("#round");
  await page.mouse.down();
  await page.waitForFunction(
    (before) => document.querySelector("#round").value - before > 3,
    before,
  );
  const [download] = await Promise.all([page.waitForEvent("download"), page.mouse.up()]);
  assert.match(download.suggestedFilename(), /^graph-round-\d+\.svg$/);
});

scene("a link restores the round and the view", FOREST, async ({ page, shows }) => {
  await shows("#figures", "Round");
  await page.fill("#round", "12");
  await page.click("#story-views >> text=Charts");
  await shows("#figures", "Stage after round 12");
  const link = page.url();
  await page.goto("about:blank");
  await page.goto(link);
  await shows("#round-text", "Round 12 of");
  await shows("#figures", "Stage after round 12");
});

scene("a file of another kind is refused in plain words", FOREST, async ({ page, shows }) => {
  for (const contents of [Buffer.from([0x89, 0x50, 0xff, 0xfe, 0, 10, 200]), "a b\nc d\n", ""]) {
    await page.click("nav >> text=Check");
    await openFile(page, "#proof", "other", contents);
    await shows("#check-lines", "This is not a proof");
    await page.click("nav >> text=Watch");
    await openFile(page, "#record", "other", contents);
    await shows("#watch #complaint", "This is not a record");
  }
});

scene(
  "a long game shows its progress, with Stop in view",
  FOREST,
  async ({ page, shows }) => {
    await shows("#figures", "Round");
    await page.fill("#watch-form [name=board]", "K30000");
    await page.fill("#watch-form [name=bias]", "n");
    await page.selectOption("#watch-form [name=avoider]", "balanced");
    await page.selectOption("#watch-form [name=enforcer]", "smother");
    await page.click("text=Run the game");
    await shows("#watch-round", /Round [1-9][\d,]* of at most 15,000/);
    const { y, height } = await page.locator("#watch-stop").boundingBox();
    assert.ok(y >= 0 && y + height <= 640, `Stop is at ${y}`);
    await page.click("#watch-stop");
    await shows("#story-verdict", "Stopped");
  },
  { viewport: { width: 360, height: 640 } },
);

scene("the charts' values can be read", `${FOREST}&view=charts&round=5`, async ({ shows }) => {
  // Forest starts with a matching.
  await shows("#figures", "Isolated after round 5: 30");
  await shows("#figures table", /Made\s*405/);
});

scene("a strategy's numbers can be chosen", FOREST, async ({ page, shows }) => {
  await shows("#figures", "Round");
  await page.selectOption("#watch-form [name=enforcer]", "girth");
  await page.fill("#watch-form [data-parameter=k]", "7");
  await page.click("text=Run the game");
  await shows("#story-basis", "girth:k=7");
  await page.reload();
  await shows("#story-basis", "girth:k=7");
  assert.equal(await page.inputValue("#watch-form [data-parameter=k]"), "7");
});

scene("every ready-made game but the largest can be watched", "#watch", async ({ page, shows }) => {
  for (const [name, text] of [
    ["Balanced against squeeze", "balanced against squeeze"],
    ["Balanced against smother", "balanced against smother"],
    ["Planarity against trap", "planar against trap"],
    ["Sim, played perfectly", "Second wins"],
    ["Hex, played perfectly", "Maker wins"],
    ["Waiter's spanning tree", "Waiter wins"],
  ]) {
    await page.click(`#watch-presets >> text=${name}`);
    await shows("#watch .status", text);
    await page.waitForSelector("#figures svg");
    assert.match(await saved(page, "#figures", "TikZ"), /tikzpicture/);
  }
});
