// What every page does. Each behaviour is asked for by an attribute.

import { announce } from "./announce.js";
import { shieldTap } from "./taps.js";
import "./connection.js";
import "./drafts.js";

function onClick(selector, act) {
  document.addEventListener("click", ({ target }) => {
    const control = target.closest(selector);
    if (control) act(control);
  });
}

// data-opens="ID" opens that dialog, in place of any that the button stands in.
onClick("[data-opens]", (button) => {
  button.closest("dialog")?.close();
  document.getElementById(button.dataset.opens).showModal();
  shieldTap();
});

// data-copy="ID" copies that field's text, and data-copied says so.
onClick("[data-copy]", async (button) => {
  const wasCopied = await copy(document.getElementById(button.dataset.copy));
  if (!wasCopied) return;
  button.textContent = button.dataset.copied;
  announce(button.dataset.copied);
});

async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Over plain HTTP there is no clipboard API. Failing this too, the text stays selected.
    field.select();
    return document.execCommand("copy");
  }
}

// Shows a theme at once. htmx stores it meanwhile, without a reload that would lose a typed row.
onClick("[data-theme-switch] button", (chosen) => {
  document.documentElement.dataset.theme = chosen.value;
  for (const button of document.querySelectorAll("[data-theme-switch] button")) {
    button.setAttribute("aria-pressed", button.value === chosen.value);
  }
});

// htmx may have changed the URL since the link was written.
onClick("#log-in[href*='?']", (link) => {
  link.search = new URLSearchParams({ next: location.pathname + location.search });
});

onClick("[data-go-back]", () => history.back());
for (const button of document.querySelectorAll("[data-go-back]")) button.hidden = history.length < 2;

// data-back-to marks a page that answers a POST, which Back and reload could only offer to send again.
const backTo = document.querySelector("[data-back-to]")?.dataset.backTo;
if (backTo) history.replaceState(null, "", backTo);

const menu = document.getElementById("site-menu-toggle");
onClick("main", () => {
  menu.open = false;
});
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") menu.open = false;
});

// A page that Back brings out of memory may be stale, and its forms' tokens used.
window.addEventListener("pageshow", ({ persisted }) => {
  if (persisted) location.reload();
});

// For config/kit/locales.py, so that "today" is the reader's.
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
document.cookie = `casse_tete_zone=${timeZone}; path=/; max-age=31536000; samesite=lax`;
