// Keeps the row being filled, the player's notes and the stopwatch across a reload.

const STORE = "mastermind-notes";
// A game in progress has one entry, and a second if its grid is used. The oldest go first.
const ENTRIES_KEPT = 100;

function readAll() {
  try {
    return JSON.parse(localStorage.getItem(STORE)) ?? {};
  } catch {
    return {};
  }
}

function writeAll(entries) {
  try {
    localStorage.setItem(STORE, JSON.stringify(Object.fromEntries(entries)));
  } catch {
    // Storage is full or switched off. The game goes on without it.
  }
}

function entriesWithout(...keys) {
  return Object.entries(readAll()).filter(([key]) => !keys.includes(key));
}

export function gridKey(game) {
  return `${game}-grid`;
}

export function loadNotes(key) {
  return readAll()[key] ?? {};
}

export function saveNotes(key, notes) {
  writeAll([...entriesWithout(key), [key, notes]].slice(-ENTRIES_KEPT));
}

export function forgetGame(game) {
  writeAll(entriesWithout(game, gridKey(game)));
}
