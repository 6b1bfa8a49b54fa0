// The front page: the taxonomy as a tree that loads a branch when it is opened.

import { config, h, link } from "kindof/dom";
import { number, t } from "kindof/i18n";
import { pagedList } from "kindof/rows";
import { children } from "kindof/source";

const FEW_ROOTS = 3;

// The paths of the open branches, so that the tree is as it was left on coming back to it.
const opened = new Map();

function branch(row, path, unfold) {
  if (path.includes(row.id)) return h("li.leaf", link(row), h("span.loop", t("tree.loop")));
  if (!row.children) return h("li.leaf", link(row));
  const below = [...path, row.id];
  const key = JSON.stringify(below);
  const toggle = h("button.twisty", { "aria-expanded": "false", "aria-label": row.label });
  const item = h("li", toggle, link(row), h("span.count", number(row.children)));
  let list;
  async function setOpen(open) {
    opened.set(key, open);
    toggle.ariaExpanded = open;
    if (open) list ??= level(row.id, below).then((loaded) => item.appendChild(loaded));
    (await list).hidden = !opened.get(key);
  }
  toggle.onclick = () => setOpen(!opened.get(key));
  if (opened.get(key) ?? unfold) setOpen(true);
  return item;
}

async function level(id, path) {
  const first = await children(id, 0);
  const unfold = !path.length && first.total <= FEW_ROOTS;
  return pagedList("ul.tree", id, first, (row) => branch(row, path, unfold));
}

export async function treePage() {
  const title = config.name ?? t("tree.starter");
  const pack = ([lang, href]) =>
    h("a", { href, lang, "aria-current": lang === config.lang && "page" }, config.locales[lang].language);
  const packs = config.packs && h("nav.pills", { "aria-label": title }, Object.entries(config.packs).map(pack));
  const facts = [t("tree.nodes", { n: config.nodes }), t("tree.links", { n: config.links })];
  return { title, body: [h("h1", title), h("p.lead", facts.join(" · ")), packs, await level(null, [])] };
}
