// The second tap of a double tap must not land on the screen that the first one brought.

const KEY = "last-tap";
const DOUBLE_TAP_MS = 500;
// Nobody aims at a screen sooner than this after it appears.
const REACTION_MS = 300;
const LONGEST_LOAD_MS = 10_000;

/** Covers the spot that was last tapped, for a moment. Call it when a tap has changed the screen. */
export function shieldTap() {
  const tap = JSON.parse(sessionStorage.getItem(KEY));
  sessionStorage.removeItem(KEY);
  if (!tap || Date.now() - tap.time > LONGEST_LOAD_MS) return;
  const shield = document.createElement("div");
  shield.className = "tap-shield";
  shield.style.left = `${tap.x}px`;
  shield.style.top = `${tap.y}px`;
  // Leaves the focus where the new screen put it.
  shield.addEventListener("mousedown", (event) => event.preventDefault());
  shield.addEventListener("click", (event) => event.stopPropagation());
  const container = document.querySelector("dialog[open]") ?? document.body;
  container.append(shield);
  const restOfDoubleTap = tap.time + DOUBLE_TAP_MS - Date.now();
  setTimeout(() => shield.remove(), Math.max(REACTION_MS, restOfDoubleTap));
}

// data-repeats marks a control that people tap fast on purpose, such as a plus.
document.addEventListener("pointerup", ({ target, clientX: x, clientY: y }) => {
  if (target.closest("[data-repeats], .tap-shield")) sessionStorage.removeItem(KEY);
  else sessionStorage.setItem(KEY, JSON.stringify({ x, y, time: Date.now() }));
}, { capture: true });

document.addEventListener("keydown", (event) => {
  sessionStorage.removeItem(KEY);
  // A held Enter would press the next screen's button too.
  if (event.repeat && event.key === "Enter" && !event.target.matches("textarea")) event.preventDefault();
}, { capture: true });

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (["click", "submit"].includes(detail.requestConfig?.triggeringEvent?.type)) shieldTap();
});

shieldTap();
