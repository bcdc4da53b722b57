// Small comforts in forms: none is sent twice, and one that is refused keeps what was typed.

import { PAST, ask, record, showStatus, showTrouble } from "./server.js";

const TYPING_PAUSE = 200;
const SENT = "sent form";

const hiddenFields = (form) => [...form.querySelectorAll("[type=hidden]")];
const openFields = (form) =>
  [...form.querySelectorAll("input:not([type=hidden], [type=file]), textarea, select")];

/** Name a form by where it goes and what it is about, which a reload does not change. */
function identity(form) {
  const about = hiddenFields(form).filter((field) => field.name !== "position");
  const names = new Set(openFields(form).map((field) => field.name));
  return JSON.stringify([form.getAttribute("action"), about.map((field) => field.value), [...names]]);
}

function remember(form) {
  const values = openFields(form).map(({ type, value, checked }) =>
    type === "checkbox" ? checked && value : value,
  );
  sessionStorage.setItem(SENT, JSON.stringify({ form: identity(form), values }));
}

function restore() {
  const sent = JSON.parse(sessionStorage.getItem(SENT));
  const form = sent && [...document.forms].find((form) => identity(form) === sent.form);
  if (!form) return;
  for (const [place, field] of openFields(form).entries()) {
    if (field.type === "checkbox") field.checked = sent.values[place] === field.value;
    else field.value = sent.values[place] ?? "";
  }
  for (let box = form.closest("details"); box; box = box.parentElement.closest("details")) {
    box.open = true;
  }
}

let suggesting;
function suggestClasses(field) {
  clearTimeout(suggesting);
  suggesting = setTimeout(async () => {
    const query = new URLSearchParams({ q: field.value });
    const found = await ask(`/classes/names?${query}`).catch(() => []);
    field.list?.replaceChildren(...found.map(({ id, label }) => new Option(label, id)));
  }, TYPING_PAUSE);
}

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

// The second click of a double one would fall on whatever the first has put in its place.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !event.target.closest("button, a.button")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  { capture: true },
);

// On the window, so that a page's own script has had its say.
addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (form.matches("[data-in-place]")) {
    event.preventDefault();
    record(form.action, new FormData(form, event.submitter)).then(
      () => showStatus(form.querySelector(".badge"), PAST[event.submitter.value]),
      (error) => showTrouble(error.message),
    );
  } else if ("sent" in form.dataset || (form.dataset.confirm && !confirm(form.dataset.confirm))) {
    event.preventDefault();
  } else {
    form.dataset.sent = "";
    remember(form);
  }
});

if (document.querySelector("main > .notice.failed")) restore();
