// A student's page. It works without this, which sends the form in place so that a lost connection loses nothing.
import { startBoxes } from "./boxes.js";
import { startGrid } from "./grid.js";
import { startLine } from "./line.js";

const PATIENCE = 30_000;  // milliseconds
const NO_CONNECTION = "The server could not be reached, so these answers may not have been sent. They are still here: check your connection and try again. Sending them twice costs no extra attempt.";
let shownAt;

function start(isFresh) {
  shownAt = Date.now();
  startBoxes(isFresh);
  document.querySelectorAll("[data-grid]").forEach(startGrid);
  document.querySelectorAll("[data-guides]").forEach(startLine);
}

function showFailure(message) {
  const notice = document.querySelector("[data-failure]");
  Object.assign(notice, { textContent: message, hidden: false }).focus();
}

async function replyTo(address, body) {
  const response = await fetch(address, { method: "POST", body, signal: AbortSignal.timeout?.(PATIENCE) });
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  const main = document.querySelector("main");
  const body = new URLSearchParams(new FormData(form));
  body.set("in-place", "yes");
  for (const part of form.querySelectorAll("[data-edited]")) body.append("edited", part.dataset.label);
  if (submitter?.name) body.set(submitter.name, submitter.value);
  main.inert = true;  // so there is no second click, and no typing for the reply to overwrite
  const reply = await replyTo(submitter?.getAttribute("formaction") ?? form.action, body).catch(() => null);
  main.inert = false;
  if (!reply?.getElementById("answers")) return showFailure(reply?.querySelector("main .notice")?.textContent ?? NO_CONNECTION);
  main.replaceWith(reply.querySelector("main"));
  start(false);
  const news = document.querySelector("[data-news]");
  news?.focus({ preventScroll: true });
  news?.scrollIntoView();
});

async function copyData(button) {
  const table = button.closest("section").querySelector(".data table");
  const text = [...table.rows].map((row) => [...row.cells].map((cell) => cell.textContent).join("\t")).join("\n");
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Without HTTPS a page cannot write to the clipboard.
    getSelection().selectAllChildren(table);
    document.execCommand("copy");
  }
  button.textContent = "Copied";
}

document.addEventListener("click", ({ target }) => {
  if ("copy" in target.dataset) copyData(target);
  if ("dismiss" in target.dataset) target.closest(".confirm").remove();
});

// A timer stops while a phone sleeps, so the clock is read instead.
setInterval(() => {
  const notice = document.querySelector("[data-shown-in]");
  if (notice) notice.hidden = Date.now() - shownAt < 1000 * notice.dataset.shownIn;
}, 1000);

start(true);
