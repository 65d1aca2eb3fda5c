// The address bar and the browser's history.

/** @typedef {Record<string, string>} Settings */
/**
 * How a view is reached: by a link, by its own form, or by a return to the address that it was
 * left at. Only a link changes the form.
 * @typedef {"link" | "form" | "return"} Way
 */

/** Browsers ignore or refuse over 100 or 200 changes in 10 s. After so many, ours are spaced out. */
const BURST = 50;
const WINDOW = 10_000;
const SPACING = 250;

/** When the latest changes were made. @type {number[]} */
let times = [];
/** The change that is waiting. @type {{hash?: string, draft?: Settings} | undefined} */
let due;
/** @type {number | undefined} */
let timer;
let shown = location.hash;
/** @type {(before: string, way?: Way) => void} */
let arrived = () => {};

/**
 * @param {string} view
 * @param {Settings} settings
 */
export function link(view, settings) {
  const given = Object.entries(settings).filter(([, value]) => value !== "");
  return `#${view}?${new URLSearchParams(given)}`;
}

/** @param {string} hash */
export function parse(hash) {
  const [, name = "", query = ""] = hash.match(/#(\w*)\??(.*)$/) ?? [];
  return { name, query, settings: Object.fromEntries(new URLSearchParams(query)) };
}

function flush() {
  clearTimeout(timer);
  timer = undefined;
  if (!due) return;
  const { hash = shown, draft = history.state?.draft } = due;
  due = undefined;
  times.push(performance.now());
  history.replaceState({ draft }, "", hash || location.href);
  shown = location.hash;
}

/** @param {NonNullable<typeof due>} change */
function amend(change) {
  due = { ...due, ...change };
  times = times.filter((time) => performance.now() - time < WINDOW);
  if (times.length < BURST) flush();
  else timer ??= setTimeout(flush, SPACING);
}

/**
 * Has the address bar follow a view, with no new entry in the history.
 * @param {string} view
 * @param {Settings} settings
 */
export const remember = (view, settings) => amend({ hash: link(view, settings) });

/** @param {Settings} draft What has been typed, which Back then brings again. */
export const keepDraft = (draft) => amend({ draft });

/** @returns {Settings | undefined} */
export const draft = () => history.state?.draft;

/** @param {Way} [way] */
function arrive(way) {
  const before = due?.hash ?? shown;
  [due, shown] = [undefined, location.hash];
  arrived(before, way);
}

/**
 * Goes to an address, even if it is the present one.
 * @param {string} hash
 * @param {Way} way
 */
export function go(hash, way) {
  flush();
  if (location.hash !== hash || (way === "link" && draft())) history.pushState(null, "", hash);
  else history.replaceState(null, "", hash);
  arrive(way);
}

/** @param {typeof arrived} listener Gets the address that was left, each time that one is. */
export function follow(listener) {
  arrived = listener;
  shown = location.hash;
  addEventListener("popstate", () => arrive());
  addEventListener("click", ({ target }) => target instanceof HTMLAnchorElement && flush(), true);
}
