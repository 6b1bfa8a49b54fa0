// A term's page, set like an entry of a dictionary.

import { chainDiagram } from "kindof/chains";
import { address, config, h, joined, link, section, word } from "kindof/dom";
import { number, t } from "kindof/i18n";
import { pagedList } from "kindof/rows";
import { term } from "kindof/source";

function senseTabs({ id, senses }) {
  const tab = (sense, index) =>
    h(
      "a",
      { href: address("term", sense.id), "aria-current": sense.id === id && "page" },
      h("b", number(index + 1)),
      word(sense.parent ?? sense.label),
    );
  return senses.length > 1 && h("nav.pills", { "aria-label": t("term.senses") }, senses.map(tab));
}

function heading(entry) {
  const alias = ({ text, lang }) => [lang && h("abbr", lang), h("bdi.word", { lang: lang || config.lang }, text)];
  return h(
    "header.entry",
    h("h1", word(entry.label)),
    entry.aliases.length && h("p.aliases", joined(entry.aliases.map(alias), () => " · ")),
    entry.definitions.map((text) => h("p.definition", word(text))),
    h(
      "p.facts",
      entry.descendants && h("span", t("term.descendants", { n: entry.descendants })),
      entry.id.toLowerCase() !== entry.label.toLowerCase() && h("code", entry.id),
    ),
    senseTabs(entry),
  );
}

function relatives(title, count, parent, first, except) {
  const item = (row) => row.id !== except && h("li", link(row), row.children && h("span.count", number(row.children)));
  return count > 0 && section(title, number(count), pagedList("ul.words", parent, first, item));
}

/** `evidence`, where there is an engine to give it, makes the elements that go beside the chains. */
export async function termPage(id, evidence) {
  const entry = await term(id);
  const [parent] = entry.ancestors[0].parents;
  const chains = section(t("term.chains"), null, chainDiagram(entry.ancestors));
  const family = [
    relatives(t("term.children"), entry.children.total, id, entry.children),
    relatives(t("term.siblings"), entry.siblings.total - 1, parent, entry.siblings, id),
  ];
  const columns = evidence ? [h("div", chains, family), evidence(entry)] : [chains, h("div", family)];
  return { title: entry.label, body: [heading(entry), h("div.columns", columns)] };
}
