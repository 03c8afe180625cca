// An empty grid that a student can plot on, by touch, mouse or keyboard. The points stay in this browser.
import { MOVES, pointerIn } from "../pointing.js";
import { axesOf } from "./axes.js";
import { recall, remember } from "./drafts.js";

const FINGER = 7;  // in the picture's units: a tap this near a row of the table means that row
const HELP = "Tap the grid to plot a point. With a keyboard, Enter adds one and the arrow keys move it. The plot is for your own use, and is not marked.";
const element = (name, properties) => Object.assign(document.createElement(name), properties);

export function startGrid(picture) {
  const [across, up] = axesOf(picture);
  const name = picture.closest("section").dataset.draft;
  const rows = [...picture.closest("section").querySelectorAll(".data tbody tr")]
    .map((row) => [...row.querySelectorAll("[data-value=x], [data-value=y]")].map((cell) => Number(cell.textContent.replace("−", "-"))));
  const points = recall(name) ?? [];
  const dots = picture.appendChild(document.createElementNS(picture.namespaceURI, "path"));
  const said = element("span", { className: "faint", ariaLive: "polite" });
  const undo = element("button", { type: "button", className: "quiet", textContent: "Remove the last point" });
  const tools = element("p", { className: "tools" });

  function draw() {
    dots.setAttribute("d", points.map(([x, y]) => `M${across.place(x)} ${up.place(y)}h.01`).join(""));
    said.textContent = points.length ? `Point ${points.length} is at (${points.at(-1).join(", ")}).` : HELP;
    undo.hidden = !points.length;
    remember(name, points.length ? points : null);
  }

  picture.addEventListener("click", (event) => {
    const { x, y } = pointerIn(picture, event);
    const distance = (row) => Math.hypot(across.place(row[0]) - x, up.place(row[1]) - y);
    const [nearest] = rows.filter((row) => distance(row) < FINGER).sort((a, b) => distance(a) - distance(b));
    points.push(nearest ?? [across.value(x), up.value(y)]);
    draw();
  });
  picture.addEventListener("keydown", (event) => {
    const [x, y] = points.at(-1) ?? [across.middle, up.middle];
    const move = MOVES[event.key]?.map((steps) => steps * (event.shiftKey ? 10 : 1));
    if (event.key === "Enter") points.push([x, y]);
    else if (move && points.length) points.splice(-1, 1, [across.moved(x, move[0]), up.moved(y, move[1])]);
    else if (["Backspace", "Delete"].includes(event.key)) points.pop();
    else return;
    event.preventDefault();
    draw();
  });
  undo.addEventListener("click", () => {
    points.pop();
    draw();
  });
  dots.classList.add("plotted");
  picture.setAttribute("tabindex", 0);
  picture.setAttribute("role", "application");
  tools.append(said, undo);
  picture.after(tools);
  draw();
}
