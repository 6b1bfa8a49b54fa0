"""Human review: the questions to ask, the decisions made, and the changes that follow from them."""

from kindof.review.changes import Change, apply
from kindof.review.decisions import Decision, Decisions, Term
from kindof.review.desk import Desk, open_desk
from kindof.review.journal import Journal, default_path, read_decisions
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
    "read_decisions",
]
