/**
 * The row being filled, with no knowledge of the page. An empty hole is null.
 *
 * A held peg stays for the next row. Any other is loose.
 */
export class Draft {
  #history = [];

  constructor(holes, { pegs, held } = {}) {
    this.pegs = pegs ?? Array(holes).fill(null);
    this.held = held ?? Array(holes).fill(false);
    this.cursor = this.#nextEmpty(0) ?? 0;
  }

  get isFull() {
    return !this.pegs.includes(null);
  }

  get digits() {
    return this.pegs.map((peg) => peg ?? "-").join("");
  }

  select(position) {
    this.cursor = Math.min(Math.max(position, 0), this.pegs.length - 1);
  }

  /** Moves on to an empty hole. In a full row, such as a copied one, it moves to the right. */
  place(colour) {
    const wasFull = this.isFull;
    this.#set(this.cursor, colour);
    const next = wasFull ? this.#nextLoose(this.cursor + 1) : this.#nextEmpty(this.cursor);
    if (next !== null) this.cursor = next;
  }

  /** Empties the chosen hole or, as Backspace does in text, the nearest loose peg before it. */
  erase() {
    const isEmpty = this.pegs[this.cursor] === null;
    const position = isEmpty ? this.#lastLoosePeg(this.cursor) : this.cursor;
    if (position === null) return;
    this.#set(position, null);
    this.cursor = position;
  }

  /** Held pegs stay. With `overHeld`, those that differ from the copy are replaced too. */
  copy(digits, { overHeld = false } = {}) {
    this.#remember();
    const copied = [...digits].map(Number);
    if (overHeld) this.held = this.held.map((held, at) => held && this.pegs[at] === copied[at]);
    this.pegs = copied.map((colour, at) => (this.held[at] ? this.pegs[at] : colour));
    this.cursor = this.#nextLoose(0) ?? 0;
  }

  toggleHold(position) {
    this.held[position] = this.pegs[position] !== null && !this.held[position];
  }

  /** Reverts the last change. With no history, as after a reload, it removes the last loose peg. */
  undo() {
    if (this.#history.length) {
      Object.assign(this, this.#history.pop());
      return;
    }
    const position = this.#lastLoosePeg(this.pegs.length);
    if (position !== null) this.pegs[position] = null;
    this.cursor = position ?? this.#nextEmpty(0) ?? 0;
  }

  /** The draft that follows once this one is played. */
  next() {
    const pegs = this.pegs.map((peg, at) => (this.held[at] ? peg : null));
    return new Draft(pegs.length, { pegs, held: this.held });
  }

  #set(position, colour) {
    this.#remember();
    this.pegs[position] = colour;
    this.held[position] = false;
  }

  #remember() {
    this.#history.push({ pegs: [...this.pegs], held: [...this.held], cursor: this.cursor });
  }

  #nextLoose(from) {
    const position = this.held.indexOf(false, from);
    return position < 0 ? null : position;
  }

  #lastLoosePeg(before) {
    for (let position = before - 1; position >= 0; position--) {
      if (this.pegs[position] !== null && !this.held[position]) return position;
    }
    return null;
  }

  /** After the last hole, the search goes on from the first. */
  #nextEmpty(from) {
    let position = this.pegs.indexOf(null, from);
    if (position < 0) position = this.pegs.indexOf(null);
    return position < 0 ? null : position;
  }
}
