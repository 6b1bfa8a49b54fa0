"""SemEval-2016's baseline: a term is a kind of any other term that it starts or ends with."""

from collections.abc import Iterable


def overlaps(term: str, hypernym: str) -> bool:
    return term != hypernym and (term.endswith(hypernym) or term.startswith(hypernym))


def substrings(terms: Iterable[str], hypernyms: Iterable[str]) -> dict[str, list[str]]:
    """For each term, the hypernyms that it overlaps, longest first."""
    known = set(hypernyms)
    lengths = sorted({len(name) for name in known}, reverse=True)
    return {
        term: [end for n in lengths if n < len(term) for end in (term[-n:], term[:n]) if end in known]
        for term in terms
    }
