// The shelf loop. The page never reloads between boxes, so the camera stays on.

import { announce } from "../announce.js";
import { shieldTap } from "../taps.js";
import { barcodeField, fillBarcode } from "./barcode-field.js";
import { addPhotos, clearPhotos } from "./photo-input.js";
import { cameraIsOn, onCode, showViewfinder, snapshot } from "./scanner.js";

const byId = (id) => document.getElementById(id);
const shelfUrl = byId("shelf-form").getAttribute("action");

// What a known barcode has put in each field, to tell it from what the user typed.
const filledIn = new WeakMap();
let isChangingBox = false;

onCode((code) => {
  // A neighbour's barcode may pass through the viewfinder while the lid is photographed. So a live
  // scan replaces the barcode only when that box is being skipped as one that the user already has.
  const isSkipped = byId("twin") && !byId("id_copy").checked;
  const isBusy = isChangingBox || byId("shelf-form").matches(".htmx-request");
  if (cameraIsOn() && (isBusy || (barcodeField().value && !isSkipped))) return false;
  if (isSkipped) nextBox({ wasSaved: false }).then(() => fillBarcode(code));
  else fillBarcode(code);
  announce(code);
  return true;
});

byId("shutter").addEventListener("click", async () => {
  // A phone opens its keyboard only during the tap itself, so this comes before the wait.
  if (!byId("id_title").value) byId("id_title").focus();
  const photo = await snapshot("lid.jpg");
  if (!photo) return;
  addPhotos(byId("id_photos"), [photo]);
  // The photo's preview pushes the title down, which could hide it behind Save.
  if (byId("id_title").matches(":focus")) byId("id_title").scrollIntoView({ block: "nearest" });
});

/** Puts the known value in a field, or else its initial one. What the user has typed is left alone. */
function fill(field, known, initial) {
  const wasTyped = field.value !== initial && field.value !== filledIn.get(field);
  if (wasTyped) return;
  field.value = known || initial;
  filledIn.set(field, field.value);
}

function fillFromBarcode() {
  const { title, brand, count } = byId("scanned").dataset;
  fill(byId("id_title"), title, "");
  fill(byId("id_brand"), brand, byId("id_brand").defaultValue);
  fill(byId("id_boxPieces"), count, byId("id_boxPieces").defaultValue);
}

/** With the camera on, the carried fields may be below the screen, so Save repeats them. */
function showCarried() {
  const typed = ["id_brand", "id_boxPieces", "id_place"].map((id) => byId(id).value);
  const status = byId("id_status").selectedOptions[0].text;
  byId("carried-summary").textContent = [...typed, status].filter(Boolean).join(" · ");
}

/** The values to keep for the next box, by field id. Those that the barcode filled in are left out. */
function carriedByUser() {
  const { brand, count } = byId("scanned").dataset;
  const values = { id_place: byId("id_place").value, id_status: byId("id_status").value };
  if (byId("id_brand").value !== brand) values.id_brand = byId("id_brand").value;
  if (byId("id_boxPieces").value !== count) values.id_boxPieces = byId("id_boxPieces").value;
  return values;
}

/** Swaps in an empty form. If that fails, loads the page, so that the used form never stays. */
async function nextBox({ wasSaved }) {
  const usedForm = byId("shelf-form");
  const hadBarcode = Boolean(barcodeField().value);
  // The server carries fields over only from a new puzzle. Otherwise they are carried here.
  const isBoughtWish = byId("bought") && !byId("id_copy").checked;
  const wasAdded = wasSaved && !isBoughtWish;
  const carried = wasAdded ? {} : carriedByUser();
  isChangingBox = true;
  byId("drop-draft").click();
  usedForm.inert = true;
  clearPhotos(byId("id_photos"));
  await htmx.ajax("GET", shelfUrl, { target: "#loop", swap: "outerHTML" }).catch(() => {});
  isChangingBox = false;
  if (usedForm.isConnected) return location.assign(shelfUrl);

  for (const [id, value] of Object.entries(carried)) byId(id).value = value;
  showCarried();
  shieldTap();
  for (const message of document.querySelectorAll("main > .notice")) message.remove();
  if (cameraIsOn()) showViewfinder();
  else if (hadBarcode) barcodeField().focus();
  else byId("id_title").focus();
}

// A saved form is answered with a redirect to this page, which htmx would load whole.
document.addEventListener("htmx:beforeOnLoad", (event) => {
  if (event.detail.xhr.getResponseHeader("HX-Redirect") !== shelfUrl) return;
  event.preventDefault();
  announce(byId("shelf-form").dataset.saved);
  nextBox({ wasSaved: true });
});

document.addEventListener("click", (event) => {
  if (!event.target.closest("[data-next-box]")) return;
  event.preventDefault();
  nextBox({ wasSaved: false });
});

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id === "scanned") fillFromBarcode();
  if (target.id === "loop") target.querySelector("#id_copy, [aria-invalid=true]")?.focus();
  showCarried();
});

document.addEventListener("input", showCarried);
showCarried();

// A hand-held scanner types the digits and then Enter.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target !== barcodeField()) return;
  event.preventDefault();
  byId("id_title").focus();
});
