"""From scored links between words to a tree of senses in which every node reaches the root."""

import numpy as np

from kindof import sparse
from kindof.arrays import Flags, Ints, offsets, owners, places_in_runs, ranges, ranks_within, take
from kindof.decide.method import Method, Request, Scored
from kindof.decide.missed_senses import missed_senses
from kindof.decide.senses import USUAL_SENSE, Meant, distinct
from kindof.decide.setting import Rulings, Setting
from kindof.decide.tree import Grown, Tree
from kindof.evidence.terms import Terms
from kindof.voters.examples import batches

_FURTHER, _BEYOND_CORE = 0.6, 0.9
"""A word's later senses must be this likely, and those of a word of the core ontology likelier still."""
_DISBELIEVED, _BROAD = 0.12, 0.25
_LEAST = 0.35
"""A link less likely than this is left out, unless other terms hang from its node."""


def assemble(core: Setting, method: Method, terms: Terms, found: Scored, rulings: Rulings) -> Grown:
    """`found` holds, term by term and best first, the accepted links and some spare ones."""
    beliefs, found = found.beliefs(terms), _reviewed(core, terms, found, rulings)
    senses = _senses(core, terms, found.select(found.accepted))
    tree = Tree(core, terms.ids[senses.rows])
    above = np.concatenate((tree.words_above_core(), senses.ids))

    def attach(nodes: Ints, links: Scored) -> None:
        parents = _senses_for(tree, above, terms, links, beliefs)
        for link in zip(
            *(part.tolist() for part in (nodes, parents, links.score, links.certain)), strict=True
        ):
            tree.attach(*link)

    order = np.argsort(-senses.score, kind="stable")
    attach(tree.concepts + order, senses.select(order))
    # A word's first sense may fall back on a spare link, and then on the core ontology.
    first = np.full(len(terms), -1)
    first[senses.rows[::-1]] = tree.concepts + np.arange(len(senses.rows))[::-1]
    first[core.is_node(terms.ids)] = -1
    spare = found.select(tree.is_loose(first)[found.rows] & ~found.accepted & (found.score >= _LEAST))
    attach(first[spare.rows], spare)
    rows = np.flatnonzero(tree.is_loose(first))
    request = Request(1, core.is_node(np.arange(core.evidence.size)), senses=False)
    general = method.propose(terms.select(rows), request).first(1).at(rows)
    refusals = {pair: False for pair, right in rulings.items() if not right}
    general = _reviewed(core, terms, general, refusals)
    attach(first[general.rows], general)
    _add_senses(tree, method, missed_senses(tree, terms, senses, beliefs), refusals)
    _mend_chains(tree, senses, beliefs)
    tree.merge_repeated_senses()
    return tree.grown(_LEAST, terms.ids)


def _add_senses(
    tree: Tree, method: Method, wanted: dict[tuple[int, int], list[int]], refusals: Rulings
) -> None:
    """A word gains a sense that its hyponyms want, if the method accepts that link too."""
    words, hypernyms = np.array(list(wanted), int).reshape(-1, 2).T
    ids, rows = np.unique(words, return_inverse=True)
    terms = Terms(tree.core.evidence, ids)
    links = method.weigh(terms, rows, hypernyms)
    links = _reviewed(tree.core, terms, links.select(links.accepted), refusals)
    for word, hypernym, score in zip(
        *(part.tolist() for part in (ids[links.rows], links.ids, links.score)), strict=True
    ):
        tree.split_off(wanted[word, hypernym], tree.usual[hypernym], score)


def _mend_chains(tree: Tree, senses: Scored, beliefs: sparse.Matrix) -> None:
    """A parent may lack the sense that a term needs: a pathogen is an agent, but no person.

    Where a chain enters the core ontology at a concept that the term is surely not, and the term is likely
    to be another, it goes straight under that one.
    """
    core = tree.core
    concept_of = owners(core.label_counts)
    labels = sparse.rows_of(beliefs, senses.rows)[:, core.labels.ids].tocsr()
    believed = sparse.highest(
        sparse.row_numbers(labels),
        concept_of[labels.indices],
        labels.data,
        (len(senses.rows), len(core.nodes)),
    )
    specific = sparse.scale_columns(believed, 1 - core.breadths[core.first_labels(core.nodes)])
    best = sparse.top(sparse.with_values(specific, specific.data * (believed.data >= _FURTHER)), 1)
    first_label = offsets(core.label_counts)
    for entry, concept in zip(sparse.row_numbers(best).tolist(), best.indices.tolist(), strict=True):
        node = tree.concepts + entry
        chain = list(tree.above(node))
        entered = [concept_of[step] for step in chain if step < tree.concepts]
        if entered and chain[0] >= tree.concepts and concept not in entered and senses.score[entry] < 1:
            row = slice(*believed.indptr[entry : entry + 2])
            scores = dict(zip(believed.indices[row].tolist(), believed.data[row].tolist(), strict=True))
            if max(scores.get(step, 0) for step in entered[:2]) < _DISBELIEVED:
                tree.move_to_core(node, int(first_label[concept]), round(scores[concept], 4))


