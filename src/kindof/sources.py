"""Choose the language, and pool the evidence: an index, the starter pack, a file's own definitions."""

from collections.abc import Iterable, Sequence
from itertools import islice

from kindof.errors import KindofError
from kindof.evidence.pool import Evidence
from kindof.files import StrPath
from kindof.indexing.glossary import glossary_tables
from kindof.indexing.manifest import open_index
from kindof.language import Language, load_language
from kindof.language.pack import BUILT_IN
from kindof.starter import has_starter, starter_tables
from kindof.taxonomy.graph import Taxonomy

_SAMPLE, _FEWEST_WORDS = 500, 6


def open_evidence(
    index: StrPath | None, lang: str | None, starter: bool, taxonomy: Taxonomy | None = None
) -> Evidence:
    if index is None:
        evidence = Evidence(load_language(lang or (taxonomy.main_language if taxonomy else "en")))
    else:
        manifest, tables = open_index(index)
        evidence = Evidence(load_language(manifest.lang)).pooled_with(tables)
    code = evidence.language.code
    if lang and load_language(lang).code != code:
        raise KindofError(f"{index}: this index is in {code!r}, not {lang!r}")
    if taxonomy and taxonomy.nodes and not any(node.names(code) for node in taxonomy.nodes.values()):
        raise KindofError(
            f"the taxonomy has no labels in {code!r}; it has {', '.join(taxonomy.languages) or 'none'}"
        )
    if taxonomy and not lang:
        check_language(
            [name for node in islice(taxonomy.nodes.values(), _SAMPLE) for name in node.names(code)[:1]],
            evidence.language,
        )
    if starter and has_starter(code):
        return evidence.pooled_with(starter_tables(code))
    if index is None:
        cause = f"there is no starter pack for {code!r}" if starter else "the starter pack is switched off"
        raise KindofError(f"{cause}, so there is no evidence: give an index, made by `kindof index`")
    return evidence


def with_definitions(evidence: Evidence, taxonomy: Taxonomy, source: str) -> Evidence:
    code = evidence.language.code
    entries = (
        (name, text)
        for node in taxonomy.nodes.values()
        if node.definitions
        for text in node.glosses(code)
        for name in node.names(code)[:1]
    )
    glossary = glossary_tables(entries, source, evidence.language)
    return evidence.pooled_with(glossary) if glossary else evidence


def check_text(labels: Iterable[str]) -> None:
    """A terminal in another encoding than Python's hands over bytes that are no characters."""
    for label in labels:
        try:
            label.encode()
        except UnicodeEncodeError:
            raise KindofError(f"{label!a} is not valid text: check the encoding that it came in") from None


def check_language(labels: Sequence[str], language: Language) -> None:
    """Where the user named no language, refuse terms that are plainly in another than the one assumed."""
    words = {word for label in labels[:_SAMPLE] for word in label.lower().split() if word.isalpha()}

    def known(language: Language) -> float:
        return sum(word in language.lexicon for word in words) / len(words)

    if language.code in BUILT_IN and len(words) >= _FEWEST_WORDS and (own := known(language)) < 0.55:
        share, code = max((known(load_language(code)), code) for code in BUILT_IN)
        if share > own + 0.35:
            raise KindofError(f"these terms look like {code!r}, not {language.code!r}: say which with --lang")
