// The source of the static site: the answers of the server's API, from data in the page itself.

import { t } from "kindof/i18n";

const { ids, labels, aliases, definitions, parents, roots, limits } = JSON.parse(
  document.getElementById("data").textContent,
);
const positions = new Map(ids.map((id, node) => [id, node]));
const below = ids.map(() => []);
parents.forEach((above, node) => above.forEach((parent) => below[parent].push(node)));

const LIGATURES = { œ: "oe", æ: "ae", ß: "ss", "’": "'" };
const fold = (text) =>
  text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[œæß’]/g, (letter) => LIGATURES[letter])
    .replace(/[\s_-]+/g, " ");

let names;
function allNames() {
  const of = (label, node) => [label, ...(aliases[node] ?? []).map(({ text }) => text)];
  names ??= labels
    .flatMap((label, node) => of(label, node).map((text) => ({ node, text, line: `\n${fold(text)}` })))
    .sort((a, b) => a.line.length - b.line.length);
  return names;
}

const row = (node) => ({
  id: ids[node],
  label: labels[node],
  parent: labels[parents[node][0]],
  children: below[node].length,
});

const page = (nodes, offset = 0) => ({
  rows: nodes.slice(offset, offset + limits.page).map(row),
  total: nodes.length,
});

/** `start` and all that `edges` lead to from it, nearest first. */
function reach(start, edges) {
  const seen = new Set([start]);
  for (const node of seen) for (const next of edges[node]) seen.add(next);
  return [...seen];
}

export async function search(typed) {
  const query = fold(typed);
  const hits = new Map();
  for (const needle of [`\n${query}`, ` ${query}`, query]) {
    for (const { node, text, line } of allNames()) {
      if (hits.size === limits.hits) break;
      if (!line.includes(needle) || hits.has(node)) continue;
      hits.set(node, { ...row(node), matched: text !== labels[node] && text });
    }
  }
  return [...hits.values()];
}

export const children = async (id, offset) => page(id === null ? roots : below[positions.get(id)], offset);

export async function term(id) {
  const node = positions.get(id);
  if (node === undefined) throw new Error(t("search.none"));
  const lower = labels[node].toLowerCase();
  return {
    ...row(node),
    aliases: aliases[node] ?? [],
    definitions: definitions[node] ?? [],
    senses: labels.flatMap((label, other) => (label.toLowerCase() === lower ? [row(other)] : [])),
    ancestors: reach(node, parents)
      .slice(0, limits.ancestors)
      .map((above) => ({ ...row(above), parents: parents[above].map((parent) => ids[parent]) })),
    descendants: reach(node, below).length - 1,
    children: page(below[node]),
    siblings: page(below[parents[node][0]] ?? []),
  };
}
