// A large export takes seconds, so its button says that it is on its way.

import { answerTo, showTrouble } from "./server.js";

/** How long the browser has to save a file before its copy in memory goes. */
const SAVING_TIME = 60_000;

document.getElementById("downloads").addEventListener("submit", async (event) => {
  event.preventDefault();
  const { target: form, submitter: button } = event;
  if (button.hasAttribute("aria-busy")) return;
  button.setAttribute("aria-busy", "true");
  try {
    const response = await answerTo(`${form.action}?${new URLSearchParams(new FormData(form, button))}`);
    const link = document.createElement("a");
    link.href = URL.createObjectURL(await response.blob());
    link.download = button.dataset.file;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), SAVING_TIME);
  } catch (error) {
    showTrouble(error.message);
  }
  button.removeAttribute("aria-busy");
});
