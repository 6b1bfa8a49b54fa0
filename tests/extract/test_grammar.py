import shutil

import pytest

from kindof.errors import KindofError
from kindof.evidence.extract import find_hits
from kindof.language import load_language


@pytest.fixture
def hits_with(tmp_path, read):
    """The pairs that a copy of the English pack finds with other patterns."""

    def hits_with(patterns):
        folder = shutil.copytree(load_language("en").folder, tmp_path / "pack")
        (folder / "patterns.toml").write_text(patterns, "utf-8")
        passage, spell = read("They keep animals, to wit goats.", load_language("en"))
        hits = find_hits(passage, load_language(folder))
        return [(spell(left), spell(right)) for left, right in zip(hits.left, hits.right, strict=True)]

    return hits_with


def test_a_pack_may_bring_its_own_patterns(hits_with):
    pattern = '[[pattern]]\nrelation = "EXAMPLE"\nmatch = "<hypernyms_before> , to @wit <items>"'
    assert hits_with(pattern) == [("goat", "animal")]


@pytest.mark.parametrize(
    ("patterns", "cause"),
    [
        ("[[pattern]", "patterns.toml"),
        ("", "missing required field `pattern`"),
        ('[[pattern]]\nrelation = "IS_A"\nmatch = "@is"', "IS_A is no relation"),
        ('[[pattern]]\nrelation = "PART"\nmatch = "part of"', "needs an @"),
        ('[[pattern]]\nrelation = "PART"\nmatch = "@part <hole>"', "<hole> is not defined"),
    ],
)
def test_a_faulty_pack_is_refused_with_the_cause(hits_with, patterns, cause):
    with pytest.raises(KindofError, match=cause):
        hits_with(patterns)
