// Offers names after `[[` in any box marked `data-links`. Arrows choose, and Enter, Tab or a tap takes one.
"use strict";

(() => {
  const address = document.currentScript.dataset.names;
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const list = make("ul", { id: "completions", className: "completions", role: "listbox", ariaLabel: "Names to link to" });
  const announcer = make("p", { className: "sr", ariaLive: "polite" });
  let box = null;
  let asking = null;

  /** Return what has been typed of a link that is open at the caret, if one is. */
  const openLink = (field) => /\[\[([^[\]|\n]{0,100})$/.exec(field.value.slice(0, field.selectionStart))?.[1];
  const chosen = () => list.querySelector("[aria-selected=true]");

  function close() {
    asking?.abort();
    list.remove();
    for (const name of ["aria-controls", "aria-activedescendant"]) box?.removeAttribute(name);
    box = null;
  }

  function choose(option) {
    for (const each of list.children) each.ariaSelected = each === option;
    box.setAttribute("aria-activedescendant", option.id);
    option.scrollIntoView({ block: "nearest" });
  }

  function take(option) {
    const field = box;
    const caret = field.selectionStart;
    const typed = openLink(field);
    close();
    if (typed === undefined) return;
    const rest = /^[^[\]|\n]*(\]\]|\|)/.exec(field.value.slice(caret)); // The link may be closed already.
    field.setRangeText(option.dataset.name + (rest?.[1] ?? "]]"), caret - typed.length, caret + (rest?.[0].length ?? 0), "end");
    field.focus();
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** Put the list under the caret's line, which is measured in an unseen copy of the text. */
  function place() {
    const { font, padding, border } = getComputedStyle(box);
    const mirror = make("div", { className: "text-mirror", textContent: box.value.slice(0, box.selectionStart) });
    Object.assign(mirror.style, { font, padding, border, width: `${box.offsetWidth}px` });
    box.after(mirror);
    const down = Math.min(mirror.offsetHeight - box.scrollTop, box.offsetHeight);
    mirror.remove();
    Object.assign(list.style, { top: `${box.offsetTop + down}px`, left: `${box.offsetLeft}px`, width: `${box.offsetWidth}px` });
  }

  function show(field, offers) {
    if (!offers.length) return close();
    box = field;
    list.replaceChildren(...offers.map(({ name, label, is_secret }, at) => {
      const option = make("li", { id: `completion-${at}`, role: "option" });
      option.dataset.name = name;
      option.append(make("b", { textContent: name }), make("small", { textContent: label }));
      if (is_secret) option.append(make("span", { className: "badge secret", textContent: "Secret" }));
      return option;
    }));
    (field.closest("label") ?? field).after(list);
    field.setAttribute("aria-controls", list.id);
    announcer.textContent = `Names to link to: ${offers.length}. Choose with the arrow keys, and press Enter.`;
    place();
    choose(list.firstChild);
  }

  on("input", "textarea[data-links]", async (field) => {
    const typed = openLink(field);
    if (typed === undefined) return close();
    asking?.abort();
    asking = new AbortController();
    try {
      const answer = await fetch(`${address}?${new URLSearchParams({ q: typed })}`, { signal: asking.signal });
      show(field, (await answer.json()).offers);
    } catch (error) {
      if (error.name !== "AbortError") close(); // With no network, a name can still be typed in full.
    }
  });

  on("keydown", "textarea[data-links]", (field, event) => {
    if (field !== box || event.isComposing) return;
    if (event.key === "ArrowDown") choose(chosen().nextSibling ?? list.firstChild);
    else if (event.key === "ArrowUp") choose(chosen().previousSibling ?? list.lastChild);
    else if (event.key === "Enter" || (event.key === "Tab" && !event.shiftKey)) take(chosen());
    else if (event.key === "Escape") close();
    else return ["ArrowLeft", "ArrowRight", "Home", "End"].includes(event.key) && close();
    event.preventDefault();
  });

  on("mousedown", ".completions", (_, event) => event.preventDefault()); // The box keeps the focus, and a phone its keyboard.
  on("click", ".completions > li", take);
  for (const type of ["focusout", "click"]) on(type, "textarea[data-links]", close);
  document.querySelector("main").append(announcer);
})();
