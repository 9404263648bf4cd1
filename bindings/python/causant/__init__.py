"""Dependence measures, independence tests, copulas and causal graphs.

    import causant
    print(causant.analyze("table.csv"))

Data may be arrays, lists, dicts of columns, DataFrames or, for a table, the path of a CSV file.
Options are keyword arguments, which `print(causant.methods())` lists. An inner method's go in a
dict, as in `discover(table, test="kci", test_options={...})`. Calls use every core, unless
`threads` or the environment variable CAUSANT_THREADS says otherwise.

`causant.plot` draws results, `causant.sklearn` has estimators and `causant.dask` spreads work.
"""

import importlib as _importlib
from typing import TYPE_CHECKING as _TYPE_CHECKING

from causant._causal import GraphResult, analyze, discover
from causant._classifier import Classifier
from causant._copulas import Copula, Margin, Vine, pseudo_observations
from causant._density import Density
from causant._dependence import interval, joint, measure, screen, select, test
from causant._direction import (
    arrow_of_time,
    direction,
    direction_pairs,
    direction_table,
    generate_pair,
)
from causant._effect import adjustment, effect
from causant._graph import Graph
from causant._interrupt import Cancel
from causant._kernel import Kernel
from causant._knowledge import Knowledge
from causant._library import DataWarning, Error
from causant._methods import Methods, build_info, methods
from causant._methods import version as _version
from causant._models import load
from causant._monitor import Monitor
from causant._predictor import Predictor
from causant._reader import Reader
from causant._records import Records
from causant._result import Result
from causant._samples import two_sample, witness
from causant._sem import Sem
from causant._series import granger, series_test
from causant._sketch import Sketch
from causant._table import Table, read_csv
from causant._transform import Transform
from causant._trust import bootstrap, check, merge_bootstraps

__version__ = _version()
__all__ = [
    "Cancel",
    "Classifier",
    "Copula",
    "DataWarning",
    "Density",
    "Error",
    "Graph",
    "GraphResult",
    "Kernel",
    "Knowledge",
    "Margin",
    "Methods",
    "Monitor",
    "Predictor",
    "Reader",
    "Records",
    "Result",
    "Sem",
    "Sketch",
    "Table",
    "Transform",
    "Vine",
    "adjustment",
    "analyze",
    "arrow_of_time",
    "bootstrap",
    "build_info",
    "check",
    "direction",
    "direction_pairs",
    "direction_table",
    "discover",
    "effect",
    "generate_pair",
    "granger",
    "interval",
    "joint",
    "load",
    "measure",
    "merge_bootstraps",
    "methods",
    "pseudo_observations",
    "read_csv",
    "screen",
    "select",
    "series_test",
    "test",
    "two_sample",
    "witness",
]

if _TYPE_CHECKING:
    from causant import dask as dask
    from causant import plot as plot
    from causant import sklearn as sklearn
else:

    def __getattr__(name: str) -> object:
        """Imports the parts that need another package when they are first used."""
        if name not in ("dask", "plot", "sklearn"):
            raise AttributeError(f"module 'causant' has no attribute {name!r}")
        return _importlib.import_module(f"causant.{name}")
