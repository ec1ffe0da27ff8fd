// Gives the page a choice's class at once, as `Looks.css_classes` will, and sees that it is stored.

const form = document.getElementById("settings");
const { accessible, only } = form.elements;
// The fields changed here that the server has not confirmed. It stores no others.
const unsaved = new Set();
let leavingFor = null;

const valueOf = (name) => new FormData(form).get(name);

form.addEventListener("change", ({ target }) => {
  unsaved.add(target.name);
  leavingFor = null;
  only.value = [...unsaved].join(" ");
  document.body.classList.toggle("accessible", accessible.checked);
  for (const { name, value, checked } of form.querySelectorAll("[type=radio]")) {
    document.body.classList.toggle(`${name.replaceAll("_", "-")}-${value}`, checked);
  }
}, { capture: true });

// Choosing a sign is asking for signs, even the sign that was chosen already.
form.addEventListener("click", ({ target }) => {
  if (target.name === "marking" && !accessible.checked) accessible.click();
});

form.addEventListener("htmx:afterRequest", ({ detail: { successful, requestConfig } }) => {
  const sent = requestConfig.formData;
  for (const name of successful ? sent.get("only").split(" ") : []) {
    if (sent.get(name) === valueOf(name)) unsaved.delete(name);
  }
  // After a failure the page stays, with its banner. The same link then leaves all the same.
  if (!successful) leavingFor = false;
  if (leavingFor && !unsaved.size) location.assign(leavingFor);
});

// The next page is drawn with the stored settings, so a link waits for them.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([href^='#'])");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!link || opensElsewhere || !unsaved.size || leavingFor === false) return;
  event.preventDefault();
  leavingFor = link.href;
});

// Back, a reload or a closed tab cannot wait.
window.addEventListener("pagehide", () => {
  if (unsaved.size) navigator.sendBeacon(location.href, new FormData(form));
});
