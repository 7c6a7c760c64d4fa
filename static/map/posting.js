// Sending what is done on the map to the server.

import { surface } from "./board.js";

const csrf = () => ({ csrfmiddlewaretoken: document.querySelector("#battle-map [name=csrfmiddlewaretoken]").value });

/** Post a move once those before it are answered, since a hand can be quicker than the network. */
export function postMove(address, answers) {
  const once = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const body = new URLSearchParams({ ...answers, ...csrf(), once, "one-tap": 1 });
  return sendFromTracker("POST", address, body);
}

/** Point at a place. The ripple comes back with everyone else's, through the stream of events. */
export function pointAt({ x, y }) {
  fetch(surface().dataset.point, { method: "POST", body: new URLSearchParams({ x, y, ...csrf() }) }).catch(() => {});
  navigator.vibrate?.(15);
}
