// The Play view: a click means what it seems to, and nothing that was typed is lost.

import assert from "node:assert/strict";
import { answer, scene } from "./harness.js";

const field = (name) => `#play-form [name=${name}]`;

scene(
  "the picks that are made for you keep your win",
  "#play?board=K6&family=cycle&bias=1:6&side=enforcer",
  async ({ page, shows, answered, edges }) => {
    await shows("#detail", "Pick 6 edges.");
    const [first] = await edges(".avoider");
    const lowest = (await edges(".free")).slice(0, 6).join(" ");
    const winner = (picks) =>
      answer(`solve K6 cycle --bias 6 --from ${picks.replaceAll(" ", ",")}`).winner;
    assert.equal(winner(`${first} ${lowest}`), "avoider");
    await answered(() => page.click("#fill"));
    assert.equal(winner([first, ...(await edges(".enforcer"))].join(" ")), "enforcer");
  },
);

scene("a bias with the wrong sign is questioned", "#play", async ({ page, shows, address }) => {
  for (const bias of ["1/6", "1,6", "1 6", "(1;6)"]) {
    await page.goto(
      `${address}#play?${new URLSearchParams({ board: "K6", family: "cycle", bias })}`,
    );
    await shows("label:has([name=bias]) + #complaint", "Did you mean 1:6?");
  }
  await page.goto(`${address}#play?board=K6&family=cycle&bias=n/2`);
  await shows("#play-rules", "Enforcer 3 edges");
});

scene(
  "a refused paste is explained beside it, and erases nothing",
  "#play",
  async ({ page, shows }) => {
    await shows("#status", "Your turn");
    await page.click("text=Set up your own game");
    await page.click("#play-form >> text=Paste sets");
    for (const text of ["0 1 1\n1 0 1\n1 1 0", '{"sets": 3', "p edge 3 2\ne 1 2\ne 2 3"]) {
      await page.fill(field("text"), text);
      await page.click("text=Start the game");
      const complaint = page.locator("label:has([name=text]) + #complaint");
      assert.doesNotMatch(await complaint.textContent(), /--|`|avoider /);
      const values = ["board", "family", "text"].map((name) => page.inputValue(field(name)));
      assert.deepEqual(await Promise.all(values), ["K6", "triangle", text]);
    }
  },
);

scene("each form is found as it was left", "#play", async ({ page, shows }) => {
  await shows("#status", "Your turn");
  await page.click("text=Set up your own game");
  const views = ["play", "watch", "thresholds"];
  for (const view of views) {
    await page.click(`nav a[href^="#${view}"]`);
    await page.fill(`#${view}-form [name=board]`, `half of ${view}`);
  }
  for (const view of views) {
    await page.click(`nav a[href^="#${view}"]`);
    await page.waitForSelector(`#${view}-form`);
    assert.equal(await page.inputValue(`#${view}-form [name=board]`), `half of ${view}`);
  }
});

scene("a click on a rating's sign picks its own edge", "#play", async (tools) => {
  const { page, shows, answered, address, hold } = tools;
  await shows("#status", "Your turn");
  await page.check("#rate");
  for (const [n, count] of [
    [7, 21],
    [8, 28],
  ]) {
    await answered(() => page.goto(`${address}#play?board=K${n}&family=cycle&bias=1:30`));
    await page
      .locator(".rating")
      .nth(count - 1)
      .waitFor();
    // A click goes to what is on top, so that has to be the sign itself.
    const hit = await page.$$eval(".rating", (signs) =>
      signs.map((sign) => {
        const { x, y, width, height } = sign.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2).closest(".rating") === sign;
      }),
    );
    assert.deepEqual(hit, Array(count).fill(true));
    const release = await hold("position");
    await page.click('.rating[data-element="13"]');
    assert.deepEqual(await tools.edges(".avoider"), ["3-5"]);
    await answered(release);
  }
});

scene("a double click is one move", "#play?board=K8&family=K5&bias=4:1", async (tools) => {
  const { page, shows, edges, hold } = tools;
  await shows("#detail", "Pick 4 edges.");
  const { x, y, width, height } = await page.locator('[data-name="0-4"]').boundingBox();
  const release = await hold("position");
  await page.mouse.dblclick(x + width / 2, y + height / 2);
  assert.equal((await edges(".avoider")).length, 1);
  await release();
  await shows("#detail", "Pick 3 more edges.");
});

scene(
  "while the computer thinks, each button is disabled or acts",
  "#play?board=K7&family=K5&bias=2:1&rules=monotone",
  async ({ page, shows, answered, spot, edges, hold }) => {
    await shows("#detail", "Pick at least 2");
    await answered(() => page.click("#fill"));
    await hold("position");
    await page.click("#end-turn");
    await shows("#headline", "Enforcer is thinking");
    const enabled = await page.$$eval("#play .tools button:not([hidden]):enabled", (all) =>
      all.map(({ id }) => id),
    );
    assert.deepEqual(enabled, ["undo"]);
    await spot(5);
    await page.click("#undo");
    await shows("#detail", "Pick more, or end the turn.");
    assert.deepEqual([(await edges(".avoider")).length, await edges(".enforcer")], [2, []]);
  },
);

