// Step a document through its versions without losing one's place in it.

import { fetchFragment, isTyping, showTrouble } from "./server.js";

const PLAY_PAUSE = 1400;
const steps = [...document.querySelectorAll("#steps a")];
const passage = document.getElementById("passage");
const play = document.getElementById("play");
/** A version never changes, so each is fetched once. */
const fetched = new Map();
let at = steps.findIndex((step) => step.hasAttribute("aria-current"));
let timer = null;

function fragmentOf(step) {
  if (!fetched.has(step)) {
    fetched.set(step, fetchFragment(step.href));
    fetched.get(step).catch(() => fetched.delete(step));
  }
  return fetched.get(step);
}

/** Put in another version, holding still the sentence being read as lines rewrap above it. */
function swap(fragment) {
  const tops = () => [...passage.querySelectorAll("li")].map((li) => li.getBoundingClientRect().top);
  const before = tops();
  const anchor = before.findIndex((top) => top > innerHeight / 4);
  passage.replaceChildren(fragment.cloneNode(true));
  passage.classList.add("stepped");
  if (scrollY && anchor >= 0) scrollBy(0, (tops()[anchor] ?? before[anchor]) - before[anchor]);
}

function markStep() {
  for (const step of steps) step.removeAttribute("aria-current");
  steps[at].setAttribute("aria-current", "step");
  const strip = steps[at].parentElement;
  strip.scrollLeft = steps[at].offsetLeft - strip.offsetLeft - strip.clientWidth / 2;
}

async function go(to) {
  if (!steps[to]) return;
  at = to;
  markStep();
  try {
    const fragment = await fragmentOf(steps[to]);
    if (at !== to) return;
    swap(fragment);
    history.replaceState(null, "", steps[to].href);
    if (steps[to + 1]) fragmentOf(steps[to + 1]);
  } catch (error) {
    showTrouble(error.message);
  }
}

function pause() {
  clearInterval(timer);
  timer = null;
  play.textContent = "Play";
}

function advance() {
  go((at + 1) % steps.length);
  if (at === steps.length - 1) pause();
}

play.addEventListener("click", () => {
  if (timer) return pause();
  play.textContent = "Pause";
  timer = setInterval(advance, PLAY_PAUSE);
  advance();
});

for (const [number, step] of steps.entries()) {
  step.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    pause();
    go(number);
  });
}

document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!by || isTyping(event)) return;
  event.preventDefault();
  pause();
  go(at + by);
});

markStep();
