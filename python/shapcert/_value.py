"""The values of a data set's rows."""

import inspect
import math
import numbers
import os
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _core, _features, _given, _targets
from ._batches import Problem, Running, run_job
from ._core import InputError
from ._gaps import Gaps
from ._model import Model, read_model
from ._text import Number, as_options, as_text
from ._values import Values, values_from, with_dropped_rows

_PAYOFFS = ("correct", "wrong", "none")
_KEYWORDS = dict(_core.keywords())


def _payoffs_text(payoffs: Sequence[Number] | Mapping[str, Number]) -> str:
    if isinstance(payoffs, Mapping) and set(payoffs) == set(_PAYOFFS):
        payoffs = [payoffs[name] for name in _PAYOFFS]
    if isinstance(payoffs, Mapping | str) or len(payoffs) != len(_PAYOFFS):
        raise InputError("payoffs must be three numbers: correct, wrong and none")
    return ",".join(map(as_text, payoffs))


def _as_options(given: dict[str, Any], has_bins: bool) -> dict[str, str]:
    if unknown := [name for name in given if name not in _KEYWORDS]:
        raise TypeError(f"value() got an unexpected keyword argument {unknown[0]!r}")
    if given.get("payoffs") is not None:
        given = given | {"payoffs": _payoffs_text(given["payoffs"])}
    radius = given.get("radius")
    if isinstance(radius, float | np.floating) and math.isfinite(radius):
        # As the features are, so that a row at 0.1 is within the radius 0.1.
        given = given | {"radius": Fraction(*radius.as_integer_ratio())}
    return as_options(given | {"bin": "bins" if has_bins else None})


def _add_ranking(problem: Problem, order: Any, weights: Any) -> None:
    if order is None:
        raise InputError("weights need an order")
    shape = len(problem.test), len(problem.train)
    votes = problem.options.get("game") == "vote"
    problem.ranking = _given.as_ranking(order, weights, *shape, votes)


def _add_bins(problem: Problem, bins: Any, gaps: Gaps) -> None:
    if len(problem.sides) == 1:
        bins, names = [bins], ["bins"]
    elif len(bins) == 2:
        names = ["bins[0]", "bins[1]"]
    else:
        raise InputError("bins must be a pair: the bins of the training rows, and of the queries")
    parts, _ = gaps.cover("bins", *bins)
    _, codes = _arrays.as_codes(
        "bins", *map(_arrays.as_vector, parts, names, map(len, problem.sides))
    )
    problem.train.bins, problem.test.bins = codes[0], codes[-1]


def _add_groups(problem: Problem, groups: Any, gaps: Gaps) -> list[Any]:
    if gaps.drops_all:  # Otherwise a row would be lost for want of a name.
        (groups,), _ = gaps.cover("groups", groups)
    named = _arrays.as_vector(groups, "groups", len(problem.train))
    providers, (problem.train.groups,) = _arrays.as_codes("groups", named)
    problem.providers = len(providers)
    return providers


@dataclass
class _OwnKeywords:
    groups: Any
    bins: Any
    order: Any
    weights: Any
    neighbours: Any
    model: Model | None
    holdout: Any
    running: Running


@dataclass
class _Prepared:
    problem: Problem
    providers: list[Any]
    doubts: list[str]
    dropped: set[int]
    """The training rows that `missing` left out."""
    kept: list[NDArray[np.intp]] | None = None
    """The rows of each side, unless all were kept."""


def _prepare(
    features: Sequence[Any], targets: Sequence[Any], own: _OwnKeywords, texts: dict[str, str]
) -> _Prepared:
    ranked = own.order is not None or own.neighbours is not None
    gaps = Gaps("missing" in texts and not ranked, _core.drops_every_gap(texts))
    if ranked or own.bins is not None:
        ys = map(_arrays.as_array, gaps.cover("y_train", *targets)[0], _targets.NAMES)
        sides = [_arrays.without_features(len(y)) for y in ys]
    else:
        sides = _features.as_samples(features, gaps)
    if own.model and (width := sides[0].categories.shape[1]):
        raise InputError(
            f"model= needs numeric features, and column {sides[0].names[-width]!r} holds "
            f"categories; give the features as the estimator gets them"
        )
    problem = Problem(sides[0], sides[-1], [], 0, None, texts)
    doubts = _targets.add_targets(problem, targets, gaps, own.model)
    if own.order is not None or own.weights is not None:
        _add_ranking(problem, own.order, own.weights)
    if own.neighbours is not None:
        problem.graph = _given.as_graph(own.neighbours, len(problem.test), len(problem.train))
    if own.bins is not None:
        _add_bins(problem, own.bins, gaps)
    providers = [] if own.groups is None else _add_groups(problem, own.groups, gaps)
    if not any(gaps.dropped):
        return _Prepared(problem, providers, doubts, set())
    kept = [gaps.kept(i, len(side)) for i, side in enumerate(sides)]
    sides = [side.select(rows) for side, rows in zip(sides, kept, strict=True)]
    problem.train, problem.test = sides[0], sides[-1]
    return _Prepared(problem, providers, doubts, gaps.dropped[0], kept)


