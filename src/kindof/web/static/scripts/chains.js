// A term's chains, drawn like a transit map: a row per ancestor, the root on top, a track per link.

import { h, link, svg, word } from "kindof/dom";
import { phrase } from "kindof/i18n";

const ROW = 34;
const LANE = 18;
const MAX_WIDTH = 110;

/** The term first, then every node before its parents. A link that closes a cycle is set apart. */
function order(ancestors) {
  const known = new Map(ancestors.map((node) => [node.id, node]));
  const finished = new Map();
  const seen = new Set();
  (function visit(node) {
    seen.add(node.id);
    const above = node.parents.map((id) => known.get(id)).filter(Boolean);
    for (const parent of above) if (!seen.has(parent.id)) visit(parent);
    const parents = above.filter(({ id }) => finished.has(id)).map(({ id }) => id);
    const loop = above.find(({ id }) => !finished.has(id));
    finished.set(node.id, { ...node, parents, loop, cut: above.length < node.parents.length });
  })(ancestors[0]);
  return [...finished.values()].reverse();
}

/** Give each row a lane, and each link a lane of its own between its two rows. */
function route(rows) {
  const tracks = [];
  const lanes = [];
  rows.forEach((row, index) => {
    const arriving = lanes.filter((track) => track?.parent === row.id);
    row.lane = arriving[0]?.lane ?? 0;
    for (const track of arriving) {
      track.to = index;
      lanes[track.lane] = null;
    }
    for (const parent of row.parents) {
      const lane = lanes[row.lane] ? [...lanes, null].findIndex((track) => !track) : row.lane;
      tracks.push((lanes[lane] = { parent, lane, from: index }));
    }
  });
  return { tracks, width: Math.max(lanes.length, 1) };
}

export function chainDiagram(ancestors) {
  const rows = order(ancestors);
  const { tracks, width } = route(rows);
  const gap = Math.min(LANE, MAX_WIDTH / width);
  const x = (lane) => 8 + lane * gap;
  const y = (index) => (rows.length - index - 0.5) * ROW;
  const path = ({ lane, from, to }) => {
    const [start, middle, end] = [rows[from].lane, lane, rows[to].lane].map(x);
    const [low, high] = [y(from), y(to)];
    return svg("path", {
      d: `M${start} ${low}Q${middle} ${low} ${middle} ${low - ROW / 2}
          V${high + ROW / 2}Q${middle} ${high} ${end} ${high}`,
    });
  };
  const stop = (row, index) =>
    svg(index ? "circle" : "circle.here", { cx: x(row.lane), cy: y(index), r: index ? 4 : 5.5 });
  function label(row, index) {
    const item = h(
      "li",
      index ? link(row) : h("strong", word(row.label)),
      row.loop && h("span.loop", phrase("term.loop", { term: word(row.loop.label) })),
      row.cut && h("span.muted", " …"),
    );
    item.style.marginLeft = `${row.lane * gap}px`;
    return item;
  }
  const size = { width: x(width - 1) + 8, height: rows.length * ROW, "aria-hidden": "true" };
  return h("div.chains", svg("svg", size, tracks.map(path), rows.map(stop)), h("ol", rows.map(label).reverse()));
}
