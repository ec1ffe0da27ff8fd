// “Do I have this one?” with no network. The list may be out of date, so it never answers "No".

import { barcodeKey, hasWrongCheckDigit, isNearBarcode, titleRank, wordsOf } from "./matching.js";
import { forget, keptList } from "./offline-store.js";
import { onCode, stopCamera } from "./scanner.js";

const MOST_MATCHES = 24;
const SAME_BARCODE = -2;
const NEAR_BARCODE = -1;
const SECONDS_IN = { day: 86_400, hour: 3600, minute: 60 };

const byId = (id) => document.getElementById(id);
const isOwned = (puzzle) => !["wishlist", "gone"].includes(puzzle.status);
const loading = keptList();

function showAge(updated) {
  const language = document.documentElement.lang;
  const seconds = Math.max((Date.now() - updated) / 1000, 0);
  const unit = Object.keys(SECONDS_IN).find((name) => seconds >= SECONDS_IN[name]) ?? "minute";
  const count = Math.max(Math.floor(seconds / SECONDS_IN[unit]), 1);
  byId("updated").textContent = new Intl.RelativeTimeFormat(language).format(-count, unit);
  byId("updated").dateTime = updated.toISOString();
}

function findMatches(puzzles, code, title) {
  const key = barcodeKey(code);
  const words = wordsOf(title).slice(0, 12);
  const matches = [];
  for (const puzzle of puzzles) {
    let rank = titleRank(words, puzzle);
    if (key && barcodeKey(puzzle.barcode) === key) rank = SAME_BARCODE;
    else if (isNearBarcode(code, puzzle.barcode)) rank = NEAR_BARCODE;
    if (rank !== null) matches.push({ ...puzzle, rank });
  }
  // The nearest first, and of those, the ones that are owned.
  matches.sort((one, other) => one.rank - other.rank || isOwned(other) - isOwned(one));
  return matches.slice(0, MOST_MATCHES);
}

function verdictFor(matches) {
  const { same, near, notOwned, none } = byId("finding").dataset;
  if (matches.length === 0) return none;
  if (matches[0].rank === SAME_BARCODE) return same;
  return matches.some(isOwned) ? near : notOwned;
}

function listItem(puzzle, list) {
  const item = byId("match").content.cloneNode(true);
  const title = item.querySelector("b");
  title.textContent = puzzle.title || title.dataset.untitled;
  item.querySelector(".muted").textContent = [list.counts[puzzle.count], puzzle.brand].filter(Boolean).join(" · ");
  item.querySelector(".badge").textContent = list.statuses[puzzle.status];
  return item;
}

async function answer(code, title) {
  if (!code && !title) return;
  const list = await loading;
  // In the order of COLUMNS in catalogue/pages/offline.py.
  const puzzles = list.puzzles.map(([title, brand, count, status, barcode]) => ({ title, brand, count, status, barcode }));
  const matches = findMatches(puzzles, code, title);

  byId("finding").hidden = false;
  byId("finding").classList.toggle("warning", matches.some(isOwned));
  byId("finding").classList.toggle("unsure", !matches.some(isOwned));
  byId("verdict").textContent = verdictFor(matches);
  byId("asked").textContent = [code, title].filter(Boolean).join(" · ");
  byId("mistyped").hidden = !hasWrongCheckDigit(code);
  const titleCouldHelp = !title && puzzles.some((puzzle) => isOwned(puzzle) && !puzzle.barcode);
  byId("try-title").hidden = matches.length > 0 || !titleCouldHelp;
  byId("matches").replaceChildren(...matches.map((puzzle) => listItem(puzzle, list)));
  byId("matches").hidden = matches.length === 0;
  byId("retry").search = new URLSearchParams({ code, title });
  showAge(list.updated);
  window.scrollTo(0, 0);
}

function answerFields(fields) {
  answer((fields.get("code") ?? "").trim(), (fields.get("title") ?? "").trim());
}

onCode((code) => {
  stopCamera();
  answer(code, "");
});

byId("look-up-form").addEventListener("submit", (event) => {
  event.preventDefault();
  answerFields(new FormData(event.target));
  // The next question is about another box.
  event.target.reset();
});

byId("forget-offline").addEventListener("click", async () => {
  await forget();
  location.reload();
});

loading.then((list) => showAge(list.updated));
answerFields(new URLSearchParams(location.search));
