// A student's form: drafts, how each answer is read, and copying the data. The form works without any of it.
const form = document.querySelector("main form");
const { draft, read } = form.dataset;
const boxes = [...form.querySelectorAll(".box input:not([readonly])")];
const timers = new Map();

// Each answer has a draft of its own, so that two tabs cannot overwrite each other's. A draft remembers the
// answer that had been sent when it was typed, and gives way once another has been.
const sent = Object.fromEntries(new FormData(form));
const isRefused = Boolean(document.querySelector(".notice.bad"));  // then the boxes hold what was not sent

function saveDraft(name) {
  try {
    if (draft) localStorage.setItem(`${draft}-${name}`, JSON.stringify([form.elements[name].value, isRefused ? "refused" : sent[name] ?? ""]));
  } catch { /* storage is switched off or full */ }
}

function restoreDraft() {
  for (const name of new Set([...form.elements].map((element) => element.name))) {
    try {
      const [value, over] = JSON.parse(localStorage.getItem(`${draft}-${name}`));
      if (/^\d/.test(name) && (over === (sent[name] ?? "") || over === "refused")) form.elements[name].value = value;
    } catch { /* there is no usable draft */ }
  }
}

async function showReading(box) {
  const typed = box.value;
  const response = await fetch(read, { method: "POST", body: new URLSearchParams({ part: box.name, typed }) }).catch(() => null);
  const reading = response?.ok ? await response.json() : { text: "", is_clear: true, alternatives: [] };
  if (box.value !== typed) return;
  const echo = document.getElementById(`echo-${box.name}`);
  echo.classList.toggle("unclear", !reading.is_clear);
  echo.replaceChildren(reading.text, ...reading.alternatives.flatMap((text) => {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "quiet", textContent: text });
    button.dataset.retype = "";
    return [" ", button];
  }));
}

function retype(box, text) {
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
  box.focus();
}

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

form.addEventListener("input", ({ target }) => {
  saveDraft(target.name);
  target.closest(".part")?.querySelector(".mark")?.remove();
  if (read && boxes.includes(target)) {
    clearTimeout(timers.get(target));
    timers.set(target, setTimeout(() => showReading(target), 250));
  }
});

form.addEventListener("click", ({ target }) => {
  const box = target.closest(".part")?.querySelector(".box input");
  if ("retype" in target.dataset) retype(box, target.textContent);
  if ("copy" in target.dataset) copyData(target);
  if (target.dataset.tick === "extrapolation") retype(box, `${box.value.replace(/,? *extrapolation$/, "")}, extrapolation`.replace(/^, /, ""));
  else if (target.dataset.tick) retype(box, target.dataset.tick);
});

// Enter moves on, so that it never spends an attempt by accident.
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input")) {
    event.preventDefault();
    const stops = [...form.querySelectorAll(".box input, .box textarea, fieldset label:first-of-type input, .send button")];
    stops.find((stop) => event.target.compareDocumentPosition(stop) & Node.DOCUMENT_POSITION_FOLLOWING)?.focus();
  }
});

if (draft) restoreDraft();
if (read) boxes.filter((box) => box.value && box.value !== box.defaultValue).forEach(showReading);
