// What only the static site has to show: that it agrees with the server, and manages its workers.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { site, startServer } from "./form.js";
import { blankPage, scene } from "./harness.js";

const SIM = { board: "K6", family: "triangle", game: "avoider-avoider" };
/** No cell of it ends before the test does. */
const ENDLESS = { game: { board: "K14", family: "K5" }, seconds: "120" };

/** Runs in the page: `post` gives a reply's status and text, and `endless` a running search. */
async function equip(search) {
  const { send } = await import("./transport.js");
  globalThis.Pool = (await import("./engine/pool.js")).Pool;
  globalThis.post = async (route, body, pool = { send }) => {
    const response = await pool.send(route, body instanceof Blob ? body : JSON.stringify(body));
    return { status: response.status, text: await response.text() };
  };
  globalThis.endless = async (pool = { send }) => {
    const stopper = new AbortController();
    const response = await pool.send("thresholds", JSON.stringify(search), stopper.signal);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    const first = JSON.parse((await reader.read()).value);
    const drain = async () => ((await reader.read()).done ? "finished" : drain());
    const ending = drain().catch((error) => error.name);
    return { first, ending, stop: () => stopper.abort() };
  };
}

/** A scene in which `ask` goes straight to the transport. */
function onSite(name, steps) {
  if (!site) return test(name, { skip: "this is for the static site" });
  scene(name, "#play", async (tools) => {
    const { page, shows } = tools;
    await shows("#opponent", "perfect");
    await page.evaluate(equip, ENDLESS);
    const post = (route, body) => page.evaluate((both) => post(...both), [route, body]);
    const ask = async (route, body) => JSON.parse((await post(route, body)).text);
    await steps({ ...tools, post, ask });
  });
}

