"""Tables and term lists as people save them: text with any separator or encoding, and Excel workbooks."""

from kindof.tables.read import Row, read_table
from kindof.tables.terms import read_terms
from kindof.tables.text import clean, fold
from kindof.tables.write import check_extension, write_table

__all__ = ["Row", "check_extension", "clean", "fold", "read_table", "read_terms", "write_table"]
