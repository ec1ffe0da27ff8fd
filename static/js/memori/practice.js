// Look, cover, write, check: the button covers the word and brings up the answer field.

import { shieldTap } from "../taps.js";
import "./dictation.js";

document.addEventListener("click", ({ target }) => {
  const button = target.closest("#cover");
  if (!button) return;
  document.getElementById("word").remove();
  button.remove();
  const title = document.getElementById("title");
  title.textContent = title.dataset.covered;
  title.classList.remove("is-right");
  document.getElementById("covered").hidden = false;
  document.getElementById("prompt").hidden = false;
  document.getElementById("answer").focus();
  shieldTap();
});
