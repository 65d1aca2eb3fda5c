// What a new visitor could be misled by, lose, or be unable to reach.

import assert from "node:assert/strict";
import { answer, avoider, openFile, saved, scene } from "./harness.js";

const PHONE = { viewport: { width: 360, height: 640 } };
const WAITER = "#play?board=K5&family=triangle&game=waiter-client&side=enforcer";
const focused = (page) => page.evaluate(() => document.activeElement.outerHTML.split(">")[0]);
const isInSight = (page, selector) =>
  page.$eval(selector, (element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight;
  });

scene("Why? in the middle of an offer is about the winner now", WAITER, async (tools) => {
  const { page, shows, pick, edges } = tools;
  await shows("#status", "Your offer");
  for (const edge of ["0-1", "1-2", "0-3"]) await pick(edge);
  await page.check("#rate");
  await shows("#verdict", "Client wins");
  await page.click("#verdict-why");
  await shows("#why-summary", "Winner: Client");
  await shows("#why-title", "from this position");
  await shows("#why-steps", "A round is under way");
  await page.click("#why-check");
  await shows("#check-lines", "Client wins against every opponent");
  await page.goBack();
  await shows("#status", "Your offer");
  assert.deepEqual(await edges(".offered"), ["0-3"]);
  await pick("0-3");
  assert.deepEqual(await edges(".offered"), []);
  await page.click("text=Set up your own game");
  assert.equal(await page.textContent("#play-form [name=first]"), "Waiter offers");
});

scene(
  "Hex ends when Breaker joins his sides",
  "#play?board=hex:3&game=maker-breaker&side=enforcer&first=breaker",
  async ({ page, shows, answered, spot }) => {
    await shows("#status", "Your turn");
    assert.equal(await page.inputValue("#play-form [name=first]"), "enforcer");
    assert.equal(await page.locator(".shore.enforcer").count(), 2);
    await page.check("#rate");
    await answered(() => spot(4));
    while (!(await page.getAttribute("#status", "data-result"))) {
      await shows("#verdict", "Breaker wins");
      await answered(() => page.locator(".rating.win").first().click());
    }
    await shows("#status", "You win No set can be completed any more.");
    assert.ok((await page.locator(".spot .free").count()) > 0);
    assert.ok((await page.locator(".spot .enforcer.completed").count()) >= 3);
    await shows("#result-why", "from the start");
  },
);

scene(
  "perfect takes a win in one move",
  "#play?board=row:3x3,3&game=maker-maker",
  async (tools) => {
    const { shows, answered, spot } = tools;
    await shows("#status", "Your turn");
    for (const cell of [0, 8, 3]) await answered(() => spot(cell));
    await shows("#status", "You lose");
  },
);

scene(
  "the link keeps up with a slider that floods the browser",
  "#watch?board=K1000&family=two-cycles&bias=0.8n&view=charts",
  async ({ page, shows }) => {
    await shows("#round-text", "Round");
    await page.$eval("#round", async (slider) => {
      for (let round = 1; round <= 400; round++) {
        slider.value = round;
        slider.dispatchEvent(new Event("input"));
        await new Promise((done) => setTimeout(done));
      }
    });
    await page.waitForFunction(() => location.hash.includes("round=400"), null, { timeout: 3000 });
    await page.fill("#watch-form [name=board]", "K20");
    await page.click("text=Run the game");
    await shows("#story-basis", "K20,");
  },
);

scene("a cell starts its own game, or none", "#play", async ({ page, shows, address }) => {
  await shows("#status", "Your turn");
  await page.goto(`${address}#thresholds?board=K4&family=cycle&text=%0A`);
  await page.click('[aria-label^="K4 at 1:2:"]');
  await shows("#play-title", "K4");
  await page.goto(`${address}#thresholds?board=C66&family=cycle`);
  await page.click('[aria-label^="C66 at 1:2:"]');
  await shows("#status", "No game");
  await shows("#detail", "at most 64 vertices");
  assert.ok(await page.isHidden("#board"));
});

scene(
  "Watch counts the rounds as play does",
  "#watch?board=K30&family=cycle&bias=n&first=enforcer",
  async ({ shows }) => {
    const { rounds } = answer("play K30 cycle --bias n --first enforcer");
    await shows("#round-text", `Round ${rounds} of ${rounds}`);
  },
);

scene("a saved grid says what the screen does", "#thresholds", async ({ page, shows, address }) => {
  await shows("#grid-detail", "Every cell is solved.");
  assert.match(await saved(page, "#grid-downloads", "SVG"), /Avoider-Enforcer.*not monotone/s);
  await page.goto(`${address}#thresholds?board=K4&family=triangle&game=maker-maker`);
  await shows("#grid", "D");
  await shows("#grid-detail", "Every cell is solved.");
  const drawn = await saved(page, "#grid-downloads", "SVG");
  assert.ok(drawn.includes("a draw") && !drawn.includes("fill-faint"));
});

