// The grid drawn over a counted photo, which the user can zoom into, change and turn.

import { announce } from "../announce.js";

const numbersIn = (text) => text.split(" ").map(Number);

/** Left, top, right and bottom, after the picture is given a quarter turn clockwise. */
function turnedBox(box) {
  const [left, top, right, bottom] = numbersIn(box);
  return [1 - bottom, left, 1 - top, right].join(" ");
}

function turnImage(image) {
  const canvas = document.createElement("canvas");
  canvas.width = image.naturalHeight;
  canvas.height = image.naturalWidth;
  const pen = canvas.getContext("2d");
  pen.translate(canvas.width, 0);
  pen.rotate(Math.PI / 2);
  pen.drawImage(image, 0, 0);
  image.width = canvas.width;
  image.height = canvas.height;
  image.src = canvas.toDataURL("image/jpeg", 0.9);
}

/** Where the lines go, for the number of pieces in `input`. Empty while that is not a valid number. */
function linesBetween(start, end, input) {
  if (!input.validity.valid) return [];
  const pieces = input.valueAsNumber;
  const places = [];
  for (let index = 0; index <= pieces; index++) {
    places.push(start + ((end - start) * index) / pieces);
  }
  return places;
}

function turnGuess(button) {
  const { columns, rows, box } = button.dataset;
  button.dataset.columns = rows;
  button.dataset.rows = columns;
  button.dataset.box = turnedBox(box);
  button.textContent = `${rows} × ${columns}`;
}

/** Gives the styles the width over the height of the picture in this frame. */
export function setShape(frame) {
  const image = frame.querySelector("img");
  frame.style.setProperty("--shape", image.getAttribute("width") / image.getAttribute("height"));
}

export function setUpGrid(result) {
  const { columns, rows, zoom, turn, turned } = result.elements;
  const heading = result.querySelector("#finding");
  const finding = heading.textContent;
  const viewer = result.querySelector(".viewer");
  const image = viewer.querySelector("img");
  const svg = viewer.querySelector("svg");
  const guesses = result.querySelectorAll("[data-columns]");

  function draw() {
    const [left, top, right, bottom] = numbersIn(svg.dataset.box);
    const upright = linesBetween(left, right, columns).map((x) => `M${x} ${top}V${bottom}`);
    const level = linesBetween(top, bottom, rows).map((y) => `M${left} ${y}H${right}`);
    for (const path of svg.children) path.setAttribute("d", [...upright, ...level].join(""));
    for (const guess of guesses) {
      const isDrawn = guess.dataset.columns === columns.value && guess.dataset.rows === rows.value;
      guess.setAttribute("aria-pressed", isDrawn);
    }
    const isAsFound = columns.value === columns.defaultValue && rows.value === rows.defaultValue;
    const grid = `${columns.value || "?"} × ${rows.value || "?"}`;
    heading.textContent = isAsFound ? finding : heading.dataset.changed.replace("{grid}", grid);
  }

  function zoomAroundCentre() {
    const x = (viewer.scrollLeft + viewer.clientWidth / 2) / viewer.scrollWidth;
    const y = (viewer.scrollTop + viewer.clientHeight / 2) / viewer.scrollHeight;
    viewer.style.setProperty("--zoom", zoom.value);
    viewer.scrollTo(x * viewer.scrollWidth - viewer.clientWidth / 2, y * viewer.scrollHeight - viewer.clientHeight / 2);
  }

  function turnEverything() {
    // The picture of the last turn may still be loading.
    if (!image.complete) return;
    turnImage(image);
    setShape(viewer);
    svg.dataset.box = turnedBox(svg.dataset.box);
    [columns.value, rows.value] = [rows.value, columns.value];
    for (const guess of guesses) turnGuess(guess);
    // Only a puzzle's page has this input.
    if (turned) turned.value = "on";
  }

  result.addEventListener("input", ({ target }) => {
    if (target === zoom) zoomAroundCentre();
    else draw();
  });
  result.addEventListener("click", ({ target }) => {
    const button = target.closest("button[type=button]");
    if (!button) return;
    if (button === turn) {
      turnEverything();
    } else if (button.dataset.step) {
      button.parentElement.querySelector("input").stepUp(Number(button.dataset.step));
    } else {
      columns.value = button.dataset.columns;
      rows.value = button.dataset.rows;
      svg.dataset.box = button.dataset.box;
    }
    draw();
    announce(heading.textContent);
  });
  draw();
}
