// Adds `hx-swap="changes"` to htmx, inside `hx-ext="swap-changes"`. The page ends up as with
// `outerHTML`, but whatever is the same in the answer stays, so a slow phone has less to draw.
"use strict";

addEventListener("DOMContentLoaded", () => {
  // These hold more than their HTML says, such as typed text, so they are always replaced.
  const NEVER_KEPT = "form, input, select, textarea, template, :popover-open";

  /** Return an element's tag and attributes as text, but not its classes, which scripts change. */
  const tagOf = (element) => JSON.stringify([element.tagName, ...element.getAttributeNames().filter((name) => name !== "class").map((name) => [name, element.getAttribute(name)])]);

  const isSame = (old, fresh) => old.isEqualNode(fresh) && !(old.matches?.(NEVER_KEPT) || old.querySelector?.(NEVER_KEPT));
  const canHold = (old, fresh) => old.children && fresh.children && old.childNodes.length === fresh.childNodes.length && tagOf(old) === tagOf(fresh) && !old.matches(NEVER_KEPT);

  /** Make `old` the same as `fresh`, and return the nodes that were put into the page. */
  function update(old, fresh) {
    if (isSame(old, fresh)) return [];
    if (!canHold(old, fresh)) {
      old.replaceWith(fresh);
      return [fresh];
    }
    if (old.classList.value !== fresh.classList.value) old.classList.value = fresh.classList.value;
    const parts = [...fresh.childNodes];
    return [...old.childNodes].flatMap((part, at) => update(part, parts[at]));
  }

  htmx.defineExtension("swap-changes", {
    handleSwap: (style, target, answer) => style === "changes" && update(target, answer.firstChild ?? new Text()),
  });
});
