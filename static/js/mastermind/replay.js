// Shows a friend's game a row at a time.

import { announce } from "../announce.js";

const rows = [...document.querySelectorAll("#replay .peg-rows > li")];
const rewind = document.getElementById("rewind");
const next = document.getElementById("next-row");
let shown = rows.length;

function show(count) {
  shown = Math.min(count, rows.length);
  rows.forEach((row, index) => row.classList.toggle("unplayed", index >= shown));
  announce(rows[shown - 1].firstElementChild.getAttribute("aria-label"));
  next.setAttribute("aria-disabled", shown === rows.length);
}

rewind.hidden = false;
rewind.addEventListener("click", () => {
  next.hidden = false;
  next.focus();
  show(1);
});
next.addEventListener("click", () => show(shown + 1));
