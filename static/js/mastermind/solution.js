// Shows a solution one step at a time. Without this, the steps are simply all there.

import { announce } from "../announce.js";
import { lightRows } from "./lights.js";

const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

function showOneStepAtATime(solution) {
  const steps = [...solution.querySelectorAll(".step")];
  const [previous, progress, next] = solution.querySelector(".step-turner").children;
  const linkedStep = steps.findIndex((step) => `#${step.id}` === location.hash);
  let current = Math.max(linkedStep, 0);

  function show() {
    for (const step of steps) step.hidden = step !== steps[current];
    // Not `disabled`, which would drop the focus.
    previous.setAttribute("aria-disabled", current === 0);
    next.setAttribute("aria-disabled", current === steps.length - 1);
    progress.value = current;
    lightRows(solution.querySelector(".peg-rows"), JSON.parse(steps[current].dataset.lights));
  }

  function turn(by) {
    if (!steps[current + by]) return;
    current += by;
    show();
    history.replaceState(history.state, "", `#${steps[current].id}`);
    if (steps[current].getBoundingClientRect().top < 0) solution.scrollIntoView();
    const texts = [...steps[current].querySelectorAll("h2, p")];
    announce(texts.map((text) => text.textContent).join(" "));
  }

  previous.addEventListener("click", () => turn(-1));
  next.addEventListener("click", () => turn(1));
  document.addEventListener("keydown", ({ key, altKey, ctrlKey, metaKey }) => {
    if (altKey || ctrlKey || metaKey) return;
    const isVisible = solution.offsetParent !== null;
    if (isVisible && key in ARROWS) turn(ARROWS[key]);
  });
  previous.parentElement.hidden = false;
  if (current) solution.closest("details")?.setAttribute("open", "");
  show();
}

function start() {
  const solution = document.getElementById("solution");
  if (solution?.querySelector(".step-turner").hidden) showOneStepAtATime(solution);
}

document.addEventListener("htmx:afterSettle", start);
start();
