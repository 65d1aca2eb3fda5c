// The page in headless Chromium.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { avoider, folder, saved, scene } from "./harness.js";

scene("a whole game of Sim is lost to perfect", "#play", async ({ page, shows, edges, pick }) => {
  await shows("#play-rules", "Whoever first owns a triangle loses.");
  await shows("#opponent", "perfect");
  while (!(await page.getAttribute("#status", "data-result"))) {
    const [safe, unsafe] = [await edges(".free:not(.completing)"), await edges(".completing")];
    await pick(safe[0] ?? unsafe[0]);
  }
  await shows("#status", "You lose You own a triangle.");
  const triangle = await edges(".avoider.completed");
  assert.equal(triangle.length, 3);
  assert.equal(new Set(triangle.join("-").split("-")).size, 3);
});

scene(
  "an edge is picked by a click on it, or by keys",
  "#play",
  async ({ page, shows, answered, edges }) => {
    await shows("#status", "Your turn");
    const box = await page.locator('[data-name="4-5"]').boundingBox();
    await answered(() => page.mouse.click(box.x + box.width / 2 + 4, box.y + box.height / 2));
    await page.focus('[data-spot="0"]');
    for (const key of ["ArrowLeft", "Enter", "ArrowLeft", "ArrowLeft"])
      await page.keyboard.press(key);
    await answered(() => page.keyboard.press("Enter"));
    assert.deepEqual(await edges(".avoider"), ["3-5", "4-5"]);
    assert.deepEqual(await edges(".completing"), ["3-4"]);
  },
);

scene(
  "a monotone turn takes many picks, and ends when told",
  "#play?board=K7&family=cycle&rules=monotone&bias=1:3&side=enforcer&first=enforcer",
  async ({ page, shows, answered, spot, edges, pick }) => {
    await shows("#detail", "Pick at least 3 edges.");
    await pick("0-1");
    await shows("#detail", "Pick at least 2 more edges.");
    assert.ok(await page.isDisabled("#end-turn"));
    await answered(() => page.click("#fill"));
    await spot(6);
    await answered(() => page.click("#star"));
    await shows("#detail", "Pick more, or end the turn.");
    assert.deepEqual([(await edges(".enforcer")).length, await edges(".avoider")], [9, []]);
    await answered(() => page.click("#end-turn"));
    assert.ok((await edges(".avoider")).length > 0);
  },
);

scene(
  "picks made before the server answers are kept",
  "#play?board=K8&family=K5&bias=6:1",
  async ({ shows, spot, edges, hold }) => {
    await shows("#detail", "Pick 6 edges.");
    const release = await hold("position");
    for (const vertex of [0, 1, 2, 3, 4, 5]) await spot(vertex);
    await release();
    await shows("#detail", "Pick 3 more edges.");
    assert.deepEqual(await edges(".avoider"), ["0-1", "2-3", "4-5"]);
  },
);

scene(
  "undo, redo and a link restore positions",
  "#play",
  async ({ page, shows, answered, edges, pick }) => {
    const position = async () => [await edges(".avoider"), await edges(".enforcer")];
    await pick("0-1");
    const first = await position();
    await pick("4-5");
    const [second, link] = [await position(), page.url()];
    await answered(() => page.click("#undo"));
    assert.deepEqual(await position(), first);
    await answered(() => page.click("#redo"));
    assert.deepEqual([await position(), page.url()], [second, link]);

    await page.goto("about:blank");
    await page.goto(link);
    await shows("#play-title", "Sim");
    await page.click("nav >> text=Play");
    assert.deepEqual(await position(), second);
    await answered(() => page.keyboard.press("Control+z"));
    assert.deepEqual(await position(), first);
  },
);

scene(
  "the winner after each move is the solver's",
  "#play?board=K6&family=cycle&bias=1:2",
  async ({ page, shows, edges, pick }) => {
    await pick("0-1");
    await page.check("#rate");
    await shows("#verdict", "Avoider wins with best play.");
    const moves = [...(await edges(".avoider")), ...(await edges(".enforcer"))].join(" ");
    const solved = JSON.parse(
      avoider("solve", "K6", "cycle", "--bias", "2", "--from", moves, "--json"),
    );
    const wins = solved.moves.filter(({ winner }) => winner === "avoider").length;
    assert.deepEqual(
      [await page.locator(".rating.win").count(), await page.locator(".rating").count()],
      [wins, 12],
    );
    const drawn = avoider(
      "draw",
      "position",
      "K6",
      "cycle",
      "--bias",
      "2",
      "--from",
      moves,
      "--to",
      "tikz",
    );
    assert.equal(await saved(page, "#play-downloads", "TikZ"), drawn);
  },
);

scene(
  "trap forces a Kuratowski subgraph",
  "#play",
  async ({ page, shows, answered, edges, pick }) => {
    await shows("#status", "Your turn");
    await answered(() => page.click("text=Stay planar against trap"));
    while (!(await page.getAttribute("#status", "data-result")))
      await pick((await edges(".free")).at(-1));
    await shows("#status", "You own a subdivision of K");
    assert.ok((await edges(".avoider.completed")).length >= 9);
  },
);

