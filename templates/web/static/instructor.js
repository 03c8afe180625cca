// The instructor's pages: keys, keeping what was typed, and parts that keep themselves up to date.
const REFRESH_MS = 15000;
const POLL_MS = 400;
const SECOND_CLICK_MS = 1500;
const READING_MS = 700;
const TYPED_IN = "input:not([type=checkbox]), textarea, select";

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
  } else if (key === "Enter" ? target === document.body : !target.matches(TYPED_IN) && /^[a-z1-9]$/i.test(key)) {
    const control = document.querySelector(`[data-key="${key.toLowerCase()}"]`);
    if (control) {
      event.preventDefault();
      control.matches(TYPED_IN) ? control.focus() : control.click();
    }
  }
});

for (const button of document.querySelectorAll("[data-comment]")) {
  button.addEventListener("click", () => {
    button.form.elements.comment.value = button.dataset.comment;
    button.blur(); // so that Enter saves
  });
}

// A small form that is refused comes back empty, so what was typed in it is put back.
const typedIn = (form) => [...form.elements].filter(({ type }) => !["hidden", "file", "submit", "button", "fieldset"].includes(type));
document.addEventListener("submit", ({ target }) => {
  // Only what was changed, or it would go over another tab's edit.
  const isChanged = (field) => field.matches("select") || field.value !== field.defaultValue || field.checked !== field.defaultChecked;
  const fields = typedIn(target).map((field) => (isChanged(field) ? { value: field.value, checked: field.checked } : {}));
  sessionStorage.setItem("form", JSON.stringify({ index: [...document.forms].indexOf(target), action: target.action, fields }));
});
const last = document.querySelector(".notice.bad[role=alert]:not([data-refused])") && JSON.parse(sessionStorage.getItem("form"));
const refused = last && document.forms[last.index];
if (refused && refused.action === last.action && !refused.matches("[data-guarded]") && typedIn(refused).length === last.fields.length) {
  typedIn(refused).forEach((element, index) => Object.assign(element, last.fields[index]));
  refused.closest("details")?.setAttribute("open", "");
}
const atFault = document.querySelector("[aria-invalid=true]");
atFault?.closest("details")?.setAttribute("open", "");
atFault?.focus();

// A second click on a form that is on its way does nothing.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (Date.now() - (form.dataset.sent ?? 0) < SECOND_CLICK_MS) event.preventDefault();
  else form.dataset.sent = Date.now();
});

// The second half of a double press would land on the next answer, before anyone could have read it.
document.querySelector("[data-one-by-one]")?.addEventListener("submit", (event) => {
  if (Date.now() - sessionStorage.getItem("decided") < READING_MS) event.preventDefault();
  else sessionStorage.setItem("decided", Date.now());
});

// A long form warns before its changes are left behind.
for (const form of document.querySelectorAll("[data-guarded]")) {
  let isUnsaved = Boolean(form.querySelector("[data-refused], .attention"));
  form.addEventListener("input", () => { isUnsaved = true; });
  form.addEventListener("submit", () => { isUnsaved = false; });
  addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
}

// Keyed-in answers are kept in this browser until a page says that they are saved, in case the server has stopped.
const keying = document.querySelector("[data-draft]");
if (document.querySelector("[data-saved]")) localStorage.removeItem(sessionStorage.getItem("draft-sent"));
sessionStorage.removeItem("draft-sent");
if (keying) {
  const { draft } = keying.dataset;
  const kept = document.querySelector("[data-refused]") ? {} : JSON.parse(localStorage.getItem(draft)) ?? {};
  const restored = typedIn(keying).filter((box) => kept[box.name]?.over === box.defaultValue);
  for (const box of restored) box.value = kept[box.name].typed;
  if (restored.length) {
    keying.before(Object.assign(document.createElement("p"), { className: "notice warning", textContent: "What you typed earlier is back. It is not saved yet." }));
  }
  keying.addEventListener("input", () => {
    const changed = typedIn(keying).filter((box) => box.value !== box.defaultValue);
    localStorage.setItem(draft, JSON.stringify(Object.fromEntries(changed.map((box) => [box.name, { typed: box.value, over: box.defaultValue }]))));
  });
  keying.addEventListener("submit", () => sessionStorage.setItem("draft-sent", draft));
  keying.querySelector("[data-drops-draft]").addEventListener("click", () => localStorage.removeItem(draft));
}

