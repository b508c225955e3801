// Starts Python, hands the pointer to game.py, and draws what comes back.
import { loadPyodide } from "./pyodide/pyodide.mjs";

const canvas = document.querySelector("canvas");
const pen = canvas.getContext("2d");
const status = document.querySelector("#status");
addEventListener("error", (event) => (status.textContent = event.message));

const python = await loadPyodide();
python.unpackArchive(await (await fetch("gridstar.whl")).arrayBuffer(), "wheel");
python.FS.writeFile("game.py", await (await fetch("game.py")).text());
const game = python.pyimport("game");
const { COLUMNS, ROWS, TILE, MOVERS, RADIUS, advance } = game;
canvas.width = COLUMNS * TILE;
canvas.height = ROWS * TILE;

// Python keeps an array until JavaScript lets go of it.
function copied(array) {
  const numbers = array.toJs();
  array.destroy();
  return numbers;
}

let walls = copied(game.walls());
let last;

function follow(event) {
  const scale = canvas.width / canvas.clientWidth;
  const here = [event.offsetX * scale, event.offsetY * scale];
  if (event.buttons) {
    game.paint(...(event.type === "pointerdown" ? here : (last ?? here)), ...here, event.buttons & 2 ? "." : "#");
    walls = copied(game.walls());
  } else {
    game.point_at(...here);
  }
  last = here;
}
canvas.onpointerdown = canvas.onpointermove = follow;
canvas.onpointerleave = () => (last = undefined);
canvas.oncontextmenu = (event) => event.preventDefault();

const dot = new OffscreenCanvas(2 * RADIUS, 2 * RADIUS);
const dotPen = dot.getContext("2d");
dotPen.fillStyle = "#ffb454";
dotPen.arc(RADIUS, RADIUS, RADIUS, 0, 2 * Math.PI);
dotPen.fill();

function draw(movers) {
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = "#66748c";
  for (let i = 0; i < walls.length; i += 2) pen.fillRect(walls[i] * TILE, walls[i + 1] * TILE, TILE, TILE);
  // With no graphics card, drawing between pixels takes twice as long.
  const corners = movers.map((each) => Math.round(each - RADIUS));
  for (let i = 0; i < corners.length; i += 2) pen.drawImage(dot, corners[i], corners[i + 1]);
}

let before = performance.now();
let shownAt = before;
let times = [];

function frame(now) {
  const began = performance.now();
  draw(copied(advance(Math.min(Math.max(now - before, 0) / 1000, 0.05))));
  before = now;
  times.push(performance.now() - began);
  if (now - shownAt >= 1000) {
    const mean = times.reduce((sum, each) => sum + each) / times.length;
    const rate = Math.round((1000 * times.length) / (now - shownAt));
    status.textContent = `${MOVERS} movers at ${rate} frames a second. A frame takes ${mean.toFixed(1)} ms, and the longest took ${Math.max(...times).toFixed(1)} ms.`;
    [times, shownAt] = [[], now];
  }
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
