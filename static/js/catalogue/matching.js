// Compares barcodes and titles in the browser. catalogue/matching/ does so on the server.

const LITTLE_WORDS = new Set(
  "the a an and of in on at to no n l d le la les un une et de du des au aux en puzzle pieces pcs".split(" "),
);

/** From the right, the digits weigh 1 and 3 in turn, and their sum is a multiple of 10. */
function checkDigitHolds(digits) {
  let sum = 0;
  for (const [place, digit] of [...digits].reverse().entries()) {
    const weight = place % 2 === 0 ? 1 : 3;
    sum += weight * Number(digit);
  }
  return sum % 10 === 0;
}

/** Removes the spacing, and expands a UPC-E, which is a UPC-A with zeros left out. */
function inFull(barcode) {
  const code = barcode.normalize("NFKD").toLowerCase().replace(/[\s\-‐‑–]/g, "");
  const upcE = code.match(/^0(\d{5})(\d)(\d)$/);
  if (!upcE) return code;
  const [body, mode, check] = upcE.slice(1);
  let expanded = `0${body}0000${mode}${check}`;
  if (mode <= "2") expanded = `0${body.slice(0, 2)}${mode}0000${body.slice(2)}${check}`;
  else if (mode <= "4") expanded = `0${body.slice(0, mode)}00000${body.slice(mode)}${check}`;
  return checkDigitHolds(expanded) ? expanded : code;
}

const hasRetailLength = (code) => /^(\d{8}|\d{12,14})$/.test(code);

export const barcodeKey = (barcode) => inFull(barcode).replace(/^0+(?=.)/, "");

export function isRetailBarcode(barcode) {
  const code = inFull(barcode);
  return hasRetailLength(code) && checkDigitHolds(code);
}

export const hasWrongCheckDigit = (barcode) => hasRetailLength(inFull(barcode)) && !isRetailBarcode(barcode);

/** The words that tell one title from another, without case, accents or punctuation. */
export function wordsOf(text) {
  const folded = text
    .replace(/[™®©]/g, "")
    .replace(/['’]s\b/g, "s")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replaceAll("œ", "oe")
    .replaceAll("ß", "ss");
  const words = folded.match(/\p{L}+|\p{N}+|\p{So}/gu) ?? [];
  const telling = words.filter((word) => !LITTLE_WORDS.has(word));
  return telling.length > 0 ? telling : words;
}

/** How many letters must be added, dropped, changed or swapped to turn one text into the other. */
function typosBetween(one, other) {
  // table[row][column] is the answer for the first `row` letters of one and `column` of the other.
  const table = [Array.from({ length: other.length + 1 }, (_, column) => column)];
  for (let row = 1; row <= one.length; row++) {
    table[row] = [row];
    for (let column = 1; column <= other.length; column++) {
      const isSameLetter = one[row - 1] === other[column - 1];
      const byDropping = table[row - 1][column] + 1;
      const byAdding = table[row][column - 1] + 1;
      const byChanging = table[row - 1][column - 1] + (isSameLetter ? 0 : 1);
      const ways = [byDropping, byAdding, byChanging];
      const isSwap = row > 1 && column > 1 && one[row - 1] === other[column - 2] && one[row - 2] === other[column - 1];
      if (isSwap) ways.push(table[row - 2][column - 2] + 1);
      table[row][column] = Math.min(...ways);
    }
  }
  return table[one.length][other.length];
}

/** Allows one typo in four letters, and two in eight. */
function isNear(one, other) {
  const allowed = Math.min(Math.floor(one.length / 4), 2);
  return Math.abs(one.length - other.length) <= allowed && typosBetween(one, other) <= allowed;
}

/** How near a puzzle is to the typed words, from 0 for the same title. Null if it is not near. */
export function titleRank(typedWords, puzzle) {
  if (typedWords.length === 0) return null;
  const titleWords = wordsOf(puzzle.title);
  const typed = typedWords.join("");
  const title = titleWords.join("");
  if (typed === title) return 0;
  if (isNear(typed, title)) return 1;

  const stored = [...titleWords, ...wordsOf(puzzle.brand), String(puzzle.count ?? "")];
  const isStored = (word) => stored.some((other) => other.includes(word) || isNear(word, other));
  const wasTyped = (word) => typedWords.some((other) => isNear(word, other));
  const found = typedWords.filter(isStored);
  if (found.length === typedWords.length) return 2;
  if (title && titleWords.every(wasTyped)) return 3;
  if (found.length > typedWords.length / 2) return 4;
  return null;
}

/** Whether two barcodes would be the same, had one of them not been mistyped. */
export function isNearBarcode(typed, stored) {
  if (!typed || !stored || (isRetailBarcode(typed) && isRetailBarcode(stored))) return false;
  return isNear(barcodeKey(typed), barcodeKey(stored));
}
