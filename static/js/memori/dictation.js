// Says words aloud, and warns where the device cannot.
//
// data-no-voice="fr"     a notice that shows if the device has no French voice
// data-needs-voice="fr"  a button that is disabled in that case
// data-say="text"        a button that says the text; with data-at-once, also when it appears

import { onVoicesChanged, say, voiceFor, voicesListed, wakeVoice } from "./voice.js";

// A little slower than speech, as a teacher would dictate.
const RATE = 0.85;
const texts = new WeakMap();

function checkVoices() {
  for (const notice of document.querySelectorAll("[data-no-voice]")) {
    notice.hidden = Boolean(voiceFor(notice.dataset.noVoice));
  }
  for (const button of document.querySelectorAll("[data-needs-voice]")) {
    button.disabled = !voiceFor(button.dataset.needsVoice);
  }
}

function speak(button) {
  say(texts.get(button), button.dataset.needsVoice, RATE);
}

async function takeOver() {
  const buttons = [...document.querySelectorAll("[data-say]")];
  for (const button of buttons) {
    texts.set(button, button.dataset.say);
    delete button.dataset.say;
  }
  await voicesListed;
  checkVoices();
  const first = buttons.find((button) => "atOnce" in button.dataset);
  if (first?.isConnected && !first.disabled) speak(first);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (texts.has(button)) {
    speak(button);
    document.getElementById("answer")?.focus();
  } else if (document.querySelector("[data-no-voice]")) {
    wakeVoice();
  }
});
document.addEventListener("htmx:afterSettle", takeOver);
onVoicesChanged(checkVoices);
takeOver();
