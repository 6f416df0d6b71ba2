"""The values of a data set's rows."""

import inspect
import math
import numbers
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core, _frames, _given
from ._batches import Problem, Running, run_job
from ._core import InputError
from ._model import Model, read_model
from ._showing import origin_of
from ._tables import Samples, features_table, labels_table
from ._text import Number, as_options, as_text
from ._values import Values, values_from

_PAYOFFS = ("correct", "wrong", "none")
_COLUMN_LISTS = ("drop", "keep", "text")
_KEYWORDS = dict(_core.keywords())


def _payoffs_text(payoffs: Sequence[Number] | Mapping[str, Number]) -> str:
    if isinstance(payoffs, Mapping) and set(payoffs) == set(_PAYOFFS):
        payoffs = [payoffs[name] for name in _PAYOFFS]
    if isinstance(payoffs, Mapping | str) or len(payoffs) != len(_PAYOFFS):
        raise InputError("payoffs must be three numbers: correct, wrong and none")
    return ",".join(map(as_text, payoffs))


def _names_in(columns: Any) -> list[str]:
    is_list = isinstance(columns, Iterable) and not isinstance(columns, str)
    return [] if columns is None else list(map(str, columns if is_list else [columns]))


def _as_options(given: dict[str, Any], has_bins: bool) -> dict[str, str]:
    if unknown := [name for name in given if name not in _KEYWORDS]:
        raise TypeError(f"value() got an unexpected keyword argument {unknown[0]!r}")
    if given.get("payoffs") is not None:
        given = given | {"payoffs": _payoffs_text(given["payoffs"])}
    radius = given.get("radius")
    if isinstance(radius, float | np.floating) and math.isfinite(radius):
        given = given | {"binary_radius": Fraction(*radius.as_integer_ratio())}
    for keyword in _COLUMN_LISTS:
        names = _names_in(given.get(keyword))
        given = given | {keyword: "".join(f"{name}\0" for name in names) or None}
    return as_options(given | {"bin": "bins" if has_bins else None})


@dataclass
class _OwnKeywords:
    groups: Any
    query_weights: Any
    bins: Any
    order: Any
    weights: Any
    neighbours: Any
    model: Model | None
    holdout: Any
    running: Running


def _samples(parts: dict[str, Any], own: _OwnKeywords, texts: dict[str, str]) -> Samples:
    """Of one side's features, targets, bins, and perhaps providers and weights, by their names."""
    _frames.check_same_order(parts)
    (x_name, x), (y_name, y), (bins_name, bins), *_ = parts.items()
    classes = _core.needs_classes({n: texts[n] for n in ("loss", "game") if n in texts})
    targets = labels_table(y, y_name, several=True, as_numbers=classes is False)
    samples = Samples(targets, is_for_model=own.model is not None)
    if bins is not None:
        samples.bins = labels_table(bins, bins_name)
    elif own.order is None and own.neighbours is None:
        counts_truths = samples.is_for_model or texts.get("binary") == "true"
        unread = texts.get("drop", "").split("\0")
        if own.model:
            x = own.model.features(x, y, is_training=x_name == "x_train")
        samples.features = features_table(x, x_name, counts_truths=counts_truths, unread=unread)
    if parts.get("groups") is not None:
        samples.providers = labels_table(parts["groups"], "groups")
    for name in ("query_weights", "holdout[2]"):
        if parts.get(name) is not None:
            samples.query_weights = labels_table(parts[name], name, as_numbers=True)
    return samples


def _problem(
    features: Sequence[Any], targets: Sequence[Any], own: _OwnKeywords, texts: dict[str, str]
) -> Problem:
    has_test_set = len(targets) == 2
    bins = own.bins if has_test_set and own.bins is not None else (own.bins, None)
    if len(bins) != 2:
        raise InputError("bins must be a pair: the bins of the training rows, and of the queries")
    parts = {"x_train": features[0], "y_train": targets[0]}
    parts |= {"bins[0]" if has_test_set else "bins": bins[0], "groups": own.groups}
    weights = {"query_weights": own.query_weights}
    train = test = _samples(parts if has_test_set else parts | weights, own, texts)
    if has_test_set:
        parts = {"x_test": features[1], "y_test": targets[1], "bins[1]": bins[1]}
        test = _samples(parts | weights, own, texts)
    problem = Problem(train, test, None, texts)
    if own.order is not None:
        votes = texts.get("game") == "vote"
        problem.ranking = _given.as_ranking(own.order, own.weights, len(test), len(train), votes)
    elif own.weights is not None:
        raise InputError("weights need an order")
    if own.neighbours is not None:
        problem.graph = _given.as_graph(own.neighbours, len(test), len(train))
    return problem


