// Runs first in every page that `taps.py` opens, and notes when a tap's effects are painted.
// The note is in sessionStorage, because the result may be on the next page.
{
  const now = () => performance.timeOrigin + performance.now();
  const read = () => JSON.parse(sessionStorage.getItem("tap"));
  const note = (more) => sessionStorage.setItem("tap", JSON.stringify({ ...read(), ...more }));
  const looksOf = (element) => ["opacity", "backgroundColor"].map((name) => getComputedStyle(element)[name]).join();

  /** Note the time under this name, just after the first frame in which the test passes. */
  function watch(name, hasHappened) {
    requestAnimationFrame(() => {
      if (!hasHappened()) return watch(name, hasHappened);
      const afterPaint = new MessageChannel();
      afterPaint.port1.onmessage = () => note({ [name]: read()[name] ?? now() });
      afterPaint.port2.postMessage(null);
    });
  }

  /** Time the next tap, on `target`. Its result is a new element that matches the selector. */
  window.watchTap = (target, result) => {
    const looks = looksOf(target);
    const old = document.querySelector(result);
    sessionStorage.setItem("tap", JSON.stringify({ result }));
    const start = ({ timeStamp }) => {
      note({ tapped: performance.timeOrigin + timeStamp });
      watch("changed", () => !target.isConnected || looksOf(target) !== looks || target.ariaCurrent === "true");
      watch("shown", () => ![null, old].includes(document.querySelector(result)));
    };
    addEventListener("pointerup", start, { once: true, capture: true });
  };

  if (read()?.tapped && !read().shown) {
    const { result } = read();
    watch("shown", () => document.querySelector(result));
  }
}