scene(
  "pasted sets are played, and their labels stay text",
  "#play",
  async ({ page, shows, answered, spot }) => {
    await page.click("text=Set up your own game");
    await page.click("#play-form >> text=Paste sets");
    await page.fill("#play-form textarea", "<img/src=x> b\nc d");
    await page.selectOption("#play-form [name=as_written]", "yes");
    await page.selectOption("#play-form [name=game]", "avoider-enforcer");
    await page.fill("#play-form [name=bias]", "2");
    await answered(() => page.click("text=Start the game"));
    await answered(() => spot(0));
    await answered(() => spot(1));
    await shows("#status", "You lose");
    await shows("#sets", "<img/src=x>");
    assert.equal(await page.locator("main img").count(), 0);
  },
  { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
);

scene(
  "bad input is explained, and the game goes on",
  "#play?board=K6&family=cylce",
  async ({ page, shows, answered, pick, address }) => {
    await shows("#complaint", 'the nearest is "cycle"');
    await page.fill("#play-form [name=family]", "cycle");
    await answered(() => page.click("text=Start the game"));
    assert.ok(await page.isHidden("#complaint"));
    await page.fill("#play-form [name=bias]", "0");
    await page.click("text=Start the game");
    await shows("#complaint", "A bias is at least 1");
    await shows("#headline", "No game");
    await answered(() => page.goBack());
    await pick("0-1");
    for (const [hash, cause] of [
      ["#play?board=K6&family=cycle&moves=0.0", "0-1 is already taken"],
      ["#play?board=K6&family=cycle&moves=x", "damaged"],
      ["#play?board=K500&family=cycle", "at most 64 vertices"],
      ["#watch?board=K6&family=cycle&avoider=starve", "does not play"],
      ["#thresholds?board=K4..K24&family=cycle", "at most 256 elements"],
    ]) {
      await page.goto(address + hash);
      await shows("#error, #complaint", cause);
    }
  },
);

scene("a record is checked, and can be scrubbed", "#watch", async ({ page, shows }) => {
  avoider("play", "K8", "cycle", "--bias", "2", "--avoider", "random", "--record", "game.jsonl");
  await shows("#story-basis", "K150");
  await page.setInputFiles("#record", join(folder, "game.jsonl"));
  await shows("#round-text", "Round 10 of 10");
  await page.fill("#round", "3");
  await shows("#figures", "Round 3");
  assert.equal(
    await saved(page, "#figures", "SVG"),
    avoider("draw", "record", "game.jsonl", "--rounds", "3"),
  );
  await page.click("text=The witness");
  await shows("#figures", "the cycle (");
  await page.click("nav >> text=Play");
  await shows("#status", "Your turn");
  await page.click("nav >> text=Watch");
  await shows("#story-basis", "game.jsonl");

  const text = readFileSync(join(folder, "game.jsonl"), "utf8");
  writeFileSync(join(folder, "cut.jsonl"), text.split("\n").slice(0, 4).join("\n"));
  await page.setInputFiles("#record", join(folder, "cut.jsonl"));
  await shows("#complaint", "the record is cut short");
});

scene("a large game has charts", "#watch", async ({ page, shows }) => {
  await page.click("#watch-presets >> text=Theorem 1.1");
  await shows("#round-text", "Round 181 of 181");
  await shows("#figures", "Claim 2.1's bound for forest");
  assert.equal(await page.locator("#figures svg").count(), 4);
});

scene("the answer to Question 4.1 is audited", "#watch", async ({ page, shows }) => {
  await page.click("text=Question 4.1, answered");
  await shows("#figures", "the invariant held in every round");
  await shows("#figures", "the bound 7/4");
});

scene("the grid fills in, and a cell starts its game", "#thresholds", async ({ page, shows }) => {
  await shows("#grid-detail", "Every cell is solved.");
  assert.equal(
    await page.locator("#grid tr", { hasText: "K6" }).textContent(),
    "K6not monotone16EAAAAEAAAAAAAA",
  );
  const drawn = avoider("draw", "thresholds", "K4..K7", "cycle", "--rules", "strict");
  assert.equal(await saved(page, "#grid-downloads", "SVG"), drawn);
  await page.click('[aria-label="K6 at 1:6: Enforcer wins"]');
  await shows("#play-rules", "Enforcer 6 edges");
});

scene(
  "no view is wider than a phone",
  "#play",
  async ({ page, shows, address }) => {
    for (const [hash, selector, text] of [
      ["#play", "#status", "Your turn"],
      ["#watch", "#figures", "Round"],
      ["#thresholds", "#grid-detail", "solved"],
      ["#check", "#check-status", "No proof"],
      ["#start", "#start", "with best play."],
      ["#manual", "#manual", "forest"],
    ]) {
      await page.goto(address + hash);
      await shows(selector, text);
      const width = () => page.evaluate(() => document.documentElement.scrollWidth);
      assert.equal(await width(), 360, hash);
      // Letters this far apart stand in for a font wider than any on this machine.
      const space = (gap) =>
        page.$$eval("*", (all, gap) => all.map((one) => (one.style.letterSpacing = gap)), gap);
      await space(".25em");
      assert.equal(await width(), 360, `${hash} in a wide font`);
      await space("");
    }
  },
  { viewport: { width: 360, height: 740 } },
);
