// Keeps the row being filled, the player's notes and the stopwatch across a reload.

const STORE = "mastermind-notes";
const GAMES_KEPT = 20;

function readAll() {
  try {
    return JSON.parse(localStorage.getItem(STORE)) ?? {};
  } catch {
    return {};
  }
}

export function loadNotes(game) {
  return readAll()[game] ?? {};
}

export function saveNotes(game, notes) {
  const others = Object.entries(readAll()).filter(([key]) => key !== game);
  const kept = [...others, [game, notes]].slice(-GAMES_KEPT);
  try {
    localStorage.setItem(STORE, JSON.stringify(Object.fromEntries(kept)));
  } catch {
    // Storage is full or switched off. The game goes on without it.
  }
}
