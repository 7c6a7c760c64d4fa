// Keeps copies of the pages that the site lists, with the files that they need, and finds them.
"use strict";

const SHELL = `shell ${SITE.build}`; // The page for an address with no copy, and its files.
const MOST_BYTES = 40 * 2 ** 20;
const PAUSE = 200; // Between two pages, so that a small server has time for people.
const COPY_HEADERS = { Unasked: "true", "Offline-Copy": "true" };
const NAMED_FILE = /<(?:img|image|link|script|use)\b[^>]*?\s(?:src|href)="(\/[^/"][^"#]*)/g;
const FILE_IN_STYLES = /url\("([^"#]+)"\)/g;

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const parsed = (address) => new URL(address, location.origin);
const filesIn = (html) => [...new Set([...html.matchAll(NAMED_FILE)].map((found) => found[1].replaceAll("&amp;", "&")))];
const fromCache = (address) => caches.match(address, { ignoreVary: true });
const bytesKept = (device) => [...Object.values(device.copies), ...Object.values(device.files)].reduce((sum, each) => sum + each.bytes, 0);

async function keepShell() {
  const cache = await caches.open(SHELL);
  const keep = async (address) => {
    await cache.add(new Request(address, { cache: "no-cache" }));
    return (await cache.match(address, { ignoreVary: true })).text();
  };
  for (const file of filesIn(await keep(SITE.noCopy))) {
    const text = await keep(file);
    if (!parsed(file).pathname.endsWith(".css")) continue;
    for (const [, used] of text.matchAll(FILE_IN_STYLES)) await keep(new URL(used, parsed(file)));
  }
}

/** Delete the unwanted copies, and every file that no other copy needs. */
const dropCopies = (isUnwanted) => withCopies(async () => {
  const { copies, files } = await readDevice();
  const unwanted = Object.values(copies).filter(isUnwanted).map((copy) => copy.url);
  const needed = new Set(Object.values(copies).flatMap((copy) => (isUnwanted(copy) ? [] : copy.files)));
  const dropped = [...unwanted, ...Object.keys(files).filter((file) => !needed.has(file))];
  if (!dropped.length) return;
  const cache = await caches.open(COPIES);
  await Promise.all(dropped.map((address) => cache.delete(address, { ignoreVary: true })));
  await changeDevice((device) => dropped.forEach((address) => delete device.copies[address] && delete device.files[address]));
});

/** Store a page or a file, and its `details` in that `list` of the device's, if there is room. */
const store = ({ account, campaign }, list, details, answer) => withCopies(async () => {
  const device = await readDevice();
  if (device.account !== account || !device.used.includes(campaign)) throw new TypeError("It is no longer wanted.");
  const body = await answer.blob();
  if (!device[list][details.url] && bytesKept(device) + body.size > MOST_BYTES) return;
  await (await caches.open(COPIES)).put(details.url, new Response(body, { headers: answer.headers }));
  await changeDevice((device) => (device[list][details.url] = { ...details, build: SITE.build, bytes: body.size }));
});

async function keepPage(owner, page, version) {
  const at = Date.now();
  const answer = await ask(page.url, { headers: COPY_HEADERS });
  if (answer.status >= 500) return;
  if (answer.ok && answer.headers.get("Account") !== owner.account) throw new TypeError("Someone else has signed in.");
  if (!answer.ok) return dropCopies((copy) => copy.url === page.url);
  const files = filesIn(await answer.clone().text());
  const kept = (await readDevice()).files;
  const shell = await caches.open(SHELL);
  for (const url of files.filter((each) => kept[each]?.build !== SITE.build)) {
    if (await shell.match(url, { ignoreVary: true })) continue;
    const file = await ask(url, { cache: url.startsWith(SITE.static) ? "no-cache" : "default" });
    if (file.ok) await store(owner, "files", { url }, file);
  }
  await store(owner, "copies", { ...page, campaign: owner.campaign, version, at, files }, answer);
}

/** Bring one campaign's copies up to date, one at a time. Each rests for as long as the site says. */
async function refreshCampaign(account, campaign) {
  const { campaigns, copies, listed } = await readDevice();
  const { version, list } = campaigns[campaign];
  const stamp = `${SITE.build} ${version}`;
  const isBehind = (copy) => copy.build !== SITE.build || copy.version !== version;
  const hasRested = (copy) => copy.build !== SITE.build || Date.now() - copy.at > copy.rest * 1000;
  const isAnyDue = Object.values(copies).some((copy) => copy.campaign === campaign && isBehind(copy) && hasRested(copy));
  if (listed[campaign] === stamp && !isAnyDue) return;

  const { pages } = await (await ask(list)).json();
  const isWithdrawn = (copy) => copy.campaign === campaign && !pages.some((page) => page.url === copy.url);
  // Other pages may name what has become secret or was deleted, so they get no rest.
  if (Object.values(copies).some(isWithdrawn)) {
    await changeDevice((device) => Object.values(device.copies).forEach((copy) => copy.campaign === campaign && (copy.rest = 0)));
    await dropCopies(isWithdrawn);
  }
  for (const [position, page] of pages.entries()) {
    const device = await readDevice();
    // A newer worker cannot take over until this one is idle.
    if (device.account !== account || !device.used.includes(campaign) || registration.waiting) return;
    const copy = device.copies[page.url];
    if (copy && !(isBehind(copy) && hasRested(copy))) continue;
    await keepPage({ account, campaign }, { ...page, position }, version);
    await pause(PAUSE);
  }
  await dropCopies(() => false); // A picture may have been taken out of a page.
  await changeDevice((device) => device.account === account && device.used.includes(campaign) && (device.listed[campaign] = stamp));
}

const refreshCopies = () => navigator.locks.request("refreshing", async () => {
  const { account, used } = await readDevice();
  for (const campaign of used) await refreshCampaign(account, campaign);
});

/** Return the copy that best answers an address, or a redirect to one, or nothing. */
async function findCopy(address) {
  const { pathname, searchParams } = parsed(address);
  const device = await readDevice();
  const copies = Object.values(device.copies).sort((a, b) => a.position - b.position);
  const query = (copy) => [...parsed(copy.url).searchParams];
  const agrees = (copy) => query(copy).every(([name, value]) => (searchParams.get(name) ?? value) === value);
  const closeness = (copy) => query(copy).reduce((sum, [name]) => sum + (searchParams.has(name) ? 1 : -1), 0);
  const [best] = copies.filter((copy) => parsed(copy.url).pathname === pathname && agrees(copy)).sort((a, b) => closeness(b) - closeness(a));
  if (best) return fromCache(best.url);
  const isStart = pathname === SITE.start;
  const standIn = copies.find((copy) => (isStart ? copy.campaign === device.used[0] : copy.stands_for === pathname));
  return standIn && Response.redirect(standIn.url);
}
