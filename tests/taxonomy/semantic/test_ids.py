import re

import pytest

from kindof.taxonomy.formats._semantic.ids import Ids


@pytest.mark.parametrize(
    ("models", "expected"),
    [
        (["x/c9", "x/c10", "x/scheme"], "x/c11"),
        (["own:007", "other:1", "other:2"], "own:008"),
        (["w-0099-n"], "w-0100-n"),
        (["x#SoftCheese", "x#Brie"], "x#BlueCreme"),
        (["x#softCheese", "x#brie"], "x#blueCreme"),
        (["x/Soft_cheese"], "x/Blue_creme"),
        (["x/blue-creme"], "x/blue-creme_2"),
        (["x/c_0a1b2c3d", "x/c_99ffe012"], "x/c_[0-9a-f]{8}"),
        (["urn:uuid:0a1b2c3d-0000-4000-8000-00000000000a"], "urn:uuid:[0-9a-f-]{36}"),
        ([], "new:1"),
    ],
)
def test_new_ids_follow_the_pattern_and_are_stable(models, expected):
    first, again = (Ids(models).minter(models, "own:", "new:0")("blue crème") for _ in range(2))
    assert re.fullmatch(expected, first)
    assert first == again
