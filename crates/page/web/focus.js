// Keeps the keyboard's focus from falling out of the page when its holder goes away.

/** What last had the focus in each view. @type {Map<Element, HTMLElement | SVGElement>} */
const last = new Map();

addEventListener("focusin", ({ target }) => {
  if (!(target instanceof HTMLElement || target instanceof SVGElement)) return;
  const view = target.closest("main");
  if (view) last.set(view, target);
});

/** @param {Element | null | undefined} element */
const isUsable = (element) =>
  element !== document.body && element?.getClientRects().length && !element.matches(":disabled");

/** If the focus is lost, gives it to what last had it in the view, or else to the view's heading. */
export function regainFocus() {
  const view = document.querySelector("main:not([hidden])");
  if (!view || isUsable(document.activeElement)) return;
  const heading = view.querySelector("h1");
  heading?.setAttribute("tabindex", "-1");
  (isUsable(last.get(view)) ? last.get(view) : heading)?.focus({ preventScroll: true });
}
