"""The tokeniser, sentence splitter and postings against slow, literal twins."""

import re
from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kindof.corpus import forms
from kindof.corpus.analyse import analyse
from kindof.corpus.chunk import Chunk
from kindof.corpus.kernels import find_ascending
from kindof.corpus.postings import shard_arrays
from kindof.corpus.sorting import distinct, stable_order
from kindof.corpus.tokeniser import tokenise
from kindof.indexing.shards import make_shard
from kindof.language import TOKEN, Tag, load_language

EN = load_language("en")
AWKWARD = st.text("aB1é \n\t-'’\u2010\u00ad\u0301\u00a0\u2028_.語𝒳😀\x1c")
WORDS = [
    "the",
    "Cats",
    "cat",
    "run",
    "of",
    "Mr",
    "J",
    "Él",
    ".",
    "!",
    "…",
    '"',
    "”",
    "¿",
    ",",
    " ",
    " ",
    "\n",
]
PROSE = st.lists(st.sampled_from([*WORDS, *(f" {word}" for word in WORDS)]), max_size=60).map("".join)


def tokens_of(text, **options):
    tokens = tokenise(text.encode(), **options)
    spelled = tokens.forms(np.arange(len(tokens.digests)))
    assert len(set(spelled)) == len(spelled)
    return [(spelled[number], offset) for number, offset in zip(tokens.numbers, tokens.offsets, strict=True)]


def literal_tokens(text):
    return [(match[0], len(text[: match.start()].encode())) for match in TOKEN.finditer(text)]


@settings(max_examples=400)
@given(AWKWARD | st.text())
def test_the_tokeniser_is_the_regular_expression(text):
    assert tokens_of(text + "\n") == literal_tokens(text + "\n")


def test_every_character_has_the_class_that_the_expression_gives_it():
    text = "".join(f"a{chr(code)}b " for code in range(0x20000) if not 0xD800 <= code < 0xE000) + "\n"
    assert [form for form, _ in tokens_of(text)] == TOKEN.findall(text)


def test_the_table_of_forms_grows():
    words = [f"w{number}" for number in range(300_000)]
    tokens = tokenise(f"{' '.join(words * 2)}\n".encode())
    assert tokens.numbers.tolist() == [*range(len(words))] * 2


@given(AWKWARD)
def test_by_line_each_line_is_a_token(text):
    assert [form for form, _ in tokens_of(text + "\n", by_line=True)] == list(filter(None, text.split("\n")))


def literal_sentences(line):
    tokens, starts = list(TOKEN.finditer(line)), {0}
    for stop in range(1, len(tokens) - 1):
        abbreviation = re.fullmatch(r"[^\W\d]|[A-Za-z][b-df-hj-np-tv-xz]{1,2}", tokens[stop - 1][0])
        if tokens[stop][0] in ".!?…" and not abbreviation:
            after = stop + 1
            if tokens[after][0] in '"”»' and (after + 1 == len(tokens) or line[tokens[after].end()] == " "):
                after += 1
            if after < len(tokens) and line[tokens[after].start() - 1] == " ":
                first = tokens[after][0][0]
                starts |= {after} if first.isupper() or first in '¿¡«“"' else set()
    return [
        end - start for start, end in zip(sorted(starts), [*sorted(starts)[1:], len(tokens)], strict=True)
    ]


@settings(max_examples=200)
@given(PROSE)
def test_sentences_end_at_lines_and_stops(text):
    passage = analyse([Chunk("text", f"{text}\n".encode(), "t")], EN).passage
    expected = [size for line in text.split("\n") for size in literal_sentences(line) if size]
    assert np.diff(passage.sentences).tolist() == expected


@given(PROSE)
def test_postings_list_the_tokens_of_open_classes(text):
    analysed = analyse([Chunk("text", f"{text}\n".encode(), "t")], EN)
    arrays, passage, expected = shard_arrays(analysed), analysed.passage, defaultdict(list)
    assert passage.words.keys(passage.lemmas) == EN.analyse(TOKEN.findall(text)).lemmas
    for token, (lemma, tag) in enumerate(zip(passage.lemmas, passage.tags, strict=True)):
        expected[lemma] += [token] if tag <= Tag.ADV or tag == Tag.X else []
    lists = np.split(arrays["postings"], arrays["posting_bounds"][1:-1]) if passage.words else []
    assert [part.tolist() for part in lists] == [expected[lemma] for lemma in range(len(passage.words))]
    assert arrays["tag_counts"].sum(axis=1).tolist() == np.bincount(passage.lemmas).tolist()


def test_a_memory_of_forms_that_is_full_starts_afresh(monkeypatch):
    monkeypatch.setattr(forms, "_REMEMBERED", 5)
    memory = forms.FormMemory(EN.analyse)
    for text in "cats and dogs", "dogs and", "mice or rats and dogs eat leaves", "cats":
        found = memory.recall(tokenise(f"{text}\n".encode()))
        assert found.words.keys(found.lemmas) == EN.analyse(text.split()).lemmas


@pytest.mark.parametrize(
    ("kind", "data", "quotes"),
    [
        ("text", "Dr. No ate.  It was  brie!\nA title\n", ["Dr. No ate.", "It was brie!", "A title"]),
        (
            "entries",
            "brie\tA cheese. Soft.\nyak\tAn ox\n",
            ["brie: A cheese. Soft."] * 3 + ["yak: An ox"] * 2,
        ),
        ("tagged", "Yaks\tyak\tNOUN\ngraze\tgraze\tVERB\n\nYes\tyes\tX\n", ["Yaks graze", "Yes"]),
    ],
)
def test_any_sentence_is_quoted_back(kind, data, quotes):
    shard = make_shard([Chunk(kind, data.encode(), "mine")], EN)
    assert [shard.sentence(n) for n in range(len(shard.arrays["opens"]))] == [(q, "mine") for q in quotes]


KEYS = st.lists(st.integers(0, 20) | st.integers(2**64 - 20, 2**64 - 1) | st.integers(0, 2**64 - 1))


@given(KEYS, KEYS)
def test_sorting_and_joining(one, other):
    keys = np.array(one, np.uint64)
    assert stable_order(keys).tolist() == sorted(range(len(one)), key=one.__getitem__)
    firsts, numbers = distinct(keys)
    ranked = sorted(set(one))
    assert (firsts.tolist(), numbers.tolist()) == (list(map(one.index, ranked)), list(map(ranked.index, one)))
    wanted = sorted(one[::2] + other)
    places = find_ascending(keys[firsts], np.array(wanted, np.uint64))
    assert places.tolist() == [ranked.index(key) if key in ranked else -1 for key in wanted]
