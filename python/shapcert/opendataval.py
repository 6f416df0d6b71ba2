"""A data evaluator for OpenDataVal 1.3."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from opendataval.dataval.api import DataEvaluator, ModelLessMixin

from ._value import value
from ._values import Values

__all__ = ["WeightedKNNShapley"]


def _as_numpy(data: Any) -> NDArray[Any]:
    """From a tensor on any device, or from a torch data set of tensors."""
    if hasattr(data, "detach"):
        return np.asarray(data.detach().cpu())
    if isinstance(data, np.ndarray):
        return data
    return np.stack([_as_numpy(data[row]) for row in range(len(data))])


class WeightedKNNShapley(DataEvaluator, ModelLessMixin):
    """Certified Shapley values of a weighted k-nearest-neighbour regressor or classifier.

    One-hot labels are classes, and a single column is a numeric target. The other keywords are
    those of `shapcert.value`, but features are used as they are unless `standardize` is set.
    After training, `certified` has the values with their errors. With `confidence`, those are no
    certificate, and hold only with that probability.
    """

    def __init__(
        self,
        k_neighbors: int | None = None,
        embedding_model: Any = None,
        random_state: Any = None,
        *,
        standardize: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(random_state)
        self.embedding_model = embedding_model
        self.options = {"k": k_neighbors, "standardize": standardize, **options}
        self.certified: Values | None = None

    def train_data_values(self, *args: Any, **kwargs: Any) -> "WeightedKNNShapley":
        x_train, x_valid = map(_as_numpy, self.embeddings(self.x_train, self.x_valid))
        y_train, y_valid = _as_numpy(self.y_train), _as_numpy(self.y_valid)
        options = dict(self.options)
        one_hot = y_train.ndim == 2 and y_train.shape[1] > 1
        is_open = all(
            options.get(name) is None for name in ("game", "loss", "radius", "bins", "model")
        )
        if is_open and (one_hot or y_train.dtype.kind in "iuf"):
            options["loss"] = "brier" if one_hot else "squared"
        if one_hot:
            if not all(
                np.isin(y, (0, 1)).all() and (y.sum(1) == 1).all() for y in (y_train, y_valid)
            ):
                raise ValueError("labels with several columns must be one-hot")
            y_train, y_valid = y_train.argmax(axis=1), y_valid.argmax(axis=1)
        self.certified = value(x_train, y_train, x_valid, y_valid, **options)
        self.__dict__.pop("data_values", None)  # OpenDataVal caches it across fits.
        return self

    def evaluate_data_values(self) -> NDArray[np.float64]:
        if self.certified is None:
            raise RuntimeError("call train or train_data_values first")
        return self.certified.values
