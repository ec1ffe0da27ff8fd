// On the board: the rows that a hint lights, and the grid of notes that the player keeps by hand.

import { announce } from "../announce.js";
import { shieldTap } from "../taps.js";
import { lightRows } from "./lights.js";
import { gridKey, loadNotes, saveNotes } from "./storage.js";

const form = document.getElementById("game");
const coaching = document.getElementById("coaching");
const rows = document.getElementById("rows");
const panel = document.getElementById("notes");
const openButton = document.getElementById("open-notes");
const clearButton = document.getElementById("clear-notes");
const lines = [...panel.querySelectorAll("tbody tr")];
// For each colour, its cells in the order of the holes, and then its list of amounts.
const controls = lines.map((line) => [...line.querySelectorAll(".note, select")]);

const STORAGE_KEY = gridKey(form.dataset.notesKey);
const NEXT_STATE = { open: "out", out: "sure", sure: "open" };
const ARROWS = {
  ArrowUp: { down: -1, right: 0 },
  ArrowDown: { down: 1, right: 0 },
  ArrowLeft: { down: 0, right: -1 },
  ArrowRight: { down: 0, right: 1 },
};

// Holds each cell's state under its `cellKey`, and each colour's amount, as in "0-2", under its number.
let marks = loadNotes(STORAGE_KEY);
// What Clear removed, until the next change, so that it can be restored.
let clearedMarks = null;

function cellKey(colour, hole) {
  return `${colour},${hole}`;
}

function amountList(colour) {
  return controls[colour].at(-1);
}

/** Whether other marks rule this cell out. That is not stored, so it goes when its cause does. */
function isRuledOutByOthers(colour, hole) {
  const isAbsent = amountList(colour).value === "0-0";
  const isHoleTaken = lines.some((_line, other) => marks[cellKey(other, hole)] === "sure");
  return isAbsent || isHoleTaken;
}

function renderCell(colour, hole) {
  const marked = marks[cellKey(colour, hole)] ?? "open";
  const follows = marked === "open" && isRuledOutByOthers(colour, hole);
  const state = follows ? "out" : marked;
  const name = panel.dataset.cell
    .replace("{number}", hole + 1)
    .replace("{colour}", lines[colour].dataset.name);
  const cell = controls[colour][hole];
  cell.className = `note ${state}`;
  cell.classList.toggle("follows", follows);
  cell.setAttribute("aria-label", `${name}, ${panel.dataset[state]}`);
}

function render() {
  controls.forEach((line, colour) => {
    const amount = amountList(colour);
    amount.value = marks[colour] ?? amount.options[0].value;
    for (let hole = 0; hole < line.length - 1; hole++) renderCell(colour, hole);
  });
  clearButton.textContent = clearedMarks ? clearButton.dataset.restore : clearButton.dataset.clear;
}

function setMarks(newMarks, restorable = null) {
  marks = newMarks;
  clearedMarks = restorable;
  saveNotes(STORAGE_KEY, marks);
  render();
}

/** Adds what the coach has shown. The player's own marks stay, unless they contradict it. */
function takeNotes({ places, amounts }) {
  const taken = { ...marks };
  amounts.forEach(([fewest, most], colour) => {
    const [ownFewest, ownMost] = amountList(colour).value.split("-").map(Number);
    if (ownFewest <= most && ownMost >= fewest) {
      taken[colour] = `${Math.max(ownFewest, fewest)}-${Math.min(ownMost, most)}`;
    } else {
      taken[colour] = `${fewest}-${most}`;
    }
    places.forEach((possible, hole) => {
      if (!possible.includes(colour)) taken[cellKey(colour, hole)] = "out";
      else if (possible.length === 1) taken[cellKey(colour, hole)] = "sure";
    });
  });
  setMarks(taken);
}

/** Where a control is in the grid, or null if it is not in it. */
function placeOf(control) {
  const colour = controls.findIndex((line) => line.includes(control));
  if (colour < 0) return null;
  return { colour, column: controls[colour].indexOf(control) };
}

function showNotes(open) {
  panel.hidden = !open;
  form.classList.toggle("taking-notes", open);
  openButton.setAttribute("aria-expanded", open);
  const area = open ? panel : document.getElementById("draft");
  area.querySelector('[tabindex="0"]').focus({ preventScroll: true });
  shieldTap();
}

panel.addEventListener("click", ({ target }) => {
  const cell = target.closest(".note");
  if (!cell) return;
  const { colour, column } = placeOf(cell);
  const key = cellKey(colour, column);
  setMarks({ ...marks, [key]: NEXT_STATE[marks[key] ?? "open"] });
  cell.focus({ preventScroll: true });
  announce(cell.getAttribute("aria-label"));
});

panel.addEventListener("change", ({ target }) => {
  setMarks({ ...marks, [placeOf(target).colour]: target.value });
});

// The grid is one stop for Tab, and the arrows move within it.
panel.addEventListener("focusin", ({ target }) => {
  if (!placeOf(target)) return;
  for (const control of controls.flat()) control.tabIndex = control === target ? 0 : -1;
});

panel.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    event.stopPropagation();
    showNotes(false);
    return;
  }
  const arrow = ARROWS[event.key];
  // Other keys go on to the board, unless the notes hide its palette or a list has the focus.
  const isPaletteHidden = !document.getElementById("palette").offsetParent;
  if (arrow || isPaletteHidden || event.target.matches("select")) event.stopPropagation();

  const place = placeOf(event.target);
  if (!place || !arrow || event.altKey) return;
  event.preventDefault();
  controls[place.colour + arrow.down]?.[place.column + arrow.right]?.focus();
});

openButton.addEventListener("click", () => showNotes(panel.hidden));
document.getElementById("close-notes").addEventListener("click", () => showNotes(false));
clearButton.addEventListener("click", () => {
  if (clearedMarks) setMarks(clearedMarks);
  else if (Object.keys(marks).length) setMarks({}, marks);
});

// Another tab may have changed the notes.
window.addEventListener("storage", () => {
  marks = loadNotes(STORAGE_KEY);
  render();
});

coaching.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-notes]");
  if (!button) return;
  takeNotes(JSON.parse(button.dataset.notes));
  button.textContent = button.dataset.done;
  announce(button.dataset.done);
});

function scrollToLitRows() {
  // The first row comes last, so that it stays in view if they do not all fit.
  const litRows = [...rows.querySelectorAll(".lit > *")].reverse();
  for (const row of litRows) row.scrollIntoView({ block: "nearest" });
}

let shownHint = null;

function lightHintedRows() {
  const hint = coaching.querySelector("[data-lights]");
  if (hint === shownHint) return;
  shownHint = hint;
  lightRows(rows, JSON.parse(hint?.dataset.lights ?? "{}"));
  // Wait two frames, for the board to make room for the hint, which scrolls it.
  requestAnimationFrame(() => requestAnimationFrame(scrollToLitRows));
}

new MutationObserver(lightHintedRows).observe(coaching, { childList: true });

controls[0][0].tabIndex = 0;
render();
