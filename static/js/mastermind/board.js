// Handles the board's taps and keys, and sends the player's row to the server.

import { announce } from "../announce.js";
import { Draft } from "./draft.js";
import { actionFor } from "./keys.js";
import { Player } from "./player.js";
import { Stopwatch, clock } from "./stopwatch.js";
import { loadNotes, saveNotes } from "./storage.js";
import * as view from "./view.js";

const REPORT_EVERY_MS = 10_000;
const WORTH_REPORTING_MS = 1000;

const form = document.getElementById("game");
const turn = () => Number(form.elements.turn.value);

const notes = loadNotes(form.dataset.notesKey);
const player = new Player(new Draft(view.holes.length, notes), new Set(notes.struck));
// The server adds up what each of the player's browsers has timed of this turn.
const stopwatchId = notes.stopwatch ?? Math.random().toString(36).slice(2);
const { [stopwatchId]: reportedHere = 0, ...reportedElsewhere } = JSON.parse(form.dataset.stopwatches);
const stopwatch = new Stopwatch(Math.max(notes.turn === turn() ? notes.thinking : 0, reportedHere), showTime);
let elsewhere = Object.values(reportedElsewhere).reduce((sum, milliseconds) => sum + milliseconds, 0);
let reported = reportedHere;
// What is entered while a row is on its way, and is meant for the next one.
let typedAhead = null;

function showTime() {
  const thinking = stopwatch.read();
  document.getElementById("clock").textContent = clock(Number(form.elements.turn.dataset.elapsed) + (elsewhere + thinking) / 1000);
  for (const field of document.getElementsByName("thinking_ms")) field.value = thinking;
}

/** Each report holds the whole turn's time so far, so a lost one does no harm. */
function reportTime() {
  const thinking = stopwatch.read();
  if (!navigator.onLine || thinking - reported < WORTH_REPORTING_MS) return;
  reported = thinking;
  const reading = { turn: turn(), thinking_ms: thinking, stopwatch: stopwatchId };
  const body = new URLSearchParams({ ...reading, csrfmiddlewaretoken: form.elements.csrfmiddlewaretoken.value });
  navigator.sendBeacon(form.dataset.clockUrl, body);
}

function keepNotes() {
  const { pegs, held } = player.draft;
  const time = { turn: turn(), thinking: stopwatch.read(), stopwatch: stopwatchId };
  saveNotes(form.dataset.notesKey, { pegs, held, struck: [...player.struck], ...time });
}

function leave() {
  keepNotes();
  reportTime();
}

function closeDiscarding() {
  document.getElementById("discarding")?.remove();
}

function act(action) {
  if (typedAhead) return void typedAhead.push(action);
  action();
  keepNotes();
}

/** After a warning, Enter again plays the row all the same. */
function check() {
  (document.getElementById("insist") ?? document.getElementById("check")).click();
}

const TAPS = {
  "#palette button": (swatch) => player.pickColour(Number(swatch.value)),
  ".hole": (hole) => player.pickHole(Number(hole.dataset.position)),
  "#rows [data-code]": (row) => player.copy(row.dataset.code),
  "#use-suggestion": (button) => player.copy(button.dataset.code, { overHeld: true }),
  "#undo": () => player.undo(),
  "#hold, #strike": (button) => player.takeTool(button.id),
};

form.addEventListener("click", ({ target }) => {
  for (const [selector, tap] of Object.entries(TAPS)) {
    const control = target.closest(selector);
    if (control) act(() => tap(control));
  }
  if (target.closest("[data-dismisses]")) {
    view.clearNotice({ hintsToo: true });
    view.focusHole(player.draft.cursor);
  }
});

// A click leaves the focus on the row, so that Enter still checks it.
form.addEventListener("mousedown", (event) => {
  if (event.target.closest("button:not(.hole, [data-opens])")) event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  if (event.target.closest("dialog, .site-header")) return;
  const checks = event.key === "Enter" && !event.target.closest("a, button:not(.hole)");
  const action = checks ? check : actionFor(event, player);
  if (!action) return;
  event.preventDefault();
  view.focusHole(player.draft.cursor);
  if (!(checks && event.repeat)) act(action);
});

// Until the last script has loaded, htmx is not listening, and the browser submits the form itself.
form.addEventListener("submit", () => (form.elements.guess.value = player.draft.digits));

form.addEventListener("htmx:configRequest", (event) => {
  if (event.target !== form) return;
  player.takeTool(null);
  if (player.draft.isFull) {
    Object.assign(event.detail.parameters, { guess: player.draft.digits, thinking_ms: stopwatch.read() });
  } else {
    event.preventDefault();
    view.mention(view.words.incomplete);
  }
});

form.addEventListener("htmx:beforeSend", ({ target }) => {
  if (target === form) typedAhead = [];
});

form.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
  if (requestConfig.elt !== form) return;
  const waiting = typedAhead;
  const wasPlayed = xhr.status === 200 && !xhr.getResponseHeader("HX-Redirect");
  typedAhead = null;
  // The game is over, and its clock with it.
  if (xhr.getResponseHeader("HX-Redirect")) reported = Infinity;
  if (wasPlayed && requestConfig.parameters.guess === player.draft.digits) player.startNextRow();
  if (wasPlayed || xhr.status === 409) {
    stopwatch.restart();
    elsewhere = reported = 0;
    closeDiscarding();
    view.drawTurn(turn());
  }
  if (document.activeElement === document.body) view.focusHole(player.draft.cursor);
  act(() => player.draw());
  // Wait until htmx has finished this request, since a queued action may send the next row.
  if (wasPlayed) queueMicrotask(() => waiting.forEach(act));
});

document.getElementById("coaching").addEventListener("htmx:afterSwap", () => {
  const hint = document.getElementById("hint-text");
  if (!hint) return;
  if (hint.closest("[data-helped]")) closeDiscarding();
  announce(hint.textContent);
  if (document.activeElement === document.body) document.getElementById("hint").focus();
});

for (const dialog of document.querySelectorAll("#options, #giving-up")) {
  dialog.addEventListener("close", () => {
    // Aids that were ticked and not applied are not on.
    document.getElementById("aids").reset();
    // The browser gives the focus back to ⋯, where Enter would open it again.
    if (!document.querySelector("dialog[open]")) view.focusHole(player.draft.cursor);
  });
}

document.getElementById("discarding")?.addEventListener("submit", () => (reported = Infinity));
document.addEventListener("visibilitychange", leave);
window.addEventListener("pagehide", leave);
setInterval(reportTime, REPORT_EVERY_MS);

for (const field of document.getElementsByName("stopwatch")) field.value = stopwatchId;

// The row in the notes may have been played just as the page was left.
if (view.playedCodes()[notes.turn] === player.draft.digits) player.startNextRow();
player.draw();
keepNotes();
view.focusHole(player.draft.cursor);
showTime();
