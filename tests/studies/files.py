"""Saves each public table again in many ways, and counts the files that are read wrongly."""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import resaving
from harness import Study, data_file, print_table

GRAPHS = ["abalone", "algerian_fires", "auto_mpg", "digoxin", "pima"]
TABLES = ["concrete", "daxreturns", "housing", "loss", "uranium", "weather", "wine"]
FILES = {
    **{name: f"graphs/{name}/data.csv" for name in GRAPHS},
    **{name: f"tables/{name}.csv" for name in [*TABLES, "wine_quality_red"]},
    "sachs": "graphs/sachs/observational.csv",
    "chickegg": "series/chickegg.csv",
}
RUNS = 100
# The reader judges the layout from the first 100 lines.
ROWS = 150

study = Study()
rows = []
for name in study.methods(FILES):
    table = pd.read_csv(data_file(FILES[name]), nrows=ROWS)

    def verdict(random: np.random.Generator, table: pd.DataFrame = table) -> list[bool]:
        way = resaving.random_way(random)
        with tempfile.TemporaryDirectory() as folder:
            outcome = resaving.outcome(table, way, Path(folder, "saved.csv"))
        if outcome not in ("same", "asked"):
            print(resaving.changes(way), outcome, file=sys.stderr)
        return [outcome.startswith(kind) for kind in ("same", "asked", "refused", "misread")]

    rows.append([name, *study.run(name, RUNS, verdict).sum(axis=0).astype(int)])
rows.append(["all", *np.sum([row[1:] for row in rows], axis=0)])
print_table(
    f"{RUNS} ways of saving each table",
    ["table", "the same", "the same, with the flag asked for", "refused", "misread"],
    rows,
)
