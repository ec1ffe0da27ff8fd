// Counting from a photo: sends the photo, and lets the user check and adjust the grid drawn over it.

import { announce } from "../announce.js";
import { setUpCorners } from "./corners.js";

const MAX_BYTES = 25 * 2 ** 20;
const MAX_PIXELS = 100e6;
const LONGEST_SIDE = 2400;
const WORTH_SHRINKING_BYTES = 1.5e6;

const photoForm = document.getElementById("photo-form");
const photoInput = photoForm.elements.photo;

/** The server keeps nothing, so each count sends the photo again. It needs no more pixels than these. */
async function shrunk(file) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  try {
    await image.decode();
    if (image.width * image.height > MAX_PIXELS) return file;
    const scale = Math.min(LONGEST_SIDE / Math.max(image.width, image.height), 1);
    const canvas = Object.assign(document.createElement("canvas"), { width: image.width * scale, height: image.height * scale });
    const pen = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high", fillStyle: "#fff" });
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
  photoInput.setCustomValidity(file?.size > MAX_BYTES ? photoInput.dataset.tooLarge : "");
  if (!file || !photoInput.reportValidity()) return;
  if (file.size > WORTH_SHRINKING_BYTES) {
    const files = new DataTransfer();
    files.items.add(await shrunk(file));
    if (photoInput.files[0] !== file) return;
    photoInput.files = files.files;
  }
  photoForm.requestSubmit();
});

function setUpGrid(result) {
  const { columns, rows, zoom } = result.elements;
  const viewer = result.querySelector(".viewer");
  const svg = viewer.querySelector("svg");
  const guesses = result.querySelectorAll("[data-columns]");

  function draw() {
    const [left, top, right, bottom] = svg.dataset.box.split(" ").map(Number);
    const between = (start, end, input) =>
      input.validity.valid ? Array.from({ length: input.valueAsNumber + 1 }, (_, i) => start + ((end - start) * i) / input.value) : [];
    const lines = [
      ...between(left, right, columns).map((x) => `M${x} ${top}V${bottom}`),
      ...between(top, bottom, rows).map((y) => `M${left} ${y}H${right}`),
    ];
    for (const path of svg.children) path.setAttribute("d", lines.join(""));
    for (const guess of guesses) {
      guess.setAttribute("aria-pressed", guess.dataset.columns === columns.value && guess.dataset.rows === rows.value);
    }
  }

  function zoomAroundCentre() {
    const x = (viewer.scrollLeft + viewer.clientWidth / 2) / viewer.scrollWidth;
    const y = (viewer.scrollTop + viewer.clientHeight / 2) / viewer.scrollHeight;
    viewer.style.setProperty("--zoom", zoom.value);
    viewer.scrollTo(x * viewer.scrollWidth - viewer.clientWidth / 2, y * viewer.scrollHeight - viewer.clientHeight / 2);
  }

  result.addEventListener("input", ({ target }) => (target === zoom ? zoomAroundCentre() : draw()));
  result.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-step], [data-columns]");
    if (!button) return;
    if (button.dataset.step) {
      const input = button.parentElement.querySelector("input");
      input.stepUp(Number(button.dataset.step));
      announce(`${input.labels[0].textContent} ${input.value}`);
    } else {
      ({ columns: columns.value, rows: rows.value, box: svg.dataset.box } = button.dataset);
    }
    draw();
  });
  draw();
}

function setUp() {
  const result = document.getElementById("result");
  if (!result) return;
  for (const part of document.querySelectorAll("[data-scripted]")) part.hidden = false;
  for (const frame of document.querySelectorAll(".viewer, .corner-editor")) {
    const image = frame.querySelector("img");
    frame.style.setProperty("--shape", image.getAttribute("width") / image.getAttribute("height"));
  }
  setUpGrid(result);
  setUpCorners(document.querySelector(".corner-editor"), photoForm.elements.corners);
  document.getElementById("finding").focus({ preventScroll: true });
  result.scrollIntoView();
}

setUp();
document.addEventListener("htmx:afterSettle", ({ target }) => target.id === "count" && setUp());
