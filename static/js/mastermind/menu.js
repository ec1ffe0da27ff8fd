// Changing the Advanced panel selects Custom, and choosing Custom opens the panel.
// The server works out what the panel shows.

import { announce } from "../announce.js";

const advanced = document.getElementById("advanced");
const custom = document.getElementById("level-custom");

function selectCustom() {
  custom.checked = true;
}

// Capturing, so that the level has changed by the time htmx reads the form.
advanced.addEventListener("change", selectCustom, { capture: true });

custom.addEventListener("click", () => {
  advanced.open = true;
  advanced.scrollIntoView({ block: "nearest" });
});

advanced.addEventListener("htmx:afterSwap", () => {
  if (advanced.open) announce(document.getElementById("panel-size").textContent);
});
