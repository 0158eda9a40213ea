"""How much Staffroom will open. docs/documents.md lists these for owners."""

MB = 1024 * 1024

MAX_FILE_BYTES = 25 * MB
"""One document or email."""
MAX_UPLOAD_BYTES = 200 * MB
"""A zip or a mailbox."""
MAX_EXPANDED_BYTES = 400 * MB
"""Everything that comes out of one file, at every depth."""
MAX_PARTS = 5000
MAX_NESTING = 10
MAX_MINUTES = 30
"""For a whole file, however many documents it holds."""

MAX_PAGES = 200
MAX_SCANNED_PAGES = 20
MAX_PIXELS = 110_000_000
MAX_CHARACTERS = 1_000_000
MAX_CELLS = 100_000
MAX_TABLE_CELLS = 200_000
"""Filled cells in a spreadsheet, or cells and paragraphs in a Word file."""
MAX_TABLE_CHARACTERS = 5_000_000

MAX_STEP_SECONDS = 60
"""For one document, or one scanned page."""
MAX_STEP_MEMORY = 2048 * MB
