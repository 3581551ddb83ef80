"""How much the reader takes on. Each limit is checked before the memory is spent."""

from svmstudio.common.errors import Refusal

MAX_BYTES = 100_000_000
MAX_COLUMNS = 10_000
MAX_LINE = 400_000
MAX_CELLS = 50_000_000


def check_bytes(count: int, state: str = "") -> None:
    if count > MAX_BYTES:
        raise Refusal(f"It is larger than the limit of {MAX_BYTES // 1_000_000} MB{state}.")


def check_shape(rows: int, columns: int, most_cells: int = MAX_CELLS) -> None:
    if columns > MAX_COLUMNS:
        raise Refusal(f"It has {columns:,} columns; the limit is {MAX_COLUMNS:,}.")
    if rows * columns > most_cells:
        raise Refusal(f"It spans {rows:,} rows by {columns:,} columns; the limit is {most_cells:,} cells.")
