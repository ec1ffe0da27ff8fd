// Shows a string once, to a beat or step by step, and then forgets it.

import { announce } from "../announce.js";
import { shieldTap } from "../taps.js";
import { playCues } from "./clock.js";
import { Stage } from "./stage.js";
import { hush, say, spell } from "./voice.js";

// Time for the eye to go from the button to the stage.
const LEAD_IN_MS = 300;
// Between letters shown singly, so that a doubled letter is seen twice.
const BLANK_MS = 120;

/** Resolves when the letters have left the page. `onProgress` is told "begun", then "whole" unless it is cut. */
export async function runShowing(element, { voice, spelling, apostrophe, hyphen }, onProgress) {
  const stage = new Stage(element);
  const beat = Number(element.dataset.beat);
  const interruption = new AbortController();
  const { signal } = interruption;
  const cut = () => interruption.abort();

  function present(index) {
    if (index === 0) onProgress("begun");
    // With no clock, the last letter stays for as long as the player likes.
    if (!beat && index === stage.length - 1) onProgress("whole");
    const [letter, ...punctuation] = stage.show(index);
    const marks = nameMarks(punctuation.join(""), apostrophe, hyphen);
    if (voice) say(spell(letter, spelling, beat) + marks, voice);
    // A beat is too short for a position, or for two voices.
    if (!beat) announce(stage.describe(index) + marks);
    else if (!voice) announce(letter + marks);
  }

  const shown = beat ? toTheBeat(stage, present, beat, signal) : stepByStep(stage, present, signal);
  addEventListener("pagehide", cut, { signal });
  element.addEventListener("htmx:beforeCleanupElement", cut, { signal });
  if (beat) {
    // Its dialog covers the stage.
    document.getElementById("leave").addEventListener("click", cut, { signal });
    document.addEventListener("visibilitychange", () => document.hidden && cut(), { signal });
    if (document.hidden) cut();
  }
  const wasWhole = await shown;
  interruption.abort();
  stage.wipe();
  if (wasWhole) onProgress("whole");
  else if (voice) hush();
}

/** Where apostrophes and hyphens count, they must be heard as well as seen. */
function nameMarks(punctuation, apostrophe, hyphen) {
  if (apostrophe && /['’‘`´]/.test(punctuation)) return `, ${apostrophe}`;
  if (hyphen && /[-‐‑–]/.test(punctuation)) return `, ${hyphen}`;
  return "";
}

async function toTheBeat(stage, present, beat, signal) {
  const timeOf = (index) => LEAD_IN_MS + index * beat;
  const cues = [];
  for (let index = 0; index < stage.length; index++) {
    if (stage.singly) cues.push({ at: timeOf(index) - BLANK_MS, run: () => stage.blank() });
    cues.push({ at: timeOf(index), run: () => present(index) });
  }
  cues.push({ at: timeOf(stage.length), run() {} });
  stage.element.focus();
  // A browser that froze for a whole beat may have skipped a letter.
  return (await playCues(cues, signal)) < beat;
}

async function stepByStep(stage, present, signal) {
  const button = document.getElementById("step");
  button.focus();
  for (let index = 0; index < stage.length && !signal.aborted; index++) {
    let pause = 0;
    if (index === 0) pause = LEAD_IN_MS;
    else if (stage.singly) pause = BLANK_MS;
    if (stage.singly) stage.blank();
    if (pause) await playCues([{ at: pause, run() {} }], signal);
    if (signal.aborted) break;
    present(index);
    if (index === stage.length - 1) button.textContent = button.dataset.last;
    await nextClick(button, signal);
    // A second tap would hide a letter before it was seen, or land on the letter pad.
    if (stage.singly || index >= stage.length - 2) shieldTap();
  }
  return !signal.aborted;
}

function nextClick(button, signal) {
  return new Promise((resolve) => {
    button.addEventListener("click", resolve, { once: true, signal });
    signal.addEventListener("abort", resolve);
  });
}
