// Turns a key into something that the player does, or null to leave it to the browser.

const KEY_DIGITS = "1234567890";
const KEY_LETTERS = "abcdefghij";

/** The colour that a key stands for, or -1. */
function colourOf({ key, code }) {
  if (/^\d$/.test(key)) return KEY_DIGITS.indexOf(key);
  // A French keyboard's digits need Shift, so the key's physical position counts too.
  if (/^Digit\d$/.test(code)) return KEY_DIGITS.indexOf(code.at(-1));
  const showsLetters = document.body.matches(".accessible.marking-letter");
  if (showsLetters && key.length === 1) return KEY_LETTERS.indexOf(key.toLowerCase());
  return -1;
}

export function actionFor(event, player) {
  if (event.ctrlKey || event.metaKey || event.altKey) return null;
  const colour = colourOf(event);
  if (colour >= 0) return () => player.pickColour(colour);
  const upwards = document.body.classList.contains("newest-top") ? 1 : -1;
  const actions = {
    arrowleft: () => player.step(-1),
    arrowright: () => player.step(1),
    arrowup: () => player.recall(upwards),
    arrowdown: () => player.recall(-upwards),
    backspace: () => player.erase(),
    delete: () => player.erase(),
    escape: () => player.takeTool(null),
    l: () => player.hold(),
    x: () => player.takeTool("strike"),
  };
  return actions[event.key.toLowerCase()] ?? null;
}
