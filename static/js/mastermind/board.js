// Handles the board's taps and keys, and sends the player's row to the server.

import { announce } from "../announce.js";
import { GameClock } from "./clock.js";
import { Draft } from "./draft.js";
import { actionFor } from "./keys.js";
import { Player } from "./player.js";
import { loadNotes, saveNotes } from "./storage.js";
import * as view from "./view.js";

const form = document.getElementById("game");
const notes = loadNotes(form.dataset.notesKey);
const player = new Player(new Draft(view.holes.length, notes), new Set(notes.struck));
const clock = new GameClock(form, notes);

// While a row is being sent, this holds the player's actions, which are meant for the next row.
let queuedActions = null;

function keepNotes() {
  saveNotes(form.dataset.notesKey, {
    pegs: player.draft.pegs,
    held: player.draft.held,
    struck: [...player.struck],
    ...clock.toSave(),
  });
}

function saveAndReport() {
  keepNotes();
  clock.report();
}

function removeDiscardButton() {
  document.getElementById("discarding")?.remove();
}

function act(action) {
  if (queuedActions) {
    queuedActions.push(action);
    return;
  }
  action();
  keepNotes();
}

/** After a warning, pressing Enter again plays the row anyway. */
function check() {
  const button = document.getElementById("insist") ?? document.getElementById("check");
  button.click();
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
  const isCheck = event.key === "Enter" && !event.target.closest("a, button:not(.hole)");
  const action = isCheck ? check : actionFor(event, player);
  if (!action) return;
  event.preventDefault();
  view.focusHole(player.draft.cursor);
  if (isCheck && event.repeat) return;
  act(action);
});

// Until the last module has loaded, htmx is not listening, and the browser submits the form itself.
form.addEventListener("submit", () => {
  form.elements.guess.value = player.draft.digits;
});

form.addEventListener("htmx:configRequest", (event) => {
  if (event.target !== form) return;
  player.takeTool(null);
  if (player.draft.isFull) {
    event.detail.parameters.guess = player.draft.digits;
    event.detail.parameters.thinking_ms = clock.read();
  } else {
    event.preventDefault();
    view.mention(view.words.incomplete);
  }
});

form.addEventListener("htmx:beforeSend", ({ target }) => {
  if (target === form) queuedActions = [];
});

form.addEventListener("htmx:afterRequest", (event) => {
  const { xhr, requestConfig } = event.detail;
  if (requestConfig.elt !== form) return;
  const waiting = queuedActions;
  queuedActions = null;

  const isGameOver = Boolean(xhr.getResponseHeader("HX-Redirect"));
  const wasPlayed = xhr.status === 200 && !isGameOver;
  const wasPlayedElsewhere = xhr.status === 409;
  if (isGameOver) clock.stopReporting();
  if (wasPlayed && requestConfig.parameters.guess === player.draft.digits) player.startNextRow();
  if (wasPlayed || wasPlayedElsewhere) {
    clock.startNextTurn();
    removeDiscardButton();
    view.renderTurn(clock.turn);
  }
  if (document.activeElement === document.body) view.focusHole(player.draft.cursor);
  act(() => player.render());
  // Wait until htmx has finished this request, since a queued action may send the next row.
  if (wasPlayed) queueMicrotask(() => waiting.forEach(act));
});

document.getElementById("coaching").addEventListener("htmx:afterSwap", () => {
  const hint = document.getElementById("hint-text");
  if (!hint) return;
  if (hint.closest("[data-helped]")) removeDiscardButton();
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

document.getElementById("discarding")?.addEventListener("submit", () => clock.stopReporting());
document.addEventListener("visibilitychange", saveAndReport);
window.addEventListener("pagehide", saveAndReport);

// Another tab may have struck colours out, which this one's next save would undo.
window.addEventListener("storage", () => {
  player.struck = new Set(loadNotes(form.dataset.notesKey).struck ?? player.struck);
  view.renderStruck(player.struck);
});

// The row in the notes may have been played just as the page was left.
if (view.playedCodes()[notes.turn] === player.draft.digits) player.startNextRow();
player.render();
keepNotes();
view.focusHole(player.draft.cursor);
clock.show();
