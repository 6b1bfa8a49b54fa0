from functools import partial

import numpy as np
import pytest

from kindof.decide import paper2016, paper2020, papers
from kindof.decide.method import Request
from kindof.decide.setting import Setting
from kindof.errors import KindofError
from kindof.evidence.pool import Evidence
from kindof.evidence.terms import Terms
from kindof.language import BUILT_IN, load_language
from kindof.taxonomy.graph import Taxonomy
from kindof.voters import load_voter, morfrules


def old(setting, without=(), **values):
    parameters = paper2016.Parameters(**{"significance": 0.0, "hub": 2, **values})
    return paper2016.Paper2016(setting, parameters, frozenset(without))


def new(setting, without=(), **values):
    parameters = paper2020.Parameters(**{"significance": 0.0, "neighbours": 3, **values})
    return paper2020.Paper2020(setting, parameters, frozenset(without))


def answers(method, word, count=0, among=None):
    """Each hypernym, best first, with its voters and whether it is accepted and certain."""
    evidence = method.evidence
    allowed = np.isin(np.arange(evidence.size), evidence.ids(among)) if among else None
    found = method.propose(Terms.of(evidence, [word]), Request(count, allowed))
    voters = [set(np.array(method.voters)[votes > 0]) for votes in found.votes]
    facts = zip(voters, found.accepted, found.certain, strict=True)
    return dict(zip(evidence.keys(found.ids), facts, strict=True))


def test_both_ways_meet_and_equation_12_counts_the_modules(setting):
    method = new(setting)
    ((hypernym, (voters, accepted, certain)),) = answers(method, "brie").items()
    assert (hypernym, accepted, certain) == ("cheese", True, True)
    assert voters >= {"paradigmatic", "palex"}
    assert method.propose(Terms.of(setting.evidence, ["brie"]), Request()).score == pytest.approx(
        [len(voters) / 7]
    )


def test_a_known_head_settles_a_phrase(setting):
    assert answers(new(setting), "sheep cheese") == {"cheese": ({"head"}, True, True)}
    assert answers(new(setting, ["head"]), "sheep cheese") == {}


def test_an_unknown_head_is_placed_in_its_phrase_s_stead(setting):
    voters, accepted, _ = answers(new(setting), "ripe brie", count=1)["cheese"]
    assert "head" in voters
    assert not accepted


def test_palex_needs_three_hits(setting):
    alone = partial(new, setting, set(paper2020.VOTERS) - {"palex"}, p=0.0)
    assert answers(alone(), "trout") == {"salmonid": ({"palex"}, True, False)}
    assert answers(alone(), "carp", count=5) == {}
    assert list(answers(alone(minimum_hits=2), "carp", count=5)) == ["cyprinid"]


def test_a_new_hypernym_is_linked_up_and_gains_the_votes_of_its_chain(setting):
    found = answers(new(setting, p=0.0), "trout", count=5)
    assert list(found) == ["salmonid", "fish"]
    assert found["salmonid"][0] == found["fish"][0] > {"palex"}


def test_the_pruning_check_has_the_last_word(setting):
    assert list(answers(new(setting), "trout")) == ["fish"]
    assert answers(new(setting, p=0.99), "trout") == {}


@pytest.mark.parametrize("code", BUILT_IN)
def test_each_rule_wins_its_own_example(code):
    language = load_language(code)
    terms = Terms.of(Evidence(language), [rule.example for rule in language.suffix_rules])
    assert [language.core[c].id for c in morfrules.concepts(terms)] == [
        r.concept for r in language.suffix_rules
    ]


def test_a_rule_alone_leads_down_to_its_concept(setting):
    alone = new(setting, set(paper2020.VOTERS) - {"morfrules"}, agreement=1)
    assert list(answers(alone, "dermatitis", count=1)) == ["inflammation"]


def test_two_algorithms_make_a_link_and_three_make_it_certain(setting):
    assert answers(old(setting), "otitis")["disease"][1:] == (True, True)
    two = {"definitions", "analogy"}
    assert answers(old(setting, ["similarity", "cograph"]), "otitis") == {"disease": (two, True, False)}
    assert answers(old(setting, ["similarity", "cograph", "analogy"]), "otitis") == {}


def test_hubs_become_categories(evidence):
    method = partial(old, Setting(evidence, Taxonomy()), ["similarity", "cograph"])
    assert list(answers(method(hub=3), "otitis")) == ["disease"]
    assert answers(method(hub=4), "otitis") == {}


@pytest.mark.parametrize("make", [old, new])
class TestBoth:
    def test_a_wrong_link_is_dropped(self, make, setting):
        terms, ids = (
            Terms.of(setting.evidence, ["colitis", "rifle"]),
            setting.evidence.ids(["disease", "fish"]),
        )
        found = make(setting).weigh(terms, np.arange(2), ids)
        assert (found.accepted.tolist(), found.certain[1]) == ([True, False], True)

    @pytest.mark.parametrize("word", ["rifle", "feta", "colitis", "blue cheese"])
    def test_own_links_have_no_say(self, make, setting, links, word):
        unlinked = Taxonomy.from_pairs((a, "" if a == word else h) for a, h in links)
        assert answers(make(setting), word, 9) == answers(make(Setting(setting.evidence, unlinked)), word, 9)

    def test_the_core_ontology_is_enough(self, make, evidence):
        assert "cheese" in answers(make(Setting(evidence, Taxonomy())), "brie")

    def test_only_allowed_answers_come(self, make, setting):
        assert list(answers(make(setting), "trout", 5, among=["fish", "sword"])) == ["fish"]

    def test_batches_change_nothing(self, make, setting, monkeypatch):
        terms, method = setting.examples.members, make(setting)
        whole = method.propose(terms, Request(3))
        weighed = method.weigh(terms, whole.rows, whole.ids)
        for module in papers, paper2016:
            monkeypatch.setattr(module, "BATCH", 7)
        np.testing.assert_equal(vars(method.propose(terms, Request(3))), vars(whole))
        np.testing.assert_equal(vars(method.weigh(terms, whole.rows, whole.ids)), vars(weighed))

    @pytest.mark.parametrize("code", ["en", "de"])
    @pytest.mark.parametrize("words", [[], ["zzz", "zzz yyy", "?"]])
    def test_no_evidence_gives_no_answer(self, make, code, words):
        setting = Setting(Evidence(load_language(code)), Taxonomy())
        assert not make(setting).propose(Terms.of(setting.evidence, words), Request()).accepted.any()

    def test_a_senseless_parameter_is_refused(self, make, setting):
        with pytest.raises(KindofError, match="dimensions must be from 1 to 100, not 0"):
            make(setting, dimensions=0)


@pytest.mark.parametrize(
    "name", ["paradigmatic", "embed", "morfeo", "morfrules", "similarity", "cograph", "analogy"]
)
def test_the_judge_s_signals_do_not_see_own_links(setting, links, name):
    def signals(setting):
        (scores,) = load_voter(name).vote(setting.ballot(Terms.of(setting.evidence, ["colitis"]))).values()
        assert ((scores.data > 0) & (scores.data <= 1)).all()
        return scores.toarray()

    unlinked = Taxonomy.from_pairs(link for link in links if link[0] != "colitis")
    assert signals(setting) == pytest.approx(signals(Setting(setting.evidence, unlinked)))
