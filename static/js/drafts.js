// What is typed in a form stays in its tab until the server has taken it.
//
// A POST form with something to type in has a draft. data-draft gives any other form one, and its
// value, such as a turn number, tells one use of the form from the next. data-draft="off" opts out.

const PREFIX = "draft ";
const LIFETIME_MS = 12 * 3600 * 1000;
const TYPED = "textarea, input:not([type=hidden], [type=checkbox], [type=radio], [type=file], [type=submit])";
const TICKED = "[type=checkbox], [type=radio]";
const NEVER_KEPT = "button, [type=hidden], [type=file], [type=submit], [type=password], [autocomplete$=password]";

function readCookie(name) {
  const pair = document.cookie.split("; ").find((text) => text.startsWith(`${name}=`));
  return decodeURIComponent(pair?.slice(name.length + 1) ?? "");
}

const notice = document.getElementById("draft-notice");
const { account } = notice.dataset;
// Both cookies change at each event of their kind: see config/kit/submissions.py and config/kit/players.py.
const lastSave = () => readCookie("casse_tete_saved");
const logout = readCookie("casse_tete_logout");

const load = (key) => JSON.parse(sessionStorage.getItem(key));
const store = (key, draft) => sessionStorage.setItem(key, JSON.stringify(draft));
const isPost = (form) => form.hasAttribute("hx-post") || form.getAttribute("method") === "post";
const pathOf = (url) => new URL(url ?? "", location.href).pathname;
const actionOf = (form) => pathOf(form.getAttribute("hx-post") ?? form.getAttribute("action"));
const controlsOf = (form, name) => [...form.elements].filter((control) => control.name === name);

/** The name that the form's draft is stored under, or null if it keeps none. */
function keyOf(form) {
  const use = form?.dataset?.draft;
  if (!form || use === "off") return null;
  if (use === undefined && !(isPost(form) && form.querySelector(TYPED))) return null;
  const target = isPost(form) ? actionOf(form) : location.pathname + location.search;
  return `${PREFIX}${target} ${use ?? ""}`;
}

function read(control) {
  if (control.matches("select")) return [...control.selectedOptions].map((option) => option.value);
  if (control.matches(TICKED) && !control.checked) return [];
  return [control.value];
}

function wasChanged(control) {
  if (control.matches(TICKED)) return control.checked !== control.defaultChecked;
  // A select is left out: only the user changes one, and its input event reports that.
  return control.matches(TYPED) && control.value !== control.defaultValue;
}

/** Puts values into the controls of one name, and gives those that it changed. */
function write(controls, values) {
  const before = controls.map((control) => String(read(control)));
  controls.forEach((control, index) => {
    if (control.matches("select")) {
      for (const option of control.options) option.selected = values.includes(option.value);
    } else if (control.matches(TICKED)) {
      control.checked = values.includes(control.value);
    } else {
      control.value = values[index] ?? "";
    }
  });
  return controls.filter((control, index) => String(read(control)) !== before[index]);
}

function keep(form, { touched, sentTo } = {}) {
  const key = keyOf(form);
  if (!key) return;
  const draft = load(key) ?? { fields: {} };
  for (const control of form.elements) {
    const { name } = control;
    if (!name || control.matches(NEVER_KEPT)) continue;
    if (control !== touched && !wasChanged(control) && !draft.fields[name]) continue;
    draft.fields[name] = {
      values: controlsOf(form, name).flatMap(read),
      // What the field first showed, so that a change made elsewhere since is still noticed.
      shown: controlsOf(form, `initial-${name}`).flatMap(read),
    };
  }
  if (sentTo) draft.sent = { path: sentTo, lastSave: lastSave(), token: form.elements.form_token?.value };
  if (Object.keys(draft.fields).length) store(key, { ...draft, account, logout, time: Date.now() });
}

function restore(form) {
  const key = keyOf(form);
  const draft = key && load(key);
  // A member's draft waits for them to log in again.
  if (!draft || (draft.account && !account)) return;
  const restored = [];
  for (const [name, { values, shown }] of Object.entries(draft.fields)) {
    const controls = controlsOf(form, name).filter((control) => !control.matches(NEVER_KEPT));
    const changed = write(controls, values);
    if (changed.length && shown.length) write(controlsOf(form, `initial-${name}`), shown);
    restored.push(...changed);
  }
  if (!restored.length) return;
  // The form may have been saved and its reply lost. Its former token keeps it from counting twice.
  const isSameVisit = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  if (draft.sent?.token && isSameVisit) form.elements.form_token.value = draft.sent.token;
  for (const control of restored) {
    control.closest("details")?.setAttribute("open", "");
    for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
  }
  if (form.dataset.draft === undefined) form.prepend(notice.content.cloneNode(true));
}

function discard(form) {
  sessionStorage.removeItem(keyOf(form));
  form.dataset.draft = "off";
}

function isObsolete(draft) {
  const { sent } = draft;
  const wasSaved = sent && sent.lastSave !== lastSave() && lastSave().endsWith(` ${sent.path}`);
  // A guest's draft counts as someone else's too: whoever logs in may not be who typed it.
  const isAnothers = account && draft.account !== account;
  const hasLoggedOut = draft.logout !== logout;
  const isOld = Date.now() - draft.time > LIFETIME_MS;
  return wasSaved || isAnothers || hasLoggedOut || isOld;
}

for (const key of Object.keys(sessionStorage)) {
  if (key.startsWith(PREFIX) && isObsolete(load(key))) sessionStorage.removeItem(key);
}

function restoreWithin(element) {
  for (const form of document.forms) {
    if (!element.contains(form)) continue;
    // After Back, browsers refill by position: old ticks would land on other rows.
    if (!form.querySelector("[type=password]")) form.setAttribute("autocomplete", "off");
    restore(form);
  }
}

// Once htmx listens, so that a restored value updates what depends on it. The admin has no htmx.
if (window.htmx) document.addEventListener("htmx:load", ({ target }) => restoreWithin(target));
else restoreWithin(document.body);

document.addEventListener("input", ({ target }) => keep(target.form, { touched: target }));

document.addEventListener("submit", ({ target: form, submitter }) => {
  const action = submitter?.getAttribute("formaction");
  keep(form, { sentTo: action ? pathOf(action) : actionOf(form) });
}, { capture: true });

// A fragment came back. Unless it is the form with its errors, the server has taken the values.
document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr, requestConfig: { elt, verb } } }) => {
  const key = elt.matches("form") && keyOf(elt);
  if (!key || verb !== "post" || xhr.status >= 300 || xhr.getResponseHeader("HX-Redirect")) return;
  xhr.addEventListener("loadend", () => {
    const form = [...document.forms].find((other) => keyOf(other) === key);
    if (!form?.querySelector("[aria-invalid=true], .field-error, .notice.error")) sessionStorage.removeItem(key);
  });
});

document.addEventListener("click", ({ target }) => {
  const control = target.closest("[data-discards]");
  if (!control) return;
  discard(control.closest("form"));
  if (control.matches("button")) location.reload();
});
