"""Human review: the questions to ask, the decisions made, and the changes that follow from them."""

from kindof.review.decisions import Decision, Decisions, Term
from kindof.review.journal import Journal, read_decisions

__all__ = ["Decision", "Decisions", "Journal", "Term", "read_decisions"]
