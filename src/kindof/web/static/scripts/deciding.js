// Making and undoing decisions. Nothing is confirmed until the server has it on disk.

import { announce, h, word } from "kindof/dom";
import { phrase, t } from "kindof/i18n";
import { pairView, questionCard } from "kindof/question";
import { searchBox } from "kindof/search";
import { post } from "kindof/source";

export function decisionView({ action, hyponym, hypernym, chain }) {
  const moved = action === "move";
  return [
    h(`strong.${action}`, t(`done.${action}`)),
    " ",
    pairView({ hyponym, hypernym: moved ? chain[0] : hypernym }),
    moved && hypernym && [" ", h("s", word(hypernym.label))],
  ];
}

/** A button that a key also presses, on pages that listen for keys. */
export const keyButton = (selector, key, label, onclick) =>
  h(selector, { onclick, "aria-keyshortcuts": key }, label, h("kbd", { "aria-hidden": "true" }, key));

export async function undo(id) {
  const decision = await post("undo", { id });
  announce(t("done.undo"), " ", pairView(decision));
}

function chooseParent({ hyponym }, choose) {
  const dialog = h(
    "dialog",
    { "aria-labelledby": "choice", closedby: "any", onclose: () => dialog.remove() },
    h("h3", { id: "choice" }, phrase("question.where", { hyponym: word(hyponym.label) })),
    searchBox({
      label: t("search.parent"),
      choose: ({ id }) => {
        dialog.close();
        choose(id);
      },
    }),
  );
  document.body.append(dialog);
  dialog.showModal();
}

/** The buttons that answer `question`. They stay disabled until `done` has dealt with the decision. */
export function answerButtons(question, done) {
  async function decide(action, parent) {
    buttons.disabled = true;
    try {
      const decision = await post("decisions", { question, action, parent });
      announce(decisionView(decision));
      await done(decision);
    } finally {
      buttons.disabled = false;
    }
  }
  const buttons = h(
    "fieldset.answers",
    { "aria-label": t("answer.label") },
    question.hypernym && keyButton("button.accept", "a", t("answer.accept"), () => decide("accept")),
    keyButton("button.reject", "r", t("answer.reject"), () => decide("reject")),
    question.suggestion.length && keyButton("button", "s", t("answer.suggestion"), () => decide("move")),
    keyButton("button", "p", t("answer.parent"), () => chooseParent(question, (id) => decide("move", id))),
    keyButton("button", "d", t("answer.defer"), () => decide("defer")),
  );
  return buttons;
}

/** A question outside the queue, which shows its decision in place of the buttons once it has one. */
export function standaloneCard(question) {
  const redraw = (decision) => card.replaceWith(standaloneCard({ ...question, decision }));
  const { decision } = question;
  const controls = decision
    ? h(
        "p.decided",
        h("span", decisionView(decision)),
        h("button", { onclick: () => undo(decision.id).then(() => redraw(null)) }, t("answer.undo")),
      )
    : answerButtons(question, redraw);
  const card = questionCard(question, controls);
  return card;
}
