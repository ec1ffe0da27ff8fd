// Counting loose pieces: chooses a mark, or a spot for a new one, without loading a page.
// Without this script each mark is a link, and the server fills in the same form.

import { clearPhotos } from "./photo-input.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const byId = (id) => document.getElementById(id);
const allMarks = () => [...document.querySelectorAll("[data-mark]")];
const currentMark = () => document.querySelector("[data-mark][aria-current]");

/** The marks are one stop for the Tab key. The arrow keys move between them. */
function makeTabStop(stop) {
  for (const mark of allMarks()) mark.setAttribute("tabindex", mark === stop ? "0" : "-1");
}

function openForm(question, { mark = "", x = "", y = "" }) {
  const form = byId("mark-form");
  form.elements.mark.value = mark;
  form.elements.x.value = x;
  form.elements.y.value = y;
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
  openForm(mark.getAttribute("aria-label"), { mark: mark.dataset.mark });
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
  openForm(byId("mark-form").dataset.new, {});
  moveSpot(x, y);
}

function centreOf(mark) {
  const box = mark.querySelector(".reach").getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** The nearest mark in a direction. One that is off to the side counts as further. */
function neighbour(from, [right, down]) {
  const [fromX, fromY] = centreOf(from);
  let best = from;
  let shortest = Infinity;
  for (const mark of allMarks()) {
    const [x, y] = centreOf(mark);
    const ahead = (x - fromX) * right + (y - fromY) * down;
    const aside = Math.abs((x - fromX) * down + (y - fromY) * right);
    if (ahead > aside / 2 && ahead + 3 * aside < shortest) {
      best = mark;
      shortest = ahead + 3 * aside;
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
    moveSpot(Number(form.elements.x.value) + arrow[0] * step, Number(form.elements.y.value) + arrow[1] * step);
  } else if (event.key === "Escape" && form) {
    (currentMark() ?? byId("add-piece")).focus();
    deselect();
    form.hidden = true;
  }
});

// What the swap of #count would lose.
let before = {};

document.addEventListener("htmx:beforeSwap", () => {
  const viewer = byId("viewer");
  before = { left: viewer?.scrollLeft, top: viewer?.scrollTop, markId: currentMark()?.id };
});

document.addEventListener("htmx:afterSettle", ({ detail }) => {
  const sentForm = detail.requestConfig.elt.id;
  if (sentForm === "photo-form" || sentForm === "retake-form") {
    for (const input of document.querySelectorAll("#id_photo, #id_retake")) clearPhotos(input);
    makeTabStop(currentMark() ?? allMarks()[0]);
    byId("finding")?.focus({ preventScroll: true });
    byId("count").scrollIntoView();
    return;
  }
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
});

makeTabStop(currentMark() ?? allMarks()[0]);
