"""A gold standard: links marked true or false, or terms with their right hypernyms."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import NamedTuple

from kindof.errors import KindofError
from kindof.evaluation.cells import LINK, TRUTH, needed, several, text, yes_or_no
from kindof.files import StrPath
from kindof.tables import Row, fold, read_table

FEW = 20
"""Where a gold standard names no categories and has at most this many hypernyms, they are its categories."""

_ACCEPTED = (
    *("accept", "also accepted", "synonyms", "synonym", "variants", "aceptados", "aceptado", "sinónimos"),
    *("sinónimo", "acceptés", "accepté", "synonymes", "synonyme"),
)
_COLUMNS = {
    **LINK,
    "is_a": TRUTH,
    "category": ("categoría", "catégorie", "group", "grupo", "groupe", "domain", "dominio", "domaine"),
    "accepted": _ACCEPTED,
}


class GoldLink(NamedTuple):
    hyponym: str
    hypernym: str
    true: bool = True
    category: str = ""
    accepted: tuple[str, ...] = ()
    """Other answers that count as this hypernym."""

    @property
    def pair(self) -> tuple[str, str]:
        return fold(self.hyponym), fold(self.hypernym)

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(map(fold, (self.hypernym, *self.accepted))))


Gold = StrPath | Sequence[GoldLink]
Synonyms = StrPath | Mapping[str, Iterable[str]] | None


def read_gold(path: StrPath, *, labelled: bool = False) -> list[GoldLink]:
    """Each distinct link. Unless it must be `labelled`, a file may list only true links."""
    optional = ("category", "accepted") if labelled else ("category", "accepted", "is_a")
    links: dict[tuple[str, str], GoldLink] = {}
    lines: dict[tuple[str, str], int] = {}
    for row in read_table(path, _COLUMNS, optional=optional, headerless=labelled):
        for link in _links(path, row):
            first = links.setdefault(link.pair, link)
            if first.true != link.true:
                raise KindofError.at(path, row.line, f"line {lines[link.pair]} judges this link otherwise")
            lines[link.pair] = row.line
            if link.accepted != first.accepted:
                links[link.pair] = first._replace(accepted=first.accepted + link.accepted)
    if not links:
        raise KindofError.at(path, None, "holds no links")
    return list(links.values())


def _links(path: StrPath, row: Row) -> list[GoldLink]:
    hyponym, hypernym = needed(path, row, "hyponym"), needed(path, row, "hypernym")
    rest = text(row, "category"), tuple(several(row, "accepted"))
    if "is_a" in row.cells:
        return [GoldLink(hyponym, hypernym, yes_or_no(path, row, "is_a"), *rest)]
    return [GoldLink(hyponym, name, True, *rest) for name in several(row, "hypernym")]


def read_synonyms(path: StrPath) -> dict[str, list[str]]:
    """The 2020 paper's flexibility table: for a gold hypernym, the other answers that count as it."""
    synonyms: dict[str, list[str]] = defaultdict(list)
    columns = {"hypernym": (*LINK["hypernym"], "gold", *LINK["hyponym"]), "accepted": _ACCEPTED}
    for row in read_table(path, columns):
        synonyms[needed(path, row, "hypernym")] += several(row, "accepted")
    return dict(synonyms)


def load_gold(gold: Gold, synonyms: Synonyms = None, *, labelled: bool = False) -> list[GoldLink]:
    """The links with their synonyms, and with categories that are equal whatever their case."""
    links = read_gold(gold, labelled=labelled) if isinstance(gold, str | PathLike) else gold
    table = read_synonyms(synonyms) if isinstance(synonyms, str | PathLike) else synonyms or {}
    others: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for name, accepted in table.items():
        others[fold(name)] += tuple(accepted)
    few = not any(link.category for link in links) and len({link.pair[1] for link in links}) <= FEW
    return [
        link._replace(
            category=fold(link.hypernym if few else link.category),
            accepted=link.accepted + others[link.pair[1]],
        )
        for link in links
    ]


def distinct(terms: Iterable[str]) -> list[str]:
    return list({fold(term): term for term in terms}.values())
