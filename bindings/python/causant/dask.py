"""Sketches, bootstraps and direction jobs spread by Dask: `pip install causant[dask]`.

Each function computes on Dask's current scheduler, such as that of a `distributed.Client`, and
returns what the local function of its name does. Every task is a pure function of its inputs, and
results are joined in a fixed order, so a worker that dies changes nothing. A task uses one thread
unless `threads` says otherwise.
"""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

import causant
from causant._arguments import as_table, noted
from causant._library import Error
from causant._methods import methods, reader_keys
from causant._options import COMMON_KEYS, Options, entries, split
from causant._records import Records
from causant._result import Result
from causant._sketch import Sketch
from causant._table import Table

try:
    import dask
except ImportError as failure:
    raise ImportError("causant.dask needs Dask: pip install 'causant[dask]'") from failure

__all__ = ["bootstrap", "direction_pairs", "direction_table", "plan", "sketch"]

_FAN_IN = 4
_USUAL_TASKS = 32

# Random keys, and the rows that drew them.
_Sample = tuple[NDArray[np.float64], Any]


def plan(data: Any, **options: object) -> Sketch:
    """As `Sketch.plan`, on a uniform sample that one pass draws from all partitions.

    `data` is a Dask DataFrame, a Dask array with a row for each row, or the path of Parquet files.
    """
    # Wrong options should not wait for the pass.
    declared = {key: options[key] for key in options.keys() - reader_keys()}
    settings = _checked_plan_settings(declared)
    most, seed = int(settings["pilot_rows"]), int(settings["seed"]) % 2**64
    parts = enumerate(_partitions(_collection(data)))
    samples = [_task(_sample, most, [seed, index])(part) for index, part in parts]
    pilot = _tree(_task(_lowest, most), samples)
    return _task(_planned, _alone(options))(pilot).compute()  # type: ignore[no-any-return]


def sketch(data: Any, plan: Sketch | None = None, **options: object) -> Sketch:
    """As `Sketch.of`: sketches each partition, and merges the sketches in a tree.

    Without a `plan` it first makes one, with `causant.dask.plan`, which costs another pass.
    """
    collection = _collection(data)
    if plan is None:
        plan = _plan(collection, **options)
        options = split(options, COMMON_KEYS)[0]
    elif not isinstance(plan, Sketch):
        raise Error(f"plan must be a Sketch, not a {type(plan).__name__}")
    if hasattr(collection, "columns"):
        wanted = plan.describe().names
        found = [name for name in collection.columns if str(name) in wanted]
        # Parquet then reads no other column.
        collection = collection[found] if len(found) == len(wanted) else collection
    shared = _shared(plan.empty())
    parts = enumerate(_partitions(collection))
    sketches = [_task(_sketched, index, _alone(options))(shared, part) for index, part in parts]
    return _tree(_task(_merged), sketches).compute()  # type: ignore[no-any-return]


def bootstrap(
    table: Any, method: str | None = None, tasks: int = _USUAL_TASKS, **options: object
) -> Result:
    """As `causant.bootstrap`, in at most so many `tasks`. Each worker holds the table."""
    rows, remaining = as_table(_in_memory(table), options)
    first, count = (_whole_option(remaining, key) for key in ("first_resample", "resamples"))
    shared, parts = _shared(rows), []
    for share in _shares(count, tasks):
        own = {**_alone(remaining), "first_resample": first + share.start, "resamples": len(share)}
        parts.append(dask.delayed(partial(causant.bootstrap, method=method, **own))(shared))
    return causant.merge_bootstraps(dask.compute(*parts))


def direction_pairs(
    pairs: Iterable[Any], method: str | None = None, tasks: int = _USUAL_TASKS, **options: object
) -> Result:
    """As `causant.direction_pairs`, in at most so many `tasks`."""
    listed = list(pairs)
    judge = dask.delayed(partial(causant.direction_pairs, method=method, **_alone(options)))
    shares = _shares(len(listed), tasks)
    parts = dask.compute(*(judge(_shared(listed[share.start : share.stop])) for share in shares))
    return _joined_verdicts(parts, {"score": np.concatenate([part["score"] for part in parts])})


def direction_table(
    table: Any, method: str | None = None, tasks: int = _USUAL_TASKS, **options: object
) -> Result:
    """As `causant.direction_table`, in at most so many `tasks`. Each worker holds the table."""
    whole, remaining = as_table(_in_memory(table), options)
    declarations, others = split(remaining, reader_keys())
    rows = Table._of(whole._declared(declarations), whole._keys)
    target = remaining.get("target")
    left_out = _left_out(Table(rows, include=target))
    names = [name for name in rows.names if name not in left_out]
    if target is None:
        pairs = list(combinations(names, 2))
    else:
        pairs = [(name, str(target)) for name in names if name != str(target)]
    if not pairs:
        return causant.direction_table(whole, method, **remaining)
    judge, shared = _task(_judged, method, _alone(others)), _shared(rows)
    shares = [_shared(pairs[share.start : share.stop]) for share in _shares(len(pairs), tasks)]
    parts = [part for done in dask.compute(*(judge(shared, s) for s in shares)) for part in done]
    score = np.full((len(names),) * (2 if target is None else 1), np.nan)
    for pair, part in zip(pairs, parts, strict=True):
        x, y = map(names.index, pair)
        if target is None:
            score[x, y], score[y, x] = part["score"][0, 1], part["score"][1, 0]
        else:
            score[x] = part["score"][0]
    settings = {**parts[0]["settings"]}
    settings |= entries(declarations)
    own = {"score": score, "names": names, "settings": Result._of(settings, [])}
    joined = _joined_verdicts(parts, own)
    joined.warnings += [f"column '{name}' is left out: it {why}" for name, why in left_out.items()]
    return noted(joined, whole)


