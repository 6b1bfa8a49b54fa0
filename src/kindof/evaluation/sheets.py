"""Sheets of sampled links for raters to judge (2016 paper, section 4)."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

from kindof.errors import KindofError
from kindof.evaluation.members import Claim, Source, claims
from kindof.evaluation.results import grouped
from kindof.files import StrPath
from kindof.tables import fold, write_table

KEY = "key.tsv"
"""The certainty of each sampled link, which raters are not to see."""


def write_sheets(
    answers: Source,
    out: StrPath,
    *,
    categories: Sequence[str] = (),
    size: int = 100,
    raters: int = 3,
    overlap: float = 0.3,
    format: str = "xlsx",
    seed: int = 0,
    lang: str | None = None,
) -> list[Path]:
    """Sample `size` members of each category, or else `size` direct links, into the folder `out`.

    The share `overlap` of them goes to every rater, to measure agreement, and the rest are dealt out.
    """
    folder = Path(out)
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise KindofError.at(folder, None, "exists and may hold filled-in sheets; use a new or empty folder")
    random = Random(seed)
    sample = _sample(claims(answers, categories, lang), categories, size, random)
    common = round(len(sample) * overlap)
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"rater-{number}.{format}" for number in range(1, raters + 1)]
    for place, path in enumerate(paths):
        share = sample[:common] + sample[common + place :: raters]
        rows = ((claim.hyponym, claim.hypernym, None, None) for claim in random.sample(share, len(share)))
        write_table(path, ("hyponym", "hypernym", "correct", "comment"), rows)
    write_table(folder / KEY, Claim._fields, sorted(sample))
    return paths


def _sample(found: list[Claim], categories: Sequence[str], size: int, random: Random) -> list[Claim]:
    strata = grouped(found, lambda claim: claim.pair[1] if categories else "all")
    if empty := [name for name in categories if fold(name) not in strata]:
        raise KindofError(f"nothing is placed under {empty[0]!r}")
    if not found:
        raise KindofError("there are no links to sample")
    sample = [claim for group in strata.values() for claim in random.sample(group, min(size, len(group)))]
    random.shuffle(sample)
    return sample
