// Shows the playing time, and reports this browser's share of the turn to the server.
// The server adds up what each of the player's browsers has timed.

import { Stopwatch } from "./stopwatch.js";

const REPORT_EVERY_MS = 10_000;
const WORTH_REPORTING_MS = 1000;

/** As `config.kit.formatting.clock` writes it. */
function formatTime(totalSeconds) {
  const padded = (number) => String(number).padStart(2, "0");
  const hours = Math.floor(totalSeconds / 3600);
  const minutes = Math.floor(totalSeconds / 60) % 60;
  const seconds = Math.floor(totalSeconds) % 60;
  if (hours) return `${hours}:${padded(minutes)}:${padded(seconds)}`;
  return `${minutes}:${padded(seconds)}`;
}

export class GameClock {
  #form;
  #stopwatchId;
  #stopwatch;
  #reportedMs;
  #otherBrowsersMs = 0;
  #isGameOver = false;

  /** `saved` is what `toSave` returned when the page was last open, or an empty object. */
  constructor(form, saved) {
    this.#form = form;
    this.#stopwatchId = saved.stopwatch ?? Math.random().toString(36).slice(2);
    for (const field of document.getElementsByName("stopwatch")) field.value = this.#stopwatchId;

    const readings = JSON.parse(form.dataset.stopwatches);
    this.#reportedMs = readings[this.#stopwatchId] ?? 0;
    for (const [id, milliseconds] of Object.entries(readings)) {
      if (id !== this.#stopwatchId) this.#otherBrowsersMs += milliseconds;
    }

    const savedMs = saved.turn === this.turn ? saved.thinking : 0;
    this.#stopwatch = new Stopwatch(Math.max(savedMs, this.#reportedMs), () => this.show());
    setInterval(() => this.report(), REPORT_EVERY_MS);
  }

  get turn() {
    return Number(this.#form.elements.turn.value);
  }

  /** How long this browser has shown the present turn, in milliseconds. */
  read() {
    return this.#stopwatch.read();
  }

  toSave() {
    return { turn: this.turn, thinking: this.read(), stopwatch: this.#stopwatchId };
  }

  show() {
    const thinkingMs = this.read();
    const earlierTurns = Number(this.#form.elements.turn.dataset.elapsed);
    const thisTurn = (this.#otherBrowsersMs + thinkingMs) / 1000;
    document.getElementById("clock").textContent = formatTime(earlierTurns + thisTurn);
    for (const field of document.getElementsByName("thinking_ms")) field.value = thinkingMs;
  }

  /** Each report holds the whole turn's time so far, so a lost one does no harm. */
  report() {
    const thinkingMs = this.read();
    if (this.#isGameOver || !navigator.onLine) return;
    if (thinkingMs - this.#reportedMs < WORTH_REPORTING_MS) return;
    this.#reportedMs = thinkingMs;
    const body = new URLSearchParams({
      turn: this.turn,
      thinking_ms: thinkingMs,
      stopwatch: this.#stopwatchId,
      csrfmiddlewaretoken: this.#form.elements.csrfmiddlewaretoken.value,
    });
    navigator.sendBeacon(this.#form.dataset.clockUrl, body);
  }

  startNextTurn() {
    this.#stopwatch.restart();
    this.#otherBrowsersMs = 0;
    this.#reportedMs = 0;
  }

  stopReporting() {
    this.#isGameOver = true;
  }
}
