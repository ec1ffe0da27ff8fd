// Counts on from the server's figure in data-ticks-from, so the device's clock need not be right.

const CATCH_UP_MS = 60_000;
const firstSeen = new WeakMap();
const twoDigits = (count) => String(count).padStart(2, "0");

// As config/kit/formatting.py writes it.
function clock(total) {
  const hours = Math.floor(total / 3600);
  const minutes = Math.floor(total / 60) % 60;
  const seconds = total % 60;
  if (hours) return `${hours}:${twoDigits(minutes)}:${twoDigits(seconds)}`;
  return `${minutes}:${twoDigits(seconds)}`;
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

// A stopwatch may be started, paused or finished in another tab or on another device. Each part of
// the page that shows one has an id, and a data-stopwatch that changes with the stopwatch's state.
async function catchUp() {
  const parts = document.querySelectorAll("[data-stopwatch]");
  if (document.hidden || !parts.length) return;
  const reply = await fetch(location.href).catch(() => null);
  if (!reply?.ok || reply.redirected) return;
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  for (const shown of parts) {
    const current = page.getElementById(shown.id);
    if (current) {
      if (current.dataset.stopwatch !== shown.dataset.stopwatch) shown.replaceWith(current);
    } else if (shown.matches("td")) {
      // The puzzle has left this list. Without its cell, the rest of the row would shift.
      shown.replaceChildren();
    } else {
      shown.remove();
    }
  }
}

document.addEventListener("visibilitychange", catchUp);
setInterval(() => {
  if (document.querySelector("[data-ticks-from]")) catchUp();
}, CATCH_UP_MS);
