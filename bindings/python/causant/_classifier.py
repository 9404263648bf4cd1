"""Classifiers of pairs."""

import ctypes
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from causant._dependence import method_name
from causant._direction import Pairs, pair_handle, run
from causant._library import Error, Handle, encode, library
from causant._models import Model, loads
from causant._result import Result

_LABELS = ["x_causes_y", "y_causes_x", "confounded", "independent"]


def _label_codes(labels: Iterable[str], count: int) -> "ctypes.Array[ctypes.c_int32]":
    names = list(labels)
    if len(names) != count:
        raise Error(f"there are {count} pairs, but {len(names)} labels")
    for name in names:
        if name not in _LABELS:
            raise Error(f"a label is one of {', '.join(_LABELS)}; not {name!r}")
    return (ctypes.c_int32 * count)(*map(_LABELS.index, names))


class Classifier(Model):
    """Labels pairs. Get one from `train`, `pretrained` or `causant.load`.

    `describe()` has its `method`, its `labels`, and the `pairs` and `settings` of its training.
    """

    _kind = "classifier"

    @classmethod
    def train(
        cls,
        data: Iterable[Any] | None = None,
        relations: Iterable[str] | None = None,
        method: str | None = None,
        **options: object,
    ) -> "Classifier":
        """Trains on the pairs in `data` or, without them, on synthetic pairs.

        Each pair is a tuple (x, y) or a table of two columns. Its label in `relations` is
        "x_causes_y", "y_causes_x", "confounded" or "independent".
        """
        pairs = Pairs(() if data is None else data)
        if data is not None and not pairs:
            raise Error("data holds no pairs", "bad_data")
        codes = _label_codes(() if relations is None else relations, len(pairs))
        arguments = pairs, codes, len(pairs), method_name(method)
        return cls(run(library.classifier_free, library.classifier_train, options, *arguments))

    @classmethod
    def pretrained(cls, name: str) -> "Classifier":
        """One that is inside the library: "evidence", "rcc", "ncc", "time" or "rcc_graph"."""
        return cls(Handle(library.classifier_free, library.classifier_pretrained, encode(name)))

    def apply(self, pairs: Iterable[Any], **options: object) -> Result:
        """As `causant.direction_pairs`, with this classifier."""
        data = Pairs(pairs)
        arguments = self._handle, data, len(data)
        return Result(run(library.result_free, library.classifier_apply, options, *arguments))

    def features(self, x: Any, y: Any, **options: object) -> NDArray[np.float64]:
        """The numbers on which it decides: one row for (x, y), and one for (y, x)."""
        arguments = self._handle, pair_handle((x, y))
        handle = run(library.result_free, library.classifier_features, options, *arguments)
        return np.asarray(Result(handle)["features"])


@loads("classifier")
def _classifier_in(model: Handle) -> Classifier:
    return Classifier(Handle(library.classifier_free, library.model_classifier, model))