def _holdout_of(x: Any, y: Any, own: _OwnKeywords, texts: dict[str, str]) -> Problem:
    if not isinstance(own.holdout, tuple | list) or len(own.holdout) != 2:
        raise InputError("holdout must be a pair: its features, and its targets")
    if any(item is not None for item in (own.bins, own.order, own.neighbours)):
        raise InputError("holdout needs features, and so no bins, order or neighbours")
    try:
        return _prepare([x, own.holdout[0]], [y, own.holdout[1]], own, texts).problem
    except InputError as error:
        raise InputError(f"holdout, read as x_test and y_test: {error}") from None


def _value(
    features: Sequence[Any], targets: Sequence[Any], own: _OwnKeywords, options: dict[str, Any]
) -> Values:
    if own.model:
        options = own.model.joined_with(options)
    texts = _as_options(options, own.bins is not None)
    ready = _prepare(features, targets, own, texts)
    holdout = None if own.holdout is None else _holdout_of(features[0], targets[0], own, texts)
    for doubt in ready.doubts:
        warnings.warn(doubt, stacklevel=4)  # At the caller of value().
    found = values_from(run_job(ready.problem, own.running, holdout), ready.providers)
    found = replace(found, notes=(*ready.doubts, *found.notes))
    return found if ready.kept is None else with_dropped_rows(found, ready.kept, ready.dropped)


def value(
    x_train: ArrayLike | None,
    y_train: ArrayLike,
    x_test: ArrayLike | None = None,
    y_test: ArrayLike | None = None,
    *,
    groups: ArrayLike | None = None,
    bins: Sequence[ArrayLike] | ArrayLike | None = None,
    order: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    neighbours: Any = None,
    jobs: int | None = None,
    batch_size: int | None = None,
    model: Any = None,
    progress: bool | None = None,
    holdout: tuple[ArrayLike, ArrayLike] | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    **options: Any,
) -> Values:
    """A certified value for each training row, over the test rows as queries.

    With no test rows, each training row is a query for the others.

    The features are arrays, or frames of pandas, polars or Arrow. Targets of two dimensions are
    several numbers a row, and the loss is their mean. The keywords and their defaults are
    those of the command `shapcert value`, with these of its own:

    - `groups` names each training row's provider. `bins` is a pair: the bins of the training rows
      and those of the queries.
    - `order[q]` lists the training rows that play for query q, nearest first, and
      `weights[q][row]` is a row's weight (1).
    - `neighbours` is (indices, distances), with a row for each query and -1 as padding, or a sparse
      graph of distances. With it, `order` or `bins` the features may be None.
    - `jobs` is the most threads in one process. Inside `joblib.parallel_config`, batches of
      `batch_size` queries go to its workers. Neither changes a bit of the result.
    - `model` is a scikit-learn KNeighborsRegressor or KNeighborsClassifier. It gives k, the weights
      and the metric, and the features are used as they are.
    - `progress` turns the progress bar on or off. Otherwise a terminal or a notebook shows it for
      work of more than a second, after the expected time and memory if the work is long.
    - `holdout` is (features, targets) of further rows. `removal` in the result then has the loss on
      them as training rows are removed.
    - `checkpoint` is a file that the work is saved to as it goes, and resumed from.

    Raises InputError, or LimitError for work past a limit.
    """
    for name, count in (("jobs", jobs), ("batch_size", batch_size)):
        if count is not None and not (isinstance(count, numbers.Integral) and count > 0):
            raise InputError(f"{name} must be a positive integer")
    if x_test is not None and y_test is None:
        raise InputError("x_test needs y_test")
    if neighbours is not None and (order is not None or bins is not None):
        raise InputError("neighbours cannot be combined with order or bins")
    if model is not None and any(item is not None for item in (bins, order, weights, neighbours)):
        raise InputError("model cannot be combined with bins, order, weights or neighbours")
    sides = 1 if y_test is None else 2
    features, targets = [x_train, x_test][:sides], [y_train, y_test][:sides]
    estimator = None if model is None else read_model(model)
    running = Running(jobs, batch_size, progress, checkpoint)
    own = _OwnKeywords(groups, bins, order, weights, neighbours, estimator, holdout, running)
    return _core.in_standard_floating_point(lambda: _value(features, targets, own, options))


def _signature_with_keywords() -> inspect.Signature:
    """What help() and editors show: the library's options in place of `**options`."""
    signature = inspect.signature(value)
    own = list(signature.parameters.values())[:-1]
    kind = inspect.Parameter.KEYWORD_ONLY
    shared = [inspect.Parameter(name, kind, default=preset) for name, preset in _KEYWORDS.items()]
    return signature.replace(parameters=own + shared)


vars(value)["__signature__"] = _signature_with_keywords()
