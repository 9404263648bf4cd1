"""Predictors of numbers and classes, and their distillation."""

import re
from collections.abc import Hashable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from causant._arguments import as_table, as_variable
from causant._library import Handle, encode_choice, library
from causant._methods import documented
from causant._models import RowModel, Verbs, fit_table, loads
from causant._result import Result

_TEACHING = ("privileged", "soft_labels")
_WHOLE_NUMBER = re.compile(r"0|-?[1-9]\d{0,17}")


def _role(values: Any, argument: str, option: str, options: dict[str, Any]) -> Handle | None:
    """The data of an argument, or None if it is absent or names columns, which the option gets."""
    if isinstance(values, str):
        options[option] = values
        return None
    return None if values is None else as_variable(values, argument)


def _inputs(x: Any, options: dict[str, Any]) -> tuple[Handle, dict[str, Any]]:
    """`columns` lists the inputs, so it must keep the columns with other roles too."""
    if options.get("columns") is not None:
        named = [options.get(key) for key in ("columns", "target", "targets", *_TEACHING)]
        names = [str(name) for each in named if each is not None for name in _names(each)]
        options = {**options, "columns": list(dict.fromkeys(names))}
    table, remaining = fit_table(x, options)
    return table._handle, dict(remaining)


def _names(given: Any) -> list[Hashable]:
    return list(given.split(",") if isinstance(given, str) else np.ravel(given))


def _are_names(values: Any) -> bool:
    return isinstance(values, (list, tuple)) and all(isinstance(each, str) for each in values)


class Predictor(RowModel):
    """Predicts numbers or classes from rows. Get one from `fit`, `distil` or `causant.load`.

    New rows are matched to its columns by name, or by position if they have none. The keys of
    `describe()`, such as `penalty` and `coefficients`, are attributes too.
    """

    _verbs = Verbs(
        library.predictor_free,
        library.predictor_describe,
        library.predictor_save,
        library.predictor_to_bytes,
        library.model_predictor,
    )
    _operations = library.predictor_outputs, library.predictor_apply

    @classmethod
    @documented("predictor", call="fit_predictor")
    def fit(cls, x: Any, y: Any = None, method: str | None = None, **options: Any) -> "Predictor":
        """Fits a predictor of `y`: a column, several, or the name of one of the columns of `x`.

        Labels are classes and numbers are regressed on, unless `task` or the method says otherwise.
        """
        target = _role(y, "y", "target", options)
        inputs, options = _inputs(x, options)
        arguments = inputs, target, encode_choice(method)
        return cls._made(library.predictor_fit, options, *arguments)._warned()

    @classmethod
    @documented("predictor", call="distil")
    def distil(
        cls,
        x: Any,
        y: Any = None,
        method: str | None = None,
        *,
        privileged: Any = None,
        soft_labels: Any = None,
        teacher: "Predictor | str | None" = None,
        **options: Any,
    ) -> "Predictor":
        """Fits a student of `x` to `y` and to a teacher's soft labels.

        `teacher` is a method, with its `teacher_options`, or a fitted predictor. It sees
        `privileged`, or else `x`. `soft_labels` stand in for it. Those two are data, or names of
        columns of `x`. Missing cells of `y` mark unlabelled rows.
        """
        data = [_role(y, "y", "target", options)]
        for key, values in zip(_TEACHING, (privileged, soft_labels), strict=True):
            if _are_names(values):
                options[key], values = values, None
            data.append(_role(values, key, key, options))
        data.append(teacher._handle if isinstance(teacher, Predictor) else None)
        if not isinstance(teacher, Predictor):
            options["teacher"] = teacher
        inputs, options = _inputs(x, options)
        arguments = inputs, *data, encode_choice(method)
        return cls._made(library.predictor_distil, options, *arguments)._warned()

    def _values(self, x: Any, operation: str | None, options: dict[str, Any]) -> tuple[Any, Result]:
        """The library's own numbers, in which a class is its position."""
        is_flat = isinstance(x, (list, tuple, np.ndarray)) and len(x) > 1 and np.isscalar(x[0])
        is_one_row = is_flat and len(x) == len(self.describe()["inputs"])
        table, remaining = as_table([list(x)] if is_one_row else x, options)
        values, outputs = self._filled(table, operation, remaining)
        return values[:, 0] if values.shape[1] == 1 else values, outputs

    @documented("prediction")
    def apply(self, x: Any, operation: str | None = None, **options: Any) -> NDArray[Any]:
        """An operation's outputs for each row; a single output is one-dimensional."""
        values, outputs = self._values(x, operation, options)
        return _labelled(values, outputs["labels"]) if outputs["labels"] else np.asarray(values)

    def predict(self, x: Any, **options: Any) -> NDArray[Any]:
        """Each row's numbers, or its likeliest class: text, unless all are integers or bools."""
        return self.apply(x, "predict", **options)

    def probabilities(self, x: Any, **options: Any) -> NDArray[np.float64]:
        """One column for each of `classes`."""
        return self.apply(x, "probabilities", **options)

    def variance(self, x: Any, **options: Any) -> NDArray[np.float64]:
        """A Gaussian process's variance of a new observation at each row, noise included."""
        return self.apply(x, "variance", **options)

    def latent_variance(self, x: Any, **options: Any) -> NDArray[np.float64]:
        """The same for the function itself, without noise."""
        return self.apply(x, "latent_variance", **options)


def _labelled(codes: NDArray[np.float64], labels: list[str]) -> NDArray[Any]:
    """None where a row had a missing cell."""
    classes: NDArray[Any] = np.array(labels, dtype=object)
    if labels == ["false", "true"]:
        classes = np.array([False, True])
    elif all(map(_WHOLE_NUMBER.fullmatch, labels)):
        classes = classes.astype(np.int64)
    missing = np.isnan(codes)
    if missing.any():
        classes = np.append(classes.astype(object), np.array([None]))
    return np.asarray(classes[np.where(missing, -1, codes).astype(int)])


loads("predictor")(Predictor._in)
