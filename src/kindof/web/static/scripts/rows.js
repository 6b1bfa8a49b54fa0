// Lists of nodes that come a page at a time.

import { h } from "kindof/dom";
import { t } from "kindof/i18n";
import { children } from "kindof/source";

/** The children of node `id`, or the roots, of which `first` is the first page. */
export function pagedList(selector, id, first, item) {
  const list = h(selector);
  let shown = 0;
  function add({ rows, total }) {
    shown += rows.length;
    list.append(...rows.map(item).filter(Boolean));
    if (shown >= total) return;
    const onclick = async ({ target }) => {
      target.disabled = true;
      const page = await children(id, shown).finally(() => (target.disabled = false));
      const index = list.children.length - 1;
      target.parentElement.remove();
      add(page);
      list.children[index]?.querySelector("a").focus();
    };
    list.append(h("li.more", h("button.quiet", { onclick }, t("list.more", { n: total - shown }))));
  }
  add(first);
  return list;
}
