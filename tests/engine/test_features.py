"""A link must not vouch for itself."""

import numpy as np
import pytest

from kindof import Taxonomy, sparse
from kindof.decide.choice import choose
from kindof.decide.setting import Setting
from kindof.decide.short_lists import rivals
from kindof.evidence.terms import Terms
from kindof.voters.ballot import Pairs


@pytest.mark.parametrize(
    "own",
    [
        [("brie", "cheese")],
        [("pizza", "cheese"), ("pizza", "bread")],
        [("tomme", "utensil")],
        [("hake", "fish")],
    ],
    ids=str,
)
def test_a_term_s_own_links_do_not_reach_the_features_that_judge_it(bench, pairs, own):
    term, evidence = own[0][0], bench().evidence
    others = [pair for pair in pairs if pair[0] != term]
    hypernyms = [parent for _, parent in own] + ["food", "dish", "fruit"]

    def features(links):
        # Declared either way, so that both settings number their terms alike.
        declared = [(end, "") for pair in others + own for end in pair]
        setting = Setting(evidence, Taxonomy.from_pairs(declared + links))
        poll = choose("learned", frozenset(), {})(setting).poll(Terms.of(setting.evidence, [term]))
        ids = setting.evidence.ids(hypernyms)
        return dict(poll.features(Pairs(poll.ballot, np.zeros(len(ids), int), ids)))

    present, absent = features(others + own), features(others)
    assert len(present) > 100 and sum(np.any(values) for values in present.values()) > 40
    moved = {name for name in present if not np.allclose(present[name], absent[name], atol=0.02)}
    assert {name: (present[name], absent[name]) for name in moved if not name.startswith("taxonomy:")} == {}


def test_a_link_s_rivals_are_its_term_s_other_parents():
    stated = sparse.matrix(np.array([0, 0, 0, 1]), np.array([4, 5, 6, 4]), 1.0, (2, 7))
    beliefs = np.array([0.2, 0.8, 0.4, 0.9])
    found = rivals(np.array([0, 1]), np.array([4, 4]), stated, np.log(beliefs / (1 - beliefs)))
    assert np.allclose(found.T, [[np.log(3), 0.8, 0.6], [0, 0, 0]], atol=0.01)
