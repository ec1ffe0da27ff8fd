// “Do I have this one?” while the site answers: scanning, and keeping the list on the device.

import { forget, isKept, keep } from "./offline-store.js";
import { onCode, stopCamera } from "./scanner.js";

const byId = (id) => document.getElementById(id);
const section = byId("offline");
let state = null;

function lookUp(fields) {
  location.assign(`${location.pathname}?${new URLSearchParams(fields)}`);
}

function show(newState) {
  state = newState;
  for (const part of section.querySelectorAll("[data-state]")) part.hidden = part.dataset.state !== state;
}

async function currentState() {
  if (!window.isSecureContext) return "insecure";
  if (!navigator.serviceWorker || !window.caches) return "unsupported";
  try {
    const registration = await navigator.serviceWorker.getRegistration("/");
    return registration && (await isKept()) ? "kept" : "off";
  } catch {
    // The browser has these features, but its settings forbid them.
    return "unsupported";
  }
}

onCode((code) => {
  stopCamera();
  lookUp({ code });
});

// With no network, connection.js would hold the form back. The service worker can answer it.
byId("look-up-form").addEventListener("submit", (event) => {
  if (state !== "kept") return;
  event.preventDefault();
  lookUp(new FormData(event.target));
});

byId("keep-offline").addEventListener("click", async () => {
  show("keeping");
  const wasKept = await keep(section.dataset.worker).catch(() => false);
  byId("keep-failed").hidden = wasKept;
  show(wasKept ? "kept" : "off");
  byId(wasKept ? "forget-offline" : "keep-offline").focus();
});

byId("forget-offline").addEventListener("click", async () => {
  await forget();
  show("off");
  byId("keep-offline").focus();
});

currentState().then(show);
