"""Classifiers of pairs."""

import ctypes
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from causant._calls import result_of
from causant._direction import pair_array, pair_handle
from causant._library import Error, Handle, encode, encode_choice, library
from causant._methods import documented
from causant._models import Model, Verbs, loads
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

    _verbs = Verbs(
        library.classifier_free,
        library.classifier_describe,
        library.classifier_save,
        library.classifier_to_bytes,
        library.model_classifier,
    )
    _makers = "train or Classifier.pretrained"

    @classmethod
    @documented("classifier")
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
        pairs = pair_array(() if data is None else data)
        if data is not None and not pairs:
            raise Error("data holds no pairs", "bad_data")
        codes = _label_codes(() if relations is None else relations, len(pairs))
        arguments = pairs, codes, len(pairs), encode_choice(method)
        return cls._made(library.classifier_train, options, *arguments)

    @classmethod
    def pretrained(cls, name: str) -> "Classifier":
        """One that is inside the library: "evidence", "rcc", "ncc", "time" or "rcc_graph"."""
        return cls._of(Handle(library.classifier_free, library.classifier_pretrained, encode(name)))

    @documented(call="direction")
    def apply(self, pairs: Iterable[Any], **options: object) -> Result:
        """As `causant.direction_pairs`, with this classifier."""
        data = pair_array(pairs)
        arguments = self._handle, data, len(data)
        return result_of(library.classifier_apply, options, *arguments)

    def features(self, x: Any, y: Any, **options: object) -> NDArray[np.float64]:
        """The numbers on which it decides: one row for (x, y), and one for (y, x)."""
        arguments = self._handle, pair_handle((x, y))
        return np.asarray(result_of(library.classifier_features, options, *arguments)["features"])


loads("classifier")(Classifier._in)
