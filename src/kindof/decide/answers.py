"""Dress a method's scores as results, with their chains, votes and quotes."""

from collections.abc import Iterator, Sequence

import numpy as np

from kindof import sparse
from kindof.decide.chains import Chains
from kindof.decide.method import Scored
from kindof.decide.results import Certainty, Placement, Vote
from kindof.decide.senses import Meant
from kindof.evidence.quote import Quote
from kindof.evidence.quoting import link_quotes
from kindof.evidence.terms import Terms
from kindof.voters.examples import batches

CERTAINTIES: tuple[Certainty, ...] = ("low", "high")
_FAINT = 0.005


def votes_of(scored: Scored, voters: Sequence[str]) -> list[tuple[Vote, ...]]:
    """For each entry, the voters that support it, strongest first."""
    votes: list[list[Vote]] = [[] for _ in scored.rows]
    entries, columns = np.nonzero(scored.votes >= _FAINT)
    values = scored.votes[entries, columns].astype(float).round(2)
    order = np.argsort(-values, kind="stable")
    for entry, column, value in zip(
        *(part[order].tolist() for part in (entries, columns, values)), strict=True
    ):
        votes[entry].append(Vote(voters[column], value))
    return list(map(tuple, votes))


def quotes_of(terms: Terms, scored: Scored) -> list[tuple[Quote, ...]]:
    quotes = []
    for part in batches(len(scored.rows)):
        rows, which = np.unique(scored.rows[part], return_inverse=True)
        quotes += link_quotes(terms.select(rows), which, scored.ids[part])
    return quotes


def placements(
    chains: Chains,
    terms: Terms,
    spelled: Sequence[str],
    scored: Scored,
    beliefs: sparse.Matrix,
    avoid: Sequence[Sequence[str]],
    within: bool = False,
) -> Iterator[tuple[int, Placement]]:
    """Each entry that has a chain, with its place in `scored`. `avoid` holds each term's own nodes."""
    votes, quotes = votes_of(scored, chains.method.voters), quotes_of(terms, scored)
    for entries in batches(len(scored.rows)):
        rows = scored.rows[entries]
        meant = Meant(chains.setting, terms.select(rows), scored.ids[entries], sparse.rows_of(beliefs, rows))
        found = chains.above(meant, [avoid[row] for row in rows.tolist()], within)
        for entry, row, chain in zip(entries.tolist(), rows.tolist(), found, strict=True):
            if chain:
                score, certainty = float(scored.score[entry]), CERTAINTIES[int(scored.certain[entry])]
                node = next(iter(avoid[row]), None)
                yield (
                    entry,
                    Placement(
                        spelled[row], 1, chain, score, certainty, node, False, votes[entry], quotes[entry]
                    ),
                )
