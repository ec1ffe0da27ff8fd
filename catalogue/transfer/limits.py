"""How large a file may be. docs/import-export.md states the same figures."""

MEGABYTE = 1024 * 1024

ROWS = 50_000
COLUMNS = 200
CELLS = 2_000_000
TABLE_BYTES = 20 * MEGABYTE
UNPACKED_BYTES = 200 * MEGABYTE
ARCHIVE_BYTES = 1024 * MEGABYTE
JSON_PUZZLE_BYTES = 2 * MEGABYTE
JSON_VALUES = 10_000_000
# Solves, loans and photos: of one puzzle, and of a whole file.
PARTS_OF_A_PUZZLE = 5_000
PARTS = 250_000

# Templates come with blank rows and unticked boxes, which do not count as rows up to this line.
LAST_LINE = 4 * ROWS
# In text, a note may take many lines, and Excel may save a million empty ones.
TEXT_LINES = 2_000_000

TABLES_IN_A_ZIP = 30

WORKBOOK_MEMORY_BYTES = 400 * MEGABYTE
WORKBOOK_SECONDS = 60
SHEET_TEXT_BYTES = 60 * MEGABYTE
