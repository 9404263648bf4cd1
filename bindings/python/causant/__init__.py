"""Dependence measures, independence tests and causal graphs.

    import causant
    print(causant.analyze("table.csv"))

Data may be arrays, lists, dicts of columns, DataFrames or, for a table, the path of a CSV file.
Options are keyword arguments, which `print(causant.methods())` lists. An inner method's go in a
dict, as in `discover(table, test="kci", test_options={...})`. Calls use every core, unless
`threads` or the environment variable CAUSANT_THREADS says otherwise.
"""

from causant._causal import GraphResult, analyze, discover
from causant._dependence import measure, screen, test
from causant._library import DataWarning, Error, version
from causant._result import Records, Result
from causant._table import Table, read_csv

__version__ = version()
__all__ = [
    "DataWarning",
    "Error",
    "GraphResult",
    "Records",
    "Result",
    "Table",
    "analyze",
    "discover",
    "measure",
    "read_csv",
    "screen",
    "test",
]
