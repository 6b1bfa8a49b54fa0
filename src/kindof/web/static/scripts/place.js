// Placing terms that the taxonomy lacks: one from the search box, or a pasted list.

import { standaloneCard } from "kindof/deciding";
import { address, fill, h, section, word } from "kindof/dom";
import { corpusSections } from "kindof/evidence";
import { number, t } from "kindof/i18n";
import { badge, chainView } from "kindof/question";
import { get, post } from "kindof/source";

const ALTERNATIVES = 3;

export async function newTermPage(term) {
  const [questions, usage] = await Promise.all([
    post("place", { terms: [term], top: ALTERNATIVES }),
    get("usage", { term }),
  ]);
  const known = questions.some(({ hyponym }) => hyponym.id != null);
  const heading = h("header.entry", h("h1", word(term)), h("p.facts", t(known ? "place.known" : "place.unknown")));
  const proposals = section(t("place.proposals"), null, questions.map(standaloneCard));
  return { title: term, body: [heading, h("div.columns.flipped", proposals, h("div", corpusSections(usage)))] };
}

function resultsView(terms, questions) {
  const row = (question) =>
    h(
      "tr",
      h("th", { scope: "row" }, h("a", { href: address("new", question.hyponym.label) }, word(question.hyponym.label))),
      h("td", question.chain.length ? chainView(question.chain) : h("span.muted", { lang: "en" }, question.note)),
      h("td.end", badge(question)),
    );
  const enqueue = async () => {
    await post("queue", { terms });
    location.hash = "#/review/placement";
  };
  return section(
    t("place.proposals"),
    number(questions.length),
    h("p", h("button", { onclick: enqueue }, t("place.review"))),
    h("table", h("tbody", questions.map(row))),
  );
}

// Made once, so that the list and its answers are still there after a look at one of its terms.
let page;

export function placePage() {
  if (page) return page;
  const list = h("textarea", { id: "terms", rows: 7, required: true, spellcheck: "false" });
  const button = h("button.primary", t("place.submit"));
  const results = h("div", { "aria-live": "polite" });
  async function onsubmit(event) {
    event.preventDefault();
    const lines = list.value.split("\n").map((line) => line.trim().split("\t")[0]);
    const terms = [...new Set(lines.filter(Boolean))];
    button.disabled = true;
    fill(results, h("p.waiting", t("term.weighing")));
    try {
      fill(results, resultsView(terms, await post("place", { terms })));
    } catch (error) {
      fill(results, h("p.failure", error.message));
    }
    button.disabled = false;
  }
  const form = h("form.paste", { onsubmit }, h("label.lead", { for: "terms" }, t("place.lead")), list, button);
  return (page = { title: t("place.title"), body: [h("h1", t("place.title")), form, results] });
}