/** Gives `steps` a way to post to a real server. */
async function besideServer(steps) {
  const server = await startServer();
  const post = async (route, body) => {
    const options = { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(`${server.address}api/${route}`, options);
    return { status: response.status, text: await response.text() };
  };
  await steps(post).finally(server.stop);
}

/** Waits until the page has at most so many workers. */
async function workersFallTo(page, most) {
  for (let tries = 0; page.workers().length > most && tries < 300; tries++) await pause(100);
  assert.ok(page.workers().length <= most, `${page.workers().length} workers are left`);
}

onSite("the site asks its host for nothing but its files", async ({ page, shows, address }) => {
  const requests = [];
  page.on("request", (request) => requests.push([request.method(), request.url()]));
  await page.reload();
  await shows("#opponent", "perfect");
  await page.goto(`${address}#watch`);
  await page.waitForSelector("#figures svg");
  await page.goto(`${address}#thresholds?board=K4..K5&family=cycle`);
  await shows("#grid-detail", "Every cell is solved.");
  assert.ok(requests.some(([, url]) => url.endsWith(".wasm")));
  for (const [method, url] of requests) {
    assert.ok(method === "GET" && url.startsWith(address), `${method} ${url}`);
    assert.ok(existsSync(join(site, url.slice(address.length).split(/[?#]/)[0])), url);
  }
});

onSite("a seed gives the same game as on the server", ({ post }) =>
  besideServer(async (postToServer) => {
    const matches = [
      ["K40", "cycle", "3", "random", "random"],
      ["K700", "two-cycles", "n", "random", "random"],
      ["K150", "two-cycles", "0.8n", "forest", "starve"],
      ["K60", "cycle", "n", "hurried", "cutting"],
      ["K60", "cycle", "0.7n", "balanced", "smother"],
      ["K60", "min-degree-1", "0.55n", "spoiler", "isolate-adaptive"],
      ["K40", "non-planar", "0.5n", "planar", "trap"],
      ["K40", "non-planar", "5", "hub", "girth:k=4"],
      ["K30", "K4-minor", "4", "short-cycles", "random"],
      ["gnp:12,0.5,1", "triangle", "1", "potential", "random"],
      ["K6", "hamiltonian", "1", "random", "perfect"],
      ["hex:4", "", "1", "potential", "random"],
      ["K5000", "cycle", "n", "balanced", "squeeze"],
      // These have more edges, and a larger bias, than 32 bits can count.
      ["K1000000", "two-cycles", "200 n ln n", "forest", "starve"],
      ["K200000", "cycle", "4294967297", "forest", "sweep"],
    ];
    for (const [board, family, bias, avoider, enforcer] of matches) {
      const match = { game: { board, family, bias }, avoider, enforcer, seed: "98765432109876" };
      const watch = async (post) => {
        const { story, ...about } = JSON.parse((await post("story", match)).text);
        assert.ok(story, about.error);
        const frames = about.views.flatMap((view) =>
          [about.rounds >> 1, about.rounds].map((round) => ({ story, view, round })),
        );
        return [about, await Promise.all(frames.map((frame) => post("story/figures", frame)))];
      };
      assert.deepEqual(await watch(post), await watch(postToServer), JSON.stringify(match));
    }
  }),
);

onSite("solves and refusals are the same as on the server", ({ post }) =>
  besideServer(async (postToServer) => {
    const solved = [
      SIM,
      { board: "K7", family: "cycle", bias: "1:3" },
      { board: "K6", family: "triangle", bias: "1:2", rules: "monotone" },
      { board: "K6", family: "non-planar" },
      { board: "K6", family: "hamiltonian", game: "maker-breaker" },
      { board: "K12", family: "cycle", bias: "1:30" },
      { board: "petersen", family: "P4", bias: "1:2" },
      { board: "hex:4", game: "maker-breaker" },
      { board: "row:3x3,3", game: "maker-maker" },
      { text: "w x\ny z", bias: "2:2" },
    ];
    const requests = [
      ...solved.map((game) => [200, "position/winners", { game }]),
      [200, "position", { game: SIM, opponent: "perfect", picks: [3] }],
      [200, "position", { game: SIM, opponent: "random", seed: "7", picks: [3] }],
      [400, "position", { game: SIM, steps: [2 ** 32] }],
      [400, "position", { game: { board: "K6", family: "no-such" } }],
      [400, "story/figures", { story: "unheard of", view: "graph", round: 0 }],
      [400, "thresholds", { game: SIM, seconds: 5 }],
      [200, "thresholds", { game: SIM, seconds: "1" }],
      [404, "nowhere", {}],
    ];
    for (const [status, route, body] of requests) {
      const reply = await post(route, body);
      assert.equal(reply.status, status, reply.text);
      assert.doesNotMatch(reply.text, /"winner":"unknown"/);
      assert.deepEqual(reply, await postToServer(route, body), JSON.stringify(body));
    }

    const grid = { game: { board: "K4..K7", family: "triangle" }, seconds: "60" };
    const rows = async (post) => {
      const lines = (await post("thresholds", grid)).text.trim().split("\n");
      return lines.map((line) => JSON.parse(line)).flatMap((row) => row.report?.winners ?? []);
    };
    assert.equal((await rows(post)).length, 4);
    assert.deepEqual(await rows(post), await rows(postToServer));
  }),
);

onSite("a long search streams, holds nothing up, and can be stopped", async ({ page, ask }) => {
  const { story } = await ask("story", { game: SIM });
  const frame = { story, view: "graph", round: 2 };
  const before = await ask("story/figures", frame);
  const first = await page.evaluate(async () => {
    globalThis.search = await endless();
    return search.first;
  });
  assert.equal(first.boards[0].name, "K14");
  assert.equal((await ask("position/winners", { game: SIM })).winner, "second");
  assert.equal(await page.evaluate(() => search.stop() ?? search.ending), "AbortError");

  assert.match(before.figures[0], /<svg/);
  assert.deepEqual(await ask("story/figures", frame), before);
  assert.equal((await ask("position/winners", { game: SIM })).winner, "second");
});

onSite("workers are few, and those of stopped searches end", async ({ page, post }) => {
  await page.evaluate(async () => {
    globalThis.searches = await Promise.all([1, 2, 3, 4].map(() => endless()));
  });
  const refused = await post("position", { game: SIM });
  assert.equal(refused.status, 503);
  assert.match(refused.text, /4 searches are running already/);
  assert.ok(page.workers().length >= 4);
  await page.evaluate(() => searches.map((search) => search.stop()));
  await workersFallTo(page, 2);
  assert.equal((await post("position", { game: SIM })).status, 200);
});

onSite("the last four stories are kept, each under its own id", async ({ page, ask }) => {
  const stories = [];
  for (const board of ["K5", "K6", "K7", "K8", "K9", "K10"])
    stories.push((await ask("story", { game: { board, family: "cycle" } })).story);
  const shown = [];
  for (const story of stories)
    shown.push(await ask("story/figures", { story, view: "graph", round: 0 }));
  for (const { error } of shown.slice(0, 2)) assert.match(error, /only the last 4 games are kept/);
  assert.equal(new Set(shown.slice(2).map(({ figures }) => figures[0])).size, 4);
  await workersFallTo(page, 4 + 2);
});

onSite("a game that is too large for the memory limit is refused", async ({ ask }) => {
  const game = { board: "K1000000", family: "cycle" };
  const { error } = await ask("story", { game, avoider: "random", enforcer: "random" });
  assert.match(error, /512\.0 MiB/);
});

onSite("the module cannot outgrow its maximum, and the next request works", async ({ page }) => {
  const [huge, next] = await page.evaluate(async (sim) => {
    // With a limit that lets the game through, only the hard maximum is left.
    const pool = new Pool({ memory: 2 ** 32 - 1 });
    const game = { board: "K50000000", family: "cycle", bias: "200 n ln n" };
    const huge = await post("story", { game, avoider: "forest", enforcer: "starve" }, pool);
    return [huge, await post("position", { game: sim }, pool)];
  }, SIM);
  assert.match(huge.text, /ran out of memory.* 1 GiB/);
  assert.equal(next.status, 200);
});

onSite("a stack overflow gives a message, each time", async ({ page }) => {
  const replies = await page.evaluate(async () => {
    const section = (id, ...bytes) => [id, bytes.length, ...bytes];
    const exported = (name, index) => [name.length, ...new TextEncoder().encode(name), 0, index];
    // (module (func (export "start")) (func $admit (export "admit") (call $admit)))
    const bytes = [
      ...[0, 97, 115, 109, 1, 0, 0, 0],
      ...section(1, 1, 0x60, 0, 0),
      ...section(3, 2, 0, 0),
      ...section(7, 2, ...exported("start", 0), ...exported("admit", 1)),
      ...section(10, 2, ...[2, 0, 0x0b], ...[4, 0, 0x10, 1, 0x0b]),
    ];
    const pool = new Pool({
      load: async () => ({
        module: await WebAssembly.compile(new Uint8Array(bytes)),
        scripts: ["engine/worker.js"],
      }),
    });
    return [await post("choices", {}, pool), await post("choices", {}, pool)];
  });
  for (const { text } of replies) assert.match(text, /too deep for the browser's stack/);
});

onSite("a request that is too large is refused", async ({ page }) => {
  const reply = await page.evaluate(() => post("position", new Blob([" ".repeat(2 ** 20 + 1)])));
  assert.equal(reply.status, 413);
  assert.match(reply.text, /too large/);
});

onSite("a module that cannot be loaded is reported, and tried again", async ({ page, shows }) => {
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }), { times: 1 });
  await page.reload();
  await shows("#loading", "WebAssembly could not be loaded: status 404");
  await page.click("#loading-retry");
  await shows("#opponent", "perfect");
});

onSite("the start can be read while the module loads", async ({ page, shows, address }) => {
  await page.route("**/*.wasm", () => {});
  await page.goto("about:blank");
  await page.goto(address);
  await shows("#loading:visible", "Loading the solver");
  await shows("#start:visible", "In a positional game");
});

onSite("it goes on without its network", async ({ page, shows, pick, edges }) => {
  await page.route(/^http/, (route) => route.abort());
  await page.context().setOffline(true);
  for (let search = 0; search < 4; search++)
    await page.evaluate(async () => (await endless()).stop());
  await pick("0-1");
  await shows("#status", "Your turn");
  assert.equal((await edges(".enforcer")).length, 1);
});

onSite(
  "it runs under a policy that forbids scripts in memory",
  async ({ page, shows, address }) => {
    await page.route(address, async (route) => {
      const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
      const headers = { "content-type": "text/html", "content-security-policy": policy };
      await route.fulfill({ path: join(site, "index.html"), headers });
    });
    await page.reload();
    await shows("#opponent", "perfect");
  },
);

test("from a file it says why it cannot run", { skip: !site }, async (context) => {
  const page = await blankPage(context);
  await page.goto(pathToFileURL(join(site, "index.html")).href);
  await page.locator("#loading:visible", { hasText: "only from a web address" }).waitFor();
});

test("it has at most 2.5 MB by gzip", { skip: !site }, () => {
  const paths = readdirSync(site, { recursive: true }).map((name) => join(site, name));
  const files = paths.filter((path) => statSync(path).isFile());
  const bytes = files.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);
  assert.ok(bytes > 500_000 && bytes <= 2_500_000, `${bytes} bytes`);
});
