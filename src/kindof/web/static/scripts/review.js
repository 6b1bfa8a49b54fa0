// The review queue, worst first, driven from the keyboard.

import { answerButtons, keyButton, undo } from "kindof/deciding";
import { announce, fill, h, latest, word } from "kindof/dom";
import { percent, phrase, t } from "kindof/i18n";
import { pairView, questionCard } from "kindof/question";
import { searchBox } from "kindof/search";
import { get } from "kindof/source";

const WINDOW = 12;
const POLL_MS = 700;
const ARROWS = { ArrowLeft: "k", ArrowRight: "j" };

/** This tab's own decisions, each with the place in the queue where it was made. It outlasts a reload. */
const history = {
  read: () => JSON.parse(sessionStorage.getItem(`kindof.undo${location.pathname}`) ?? "[]"),
  write: (made) => sessionStorage.setItem(`kindof.undo${location.pathname}`, JSON.stringify(made.slice(-1000))),
};

let filters = { kind: "all", state: "open", branch: null };
let position = 0;

function filterBar(refilter) {
  const choice = (name, values) =>
    h(
      "div.segments",
      { role: "group", "aria-label": t(`filter.${name}`) },
      values.map((value) =>
        h(
          "button",
          { "aria-pressed": String(filters[name] === value), onclick: () => refilter({ [name]: value }) },
          t(`filter.${value}`),
        ),
      ),
    );
  const clear = { title: t("filter.clear"), onclick: () => refilter({ branch: null }) };
  return [
    choice("kind", ["all", "link", "placement"]),
    choice("state", ["open", "deferred"]),
    filters.branch
      ? h("button.branch", clear, h("span", phrase("filter.under", { term: word(filters.branch.label) })))
      : searchBox({ label: t("filter.branch"), choose: (branch) => refilter({ branch }) }),
  ];
}

function emptyView({ working, failure }) {
  if (working || failure) return null;
  return h("div.empty", h("h3", t("review.empty")), h("p", h("a", { href: "#/changes" }, t("review.next"))));
}

export async function reviewPage(kind) {
  const [bar, summary, desk] = [h("div.filters"), h("p.lead"), h("div.desk")];
  const load = latest((offset) => get("queue", { ...filters, branch: filters.branch?.id, offset, limit: WINDOW }));
  let poll;

  async function go(wanted) {
    clearTimeout(poll);
    desk.inert = true;
    position = Math.max(wanted, 0);
    const queue = await load(position - (position % WINDOW)).finally(() => (desk.inert = false));
    if (position && position >= queue.total) return go(queue.total - 1);
    draw(queue);
    report(queue);
  }

  function report({ total, decided, working, progress, failure }) {
    fill(
      summary,
      `${t("review.left", { n: total })} · ${t("review.decided", { n: decided })}`,
      working && h("span.waiting", t("review.working"), " ", percent(progress)),
      failure && h("span.failure", failure),
    );
    // Only an empty desk is redrawn unasked: a question must not change under a finger on its way to a key.
    const again = async () => (desk.querySelector(".card") ? report(await load(0)) : go(0));
    if (working) poll = setTimeout(() => desk.isConnected && again(), POLL_MS);
  }

  function refilter(change) {
    filters = { ...filters, ...change };
    fill(bar, filterBar(refilter));
    return go(0);
  }

  async function undoLast() {
    const made = history.read();
    const last = made.pop();
    if (!last) return announce(t("review.nothing"));
    history.write(made);
    await undo(last.id);
    await go(last.position);
  }

  function decided({ id, action }) {
    history.write([...history.read(), { id, position }]);
    return go(position + (action === "defer" && filters.state === "deferred"));
  }

  function draw(queue) {
    const at = position % WINDOW;
    const question = queue.questions[at];
    const item = (other, index) =>
      h(
        "li",
        h(
          "button",
          { "aria-current": index === at && "true", onclick: () => go(position - at + index) },
          pairView(other),
          h(`span.score.${other.verdict}`, other.hypernym ? percent(other.score) : "–"),
        ),
      );
    const moves = h(
      "div.moves",
      keyButton("button.quiet", "k", t("review.previous"), () => go(position - 1)),
      keyButton("button.quiet", "j", t("review.following"), () => go(position + 1)),
      keyButton("button.quiet", "u", t("answer.undo"), undoLast),
    );
    const card = question ? questionCard(question, answerButtons(question, decided)) : emptyView(queue);
    fill(desk, h("div.current", card), h("aside", moves, h("ol.queue", queue.questions.map(item))));
    const heading = desk.querySelector("h3");
    heading?.setAttribute("aria-level", 2);
    // The button that was pressed is gone. Focus on the question has a screen reader say it.
    if (document.activeElement.matches("body, main")) heading?.focus({ preventScroll: true });
  }

  function onkey(event) {
    const key = ARROWS[event.key] ?? event.key.toLowerCase();
    const button = desk.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
    if (!button) return;
    event.preventDefault();
    // A key held down may move through the queue, but never decides on questions unseen.
    if ("jk".includes(key) || !(event.repeat || desk.inert)) button.click();
  }

  fill(bar, filterBar(refilter));
  await (kind ? refilter({ kind, state: "open", branch: null }) : go(position));
  const heading = h("header.heading", h("div", h("h1", t("nav.review")), summary), bar);
  return { title: t("nav.review"), body: [heading, desk], onkey };
}
