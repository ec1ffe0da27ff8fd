// Fills the barcode field of a puzzle's form, from a scan or from a photo attached to the form.

import { readPhoto } from "./scanner.js";

// As in catalogue/views/photos.py.
const MAX_SCANNED = 4;

const alreadyRead = new WeakSet();
let photosBeingRead = 0;

// Looked up each time, since htmx replaces the form.
export const barcodeField = () => document.getElementById("id_barcode");

export function fillBarcode(code) {
  barcodeField().value = code;
  barcodeField().dispatchEvent(new Event("input", { bubbles: true }));
}

async function readAttached(input, file) {
  alreadyRead.add(file);
  photosBeingRead += 1;
  const { code, wasNotSent } = await readPhoto(file);
  photosBeingRead -= 1;
  if (wasNotSent) alreadyRead.delete(file);
  // By now the photo may have been removed, or saved with its box.
  if (code && !barcodeField().value && [...input.files].includes(file)) fillBarcode(code);
}

document.addEventListener("change", async ({ target: input }) => {
  if (input.id !== "id_photos") return;
  for (const file of [...input.files].slice(0, MAX_SCANNED)) {
    if (!barcodeField().value && !alreadyRead.has(file)) await readAttached(input, file);
  }
});

// Tells the server not to read the photos again, which would bring back a barcode that the user erased.
document.addEventListener("htmx:configRequest", ({ detail: { verb, parameters } }) => {
  const files = [...document.getElementById("id_photos").files].slice(0, MAX_SCANNED);
  const allRead = photosBeingRead === 0 && files.every((file) => alreadyRead.has(file));
  if (verb === "post" && files.length > 0 && allRead) parameters.photos_were_read = "on";
});
