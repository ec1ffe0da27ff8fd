// Speech through the browser's own voices. Where there is none, the game goes on in silence.

const TIME_FOR_BOTH_MS = 1500;
const synthesis = window.speechSynthesis;
let isAwake = false;

/** iOS speaks only once it has been asked to during a tap. */
export function wakeVoice() {
  if (!isAwake) synthesis?.speak(new SpeechSynthesisUtterance(""));
  isAwake = true;
}

/** A letter as it should be said: with its word, if `words` has one, or in a quick beat the word alone. */
export function spell(letter, words, beat) {
  // In lower case, or some voices say "capital" first.
  const name = letter.toLowerCase();
  const word = words.split(" ").find((each) => each.startsWith(name));
  if (!word) return name;
  return beat && beat < TIME_FOR_BOTH_MS ? word : `${name}, ${word}`;
}

export function say(text, language) {
  if (!synthesis) return;
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = language;
  // A voice on the device keeps up with the beat, and sends nothing to another host.
  const local = synthesis.getVoices().find((v) => v.localService && v.lang.startsWith(language));
  if (local) utterance.voice = local;
  hush();
  synthesis.speak(utterance);
}

export function hush() {
  synthesis?.cancel();
}
