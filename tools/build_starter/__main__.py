"""Rebuild the starter packs. DATA holds corpora/LANG and dictionaries/LANG."""

import argparse
import tempfile
from pathlib import Path

import numpy as np
from build_starter.borrow import Nouns, borrow, with_loans
from build_starter.trim import trimmed

import kindof
from kindof.decide.grow import nouns
from kindof.evidence.pool import Evidence
from kindof.evidence.tables import Count, Tables
from kindof.sources import open_evidence
from kindof.starter import pack_path
from kindof.starter.packing import write_pack

UNLICENSED = ("gcide",)
"""Dictionaries whose licence does not allow them in a pack."""
SIZES = {
    # Nouns to grow the taxonomy from; nouns, vectors and cognates to keep. They fill a pack's 8 MB.
    "en": (80_000, 115_000, 36_000, 60_000),
    "es": (45_000, 60_000, 50_000, 320_000),
    "fr": (80_000, 130_000, 36_000, 120_000),
}


def pack_tables(lang: str, evidence: Evidence, found: dict[str, Nouns]) -> Tables:
    _, kept, vectors, cognates = SIZES[lang]
    tables = evidence.informative[0].tables
    wanted = (np.diff(tables.arrays["senses.bounds"]) > 0) & (
        tables.arrays["counts"][:, Count.FREQUENCY] >= 30
    )
    wanted[nouns(evidence, kept)] = True
    loans = borrow(found[lang], [other for code, other in found.items() if code != lang], cognates)
    named = np.isin(np.arange(len(wanted)), np.append(loans.hypernyms.indices, loans.words.indices))
    return with_loans(trimmed(tables, wanted, named, vectors), loans, tables.terms)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "--reports", type=Path, help="a folder for each taxonomy's links, with their certainty"
    )
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        indexes = {lang: Path(folder, lang) for lang in SIZES}
        for lang, index in indexes.items():
            books = sorted((args.data / "dictionaries" / lang).iterdir())
            books = [path for path in books if not path.name.startswith(UNLICENSED)]
            kindof.index(args.data / "corpora" / lang, dictionaries=books, lang=lang, out=index)
        found = {lang: Nouns.of(open_evidence(index, None, starter=False)) for lang, index in indexes.items()}
        for lang, index in indexes.items():
            tables = pack_tables(lang, found[lang].evidence, found)
            write_pack(pack_path(lang), tables, kindof.Taxonomy())  # So that the build has the cognates.
            built = kindof.build(index=index, limit=SIZES[lang][0])
            write_pack(pack_path(lang), tables, built.taxonomy)
            if args.reports:
                built.write_report(args.reports / f"{lang}.tsv")
            words = {node.labels[0] for node in built.taxonomy.nodes.values()}
            size = pack_path(lang).stat().st_size / 1e6
            print(
                f"{lang}: {len(words):,} nouns, {len(built.taxonomy.nodes):,} senses, {size:.2f} MB",
                flush=True,
            )


if __name__ == "__main__":
    main()
