"""What a form may be. `NOUN.plural VERB.s:3` is a plural noun or, 2**3 times less often, a verb in -s.

The name before the dot is a `Tag`. What follows it is free, and lets a pack give a subclass its own
transitions.
"""

from functools import lru_cache

from kindof.language.tags import Tag


@lru_cache(maxsize=256)
def tag_of(state: str) -> Tag:
    name = state.partition(".")[0]
    if name not in Tag.__members__:
        raise ValueError(f"unknown tag {name!r}; use one of {', '.join(Tag.__members__)}")
    return Tag[name]


@lru_cache(maxsize=8192)
def parse_readings(text: str) -> dict[str, float]:
    """The cost in bits of each state."""
    costs = {state: float(cost or 0) for state, _, cost in (item.partition(":") for item in text.split())}
    if not [tag_of(state) for state in costs]:
        raise ValueError("a tag is missing")
    return costs
