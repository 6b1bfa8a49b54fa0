"""The methods by name. Each is a module of this package with a class, its `Parameters` and its `VOTERS`."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from importlib import import_module
from math import isfinite
from typing import Any

from kindof.decide.method import Method
from kindof.decide.setting import Setting
from kindof.errors import KindofError

METHODS = {"learned": "Learned", "paper2020": "Paper2020", "paper2016": "Paper2016"}


@dataclass(frozen=True)
class Choice:
    """A method with its parameters checked, ready to be set against any taxonomy."""

    method: type
    parameters: Any
    without: frozenset[str]
    voters: tuple[str, ...]

    def __call__(self, setting: Setting) -> Method:
        return self.method(setting, self.parameters, self.without)


def choose(name: str, without: frozenset[str], values: Mapping[str, float | str]) -> Choice:
    if name not in METHODS:
        raise KindofError(f"unknown method {name!r}: choose from {', '.join(METHODS)}")
    module = import_module(f"kindof.decide.{name}")
    if unknown := without.difference(module.VOTERS):
        raise KindofError(f"{name} has no voter {min(unknown)!r}: it has {', '.join(module.VOTERS)}")
    defaults = {field.name: field.default for field in fields(module.Parameters)}
    if unknown := frozenset(values).difference(defaults):
        raise KindofError(f"{name} has no parameter {min(unknown)!r}: it has {', '.join(defaults)}")
    parameters = module.Parameters(
        **{key: _number(key, value, defaults[key]) for key, value in values.items()}
    )
    voters = tuple(voter for voter in module.VOTERS if voter not in without)
    return Choice(getattr(module, METHODS[name]), parameters, without, voters)


def _number(key: str, value: float | str, default: Any) -> float:
    try:
        number = type(default)(value)
    except ValueError:
        number = -1
    if not isfinite(number) or number < 0:
        raise KindofError(f"{key} takes a number like {default}, not {value!r}")
    return number
