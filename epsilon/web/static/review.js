// Review by keyboard or mouse. Keys take effect in the order typed, however fast they come.

import { PAST, fetchPage, isTyping, record, showStatus, showTrouble } from "./server.js";

/** Names the verdicts given in this tab, latest last: their ids, batch and card. */
const GIVEN = "given verdicts";
/** How much of a card must show for a key to judge it. */
const SEEN_PIXELS = 40;
const body = document.body;
let line = Promise.resolve();
let waiting = 0;
/** Counts the batches shown, so that a key typed at one never falls on the next. */
let turn = 0;
let dragged = null;

const byId = (id) => document.getElementById(id);
const cards = () => [...document.querySelectorAll(".proposal")];
const undecided = () => cards().filter((card) => !card.dataset.verdict);
const current = () => document.querySelector(".proposal.current");
const tickOf = (card) => card.querySelector("h2 input");
const boxOf = (card) => card?.querySelector(".definition textarea");
const ticked = () => cards().filter((card) => tickOf(card).checked);
const address = () => byId("batch").dataset.address;
const given = () => JSON.parse(sessionStorage.getItem(GIVEN)) ?? [];
const setGiven = (verdicts) => sessionStorage.setItem(GIVEN, JSON.stringify(verdicts));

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
  history.replaceState({ card: cards().indexOf(card) }, "", address());
  if (!scroll) return;
  if (!card.contains(document.activeElement)) card.focus({ preventScroll: true });
  card.scrollIntoView({ block: card.offsetHeight > innerHeight / 2 ? "start" : "nearest" });
}

function step(by) {
  point(cards()[cards().indexOf(current()) + by] ?? current());
}

function isSeen(card) {
  const { top } = card.getBoundingClientRect();
  const covered = document.querySelector(".toolbar").getBoundingClientRect().bottom;
  return top + SEEN_PIXELS / 2 >= covered && top + SEEN_PIXELS <= innerHeight;
}

function report(text) {
  byId("said").textContent = text;
  byId("undo").disabled = !given().length;
}

/** Show a batch as it now stands, with the cursor on one of its cards. */
async function show(wanted, place = 0) {
  const page = await fetchPage(wanted);
  if (!page.getElementById("batch")) throw new Error("This page is out of date. Refresh it.");
  const [before, height] = [address(), scrollY];
  byId("main").replaceWith(page.getElementById("main"));
  turn += address() !== before;
  scrollTo(0, address() === before ? height : 0);
  history.replaceState(null, "", address());
  point(cards()[place] ?? cards()[0]);
}

const nextBatch = () => byId("next") && show(byId("next").href);

async function give(path, fields, card) {
  const { ids, text } = await record(path, fields);
  const subject = card && tickOf(card).value;
  if (ids.length) setGiven([...given(), { ids, address: address(), card: cards().indexOf(card), subject }]);
  return text;
}

async function judge(verdict, chosen) {
  if (!chosen.length) throw new Error("Nothing was selected. Tick some first.");
  const fields = chosen.map((card) => [tickOf(card).name, tickOf(card).value]);
  let text;
  if (verdict === "accept" && boxOf(chosen[0])) {
    for (const card of chosen) text = await give("/verdicts/define", new FormData(boxOf(card).form), card);
  } else text = await give("/verdicts", [["verdict", verdict], ...fields], chosen[0]);
  const place = cards().indexOf(chosen.at(-1));
  for (const card of chosen) {
    showStatus(card.querySelector("[data-status]"), PAST[verdict]);
    card.dataset.verdict = PAST[verdict];
    tickOf(card).checked = false;
  }
  document.querySelector("[data-tick-all]").checked = false;
  // A verdict on one class or pair can change the others.
  try {
    if (["class", "pair"].includes(fields[0][0])) await show(address(), place);
    const later = undecided().find((card) => cards().indexOf(card) > place);
    if (undecided().length) point(later ?? undecided()[0]);
    else await nextBatch();
  } finally {
    report(text);
  }
}

