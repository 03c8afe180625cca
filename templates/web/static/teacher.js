// The instructor's pages: keys for reviewing and keying in, and progress that keeps itself up to date.
const REFRESH_MS = 15000;

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (key === "Enter" && target.matches(".keying input")) {
    const boxes = [...target.form.querySelectorAll("input:not([type=hidden], [type=checkbox])")];
    const next = boxes[boxes.indexOf(target) + 1];
    if (next) {
      event.preventDefault();
      next.focus();
      next.select();
    }
  } else if (key === "Enter" && target.matches("[data-no-enter]")) {
    event.preventDefault();
    target.blur();
  } else if (!target.matches("input, textarea, select") && /^[a-z]$/i.test(key)) {
    const control = document.querySelector(`[data-key="${key.toLowerCase()}"]`);
    if (control) {
      event.preventDefault();
      control.matches("input") ? control.focus() : control.click();
    }
  }
});

// A refused form comes back empty, so what was typed in it is put back.
document.addEventListener("submit", ({ target }) => {
  const fields = [...target.elements].map(({ value, checked }) => ({ value, checked }));
  sessionStorage.setItem("form", JSON.stringify({ index: [...document.forms].indexOf(target), action: target.action, fields }));
});
const last = document.querySelector(".notice.bad") && JSON.parse(sessionStorage.getItem("form"));
const refused = last && document.forms[last.index];
if (refused?.action === last?.action && refused?.elements.length === last?.fields?.length && refused) {
  [...refused.elements].forEach((element, index) => {
    if (!["hidden", "file", "submit", "fieldset"].includes(element.type)) Object.assign(element, last.fields[index]);
  });
  refused.closest("details")?.setAttribute("open", "");
}

// Ticking a problem of one's own sets the lesson aside, and the other way round.
document.addEventListener("change", ({ target }) => {
  const other = { lesson: "problems", problems: "lesson" }[target.name];
  if (other) document.getElementsByName(other).forEach((input) => { input.checked = false; });
});

for (const input of document.querySelectorAll("[data-own-zone]")) input.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;

async function refresh() {
  if (!document.hidden) {
    const response = await fetch(location.pathname).catch(() => null);
    const fresh = response?.ok && new DOMParser().parseFromString(await response.text(), "text/html");
    for (const part of fresh ? document.querySelectorAll("[data-live]:not(:focus-within)") : []) {
      part.replaceWith(fresh.getElementById(part.id) ?? part);
    }
  }
  setTimeout(refresh, REFRESH_MS);
}
if (document.querySelector("[data-live]")) setTimeout(refresh, REFRESH_MS);

// Confirming a reading saves it at once and moves on, without waiting for the page to load again.
const confirming = [...document.querySelectorAll("form.confirming")];
confirming.forEach((form, index) => {
  const box = form.querySelector(".typed");
  box.addEventListener("focus", () => box.select());
  if (box.autofocus) box.select();
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    confirming[index + 1]?.querySelector(".typed").focus();
    confirming[index + 1]?.scrollIntoView({ block: "nearest" });
    const body = new URLSearchParams([...new FormData(form), ["quietly", ""]]);
    const response = await fetch(form.action, { method: "POST", body }).catch(() => null);
    if (!response?.ok) return form.submit();
    form.classList.add("done");
    if (confirming.every((other) => other.classList.contains("done"))) location.reload();
  });
});
