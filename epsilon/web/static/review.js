// Review by keyboard or mouse. Keys take effect in the order typed, however fast they come.

import { PAST, fetchPage, isTyping, record, showStatus, showTrouble } from "./server.js";

const body = document.body;
/** The verdicts given on this page, latest last: their ids, cards and the batch that held them. */
const given = [];
let line = Promise.resolve();
let waiting = 0;
let dragged = null;

const byId = (id) => document.getElementById(id);
const cards = () => [...document.querySelectorAll(".proposal")];
const undecided = () => cards().filter((card) => !card.dataset.verdict);
const current = () => document.querySelector(".proposal.current");
const tickOf = (card) => card.querySelector("h2 input");
const ticked = () => cards().filter((card) => tickOf(card).checked);

function inTurn(action) {
  waiting += 1;
  body.dataset.saving = "";
  line = line
    .then(action)
    .catch((error) => showTrouble(error.message))
    .finally(() => --waiting || delete body.dataset.saving);
}

function point(card, scroll = true) {
  if (!card) return;
  current()?.classList.remove("current");
  card.classList.add("current");
  if (!scroll) return;
  card.focus({ preventScroll: true });
  card.scrollIntoView({ block: "nearest" });
}

function step(by) {
  point(cards()[cards().indexOf(current()) + by]);
}

/** Show a card's verdict, or with none the status that it came with. */
function mark(card, verdict) {
  const badge = card.querySelector("[data-status]");
  badge.dataset.status ||= badge.textContent;
  showStatus(badge, PAST[verdict] ?? badge.dataset.status);
  if (verdict) card.dataset.verdict = verdict;
  else delete card.dataset.verdict;
  tickOf(card).checked = false;
}

function report(text) {
  if (byId("said")) byId("said").textContent = text;
  if (byId("undo")) byId("undo").disabled = !given.length;
}

function showBatch({ main, address }) {
  if (main !== byId("main")) byId("main").replaceWith(main);
  history.replaceState(null, "", address);
}

async function nextBatch() {
  if (!byId("next")) return;
  // Those with a verdict have left the queue, so only the rest are skipped.
  const address = new URL(byId("next").href);
  const skip = address.searchParams.get("skip") - cards().length + undecided().length;
  address.searchParams.set("skip", skip);
  const page = await fetchPage(address);
  showBatch({ main: page.getElementById("main"), address });
  scrollTo(0, 0);
  point(cards()[0]);
}

async function judge(verdict, chosen) {
  if (!chosen.length) throw new Error("Nothing was selected. Tick some first.");
  const fields = chosen.map((card) => [tickOf(card).name, tickOf(card).value]);
  const { ids, text } = await record("/verdicts", [["verdict", verdict], ...fields]);
  const before = new Map(chosen.map((card) => [card, card.dataset.verdict]));
  given.push({ ids, before, main: byId("main"), address: location.href });
  for (const card of chosen) mark(card, verdict);
  document.querySelector("[data-tick-all]").checked = false;
  const later = cards().slice(cards().indexOf(chosen.at(-1)));
  if (undecided().length) point(later.find((card) => !card.dataset.verdict) ?? undecided()[0]);
  else await nextBatch();
  report(text);
}

async function undo() {
  const last = given.pop();
  if (!last) return;
  const { text } = await record("/verdicts/undo", last.ids.map((id) => ["id", id]));
  showBatch(last);
  for (const [card, verdict] of last.before) mark(card, verdict);
  point([...last.before.keys()][0]);
  report(text);
}

const KEYS = {
  a: () => current() && judge("accept", [current()]),
  r: () => current() && judge("reject", [current()]),
  A: () => judge("accept", ticked()),
  R: () => judge("reject", ticked()),
  j: () => step(1),
  k: () => step(-1),
  x: () => current() && tickOf(current()).click(),
  o: () => current()?.querySelector("h2 a").click(),
  u: undo,
  n: () => nextBatch().then(() => report("")),
};

document.addEventListener("keydown", (event) => {
  const action = KEYS[event.key];
  // A key that is held down may move, but never give a run of verdicts.
  if (!action || isTyping(event) || (event.repeat && !"jk".includes(event.key))) return;
  event.preventDefault();
  inTurn(action);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  const card = form.closest(".proposal");
  if (form.matches(".verdict, #bulk")) {
    event.preventDefault();
    inTurn(() => judge(event.submitter.value, card ? [card] : ticked()));
  } else if (waiting) {
    // The cycle must not go on before the last verdict has been stored.
    event.preventDefault();
    line.then(() => form.requestSubmit(event.submitter));
  }
});

document.addEventListener("click", (event) => {
  const action = { undo: KEYS.u, next: KEYS.n }[event.target.id];
  point(event.target.closest(".proposal"), false);
  if (!action) return;
  event.preventDefault();
  inTurn(action);
});

/** Return the class that the dragged member is over, unless it is its own. */
function dropTarget(event) {
  const card = event.target.closest?.("[data-class]");
  return dragged && card && !card.contains(dragged) ? card : null;
}

function showTarget(target) {
  for (const card of cards()) card.classList.toggle("target", card === target);
}

document.addEventListener("dragstart", (event) => {
  dragged = event.target.closest?.(".chip")?.querySelector("input");
});

document.addEventListener("dragover", (event) => {
  showTarget(dropTarget(event));
  if (dropTarget(event)) event.preventDefault();
});

document.addEventListener("dragend", () => showTarget((dragged = null)));

document.addEventListener("drop", (event) => {
  const card = dropTarget(event);
  if (!card) return;
  event.preventDefault();
  dragged.checked = true;
  dragged.form.elements.other.value = card.dataset.class;
  dragged.form.requestSubmit(dragged.form.querySelector("[value=move]"));
});

point(cards()[0], false);
