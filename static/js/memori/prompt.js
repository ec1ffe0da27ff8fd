// The answer field, its echo on the tiles, and the letter pad of touch screens.

export function openPrompt(play) {
  const field = play.querySelector("#answer");
  const pad = play.querySelector("#pad");
  const echo = () => mirror(field.value, play.querySelector("#echo"));

  function onEdit() {
    play.querySelector("#answer-error")?.remove();
    field.removeAttribute("aria-invalid");
    echo();
  }

  // Where the pad shows, the device's keyboard would only cover it.
  if (pad.offsetParent) field.inputMode = "none";
  field.disabled = false;
  field.addEventListener("input", onEdit);
  // Keeps the focus, and so the caret, in the field.
  pad.addEventListener("mousedown", (event) => event.preventDefault());
  pad.addEventListener("click", ({ target }) => {
    const key = target.closest("button");
    if (!key) return;
    type(key.value, field);
    // As a keyboard would, so that the draft follows too.
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });

  echo();
  field.focus();
  field.setSelectionRange(field.value.length, field.value.length);
}

/** Types at the caret. An empty text erases. */
function type(text, field) {
  const { selectionStart: start, selectionEnd: end } = field;
  if (text && field.value.length >= field.maxLength) return;
  const erasesPrevious = !text && start === end;
  const from = erasesPrevious ? Math.max(0, start - 1) : start;
  field.setRangeText(text, from, end, "end");
  if (field.selectionEnd === field.value.length) field.scrollLeft = field.scrollWidth;
}

function mirror(typed, echo) {
  const tiles = echo.querySelectorAll(".tile");
  // A phrase has no tiles, which would give away its words.
  if (!tiles.length) echo.textContent = typed;
  const letters = [...typed.replace(/\s/g, "").toUpperCase()];
  tiles.forEach((tile, index) => {
    tile.textContent = letters[index] ?? "";
    tile.classList.toggle("lit", index === letters.length);
  });
  echo.classList.toggle("overfull", tiles.length > 0 && letters.length > tiles.length);
}
