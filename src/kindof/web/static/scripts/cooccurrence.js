// Figure 1 of the 2016 paper: an arrow from each noun to those that it predicts and that do not predict it.

import { config, h, svg, word } from "kindof/dom";
import { phrase } from "kindof/i18n";

const MAX_NOUNS = 14;
const [WIDTH, RADIUS, PITCH, MARGIN] = [440, 104, 30, 36];

/** The term on top, the noun with most arrows at the foot, and the others down both sides of an oval. */
function layout(term, ranked) {
  const [winner, ...others] = ranked;
  const rows = Math.ceil(others.length / 2);
  const half = ((rows + 2) * PITCH) / 2;
  const places = new Map([
    [term, { x: 0, y: -half, side: 0 }],
    [winner, { x: 0, y: half, side: 0 }],
  ]);
  others.forEach((noun, index) => {
    const side = index % 2 ? 1 : -1;
    const y = ((rows - 1) / 2 - (index >> 1)) * PITCH;
    places.set(noun, { x: side * RADIUS * Math.sqrt(1 - (y / half) ** 2), y, side });
  });
  return { places, half };
}

function arrow(from, to, winning) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return svg(winning ? "path.winner" : "path", {
    d: `M7 0H${length - (winning ? 12 : 8)}l-5 -2v4l5 -2`,
    transform: `translate(${from.x} ${from.y}) rotate(${angle})`,
  });
}

export function cooccurrenceGraph(arrows) {
  const term = arrows[0][0];
  const incoming = new Map(arrows.flat().map((noun) => [noun, 0]));
  for (const [, to] of arrows) incoming.set(to, incoming.get(to) + 1);
  incoming.delete(term);
  const ranked = [...incoming.keys()].sort((a, b) => incoming.get(b) - incoming.get(a)).slice(0, MAX_NOUNS);
  const [winner] = ranked;
  const { places, half } = layout(term, ranked);

  const drawn = arrows.filter((ends) => ends.every((noun) => places.has(noun)));
  const node = ([noun, { x, y, side }]) =>
    svg(
      noun === winner ? "g.winner" : noun === term ? "g.here" : "g",
      svg("circle", { cx: x, cy: y, r: noun === winner ? 6 : 3.5 }),
      svg(
        "text",
        { x: x + side * 10, y: side ? y : y + Math.sign(y) * 19, "text-anchor": ["end", "middle", "start"][side + 1] },
        noun,
      ),
    );
  const viewBox = [-WIDTH / 2, -half - MARGIN, WIDTH, 2 * (half + MARGIN)].join(" ");
  return h(
    "figure.cooccurrence",
    svg(
      "svg",
      { viewBox, role: "img", lang: config.lang, "aria-label": [term, ...ranked].join(", ") },
      drawn.map(([from, to]) => arrow(places.get(from), places.get(to), to === winner)),
      [...places].map(node),
    ),
    h("figcaption", phrase("term.arrows", { term: word(winner) })),
  );
}