scene(
  "the view fits 320 pixels, with long names too",
  "#play",
  async ({ page, shows, answered, address }) => {
    const long = (letter) => letter.repeat(70);
    const sets = `${long("a")} ${long("b")}\n${long("c")} ${long("d")}`;
    await shows("#status", "Your turn");
    await page.click("text=Set up your own game");
    for (const settings of [
      { board: "hex:5", game: "maker-breaker" },
      { text: sets },
      { text: sets, game: "waiter-client" },
      { text: `${sets}\n${long("a")} ${long("c")}`, pasted: "graph", family: "cycle" },
    ]) {
      await answered(() => page.goto(`${address}#play?${new URLSearchParams(settings)}`));
      assert.ok(await page.isHidden("#complaint"));
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
    }
  },
  { viewport: { width: 320, height: 640 } },
);

scene(
  "a screen reader hears who owns what, and the deciding set",
  "#play?board=K4&family=P3&opponent=sweep",
  async ({ page, shows, spot, edges, pick }) => {
    await shows("#status", "Your turn");
    await pick("0-1");
    const [reply] = await edges(".enforcer");
    await shows("[role=status] #news", `Enforcer took ${reply}.`);
    await spot(0);
    await page.getByRole("button", { name: "Vertex 1: edge 0-1, owned by you" }).waitFor();
    await spot(0);
    const [last] = await edges(".completing");
    await pick(last);
    await shows("[role=status] #news", `The completed set: 0-1, ${last}.`);
    assert.match(await page.textContent("#in-words"), new RegExp(`Enforcer owns: ${reply}`));
  },
);

/** Each ready-made game, whose winner the page and the solver have to agree on. */
for (const [name, game, verdict] of [
  ["Hex", "hex:4 --game maker-breaker", "Maker wins"],
  ["Tic-tac-toe", "row:3x3,3 --game maker-maker", "Nobody wins"],
  ["Dominate a grid", "grid:3x4 dominating-set --game maker-breaker", "Maker wins"],
  ["Waiter forces a triangle", "K5 triangle --game waiter-client", "Waiter wins"],
  ["Client builds a cycle", "K6 cycle --game client-waiter", "Client wins"],
  ["A matching in 4 rounds", "K6 perfect-matching --game maker-breaker --rounds 4", "Maker wins"],
]) {
  scene(
    `${name} is played to its end by the ratings`,
    "#play",
    async ({ page, shows, answered }) => {
      await shows("#status", "Your turn");
      await answered(() => page.getByRole("link", { name, exact: true }).click());
      await page.check("#rate");
      await shows("#verdict", verdict);
      const { winner, length } = answer(`solve ${game} --fastest`);
      if (length) await shows("#length", `in ${length} rounds`);
      while (!(await page.getAttribute("#status", "data-result"))) {
        await shows("#verdict", "with best play");
        const best = page.locator(winner === "draw" ? ".rating.draw" : ".rating.win");
        if (await best.count()) await answered(() => best.first().click());
        else await answered(() => page.click("#end-turn"));
      }
      await shows("#headline", winner === "draw" ? "A draw" : "You win");
    },
  );
}

scene(
  "Hex and grids are drawn as boards",
  "#play?board=hex:3x4&game=maker-breaker",
  async (tools) => {
    const { page, shows, answered, address } = tools;
    const rows = () =>
      page.$$eval("#board .spot", (spots) => {
        const heights = spots.map((spot) => spot.transform.baseVal[0].matrix.f);
        return [...new Set(heights)].map((y) => heights.filter((other) => other === y).length);
      });
    await shows("#status", "Your turn");
    assert.deepEqual([await rows(), await page.locator(".hexagon").count()], [[4, 4, 4], 12]);
    assert.equal(await page.locator(".shore").count(), 4);
    await answered(() => page.goto(`${address}#play?board=grid:2x5&family=neighbourhood`));
    assert.deepEqual([await rows(), await page.locator(".link").count()], [[5, 5], 13]);
  },
);

scene(
  "Client keeps an edge with one click, and Waiter gets the rest",
  "#play?board=K5&family=triangle&game=waiter-client&bias=1:2",
  async ({ page, shows, answered, edges }) => {
    await shows("#detail", "Keep 1 edge of the 3 on offer.");
    const [kept, ...rest] = await edges(".offered");
    await answered(() => page.click(`text=Keep ${kept}`));
    assert.deepEqual([await edges(".avoider"), await edges(".enforcer")], [[kept], rest]);
  },
);
