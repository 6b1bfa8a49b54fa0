"""Cut an index's tables down to what fits in a starter pack."""

import numpy as np

from kindof.arrays import Flags, Ints, owners, places_in_runs, ranks_within
from kindof.evidence.findings import Relation, Role
from kindof.evidence.tables import NOUN_WORD, Count, Tables, table
from kindof.store import nested

SENSES, WORDS, CONTEXT = 8, 7, 12
HITS = dict.fromkeys(Relation, 6) | {
    Relation.APPOSITION: 3,
    Relation.LOOSE: 4,
    Relation.SYNONYM: 2,
    Relation.PART: 2,
}


def trimmed(tables: Tables, wanted: Flags, named: Flags, vectors: int) -> Tables:
    """The best of what is known of the `wanted` terms, the terms that this refers to, and the `named`."""
    arrays, counts = tables.arrays, tables.arrays["counts"].astype(np.int64)
    single = tables.terms.word_counts() == 1
    uses = counts[:, Count.FREQUENCY] - 0.9 * counts[:, Count.PROPER] + 3 * counts[:, Count.IN_DEFINITIONS]
    embedded = best(
        np.where(
            (arrays["vectors.row"] >= 0) & (single | wanted), uses * (1 + wanted) * (0.3 + 0.7 * single), 0
        ),
        vectors,
    )
    general = counts[:, Count.AS_GENUS] + counts[:, Count.AS_HYPERNYM] >= 8
    known = wanted | named | embedded | general | (counts[:, Count.IN_DEFINITIONS] >= 3)

    def entries(name: str, chosen: Flags) -> tuple[Ints, Ints]:
        rows = owners(np.diff(arrays[f"{name}.bounds"]))
        places = np.flatnonzero(chosen[rows] & (known[arrays[f"{name}.other"]] if name != "senses" else True))
        return rows[places], places

    def top(
        rows: Ints, places: Ints, groups: Ints, scores: np.ndarray, limit: int | Ints
    ) -> tuple[Ints, Ints]:
        kept = ranks_within(groups, scores) < limit
        return rows[kept], places[kept]

    rows, places = entries("hits", wanted)
    relation, count = arrays["hits.relation"][places], arrays["hits.count"][places]
    hits = top(
        rows,
        places,
        rows * len(Relation) + relation,
        count + 0.5 * wanted[arrays["hits.other"][places]],
        np.array(list(HITS.values()))[relation],
    )
    rows, places = entries("context", wanted & embedded & (counts[:, Count.NOUN] >= 25))
    context = top(
        rows,
        places,
        rows,
        arrays["context.count"][places] * (1.0 + wanted[arrays["context.other"][places]]),
        CONTEXT,
    )
    rows, places = entries("senses", wanted)
    doubt = (
        arrays["senses.order"][places]
        + 4.0 * arrays["senses.marginal"][places]
        + arrays["senses.lead"][places] * 0.5
    )
    # A dictionary in historical order lists a sense late even if everyone uses it.
    doubt = np.where(_confirmed(tables, rows, places), np.minimum(doubt, 2 + doubt / 100), doubt)
    senses = top(
        rows,
        places,
        rows,
        -doubt,
        np.where(counts[rows, Count.NOUN] >= 50, 2 * SENSES, np.where(embedded[rows], SENSES, 3)),
    )

    sense, places = tables.rows("phrases", senses[1])
    other, role = tables.columns("phrases", places, "other role")
    word = role >= NOUN_WORD
    rarity = np.log1p(50_000 / (counts[other, Count.IN_DEFINITIONS] + 20)) / (
        1 + 0.25 * places_in_runs(sense)
    )
    kept = known[other] & (~word | (ranks_within(2 * sense + word, rarity * known[other]) < WORDS))
    kept &= (role != Role.EMPTY) | (places_in_runs(sense) < 3)
    sense, places, other, word = sense[kept], places[kept], other[kept], word[kept]
    # A definition's words become a bag: only which of them come early is kept.
    early = np.where(word, 1 + (places_in_runs(2 * sense + word) >= 3), 0)
    phrases = np.lexsort((np.where(word, other, 0), early, sense))

    numbers = np.cumsum(known) - 1
    size, result = int(known.sum()), {}
    for name, (rows, chosen), columns in (
        ("hits", (numbers[hits[0]], hits[1]), ("other", "relation", "count")),
        ("context", (numbers[context[0]], context[1]), ("other", "count")),
        ("senses", (numbers[senses[0]], senses[1]), ("order", "marginal", "lead")),
        ("phrases", (sense[phrases], places[phrases]), ("other", "role")),
    ):
        values = {column: arrays[f"{name}.{column}"][chosen] for column in columns}
        values |= {"other": numbers[values["other"]]} if "other" in values else {}
        result |= table(name, rows, len(senses[0]) if name == "phrases" else size, **values)
    result |= {name: arrays[name] for name in ("vectors.topic", "vectors.slot")}
    result |= {
        "counts": arrays["counts"][known],
        "vectors.row": np.where(embedded, arrays["vectors.row"], -1)[known],
    }
    return Tables({**result, **nested("terms", tables.terms.select(np.flatnonzero(known)).arrays())})


def _confirmed(tables: Tables, terms: Ints, senses: Ints) -> Flags:
    """Whether a pattern in running text also puts each sense's term under that sense's genus."""
    arrays, size = tables.arrays, len(tables.terms)
    stated = owners(np.diff(arrays["hits.bounds"])) * size + arrays["hits.other"]
    sense, places = tables.rows("phrases", senses)
    other, role = tables.columns("phrases", places, "other role")
    found = np.isin(terms[sense] * size + other, stated[arrays["hits.relation"] <= Relation.LOOSE])
    return np.isin(np.arange(len(senses)), sense[found & (role == Role.GENUS)])


def best(scores: np.ndarray, count: int) -> Flags:
    return (ranks_within(np.zeros(len(scores), int), scores) < count) & (scores > 0)
