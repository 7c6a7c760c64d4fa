// The service worker. It asks the site first, and answers for it only when it is away.
"use strict";

const PATIENCE = 5000; // How long a page that has a copy waits for a site that is silent.
const PATIENCE_WHILE_AWAY = 1500;
const PATIENCE_WITH_FORMS = 15_000;
const CHECK_EVERY = 60_000;
const MOST_CAMPAIGNS = 3;
const FILE_KINDS = ["font", "image", "script", "style"];

let isAway = false;

async function setAway(isNowAway) {
  if (isAway === isNowAway) return;
  isAway = isNowAway;
  await changeDevice((device) => (device.isAway = isNowAway)).catch(() => {});
}

/** Check in if that is due, then send what waits, and refresh the copies. */
async function catchUp({ campaign, isOpened, isUrgent } = {}) {
  let device = await readDevice();
  const hasWork = device.isAway || device.isSigningOut || device.waiting.some((form) => form.state === "waiting");
  const isNew = campaign && isOpened && device.used[0] !== campaign;
  if (!(isUrgent || hasWork || isNew || isHttpCacheStale(device) || Date.now() - device.checkedAt > CHECK_EVERY)) return;
  try {
    device = await checkIn();
  } catch (error) {
    await setAway(true);
    throw error;
  }
  isAway = false;
  if (isNew) await changeDevice((device) => device.campaigns[campaign] && (device.used = [...new Set([campaign, ...device.used])].slice(0, MOST_CAMPAIGNS)));
  await sendWaiting(device);
  if (isHttpCacheStale(device)) await clearHttpCache();
  await refreshCopies();
}
const tryToCatchUp = (options) => catchUp(options).catch(() => {}); // A page asks again soon.

/** Fetch a page from the site, and see that the device is its account's before it is shown. */
async function livePage(event) {
  const { request } = event;
  const device = await readDevice().catch(blankDevice); // The site must open even if storage fails.
  if (device.isSigningOut) await checkIn();
  const isStart = parsed(request.url).pathname === SITE.start && device.used.length;
  const answer = await (isStart ? fetch(`${SITE.start}?last=${device.used[0]}`, { redirect: "manual" }) : fetch(request));
  const account = answer.headers.get("Account");
  if (account && account !== device.account && device.account) {
    // After Back, the browser's own cache may have answered, with an earlier account's page.
    const isOutdated = (await checkIn()).account !== account && request.method === "GET";
    event.waitUntil(tryToCatchUp());
    if (isOutdated) return fetch(request.url, { cache: "reload", redirect: "manual" });
  }
  if (answer.status === 404) event.waitUntil(tryToCatchUp({ isUrgent: true })); // They may have been removed.
  return answer;
}

/** Return the site's answer, or nothing if it is away. A site that answers a quick question is only slow. */
async function inTime(asking, patience) {
  let isWaiting = true;
  async function fallSilent() {
    do await pause(patience / 2);
    while (isWaiting && (await ask(SITE.state, { signal: AbortSignal.timeout(patience / 2) })));
  }
  const answer = await Promise.race([asking, fallSilent()]).catch(() => null);
  isWaiting = false;
  return answer && !isFromProxy(answer) ? answer : null;
}

async function openPageOrCopy(event) {
  const asking = livePage(event);
  let answer = await inTime(asking, isAway ? PATIENCE_WHILE_AWAY : PATIENCE);
  const copy = answer ? null : await findCopy(event.request.url);
  if (!answer && !copy) answer = await asking.then((late) => !isFromProxy(late) && late, () => null);
  await setAway(!answer);
  return answer || copy || fromCache(SITE.noCopy);
}

/** Post a form. One that carries `waits` is kept if it comes from a copy, or gets no answer. */
async function postForm(event) {
  const { url } = event.request;
  const fields = new URLSearchParams(await event.request.clone().text());
  if (parsed(url).pathname === SITE.signOut) return signOut();
  if (!fields.has("waits")) return livePage(event);
  const waits = JSON.parse(fields.get("waits"));
  if (waits.isFromCopy) return keepWaiting(url, fields, waits, false);
  return (await inTime(livePage(event), PATIENCE_WITH_FORMS)) ?? keepWaiting(url, fields, waits, true);
}

/** Return a kept file. A copy from before an upgrade may ask for an older version of a static one. */
async function keptFile(request) {
  const ignoreSearch = parsed(request.url).pathname.startsWith(SITE.static);
  return (await fromCache(request)) ?? caches.match(request, { ignoreVary: true, ignoreSearch });
}

async function fileOrCopy(request) {
  const kept = isAway && (await keptFile(request));
  if (kept) return kept;
  const answer = await fetch(request).catch(() => Response.error());
  return answer.type === "error" || isFromProxy(answer) ? (await keptFile(request)) ?? answer : answer;
}

addEventListener("fetch", (event) => {
  const { cache, destination, headers, method, mode, referrer, url } = event.request;
  if (parsed(url).origin !== location.origin || parsed(url).pathname.startsWith("/api/")) return;
  if (cache === "only-if-cached") return; // Only the browser can answer that.
  const isPlainForm = headers.get("Content-Type")?.startsWith("application/x-www-form-urlencoded");
  const isOurs = referrer.startsWith(`${location.origin}/`); // Another site's form must meet the CSRF check.
  // After Back, a browser cannot show the answer to a form that passed through here, so few do.
  const isForWorker = parsed(url).searchParams.has("waits") || parsed(url).pathname === SITE.signOut;
  if (mode === "navigate" && method === "GET") event.respondWith(openPageOrCopy(event));
  else if (mode === "navigate" && isPlainForm && isOurs && isForWorker) event.respondWith(postForm(event));
  else if (FILE_KINDS.includes(destination)) event.respondWith(fileOrCopy(event.request));
});

addEventListener("message", (event) => event.waitUntil(tryToCatchUp(event.data)));
addEventListener("sync", (event) => event.waitUntil(catchUp()));
addEventListener("install", (event) => event.waitUntil(keepShell().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(takeOver()));

async function takeOver() {
  const old = (await caches.keys()).filter((name) => ![SHELL, COPIES].includes(name));
  await Promise.all(old.map((name) => caches.delete(name)));
  await clients.claim();
}
