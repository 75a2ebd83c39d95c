// Ways to arrange a network. Each gives a width and a height, and lists of
//   routers: [x, y, height]
//   nodes:   [x, y, x and y of the end of its line, node, router]
//   links:   [x and y of the start, of the control point and of the end, from, to]
'use strict';

const chunks = (numbers, size) =>
  Array.from({length: numbers.length / size}, (_, i) => numbers.slice(i * size, (i + 1) * size));

const floorPlan = data => ({width: data.width, height: data.height, routers: chunks(data.routers, 3),
                            nodes: chunks(data.nodes, 6), links: chunks(data.links, 8)});

// The network of `plan` with its routers at `places`. `bend` gives a link's control point, and `beside` a node's
// place from its router's, its rank among that router's nodes and their number.
function rearranged(plan, [width, height], places, bend, beside) {
  const links = plan.links.map(link => {
    const [from, to] = link.slice(6).map(router => places[router]);
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]) || 1;
    const right = ([x, y]) => [x + 2 * (from[1] - to[1]) / length, y + 2 * (to[0] - from[0]) / length];
    return [...[from, bend(from, to), to].flatMap(right), ...link.slice(6)];
  });
  const served = places.map(() => []);
  for (const [, , , , node, router] of plan.nodes) served[router].push(node);
  const nodes = served.flatMap((own, router) =>
    own.map((node, rank) => [...beside(places[router], rank, own.length), ...places[router], node, router]));
  return {width, height, links, nodes, routers: places.map((place, router) => [...place, plan.routers[router][2]])};
}

// A row for each distance from the nodes, as a tree is drawn.
function inLevels(plan) {
  const rows = [];
  const placed = new Set();
  for (let row = new Set(plan.nodes.map(node => node[5])); row.size > 0;) {
    rows.push([...row].sort((a, b) => a - b));
    for (const router of row) placed.add(router);
    row = new Set(plan.links.filter(link => placed.has(link[6]) && !placed.has(link[7])).map(link => link[7]));
  }
  const stack = Math.ceil(plan.nodes.length / rows[0].length / 2);
  const width = 52 * Math.max(...rows.map(row => row.length));
  const rise = Math.max(90, (0.8 * width - 24 * stack) / Math.max(rows.length - 1, 1) - 30);
  const base = 40 + rise * (rows.length - 1);
  const places = plan.routers.map(() => [20, 40]);
  rows.forEach((row, level) =>
    row.forEach((router, i) => places[router] = [20 + (i + 0.5) * width / row.length, base - level * rise]));
  return rearranged(plan, [width + 40, base + 50 + 24 * stack], places,
                    (from, to) => [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2 - (from[1] === to[1] ? 40 : 0)],
                    ([x, y], rank) => [x + (rank % 2 ? 12 : -12), y + 38 + 24 * Math.floor(rank / 2)]);
}

// With a gap after each `group` routers. Short links keep to the rim.
function inCircle(plan, group) {
  const slotOf = router => router + (group > 1 ? Math.floor(router / group) : 0);
  const slots = slotOf(plan.routers.length);
  const radius = Math.max(160, 36 * slots / (2 * Math.PI));
  const middle = radius + 40 + 22 * Math.ceil(plan.nodes.length / plan.routers.length);
  const scaled = (place, factor) => place.map(part => middle + factor * (part - middle));
  const places = plan.routers.map((_, router) =>
    [Math.sin, angle => -Math.cos(angle)].map(wave => middle + radius * wave(2 * Math.PI * slotOf(router) / slots)));
  const bend = (from, to) => scaled([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2],
                                    1 - Math.min(0.9 * Math.hypot(to[0] - from[0], to[1] - from[1]) / radius, 0.6));
  return rearranged(plan, [2 * middle, 2 * middle], places, bend,
                    (place, rank) => scaled(place, 1 + (32 + 22 * rank) / radius));
}

// Those that suit the network, by name, with the clearest first.
function layoutsOf(data) {
  const plan = floorPlan(data);
  const own = {'Floor plan': plan};
  if (data.isStaged) return {Stages: plan};
  if (plan.routers.length > 1024 || plan.routers.length < 3) return own;
  if (new Set(plan.nodes.map(node => node[5])).size < plan.routers.length) return {Levels: inLevels(plan), ...own};
  const circle = {Circle: inCircle(plan, data.group)};
  return data.group > 0 ? {...circle, ...own} : {...own, ...circle};
}
