// Draws the draft, the notes and the notices on the board's page.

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

export function drawDraft({ pegs, held, cursor }) {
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

export function drawStruck(struck) {
  for (const peg of document.querySelectorAll("#board .peg, #palette .peg")) {
    peg.classList.toggle("struck", struck.has(Number(peg.dataset.colour)));
  }
  swatches.forEach((swatch, colour) => {
    const { name } = swatch.dataset;
    swatch.setAttribute("aria-label", struck.has(colour) ? `${name}, ${palette.dataset.struck}` : name);
  });
}

export function speak(control) {
  announce(control.getAttribute("aria-label"));
}

export function speakRow({ pegs }) {
  announce(`${draftRow.getAttribute("aria-label")}, ${pegs.map((peg) => swatches[peg].dataset.name).join(", ")}`);
}

/** Moves the draft down to the row after `turn`. */
export function drawTurn(turn) {
  draftRow.querySelector(".row-number").textContent = turn + 1;
  for (const row of [...rowsToCome.children]) {
    if (Number(row.textContent) <= turn + 1) row.remove();
  }
  document.querySelector("#rows > :last-child")?.classList.add("fresh");
  showLatestRows();
}

/** Where the board is scrolled when it shows its latest rows, if it is `height` tall. */
function latestAt(height) {
  const newestOnTop = document.body.classList.contains("newest-top");
  return newestOnTop ? 0 : Math.max(0, board.scrollHeight - rowsToCome.offsetHeight - height);
}

function showLatestRows() {
  board.scrollTop = latestAt(board.clientHeight);
}

/** A line in place of the rows left, which leaves any hint where it is. */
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

// A notice takes its room from the board, which follows its latest rows unless the player has left them.
let height = null;
new ResizeObserver(() => {
  const isAt = (top) => Math.abs(board.scrollTop - top) < draftRow.offsetHeight / 2;
  if (height === null || isAt(latestAt(height))) showLatestRows();
  height = board.clientHeight;
}).observe(board);
