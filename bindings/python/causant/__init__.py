"""Dependence measures, independence tests, copulas and causal graphs.

    import causant
    print(causant.analyze("table.csv"))

Data may be arrays, lists, dicts of columns, DataFrames or, for a table, the path of a CSV file.
Options are keyword arguments, which `print(causant.methods())` lists. An inner method's go in a
dict, as in `discover(table, test="kci", test_options={...})`. Calls use every core, unless
`threads` or the environment variable CAUSANT_THREADS says otherwise.
"""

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
from causant._kernel import Kernel
from causant._knowledge import Knowledge
from causant._library import DataWarning, Error, version
from causant._methods import Methods, add_help, methods
from causant._models import load
from causant._monitor import Monitor
from causant._predictor import Predictor
from causant._result import Records, Result
from causant._samples import two_sample, witness
from causant._sem import Sem
from causant._series import granger, series_test
from causant._sketch import Sketch
from causant._table import Table, read_csv
from causant._transform import Transform
from causant._trust import bootstrap, check, merge_bootstraps

__version__ = version()
__all__ = [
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

add_help(measure, "measure", "measure")
add_help(test, "test", "measure", "conditional_test")
add_help(two_sample, "two-sample", "two_sample_test")
add_help(screen, "screen", "measure")
add_help(interval, "interval", "measure")
add_help(joint, "joint", "joint_test")
add_help(select, "select", "measure")
add_help(Kernel, "kernel", "kernel")
add_help(discover, "discover", "search", "conditional_test")
add_help(bootstrap, "bootstrap", "search")
add_help(check, "check", "conditional_test")
add_help(direction, "direction", "direction")
add_help(direction_table, "direction_table", "direction")
add_help(arrow_of_time, "direction", "time")
add_help(generate_pair, "generate", "recipe")
add_help(Classifier.train.__func__, "train", "classifier")  # type: ignore[attr-defined]
add_help(Density.fit.__func__, "fit", "density", "margin")  # type: ignore[attr-defined]
add_help(Density.apply, "apply", "operation")
add_help(Density.sample, "sample")
add_help(Density.scenario, "scenario")
add_help(Copula, "create", "pair_copula")
add_help(Copula.test, "goodness")
add_help(Vine.adapt, "adapt")
add_help(analyze, "analyze")
add_help(read_csv, "read")
del add_help
