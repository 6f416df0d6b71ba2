"""A valuation method for pyDVL 0.10."""

from typing import Any

from pydvl.utils.status import Status
from pydvl.valuation.base import Valuation
from pydvl.valuation.dataset import Dataset, GroupedDataset
from pydvl.valuation.result import ValuationResult

from ._value import value
from ._values import Values

__all__ = ["WeightedKNNShapleyValuation"]


class WeightedKNNShapleyValuation(Valuation):
    """Certified Shapley values of a weighted k-nearest-neighbour regressor or classifier.

    The keywords are those of `shapcert.value`, but features are used as they are, as in pyDVL,
    unless `standardize` is set. With `game="match"` the values are `KNNShapleyValuation`'s.
    A pyDVL data set does not say whether whole-number targets are classes, so they need a `loss`.
    Inside `joblib.parallel_config`, `fit` uses its workers.

    After `fit`, `certified` has the values and their errors in the order of the data, which
    sorting `result` does not disturb. With `confidence`, those errors are no certificate, and
    hold only with that probability.
    """

    algorithm_name = "Weighted-KNN-Shapley"

    def __init__(
        self,
        test_data: Dataset,
        k: int | None = None,
        loss: str | None = None,
        *,
        standardize: bool = False,
        **options: Any,
    ) -> None:
        super().__init__()
        self.test_data = test_data
        self.options = {"k": k, "loss": loss, "standardize": standardize, **options}
        self.certified: Values | None = None

    def fit(
        self, data: Dataset, continue_from: ValuationResult | None = None
    ) -> "WeightedKNNShapleyValuation":
        if isinstance(data, GroupedDataset):
            raise TypeError("GroupedDataset is not supported; give the rows' providers as groups=")
        earlier = None if continue_from is None else self._init_or_check_result(data, continue_from)
        train, test = data.data(), self.test_data.data()
        self.certified = value(train.x, train.y, test.x, test.y, **self.options)
        result = ValuationResult(
            values=self.certified.values.copy(),
            indices=data.indices,
            data_names=data.names,
            algorithm=str(self),
            status=Status.Converged,
        )
        self._result = result if earlier is None else earlier + result
        return self
