// Draws the map. Labels keep their size at any zoom, and one is left out rather than laid over another.

import { TASK_COLOURS, taskColour } from "./context-parts.js";

// The zoom at which each kind of detail starts to show.
const CLOSE_FROM = 0.9;
const TITLES_FROM = 1.7;
// These get their labels first; then the largest do.
const LATEST_TASKS = 8;

/** The theme's colours, resolved, since a canvas cannot read CSS variables. */
export function readPalette(canvas) {
  const tasks = Array.from({ length: TASK_COLOURS + 1 }, (_, id) => taskColour(id));
  const palette = { font: getComputedStyle(canvas).fontFamily };
  for (const name of ["--surface", "--text", "--muted", ...tasks]) {
    canvas.style.color = `var(${name})`;
    palette[name] = getComputedStyle(canvas).color;
    canvas.style.color = `color-mix(in srgb, var(${name}) 60%, var(--text))`;
    palette[`${name} text`] = getComputedStyle(canvas).color;
  }
  return palette;
}

/** From afar an island wears its label across its middle. Close up, its keywords and edges show. */
export function isClose(camera) {
  return camera.scale >= CLOSE_FROM;
}

export function screenRadius(node, camera) {
  return Math.max(1.6, node.radius * Math.min(1.35, camera.scale ** 0.6));
}

/**
 * `lit` is the set of nodes to stand out, or null for all; `focus` lists the selected and the hovered.
 * Returns the labels drawn, as boxes with their `owner`.
 */
export function paint(pen, { map, camera, palette, lit, focus }) {
  const colour = (item) => palette[taskColour(item.task)];
  const isLit = (item) => !lit || lit.has(item) || (item.kind === "task" && item.pages.some((node) => lit.has(node)));
  const isShown = (node) => node.kind === "page" || isClose(camera) || lit?.has(node);
  pen.clearRect(0, 0, camera.width, camera.height);

  for (const island of map.islands) {
    const strength = isLit(island) ? 1 : 0.4;
    const outlined = island.active || focus.includes(island);
    circle(pen, camera.toScreen(island), island.radius * camera.scale);
    pen.fillStyle = pen.strokeStyle = colour(island);
    pen.globalAlpha = 0.1 * strength;
    pen.fill();
    pen.globalAlpha = (outlined ? 0.9 : 0.22) * strength;
    pen.lineWidth = outlined ? 1.5 : 1;
    pen.stroke();
  }

  pen.lineWidth = 1;
  for (const { a, b, kind } of map.edges) {
    const focused = focus.includes(a) || focus.includes(b);
    if (!focused && (!isClose(camera) || !isLit(a) || !isLit(b))) continue;
    const [from, to] = [a, b].map((node) => camera.toScreen(node));
    const crowding = Math.min(1, 5 / Math.sqrt(a.island.nodes.length));
    pen.globalAlpha = focused ? 0.75 : (a.task === b.task && kind !== "keyword" ? 0.32 : 0.13) * crowding;
    pen.strokeStyle = a.task === b.task ? colour(a) : palette["--muted"];
    pen.setLineDash(kind === "followed" ? [4, 3] : []);
    pen.beginPath();
    pen.moveTo(from.x, from.y);
    pen.lineTo(to.x, to.y);
    pen.stroke();
  }
  pen.setLineDash([]);

  const visible = map.nodes.filter((node) => isShown(node) && onScreen(camera.toScreen(node), camera));
  for (const node of visible) {
    const [centre, radius] = [camera.toScreen(node), screenRadius(node, camera)];
    pen.globalAlpha = !isLit(node) ? 0.18 : lit || isClose(camera) ? 1 : 0.45;
    pen.strokeStyle = colour(node);
    pen.fillStyle = node.kind === "page" ? colour(node) : palette["--surface"];
    pen.lineWidth = 1.5;
    circle(pen, centre, radius);
    pen.fill();
    if (node.kind === "keyword") pen.stroke();
    if (focus.includes(node)) {
      circle(pen, centre, radius + 3.5);
      pen.stroke();
    }
  }

  pen.globalAlpha = 1;
  const labels = new Labels(pen, camera, palette);
  for (const item of focus) labels.add(item, true);
  const islands = map.islands.filter(isLit).sort((a, b) => Math.min(a.recency, LATEST_TASKS) - Math.min(b.recency, LATEST_TASKS) || b.radius - a.radius);
  for (const island of islands) labels.add(island);
  labels.avoid(visible.filter(isLit));
  const few = visible.filter(isLit).length <= 40;
  for (const node of visible.filter(isLit)) {
    if (node.kind === "keyword" || camera.scale >= TITLES_FROM || (few && isClose(camera))) labels.add(node);
  }
  return labels.boxes.filter((box) => box.isLabel);
}

