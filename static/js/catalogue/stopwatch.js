// Counts on from the server's figure in data-ticks-from, so the device's clock need not be right.

const firstSeen = new WeakMap();
const twoDigits = (count) => String(count).padStart(2, "0");

// As config/kit/formatting.py writes it.
function clock(total) {
  const [hours, minutes, seconds] = [Math.floor(total / 3600), Math.floor(total / 60) % 60, total % 60];
  return hours ? `${hours}:${twoDigits(minutes)}:${twoDigits(seconds)}` : `${minutes}:${twoDigits(seconds)}`;
}

function tick() {
  for (const element of document.querySelectorAll("[data-ticks-from]")) {
    // Not performance.now(), which stands still while a phone sleeps.
    if (!firstSeen.has(element)) firstSeen.set(element, Date.now());
    const elapsed = Math.floor((Date.now() - firstSeen.get(element)) / 1000);
    const text = clock(Number(element.dataset.ticksFrom) + Math.max(elapsed, 0));
    if (element.textContent !== text) element.textContent = text;
  }
}

tick();
setInterval(tick, 250);

// It may have been started or paused on another device while this tab was away.
document.addEventListener("visibilitychange", async () => {
  const shown = document.querySelector("[data-stopwatch]");
  if (document.hidden || !shown) return;
  const reply = await fetch(location.href).catch(() => null);
  if (!reply?.ok) return;
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  const current = page.querySelector("[data-stopwatch]");
  if (current && current.dataset.stopwatch !== shown.dataset.stopwatch) shown.replaceWith(current);
});
