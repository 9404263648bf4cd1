"""The data arguments of calls: tables, variables, and the columns that options stand for."""

from typing import Any, TypeVar

import numpy as np

from causant._calls import result_of
from causant._columns import Data, append_all, warn_of_stray_words
from causant._frames import name_of
from causant._library import Error, Function, Handle
from causant._matrices import unused
from causant._methods import reader_keys
from causant._options import Options, is_list, split
from causant._result import Result
from causant._table import Table, loaded

_Found = TypeVar("_Found", bound=Result)

# Each of these is the name of a column, or holds a value for each row.
_COLUMN_KEYS = ("time", "group", "by", "weights")


def holds_values(option: object) -> bool:
    return isinstance(option, Table) or is_list(option)


def _own_column(table: Table, values: Any, key: str) -> str | None:
    """The name of the table's column that `values` is, as in `time=frame["date"]`."""
    column = Table({key: values})
    name = values.names[0] if isinstance(values, Table) else str(name_of(values))
    if name not in table.names:
        return None
    own = table._column(table.names.index(name))
    same = np.array_equal(own, column, equal_nan=True)
    return name if same and own.labels(name) == column.labels(key) else None


def as_table(values: Any, options: Options) -> tuple[Table, Options]:
    """The table that `values` stands for, and the options that making it has not used."""
    given, others = split(options, (key for key in _COLUMN_KEYS if holds_values(options.get(key))))
    table, remaining = loaded(values, others)
    for key, column in given.items():
        name = _own_column(table, column, key)
        if name is None:
            name = unused(key, table.names)
            table = table._widened(name, np.asarray(column, float) if key == "weights" else column)
        remaining = {**remaining, key: name}
    return table, remaining


def as_declared_table(values: Any, options: Options) -> tuple[Table, Options]:
    """As `as_table`, for a call that does not apply declarations itself."""
    table, remaining = as_table(values, options)
    declarations, others = split(remaining, reader_keys())
    return Table(table, **declarations), others


def not_a_name(argument: str, name: str) -> Error:
    return Error(f"{argument} must hold values, not a name: pass table[{name!r}]")


def as_variable(values: Any, argument: str) -> Handle:
    """The data of one argument of a measure or a test."""
    if isinstance(values, Table):
        return values._handle
    if isinstance(values, str):
        raise not_a_name(argument, values)
    handle = Data()
    append_all(handle, values, argument, numbered=False)
    warn_of_stray_words(handle)
    return Table._of(handle)._declared({"dates": handle.dates}) if handle.dates else handle


def table_result(function: Function, values: Any, options: Options, *arguments: object) -> Result:
    """Of `function(table, *arguments, options)`, with the reader's notes as its first warnings."""
    table, remaining = as_table(values, options)
    return noted(result_of(function, remaining, table._handle, *arguments), table)


def noted(result: _Found, *tables: Table) -> _Found:
    notes = [note for table in tables for note in table._notes()]
    result.warnings[:0] = [note for note in notes if note not in result.warnings]
    return result
