// Applies each choice to the page at once, with the classes of `Looks.css_classes`.
// Also makes sure that the choice is stored before the player leaves.

const form = document.getElementById("settings");
const { accessible, only } = form.elements;
// The fields changed here that the server has not confirmed. It stores no others.
const unsaved = new Set();
// The URL of a link that was clicked, and is waiting for those fields to be saved.
let waitingUrl = null;
let hasSaveFailed = false;

function noteChange({ target }) {
  unsaved.add(target.name);
  only.value = [...unsaved].join(" ");
  waitingUrl = null;
  hasSaveFailed = false;
  document.body.classList.toggle("accessible", accessible.checked);
  for (const { name, value, checked } of form.querySelectorAll("[type=radio]")) {
    document.body.classList.toggle(`${name.replaceAll("_", "-")}-${value}`, checked);
  }
}

// Capturing, so that `only` has changed by the time htmx reads the form.
form.addEventListener("change", noteChange, { capture: true });

// A click on a kind of sign turns signs on, even if that kind was selected already.
form.addEventListener("click", ({ target }) => {
  if (target.name === "marking" && !accessible.checked) accessible.click();
});

form.addEventListener("htmx:afterRequest", (event) => {
  if (!event.detail.successful) {
    // The page stays, to show its banner. A second click on the link then leaves anyway.
    hasSaveFailed = true;
    waitingUrl = null;
    return;
  }
  const sent = event.detail.requestConfig.formData;
  const current = new FormData(form);
  for (const name of sent.get("only").split(" ")) {
    if (sent.get(name) === current.get(name)) unsaved.delete(name);
  }
  if (waitingUrl && !unsaved.size) location.assign(waitingUrl);
});

// The next page is rendered with the stored settings, so a link waits for them.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([href^='#'])");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!link || opensElsewhere || !unsaved.size || hasSaveFailed) return;
  event.preventDefault();
  waitingUrl = link.href;
});

// Back, a reload or a closed tab cannot wait.
window.addEventListener("pagehide", () => {
  if (unsaved.size) navigator.sendBeacon(location.href, new FormData(form));
});
