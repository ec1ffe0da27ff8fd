// Four corners on a photo, moved by finger, mouse or arrow keys under a magnifier.
// A corner is { x, y }. All lengths here are shares of the photo's width or height.

import { ARROWS } from "./arrow-keys.js";

// How far outside the photo a corner may lie.
const OUTSIDE = 0.03;
// How much of the photo the magnifier shows.
const MAGNIFIED = 0.07;
const KEY_STEP = 0.002;
const SHIFT_KEY_STEP = 0.02;
// The smallest cross product of two sides that still makes a corner.
const LEAST_TURN = 0.002;

function keptNearPhoto(share) {
  return Math.min(Math.max(share, -OUTSIDE), 1 + OUTSIDE);
}

/** Whether the outline turns right at every corner, so that no two sides cross. */
function isClockwise(corners) {
  return corners.every((first, index) => {
    const second = corners[(index + 1) % 4];
    const third = corners[(index + 2) % 4];
    const turn = (second.x - first.x) * (third.y - second.y) - (second.y - first.y) * (third.x - second.x);
    return turn > LEAST_TURN;
  });
}

function readCorners(text) {
  const numbers = text.split(" ").map(Number);
  const corners = [];
  for (let index = 0; index < numbers.length; index += 2) {
    corners.push({ x: numbers[index], y: numbers[index + 1] });
  }
  return corners;
}

function writeCorners(corners) {
  return corners.map(({ x, y }) => `${x.toFixed(4)} ${y.toFixed(4)}`).join(" ");
}

/** Draws the photo and the outline on the canvas, enlarged, with `centre` in the middle. */
function drawMagnified(canvas, image, corners, centre) {
  const scale = canvas.width / (MAGNIFIED * Math.max(image.naturalWidth, image.naturalHeight));
  const width = image.naturalWidth * scale;
  const height = image.naturalHeight * scale;
  const left = canvas.width / 2 - centre.x * width;
  const top = canvas.height / 2 - centre.y * height;

  const pen = canvas.getContext("2d");
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, left, top, width, height);
  pen.beginPath();
  for (const corner of corners) pen.lineTo(left + corner.x * width, top + corner.y * height);
  pen.closePath();
  // White on black shows on any picture.
  pen.strokeStyle = "#000";
  pen.lineWidth = 4;
  pen.stroke();
  pen.strokeStyle = "#fff";
  pen.lineWidth = 2;
  pen.stroke();
}

/** `field` is the hidden input that holds the corners, as eight numbers. */
export function setUpCorners(editor, field) {
  const image = editor.querySelector("img");
  const magnifier = editor.querySelector("canvas");
  const handles = editor.querySelectorAll(".corner");
  let corners = readCorners(field.value);

  function show() {
    for (const polygon of editor.querySelectorAll("polygon")) polygon.setAttribute("points", field.value);
    corners.forEach((corner, index) => {
      handles[index].style.left = `${100 * corner.x}%`;
      handles[index].style.top = `${100 * corner.y}%`;
    });
  }

  function magnify(index) {
    drawMagnified(magnifier, image, corners, corners[index]);
    magnifier.hidden = false;
  }

  /** A corner stops where two sides would cross, unless they cross already. */
  function move(index, x, y) {
    const moved = [...corners];
    moved[index] = { x: keptNearPhoto(x), y: keptNearPhoto(y) };
    if (isClockwise(moved) || !isClockwise(corners)) corners = moved;
    field.value = writeCorners(corners);
    show();
    magnify(index);
  }

  handles.forEach((handle, index) => {
    // A drag moves the corner as far as the pointer goes, so it does not jump to the middle of a finger.
    let dragStart = null;
    handle.addEventListener("pointerdown", (event) => {
      handle.setPointerCapture(event.pointerId);
      dragStart = { clientX: event.clientX, clientY: event.clientY, corner: corners[index] };
      magnify(index);
    });
    handle.addEventListener("pointermove", (event) => {
      if (!dragStart) return;
      const across = (event.clientX - dragStart.clientX) / image.width;
      const down = (event.clientY - dragStart.clientY) / image.height;
      move(index, dragStart.corner.x + across, dragStart.corner.y + down);
    });
    handle.addEventListener("lostpointercapture", () => {
      dragStart = null;
      magnifier.hidden = true;
    });
    handle.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      const step = event.shiftKey ? SHIFT_KEY_STEP : KEY_STEP;
      move(index, corners[index].x + arrow.x * step, corners[index].y + arrow.y * step);
    });
    handle.addEventListener("focus", () => magnify(index));
    handle.addEventListener("blur", () => {
      // Pressing another corner also blurs this one, and that corner needs the magnifier.
      magnifier.hidden = !editor.querySelector(".corner:active");
    });
  });
  show();
}
