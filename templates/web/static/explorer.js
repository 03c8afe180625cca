// The least-squares explorer. Both axes run from 0 to SIZE, so that a squared error is drawn as a square.
import { MOVES, pointerIn } from "./pointing.js";

const SIZE = 10;
const byId = (id) => document.getElementById(id);
const board = byId("board");
// The line runs through two handles, so it can be any that crosses the board, as the best line always does.
const ends = [{ x: 0, y: 5, end: "First" }, { x: SIZE, y: 5, end: "Second" }];
let points = [[1, 2.5], [2.5, 2], [4, 5], [5.5, 4.5], [7, 7.5], [9, 7]].map(([x, y]) => ({ x, y }));

const onBoard = (value, steps = 10) => Math.round(Math.min(SIZE, Math.max(0, value)) * steps) / steps;
const sum = (values) => values.reduce((total, value) => total + value, 0);
const error = (line, { x, y }) => y - (line.intercept + line.slope * x);
const shown = (value) => value.toFixed(2).replace(/^-(?=0\.00)/, "").replace("-", "−");

function shape(name, attributes) {
  const element = document.createElementNS(board.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

function leastSquares() {
  const [meanX, meanY] = ["x", "y"].map((axis) => sum(points.map((point) => point[axis])) / points.length);
  const spread = sum(points.map(({ x }) => (x - meanX) ** 2));
  if (spread < 1e-9) return null;
  const slope = sum(points.map(({ x, y }) => (x - meanX) * (y - meanY))) / spread;
  return { slope, intercept: meanY - slope * meanX };
}

function drawLine(name, line) {
  byId(name).setAttribute("y1", SIZE - line.intercept);
  byId(name).setAttribute("y2", SIZE - line.intercept - line.slope * SIZE);
  byId(`${name}-line`).textContent = `ŷ = ${shown(line.intercept)} ${line.slope < 0 ? "−" : "+"} ${shown(Math.abs(line.slope))}x`;
  byId(`${name}-sum`).textContent = `Sum of squared errors: ${shown(sum(points.map((point) => error(line, point) ** 2)))}`;
}

function draw() {
  const slope = (ends[1].y - ends[0].y) / (ends[1].x - ends[0].x);
  const own = { slope, intercept: ends[0].y - slope * ends[0].x };
  const best = leastSquares();
  drawLine("own", own);
  if (best) drawLine("best", best);
  else [byId("best-line").textContent, byId("best-sum").textContent] = ["None: every x is the same.", ""];
  byId("best").style.display = best && byId("show-best").checked ? "" : "none";
  byId("best-text").hidden = !byId("show-best").checked;
  byId("squares").replaceChildren(...(byId("show-squares").checked ? points : []).map((point) => {
    const miss = error(own, point);
    const side = Math.abs(miss);
    const left = miss * own.slope >= 0 ? point.x - side : point.x;  // on the side away from the line
    return shape("rect", { x: left, y: SIZE - Math.max(point.y, point.y - miss), width: side, height: side });
  }));
  [...points, ...ends].forEach((item, index) => {
    item.handle.setAttribute("transform", `translate(${item.x} ${SIZE - item.y})`);
    item.handle.setAttribute("aria-label", `${item.end ? `${item.end} handle of your line` : `Point ${index + 1}`}, at x ${item.x}, y ${item.y}`);
  });
}

function move(item, x, y) {
  const steps = item.end ? 100 : 10;
  const isUpright = item.end && ends.some((end) => end !== item && end.x === onBoard(x, steps));
  if (!isUpright) item.x = onBoard(x, steps);
  item.y = onBoard(y, steps);
  draw();
}

function addHandle(item) {
  const handle = (item.handle = shape("g", { tabindex: 0, role: "application", "aria-roledescription": "movable point" }));
  handle.append(
    shape("circle", { r: 0.6, fill: "transparent" }),  // large enough for a finger
    item.end ? shape("rect", { x: -0.24, y: -0.24, width: 0.48, height: 0.48, fill: "#b4500e" }) : shape("circle", { r: 0.2, fill: "#17375e" }),
  );
  handle.addEventListener("pointerdown", (event) => handle.setPointerCapture(event.pointerId));
  // Browsers ignore touch-action inside an SVG, and would scroll the page instead.
  handle.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  handle.addEventListener("pointermove", (event) => {
    if (!handle.hasPointerCapture(event.pointerId)) return;
    const { x, y } = pointerIn(board, event);
    move(item, x, SIZE - y);
  });
  handle.addEventListener("keydown", (event) => {
    if (!MOVES[event.key]) return;
    event.preventDefault();
    const [across, up] = MOVES[event.key].map((step) => step * (event.shiftKey ? 1 : item.end ? 0.05 : 0.1));
    move(item, item.x + across, item.y + up);
  });
  return handle;
}

function start() {
  byId("handles").replaceChildren(...[...points, ...ends].map(addHandle));
  draw();
}

byId("reset").addEventListener("click", () => {
  const slope = Math.random() * 1.4 - 0.7;
  points = points.map((_, index) => {
    const x = onBoard(0.8 + 1.5 * index + Math.random());
    return { x, y: onBoard(SIZE / 2 + slope * (x - SIZE / 2) + Math.random() * 3.5 - 1.75) };
  });
  start();
});
if (history.length > 1) {
  byId("back").hidden = false;
  byId("back").addEventListener("click", (event) => {
    event.preventDefault();
    history.back();
  });
}
for (const id of ["show-squares", "show-best"]) byId(id).addEventListener("change", draw);
start();
