"""Each voter is a module that turns evidence and a taxonomy into scored candidates.

`vote(ballot)` gives named signals: matrices with a row per term and a column per candidate hypernym, with
values from 0 to 1. An empty row abstains. The first signal is the voter's say, as users see it.
`measure(ballot, pairs)` is for what is cheap to compute for a given pair but not to search for.
"""

from importlib import import_module
from types import ModuleType


def load_voter(name: str) -> ModuleType:
    return import_module(f"kindof.voters.{name}")
