"""What a user can say about the files to read."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    """What is None is worked out from each file.

    lang     picks a Wiktextract file's entries, and the words by which a wiki page is understood
    format   a name in CORPUS_FORMATS or DICTIONARY_FORMATS; it binds the files of that role only
    field    where JSON Lines and Parquet keep the text; dots lead into nested objects
    columns  a vertical file's columns in order, as in "word,tag,lemma"; other names are skipped
    tagset   a vertical file's tagset: the name of a table in the tagsets folder, or the path of one
    """

    lang: str = "en"
    format: str | None = None
    field: str = "text"
    columns: str | None = None
    tagset: str | None = None