def _with_holdout(problem: Problem, own: _OwnKeywords) -> Problem:
    if not isinstance(own.holdout, tuple | list) or len(own.holdout) not in (2, 3):
        raise InputError(
            "holdout must be a pair: its features, and its targets. Query weights may follow"
        )
    if any(item is not None for item in (own.bins, own.order, own.neighbours)):
        raise InputError("holdout needs features, and so no bins, order or neighbours")
    parts = {"holdout[0]": own.holdout[0], "holdout[1]": own.holdout[1], "bins": None}
    parts["holdout[2]"] = own.holdout[2] if len(own.holdout) == 3 else None
    return replace(problem, test=_samples(parts, own, problem.options))


def _refusal_of_checkpoint(problem: Problem, running: Running) -> str | None:
    if running.checkpoint is None or not os.path.exists(running.checkpoint):
        return None
    path = os.fsencode(os.path.abspath(running.checkpoint))
    return _core.refusal_of_checkpoint(problem.inputs(running.jobs), path)


def _value(
    features: Sequence[Any], targets: Sequence[Any], own: _OwnKeywords, options: dict[str, Any]
) -> Values:
    if own.model:
        options = own.model.joined_with(options)
    texts = _as_options(options, own.bins is not None)
    problem, notes = _problem(features, targets, own, texts), []
    if refusal := _refusal_of_checkpoint(problem, own.running):
        problem = _problem(features, targets, own, texts | {"binary": "true"})
        if _refusal_of_checkpoint(problem, own.running):
            raise InputError(refusal)
        notes.append(_core.resumed_as_binary)
    holdout = None if own.holdout is None else _with_holdout(problem, own)
    found = run_job(problem, own.running, holdout)
    found["notes"] += notes
    origin = origin_of(found["result"], problem, features[0], targets[0])
    return values_from(found, targets, own.groups, len(problem.train), origin)


def value(
    x_train: ArrayLike | None,
    y_train: ArrayLike,
    x_test: ArrayLike | None = None,
    y_test: ArrayLike | None = None,
    *,
    groups: ArrayLike | None = None,
    query_weights: ArrayLike | None = None,
    bins: Sequence[ArrayLike] | ArrayLike | None = None,
    order: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    neighbours: Any = None,
    jobs: int | None = None,
    batch_size: int | None = None,
    model: Any = None,
    progress: bool | None = None,
    holdout: tuple[ArrayLike, ...] | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    **options: Any,
) -> Values:
    """A certified value for each training row, over the test rows as queries.

    With no test rows, each training row is a query for the others.

    The features are arrays, sparse matrices, or frames of pandas, polars or Arrow. Targets of two
    dimensions are several numbers a row, and the loss is their mean. The keywords and their
    defaults are those of the command `shapcert value`, which reads a frame's CSV as this reads it.
    `drop`, `keep` and `text` take a column's name, or several. These keywords are its own:

    - `groups` names each training row's provider. `bins` is a pair: the bins of the training rows
      and those of the queries.
    - `query_weights` says how much each query counts.
    - `order[q]` lists the training rows that play for query q, nearest first, with -1 as
      padding, and `weights[q][row]` is a row's weight (1).
    - `neighbours` is (indices, distances), with a row for each query and -1 as padding, or a sparse
      graph of distances. With it, `order` or `bins` the features may be None.
    - `jobs` is the most threads in one process. Inside `joblib.parallel_config`, batches of
      `batch_size` queries go to its workers. Neither changes a bit of the result.
    - `model` is a scikit-learn KNeighborsRegressor or KNeighborsClassifier. It gives k, the weights
      and the metric, and the features are used as they are. A Pipeline that ends in one first
      transforms them.
    - `progress` turns the progress bar on or off. Otherwise a terminal or a notebook shows it for
      work of more than a second, after the expected time and memory if the work is long.
    - `holdout` is (features, targets) of further rows. `removal` in the result then has the loss on
      them as training rows are removed. Their query weights may come third.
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
    own = _OwnKeywords(
        groups, query_weights, bins, order, weights, neighbours, estimator, holdout, running
    )
    return _core.in_standard_floating_point(lambda: _value(features, targets, own, options))


def _signature_with_keywords() -> inspect.Signature:
    """What help() and editors show: the library's options in place of `**options`."""
    signature = inspect.signature(value)
    own = list(signature.parameters.values())[:-1]
    kind = inspect.Parameter.KEYWORD_ONLY
    shared = [inspect.Parameter(name, kind, default=preset) for name, preset in _KEYWORDS.items()]
    return signature.replace(parameters=own + shared)


vars(value)["__signature__"] = _signature_with_keywords()
