// What the decisions add up to, and the files to take away.

import { decisionView, undo } from "kindof/deciding";
import { announce, config, fill, h, section } from "kindof/dom";
import { locale, number, phrase, t } from "kindof/i18n";
import { pairView } from "kindof/question";
import { get, request } from "kindof/source";

const when = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });

/** Fetched and not linked to, so that a failure shows as a message and is not saved as the file. */
function downloadButton(selector, what, label) {
  async function onclick({ target }) {
    target.disabled = true;
    const response = await request(`download/${what}`).finally(() => (target.disabled = false));
    const download = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
    const href = URL.createObjectURL(await response.blob());
    h("a", { href, download }).click();
    URL.revokeObjectURL(href);
  }
  return h(selector, { onclick }, label);
}

function sheetPanel(refresh) {
  async function onchange() {
    const [file] = picker.files;
    const sent = request(`upload/sheet?name=${encodeURIComponent(file.name)}`, { method: "POST", body: file });
    const recorded = await (await sent.finally(() => (picker.value = ""))).json();
    announce(t("sheet.done", { n: recorded.length }));
    await refresh();
  }
  const picker = h("input", { type: "file", accept: ".xlsx,.csv,.tsv", hidden: true, onchange });
  const upload = h("button", { onclick: () => picker.click() }, t("sheet.import"));
  const buttons = h("p.buttons", downloadButton("button", "sheet", t("sheet.export")), upload, picker);
  return section(t("sheet.title"), null, h("p.muted", t("sheet.lead")), buttons);
}

function listing(title, total, rows) {
  const rest = total > rows.length && h("p.muted", t("changes.rest", { n: total - rows.length }));
  return section(title, number(total), total ? h("table", h("tbody", rows)) : h("p.muted", t("changes.none")), rest);
}

function changeRow(change) {
  const notes = [
    change.descendants && t("changes.moves", { n: change.descendants }),
    change.reason && t(`reason.${change.reason}`),
  ];
  return h(
    "tr",
    h("td.label", h(`strong.${change.kind}`, t(`change.${change.kind}`))),
    h("td", pairView(change)),
    h("td.end.muted", notes.filter(Boolean).join(" · ")),
  );
}

export async function changesPage() {
  const lists = h("div");
  async function refresh() {
    const outcome = await get("changes");
    const decisionRow = (decision) =>
      h(
        "tr",
        h("td", decisionView(decision), decision.comment && h("p.muted", decision.comment)),
        h("td.end.muted", when.format(new Date(decision.time))),
        h("td.end", h("button.quiet", { onclick: () => undo(decision.id).then(refresh) }, t("answer.undo"))),
      );
    fill(
      lists,
      listing(t("changes.list"), outcome.total_changes, outcome.changes.map(changeRow)),
      listing(t("changes.decisions"), outcome.total_decisions, outcome.decisions.map(decisionRow)),
    );
  }
  await refresh();
  const downloads = section(
    t("changes.take"),
    null,
    h("p.muted", t(config.name ? "changes.safe" : "changes.starter")),
    h(
      "p.buttons",
      config.name && downloadButton("button.primary", "taxonomy", t("changes.taxonomy")),
      downloadButton("button", "changes", t("changes.download")),
    ),
  );
  const lead = h("p.lead", phrase("changes.lead", { file: h("code", config.decisions) }));
  const columns = h("div.columns.flipped", lists, h("div", downloads, sheetPanel(refresh)));
  return { title: t("nav.changes"), body: [h("h1", t("nav.changes")), lead, columns] };
}
