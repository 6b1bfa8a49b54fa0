import pytest

from kindof.language import load_language
from kindof.language.cognates import MARK, rewrites, skeletons


@pytest.mark.parametrize("rule", rewrites(), ids=lambda rule: rule[2][0])
def test_each_rule_s_examples_meet_and_only_thanks_to_it(rule, monkeypatch):
    english, examples = load_language("en"), rule[2]
    [skeleton] = set(skeletons(examples, english))
    assert skeleton.startswith(MARK)
    others = [other for other in rewrites() if other != rule]
    monkeypatch.setattr("kindof.language.cognates.rewrites", lambda: others)
    assert len(set(skeletons(examples, english))) > 1


def test_phrases_meet_in_any_order_and_short_words_have_no_skeleton():
    english = skeletons(["sodium chloride", "pan", "", "sulfuric acid"], load_language("en"))
    spanish = skeletons(["clorido de sodio", "pan", "", "ácido sulfúrico"], load_language("es"))
    assert english == spanish and [bool(skeleton) for skeleton in english] == [True, False, False, True]
    assert skeletons([], load_language("en")) == []
