// Times the current move, but not while the page is hidden, the device asleep or the player gone.

const TICK_MS = 250;
// A longer gap between two ticks means that the device was asleep.
const LONGEST_TICK_MS = 2000;
const GONE_AFTER_MS = 10 * 60 * 1000;

export class Stopwatch {
  #counted;
  #lastTick = performance.now();
  #lastInput = performance.now();

  constructor(milliseconds, onTick) {
    this.#counted = milliseconds;
    setInterval(onTick, TICK_MS);
    const noteInput = () => {
      this.#lastInput = performance.now();
    };
    for (const name of ["pointerdown", "pointermove", "keydown", "wheel", "visibilitychange"]) {
      document.addEventListener(name, noteInput, { passive: true });
    }
  }

  read() {
    const now = performance.now();
    const isPresent = !document.hidden && now - this.#lastInput < GONE_AFTER_MS;
    if (isPresent) this.#counted += Math.min(now - this.#lastTick, LONGEST_TICK_MS);
    this.#lastTick = now;
    return Math.round(this.#counted);
  }

  restart() {
    this.#counted = 0;
    this.#lastTick = performance.now();
  }
}
