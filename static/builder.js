// The builders: searching and grouping a list of picks, and saying what a pick has changed.
"use strict";

const element = (tag, properties, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};

// Searching and groups

const MOST_UNGROUPED = 12;
const ALL = "All";
const searches = new Map(); // By picker, because some builders draw it again after each pick.
const groupKey = (picker) => `group ${location.pathname} ${picker.dataset.picker}`;

/** Return text without capitals, accents or the differences of British and American spelling. */
const plain = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}|['’]/gu, "").replaceAll("our", "or").replaceAll("ense", "ence").replaceAll("-", " ");

function groupsOf(rows) {
  const inOrder = rows.toSorted((a, b) => a.dataset.place - b.dataset.place);
  const names = [...new Set(inOrder.map((row) => row.dataset.group))];
  return rows.length > MOST_UNGROUPED && names.length > 1 ? [...names, ALL] : [];
}

/** Show the rows that match the search or, without one, the menu's choice or the open group. */
function filter(picker) {
  const rows = all(".pick", picker);
  const query = picker.querySelector("[data-search]").value;
  const words = plain(query).split(/\s+/).filter(Boolean).map((word) => word.replace(/(?<=\w{3})s$/, ""));
  const tag = picker.querySelector("[data-tag]")?.value;
  const groups = groupsOf(rows);
  const remembered = sessionStorage.getItem(groupKey(picker));
  const group = groups.includes(remembered) ? remembered : (groups[0] ?? ALL);
  for (const row of rows) {
    const { tags = "", group: own } = row.dataset;
    const text = plain(`${row.firstElementChild.textContent} ${own} ${tags}`);
    if (words.length) row.hidden = !words.every((word) => text.includes(word));
    else row.hidden = tag ? !tags.split(" ").includes(tag) : ![ALL, own].includes(group);
  }
  for (const chip of all(".chips button", picker)) chip.ariaPressed = !words.length && !tag && chip.value === group;
  picker.querySelector("[data-nothing]").textContent = rows.every((row) => row.hidden) ? `Nothing matches “${query}”. Try fewer words.` : "";
  searches.set(picker.dataset.picker, query);
}

function openGroup(picker, group) {
  sessionStorage.setItem(groupKey(picker), group);
  for (const control of all("[data-search], [data-tag]", picker)) control.value = "";
  filter(picker);
}

/** Mark the rows that are picked, and list them in the tray, where a tap leads back to each. */
function listPicks(picker) {
  const chips = [];
  for (const row of all(".pick", picker)) {
    const count = Number(row.querySelector(".stepper input")?.value ?? 0);
    const isPicked = count > 0 || row.matches("[data-held], :has(> label > :checked)");
    row.classList.toggle("is-picked", isPicked);
    if (!isPicked) continue;
    const name = row.querySelector(".title b").textContent + (count > 1 ? ` ×${count}` : "");
    const emblem = all(".emblem", row).map((each) => each.cloneNode());
    const onclick = () => {
      openGroup(picker, row.dataset.group);
      row.scrollIntoView({ block: "center" });
      row.querySelector("input:enabled, button")?.focus({ preventScroll: true });
    };
    chips.push(element("button", { type: "button", title: name, ariaLabel: `Go to ${name}`, onclick }, ...emblem, element("span", {}, name)));
  }
  picker.querySelector(".tray")?.replaceChildren(...(chips.length ? chips : [element("small", {}, "Nothing picked yet")]));
}

function startPickers() {
  for (const picker of all("[data-picker]:not(.started)")) {
    picker.classList.add("started");
    listPicks(picker);
    if (!picker.querySelector("[data-search]")) continue;
    picker.querySelector("[data-search]").value = searches.get(picker.dataset.picker) ?? "";
    for (const group of groupsOf(all(".pick", picker))) {
      picker.querySelector(".chips").append(element("button", { type: "button", value: group, onclick: () => openGroup(picker, group) }, group));
    }
    filter(picker);
  }
}

on("input", "[data-search], [data-tag]", (control, event) => {
  event.stopPropagation(); // It changes no pick, so the form is not sent.
  const picker = control.closest("[data-picker]");
  if (control.matches("[data-tag]")) picker.querySelector("[data-search]").value = "";
  filter(picker);
});
on("keydown", "[data-search]", (_, event) => event.key === "Enter" && event.preventDefault());
on("input", ".started .pick", (row) => listPicks(row.closest("[data-picker]")));
addEventListener("pageshow", () => all("[data-picker].started").forEach(listPicks));

// What a pick changes. Each answer from the server carries the totals, in `#totals`.

const readTotals = () => JSON.parse(document.getElementById("totals")?.textContent ?? "{}");
const changes = element("ul", { className: "differences", ariaLabel: "What that changed", ariaLive: "polite" });
let totals = readTotals();
let tappedRow = null; // Its place among the rows, which outlasts their being drawn again.

/** Move the list of changes into a row, and keep that row where it was under the thumb. */
function moveChanges(row) {
  const top = row.getBoundingClientRect().top;
  if (changes.parentElement !== row) changes.replaceChildren();
  row.append(changes);
  scrollBy(0, row.getBoundingClientRect().top - top);
}

function noteTap(control) {
  const row = control.closest(".pick");
  tappedRow = row && all(".pick").indexOf(row);
  if (row) moveChanges(row);
}
on("input", "form [name]", noteTap);
on("click", "button[hx-post]", noteTap);

function showChanges() {
  const before = totals;
  totals = readTotals();
  const row = all(".pick")[tappedRow];
  if (!row || !Object.keys(before).length) return changes.replaceChildren();
  const isFigure = (value) => /^[-+d]?\d/.test(value);
  row.append(changes);
  changes.replaceChildren();
  for (const name of Object.keys({ ...before, ...totals })) {
    const [was, now] = [before[name] ?? "0", totals[name] ?? "0"];
    if (was !== now && isFigure(was) && isFigure(now)) changes.append(element("li", {}, `${name} `, element("b", {}, `${was} → ${now}`)));
  }
}

// Once a draft is saved, what was typed in it can no longer be lost.
function markSaved() {
  if (document.querySelector("#budget :is(.bad-text, [role=alert])")) return;
  document.querySelector("main:has(form[data-draft])")?.removeAttribute("data-posted");
  for (const field of all("form[data-draft] :is(input, textarea)[name]")) {
    if (["text", "textarea"].includes(field.type)) field.defaultValue = field.value;
  }
}

startPickers();
document.addEventListener("htmx:afterSwap", startPickers);
document.addEventListener("htmx:afterOnLoad", (event) => {
  if (!event.detail.successful) return;
  showChanges();
  markSaved();
});

// Rolled scores are each used once, so choosing one swaps it with whoever had it.
on("input", "[data-swap]", (select) => {
  const other = all("[data-swap]").find((each) => each !== select && each.value === select.value);
  if (other) other.dataset.swap = other.value = select.dataset.swap;
  select.dataset.swap = select.value;
});