scene("typed text is there again after a preset and Back", "#play", async ({ page, shows }) => {
  await shows("#status", "Your turn");
  await page.click("text=Set up your own game");
  await page.click("#play-form >> text=Paste sets");
  await page.fill("#play-form [name=text]", "a b\nb c");
  await page.getByRole("link", { name: "Hex", exact: true }).click();
  await shows("#play-title", "Hex");
  assert.equal(await page.inputValue("#play-form [name=text]"), "");
  await page.goBack();
  await shows("#play-title", "Sim");
  assert.equal(await page.inputValue("#play-form [name=text]"), "a b\nb c");
});

scene(
  "a grid keeps its cells, and goes on after Back or with more time",
  "#thresholds?board=K4..K14..10&family=K5&time=100",
  async ({ page, shows, hold }) => {
    const solved = () => page.locator("#grid .cell.avoider").count();
    await page.waitForSelector("#grid tr:nth-child(2) .cell.avoider");
    await page.focus('[aria-label^="K4 at 1:2:"]');
    await page.keyboard.press("Enter");
    await shows("#status", "You win");
    const before = await solved();
    const release = await hold("thresholds");
    await page.goBack();
    await shows("#grid-detail", "Solving");
    assert.equal(await solved(), before);
    assert.match(await focused(page), /K4 at 1:2/);
    await page.fill("#thresholds-form [name=time]", "110");
    await page.click("#thresholds-form >> text=Solve");
    assert.equal(await solved(), before);
    await release();
    await page.waitForSelector("#grid .solving");
    assert.ok((await solved()) >= before);
  },
);

scene("a stopped game stays stopped until it is asked for", "#check", async (tools) => {
  const { page, shows, hold, asked, address } = tools;
  await shows("#check-status", "No proof");
  await page.waitForSelector("#loading", { state: "hidden" });
  await hold("story/progress");
  await page.goto(`${address}#watch`);
  await page.click("text=K1000000 at 2n");
  await page.click("#watch-stop");
  const runs = await asked("story/progress");
  await page.click("nav >> text=Check");
  await page.click("nav >> text=Watch");
  await shows("#story-verdict", "Stopped");
  assert.equal(await asked("story/progress"), runs);
  await page.click("text=K1000000 at 2n");
  assert.equal(await asked("story/progress"), runs + 1);
});

scene("the guided start takes each verdict from the solver", "", async ({ page, shows }) => {
  await shows("h1", "Positional games, to play");
  const count = await page.locator(".solved").count();
  await page
    .locator(".solved", { hasText: "with best play" })
    .nth(count - 1)
    .waitFor();
  const winners = await page.$$eval(".solved", (all) =>
    all.map((one) => one.textContent.split(" ")[0]),
  );
  assert.deepEqual(winners.slice(0, 9), [
    ...["Avoider", "Enforcer", "Avoider", "Second", "Second"],
    ...["Avoider", "Enforcer", "Enforcer", "Avoider"],
  ]);
  await page.click("text=Play at 1:2");
  await shows("#play-biases [aria-current]", "1:2");
  assert.equal(await page.locator("#play-notes li:not(.plain)").count(), 0);
  await page.click("#play-biases >> text=2:2");
  await shows("#lesson [aria-current]", "Play at 2:2");
  for (const title of [
    "2. Sim",
    "3. Strict",
    "4. A threshold",
    "5. The paper",
    "6. Question 4.1",
  ]) {
    await page.click("#lesson-next");
    await shows("#lesson h2", title);
  }
  await shows("#opponent", "cubes");
  await page.click("nav >> text=Manual");
  for (const text of ["Claim 2.1", "smallest components first", "a triangle"])
    await shows("#manual", text);
});

scene("a proof is saved from a verdict, and checked when dropped", "#play", async (tools) => {
  const { page, shows, pick } = tools;
  await shows("#status", "Your turn");
  await pick("0-1");
  const proof = await saved(page, "#questions", "Save a proof");
  const drop = (text) =>
    page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "dropped"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, text);
  await drop(proof);
  await shows("#check-lines", "Second wins against every opponent");
  await drop(proof.slice(0, -20));
  await shows("#check-lines", "the file was cut short");
  await page.click("#check-sample");
  await shows("#check-headline", "Proved");
  await page.click("#check-forgery");
  await shows("#check-headline", "Rejected");
  avoider("solve", "K5", "cycle", "--checkpoint", "kept");
  await openFile(page, "#proof", "kept");
  await shows("#check-lines", "This is a checkpoint");
});

