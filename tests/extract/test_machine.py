"""The compiler and both kernels against slow, literal readings of the notation."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kindof.corpus.passage import Passage
from kindof.errors import KindofError
from kindof.evidence.extract.compiler import compile_program
from kindof.evidence.extract.expressions import (
    EDGE,
    SHAPES,
    UNNAMED,
    Atomic,
    Capture,
    Choice,
    Look,
    Repeat,
    Series,
    Token,
)
from kindof.evidence.extract.machine import run
from kindof.evidence.extract.notation import Notation
from kindof.evidence.extract.templates import compile_templates, find_templates

WORDS = ["a", "b", "unnamed"]
NOTATION = Notation({"letter": "a | b"}, [], str.split)
SYMBOLS = np.array([NOTATION.symbols.get(word, UNNAMED) for word in WORDS], np.int16)

sets = st.sampled_from(["a", "b", "ANY", "NOUN", "<letter>~PROPN", "(a | INFLECTED)", "b&CAPITALISED"])
repeats = ["({})?", "({})??", "({})?+", "({}){{1,2}}", "(ANY {})*", "(a {})*?", "({} ANY)++"]
groups = ["({} | {})", "({} {})", "(?>{})", "x:({})", "y:({})", "(?={})", "(?!{})", "(?<={})", "(?<!{})"]
expressions = st.recursive(
    st.builds(str.__add__, sets, st.sampled_from(["", "", "*", "*+", "+?"])),
    lambda inner: st.builds(str.format, st.sampled_from(groups + repeats), inner, inner),
    max_leaves=8,
)
words_tags_shapes = st.tuples(st.integers(0, 2), st.integers(0, 1), st.integers(0, 3))
sentences = st.lists(st.lists(words_tags_shapes, max_size=6), max_size=4)


def passage_of(text):
    lemmas, tags, shapes = np.array([token for sentence in text for token in sentence]).reshape(-1, 3).T
    starts = np.cumsum([0, *map(len, text)], dtype=np.int32)
    arrays = lemmas.astype(np.int32), tags.astype(np.uint8), shapes.astype(np.uint8)
    return Passage(WORDS, *arrays, starts, np.ones(len(text), bool))


def matches(expression, tokens, at, step=1):
    """Each way to match, best first: where it ends, and what it captured."""
    match expression:
        case Token(members):
            place = min(at, at + step)
            if 0 <= place < len(tokens):
                word, tag, shape = tokens[place]
                if members >> 64 * int(SYMBOLS[word]) + SHAPES * tag + shape & 1:
                    yield at + step, []
        case Series(()):
            yield at, []
        case Series(items):
            first, *rest = items[::step]
            for middle, early in matches(first, tokens, at, step):
                for end, late in matches(Series(tuple(rest[::step])), tokens, middle, step):
                    yield end, early + late
        case Choice(items):
            for item in items:
                yield from matches(item, tokens, at, step)
        case Repeat(item, greedy):
            ways = Series((item, expression)[::step]), Series(())
            yield from matches(Choice(ways if greedy else ways[::-1]), tokens, at, step)
        case Atomic(item):
            yield from list(matches(item, tokens, at, step))[:1]
        case Look(item, direction, wanted):
            found = next(matches(item, tokens, at, direction), None)
            if bool(found) == wanted:
                yield at, found[1] if found else []
        case Capture(item, label):
            for end, inner in matches(item, tokens, at, step):
                yield end, [(label, min(at, end), max(at, end)), *inner]


@settings(max_examples=300)
@given(expressions, expressions, sentences)
def test_the_machine_finds_the_first_match_after_each_trigger(first, second, text):
    expression, passage = NOTATION.parse(f"whole:({first} {second})"), passage_of(text)
    wanted = [
        (region, label, start + offset, end + offset)
        for region, (tokens, offset) in enumerate(zip(text, passage.sentences, strict=False))
        for at in range(len(tokens) + 1)
        if at == 0 or WORDS[tokens[at - 1][0]] == "a"
        for label, start, end in next(matches(expression, tokens, at), (at, []))[1]
    ]
    program = compile_program({EDGE: expression, NOTATION.symbols["a"]: expression}, NOTATION.size)
    found = run(program, passage, SYMBOLS, np.column_stack([passage.sentences[:-1], passage.sentences[1:]]))
    rows = zip(found.region, found.label, found.span, strict=True)
    assert [(region, found.labels[label], *span) for region, label, span in rows] == wanted


@given(st.lists(st.lists(sets, min_size=3, max_size=5), min_size=1, max_size=4), sentences)
def test_templates_find_every_occurrence(templates, text):
    parsed = [NOTATION.parse(f"(?<!{one}) {' '.join(inner)} (?!{last})") for one, *inner, last in templates]
    passage = passage_of(text)
    wanted = [
        [at + offset, end + offset]
        for tokens, offset in zip(text, passage.sentences, strict=False)
        for expression in parsed
        for at in range(len(tokens))
        for end, _ in matches(expression, tokens, at)
    ]
    found = find_templates(compile_templates(parsed, NOTATION.size), passage, SYMBOLS)
    assert sorted(found.tolist()) == sorted(wanted)


def test_an_attempt_that_would_never_end_gives_up():
    program = compile_program({EDGE: NOTATION.parse("x:((a*)* b)")}, NOTATION.size)
    assert not len(run(program, passage_of([[(0, 0, 0)] * 50]), SYMBOLS, np.array([[0, 50]])).span)


def test_captures_may_outnumber_tokens():
    program = compile_program({NOTATION.symbols["a"]: NOTATION.parse("x:y:z:(?<=a)")}, NOTATION.size)
    found = run(program, passage_of([[(0, 0, 0)] * 30_000]), SYMBOLS, np.array([[0, 30_000]]))
    assert found.parent[-3:].tolist() == [-1, 89_997, 89_998]


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("(a b", "a bracket is not closed"),
        ("a b)", "a bracket closes nothing"),
        ("a <missing>", "<missing> is not defined"),
        ("a <rule>", "defined by itself"),
        ("a~(a b)", "~ must stand between single tokens"),
    ],
)
def test_a_faulty_rule_is_quoted_with_the_cause(rule, cause):
    with pytest.raises(KindofError, match=cause):
        Notation({"rule": rule}, [], str.split).parse("<rule>")
