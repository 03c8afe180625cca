// The answer boxes. Each part's `data-sent` is the answer that its mark is for, and no other answer shows that mark.
import { recall, remember } from "./drafts.js";

const PAUSE = 250;  // milliseconds without typing, before an answer is read
const WARNING = /[,;]? *extrapolation$/i;
const timers = new WeakMap();
const form = () => document.getElementById("answers");
const parts = () => [...document.querySelectorAll(".part[data-label]")];
const field = (part) => form().elements[part.dataset.label];
const tidied = (text) => text.trim().split(/\s+/).join(" ");
const isChanged = (part) => tidied(field(part).value) !== tidied(part.dataset.sent);
const button = (text, value) => {
  const made = Object.assign(document.createElement("button"), { type: "button", className: "quiet", textContent: text });
  made.dataset.retype = value;
  return made;
};

function setValue(part, text) {
  const radios = part.querySelectorAll("[type=radio]");
  if (!radios.length) field(part).value = text;
  for (const radio of radios) radio.checked = radio.value === text;
}

// Each answer has a draft of its own, so that two tabs cannot overwrite each other's. A draft gives way once
// another answer has been sent. Practice is not recorded, so its drafts always stand.
function saveDraft(part) {
  const isPractice = "practice" in form().dataset;
  const { value } = field(part);
  const draft = { value, over: isPractice ? null : part.dataset.sent, number: part.dataset.number };
  remember(part.dataset.draft, (isPractice ? value : isChanged(part)) ? draft : null);
}

function restoreDraft(part) {
  const draft = recall(part.dataset.draft);
  if (!draft || ![null, part.dataset.sent].includes(draft.over)) return;
  setValue(part, draft.value);
  if (draft.number) part.dataset.number = draft.number;
}

function showState(part) {
  const changed = isChanged(part);
  part.marks ??= [...part.querySelector(".of-sent").children];
  part.querySelector(".of-sent").replaceChildren(...(changed ? [] : part.marks));
  part.querySelector(".unsent").hidden = !changed;
  for (const tick of part.querySelectorAll("[data-tick]")) {
    tick.setAttribute("aria-pressed", field(part).value.toLowerCase().endsWith(tick.dataset.tick));
  }
}

function showUnsent() {
  const labels = parts().filter(isChanged).map((part) => part.dataset.label);
  for (const line of document.querySelectorAll("[data-any-unsent]")) {
    line.hidden = !labels.length;
    line.textContent = `Changed and not sent: ${labels.join(", ")}.`;
  }
}

async function showReading(part) {
  const box = part.querySelector(".box input");
  const typed = box.value;
  const body = new URLSearchParams({ part: box.name, typed });
  const reading = await fetch(form().dataset.read, { method: "POST", body }).then((got) => got.json()).catch(() => null);
  if (!reading || box.value !== typed) return;
  const echo = part.querySelector(".echo");
  const { number } = part.dataset;
  const offers = [...reading.alternatives.map((text) => button(text, text)), ...(number ? [button(`Back to ${number}`, number)] : [])];
  echo.classList.toggle("unclear", !reading.is_clear);
  echo.replaceChildren(reading.text, ...offers.flatMap((offer) => [" ", offer]));
}

function noteChange(part, number) {
  part.dataset.edited = "";
  if (number) part.dataset.number = number;
  else delete part.dataset.number;
  saveDraft(part);
  showState(part);
  showUnsent();
  document.querySelector(".confirm")?.remove();  // it asked about other answers
  if (!part.querySelector(".box input")) return;
  part.querySelector(".echo").replaceChildren();
  clearTimeout(timers.get(part));
  timers.set(part, setTimeout(() => showReading(part), PAUSE));
}

function retype(part, text, number) {
  setValue(part, text);
  noteChange(part, number);
}

// A tick is undone by pressing it again. "Not meaningful" takes the number's place, so the number is kept.
function toggle(part, tick) {
  const { value } = field(part);
  const isOn = value.toLowerCase().endsWith(tick);
  const number = /\d/.test(value) ? value : part.dataset.number ?? "";
  if (tick !== "extrapolation") retype(part, isOn ? number : tick, isOn ? "" : number);
  else retype(part, [number.replace(WARNING, ""), isOn ? "" : tick].filter(Boolean).join(", "));
}

// `isFresh` is false where the server has just put the student's own typing back in the boxes.
export function startBoxes(isFresh) {
  for (const part of parts()) {
    if (isFresh) restoreDraft(part);
    if (isChanged(part) || recall(part.dataset.draft)?.over !== part.dataset.sent) saveDraft(part);
    showState(part);
    if (isChanged(part) && part.querySelector(".box input")) showReading(part);
  }
  showUnsent();
}

document.addEventListener("input", ({ target }) => {
  const part = target.closest(".part[data-label]");
  if (part) noteChange(part);
});

document.addEventListener("click", ({ target }) => {
  const part = target.closest(".part[data-label]");
  if (part && target.dataset.tick) toggle(part, target.dataset.tick);
  if (part && "retype" in target.dataset) {
    retype(part, target.dataset.retype);
    target.closest(".aside")?.remove();
    part.querySelector(".box > :first-child, :checked")?.focus();
  }
});

// Enter moves on, and stops short of the buttons, so that it never spends an attempt.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("#answers input")) return;
  event.preventDefault();
  const stops = [...form().querySelectorAll(".box input, .box textarea, fieldset label:first-of-type input, .send")];
  stops.find((stop) => event.target.compareDocumentPosition(stop) & Node.DOCUMENT_POSITION_FOLLOWING)?.focus();
});
