/** The tiles that a string is shown on. It takes the letters out of the page at once. */
export class Stage {
  #letters;
  #tiles;

  constructor(element) {
    this.element = element;
    this.singly = element.classList.contains("singly");
    this.#letters = JSON.parse(element.dataset.letters);
    this.#tiles = [...element.querySelectorAll(".tile")];
    delete element.dataset.letters;
  }

  get length() {
    return this.#letters.length;
  }

  /** Returns the letter, with the punctuation that may follow it in a phrase. */
  show(index) {
    const tile = this.#tiles[this.singly ? 0 : index];
    this.element.querySelector(".lit")?.classList.remove("lit");
    tile.classList.add("lit");
    tile.textContent = this.#letters[index];
    return this.#letters[index];
  }

  /** For a screen reader: "3: K". */
  describe(index) {
    const { position } = this.element.dataset;
    return position.replace("{number}", index + 1).replace("{letter}", this.#letters[index][0]);
  }

  blank() {
    for (const tile of this.#tiles) tile.textContent = "";
  }

  wipe() {
    this.#letters = [];
    this.element.replaceChildren();
  }
}
