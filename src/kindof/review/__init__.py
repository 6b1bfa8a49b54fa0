"""Human review: the questions to ask, and the changes that follow from the answers."""

from kindof.decisions.entries import Decision, Decisions, Term
from kindof.decisions.journal import Journal, default_path
from kindof.review.changes import Change, apply
from kindof.review.desk import Desk, open_desk
from kindof.review.sheet import export_sheet, import_sheet

__all__ = [
    "Change",
    "Decision",
    "Decisions",
    "Desk",
    "Journal",
    "Term",
    "apply",
    "default_path",
    "export_sheet",
    "import_sheet",
    "open_desk",
]