const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
for (const input of document.querySelectorAll("[data-own-zone]")) input.value ||= ownZone;

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submits]")) target.form.requestSubmit();
  if (target.dataset.picks) target.form.querySelector(`[type=radio][value=${target.dataset.picks}]`).checked = true;
  const zone = target.type === "datetime-local" && document.querySelector("[data-zone-for-due] input");
  if (zone) zone.value ||= ownZone;
});

// The bank: finding cards, and counting those that are ticked.
document.querySelector("[data-filters]")?.addEventListener("input", ({ target }) => {
  const words = target.value.toLowerCase().split(/\s+/);
  for (const card of document.querySelectorAll("[data-words]")) {
    card.hidden = !card.querySelector(":checked") && !words.every((word) => card.dataset.words.includes(word));
  }
});
for (const counter of document.querySelectorAll("[data-counts-ticks]")) {
  const count = () => { counter.textContent = `${document.querySelectorAll("[name=problems]:checked").length} ticked`; };
  document.addEventListener("change", count);
  count();
}

const parsed = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");

// A slow part of a page comes after the rest.
for (const place of document.querySelectorAll("[data-loads]")) {
  fetch(place.dataset.loads).then(parsed).then((fresh) => place.replaceChildren(fresh.querySelector("[data-loaded], .notice.bad")));
}

async function poll(place) {
  const response = await fetch(place.dataset.polls).catch(() => null);
  if (response?.status === 204 || response?.redirected) return location.reload();
  const fresh = response?.ok && await parsed(response);
  for (const part of fresh ? [...place.children] : []) {
    const html = fresh.getElementById(part.id).innerHTML;
    if (html !== part.innerHTML) part.innerHTML = html;
  }
  setTimeout(poll, POLL_MS, place);
}
document.querySelectorAll("[data-polls]").forEach(poll);

async function refresh() {
  if (!document.hidden) {
    const response = await fetch(location.href).catch(() => null);
    const fresh = response?.ok && await parsed(response);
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
    // There is ink here that could not be read, so Enter alone must not make it a blank.
    if (!box.value.trim() && !box.defaultValue && !form.dataset.warned) {
      form.dataset.warned = form.querySelector("[role=alert]").textContent = "Type what they wrote or chose. If it is really empty, press Enter again.";
      return;
    }
    confirming[index + 1]?.querySelector(".typed").focus();
    confirming[index + 1]?.scrollIntoView({ block: "nearest" });
    const body = new URLSearchParams([...new FormData(form), ["quietly", ""]]);
    const response = await fetch(form.action, { method: "POST", body }).catch(() => null);
    form.classList.toggle("done", Boolean(response?.ok));
    form.querySelector("[role=alert]").textContent = response?.ok ? "" : "Not saved. Check the connection, and press Enter here again.";
    if (!response?.ok) return box.focus();
    // A reload would wipe whatever has been typed in the page's other forms.
    const isTypedIn = [...document.querySelectorAll("form:not(.confirming) input:not([type=hidden])")].some((input) => input.value !== input.defaultValue && input.type !== "checkbox");
    if (!isTypedIn && confirming.every((other) => other.classList.contains("done"))) location.reload();
  });
});

// What is typed under an empty box outlasts the page's other forms, which load it again.
for (const box of document.querySelectorAll(".empties input")) {
  const name = `${location.pathname} ${box.name}`;
  box.value ||= sessionStorage.getItem(name) ?? "";
  box.addEventListener("input", () => sessionStorage.setItem(name, box.value));
}

// A copier's file may take minutes to send, so its form shows how far it has got.
for (const form of document.querySelectorAll("[data-most-bytes]")) {
  const [bar, button, fault] = ["progress", "button", "[role=alert]"].map((selector) => form.querySelector(selector));
  const show = (isSending, why = "") => {
    [bar.hidden, button.disabled, fault.textContent] = [!isSending, isSending, why];
  };
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const bytes = [...form.querySelector("[type=file]").files].reduce((sum, file) => sum + file.size, 0);
    if (bytes > form.dataset.mostBytes) return show(false, "That is too much at once. Send fewer files at a time, or scan at 200 dpi.");
    const request = new XMLHttpRequest();
    request.upload.onprogress = ({ loaded, total }) => Object.assign(bar, { max: total, value: loaded });
    request.onerror = () => show(false, "Nothing was sent. Check the connection, and try again.");
    request.onload = () => (request.response?.next ? location.assign(request.response.next) : show(false, "Nothing was read. Reload the page, and try again."));
    request.open("POST", form.action);
    request.responseType = "json";
    request.setRequestHeader("Accept", "application/json");
    request.send(new FormData(form));
    show(true);
  });
}
