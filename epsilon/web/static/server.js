// Talking to the workbench, and saying so when that fails.

const UNREACHABLE = "The workbench is not answering. Start it again with “epsilon serve”.";

export function showTrouble(text) {
  const box = document.getElementById("trouble");
  box.firstElementChild.textContent = text;
  box.hidden = !text;
}

async function request(address, options) {
  try {
    return await fetch(address, options);
  } catch {
    throw new Error(UNREACHABLE);
  }
}

async function failure(response) {
  const isJson = response.headers.get("Content-Type")?.includes("json");
  return isJson ? (await response.json()).error : response.text();
}

/** Return the answer to a GET or, given some fields, to a POST. */
export async function answerTo(address, fields) {
  const response = await request(address, {
    headers: { Accept: "application/json" },
    ...(fields && { method: "POST", body: new URLSearchParams(fields) }),
  });
  if (response.ok) return response;
  throw new Error(await failure(response));
}

export async function ask(address, fields) {
  return (await answerTo(address, fields)).json();
}

export const PAST = { accept: "accepted", reject: "rejected" };

/** Post a verdict. The page then counts as up to date on verdicts, though not on the head. */
export async function record(address, fields) {
  const answer = await ask(address, fields);
  const page = document.body.dataset;
  page.stamp = page.stamp.replace(/\d+$/, answer.stamp.match(/\d+$/)[0]);
  showTrouble("");
  return answer;
}

export function showStatus(badge, status) {
  badge.textContent = status;
  badge.className = `badge ${status}`;
}

/** Return a whole page, parsed but not shown. */
export async function fetchPage(address) {
  const response = await request(address);
  if (response.status === 403) throw new Error(await failure(response));
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/** Return the part of a page that is meant to be put into another. An error page has one too. */
export async function fetchFragment(address) {
  const fragment = (await fetchPage(address)).getElementById("fragment");
  if (!fragment) throw new Error("This page is out of date. Refresh it.");
  return fragment;
}

/** Tell whether a key is meant for a field or for the browser, not for a shortcut. */
export function isTyping(event) {
  const field = event.target.closest("input:not([type=checkbox], [type=radio]), textarea, select");
  return Boolean(field) || event.ctrlKey || event.metaKey || event.altKey;
}
