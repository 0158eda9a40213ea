"""Finds a table by what its headings mean, however the file was laid out or saved.

COLUMNS = (Column("item", ("item", "product")), Column("price", ("price", "rate")))
for row in rows_in(reference, COLUMNS):
    print(row.place, row.text("item"), row.number("price"))
"""

from agents.tables.finding import find_tables, rows_in, tables_in
from agents.tables.headings import Column
from agents.tables.table import AmbiguousError, Row, Table

__all__ = ["AmbiguousError", "Column", "Row", "Table", "find_tables", "rows_in", "tables_in"]
