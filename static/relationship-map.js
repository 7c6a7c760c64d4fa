// The relationship map: draws the strings, and lets people drag the faces, pan and zoom.
// The server has chosen every place, and has left out whatever the reader may not see.

const RADIUS = 50;
const READABLE = 0.55; // The smallest scale at which the map opens.
const DETOURS = [0, 90, -90, 180, -180, 270, -270];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const map = document.querySelector(".mind-map");
const board = map?.querySelector(".board");
const nodes = new Map(all(".node").map((element) => {
  const { key, x, y } = element.dataset;
  return [key, { key, element, x: Number(x), y: Number(y), below: RADIUS, half: RADIUS }];
}));
const labels = all(".tie.label"); // They are drawn last, so that nothing covers one.
const ties = all(".tie.string").map((element, at) => {
  return { element, label: labels[at], source: nodes.get(element.dataset.source), target: nodes.get(element.dataset.target) };
});
const tiesAt = (node) => ties.filter((tie) => tie.source === node || tie.target === node);
const nodeAt = (event) => nodes.get(event.target.closest(".node")?.dataset.key);

// Drawing

/** Size a label's box to its text, and return that box. */
function frame(label) {
  const text = label.querySelector("text").getBBox();
  const box = { x: text.x - 7, y: text.y - 2, width: text.width + 14, height: text.height + 4 };
  for (const [name, value] of Object.entries(box)) label.firstElementChild.setAttribute(name, value);
  return box;
}

/** Return the point at which a string from this node towards another clears its face and its name. */
function rim(node, towards) {
  const angle = Math.atan2(towards.y - node.y, towards.x - node.x);
  const [across, down] = [Math.cos(angle), Math.sin(angle)];
  const pastName = Math.min(node.below / down, node.half / Math.abs(across));
  const reach = down > 0 && pastName * down > 34 ? Math.max(RADIUS, pastName) : RADIUS;
  return { x: node.x + across * reach, y: node.y + down * reach, degrees: (angle * 180) / Math.PI };
}

/** Return the curve between two nodes that is pulled this far to one side. `at` takes 0 to 1. */
function curve(source, target, bend) {
  const [dx, dy] = [target.x - source.x, target.y - source.y];
  const push = bend / (Math.hypot(dx, dy) || 1);
  const pull = { x: source.x + dx / 2 - dy * push, y: source.y + dy / 2 + dx * push };
  const [from, to] = [rim(source, pull), rim(target, pull)];
  const along = (t, axis) => (1 - t) ** 2 * from[axis] + 2 * t * (1 - t) * pull[axis] + t ** 2 * to[axis];
  return { from, pull, to, at: (t) => ({ x: along(t, "x"), y: along(t, "y") }) };
}

/** Draw a tie, bending it around any face in its way, and sliding its label clear of the others. */
function drawTie(tie) {
  const { element, label, source, target, bend, box } = tie;
  const others = [...nodes.values()].filter((node) => node !== source && node !== target);
  const isCovered = ({ x, y }) => others.some((node) => Math.abs(x - node.x) < node.half + 20 && y > node.y - 70 && y < node.y + node.below + 15);
  const curves = DETOURS.map((more) => curve(source, target, bend + more));
  const { from, pull, to, at } = curves.find(({ at }) => ![0.2, 0.35, 0.5, 0.65, 0.8].map(at).some(isCovered)) ?? curves[0];
  const isTaken = ({ x, y }) => ties.some((other) => other !== tie && other.middle
    && 2 * Math.abs(x - other.middle.x) < box.width + other.box.width && 2 * Math.abs(y - other.middle.y) < box.height + other.box.height);
  const middle = (tie.middle = [0.5, 0.4, 0.6, 0.3, 0.7].map(at).find((spot) => !isCovered(spot) && !isTaken(spot)) ?? at(0.5));
  const [string, arrow] = element.children;
  string.setAttribute("d", `M${from.x} ${from.y}Q${pull.x} ${pull.y} ${to.x} ${to.y}`);
  arrow.setAttribute("transform", `translate(${to.x} ${to.y}) rotate(${to.degrees + 180})`);
  label.setAttribute("transform", `translate(${middle.x} ${middle.y - box.y - box.height / 2})`);
}

const drawNode = ({ element, x, y }) => element.setAttribute("transform", `translate(${x} ${y})`);

function moveNode(node, x, y) {
  Object.assign(node, { x: Math.round(x), y: Math.round(y) });
  drawNode(node);
  tiesAt(node).forEach(drawTie);
}

function drawAll() {
  for (const node of nodes.values()) {
    const box = frame(node.element.querySelector(".label"));
    Object.assign(node, { below: box.y + box.height + 4, half: Math.max(44, box.width / 2 + 4) });
  }
  for (const tie of ties) {
    // Several ties between the same two fan out, whichever way each points.
    const twins = tiesAt(tie.source).filter((each) => [each.source, each.target].includes(tie.target));
    const side = twins[0].source === tie.source ? 1 : -1;
    tie.bend = twins.length > 1 ? side * 150 * (twins.indexOf(tie) - (twins.length - 1) / 2) : 22;
    tie.box = frame(tie.label);
  }
  nodes.forEach(drawNode);
  ties.forEach(drawTie);
}

function light(node) {
  const near = node ? tiesAt(node) : [];
  const lit = new Set(near.flatMap((tie) => [tie, tie.source, tie.target]));
  for (const each of [...ties, ...nodes.values()]) {
    for (const part of [each.element, each.label]) part?.classList.toggle("lit", lit.has(each));
  }
}

