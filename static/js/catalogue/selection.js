// Keeps the ticks of a list across its pages, in sessionStorage.
//
// A selection is { everything, ids }. `ids` are the ticked puzzles. After “Select all”, `everything`
// is true and `ids` are the puzzles that were unticked.

const KEY = "selection";
const NOTHING = { everything: false, ids: [] };

const byId = (id) => document.getElementById(id);
const checkboxes = () => [...byId("bulk").querySelectorAll("[type=checkbox][name=selected]")];
const scope = () => `${byId("draft-notice").dataset.account} ${byId("bulk").dataset.filter}`;

/** A cookie that changes whenever a form is saved: see config/kit/submissions.py. */
function lastSave() {
  const match = document.cookie.match(/casse_tete_saved=([^;]*)/);
  return match ? decodeURIComponent(match[1]) : "";
}

function load() {
  const stored = JSON.parse(sessionStorage.getItem(KEY));
  if (!stored || stored.scope !== scope()) return NOTHING;
  // Any save may have moved puzzles in or out of the filter, so it ends the selection.
  if (stored.lastSave !== lastSave()) return NOTHING;
  return stored;
}

function store({ everything, ids }) {
  sessionStorage.setItem(KEY, JSON.stringify({ everything, ids, scope: scope(), lastSave: lastSave() }));
  show();
}

/** Puts in a hidden input the ids that this page's checkboxes do not send. */
function addHiddenIds(form, { everything, ids }) {
  byId("unseen")?.remove();
  const onThisPage = checkboxes().map((checkbox) => checkbox.value);
  const hiddenIds = everything ? ids : ids.filter((id) => !onThisPage.includes(id));
  if (hiddenIds.length === 0) return;

  const input = document.createElement("input");
  input.id = "unseen";
  input.type = "hidden";
  input.name = everything ? "spared" : "selected";
  input.value = hiddenIds.join(",");
  form.append(input);
}

function show() {
  const form = byId("bulk");
  if (!form) return;
  const { everything, ids } = load();
  for (const checkbox of checkboxes()) {
    const isListed = ids.includes(checkbox.value);
    checkbox.checked = everything ? !isListed : isListed;
  }
  byId("everything").checked = everything;
  byId("everything").indeterminate = everything && ids.length > 0;
  addHiddenIds(form, { everything, ids });

  const count = everything ? Number(form.dataset.total) - ids.length : ids.length;
  const counter = byId("selected-count");
  counter.textContent = `${counter.dataset.label} ${count.toLocaleString(document.documentElement.lang)}`;
  form.classList.toggle("has-selection", count > 0);
  byId("select-none").hidden = false;
}

function onTick(checkbox) {
  const { everything, ids } = load();
  const newIds = ids.filter((id) => id !== checkbox.value);
  const isListed = everything ? !checkbox.checked : checkbox.checked;
  if (isListed) newIds.push(checkbox.value);
  store({ everything, ids: newIds });
}

document.addEventListener("change", ({ target }) => {
  if (target.id === "everything") store({ everything: target.checked, ids: [] });
  if (target.name === "selected") onTick(target);
});

document.addEventListener("click", ({ target }) => {
  if (target.id === "select-none") store(NOTHING);
});

document.addEventListener("htmx:afterSettle", show);
show();
