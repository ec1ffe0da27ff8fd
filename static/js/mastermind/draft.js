/** The row being filled, with no knowledge of the page. An empty hole is null. */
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

  /** Moves on to an empty hole. Over a full row, such as a copied one, it types on to the right. */
  place(colour) {
    const wasFull = this.isFull;
    this.#set(this.cursor, colour);
    this.cursor = (wasFull ? this.#nextLoose(this.cursor + 1) : this.#nextEmpty(this.cursor)) ?? this.cursor;
  }

  /** Empties the chosen hole or, as Backspace does in text, the nearest loose peg before it. */
  erase() {
    const isLoose = (peg, at) => at <= this.cursor && peg !== null && (!this.held[at] || at === this.cursor);
    const position = this.pegs.findLastIndex(isLoose);
    if (position < 0) return;
    this.#set(position, null);
    this.cursor = position;
  }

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

  /** A reload forgets the steps taken, and then there are still pegs to take back. */
  undo() {
    if (this.#history.length) return void Object.assign(this, this.#history.pop());
    this.cursor = this.pegs.findLastIndex((peg, at) => peg !== null && !this.held[at]);
    if (this.cursor >= 0) this.pegs[this.cursor] = null;
    else this.cursor = this.#nextEmpty(0) ?? 0;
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

  #nextEmpty(from) {
    const position = this.pegs.includes(null, from) ? this.pegs.indexOf(null, from) : this.pegs.indexOf(null);
    return position < 0 ? null : position;
  }
}