scene(
  "a score is found and proved, and several sets are played",
  "#play?board=K6&family=triangle&sets=2",
  async (tools) => {
    const { page, shows } = tools;
    await shows("#play-rules", "2 ");
    await page.click("#score-ask");
    await shows("#score", `ends up with ${answer("solve K6 triangle --score").score} set`);
    const proof = await saved(page, "#play aside", "Save its proof");
    await page.click("nav >> text=Check");
    await openFile(page, "#proof", "score.proof", proof);
    await shows("#check-lines", "Avoider ends up with");
  },
);

scene(
  "Why? says what it is doing, and teaches where the cases are too many",
  "#play?board=K9&family=two-cycles&bias=4&opponent=starve",
  async ({ page, shows }) => {
    await shows("#status", "Your turn");
    await page.click("#verdict-why");
    await shows("#why-summary", "searching for the winner");
    await shows("#why-steps", "Avoider's first moves that win: all of them");
  },
);

scene(
  "on a phone the text is in sight, and Next stays where it is",
  "#play?board=K6&family=triangle&bias=3&rules=monotone",
  async ({ page, shows, address }) => {
    await shows("#status", "Your turn");
    await page.click("#verdict-why");
    await shows("#why-count", "Step 2");
    assert.ok(await isInSight(page, "#why-summary"));
    const place = await page.locator("#why-next").boundingBox();
    for (let step = 0; step < 4; step++) {
      await page.click("#why-next");
      assert.deepEqual(await page.locator("#why-next").boundingBox(), place);
    }
    await page.goto(`${address}#thresholds`);
    await shows("#grid-more:visible", "scroll");
    await page.goto(`${address}#watch`);
    avoider("play", "K8", "cycle", "--record", "phone.jsonl");
    await page.locator("#record").scrollIntoViewIfNeeded();
    await openFile(page, "#record", "phone.jsonl");
    await shows("#story-basis", "phone.jsonl");
    assert.ok(await isInSight(page, "#story-verdict"));
  },
  PHONE,
);

scene("the keyboard keeps its place", "#play?board=row:3x3,3&game=maker-maker", async (tools) => {
  const { page, shows, answered, address } = tools;
  await shows("#status", "Your turn");
  await page.focus('[data-spot="1"]');
  await page.keyboard.press("ArrowDown");
  assert.match(await focused(page), /data-spot="4"/);
  await answered(() => page.keyboard.press("Enter"));
  const link = page.url();
  await page.click("#verdict-why");
  await shows("#why-count", "Step");
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Escape");
  assert.match(await focused(page), /verdict-why/);
  assert.deepEqual([page.url(), await tools.asked("position")], [link, 2]);
  await answered(() => page.goto(`${address}#play?board=K6&family=K4&game=waiter-client`));
  await page.focus("#offer button");
  await answered(() => page.keyboard.press("Enter"));
  assert.equal(await page.locator("#offer button:focus").count(), 1);
});

scene(
  "a click on an owned edge near a crossing plays no other",
  "#play?board=K4&family=cycle&opponent=sweep",
  async ({ page, shows, pick, edges, asked }) => {
    await shows("#status", "Your turn");
    await pick("0-2");
    assert.ok((await edges(".free")).includes("1-3"));
    const [from, to] = await Promise.all(
      [0, 2].map((v) => page.locator(`[data-spot="${v}"]`).boundingBox()),
    );
    const near = (axis, size) => from[axis] + from[size] / 2 + 0.48 * (to[axis] - from[axis]);
    await page.mouse.click(near("x", "width"), near("y", "height"));
    assert.deepEqual([await edges(".avoider"), await asked("position")], [["0-2"], 2]);
  },
);

scene(
  "a near miss gets a hint",
  "#play?board=K5&family=connectivity",
  async ({ page, shows, address }) => {
    await shows("#complaint", '"connected"');
    await page.goto(`${address}#play?board=K5&family=domination`);
    await shows("#complaint", '"dominating-set"');
    await page.goto(`${address}#thresholds?board=K4-K8&family=cycle`);
    await shows("#complaint", "K4..K8");
  },
);

scene(
  "the dark palette needs no recent function",
  "",
  async ({ page }) => {
    const paper = () => page.$eval("header", (header) => getComputedStyle(header).backgroundColor);
    assert.equal(await paper(), "rgb(24, 29, 36)");
    const rules = await page.evaluate(() =>
      [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText)),
    );
    assert.doesNotMatch(rules.join(), /light-dark\(/);
  },
  { colorScheme: "dark" },
);
