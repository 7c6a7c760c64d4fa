// Small conveniences, switched on by data attributes. The server checks everything again.
"use strict";

const root = document.documentElement;
root.dataset.theme = localStorage.getItem("theme") ?? "dark";
root.classList.toggle("is-framed", self !== top); // In the GM screen's side panel.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Handle an event on any element that matches, before htmx hears of it. */
function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  }, { capture: true });
}

on("click", "[data-theme-switch]", () => {
  root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
  localStorage.setItem("theme", root.dataset.theme);
});

root.classList.toggle("shows-dice", localStorage.getItem("dice") === "true");
on("click", "[data-dice-switch]", () => localStorage.setItem("dice", root.classList.toggle("shows-dice")));

root.classList.toggle("lists-rooms", localStorage.getItem("rooms") === "true");
on("click", "[data-rooms-switch]", () => localStorage.setItem("rooms", root.classList.toggle("lists-rooms")));

on("click", "[data-dismiss]", (button) => button.parentElement.remove());

// Good news floats over the page only until the next tap.
on("click", "main", () => all(".toast:not(.error)").forEach((toast) => toast.remove()));

// A roll, or a move on a deck plan, takes so little time that a double tap would otherwise be two.
// Not every phone counts taps, so a roll's are timed too.
let lastRoll = {};
on("click", "[form=roll], .room form > .job", (button, event) => {
  const isTooSoon = button.id === lastRoll.id && event.timeStamp - lastRoll.at < 500;
  if (button.matches("[form=roll]")) lastRoll = { id: button.id, at: event.timeStamp };
  if (event.detail < 2 && !isTooSoon) return;
  event.preventDefault();
  event.stopPropagation();
});

// htmx focuses a new `autofocus` again as it settles, which would pull back someone who has tabbed on.
on("focusout", ".htmx-added [autofocus]", (element) => element.removeAttribute("autofocus"));

on("htmx:afterSwap", "dialog > div", (content) => content.parentElement.showModal());
addEventListener("pageshow", () => document.querySelector("main dialog")?.close());

on("click", "[data-print]", () => window.print());

on("click", "[data-copy]", (button) => {
  button.previousElementSibling.select();
  // The clipboard API is missing over plain HTTP, which is how a home network serves this app.
  if (document.execCommand("copy")) button.querySelector("span").textContent = "Copied";
});

on("click", "[data-add-row]", (button) => {
  const template = button.previousElementSibling;
  const [total, most] = all("[name$=TOTAL_FORMS], [name$=MAX_NUM_FORMS]", button.parentElement);
  template.insertAdjacentHTML("beforebegin", template.innerHTML.replaceAll("__prefix__", total.value++));
  template.previousElementSibling.querySelector("input, select").focus();
  button.hidden = Number(total.value) >= Number(most.value);
});

on("click", "[data-step]", (button) => {
  const input = button.parentElement.querySelector("input");
  input.stepUp(Number(button.dataset.step));
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

// A choice that depends on another, as a shot does on the weapon, starts afresh when that changes.
on("input", "form select[name]", (select) => {
  for (const other of all("[data-follows]", select.form)) {
    if (other.dataset.follows === select.name) other.selectedIndex = 0;
  }
});

// A server stops reading an upload that is too large, and the browser then shows no reason.
on("change", "[data-most-bytes]", (input) => {
  const most = Number(input.dataset.mostBytes);
  input.setCustomValidity(input.files[0]?.size > most ? `This can be at most ${most / 2 ** 20} MB.` : "");
});

// A live preview that was still waiting must not land on top of the form's real submission.
let submitted = null;
on("submit", "form", (form, event) => {
  const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (form.hasAttribute("hx-trigger") && !event.submitter?.hasAttribute("hx-post")) {
    submitted = form;
  }
});
on("htmx:beforeRequest", "form", (form, event) => form === submitted && event.preventDefault());

// A second tap on a button whose form is on its way does nothing. After a while it may try again.
let tapped = null;
addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  const button = event.submitter ?? event.target;
  if (tapped?.button === button && event.timeStamp - tapped.at < 10_000) event.preventDefault();
  else tapped = { button, at: event.timeStamp };
});

