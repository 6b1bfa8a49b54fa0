"""One taxonomy against another: edge for edge, or category by category."""

from collections.abc import Collection, Sequence, Set

import numpy as np

from kindof.errors import KindofError
from kindof.evaluation.baseline import substrings
from kindof.evaluation.bootstrap import mean
from kindof.evaluation.measures import precision_recall
from kindof.evaluation.members import Claim, Source, claims
from kindof.evaluation.results import Evaluation, Scores, Table, average, grouped, with_average
from kindof.files import StrPath
from kindof.tables import fold, read_terms


def evaluate_edges(
    gold: Source, answers: Source, *, terms: StrPath | None = None, lang: str | None = None
) -> Evaluation:
    """SemEval-2016 Task 13's measures. The `terms` to arrange are by default those of the gold edges."""
    wanted, given = ({claim.pair for claim in claims(source, lang=lang)} for source in (gold, answers))
    if not wanted:
        raise KindofError("the gold taxonomy has no links")
    vocabulary = set(map(fold, read_terms(terms))) if terms else {term for edge in wanted for term in edge}
    used = {term for edge in given for term in edge}
    baseline = {(term, name) for term, names in substrings(vocabulary, vocabulary).items() for name in names}
    edges = _compared(given, wanted)
    counts = edges.counts | {"terms": len(vocabulary), "other terms": len(used - vocabulary)}
    measures = edges.measures | {"terms covered": mean([term in used for term in vocabulary])}
    tables = {"compared with": {"substring baseline": _compared(baseline, wanted)}}
    return Evaluation(Scores(counts, measures), tables)


def evaluate_wordnet(
    wordnet: Source,
    answers: Source,
    categories: Sequence[str],
    *,
    single_words: bool = False,
    lang: str | None = None,
) -> Evaluation:
    """The share of each one's members of a category that the other has too (2016 paper, Tables 4 and 5)."""
    if not categories:
        raise KindofError("name at least one category to compare")
    theirs, ours = claims(wordnet, categories, lang), claims(answers, categories, lang)
    names = list(dict.fromkeys(map(fold, categories)))
    if unknown := set(names) - {claim.pair[1] for claim in theirs}:
        raise KindofError(f"the wordnet has nothing under {min(unknown)!r}; check the word and the language")
    if single_words:
        theirs, ours = ([claim for claim in found if " " not in claim.pair[0]] for found in (theirs, ours))
    table = _recalls(names, theirs, ours)
    tables = {"category": with_average(table)}
    if any(claim.certainty for claim in ours):
        sure = [claim for claim in ours if claim.certainty == "high"]
        tables["category, high certainty"] = with_average(_recalls(names, theirs, sure))
    return Evaluation(Scores({"categories": len(names)}, average(table).measures), tables)


def _recalls(names: Sequence[str], theirs: Collection[Claim], ours: Collection[Claim]) -> Table:
    sides = [grouped((claim.pair for claim in found), lambda pair: pair[1]) for found in (ours, theirs)]
    table = {}
    for name in names:
        found = _compared(*(set(side.get(name, ())) for side in sides))
        counts = dict(zip(("wordnet", "ours", "both"), found.counts.values(), strict=True))
        table[name] = Scores(counts, {"wordnet's recall": found["precision"], "our recall": found["recall"]})
    return table


def _compared(given: Set[tuple[str, str]], wanted: Set[tuple[str, str]]) -> Scores:
    found, true = (
        np.array([(pair in given, pair in wanted) for pair in given | wanted], bool).reshape(-1, 2).T
    )
    return precision_recall(found & true, found, true)
