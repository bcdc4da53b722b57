// What every page does: watch for changes and jobs, and load slow parts late.

import "./forms.js";
import { ask, fetchFragment, showTrouble } from "./server.js";

const BUSY_PULSE = 250;
const IDLE_PULSE = 2000;
/** Names the job whose outcome this tab has yet to show. */
const AWAITED = "awaited job";
const body = document.body;
const job = document.getElementById("job");
let unreachable = false;

function showStep([activity, done, total]) {
  const bar = job.querySelector("progress");
  job.querySelector("[data-activity]").textContent = activity;
  if (total) bar.value = done / total;
  else bar.removeAttribute("value");
}

async function showOutcome() {
  const name = sessionStorage.getItem(AWAITED);
  if (!name) return;
  sessionStorage.removeItem(AWAITED);
  if (name === body.dataset.said) return;
  const outcome = await fetchFragment(`/outcome?${new URLSearchParams({ said: name })}`);
  document.getElementById("main").prepend(...outcome.children);
}

async function pulse() {
  const before = body.dataset.stamp;
  try {
    const { step, stamp } = await ask("/pulse");
    if (unreachable) showTrouble("");
    unreachable = false;
    if (job && step) showStep(step);
    else if (job?.hasAttribute("data-follow")) return location.reload();
    else {
      // This page's own verdicts change the stamp too, perhaps while the pulse was on its way.
      const ours = "saving" in body.dataset || before !== body.dataset.stamp;
      const finished = job && !job.hidden;
      if (finished) job.hidden = true;
      await showOutcome();
      if (finished || (!ours && stamp !== before)) document.getElementById("stale").hidden = false;
    }
  } catch (error) {
    unreachable = true;
    showTrouble(error.message);
  }
  setTimeout(pulse, job && !job.hidden ? BUSY_PULSE : IDLE_PULSE);
}

async function load(place, address) {
  place.setAttribute("aria-busy", "true");
  try {
    place.replaceChildren(await fetchFragment(address));
  } catch (error) {
    showTrouble(error.message);
  }
  place.removeAttribute("aria-busy");
}

document.addEventListener("click", (event) => {
  const target = event.target;
  if (target.matches("[data-reload]")) location.reload();
  if (target.closest("#trouble")) showTrouble("");
  for (const open of document.querySelectorAll(".popover[open]")) {
    if (!open.contains(target)) open.open = false;
  }
  if (target.matches("[data-load] .pager a")) {
    event.preventDefault();
    const place = target.closest("[data-load]");
    history.replaceState({ ...history.state, [place.dataset.load]: target.href }, "");
    load(place, target.href).then(() => place.scrollIntoView());
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") document.querySelector(".popover[open]")?.removeAttribute("open");
});

// A page that the browser kept whole would show verdicts as they were.
addEventListener("pageshow", (event) => event.persisted && location.reload());

// A notice is shown once, and not again after a reload or Back.
const address = new URL(location);
if (address.searchParams.has("said")) {
  address.searchParams.delete("said");
  history.replaceState(history.state, "", address);
}
if (job) sessionStorage.setItem(AWAITED, job.dataset.name);
else showOutcome().catch((error) => showTrouble(error.message));

for (const box of document.querySelectorAll("[data-centre]")) {
  box.scrollLeft = (box.scrollWidth - box.clientWidth) / 2;
}
for (const place of document.querySelectorAll("[data-load]")) {
  load(place, history.state?.[place.dataset.load] ?? place.dataset.load);
}
setTimeout(pulse, job ? BUSY_PULSE : IDLE_PULSE);
