// htmx drops a failed request in silence. This says what happened and offers to send it again.

const banner = document.getElementById("trouble");
const message = document.getElementById("trouble-message");
const retryButton = document.getElementById("trouble-retry");
const reloadButton = document.getElementById("trouble-reload");
let failed = null;

const isPoll = ({ elt }) => /\bevery\b/.test(elt.getAttribute("hx-trigger") ?? "");

// What the user sent matters more than what the page fetched, whichever came last.
const weight = (request) => (request.verb !== "get" ? 2 : isPoll(request) ? 0 : 1);
const outweighsFailure = (request) => !failed?.elt.isConnected || weight(request) >= weight(failed);

function report(sentence, request, { canRetry, canReload = false }) {
  if (!outweighsFailure(request)) return;
  failed = request;
  // All that is outside an open dialog is inert.
  (document.querySelector("dialog:modal") ?? document.body).append(banner);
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
  report(isSentence ? xhr.responseText : banner.dataset.failed, requestConfig, { canRetry, canReload });
});

document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr, requestConfig } }) => {
  const wasAnswered = xhr.status < 400 || [409, 422].includes(xhr.status);
  if (wasAnswered && outweighsFailure(requestConfig)) dismiss();
});

// Offline, a plain form would give way to the browser's own error page. The browser's word is not
// enough: with no network it calls itself offline, even when the site is on its own machine.
let reachable = null;

window.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  const staysHere = event.defaultPrevented || [form.method, submitter?.formMethod].includes("dialog");
  if (navigator.onLine || staysHere || form === reachable) return;
  event.preventDefault();
  const request = { verb: "post", elt: form, triggeringEvent: event };
  const reply = await fetch("/healthz", { cache: "no-store" }).catch(() => null);
  if (!reply) return report(banner.dataset.offline, request, { canRetry: true });
  reachable = form;
  retry(request);
  reachable = null;
});

retryButton.addEventListener("click", () => {
  const request = failed;
  dismiss();
  retry(request);
});

document.addEventListener("close", () => document.body.append(banner), { capture: true });

reloadButton.addEventListener("click", () => location.reload());
document.getElementById("trouble-dismiss").addEventListener("click", dismiss);
