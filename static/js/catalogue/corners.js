// Four corners on a photo, moved by finger, mouse or arrow keys under a magnifier.
// Places are shares of the photo's width and height.

// A corner may lie a little outside the photo.
const OUTSIDE = 0.03;
const MAGNIFIED = 0.07;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const near = (share) => Math.min(Math.max(share, -OUTSIDE), 1 + OUTSIDE);

function turnsRight(corners) {
  return corners.every(([x, y], index) => {
    const [[nextX, nextY], [thenX, thenY]] = [1, 2].map((step) => corners[(index + step) % 4]);
    return (nextX - x) * (thenY - nextY) - (nextY - y) * (thenX - nextX) > 0.002;
  });
}

export function setUpCorners(editor, field) {
  const image = editor.querySelector("img");
  const magnifier = editor.querySelector("canvas");
  const handles = [...editor.querySelectorAll(".corner")];
  const numbers = field.value.split(" ").map(Number);
  let corners = handles.map((_, index) => numbers.slice(2 * index, 2 * index + 2));

  function show() {
    for (const polygon of editor.querySelectorAll("polygon")) polygon.setAttribute("points", field.value);
    corners.forEach(([x, y], index) => Object.assign(handles[index].style, { left: `${100 * x}%`, top: `${100 * y}%` }));
  }

  function magnify(index) {
    const pen = magnifier.getContext("2d");
    const { width: side } = magnifier;
    const scale = side / (MAGNIFIED * Math.max(image.naturalWidth, image.naturalHeight));
    const [width, height] = [image.naturalWidth * scale, image.naturalHeight * scale];
    const place = ([x, y]) => [side / 2 + (x - corners[index][0]) * width, side / 2 + (y - corners[index][1]) * height];
    pen.clearRect(0, 0, side, side);
    pen.drawImage(image, ...place([0, 0]), width, height);
    pen.beginPath();
    for (const corner of corners) pen.lineTo(...place(corner));
    pen.closePath();
    for (const [strokeStyle, lineWidth] of [["#000", 4], ["#fff", 2]]) Object.assign(pen, { strokeStyle, lineWidth }).stroke();
    magnifier.hidden = false;
  }

  /** A corner stops where two sides would cross. */
  function move(index, x, y) {
    const moved = corners.map((corner, other) => (other === index ? [near(x), near(y)] : corner));
    if (turnsRight(moved) || !turnsRight(corners)) corners = moved;
    field.value = corners.flat().map((share) => share.toFixed(4)).join(" ");
    show();
    magnify(index);
  }

  handles.forEach((handle, index) => {
    // By how far the pointer goes, so that the corner does not jump to the middle of a finger.
    let grip = null;
    handle.addEventListener("pointerdown", ({ pointerId, clientX, clientY }) => {
      handle.setPointerCapture(pointerId);
      grip = { clientX, clientY, start: corners[index] };
      magnify(index);
    });
    handle.addEventListener("pointermove", ({ clientX, clientY }) => {
      if (!grip) return;
      const [x, y] = grip.start;
      move(index, x + (clientX - grip.clientX) / image.width, y + (clientY - grip.clientY) / image.height);
    });
    handle.addEventListener("lostpointercapture", () => {
      grip = null;
      magnifier.hidden = true;
    });
    handle.addEventListener("keydown", (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      const [across, down] = ARROWS[event.key].map((way) => way * (event.shiftKey ? 0.02 : 0.002));
      move(index, corners[index][0] + across, corners[index][1] + down);
    });
    handle.addEventListener("focus", () => magnify(index));
    handle.addEventListener("blur", () => (magnifier.hidden = !editor.querySelector(".corner:active")));
  });
  show();
}
