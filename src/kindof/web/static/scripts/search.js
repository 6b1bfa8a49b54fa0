// Search as you type, as an ARIA combobox.

import { fill, h, latest, word } from "kindof/dom";
import { phrase, t } from "kindof/i18n";
import { search } from "kindof/source";

let boxes = 0;

function hitView({ label, matched, parent }) {
  return [word(label), matched && h("span.alias", word(matched)), parent && h("span.under", word(parent))];
}

/** `choose` gets the hit that was picked; `otherwise`, if given, offers to take the typed text itself. */
export function searchBox({ label, choose, otherwise }) {
  const id = `hits-${++boxes}`;
  const list = h("ul.hits", { id, role: "listbox", "aria-label": label, hidden: true });
  const input = h("input", {
    type: "text",
    role: "combobox",
    placeholder: label,
    maxlength: 300,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    "aria-label": label,
    "aria-controls": id,
    "aria-autocomplete": "list",
    "aria-expanded": "false",
  });
  const find = latest((text) => (text ? search(text) : []));
  let options = [];
  let active = 0;
  let settled = Promise.resolve();

  function open(shown) {
    list.hidden = !shown;
    input.ariaExpanded = shown;
  }

  function highlight(index) {
    active = (index + options.length) % options.length;
    options.forEach((option, at) => (option.ariaSelected = at === active));
    input.setAttribute("aria-activedescendant", options[active]?.id ?? "");
    options[active]?.scrollIntoView({ block: "nearest" });
  }

  function option(view, act) {
    const onclick = () => {
      input.value = "";
      input.blur();
      act();
    };
    return h("li", { role: "option", onclick }, view);
  }

  async function update() {
    const text = input.value.trim();
    const hits = await find(text);
    options = hits.map((hit) => option(hitView(hit), () => choose(hit)));
    if (text && otherwise) {
      const offer = h("span.offer", phrase("search.place", { term: word(text) }));
      options.push(option(offer, () => otherwise(text)));
    }
    options.forEach((element, index) => (element.id = `${id}-${index}`));
    const nothing = h("li.offer", { role: "option", "aria-disabled": "true" }, t("search.none"));
    fill(list, options.length ? options : nothing);
    open(Boolean(text) && input.matches(":focus"));
    highlight(0);
  }

  input.oninput = input.onfocus = () => (settled = update());
  input.onblur = () => open(false);
  list.onmousedown = (event) => event.preventDefault();
  input.onkeydown = (event) => {
    const act = {
      ArrowDown: () => highlight(active + 1),
      ArrowUp: () => highlight(active - 1),
      Enter: () => settled.then(() => options[active]?.click()),
      Escape: () => input.blur(),
    }[event.key];
    if (!act || event.isComposing) return;
    if (event.key !== "Escape") event.preventDefault();
    act();
  };
  return h("div.search", input, list);
}
