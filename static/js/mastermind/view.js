// Renders the draft, the notes and the notices on the board's page.

import { announce } from "../announce.js";

const board = document.getElementById("board");
const draftRow = document.getElementById("draft");
const palette = document.getElementById("palette");
const coaching = document.getElementById("coaching");
const prompt = document.getElementById("prompt");
const rowsToCome = document.getElementById("rows-to-come");

export const words = draftRow.dataset;
export const holes = [...draftRow.querySelectorAll(".hole")];
export const swatches = [...palette.children];

export function playedCodes() {
  return [...board.querySelectorAll("[data-code]")].map((row) => row.dataset.code);
}

export function renderDraft({ pegs, held, cursor }) {
  const hadFocus = holes.includes(document.activeElement);
  holes.forEach((hole, at) => {
    const peg = hole.firstElementChild;
    if (pegs[at] === null) delete peg.dataset.colour;
    else peg.dataset.colour = pegs[at];
    const colour = swatches[pegs[at]]?.dataset.name ?? words.empty;
    const label = words.hole.replace("{number}", at + 1).replace("{colour}", colour);
    hole.setAttribute("aria-label", held[at] ? `${label}, ${words.held}` : label);
    hole.classList.toggle("held", held[at]);
    hole.tabIndex = at === cursor ? 0 : -1;
  });
  if (hadFocus) focusHole(cursor);
}

export function focusHole(position) {
  holes[position].focus({ preventScroll: true });
}

export function renderStruck(struck) {
  for (const peg of document.querySelectorAll("#board .peg, #palette .peg")) {
    peg.classList.toggle("struck", struck.has(Number(peg.dataset.colour)));
  }
  swatches.forEach((swatch, colour) => {
    const { name } = swatch.dataset;
    const label = struck.has(colour) ? `${name}, ${palette.dataset.struck}` : name;
    swatch.setAttribute("aria-label", label);
  });
}

export function speak(control) {
  announce(control.getAttribute("aria-label"));
}

export function speakRow({ pegs }) {
  const colours = pegs.map((peg) => swatches[peg].dataset.name);
  announce([draftRow.getAttribute("aria-label"), ...colours].join(", "));
}

/** Moves the draft down to the row after `turn`. */
export function renderTurn(turn) {
  draftRow.querySelector(".row-number").textContent = turn + 1;
  for (const row of [...rowsToCome.children]) {
    if (Number(row.textContent) <= turn + 1) row.remove();
  }
  document.querySelector("#rows > :last-child")?.classList.add("fresh");
  showLatestRows();
}

/** The scroll position that shows the latest rows, in a board that is `height` tall. */
function scrollForLatestRows(height) {
  if (document.body.classList.contains("newest-top")) return 0;
  return Math.max(0, board.scrollHeight - rowsToCome.offsetHeight - height);
}

function showLatestRows() {
  board.scrollTop = scrollForLatestRows(board.clientHeight);
}

/** Shows a sentence in place of the number of rows left, so that a hint stays where it is. */
export function mention(sentence) {
  prompt.textContent = sentence;
  prompt.hidden = false;
  announce(sentence);
}

export function clearPrompt() {
  prompt.hidden = true;
}

export function clearNotice({ hintsToo = false } = {}) {
  if (hintsToo || coaching.querySelector("[data-passing]")) coaching.replaceChildren();
}

let lastHeight = null;

/** A notice shrinks the board. Its latest rows stay in view, unless the player has scrolled away. */
function followLatestRows() {
  const distance = Math.abs(board.scrollTop - scrollForLatestRows(lastHeight));
  if (lastHeight === null || distance < draftRow.offsetHeight / 2) showLatestRows();
  lastHeight = board.clientHeight;
}

new ResizeObserver(followLatestRows).observe(board);
