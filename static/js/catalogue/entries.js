// The notes under the inputs are swapped as the user types. The inputs are not, so mark them here.

function markFaults() {
  for (const entry of document.querySelectorAll(".entry")) {
    const faulty = entry.querySelector(".field-error") !== null;
    entry.querySelector("input, select").setAttribute("aria-invalid", faulty);
  }
}

markFaults();
// The answer comes as the user types, so this button is hidden. Enter still presses it.
document.getElementById("work-out")?.setAttribute("hidden", "");

document.addEventListener("htmx:afterSettle", ({ target }) => {
  markFaults();
  if (target.id === "puzzle-form") target.querySelector("[aria-invalid=true]")?.focus();
});
