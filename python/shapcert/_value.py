"""The values of a data set's rows."""

import json
import numbers
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _core
from ._batches import Problem, run_queries
from ._core import InputError
from ._solve import Solution
from ._text import Number, as_options, from_hex, keyword_messages

_PAYOFFS = ("correct", "wrong", "none")
_GEOMETRY = ("kernel", "bandwidth", "offset", "cap", "weight_floor", "radius")


@dataclass(frozen=True, eq=False)
class Values:
    """A value for each training row, in their order. `numpy.asarray` gives `values`."""

    values: NDArray[np.float64]
    errors: NDArray[np.float64]
    """Each value is within its error of the truth."""
    precise: Solution | None
    """The values as fractions, when `exact` or `epsilon` asked for more than doubles hold."""
    totals: dict[Any, Fraction]
    """By provider. Shapley and Owen totals add up exactly to the gain, if it is a decimal."""
    total_errors: dict[Any, Fraction]
    gain: float
    """U(all) - U(empty), aggregated as the values are."""
    settings: dict[str, Any]
    """The settings in force, those chosen from the data included."""
    engines: list[str]
    raised_weights: int
    """How many weights were raised to the weight floor."""

    def __len__(self) -> int:
        return len(self.values)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return self.values.astype(dtype or np.float64, copy=bool(copy))


def _payoff_options(payoffs: Sequence[Number] | Mapping[str, Number] | None) -> dict[str, Number]:
    if payoffs is None:
        return {}
    if isinstance(payoffs, Mapping) and set(payoffs) == set(_PAYOFFS):
        return dict(payoffs)
    if isinstance(payoffs, Mapping | str) or len(payoffs) != len(_PAYOFFS):
        raise InputError("payoffs must be three numbers: correct, wrong and none")
    return dict(zip(_PAYOFFS, payoffs, strict=True))


def _add_targets(problem: Problem, y_train: Any, y_test: Any) -> None:
    ys = (
        _arrays.as_vector(y_train, "y_train", len(problem.train)),
        _arrays.as_vector(y_test, "y_test", len(problem.test)),
    )
    classes = _core.needs_classes(problem.options)
    if classes is None:
        textual = _arrays.is_categorical(y_train) or not _arrays.is_numeric(ys[0])
        classes = textual or ys[0].dtype.kind == "b"
    if classes:
        names, (problem.train.labels, problem.test.labels) = _arrays.as_codes("the target", *ys)
        problem.class_names = [ascii(name) for name in names]
    else:
        problem.train.targets = _arrays.as_targets(ys[0], "y_train")
        problem.test.targets = _arrays.as_targets(ys[1], "y_test")


def _add_ranking(problem: Problem, order: Any, weights: Any) -> None:
    options = problem.options
    if order is None:
        raise InputError("weights need an order")
    if unused := [name for name in _GEOMETRY if name in options]:
        raise InputError(f"{unused[0]} does not apply to a precomputed order")
    if options.get("game") == "bin":
        raise InputError("the bin game takes no order")
    if weights is not None and options.get("game") in ("match", "majority"):
        raise InputError(f"the {options['game']} game takes no weights")
    if weights is None:
        options["kernel"] = "uniform"
    shape = len(problem.test), len(problem.train)
    problem.ranking = _arrays.as_ranking(order, weights, *shape, options.get("game") == "vote")


def _add_bins(problem: Problem, bins: Sequence[ArrayLike]) -> None:
    if len(bins) != 2:
        raise InputError("bins must be a pair: the bins of the training rows, and of the queries")
    _, (problem.train.bins, problem.test.bins) = _arrays.as_codes(
        "bins",
        _arrays.as_vector(bins[0], "bins[0]", len(problem.train)),
        _arrays.as_vector(bins[1], "bins[1]", len(problem.test)),
    )


def _values_from(found: dict[str, Any], providers: list[Any]) -> Values:
    precise = from_hex(found["precise_values"]), from_hex(found["precise_errors"])
    return Values(
        values=found["values"],
        errors=found["errors"],
        precise=Solution(*precise, ", ".join(found["engines"])) if precise[0] else None,
        totals=dict(zip(providers, from_hex(found["totals"]), strict=True)),
        total_errors=dict(zip(providers, from_hex(found["total_errors"]), strict=True)),
        gain=found["gain"],
        settings=json.loads(found["settings"]),
        engines=found["engines"],
        raised_weights=found["raised_weights"],
    )


def value(
    x_train: ArrayLike | None,
    y_train: ArrayLike,
    x_test: ArrayLike | None,
    y_test: ArrayLike,
    *,
    k: int | None = None,
    loss: str | None = None,
    game: str | None = None,
    value: str = "shapley",
    aggregate: str | None = None,
    default: Number | None = None,
    tie: str | None = None,
    payoffs: Sequence[Number] | Mapping[str, Number] | None = None,
    groups: ArrayLike | None = None,
    bins: Sequence[ArrayLike] | None = None,
    order: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    standardize: bool = True,
    radius: float | None = None,
    kernel: str | None = None,
    bandwidth: float | None = None,
    offset: float | None = None,
    cap: float | None = None,
    weight_floor: float | None = None,
    weight_bits: int | None = None,
    target_bits: int | None = None,
    epsilon: Number | None = None,
    exact: bool = False,
    max_steps: Number | None = None,
    max_memory: Number | None = None,
    jobs: int | None = None,
    batch_size: int | None = None,
) -> Values:
    """A certified value for each training row, over the test rows as queries.

    The features are arrays or pandas frames. The keywords and their defaults are those of the
    command `shapcert value`, with these of its own:

    - `groups` names each training row's provider. `bins` is a pair: the bins of the training rows
      and those of the queries.
    - `order[q]` lists the training rows that play for query q, nearest first, and
      `weights[q][row]` is a row's weight (1). With `order` or `bins` the features may be None.
    - `jobs` is the most threads in one process. Inside `joblib.parallel_config`, batches of
      `batch_size` queries go to its workers. Neither changes a bit of the result.

    Raises InputError, or LimitError for work past a limit.
    """
    for name, count in (("jobs", jobs), ("batch_size", batch_size)):
        if count is not None and not (isinstance(count, numbers.Integral) and count > 0):
            raise InputError(f"{name} must be a positive integer")
    options = as_options(
        dict(k=k, loss=loss, game="bin" if game is None and bins is not None else game, tie=tie)
        | dict(value=value, aggregate=aggregate, default=default, standardize=standardize)
        | dict(radius=radius, kernel=kernel, bandwidth=bandwidth, offset=offset, cap=cap)
        | dict(weight_floor=weight_floor, weight_bits=weight_bits, target_bits=target_bits)
        | dict(epsilon=epsilon, exact=exact, max_steps=max_steps, max_memory=max_memory)
        | _payoff_options(payoffs)
    )
    if order is None and bins is None:
        train, test = _arrays.as_samples(x_train, x_test)
    else:
        train = _arrays.without_features(len(_arrays.as_vector(y_train, "y_train")))
        test = _arrays.without_features(len(_arrays.as_vector(y_test, "y_test")))
    problem = Problem(train, test, [], 0, None, options)
    _add_targets(problem, y_train, y_test)
    if order is not None or weights is not None:
        _add_ranking(problem, order, weights)
    if bins is not None:
        _add_bins(problem, bins)
    providers: list[Any] = []
    if groups is not None:
        named = _arrays.as_vector(groups, "groups", len(train))
        providers, (train.groups,) = _arrays.as_codes("groups", named)
        problem.providers = len(providers)
    with keyword_messages():
        return _values_from(run_queries(problem, jobs, batch_size), providers)
