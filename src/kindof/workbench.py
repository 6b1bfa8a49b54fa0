"""A taxonomy, the evidence and a method, loaded once and then asked any number of questions."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from threading import RLock
from typing import TypedDict

import numpy as np

from kindof.decide.chains import Chains
from kindof.decide.choice import choose
from kindof.decide.grow import grow
from kindof.decide.place import place
from kindof.decide.prune import judge, weigh
from kindof.decide.reports import Building, Placing, Pruning
from kindof.decide.results import Judgement
from kindof.decide.setting import Rulings, Setting
from kindof.errors import KindofError
from kindof.evidence.embeddings import Embeddings
from kindof.evidence.encoder import open_encoder
from kindof.evidence.quote import Quote
from kindof.evidence.quoting import term_quotes
from kindof.evidence.terms import Terms
from kindof.files import StrPath
from kindof.progress import Progress, silent
from kindof.sources import check_language, check_text, open_evidence, with_definitions
from kindof.starter import has_starter, starter_taxonomy
from kindof.tables import fold
from kindof.taxonomy.document import Document, read_taxonomy
from kindof.taxonomy.graph import Link, Taxonomy

TaxonomyLike = Taxonomy | Document | StrPath


class Options(TypedDict, total=False):
    """The keyword arguments of `Workbench`."""

    index: StrPath | None
    lang: str | None
    starter: bool
    method: str
    without: Iterable[str]
    parameters: Mapping[str, float | str]
    decisions: Rulings | StrPath | None
    encoder: StrPath | None
    vectors: StrPath | None


class Workbench:
    """With no `taxonomy` the starter taxonomy serves, and with no `index` the starter pack alone.

    starter     whether an index is pooled with the starter pack
    without     voters to switch off
    parameters  the method's own, by name
    decisions   a reviewer's decisions, or their file; they are obeyed and learned from
    encoder     a sentence encoder to add as a voter: its name on the model hub, or its folder
    vectors     a file of word2vec or fastText vectors
    """

    def __init__(
        self,
        taxonomy: TaxonomyLike | None = None,
        *,
        index: StrPath | None = None,
        lang: str | None = None,
        starter: bool = True,
        method: str = "learned",
        without: Iterable[str] = (),
        parameters: Mapping[str, float | str] | None = None,
        decisions: Rulings | StrPath | None = None,
        encoder: StrPath | None = None,
        vectors: StrPath | None = None,
    ) -> None:
        given = read_taxonomy(taxonomy) if isinstance(taxonomy, str | os.PathLike) else taxonomy
        self.document = given if isinstance(given, Document) else None
        self._given = given.taxonomy if isinstance(given, Document) else given
        self.evidence = open_evidence(index, lang, starter, self._given)
        self.lang = self.evidence.language.code
        without = frozenset(without)
        self._make_method = choose(method, without - {"encoder"}, parameters or {})
        self.voters = self._make_method.voters
        self._language_assumed = not (lang or index or taxonomy)
        if vectors:
            self.evidence = replace(self.evidence, embeddings=Embeddings(vectors, self.evidence.language))
        if encoder and "encoder" not in without:
            if method != "learned":
                raise KindofError(f"{method} has no use for an encoder; the learned method has")
            self.evidence = replace(self.evidence, encoder=open_encoder(encoder))
            self.voters += ("encoder",)
        if isinstance(decisions, str | os.PathLike):
            from kindof.decisions.journal import read_decisions

            decisions = read_decisions(decisions).rulings
        self.rulings: Rulings = decisions or {}
        self._lock = RLock()

    @cached_property
    def taxonomy(self) -> Taxonomy:
        if self._given is not None:
            return self._given
        return starter_taxonomy(self.lang) if has_starter(self.lang) else Taxonomy()

    @cached_property
    def _chains(self) -> Chains:
        source = self.document.path.name if self.document else "the taxonomy"
        evidence = with_definitions(self.evidence, self._given, source) if self._given else self.evidence
        setting = Setting(evidence, self.taxonomy, self.rulings)
        return Chains(setting, self._make_method(setting))

    def prune(self, *, strict: bool = False) -> Pruning:
        """Judge every link. With `strict`, skos:broader links may be dropped like any other."""
        return Pruning(
            self.judge(self.taxonomy.links, strict=strict), self.taxonomy, self.lang, self.document
        )

    def judge(self, links: Sequence[Link], *, strict: bool = False) -> list[Judgement]:
        """Judge some links of the taxonomy."""
        with self._lock:
            return judge(self._chains, links, strict=strict)

    def place(
        self,
        terms: str | Iterable[str],
        top: int | None = None,
        candidates: Iterable[str] | None = None,
        ancestors: bool = False,
    ) -> Placing:
        """One answer per sense, or the `top` best. With `ancestors`, indirect hypernyms count as answers."""
        if top is not None and top < 1:
            raise KindofError("top must be at least 1")
        labels = [terms] if isinstance(terms, str) else list(terms)
        self._check(labels)
        with self._lock:
            found = place(
                self._chains,
                labels,
                self.rulings,
                top,
                None if candidates is None else list(candidates),
                ancestors,
            )
        return Placing(found, self.taxonomy, self.lang, self.document, senses=not top)

    def build(
        self,
        terms: Iterable[str] | None = None,
        root: str | None = None,
        *,
        limit: int | None = None,
        progress: Progress = silent,
    ) -> Building:
        """Arrange just these `terms` under `root`; or, with none, the evidence's `limit` commonest nouns."""
        if terms is not None:
            return self._arrange(list(terms), root)
        if root is not None:
            raise KindofError("a root needs a list of terms to arrange under it")
        grown = grow(self.evidence, self._make_method, self.rulings, limit, progress)
        return Building(grown.taxonomy, self.lang, grown.scores, grown.unplaced)

    def _arrange(self, labels: list[str], root: str | None) -> Building:
        from kindof.decide.arrange import SURE, arrange

        self._check(labels)
        check_text([root or ""])
        links, unplaced = arrange(self.evidence, self._make_method, labels, root, self.rulings)
        taxonomy = Taxonomy.from_pairs(link[:2] for link in links)
        scores = {fold(term): (score, score >= SURE) for term, _, score in links}
        return Building(taxonomy, self.lang, scores, unplaced)

    def _check(self, labels: list[str]) -> None:
        check_text(labels)
        if self._language_assumed:
            check_language(labels, self.evidence.language)

    def explain(self, hyponym: str, hypernym: str) -> Judgement:
        """The verdict on one pair, whether or not the taxonomy has it, with its votes and sentences."""
        check_text([hyponym, hypernym])
        with self._lock:
            chains = self._chains
            term, parent = (Terms.of(chains.setting.evidence, [label]) for label in (hyponym, hypernym))
            if parent.ids[0] < 0 or parent.keys == term.keys:
                note = (
                    "both ends are one term"
                    if parent.keys == term.keys
                    else f"nothing is known of {hypernym!r}"
                )
                return Judgement(hyponym, hypernym, "unsure", 0.5, note=note)
            [found] = weigh(chains, term, chains.method.weigh(term, np.zeros(1, int), parent.ids))
        return replace(found, hyponym=hyponym, hypernym=hypernym)

    def quotes(self, term: str, limit: int = 5) -> list[Quote]:
        """Sentences of the index in which the term occurs."""
        return term_quotes(self.evidence, self.evidence.resolve([term])[0], limit)

    def cooccurrence(self, term: str) -> list[tuple[str, str]]:
        """The arrows of the term's co-occurrence graph (2016 paper, figure 1)."""
        from kindof.voters.cograph import arrows

        ends = np.array(arrows(Terms.of(self.evidence, [term]), 0), int).ravel()
        labels = list(map(self.evidence.language.label, self.evidence.keys(ends)))
        return list(zip(labels[::2], labels[1::2], strict=True))
