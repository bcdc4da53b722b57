// What every page does: watch for changes, load slow parts late, and small comforts in forms.

import { PAST, ask, fetchFragment, record, showStatus, showTrouble } from "./server.js";

const BUSY_PULSE = 250;
const IDLE_PULSE = 2000;
const TYPING_PAUSE = 200;
const body = document.body;
const job = document.getElementById("job");
let unreachable = false;

function showStep([activity, done, total]) {
  const bar = job.querySelector("progress");
  job.querySelector("[data-activity]").textContent = activity;
  if (total) bar.value = done / total;
  else bar.removeAttribute("value");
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
      if (job) job.hidden = true;
      if (!ours && (job || stamp !== before)) document.getElementById("stale").hidden = false;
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

let suggesting;
function suggestClasses(field) {
  clearTimeout(suggesting);
  suggesting = setTimeout(async () => {
    const query = new URLSearchParams({ q: field.value });
    const found = await ask(`/classes/names?${query}`).catch(() => []);
    field.list.replaceChildren(...found.map(({ id, label }) => new Option(label, id)));
  }, TYPING_PAUSE);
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
    load(place, target.href).then(() => place.scrollIntoView());
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") document.querySelector(".popover[open]")?.removeAttribute("open");
});

document.addEventListener("input", ({ target }) => {
  if (target.list?.id === "class-names") suggestClasses(target);
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submit-on-change] select")) target.form.requestSubmit();
  if (target.matches("[data-tick-all]")) {
    for (const box of target.form.elements) {
      if (box.type === "checkbox" && !box.disabled) box.checked = target.checked;
    }
  }
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) event.preventDefault();
  if (form.matches("[data-in-place]")) {
    event.preventDefault();
    record(form.action, new FormData(form, event.submitter)).then(
      () => showStatus(form.querySelector(".badge"), PAST[event.submitter.value]),
      (error) => showTrouble(error.message),
    );
  }
});

for (const box of document.querySelectorAll("[data-centre]")) {
  box.scrollLeft = (box.scrollWidth - box.clientWidth) / 2;
}
for (const place of document.querySelectorAll("[data-load]")) load(place, place.dataset.load);
setTimeout(pulse, job ? BUSY_PULSE : IDLE_PULSE);
