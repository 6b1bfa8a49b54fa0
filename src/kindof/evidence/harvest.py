"""What the extractors find in one shard, with its terms numbered within the shard."""

import numpy as np

from kindof.arrays import Ints, owners, places_in_runs, ranges
from kindof.corpus.analyse import Analysed
from kindof.corpus.chunk import Kind
from kindof.corpus.vocabulary import Vocabulary
from kindof.evidence.extract import find_hits, find_senses, noun_phrases
from kindof.evidence.findings import Role, Senses, Spans
from kindof.evidence.tables import NOUN_WORD, OTHER_WORD, Count
from kindof.language import Language
from kindof.language.tags import Tag
from kindof.store import Arrays, nested

LONGEST_TERM = 12
_DEFINING_WORDS = 24


def harvest(analysed: Analysed, tag_counts: Ints, kind: Kind, language: Language) -> Arrays:
    passage, dictionary = analysed.passage, kind == "entries"
    hits, senses = find_hits(passage, language), find_senses(passage, language, dictionary)
    frequent = np.empty((0, 2), np.int32) if dictionary else noun_phrases(passage, language)
    spans = [hits.left, hits.right, senses.headword, senses.phrase, frequent]
    terms, words, implied, (left, right, headword, phrase, phrases) = _numbered(
        analysed, spans, list(senses.implied)
    )

    counts = np.zeros((len(terms), len(Count)), np.int32)
    if not dictionary:
        counts[words, Count.FREQUENCY] = tag_counts.sum(axis=1)
        counts[words, Count.NOUN], counts[words, Count.PROPER] = (
            tag_counts[:, Tag.NOUN],
            tag_counts[:, Tag.PROPN],
        )
        counts[words, Count.CONTENT] = tag_counts[:, : Tag.VERB + 1].sum(axis=1)
        proper = passage.tags[frequent[:, 1] - 1] == Tag.PROPN
        for column, chosen in (Count.FREQUENCY, True), (Count.NOUN, ~proper), (Count.PROPER, proper):
            counts[:, column] += np.bincount(phrases[chosen & (phrases >= 0)], minlength=len(terms))

    def sentences(found: Spans) -> Ints:
        return np.searchsorted(passage.sentences, found[:, 0], side="right") - 1

    tokens, sense = _defining_words(senses, passage.tags)
    implying = [np.empty(0, np.int32), *senses.implied.values()]
    parts = [
        (np.concatenate(implying), np.repeat(implied, list(map(len, implying[1:]))), Role.GENUS),
        (senses.sense, phrase, senses.role),
        (
            sense,
            words[passage.lemmas[tokens]],
            np.where(passage.tags[tokens] == Tag.NOUN, NOUN_WORD, OTHER_WORD),
        ),
    ]
    found = {
        "counts": counts,
        "hits.left": left,
        "hits.right": right,
        "hits.relation": hits.relation,
        "hits.sentence": sentences(hits.left).astype(np.int32),
        "senses.term": headword,
        "senses.marginal": senses.marginal,
        "senses.sentence": sentences(senses.body).astype(np.int32),
        "phrases.sense": np.concatenate([part[0] for part in parts]).astype(np.int32),
        "phrases.other": np.concatenate([part[1] for part in parts]).astype(np.int32),
        "phrases.role": np.concatenate([np.broadcast_to(part[2], len(part[0])) for part in parts]).astype(
            np.uint8
        ),
    }
    return {**found, **nested("terms", terms.arrays())}


def _defining_words(senses: Senses, tags: np.ndarray) -> tuple[Ints, Ints]:
    """The first content words of each definition: their tokens, and their senses."""
    lengths = np.maximum(senses.body[:, 1] - senses.body[:, 0], 0)
    tokens, sense = ranges(senses.body[:, 0], lengths), owners(lengths)
    content = tags[tokens] <= Tag.VERB
    tokens, sense = tokens[content], sense[content]
    early = places_in_runs(sense) < _DEFINING_WORDS
    return tokens[early], sense[early]


def _numbered(
    analysed: Analysed, groups: list[Spans], extra: list[str]
) -> tuple[Vocabulary, Ints, Ints, list[Ints]]:
    """One vocabulary, and the numbers in it of the words, of `extra`, and of each group of spans.

    A span that is empty or too long to be a term gets -1.
    """
    lemmas, spans = analysed.passage.lemmas, np.concatenate(groups)
    lengths = spans[:, 1] - spans[:, 0]
    single, several = lengths == 1, (lengths > 1) & (lengths <= LONGEST_TERM)
    phrases, phrase_of = analysed.words.phrases(
        lemmas[ranges(spans[several, 0], lengths[several])], lengths[several]
    )
    others, other_of = Vocabulary.of(extra)
    terms, (words, phrase_numbers, other_numbers) = Vocabulary.union([analysed.words, phrases, others])
    numbers = np.full(len(spans), -1, np.int32)
    numbers[single], numbers[several] = words[lemmas[spans[single, 0]]], phrase_numbers[phrase_of]
    return terms, words, other_numbers[other_of], np.split(numbers, np.cumsum(list(map(len, groups)))[:-1])
