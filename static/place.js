// Keeps a visitor's place: the scroll position, the open tab, and whatever they have typed.
"use strict";

// The Sheet tab answers with a character's page, and takes that page's address.
const ownAddress = document.querySelector("meta[name=own-address]")?.content;
if (ownAddress) history.replaceState(history.state, "", ownAddress + location.search + location.hash);

// Tabs. The open one is remembered for each page, because most actions draw the page again.
function chooseTab(id) {
  for (const link of all("[data-tabs] a")) link.ariaCurrent = link.hash === `#${id}` ? "true" : null;
  sessionStorage.setItem(`tab ${location.pathname}`, id);
}
function openTab(id) {
  const ids = all("[data-tabs] a").map((link) => link.hash.slice(1));
  if (!ids.includes(id)) return;
  chooseTab(id);
  for (const each of ids) document.getElementById(each).classList.toggle("open", each === id);
}
const reopenTab = () => openTab(sessionStorage.getItem(`tab ${location.pathname}`));

on("click", "[data-tabs] a", (link, event) => {
  event.preventDefault();
  if (location.hash) history.replaceState(history.state, "", location.pathname + location.search);
  chooseTab(link.hash.slice(1));
  for (const card of all(".roll-card")) card.remove();
  // The choice is painted first, since a slow phone takes a while to draw what is under it.
  requestAnimationFrame(() => setTimeout(() => {
    reopenTab();
    const above = document.querySelector(".sheet-head").previousElementSibling ?? document.querySelector(".top");
    scrollBy(0, Math.min(0, above.getBoundingClientRect().bottom));
  }));
});
on("click", "a[href^='#']:not([data-tabs] a)", (link) => openTab(link.hash.slice(1)));
addEventListener("hashchange", () => openTab(location.hash.slice(1)));
document.addEventListener("htmx:afterSwap", reopenTab);

// A form that leads back to its own page comes back to the same spot, or to its first error.
function notePlace() {
  const open = all("main details").flatMap((each, at) => (each.open ? [at] : []));
  sessionStorage.setItem("place", JSON.stringify({ path: location.pathname, top: scrollY, open }));
}
const isAskingForDice = () => document.querySelector("form[data-unchangeable]");
on("submit", "form[method=post]", () => isAskingForDice() || notePlace());
on("htmx:beforeSwap", "*", (_, { detail }) => detail.xhr.getResponseHeader("HX-Retarget") === "main" && notePlace()); // To ask for real dice.
on("click", "a[href]:not([hx-get])", () => isAskingForDice() || sessionStorage.removeItem("place"));

function returnToPlace() {
  if (isAskingForDice()) return;
  const place = JSON.parse(sessionStorage.getItem("place"));
  sessionStorage.removeItem("place");
  if (!place) return;
  const error = document.querySelector("main form :is([aria-invalid=true], [role=alert])");
  if (error) return error.scrollIntoView({ block: "center" });
  if (place.path !== location.pathname || location.hash) return;
  const details = all("main details");
  for (const at of place.open) details[at]?.toggleAttribute("open", true);
  scrollTo(0, place.top);
}

addEventListener("DOMContentLoaded", () => {
  reopenTab();
  openTab(location.hash.slice(1));
  returnToPlace();
});

// Typed text is not lost without a question. A `data-unguarded` form has nothing to lose.
const GUARDED = "form[method=post]:not([data-unguarded], :has([type=password]))";
const QUESTION = "Lose what you have typed?";

const typedIn = (field) => `${field.name} ${field.value}`;
const recall = (name) => JSON.parse(sessionStorage.getItem(name)) ?? [];

/** Return the fields that hold text which the server has not saved. */
function unsaved() {
  // A form that is saved redirects, so a page that answers a post still holds what was sent.
  const refused = document.querySelector("main[data-posted]") ? recall("sent") : [];
  const isDraftRefused = document.querySelector("#budget [role=alert]");
  return all(`${GUARDED} :is(textarea, input):not([readonly])`).filter((field) => {
    const isText = ["text", "textarea", "email", "url"].includes(field.type);
    const isNew = field.value !== field.defaultValue && !recall("saved").includes(typedIn(field));
    return isText && field.value.trim() && (isNew || isDraftRefused || refused.includes(typedIn(field)));
  });
}

let leavingBy = null;
on("submit", "form", (form, event) => {
  leavingBy = event.defaultPrevented ? null : form;
  if (leavingBy?.matches(GUARDED)) sessionStorage.setItem("sent", JSON.stringify(unsaved().filter((field) => field.form === form).map(typedIn)));
});
for (const type of ["input", "htmx:sendError", "htmx:responseError"]) on(type, "form", () => (leavingBy = null));
addEventListener("pageshow", () => (leavingBy = null));
// Safari on a phone ignores `beforeunload`, so a link asks for itself.
on("click", "a[href]:not([href^='#'], [hx-get], [target], [download], .screen a)", (link, event) => {
  if (event.ctrlKey || event.metaKey || !unsaved().length) return;
  if (confirm(QUESTION)) leavingBy = link;
  else event.preventDefault();
});
addEventListener("beforeunload", (event) => {
  if (!leavingBy?.href && unsaved().some((field) => field.form !== leavingBy)) event.preventDefault();
});

// Back puts a form's text in again, which is safe to leave if the next page said that it was saved.
addEventListener("DOMContentLoaded", () => {
  if (document.querySelector(".toast.success")) sessionStorage.setItem("saved", sessionStorage.getItem("sent"));
});

on("htmx:beforeRequest", "*", (source, event) => {
  const own = source.form ?? source.closest("form");
  const isAtRisk = unsaved().some((field) => field.form !== own && event.detail.target.contains(field));
  if (isAtRisk && (source.matches(UNASKED) || !confirm(QUESTION))) event.preventDefault();
});
