// Speech through the browser's own voices.

// Below this, a beat has time for a letter's spelling word but not for the letter too.
const TIME_FOR_BOTH_MS = 1500;
// Browsers list their voices a moment after the page has loaded.
const LONGEST_LISTING_MS = 1500;
// Apple's joke and robot voices. Their names are translated, so both languages are listed.
const NOVELTY_NAMES = new RegExp(
  "^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Deranged|Eddy|Flo|Fred|Good News|Grandma|Grandpa|" +
    "Hysterical|Jester|Junior|Kathy|Organ|Pipe Organ|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|" +
    "Whisper|Wobble|Zarvox|Bonnes nouvelles|Bouffon|Bulles|Cloches|Mauvaises nouvelles|Murmure|Orgue|" +
    "Trinoïdes|Violoncelles)( \\(|$)",
);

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

/** The best voice for a language such as "fr", or undefined if the device has none. */
export function voiceFor(language) {
  const voices = (synthesis?.getVoices() ?? []).filter(
    (voice) => tagOf(voice).split("-")[0] === language && !isNovelty(voice),
  );
  // A voice on the device keeps up with the beat, and sends nothing to another host.
  const local = voices.filter((voice) => voice.localService);
  const candidates = local.length ? local : voices;
  for (const tag of readersTags(language)) {
    const regional = candidates.find((voice) => tagOf(voice) === tag);
    if (regional) return regional;
  }
  return candidates.find((voice) => voice.default) ?? candidates[0];
}

// Android writes en_GB.
const tagOf = (voice) => voice.lang.replace("_", "-").toLowerCase();
const isNovelty = (voice) => NOVELTY_NAMES.test(voice.name) || /\.eloquence\./.test(voice.voiceURI);

/** For "fr": the reader's own varieties of French, then French as spoken in their country, then in France. */
function readersTags(language) {
  const tags = navigator.languages.map((tag) => tag.toLowerCase()).filter((tag) => tag.includes("-"));
  const own = tags.filter((tag) => tag.startsWith(`${language}-`));
  const ofCountry = tags.map((tag) => `${language}-${tag.split("-").pop()}`);
  return [...own, ...ofCountry, `${language}-${language}`];
}

/** Resolves once the browser has listed its voices, or has had the time to. */
export const voicesListed = new Promise((resolve) => {
  if (!synthesis || synthesis.getVoices().length) return resolve();
  onVoicesChanged(resolve);
  setTimeout(resolve, LONGEST_LISTING_MS);
});

export function onVoicesChanged(listener) {
  synthesis?.addEventListener?.("voiceschanged", listener);
}

export function say(text, language, rate = 1) {
  if (!synthesis) return;
  const utterance = new SpeechSynthesisUtterance(text);
  const voice = voiceFor(language);
  utterance.lang = voice ? voice.lang : language;
  if (voice) utterance.voice = voice;
  utterance.rate = rate;
  hush();
  synthesis.speak(utterance);
}

export function hush() {
  synthesis?.cancel();
}