// Whatever was tapped looks busy until its answer comes. A download has none, so this also wears off.
let busyTimer = null;
function lookBusy(control) {
  stopLookingBusy();
  control?.classList.add("is-busy");
  busyTimer = setTimeout(stopLookingBusy, 5000);
}
function stopLookingBusy() {
  clearTimeout(busyTimer);
  document.querySelector(".is-busy")?.classList.remove("is-busy");
}
addEventListener("click", (event) => {
  const link = event.target.closest?.("a[href]:not([href^='#'], [target], [download])");
  if (link && !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey)) lookBusy(link);
});
addEventListener("submit", (event) => event.defaultPrevented || event.target.method === "dialog" || lookBusy(event.submitter));
document.addEventListener("htmx:beforeSend", ({ detail: { elt, requestConfig, xhr } }) => {
  const tap = requestConfig.triggeringEvent;
  if (!["click", "submit"].includes(tap?.type)) return;
  lookBusy(tap.submitter ?? elt);
  xhr.addEventListener("loadend", stopLookingBusy);
});
addEventListener("pageshow", ({ persisted }) => persisted && stopLookingBusy());

// After Back, a form that is changed is a new request, and one that is not is done only once.
// But each throw of a `data-repeats` form is new, and a `data-unchangeable` one never is.
let revisited = false;
addEventListener("pageshow", (event) => {
  submitted = tapped = null;
  revisited = event.persisted || performance.getEntriesByType("navigation")[0].type === "back_forward";
  if (!revisited) return;
  for (const key of all("form input[name=once]")) {
    // The browser may have fetched the page afresh, with new keys, and put back what was typed.
    const sent = history.state?.keys?.[key.form.getAttribute("action") ?? ""];
    if (key.form.matches("[data-repeats]")) key.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
    else if (sent) key.value = sent;
  }
});
on("submit", "form:has(input[name=once]):not([data-unchangeable])", (form) => {
  const keys = { ...history.state?.keys, [form.getAttribute("action") ?? ""]: form.querySelector("input[name=once]").value };
  history.replaceState({ ...history.state, keys }, "");
});
on("formdata", "form:not([data-unchangeable])", (_, { formData }) => {
  if (revisited && formData.has("once")) formData.set("revisited", "1");
});

// Someone whose session ran out is sent to sign in, not shown that page inside this one.
on("htmx:beforeSwap", "*", (_, event) => {
  if (new URL(event.detail.xhr.responseURL).pathname === "/sign-in/") {
    event.preventDefault();
    location.reload();
  }
});

// Nobody asked for these to be fetched, so one that fails just tries again.
const FOLLOWER = "[hx-trigger*='live:change']";
const UNASKED = `${FOLLOWER}, [data-poll]`;
// With this, a page leaves any waiting messages for the one that the visitor did ask for.
const UNASKED_HEADER = { Unasked: "true" };
on("htmx:configRequest", "*", (source, { detail }) => source.matches(UNASKED) && Object.assign(detail.headers, UNASKED_HEADER));

// With this, a form that redirects is answered with the page that it leads to, in one round trip.
const FOLLOW_REDIRECT = { "Follow-Redirect": "true" };
on("htmx:configRequest", "*", (_, { detail }) => Object.assign(detail.headers, FOLLOW_REDIRECT));

function showToast(text, tone) {
  const toast = Object.assign(document.createElement("p"), { className: `toast ${tone}`, textContent: text, onclick: () => toast.remove() });
  document.getElementById("messages").replaceChildren(toast);
}
const sayThatItFailed = () => showToast("That did not go through. Check your connection and reload the page.", "error");
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, (event) => event.target.matches(UNASKED) || sayThatItFailed());
}

const minutesAndSeconds = (seconds) => `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;

// The server says how long is left, so a wrong clock on the phone changes nothing.
setInterval(() => {
  for (const element of all("[data-countdown]")) {
    element.ends ??= Date.now() + (element.dataset.countdown - 1) * 1000;
    const left = Math.max(0, Math.round((element.ends - Date.now()) / 1000));
    if (left < 3600) element.textContent = minutesAndSeconds(left);
  }
}, 1000);

addEventListener("DOMContentLoaded", () => {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  for (const select of all("[data-guess-zone]")) {
    if (select.value === "UTC" && [...select].some((each) => each.value === zone)) select.value = zone;
  }
});
