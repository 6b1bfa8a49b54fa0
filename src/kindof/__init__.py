"""Check and grow is-a taxonomies of nouns from text."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kindof.api import build as build
    from kindof.api import explain as explain
    from kindof.api import place as place
    from kindof.api import prune as prune
    from kindof.decide.results import Judgement as Judgement
    from kindof.decide.results import Placement as Placement
    from kindof.decisions.journal import read_decisions as read_decisions
    from kindof.errors import KindofError as KindofError
    from kindof.indexing.build import index as index
    from kindof.indexing.fasttext import train_vectors as train_vectors
    from kindof.indexing.info import info as info
    from kindof.review import apply as apply
    from kindof.tables import read_terms as read_terms
    from kindof.taxonomy.checks import check as check
    from kindof.taxonomy.document import read_taxonomy as read_taxonomy
    from kindof.taxonomy.document import write_taxonomy as write_taxonomy
    from kindof.taxonomy.graph import Taxonomy as Taxonomy
    from kindof.workbench import Workbench as Workbench

# Each public name and its module. They load on first use, so that `kindof --help` imports no NumPy.
_PUBLIC = {
    "prune": "api",
    "place": "api",
    "explain": "api",
    "build": "api",
    "Workbench": "workbench",
    "read_terms": "tables",
    "Judgement": "decide.results",
    "Placement": "decide.results",
    "KindofError": "errors",
    "index": "indexing.build",
    "train_vectors": "indexing.fasttext",
    "info": "indexing.info",
    "apply": "review",
    "read_decisions": "decisions.journal",
    "check": "taxonomy.checks",
    "Taxonomy": "taxonomy.graph",
    "read_taxonomy": "taxonomy.document",
    "write_taxonomy": "taxonomy.document",
}
__all__ = list(_PUBLIC)


def __getattr__(name: str) -> Any:
    if name not in _PUBLIC:
        raise AttributeError(f"module 'kindof' has no attribute {name!r}")
    return getattr(import_module(f"kindof.{_PUBLIC[name]}"), name)


def __dir__() -> list[str]:
    return __all__
