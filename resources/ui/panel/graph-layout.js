// Places the graph: each task is an island of its pages and keywords, and related islands lie close.
// Nothing is random, so the same memory always gives the same map.

const NODE_SPACING = 30;
const ISLAND_GAP = 22;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const SETTLING_STEPS = 60;

/** Turn Python's picture into islands, nodes and edges with positions. `aspect` is height over width. */
export function layOut(picture, aspect) {
  const islands = new Map(picture.tasks.map((task) => [task.id, { kind: "task", task: task.id, label: task.label, active: task.active }]));
  islands.set(null, { kind: "task", task: null, label: picture.tasks.length ? "Other pages" : "Your pages" });
  const pages = picture.pages.map(({ page, task, keywords }) => ({
    kind: "page", key: page.url, label: page.title || page.url, task, page, keywords,
    radius: 4 + Math.min(3, Math.log2(page.visit_count)), neighbours: [],
  }));
  const keywords = picture.keywords.map(({ label, task, pages: users }) => ({
    kind: "keyword", key: `keyword ${label}`, label, task, pages: users.map((at) => pages[at]), radius: 3.5, neighbours: [],
  }));
  const edges = [
    ...picture.similar.map(([a, b]) => ({ a: pages[a], b: pages[b], kind: "similar" })),
    ...picture.followed.map(([a, b]) => ({ a: pages[a], b: pages[b], kind: "followed" })),
    ...keywords.flatMap((a) => a.pages.map((b) => ({ a, b, kind: "keyword" }))),
  ];
  for (const { a, b } of edges) {
    a.neighbours.push(b);
    b.neighbours.push(a);
  }
  const nodes = [...keywords, ...pages.toReversed()];
  for (const island of islands.values()) {
    island.key = `task ${island.task}`;
    island.nodes = nodes.filter((node) => node.task === island.task);
    island.pages = pages.filter((node) => node.task === island.task);
    for (const node of island.nodes) node.island = island;
    arrange(island);
  }
  const shown = [...islands.values()].filter((island) => island.pages.length);
  pack(shown, aspect);
  return { islands: shown, nodes, pages, edges };
}

/** Start from a sunflower spiral, then let edges pull and neighbours push. */
function arrange(island) {
  const { nodes } = island;
  const reach = NODE_SPACING * 0.58 * Math.sqrt(nodes.length);
  island.radius = reach + 14;
  nodes.forEach((node, at) => {
    const distance = reach * Math.sqrt((at + 0.5) / nodes.length);
    node.x = distance * Math.cos(at * GOLDEN_ANGLE);
    node.y = distance * Math.sin(at * GOLDEN_ANGLE);
  });
  const near = nodes.map((node) => node.neighbours.filter((other) => other.task === node.task));
  for (let step = 0; step < SETTLING_STEPS; step++) {
    const pull = 0.25 * Math.max(0, 1 - (1.4 * step) / SETTLING_STEPS);
    nodes.forEach((node, at) => {
      for (const other of near[at]) {
        node.x += ((other.x - node.x) * pull) / near[at].length;
        node.y += ((other.y - node.y) * pull) / near[at].length;
      }
      for (let next = at + 1; next < nodes.length; next++) separate(node, nodes[next]);
      const overshoot = Math.max(1, Math.hypot(node.x, node.y) / reach);
      node.x /= overshoot;
      node.y /= overshoot;
    });
  }
}

function separate(a, b) {
  const dx = b.x - a.x || 0.01;
  const dy = b.y - a.y;
  if (Math.abs(dx) >= NODE_SPACING || Math.abs(dy) >= NODE_SPACING) return;
  const push = Math.max(0, NODE_SPACING / Math.hypot(dx, dy) - 1) / 2;
  a.x -= dx * push;
  a.y -= dy * push;
  b.x += dx * push;
  b.y += dy * push;
}

/** The largest first, each at the free spot nearest to the middle and to the islands it has edges with. */
function pack(islands, aspect) {
  islands.sort((a, b) => (a.task === null) - (b.task === null) || b.radius - a.radius || a.task - b.task);
  const placed = [];
  for (const island of islands) {
    const ties = island.nodes.flatMap((node) => node.neighbours.map((other) => other.island)).filter((other) => other.task !== null && placed.includes(other));
    const cost = ({ x, y }) => Math.hypot(x * aspect, y) + ties.reduce((sum, other) => sum + Math.hypot(x - other.x, y - other.y), 0) / (2 * ties.length + 4);
    const isFree = ({ x, y }) => placed.every((other) => Math.hypot(x - other.x, y - other.y) > island.radius + other.radius + ISLAND_GAP - 1);
    const spots = placed.flatMap((other) => spotsAround(other, island.radius + ISLAND_GAP)).map((spot) => ({ ...spot, cost: cost(spot) }));
    const { x, y } = spots.sort((a, b) => a.cost - b.cost).find(isFree) ?? { x: 0, y: 0 };
    Object.assign(island, { x, y });
    for (const node of island.nodes) {
      node.x += x;
      node.y += y;
    }
    placed.push(island);
  }
}

function spotsAround(island, clearance) {
  return Array.from({ length: 24 }, (_, step) => ({
    x: island.x + (island.radius + clearance) * Math.cos((step * Math.PI) / 12),
    y: island.y + (island.radius + clearance) * Math.sin((step * Math.PI) / 12),
  }));
}
