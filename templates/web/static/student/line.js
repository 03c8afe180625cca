// A line that a student drags on the plot. It only types into the answer's box, which works without it.
import { pointerIn } from "../pointing.js";
import { axesOf } from "./axes.js";

const STEPS = { ArrowUp: 1, ArrowDown: -1, PageUp: 10, PageDown: -10 };
const HELP = "Drag the two dots up or down to place your line. With a keyboard, choose one and use the arrow keys.";

function setAll(node, attributes) {
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
  return node;
}

export function startLine(picture) {
  const box = picture.closest("section").querySelector("[data-drawn]");
  if (!box) return;
  const [across, up] = axesOf(picture);
  const xs = picture.dataset.guides.split(" ").map(Number);
  const shape = (name, attributes) => picture.appendChild(setAll(document.createElementNS(picture.namespaceURI, name), attributes));
  const line = shape("path", { class: "drawn" });
  const handles = xs.map((x) => shape("circle", { class: "handle", r: 4.5, cx: across.place(x) }));

  function heights() {
    const typed = box.value.replaceAll("−", "-").match(/-?\d*\.?\d+/g)?.map(Number) ?? [];
    const [x1, y1, x2, y2] = typed;
    if (typed.length === 4 && x1 !== x2) return xs.map((x) => +(y1 + ((y2 - y1) * (x - x1)) / (x2 - x1)).toPrecision(10));
    return typed.length === 2 ? typed : [up.middle, up.middle];
  }

  function draw() {
    const ys = heights();
    line.setAttribute("d", `M${xs.map((x, end) => `${across.place(x)} ${up.place(ys[end])}`).join("L")}`);
    handles.forEach((handle, end) => setAll(handle, { cy: up.place(up.moved(ys[end], 0)), "aria-valuenow": ys[end] }));
  }

  function move(end, y) {
    box.value = heights().map((height, index) => `(${xs[index]}, ${index === end ? y : height})`).join(", ");
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function enable(handle, end) {
    setAll(handle, { tabindex: 0, role: "slider", "aria-orientation": "vertical", "aria-valuemin": up.low, "aria-valuemax": up.high });
    handle.setAttribute("aria-label", `Height of your line at ${xs[end]}`);
    handle.addEventListener("pointerdown", (event) => handle.setPointerCapture(event.pointerId));
    handle.addEventListener("pointermove", (event) => {
      if (handle.hasPointerCapture(event.pointerId)) move(end, up.value(pointerIn(picture, event).y));
    });
    handle.addEventListener("click", (event) => event.stopPropagation());  // or a grid would plot a point
    handle.addEventListener("keydown", (event) => {
      if (!(event.key in STEPS)) return;
      event.preventDefault();
      event.stopPropagation();
      move(end, up.moved(heights()[end], STEPS[event.key]));
    });
  }

  box.addEventListener("input", draw);
  draw();
  if (box.readOnly) return;
  handles.forEach(enable);
  picture.setAttribute("role", "application");
  picture.after(Object.assign(document.createElement("p"), { className: "faint", textContent: HELP }));
}
