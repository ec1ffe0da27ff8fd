// On the board: the rows that a hint lights, and the grid of notes that the player keeps by hand.

import { announce } from "../announce.js";
import { shieldTap } from "../taps.js";
import { lightRows } from "./lights.js";
import { loadNotes, saveNotes } from "./storage.js";

const form = document.getElementById("game");
const coaching = document.getElementById("coaching");
const rows = document.getElementById("rows");
const panel = document.getElementById("notes");
const opener = document.getElementById("open-notes");
const clearer = document.getElementById("clear-notes");
const lines = [...panel.querySelectorAll("tbody tr")];
const controls = lines.map((line) => [...line.querySelectorAll(".note, select")]);

const KEY = `${form.dataset.notesKey}-grid`;
const NEXT_STATE = { open: "out", out: "sure", sure: "open" };
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

// Each cell's state under "colour,hole", and each colour's amount, as in "0-2", under its number.
let marks = loadNotes(KEY);
let cleared = null;

function draw() {
  controls.forEach((line, colour) => {
    const amount = line.at(-1);
    amount.value = marks[colour] ?? amount.options[0].value;
    line.slice(0, -1).forEach((cell, hole) => {
      const own = marks[[colour, hole]] ?? "open";
      // Shown but not stored, so that it goes when its cause does.
      const follows = own === "open" && (amount.value === "0-0" || lines.some((_, other) => marks[[other, hole]] === "sure"));
      const state = follows ? "out" : own;
      const name = panel.dataset.cell.replace("{number}", hole + 1).replace("{colour}", lines[colour].dataset.name);
      cell.className = `note ${state}${follows ? " follows" : ""}`;
      cell.setAttribute("aria-label", `${name}, ${panel.dataset[state]}`);
    });
  });
  clearer.textContent = cleared ? clearer.dataset.restore : clearer.dataset.clear;
}

function write(newMarks, restorable = null) {
  [marks, cleared] = [newMarks, restorable];
  saveNotes(KEY, marks);
  draw();
}

/** Adds what the coach has shown. The player's own marks stay, unless they say otherwise. */
function takeNotes({ places, amounts }) {
  const taken = { ...marks };
  amounts.forEach(([fewest, most], colour) => {
    const [low, high] = controls[colour].at(-1).value.split("-").map(Number);
    const agree = low <= most && high >= fewest;
    taken[colour] = agree ? `${Math.max(low, fewest)}-${Math.min(high, most)}` : `${fewest}-${most}`;
    places.forEach((possible, hole) => {
      if (!possible.includes(colour)) taken[[colour, hole]] = "out";
      else if (possible.length === 1) taken[[colour, hole]] = "sure";
    });
  });
  write(taken);
}

function placeOf(control) {
  const colour = controls.findIndex((line) => line.includes(control));
  return colour < 0 ? null : [colour, controls[colour].indexOf(control)];
}

function showNotes(open) {
  panel.hidden = !open;
  form.classList.toggle("taking-notes", open);
  opener.setAttribute("aria-expanded", open);
  (open ? panel : form).querySelector(open ? '[tabindex="0"]' : '.hole[tabindex="0"]').focus({ preventScroll: true });
  shieldTap();
}

panel.addEventListener("click", ({ target }) => {
  const cell = target.closest(".note");
  if (!cell) return;
  const place = placeOf(cell);
  write({ ...marks, [place]: NEXT_STATE[marks[place] ?? "open"] });
  cell.focus({ preventScroll: true });
  announce(cell.getAttribute("aria-label"));
});

panel.addEventListener("change", ({ target }) => write({ ...marks, [placeOf(target)[0]]: target.value }));

// The grid is one stop for Tab, and the arrows move within it.
panel.addEventListener("focusin", ({ target }) => {
  if (placeOf(target)) for (const control of controls.flat()) control.tabIndex = control === target ? 0 : -1;
});

panel.addEventListener("keydown", (event) => {
  const [place, step] = [placeOf(event.target), ARROWS[event.key]];
  // Other keys are the board's, while it can be played.
  const isPlayable = document.getElementById("palette").offsetParent && !event.target.matches("select");
  if (step || !isPlayable || event.key === "Escape") event.stopPropagation();
  if (event.key === "Escape") showNotes(false);
  if (!place || !step || event.altKey) return;
  event.preventDefault();
  controls[place[0] + step[0]]?.[place[1] + step[1]]?.focus();
});

opener.addEventListener("click", () => showNotes(panel.hidden));
document.getElementById("close-notes").addEventListener("click", () => showNotes(false));
clearer.addEventListener("click", () => {
  if (cleared) write(cleared);
  else if (Object.keys(marks).length) write({}, marks);
});

window.addEventListener("storage", () => {
  marks = loadNotes(KEY);
  draw();
});

coaching.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-notes]");
  if (!button) return;
  takeNotes(JSON.parse(button.dataset.notes));
  button.textContent = button.dataset.done;
  announce(button.dataset.done);
});

let shownHint = null;

new MutationObserver(() => {
  const hint = coaching.querySelector("[data-lights]");
  if (hint === shownHint) return;
  shownHint = hint;
  lightRows(rows, JSON.parse(hint?.dataset.lights ?? "{}"));
  // After the board has made room for the hint, which scrolls it.
  requestAnimationFrame(() => requestAnimationFrame(() => {
    for (const row of [...rows.querySelectorAll(".lit > *")].reverse()) row.scrollIntoView({ block: "nearest" });
  }));
}).observe(coaching, { childList: true });

controls[0][0].tabIndex = 0;
draw();
