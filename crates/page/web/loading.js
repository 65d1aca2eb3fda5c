// Says how the loading stands. It is no module, since a browser runs none from a file: address.

(() => {
  const [line, text, retry] = ["loading", "loading-text", "loading-retry"].map(
    (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
  );
  /**
   * @param {string} news
   * @param {boolean} hasFailed
   */
  const show = (news, hasFailed) => {
    text.textContent = news;
    line.hidden = !news;
    retry.hidden = !hasFailed;
  };
  retry.onclick = () => location.reload();
  if (location.protocol === "file:") {
    show(
      "A browser runs this page only from a web address. In its folder, run python3 -m http.server and open the address that it prints.",
      false,
    );
    return;
  }
  addEventListener("loading", (event) => {
    const { news, hasFailed } = /** @type {CustomEvent} */ (event).detail;
    show(news, hasFailed);
  });
  document
    .querySelector("script[type=module]")
    ?.addEventListener("error", () => show("A part of the page could not be loaded.", true));
})();