// The view: which point is in the middle, and how many pixels a unit takes

let view = { x: 0, y: 0, scale: 1 };

function look(changes) {
  view = { ...view, ...changes };
  const [width, height] = [board.clientWidth / view.scale, board.clientHeight / view.scale];
  board.setAttribute("viewBox", [view.x - width / 2, view.y - height / 2, width, height].join(" "));
}

function wholeMap() {
  const { x, y, width, height } = board.getBBox();
  return { x: x - 20, y: y - 20, width: width + 40, height: height + 40 };
}

function fit() {
  const { x, y, width, height } = wholeMap();
  const scale = Math.min(1.15, board.clientWidth / width, board.clientHeight / height);
  look({ x: x + width / 2, y: y + height / 2, scale });
}

const onMap = ({ clientX, clientY }) => new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM().inverse());

function zoom(factor, about = view) {
  const scale = Math.max(0.05, Math.min(2.5, view.scale * factor));
  const kept = view.scale / scale;
  look({ scale, x: about.x + (view.x - about.x) * kept, y: about.y + (view.y - about.y) * kept });
}

/** Show it all or, if that would be too small to read, the node asked for or the most tied one. */
function open() {
  fit();
  if (view.scale >= READABLE) return;
  const [hub] = [...nodes.values()].sort((one, other) => tiesAt(other).length - tiesAt(one).length);
  const { x, y } = nodes.get(location.hash.slice(1)) ?? hub;
  look({ x, y, scale: READABLE });
}

function keepInSight({ x, y }) {
  const box = board.viewBox.baseVal;
  if (Math.abs(x - view.x) > box.width / 2 - RADIUS || Math.abs(y - view.y) > box.height / 2 - RADIUS) look({ x, y });
}

// Saving. One request at a time, so that the last move is the one that stays.

let saving = Promise.resolve();

function drop({ key, x, y }) {
  ties.forEach(drawTie);
  if (!map.dataset.save) return;
  const body = new URLSearchParams({ key, x, y, csrfmiddlewaretoken: map.dataset.csrf });
  saving = saving.then(async () => {
    const answer = await fetch(map.dataset.save, { method: "POST", body, redirect: "manual", keepalive: true }).catch(() => null);
    const status = map.querySelector("[role=status]");
    status.textContent = answer?.ok ? "Saved." : "That move was not saved. Check your connection and reload the page.";
    status.className = answer?.ok ? "gain" : "bad-text";
  });
}

// One pointer drags a node or the map, and two pinch.

const pointers = new Map();
let held = null;

function press(event) {
  if (event.button) return;
  pointers.set(event.pointerId, event);
  const node = pointers.size === 1 ? nodeAt(event) : held?.node;
  held = { node, start: event, hasMoved: pointers.size > 1 && held.hasMoved };
}

function drag(event) {
  const last = pointers.get(event.pointerId);
  if (!last) return;
  const gap = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
  if (!held.hasMoved && pointers.size === 1 && gap(event, held.start) < 6) return;
  held.hasMoved = true;
  board.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, event);
  const [dx, dy] = [(event.clientX - last.clientX) / view.scale, (event.clientY - last.clientY) / view.scale];
  const other = [...pointers.values()].find((each) => each !== event);
  if (other) zoom(gap(event, other) / (gap(last, other) || 1), onMap(other));
  else if (held.node) moveNode(held.node, held.node.x + dx, held.node.y + dy);
  else look({ x: view.x - dx, y: view.y - dy });
  held.hasDragged ||= !other;
}

function release(event) {
  if (!pointers.delete(event.pointerId)) return;
  if (held.node && held.hasDragged) drop(held.node);
  held.node = null;
}

function nudge(event) {
  const node = nodeAt(event);
  if (!node || !ARROWS[event.key] || event.altKey || event.metaKey) return;
  event.preventDefault();
  const [dx, dy] = ARROWS[event.key];
  moveNode(node, node.x + 20 * dx, node.y + 20 * dy);
  keepInSight(node);
}

if (map) {
  board.addEventListener("pointerdown", press);
  addEventListener("pointermove", drag);
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release);
  board.addEventListener("dragstart", (event) => event.preventDefault());
  board.addEventListener("click", (event) => event.detail && held?.hasMoved && event.preventDefault());
  board.addEventListener("keydown", nudge);
  board.addEventListener("keyup", (event) => ARROWS[event.key] && nodeAt(event) && drop(nodeAt(event)));
  board.addEventListener("pointerover", (event) => event.pointerType === "mouse" && !pointers.size && light(nodeAt(event)));
  board.addEventListener("pointerleave", () => light(null));
  board.addEventListener("focusout", () => light(null));
  board.addEventListener("focusin", (event) => {
    if (!event.target.matches(".node:focus-visible")) return;
    light(nodeAt(event));
    keepInSight(nodeAt(event));
  });
  // A pinch on a trackpad arrives as a wheel with Ctrl. A plain wheel still scrolls the page.
  board.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoom(2 ** Math.max(-0.3, Math.min(0.3, -event.deltaY / 100)), onMap(event));
  });
  on("click", "[data-zoom]", (button) => zoom(Number(button.dataset.zoom)));
  on("click", "[data-fit]", fit);
  addEventListener("resize", () => look({}));
  addEventListener("beforeprint", () => board.setAttribute("viewBox", Object.values(wholeMap()).join(" ")));
  addEventListener("afterprint", () => look({}));

  const start = () => (drawAll(), open());
  start();
  document.fonts.ready.then(start);
}
