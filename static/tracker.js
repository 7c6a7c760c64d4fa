// Keeps the tracker on the screen. Its buttons post in place, and the pages that it links to open
// in a dialog over it. Whatever answers with a tracker replaces this one, and closes the dialog.
"use strict";

{
  const DOUBLE_TAP_MS = 300;
  const dialog = document.getElementById("move-dialog");
  const tracker = () => document.getElementById("tracker");
  let queue = Promise.resolve();
  let unanswered = 0;
  const setUnanswered = (count) => root.classList.toggle("is-sending", (unanswered = count) > 0);
  addEventListener("pageshow", ({ persisted }) => persisted && setUnanswered(0));

  /** Send a request once those before it are answered. The map's moves, which have no form, use this too. */
  window.sendFromTracker = (method, address, body) => {
    setUnanswered(unanswered + 1);
    return (queue = queue.then(() => exchange(method, address, body)));
  };

  /** Send what a tap asks for, unless something is on its way: the button that was tapped is then out of date. */
  function send(button, ...request) {
    if (unanswered) return;
    lookBusy(button);
    sendFromTracker(...request);
  }

  async function exchange(method, address, body) {
    const pause = new Promise((done) => setTimeout(done, method === "POST" ? DOUBLE_TAP_MS : 0));
    htmx.trigger(tracker(), "htmx:abort");
    try {
      const headers = { "HX-Request": "true", "Tracker-Page": location.pathname, ...FOLLOW_REDIRECT };
      const answer = await fetch(address, { method, body, headers });
      const isLeaving = showAnswer(await answer.text(), addressOf(answer));
      if (isLeaving) return;
    } catch {
      sayThatItFailed();
    }
    stopLookingBusy();
    sessionStorage.removeItem("place"); // No page was loaded, and a later one has other menus.
    await pause;
    setUnanswered(unanswered - 1);
    htmx.trigger(document.body, "live:change"); // In case someone else moved meanwhile.
  }

  // The answer brings a new tracker, which an older refresh must not overwrite.
  on("htmx:beforeRequest", "#tracker", (_, event) => unanswered && event.target === tracker() && event.preventDefault());

  // A tap is lost if its button is replaced between the press and the release, so a refresh waits.
  let isPressed = false;
  let isRefreshOwed = false;
  on("pointerdown", "#tracker :is(a, button, label, summary)", (_, { button }) => (isPressed = button === 0));
  on("htmx:beforeSwap", "#tracker", (_, { detail }) => {
    if (!isPressed || !detail.shouldSwap || detail.requestConfig.elt !== tracker()) return;
    detail.shouldSwap = false;
    isRefreshOwed = true;
  });
  for (const end of ["pointerup", "pointercancel", "contextmenu"]) {
    addEventListener(end, () => {
      if (isRefreshOwed) htmx.trigger(document.body, "live:change");
      isPressed = isRefreshOwed = false;
    });
  }

  on("click", ":is(#tracker, #move-dialog) a[data-in-dialog]", (link, event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    send(link, "GET", link.getAttribute("href"));
  });
  on("click", "#move-dialog a:not([data-in-dialog])", (link, event) => {
    if (link.pathname === location.pathname) event.preventDefault();
    dialog.close();
  });
  dialog.addEventListener("close", () => dialog.open || dialog.lastElementChild.replaceChildren());

  on("submit", "#tracker :is([data-in-place], .undo form), #move-dialog form[method=post]", (form, event) => {
    if (event.defaultPrevented) return;
    event.preventDefault();
    const address = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.pathname;
    send(event.submitter, "POST", address, new URLSearchParams(new FormData(form, event.submitter)));
    if (!form.closest(".life")) return;
    form.reset();
    form.closest(".life").open = false;
  });

  const addressOf = (answer) => new URL((!answer.redirected && answer.headers.get("Content-Location")) || answer.url, location);

  /** Show what the site answered, and say whether that means leaving this page. */
  function showAnswer(html, address) {
    const answer = new DOMParser().parseFromString(html, "text/html");
    const page = answer.querySelector("main");
    if (address.pathname === "/sign-in/") {
      location.reload();
    } else if (page) {
      const messages = answer.getElementById("messages")?.children ?? [];
      htmx.swap(dialog.lastElementChild, page.innerHTML, { swapStyle: "innerHTML" });
      dialog.lastElementChild.prepend(...messages);
      dialog.querySelector("[autofocus], [aria-invalid=true]")?.focus();
    } else if (answer.getElementById("tracker").dataset.page === location.pathname) {
      dialog.close();
      remember();
      htmx.swap(tracker(), html, { swapStyle: "outerHTML" });
    } else {
      location.assign(address); // The fight has started or ended, and so has another page.
      return true;
    }
    return false;
  }

  // Someone else's move must not undo a choice of target that is still to be shot at.
  on("htmx:configRequest", "#tracker", (source, { detail }) => {
    if (detail.elt === source) all("[data-chosen]:checked").forEach((each) => (detail.parameters[each.name] = each.value));
  });

  // A new tracker has the same menus open as the old one, and is scrolled as far.
  let opened = [];
  let scrolled = 0;
  function remember() {
    opened = all("details[id]", tracker()).filter((each) => each.open !== each.wasOpen).map((each) => [each.id, each.open]);
    scrolled = tracker().querySelector(".rounds")?.scrollTop ?? 0;
  }
  function restore() {
    for (const each of all("details[id]", tracker())) each.wasOpen = each.open;
    for (const [id, isOpen] of opened) document.getElementById(id)?.toggleAttribute("open", isOpen);
    tracker().querySelector(".rounds")?.scrollTo(0, scrolled);
    for (const chosen of all("[data-chosen]:checked", tracker())) {
      chosen.closest("div").scrollLeft = chosen.parentElement.offsetLeft - chosen.parentElement.offsetWidth;
    }
  }
  on("htmx:beforeSwap", "#tracker", (_, { detail }) => detail.target === tracker() && remember());
  document.addEventListener("htmx:afterSwap", ({ target }) => target === tracker() && restore());
  restore();

  on("click", ".life > summary", (summary) => setTimeout(() => summary.parentElement.querySelector("[name=points]").focus()));
}
