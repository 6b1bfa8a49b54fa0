// The part of a term's page that the engine gives. It arrives after the rest.

import { cooccurrenceGraph } from "kindof/cooccurrence";
import { standaloneCard } from "kindof/deciding";
import { fill, h, section } from "kindof/dom";
import { t } from "kindof/i18n";
import { quoteView } from "kindof/question";
import { get } from "kindof/source";

export const corpusSections = ({ quotes, arrows }) => [
  quotes.length && section(t("term.quotes"), null, quotes.map(quoteView)),
  arrows.length && section(t("term.cooccurrence"), null, cooccurrenceGraph(arrows)),
];

export function evidencePanel({ id, label }) {
  const panel = h("div.evidence", h("p.waiting", t("term.weighing")));
  Promise.all([get("links", { id }), get("usage", { term: label })]).then(
    ([links, usage]) => {
      // The entry beside the cards has given these already.
      const cards = links.map((link) => standaloneCard({ ...link, definition: "", others: [] }));
      fill(panel, cards.length && section(t("term.evidence"), null, cards), corpusSections(usage));
    },
    (error) => fill(panel, h("p.failure", error.message)),
  );
  return panel;
}
