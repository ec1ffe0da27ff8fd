// htmx drops a failed request in silence. This says what happened and offers to send it again.

const banner = document.getElementById("trouble");
const message = document.getElementById("trouble-message");
const retryButton = document.getElementById("trouble-retry");
const reloadButton = document.getElementById("trouble-reload");
let failed = null;

const isPoll = ({ elt }) => /\bevery\b/.test(elt.getAttribute("hx-trigger") ?? "");

// What the user sent matters more than what the page fetched, whichever came last.
function importance(request) {
  if (request.verb !== "get") return 2;
  if (isPoll(request)) return 0;
  return 1;
}

/** Whether the banner should now be about this request, and not the one that it shows. */
function replacesFailure(request) {
  if (!failed?.elt.isConnected) return true;
  return importance(request) >= importance(failed);
}

function report(sentence, request, { canRetry, canReload = false }) {
  if (!replacesFailure(request)) return;
  failed = request;
  // All that is outside an open dialog is inert.
  const container = document.querySelector("dialog:modal") ?? document.body;
  container.append(banner);
  banner.hidden = false;
  message.textContent = sentence;
  retryButton.hidden = !canRetry;
  reloadButton.hidden = !canReload;
}

function dismiss() {
  banner.hidden = true;
  failed = null;
}

/** Asks the page for its values again, since the user may have corrected them. */
function retry({ verb, path, elt, triggeringEvent: event }) {
  if (!elt.isConnected) location.reload();
  else if (event?.submitter?.isConnected) event.submitter.click();
  else if (event?.type === "submit") event.target.requestSubmit();
  // A second failure comes back through the events below.
  else htmx.ajax(verb, path, { source: elt }).catch(() => {});
}

for (const name of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, ({ detail }) => {
    report(banner.dataset.offline, detail.requestConfig, { canRetry: true });
  });
}

document.addEventListener("htmx:responseError", ({ detail: { xhr, requestConfig } }) => {
  const isSentence = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  const canRetry = xhr.status >= 500 || xhr.status === 429;
  // As after a login or logout in another tab. The whole page then says what to do.
  const canReload = [403, 404].includes(xhr.status);
  const sentence = isSentence ? xhr.responseText : banner.dataset.failed;
  report(sentence, requestConfig, { canRetry, canReload });
});

document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr, requestConfig } }) => {
  const wasAnswered = xhr.status < 400 || [409, 422].includes(xhr.status);
  if (wasAnswered && replacesFailure(requestConfig)) dismiss();
});

// Offline, a plain form would give way to the browser's own error page. navigator.onLine is not
// enough: it is false with no network, even when the site runs on the same machine.
let checkedForm = null;

window.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  const staysHere = event.defaultPrevented || [form.method, submitter?.formMethod].includes("dialog");
  if (navigator.onLine || staysHere || form === checkedForm) return;
  event.preventDefault();
  const request = { verb: "post", elt: form, triggeringEvent: event };
  const reply = await fetch("/healthz", { cache: "no-store" }).catch(() => null);
  if (!reply) {
    report(banner.dataset.offline, request, { canRetry: true });
    return;
  }
  checkedForm = form;
  retry(request);
  checkedForm = null;
});

retryButton.addEventListener("click", () => {
  const request = failed;
  dismiss();
  retry(request);
});

document.addEventListener("close", () => document.body.append(banner), { capture: true });

reloadButton.addEventListener("click", () => location.reload());
document.getElementById("trouble-dismiss").addEventListener("click", dismiss);