function judgeCurrent(verdict) {
  const card = current();
  if (!card || tickOf(card).disabled) return;
  if (isSeen(card)) return judge(verdict, [card]);
  point(card);
  report("That card was out of sight, so it was not judged.");
}

async function editClass(form, fields) {
  const card = form.closest(".proposal");
  const text = await give(form.action, fields, card);
  await show(address(), cards().indexOf(card));
  report(text);
}

function pickAnother() {
  const choices = [...(current()?.querySelectorAll(".passage input") ?? [])];
  choices[(choices.findIndex((choice) => choice.checked) + 1) % choices.length]?.click();
}

async function undo() {
  const last = given().at(-1);
  if (!last) return;
  // It is forgotten only once undone, so that after a failure the next try is at the same one.
  const { text } = await record("/verdicts/undo", last.ids.map((id) => ["id", id]));
  setGiven(given().slice(0, -1));
  await show(last.address, last.card);
  // After a build the batch is a new one, and a key meant for that card must fall on no other.
  const same = cards().find((card) => tickOf(card).value === last.subject);
  if (same) point(same);
  else if (address() !== last.address) current()?.classList.remove("current");
  report(text);
}

/** These act on cards, so they are dropped if typed before their batch was shown. */
const CARD_KEYS = {
  a: () => judgeCurrent("accept"),
  r: () => judgeCurrent("reject"),
  A: () => judge("accept", ticked()),
  R: () => judge("reject", ticked()),
  x: () => current() && tickOf(current()).click(),
  p: pickAnother,
  e: () => boxOf(current())?.focus(),
  n: () => nextBatch()?.then(() => report("")),
};
const KEYS = {
  j: () => step(1),
  k: () => step(-1),
  o: () => current()?.querySelector("h2 a")?.click(),
  u: undo,
};

function press(key) {
  const typedAt = turn;
  const queue = document.querySelector(`.tabs [data-key="${CSS.escape(key)}"]`);
  const action = key in CARD_KEYS ? () => typedAt === turn && CARD_KEYS[key]() : KEYS[key];
  if (action || queue) inTurn(action ?? (() => location.assign(queue.href)));
  return Boolean(action || queue);
}

document.addEventListener("change", ({ target }) => {
  if (target.matches(".passage input")) target.form.definition.value = target.value;
});

document.addEventListener("keydown", (event) => {
  const card = event.target.closest(".proposal");
  if (event.target === boxOf(card) && !event.shiftKey && !event.isComposing) {
    if (!["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    card.focus();
    if (event.key === "Enter") inTurn(() => judge("accept", [card]));
    return;
  }
  // A key that is held down may move, but never give a run of verdicts.
  if (isTyping(event) || (event.repeat && !"jk".includes(event.key))) return;
  if (press(event.key)) event.preventDefault();
});

document.addEventListener("focusin", ({ target }) => point(target.closest(".proposal"), false));

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  const card = form.closest(".proposal");
  const fields = new FormData(form, submitter);
  const whileShown = (action) => {
    event.preventDefault();
    inTurn(() => form.isConnected && action());
  };
  if (form.matches(".verdict, #bulk")) {
    whileShown(() => judge(submitter.value, card ? [card] : ticked()));
  } else if (card) {
    whileShown(() => editClass(form, fields));
  } else if (waiting) {
    // The cycle must not go on before the last verdict has been stored.
    event.preventDefault();
    const same = `form[action="${form.getAttribute("action")}"]`;
    line.then(() => document.querySelector(same)?.requestSubmit());
  }
});

document.addEventListener("click", (event) => {
  point(event.target.closest(".proposal"), false);
  if (press({ undo: "u", next: "n" }[event.target.id] ?? "")) event.preventDefault();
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

// The cursor decides what is in view, and the browser must not scroll it out again.
history.scrollRestoration = "manual";
const returning = history.state?.card;
history.replaceState(null, "", address());
point(cards()[returning] ?? cards()[0], returning !== undefined);
report("");
