// A question with the evidence on it: is this a kind of that?

import { config, h, joined, link, word } from "kindof/dom";
import { percent, phrase, t, voterName } from "kindof/i18n";

const termView = (term) => (term.id == null ? word(term.label) : link(term));

export function chainView(chain) {
  const step = (term) => [termView(term), term.id == null && h("span.new", t("question.new"))];
  return h("span.chain", joined(chain.map(step), () => h("span.step", "\u00a0› ")));
}

export const pairView = ({ hyponym, hypernym }) =>
  h("span.pair", word(hyponym.label), hypernym && [h("span.step", "\u00a0› "), word(hypernym.label)]);

export const badge = ({ verdict, score }) =>
  h(
    `span.badge.${verdict}`,
    h("b", t(`verdict.${verdict}`)),
    verdict !== "unplaced" && ` · ${t("question.score", { score: percent(score) })}`,
  );

export function quoteView({ text, source, marks }) {
  // Marks count code points, which JavaScript's own string offsets do not.
  const letters = [...text];
  const edges = [0, ...marks.flat(), letters.length];
  const parts = edges.slice(1).map((end, index) => {
    const part = letters.slice(edges[index], end).join("");
    return index % 2 ? h("mark", part) : part;
  });
  return h("blockquote", h("p", word(parts)), h("cite", source));
}

function votesView(votes) {
  function row([voter, score]) {
    const bar = h("span");
    bar.style.width = `${100 * score}%`;
    return h("div", h("dt", { title: voter }, voterName(voter)), h("dd", h("span.bar", bar), percent(score)));
  }
  const silent = config.voters.filter((voter) => !(voter in votes)).map(voterName);
  return [
    h("dl.votes", Object.entries(votes).map(row)),
    silent.length && h("details", h("summary", t("question.silent", { n: silent.length })), silent.join(" · ")),
  ];
}

/** `controls` go above the evidence, so that they keep their place from one question to the next. */
export function questionCard(question, controls) {
  const { hyponym, hypernym, chain, suggestion, votes, quotes, note, descendants, definition, others } = question;
  const terms = { hyponym: termView(hyponym), hypernym: hypernym && termView(hypernym) };
  const fact = (name, ...value) => h("div", h("dt", t(`question.${name}`)), h("dd", value));
  return h(
    "article.card",
    h("p.kind", t(question.new_sense ? "kind.sense" : `kind.${question.kind}`), badge(question)),
    h("h3", { tabindex: -1 }, phrase(hypernym ? "question.ask" : "question.where", terms)),
    controls,
    h(
      "dl.details",
      definition && fact("definition", word(definition)),
      chain.length && fact("chain", chainView(chain)),
      others.length && fact("others", joined(others.map(link), () => ", ")),
      suggestion.length && fact("suggestion", chainView(suggestion), question.suggestion_quotes.map(quoteView)),
      hyponym.id != null && fact("moves", descendants ? t("term.descendants", { n: descendants }) : t("question.leaf")),
      note && fact("note", h("span", { lang: "en" }, note)),
      hypernym && fact("voters", votesView(votes)),
    ),
    quotes.map(quoteView),
  );
}
