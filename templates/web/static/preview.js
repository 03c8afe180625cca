// The live preview beside a form. The server says what the form would make, and what is wrong with it.
(() => {
  const PAUSE_MS = 250;  // of typing, before the preview is asked for
  const form = document.querySelector("[data-preview]");
  const [result, faults, checked] = ["preview-result", "preview-faults", "check-result"].map((name) => document.querySelector(`[data-${name}]`));
  let timer;
  let latest = 0;

  async function ask(address) {
    const body = new FormData(form);
    body.delete("upload");
    const response = await fetch(address, { method: "POST", body }).catch(() => null);
    return response?.ok ? response.json() : { html: "", errors: {}, faults: ["The preview could not be fetched. Is grader still running?"] };
  }

  function showErrors(errors) {
    for (const field of form.querySelectorAll("[data-field]")) {
      const said = errors[field.dataset.field] ?? [];
      field.querySelector(".fault").textContent = said.join(" ");
      field.querySelector("input, select, textarea").setAttribute("aria-invalid", said.length > 0);
      if (said.length) field.closest("details")?.setAttribute("open", "");
    }
  }

  async function refresh(keepsErrors) {
    const turn = ++latest;
    const found = await ask(form.dataset.preview);
    if (turn !== latest) return;
    if (!keepsErrors) showErrors(found.errors);
    const said = [...found.faults, ...Object.values(found.errors).flat()];
    faults.textContent = said.join("\n");
    faults.hidden = !said.length;
    result.classList.toggle("stale", !found.html);
    result.inert = !found.html;
    if (found.html) result.innerHTML = found.html;
    if (!checked) return;
    const { html } = found.html ? await ask(form.dataset.check) : found;
    if (turn === latest) checked.innerHTML = html;
  }

  function showRelevantFields() {
    for (const part of form.querySelectorAll("[data-for]")) part.hidden = !part.dataset.for.split(" ").includes(form.elements.kind.value);
  }

  form.addEventListener("input", () => {
    showRelevantFields();
    clearTimeout(timer);
    timer = setTimeout(refresh, PAUSE_MS);
  });
  document.querySelector("[data-other-numbers]").addEventListener("click", () => {
    form.elements.seed.value = Number(form.elements.seed.value) + 1;
    refresh();
  });
  showRelevantFields();
  refresh(Boolean(form.querySelector("[data-refused]")));
})();
