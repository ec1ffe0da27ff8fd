// Counting from a photo: sends the photo, shows the answer, and brings both back after Back.

import { setUpCorners } from "./corners.js";
import { setShape, setUpGrid } from "./counted-grid.js";
import { addPhotos } from "./photo-input.js";

// The server's limits: it refuses more pixels than these, and reduces a photo to this side.
const MAX_PIXELS = 100e6;
const LONGEST_SIDE = 2400;
const WORTH_SHRINKING_BYTES = 1.5e6;
// Firefox refuses a history entry over 16 MB.
const MOST_REMEMBERED_BYTES = 10e6;

const photoForm = document.getElementById("photo-form");
const photoInput = document.getElementById("id_photo");
const boxInput = photoForm.elements.boxPieces;
const { account } = document.getElementById("draft-notice").dataset;
// The corners that the user had placed before leaving the page, until they are sent again.
let cornersToResend = "";

/** A smaller copy of the photo, since each count sends it again. The file itself if that fails. */
async function shrunk(file) {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode();
    if (image.width * image.height > MAX_PIXELS) return file;
    const scale = Math.min(LONGEST_SIDE / Math.max(image.width, image.height), 1);
    const canvas = document.createElement("canvas");
    canvas.width = image.width * scale;
    canvas.height = image.height * scale;
    const pen = canvas.getContext("2d");
    pen.imageSmoothingQuality = "high";
    // JPEG would turn transparent pixels black.
    pen.fillStyle = "#fff";
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(image, 0, 0, canvas.width, canvas.height);
    const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.9));
    return blob ? new File([blob], file.name, { type: blob.type }) : file;
  } catch {
    // Most browsers cannot read HEIC. The server can, or says why not.
    return file;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

photoInput.addEventListener("change", async () => {
  const [file] = photoInput.files;
  if (file.size > WORTH_SHRINKING_BYTES) {
    const files = new DataTransfer();
    files.items.add(await shrunk(file));
    // The user may have chosen another photo meanwhile.
    if (photoInput.files[0] !== file) return;
    photoInput.files = files.files;
  }
  photoForm.requestSubmit();
});

photoForm.addEventListener("htmx:configRequest", ({ detail }) => {
  if (!cornersToResend) return;
  detail.parameters.corners = cornersToResend;
  detail.parameters.proposed = "";
  detail.parameters.moved = "on";
  cornersToResend = "";
});

/** Stores the photo in this page's history entry, so that it can be counted again after Back. */
async function remember() {
  const [file] = photoInput.files;
  let photo = null;
  if (file && file.size <= MOST_REMEMBERED_BYTES) {
    photo = {
      name: file.name,
      type: file.type,
      box: boxInput.value,
      corners: photoForm.elements.earlier.value,
      account,
      bytes: await file.arrayBuffer(),
    };
  }
  history.replaceState({ photo }, "");
}

function countRemembered() {
  const photo = history.state?.photo;
  if (!photo || photo.account !== account) return;
  boxInput.value ||= photo.box;
  cornersToResend = photo.corners;
  addPhotos(photoInput, [new File([photo.bytes], photo.name, { type: photo.type })]);
}

function setUp() {
  const result = document.getElementById("result");
  if (!result) return;
  for (const part of document.querySelectorAll("[data-scripted]")) part.hidden = false;
  for (const frame of document.querySelectorAll(".viewer, .corner-editor")) setShape(frame);
  // The box's count may have been typed after the photo was counted.
  result.addEventListener("submit", () => {
    result.elements.boxPieces.value = boxInput.value;
  });
  setUpGrid(result);
  setUpCorners(document.querySelector(".corner-editor"), photoForm.elements.corners);
  document.getElementById("finding").focus({ preventScroll: true });
  result.scrollIntoView();
}

setUp();
// htmx must have taken over the form before it is sent.
addEventListener("load", countRemembered);
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id !== "count" || !document.getElementById("result")) return;
  setUp();
  remember();
});
