"""What the extractors find in one shard, with its terms numbered within the shard.

A term is stored as a fingerprint and one place where it occurs. Most are never seen again, so only
those that the merge keeps are ever spelled out.
"""

import numpy as np

from kindof.arrays import Ints, owners, places_in_runs, ranges
from kindof.corpus import kernels
from kindof.corpus.analyse import Analysed
from kindof.corpus.chunk import Kind
from kindof.corpus.phrases import fingerprints
from kindof.corpus.sorting import distinct
from kindof.corpus.vocabulary import Vocabulary
from kindof.evidence.extract import find_hits, find_senses, noun_phrases
from kindof.evidence.findings import Relation, Role, Senses, Spans
from kindof.evidence.tables import NOUN_WORD, OTHER_WORD
from kindof.language import Language
from kindof.language.tags import Tag
from kindof.store import Arrays, nested

LONGEST_TERM = 12
WORTH = np.uint64(0x3FF)
"""These bits of a term's stored fingerprint say what this shard adds to its worth."""
WORTH_KEEPING = 10
_WORD, _PHRASE, _CITED, _SUBJECT, _DEFINED = 5, 2, 5, 10, 200
"""The worth of an occurrence, of a mention in a pattern or definition, and of being the subject of one."""
_DEFINING_WORDS = 24


def harvest(analysed: Analysed, tag_counts: Ints, kind: Kind, language: Language) -> Arrays:
    passage, dictionary = analysed.passage, kind == "entries"
    hits, senses = find_hits(passage, language), find_senses(passage, language, dictionary)
    frequent = np.empty((0, 2), np.int32) if dictionary else noun_phrases(passage, language)
    implied, implied_places = Vocabulary.of(list(senses.implied))
    spans = [hits.left, hits.right, senses.headword, senses.phrase, frequent]
    terms, words, (left, right, headword, phrase, phrases) = _numbered(analysed, implied, spans)

    def sentences(found: Spans) -> Ints:
        starts = np.ascontiguousarray(found[:, 0], np.int32)
        return np.searchsorted(passage.sentences, starts, side="right").astype(np.int32) - 1

    tokens, sense = _defining_words(senses, passage.tags)
    implying = list(senses.implied.values())
    genus = np.repeat(words[len(analysed.passage.words) + implied_places], list(map(len, implying)))
    word_roles = np.where(passage.tags[tokens] == Tag.NOUN, NOUN_WORD, OTHER_WORD)
    found = {
        "hits.left": left,
        "hits.right": right,
        "hits.relation": hits.relation,
        "hits.sentence": sentences(hits.left),
        "senses.term": headword,
        "senses.marginal": senses.marginal,
        "senses.sentence": sentences(senses.body),
        "phrases.sense": np.concatenate([*implying, senses.sense, sense], dtype=np.int32),
        "phrases.other": np.concatenate([genus, phrase, words[passage.lemmas[tokens]]]),
        "phrases.role": np.concatenate([np.full(len(genus), Role.GENUS), senses.role, word_roles]).astype(
            "u1"
        ),
    }
    size, proper = len(terms["prints"]), passage.tags[frequent[:, 1] - 1] == Tag.PROPN
    terms["nouns"], terms["names"] = _tally(phrases[~proper], size), _tally(phrases[proper], size)
    worth = _PHRASE * (terms["nouns"] + terms["names"]) + _worth_of_findings(found, size)
    worth[genus] += WORTH_KEEPING
    if not dictionary:
        worth[words[: len(tag_counts)]] += _WORD * tag_counts @ np.ones(kernels.CLOSED + 1, np.int32)
    terms["prints"] |= np.minimum(worth, int(WORTH)).astype(np.uint64)
    return {**found, **nested("terms", terms), **nested("implied", implied.arrays())}


def _tally(numbers: Ints, size: int) -> Ints:
    return np.bincount(numbers + 1, minlength=size + 1)[1:].astype(np.int32)


def _worth_of_findings(found: Arrays, size: int) -> Ints:
    is_a, strict = found["hits.relation"] <= Relation.LOOSE, found["hits.relation"] < Relation.LOOSE
    return (
        _CITED * _tally(np.concatenate((found["hits.right"][is_a], found["phrases.other"])), size)
        + _SUBJECT * _tally(found["hits.left"][strict], size)
        + _DEFINED * _tally(found["senses.term"], size)
    )


def _defining_words(senses: Senses, tags: np.ndarray) -> tuple[Ints, Ints]:
    """The first content words of each definition: their tokens, and their senses."""
    lengths = np.maximum(senses.body[:, 1] - senses.body[:, 0], 0)
    tokens, sense = ranges(senses.body[:, 0], lengths), owners(lengths)
    content = tags[tokens] <= Tag.VERB
    tokens, sense = tokens[content], sense[content]
    early = places_in_runs(sense) < _DEFINING_WORDS
    return tokens[early], sense[early]


def _numbered(
    analysed: Analysed, implied: Vocabulary, groups: list[Spans]
) -> tuple[dict[str, np.ndarray], Ints, list[Ints]]:
    """The terms; the numbers among them of the words, then of `implied`; and those of each group of spans.

    A span that is empty or too long to be a term gets -1. A term of length 0 is the word numbered `start`.
    """
    lemmas, spans = analysed.passage.lemmas, np.concatenate(groups)
    starts, lengths = spans[:, 0], spans[:, 1] - spans[:, 0]
    single, several = np.flatnonzero(lengths == 1), np.flatnonzero((lengths > 1) & (lengths <= LONGEST_TERM))
    alone, starts, lengths = lemmas.take(starts[single]), starts[several], lengths[several]
    words = len(analysed.passage.words) + len(implied)
    phrases = fingerprints(analysed.passage.words.hashes, lemmas, starts, lengths)
    prints = np.concatenate((analysed.passage.words.hashes, implied.hashes, phrases))
    prints &= ~WORTH
    firsts, places = distinct(prints)
    terms: dict[str, np.ndarray] = {
        "prints": prints.take(firsts),
        "start": np.concatenate((np.arange(words), starts), dtype=np.int32).take(firsts),
        "length": np.concatenate((np.zeros(words, np.uint8), lengths.astype(np.uint8))).take(firsts),
    }
    numbers = np.full(len(spans), -1, np.int32)
    numbers[single], numbers[several] = places.take(alone), places[words:]
    return terms, places[:words], np.split(numbers, np.cumsum(list(map(len, groups)))[:-1])
