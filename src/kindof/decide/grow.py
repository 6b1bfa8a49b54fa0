"""Induce a taxonomy: place nouns under the core ontology, then prune and repopulate in rounds."""

from collections.abc import Callable

import numpy as np

from kindof import sparse
from kindof.arrays import Flags, Ints, offsets
from kindof.decide.assemble import assemble
from kindof.decide.method import Method, Request, Scored
from kindof.decide.setting import Rulings, Setting, core_taxonomy
from kindof.decide.tree import Grown
from kindof.evidence.findings import Relation
from kindof.evidence.pool import Evidence
from kindof.evidence.tables import Count, Tables
from kindof.evidence.terms import Terms
from kindof.progress import Progress
from kindof.taxonomy.graph import Link, Node, Taxonomy, Text

_ROUNDS = 3
_SETTLED = 0.03
"""The rounds end when fewer than this share of the nouns gain or lose a sure link."""
_WORD, _PHRASE = 3, 8
"""An undefined word or phrase is taken from this many uses as a noun."""


def nouns(evidence: Evidence, limit: int | None) -> Ints:
    """The common nouns and frequent multiword terms of the first source, commonest first."""
    source = evidence.informative[0]
    tables, language = source.tables, evidence.language
    arrays, counts = tables.arrays, tables.arrays["counts"].astype(np.int64)
    commonness = (
        counts[:, Count.NOUN] + counts[:, Count.IN_DEFINITIONS] // 2 + np.diff(arrays["senses.bounds"])
    )
    found = np.flatnonzero((_attested(tables) | _defined(tables)) & (tables.terms.word_counts() <= 4))
    found = found[np.argsort(-commonness[found], kind="stable")]
    plain = [
        len(key) > 2 and key.replace(" ", "").replace("-", "").isalpha() and not language.is_stop(key)
        for key in tables.terms.keys(found)
    ]
    return source.pooled[found[np.array(plain, bool)][:limit]]


def _attested(tables: Tables) -> Flags:
    """Without a dictionary entry, something must say what a term is, or that other things are kinds of it."""
    arrays, counts = tables.arrays, tables.arrays["counts"].astype(np.int64)
    noun, cited = counts[:, Count.NOUN], counts[:, Count.AS_GENUS] + counts[:, Count.AS_HYPERNYM] >= 2
    stated = _any(arrays["hits.relation"] < Relation.LOOSE, arrays["hits.bounds"])
    stated |= np.diff(arrays["senses.bounds"]) > 0
    as_phrase = (noun >= _PHRASE) & stated & cited
    as_word = (noun >= _WORD) & (stated | cited | (noun >= 10 * _WORD))
    names = tables.terms.keys()
    compound = np.array([" " in key or "-" in key for key in names], bool)
    return (2 * noun > counts[:, Count.FREQUENCY]) & np.where(compound, as_phrase, as_word)


def _defined(tables: Tables) -> Flags:
    """A headword that text nearly always uses as a verb or a name is a noun only in some corner."""
    noun, uses = tables.arrays["counts"][:, [Count.NOUN, Count.FREQUENCY]].astype(np.int64).T
    in_dictionary = _any(~tables.arrays["senses.lead"], tables.arrays["senses.bounds"])
    return in_dictionary & ((uses < 20) | (10 * noun > uses) | (noun >= 50))


def _any(flags: Flags, bounds: Ints) -> Flags:
    """For each row of a table, whether any of its entries is flagged."""
    return np.diff(offsets(flags)[bounds]) > 0


def grow(
    evidence: Evidence,
    make_method: Callable[[Setting], Method],
    rulings: Rulings,
    limit: int | None,
    progress: Progress,
) -> Grown:
    setting = core = Setting(evidence, core_taxonomy(evidence.language))
    evidence, ids = core.evidence, nouns(evidence, limit)
    terms = Terms(evidence, ids)
    allowed = setting.is_node(np.arange(evidence.size))
    allowed[ids] = True
    request, pending = Request(4, allowed), np.arange(len(ids))
    found = make_method(setting).propose(terms.select(pending[:0]), request)
    for turn in range(_ROUNDS):
        progress("Growing the taxonomy", turn, _ROUNDS)
        method = make_method(setting)
        before = _sure(found, len(ids))
        if turn:
            links = found.select(found.accepted)
            verdicts = method.weigh(terms, links.rows, links.ids)
            wrong = np.isin(np.arange(len(ids)), links.rows[verdicts.certain & ~verdicts.accepted])
            pending = np.flatnonzero(wrong | ~before)
        fresh = method.propose(terms.select(pending), request)
        kept = found.select(~np.isin(found.rows, pending))
        found = Scored.joined([kept, fresh.at(pending)]).by_term()
        setting = _with_links(core, terms, found.select(found.accepted & found.certain))
        if (before != _sure(found, len(ids))).sum() <= _SETTLED * len(ids):
            break
    progress("Telling senses apart", 0, None)
    return assemble(core, make_method(setting), terms, found, rulings)


def _sure(found: Scored, count: int) -> Flags:
    return np.isin(np.arange(count), found.rows[found.accepted & found.certain])


def _with_links(core: Setting, terms: Terms, sure: Scored) -> Setting:
    """Between rounds a node is just a key: the voters learn from terms, not from senses."""
    stated, keys = core.examples, core.evidence.keys
    children = np.concatenate((stated.members.ids[sparse.row_numbers(stated.parents)], terms.ids[sure.rows]))
    links = list(map(Link, keys(children), keys(np.concatenate((stated.parents.indices, sure.ids)))))
    nodes = {key: Node(key, (Text(key),)) for link in links for key in link[:2]}
    return Setting(core.evidence, Taxonomy(nodes, links), keyed=True)
