// The GM screen's side panel, in which its links open, so that the screen itself stays put.
"use strict";

{
  const panel = document.getElementById("side-panel");
  const frame = panel.querySelector("iframe");
  let isFirstPage = true;

  // Through the frame's own location, so that a page with unsaved text can ask first.
  function open(address) {
    isFirstPage = true;
    frame.contentWindow.location.replace(address);
  }
  const close = () => open("about:blank");

  on("click", "main a[href^='/']:not([target], [download])", (link, event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    open(link.href);
  });
  on("submit", "form[target=side-panel]", () => (isFirstPage = true));
  on("click", "#side-panel button", close);
  addEventListener("keydown", ({ key }) => key === "Escape" && close());

  frame.addEventListener("load", () => {
    const page = frame.contentDocument;
    const alreadyHere = document.querySelector("[data-already-here]").dataset.alreadyHere.split(" ");
    const isRefusal = page?.querySelector("main[data-posted]");
    const isDone = page && !isFirstPage && !isRefusal && alreadyHere.includes(page.location.pathname);
    isFirstPage = false;
    panel.hidden = isDone || page?.URL === "about:blank";
    if (isDone) {
      document.getElementById("messages").replaceChildren(...page.getElementById("messages").children);
      close();
    } else if (page && !panel.hidden) {
      panel.querySelector("a").href = page.URL;
      frame.focus();
    }
  });

  if (panel.dataset.open) open(panel.dataset.open);
  const address = new URL(location);
  address.searchParams.delete("open");
  history.replaceState(history.state, "", address);
}
