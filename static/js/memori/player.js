// Plays every mode. The server's partials say what to do; this wires each one up as it arrives.

import { announce } from "../announce.js";
import { openPrompt } from "./prompt.js";
import { runShowing } from "./showing.js";
import { wakeVoice } from "./voice.js";

const current = () => document.getElementById("play");

// Set from when a string is asked for until its first letter shows, so it outlasts a lost reply.
const awaitedKey = (turn) => `memori awaited ${location.pathname} ${turn}`;

// How far the latest showing got: "begun" or "whole". Every tab shares it, and it outlasts a reload.
const SHOWING_KEY = "memori showing";
const showingOf = (play) => `${location.pathname} ${play.dataset.turn}`;

function noteProgress(play, progress) {
  localStorage.setItem(SHOWING_KEY, JSON.stringify({ showing: showingOf(play), progress }));
}

function progressOf(play) {
  const noted = JSON.parse(localStorage.getItem(SHOWING_KEY));
  return noted?.showing === showingOf(play) ? noted.progress : null;
}

async function takeOver(play) {
  const askedAt = awaitedKey(play.dataset.turn - 1);
  const stage = play.querySelector("#stage[data-letters]");
  if (stage) {
    await runShowing(stage, play.dataset, (progress) => {
      sessionStorage.removeItem(askedAt);
      noteProgress(play, progress);
    });
    // The host closed the round meanwhile.
    if (!play.isConnected) return;
    for (const part of play.querySelectorAll("[data-during]")) {
      part.hidden = part.dataset.during !== "answer";
    }
  }
  if (!play.querySelector("#prompt")) return;
  const offer = play.querySelector("#cut");
  const progress = progressOf(play);
  const neverBegan = !progress && Boolean(sessionStorage.getItem(askedAt));
  const wasCut = Boolean(offer) && (progress === "begun" || neverBegan);
  if (wasCut) {
    offer.hidden = false;
    play.querySelector("#was-cut").disabled = false;
  }
  const wasLost = neverBegan && offerLostString(play);
  if (stage || wasLost) announce(wasCut ? play.querySelector("#cut-advice").textContent : "");
  openPrompt(play);
  if (wasLost) play.querySelector("#resend").focus();
}

function offerLostString(play) {
  const offer = play.querySelector("#lost");
  if (!offer) return false;
  const cut = play.querySelector("#cut");
  cut.replaceChildren(offer.content);
  htmx.process(cut);
  return true;
}

document.addEventListener("htmx:beforeRequest", ({ target }) => {
  if (target.matches("#show, #fresh, #resend")) sessionStorage.setItem(awaitedKey(current().dataset.turn), "yes");
});
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target === current()) takeOver(target);
});
document.addEventListener("click", () => current().dataset.voice && wakeVoice());

// Lets the keyboard play wherever the focus has gone.
document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.closest("a, button, input, summary, dialog")) return;
  const field = document.querySelector("#answer:enabled");
  if (field && (event.key.length === 1 || ["Enter", "Backspace"].includes(event.key))) {
    field.focus();
  } else if (event.key === "Enter") {
    document.querySelector(".button.onward")?.click();
  }
});

takeOver(current());
