// Counting loose pieces: chooses a mark, or a spot for a new one, without loading a page.
// Without JavaScript each mark is a link, and the server fills in the same form.

import { ARROWS } from "./arrow-keys.js";
import { clearPhotos } from "./photo-input.js";

const byId = (id) => document.getElementById(id);
const allMarks = () => [...document.querySelectorAll("[data-mark]")];
const currentMark = () => document.querySelector("[data-mark][aria-current]");

const isUploadForm = (form) => form.id === "photo-form" || form.id === "retake-form";

/** The marks are one stop for the Tab key. The arrow keys move between them. */
function makeTabStop(stop) {
  for (const mark of allMarks()) mark.setAttribute("tabindex", mark === stop ? "0" : "-1");
}

/** `index` is the mark's, or "" for a new mark. */
function openForm(question, index) {
  const form = byId("mark-form");
  form.elements.mark.value = index;
  form.elements.x.value = "";
  form.elements.y.value = "";
  form.hidden = false;
  byId("mark-question").textContent = question;
  byId("kind-inside").focus({ preventScroll: true });
}

function deselect() {
  currentMark()?.removeAttribute("aria-current");
  byId("new-spot").setAttribute("visibility", "hidden");
}

function chooseMark(mark) {
  deselect();
  mark.setAttribute("aria-current", "true");
  makeTabStop(mark);
  openForm(mark.getAttribute("aria-label"), mark.dataset.mark);
}

function moveSpot(x, y) {
  const { width, height } = byId("marks").viewBox.baseVal;
  const form = byId("mark-form");
  const spot = byId("new-spot");
  form.elements.x.value = Math.round(Math.min(Math.max(x, 0), width));
  form.elements.y.value = Math.round(Math.min(Math.max(y, 0), height));
  spot.setAttribute("cx", form.elements.x.value);
  spot.setAttribute("cy", form.elements.y.value);
  spot.removeAttribute("visibility");
}

function chooseSpot(x, y) {
  deselect();
  openForm(byId("mark-form").dataset.new, "");
  moveSpot(x, y);
}

function centreOf(mark) {
  const box = mark.querySelector(".reach").getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** The nearest mark in a direction. One that is off to the side counts as further. */
function neighbour(from, arrow) {
  const start = centreOf(from);
  let best = from;
  let shortest = Infinity;
  for (const mark of allMarks()) {
    const centre = centreOf(mark);
    const across = centre.x - start.x;
    const down = centre.y - start.y;
    const ahead = across * arrow.x + down * arrow.y;
    const aside = Math.abs(across * arrow.y + down * arrow.x);
    const distance = ahead + 3 * aside;
    if (ahead > aside / 2 && distance < shortest) {
      best = mark;
      shortest = distance;
    }
  }
  return best;
}

document.addEventListener("click", (event) => {
  const sheet = byId("marks");
  const mark = event.target.closest("[data-mark]");
  if (mark) {
    event.preventDefault();
    chooseMark(mark);
  } else if (event.target === sheet) {
    const toPhoto = sheet.getScreenCTM().inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPhoto);
    chooseSpot(x, y);
  } else if (event.target.id === "add-piece") {
    event.preventDefault();
    chooseSpot(Number(event.target.dataset.x), Number(event.target.dataset.y));
  }
});

document.addEventListener("keydown", (event) => {
  const arrow = ARROWS[event.key];
  const mark = event.target.closest("[data-mark]");
  const form = event.target.closest("#mark-form");
  if (arrow && mark) {
    event.preventDefault();
    const next = neighbour(mark, arrow);
    makeTabStop(next);
    next.focus();
  } else if (arrow && form?.elements.mark.value === "") {
    event.preventDefault();
    const step = byId("new-spot").r.baseVal.value;
    const x = Number(form.elements.x.value) + arrow.x * step;
    const y = Number(form.elements.y.value) + arrow.y * step;
    moveSpot(x, y);
  } else if (event.key === "Escape" && form) {
    (currentMark() ?? byId("add-piece")).focus();
    deselect();
    form.hidden = true;
  }
});

// An upload's reply replaces #count, so a photo or a mark that was chosen meanwhile would be lost.
document.addEventListener("htmx:beforeSend", ({ detail }) => {
  if (!isUploadForm(detail.elt)) return;
  const count = byId("count");
  count.inert = true;
  detail.xhr.addEventListener("loadend", () => {
    count.inert = false;
  });
});

// The scroll position and the chosen mark, which the swap of #count would lose.
let before = {};

document.addEventListener("htmx:beforeSwap", () => {
  const viewer = byId("viewer");
  before = { left: viewer?.scrollLeft, top: viewer?.scrollTop, markId: currentMark()?.id };
});

function afterUpload() {
  for (const input of document.querySelectorAll("#id_photo, #id_retake")) clearPhotos(input);
  // A new photo is first shown whole.
  if (byId("zoom")) byId("zoom").checked = false;
  makeTabStop(currentMark() ?? allMarks()[0]);
  byId("finding")?.focus({ preventScroll: true });
  byId("count").scrollIntoView();
}

/** Goes on to the next doubt, or else back to the mark that was changed or added. */
function afterMarking() {
  byId("viewer").scrollTo(before.left, before.top);
  const nextDoubt = currentMark();
  const stop = nextDoubt ?? byId(before.markId) ?? allMarks().at(-1);
  makeTabStop(stop);
  if (nextDoubt) {
    nextDoubt.scrollIntoView({ block: "nearest", inline: "nearest" });
    byId("kind-inside").focus({ preventScroll: true });
  } else {
    (stop ?? byId("finding")).focus({ preventScroll: true });
  }
}

document.addEventListener("htmx:afterSettle", ({ detail }) => {
  if (isUploadForm(detail.requestConfig.elt)) afterUpload();
  else afterMarking();
});

makeTabStop(currentMark() ?? allMarks()[0]);
