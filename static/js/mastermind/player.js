// What the player can do to the row, whether by tap or by key.

import * as view from "./view.js";

const tools = { hold: document.getElementById("hold"), strike: document.getElementById("strike") };

export class Player {
  #tool = null;
  #recalled = null; // The index of the row that the arrow keys last copied.

  constructor(draft, struck) {
    this.draft = draft;
    this.struck = struck;
  }

  pickColour(colour) {
    if (colour >= view.swatches.length) return;
    if (this.#tool === "strike") return this.strike(colour);
    const hole = view.holes[this.draft.cursor];
    this.#edit(() => this.draft.place(colour));
    view.speak(hole);
  }

  pickHole(position) {
    if (this.#tool === "hold") return this.hold(position);
    this.takeTool(null);
    this.draft.select(position);
    this.render();
  }

  step(by) {
    this.draft.select(this.draft.cursor + by);
    this.render();
  }

  erase() {
    this.#edit(() => this.draft.erase());
    view.speak(view.holes[this.draft.cursor]);
  }

  undo() {
    this.#edit(() => this.draft.undo());
    view.speak(view.holes[this.draft.cursor]);
  }

  copy(digits, options) {
    this.#edit(() => this.draft.copy(digits, options));
    view.speakRow(this.draft);
  }

  /** Walks through the rows played, like a shell's history. */
  recall(by) {
    const codes = view.playedCodes();
    if (!codes.length) return;
    const wanted = this.#recalled === null ? codes.length - 1 : this.#recalled + by;
    this.#recalled = Math.min(Math.max(wanted, 0), codes.length - 1);
    this.copy(codes[this.#recalled]);
  }

  hold(position = this.draft.cursor) {
    this.draft.toggleHold(position);
    this.render();
    view.speak(view.holes[position]);
  }

  strike(colour) {
    if (this.struck.has(colour)) this.struck.delete(colour);
    else this.struck.add(colour);
    this.render();
    view.speak(view.swatches[colour]);
  }

  /** While a tool is on, a tap holds or strikes. The same name again, or null, turns it off. */
  takeTool(name) {
    view.clearPrompt();
    this.#tool = name === this.#tool ? null : name;
    for (const [other, button] of Object.entries(tools)) {
      button.setAttribute("aria-pressed", other === this.#tool);
    }
    if (this.#tool) view.mention(tools[this.#tool].dataset.prompt);
  }

  startNextRow() {
    this.draft = this.draft.next();
    this.#recalled = null;
  }

  render() {
    view.renderDraft(this.draft);
    view.renderStruck(this.struck);
  }

  #edit(change) {
    this.takeTool(null);
    view.clearNotice();
    change();
    this.render();
  }
}
