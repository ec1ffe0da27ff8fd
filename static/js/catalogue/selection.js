// Keeps the ticks of a list across its pages, by puzzle and not by position, until they are used.
//
// `ids` are the ticked puzzles, or with `everything` the ones that are spared.

const KEY = "selection";
const byId = (id) => document.getElementById(id);
const ticks = () => [...byId("bulk").querySelectorAll("[type=checkbox][name=selected]")];
// Changes whenever a form gets through: see config/kit/submissions.py.
const lastSave = () => decodeURIComponent(document.cookie.match(/casse_tete_saved=([^;]*)/)?.[1] ?? "");
const scope = () => `${document.body.dataset.account} ${byId("bulk").dataset.filter}`;

function load() {
  const stored = JSON.parse(sessionStorage.getItem(KEY));
  // Any change may have moved puzzles in or out of the filter, so it starts the selection afresh.
  const holds = stored?.scope === scope() && stored.lastSave === lastSave();
  return holds ? stored : { everything: false, ids: [] };
}

function store({ everything, ids }) {
  sessionStorage.setItem(KEY, JSON.stringify({ everything, ids, scope: scope(), lastSave: lastSave() }));
  show();
}

function show() {
  const form = byId("bulk");
  if (!form) return;
  const { everything, ids } = load();
  for (const tick of ticks()) tick.checked = ids.includes(tick.value) !== everything;
  Object.assign(byId("everything"), { checked: everything, indeterminate: everything && ids.length > 0 });

  const elsewhere = ids.filter((id) => !ticks().some((tick) => tick.value === id));
  const sent = everything ? ids : elsewhere;
  byId("unseen")?.remove();
  const unseen = { id: "unseen", type: "hidden", name: everything ? "spared" : "selected", value: sent.join() };
  if (sent.length) form.append(Object.assign(document.createElement("input"), unseen));

  const count = everything ? form.dataset.total - ids.length : ids.length;
  const counter = byId("selected-count");
  counter.textContent = `${counter.dataset.label} ${count.toLocaleString(document.documentElement.lang)}`;
  form.classList.toggle("has-selection", count > 0);
  byId("select-none").hidden = false;
}

document.addEventListener("change", ({ target }) => {
  if (target.id === "everything") store({ everything: target.checked, ids: [] });
  if (target.name !== "selected") return;
  const { everything, ids } = load();
  const others = ids.filter((id) => id !== target.value);
  store({ everything, ids: target.checked === everything ? others : [...others, target.value] });
});

document.addEventListener("click", ({ target }) => {
  if (target.id === "select-none") store({ everything: false, ids: [] });
});

document.addEventListener("htmx:afterSettle", show);
show();
