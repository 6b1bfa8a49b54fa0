from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from kindof import Taxonomy
from kindof.evaluation import evaluate_ratings, evaluate_wordnet, measures
from kindof.evaluation.bootstrap import mean

ITEMS = st.lists(st.tuples(st.integers(0, 5), st.booleans()), max_size=20)


@given(ITEMS)
def test_ranking_measures_equal_their_definitions(items):
    items = [*items, (2, True), (3, False)]
    true, false = ([score for score, label in items if label == kind] for kind in (True, False))
    wins = [(a > b) + (a == b) / 2 for a, b in product(true, false)]
    precisions = [np.mean([label for score, label in items if score >= cut]) for cut in true]
    columns = list(zip(*items, strict=True))
    assert measures.auc(*columns).value == approx(np.mean(wins))
    assert measures.average_precision(*columns).value == approx(np.mean(precisions))


def test_an_interval_is_repeatable_and_near_the_normal_one():
    values = np.arange(400) < 100
    half = 1.96 * (0.25 * 0.75 / 400) ** 0.5
    assert mean(values) == mean(values[::-1]) == approx((0.25, 0.25 - half, 0.25 + half), abs=0.006)


def test_kappa_by_hand():
    """Agreement is (1 + 1 + 1/3 + 1) / 4, and chance (2/3)² + (1/3)²."""
    kappa = measures.fleiss_kappa(np.array([3.0, 3, 2, 0]), np.full(4, 3.0))
    assert kappa.value == approx((5 / 6 - 5 / 9) / (1 - 5 / 9))


def test_curve_and_calibration_by_hand():
    scores, true = np.array([0.9, 0.1, 0.9, 1.0]), np.array([True, False, False, True])
    assert np.allclose(measures.curve(scores, true, 4), [[0.25, 0.5, 0.5], [1, 2 / 3, 0.5]])
    assert measures.calibration_error(measures.calibration(scores, true)).value == approx(0.9 / 4)
    assert measures.calibration(scores * 9, true) == []


@pytest.mark.parametrize(
    ("theirs", "ours", "both", "recalls"), [(153, 117, 22, (0.188, 0.1438)), (65, 282, 40, (0.1418, 0.6154))]
)
def test_rows_of_the_2016_papers_tables_4_and_5(theirs, ours, both, recalls):
    wordnet = Taxonomy.from_pairs(
        [*((f"w{n}", "w0") for n in range(1, theirs)), ("w0", "top"), ("a b", "top")]
    )
    mine = Taxonomy.from_pairs((f"w{n}", "Top") for n in range(theirs - both, theirs - both + ours))
    found = evaluate_wordnet(wordnet, mine, ["top"], single_words=True).by["category"]["top"]
    assert found.counts == {"wordnet": theirs, "ours": ours, "both": both}
    assert (found["wordnet's recall"].value, found["our recall"].value) == approx(recalls, abs=1e-4)


def test_the_2016_papers_table_3(tmp_path):
    for rater, (sure, right) in enumerate(
        [(144, 204), (129, 168), (123, 170), (128, 178), (127, 181), (131, 187)]
    ):
        rows = [f"h{n}\tfruit\t{n < sure}\thigh\n" for n in range(153)]
        rows += [f"l{n}\tfruit\t{n < right - sure}\tlow\n" for n in range(247 - 153)]
        (tmp_path / f"{rater}.tsv").write_text("term\thypernym\tcorrect\tcertainty\n" + "".join(rows))
    found = evaluate_ratings(tmp_path)
    assert found.by["rater, high certainty"]["(average)"]["precision"].value == approx(0.8519, abs=1e-4)
    assert found.overall["precision"].value == approx(0.7341, abs=1e-4)