_plan = plan


def _alone(options: Options) -> dict[str, Any]:
    """Dask runs a task on every core already."""
    return {**options, "threads": 1 if options.get("threads") is None else options["threads"]}


def _task(function: Callable[..., Any], *fixed: object) -> Any:
    """Dask takes the `fixed` arguments as they are, and does not search them for tasks."""
    return dask.delayed(partial(function, *fixed))


def _shared(value: object) -> Any:
    """One node of the graph, which goes to each worker once."""
    return dask.delayed(value, traverse=False)


def _tree(join: Any, parts: list[Any]) -> Any:
    while len(parts) > 1:
        parts = [join(*parts[k : k + _FAN_IN]) for k in range(0, len(parts), _FAN_IN)]
    return parts[0]


def _shares(count: int, tasks: int) -> list[range]:
    if not isinstance(tasks, (int, np.integer)) or tasks < 1:
        raise Error(f"tasks must be a whole number from 1, not {tasks!r}")
    tasks = max(1, min(tasks, count))
    return [range(count * k // tasks, count * (k + 1) // tasks) for k in range(tasks)]


def _collection(data: Any) -> Any:
    if isinstance(data, (str, os.PathLike)):
        from dask import dataframe

        return dataframe.read_parquet(data)
    if not dask.is_dask_collection(data) or getattr(data, "ndim", 0) not in (1, 2):
        raise Error(
            "data must be a Dask DataFrame, a Dask array of one or two dimensions, or the path of "
            f"Parquet files, not a {type(data).__name__}; Sketch.of takes a table in memory"
        )
    if hasattr(data, "rechunk"):
        return data.rechunk({1: -1}) if data.ndim == 2 and data.numblocks[1] > 1 else data
    return data.to_frame() if data.ndim == 1 else data


def _partitions(collection: Any) -> list[Any]:
    parts = collection.to_delayed()
    return list(parts.ravel() if isinstance(parts, np.ndarray) else parts)


def _checked_plan_settings(options: Options) -> Result:
    # These can only be judged beside the real columns.
    named = ("target", "bandwidth", "bandwidths", "row_bandwidth")
    plain = {key: value for key, value in options.items() if key not in named}
    settings: Result = Sketch.plan([0.0, 1.0], **plain).describe()["settings"]
    return settings


def _taken(sample: _Sample, most: int) -> _Sample:
    keys, rows = sample
    kept = np.argpartition(keys, most)[:most] if len(keys) > most else np.arange(len(keys))
    return keys[kept], rows.iloc[kept] if hasattr(rows, "iloc") else rows[kept]


def _sample(most: int, seed: list[int], rows: Any) -> _Sample:
    return _taken((np.random.default_rng(seed).random(len(rows)), rows), most)


def _lowest(most: int, *samples: _Sample) -> _Sample:
    # An empty partition's columns may have any type.
    keys, parts = zip(*([each for each in samples if len(each[0])] or samples[:1]), strict=True)
    if not hasattr(parts[0], "iloc"):
        join = np.ma.concatenate if isinstance(parts[0], np.ma.MaskedArray) else np.concatenate
        return _taken((np.concatenate(keys), join(parts)), most)
    from dask.dataframe import dispatch

    # Unlike pandas, it keeps a column categorical whose categories differ between partitions.
    return _taken((np.concatenate(keys), dispatch.concat(list(parts))), most)


def _planned(options: Options, sample: _Sample) -> Sketch:
    return Sketch.plan(sample[1], **options)


def _sketched(index: int, options: Options, planned: Sketch, rows: Any) -> Sketch:
    try:
        return planned.copy().add(rows, **options) if len(rows) else planned
    except Error as failure:
        raise Error(f"partition {index}: {failure}", failure.status) from None


def _merged(first: Sketch, *others: Sketch) -> Sketch:
    # A task that runs again must find its inputs as they were.
    return first.copy().merge(*others)


def _in_memory(table: Any) -> Any:
    return table.compute() if dask.is_dask_collection(table) else table


def _whole_option(options: Options, key: str) -> int:
    """An option of the bootstrap, or its default."""
    defaults = {row["key"]: row["default"] for row in methods().options_of("bootstrap", "call")}
    value = int(defaults[key] or 0) if options.get(key) is None else options[key]
    if not isinstance(value, (int, np.integer)):
        raise Error(f"option {key!r} must be a whole number, not {value!r}")
    return int(value)


def _left_out(table: Table) -> dict[str, str]:
    """Why each identifier and date is left out. An array's numbered columns never are."""
    if not table.names or (table.names[0].isdigit() and not (len(table) and table.line(0))):
        return {}
    return {row["name"]: row["note"] for row in table.describe().columns.rows() if row["note"]}


def _judged(
    method: str | None, options: Options, table: Table, pairs: list[tuple[str, str]]
) -> list[Result]:
    return [causant.direction_table(table[pair], method, **options) for pair in pairs]


def _joined_verdicts(parts: Sequence[Result], own: dict[str, Any]) -> Result:
    tables = [part["pairs"] for part in parts if part["pairs"]]
    pairs = Records()
    for key in dict.fromkeys(key for table in tables for key in table):
        model = next(table[key] for table in tables if key in table)
        absent = "" if isinstance(model, list) else np.nan if model.dtype.kind == "f" else 0
        cells = [cell for table in tables for cell in table.get(key, [absent] * len(table["x"]))]
        pairs[key] = cells if isinstance(model, list) else np.array(cells, model.dtype)
    values = {**{key: parts[0][key] for key in parts[0]}, "pairs": pairs, **own}
    return Result._of(values, list(dict.fromkeys(w for part in parts for w in part.warnings)))
