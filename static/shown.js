// Puts what the GM shows in front of a player, on whichever page they have open.
"use strict";

{
  const dialog = document.getElementById("shown");
  const form = () => dialog.querySelector("form");
  const markSeen = () => form() && navigator.sendBeacon(dialog.dataset.url, new FormData(form()));
  dialog.addEventListener("close", markSeen);
  on("click", "#shown a", markSeen);

  /** Ask for news, and say whether to ask again: not once the player has signed out or left. */
  async function ask() {
    if (document.hidden || !navigator.onLine) return true;
    const has = new URLSearchParams({ has: form()?.elements.has.value ?? "" });
    const answer = await fetch(`${dialog.dataset.url}?${has}`, { redirect: "manual" });
    if (answer.status === 200) {
      dialog.innerHTML = await answer.text();
      if (!form()) dialog.close();
      else if (!dialog.open) dialog.showModal();
      dialog.scrollTop = 0;
    }
    return answer.type !== "opaqueredirect" && answer.status !== 404;
  }

  const keepAsking = () => setTimeout(async () => (await ask().catch(() => true)) && keepAsking(), 1500);
  keepAsking();
}
