"""Files and pipes, read in batches."""

import threading
from collections.abc import Iterator

from causant._calls import run
from causant._interrupt import Cancel, interruptible
from causant._library import Error, FilePath, Handle, encode_path, library
from causant._methods import documented
from causant._table import Table


@documented(call="read")
class Reader:
    """Reads a table in batches of rows, in memory that does not grow with its length.

        with causant.Reader("large.csv") as reader:
            for batch in reader.batches(100_000):
                sketch.add(batch)

    The path "-" is standard input. A column's kind is settled by the first batch in which it has
    a value, and each batch has labels of its own. One thread at a time may use it.
    """

    def __init__(self, path: FilePath, *, cancel: Cancel | None = None, **options: object) -> None:
        self._cancel, self._owns_token = cancel or Cancel(), cancel is None
        self._lock = threading.Lock()
        # A batch that was complete when Ctrl-C came waits here for the next call.
        self._ready: list[Handle] = []
        self._handle: Handle | None = run(
            library.reader_free,
            library.reader_open,
            {**options, "cancel": self._cancel},
            encode_path(path),
        )

    def read(self, rows: int | None = None) -> Table | None:
        """The next so many rows, or all that remain; None at the end.

        An interrupted call loses nothing. After an error for a row of the wrong length the next
        call goes on without that row, and after one for a bad cell without its batch.
        """
        if rows is not None and not 0 < rows < 2**63:
            raise Error(f"rows must be a whole number from 1, not {rows!r}")
        if self._handle is None:
            raise Error("the reader is closed")
        arguments = library.data_free, library.reader_next, self._handle, rows or 0

        def fetch() -> None:
            with self._lock:
                if not self._ready:
                    self._ready.append(Handle(*arguments))

        if self._owns_token:
            self._cancel.reset()
        interruptible(fetch, self._cancel)
        batch = self._ready.pop()
        return Table._of(batch) if batch._as_parameter_ else None

    def batches(self, rows: int) -> Iterator[Table]:
        """The rows that remain, so many at a time."""
        while (batch := self.read(rows)) is not None:
            yield batch

    def close(self) -> None:
        """Closes the file. Its batches stay valid."""
        self._handle = None

    def __enter__(self) -> "Reader":
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()