class Labels {
  boxes = [];

  constructor(pen, camera, palette) {
    Object.assign(this, { pen, camera, palette });
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineWidth: 3.5, strokeStyle: palette["--surface"] });
  }

  /** Keep the labels that follow off these nodes. */
  avoid(nodes) {
    if (!isClose(this.camera)) return;
    for (const node of nodes) {
      const [{ x, y }, radius] = [this.camera.toScreen(node), screenRadius(node, this.camera)];
      this.boxes.push({ x, y, width: 2 * radius - 6, height: 2 * radius - 4 });
    }
  }

  add(owner, prominent = false) {
    if (this.boxes.some((box) => box.owner === owner)) return;
    const { pen, camera, palette } = this;
    const isTask = owner.kind === "task";
    const radius = isTask ? owner.radius * camera.scale : screenRadius(owner, camera);
    const size = isTask && radius >= 30 ? 12 : 11;
    const centre = camera.toScreen(owner);
    if (!onScreen(centre, camera, isClose(camera) ? radius / 2 : 0)) return;
    pen.font = `${isTask ? 600 : owner.kind !== "page" || prominent ? 500 : 400} ${size}px ${palette.font}`;
    const room = prominent && !isTask ? 200 : isTask ? Math.max(84, radius * 2) : 44 * Math.max(2.4, camera.scale);
    const lines = wrap(pen, owner.label, Math.min(room, 220));
    const [width, height] = [Math.max(...lines.map((line) => pen.measureText(line).width)), lines.length * (size + 2)];
    const [aside, above] = [radius + width / 2 + 5, radius + height / 2 + 3];
    let offsets = [[0, above], [0, -above], [aside, 0], [-aside, 0]];
    if (isTask) offsets = isClose(camera) ? [[0, -above], [0, above]] : [[0, 0]];
    const box = offsets
      .map(([dx, dy]) => ({ owner, isLabel: true, width, height, x: clamp(centre.x + dx, width / 2 + 4, camera.width), y: isTask ? clamp(centre.y + dy, height / 2 + 4, camera.height) : centre.y + dy }))
      .find((spot) => onScreen(spot, camera, -height / 2) && !this.boxes.some((other) => overlap(spot, other, isTask && !isClose(camera) ? 10 : 2)));
    if (!box) return;
    this.boxes.push(box);
    pen.fillStyle = palette[isTask ? `${taskColour(owner.task)} text` : owner.kind === "page" && !prominent ? "--muted" : "--text"];
    lines.forEach((line, at) => {
      const y = box.y + (at - (lines.length - 1) / 2) * (size + 2);
      pen.strokeText(line, box.x, y);
      pen.fillText(line, box.x, y);
    });
  }
}

/** At most two lines, the last one cut if need be. */
function wrap(pen, text, room) {
  const words = text.slice(0, 100).split(" ");
  let taken = 1;
  while (taken < words.length && pen.measureText(words.slice(0, taken + 1).join(" ")).width <= room) taken++;
  return [words.slice(0, taken), words.slice(taken)].filter((line) => line.length).map((line) => cut(pen, line.join(" "), room * 1.1));
}

function cut(pen, line, room) {
  const { width } = pen.measureText(line);
  const letters = [...line];
  return width <= room ? line : `${letters.slice(0, Math.floor((letters.length * room) / width) - 2).join("").trimEnd()}…`;
}

function circle(pen, { x, y }, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

function clamp(value, margin, extent) {
  return Math.min(extent - margin, Math.max(margin, value));
}

function onScreen({ x, y }, camera, margin = 0) {
  return x > -margin && y > -margin && x < camera.width + margin && y < camera.height + margin;
}

function overlap(a, b, gap) {
  return Math.abs(a.x - b.x) < (a.width + b.width) / 2 + gap + 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2 + gap;
}