def _reviewed(core: Setting, terms: Terms, found: Scored, rulings: Rulings) -> Scored:
    """Rejected links go, and accepted ones come first."""
    if not rulings:
        return found
    children, parents = (
        Terms.of(core.evidence, list(map(_word, ends))).ids for ends in zip(*rulings, strict=True)
    )
    size = core.evidence.size
    row_of, concept = np.full(size + 1, -1), np.arange(size)
    row_of[terms.ids] = np.arange(len(terms))
    concept[core.labels.ids] = np.repeat(core.first_labels(core.nodes), core.label_counts)
    known = (row_of[children] >= 0) & (parents >= 0)
    rows, parents, right = row_of[children[known]], parents[known], np.array(list(rulings.values()))[known]
    ruled = np.isin(found.rows * size + concept[found.ids], rows * size + concept[parents])
    yes, votes = right[right], np.zeros((right.sum(), found.votes.shape[1]))
    accepted = Scored(rows[right], parents[right], yes.astype(float), yes, yes, votes)
    return Scored.joined([accepted, found.select(~ruled)]).by_term()


def _word(end: str) -> str:
    return end.removeprefix("new:").partition("#")[0]


def _senses(core: Setting, terms: Terms, links: Scored) -> Scored:
    """The links that earn a node: a word's first, and those of its later ones that are likely and telling."""
    in_core, breadth = core.is_node(terms.ids[links.rows]), core.breadths[links.ids]
    later = (links.score >= _FURTHER) & (links.certain | (breadth <= _BROAD))
    # A word of the core ontology keeps its sense there, and gains only sure and distinct ones.
    sure = in_core & links.certain & (links.score >= _BEYOND_CORE)
    sure[sure] = _apart_from_core(core, terms, links.select(sure))
    gained = (sure & (breadth <= _BROAD / 2)) | (links.score == 1)
    return links.select(np.where(in_core, gained, (places_in_runs(links.rows) == 0) | later))


def _apart_from_core(core: Setting, terms: Terms, links: Scored) -> Flags:
    """Whether each link opens another sense than the core ontology's, and than the word's better links."""
    words, row = np.unique(links.rows, return_inverse=True)
    stated = core.examples.parents_of(terms.ids[words])
    placed = np.flatnonzero(sparse.row_lengths(stated))
    rows, ids = np.append(placed, row), np.append(stated.indices[stated.indptr[placed]], links.ids)
    order, opens = np.argsort(rows, kind="stable"), np.empty(len(rows), bool)
    opens[order] = distinct(core.ballot(terms.select(words)), rows[order], ids[order], np.zeros_like(opens))
    return opens[len(placed) :] & np.isin(row, placed)


def _senses_for(tree: Tree, above: Ints, terms: Terms, links: Scored, beliefs: sparse.Matrix) -> Ints:
    """For each link, the node of its hypernym whose sense best fits the term, or -1.

    `above` holds the word that each node stands under.
    """
    by_word = np.argsort(tree.words, kind="stable")
    starts, ends = (np.searchsorted(tree.words[by_word], links.ids, side) for side in ("left", "right"))
    counts = ends - starts
    chosen, several = take(by_word, np.where(counts > 0, starts, -1), -1), np.flatnonzero(counts > 1)
    for entries in (several[part] for part in batches(len(several))):
        link, nodes = owners(counts[entries]), by_word[ranges(starts[entries], counts[entries])]
        rows = links.rows[entries]
        meant = Meant(tree.core, terms.select(rows), links.ids[entries], sparse.rows_of(beliefs, rows))
        usual = USUAL_SENSE * (places_in_runs(link) == 0) * (1 + 0.5 * (nodes < tree.concepts))
        fit = meant.fit(link, tree.words[nodes], above[nodes])[0] + usual
        chosen[entries] = nodes[ranks_within(link, fit) == 0]
    return chosen
