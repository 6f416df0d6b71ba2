"""The targets of the training rows and of the queries: classes, numbers, or several numbers."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from . import _arrays, _core, _frames
from ._arrays import Array
from ._batches import Problem
from ._core import InputError
from ._gaps import Gaps
from ._model import Model

NAMES = ("y_train", "y_test")


def _wants_classes(problem: Problem, model: Model | None) -> bool | None:
    """None if that is left to the targets."""
    classes = _core.needs_classes(problem.options)
    if model is None:
        return classes
    if classes not in (None, model.classifies):
        kind = "classifier" if model.classifies else "regressor"
        raise InputError(f"the loss or game contradicts model=, which is a {kind}")
    return model.classifies


def _with_matched_columns(targets: Sequence[Any]) -> Sequence[Any]:
    train, test = _frames.as_frame(targets[0]), _frames.as_frame(targets[-1])
    if train is None or test is None or len(train.columns) == 1 or train.columns == test.columns:
        return targets
    if set(train.columns) != set(test.columns):
        raise InputError(
            f"y_train and y_test need the same columns: {train.columns} and {test.columns}"
        )
    return [train, test[:, [test.columns.index(name) for name in train.columns]]]


def _add_several(problem: Problem, ys: Sequence[Array], are_classes: bool) -> None:
    if are_classes or not _arrays.is_numeric(ys[0]) or _arrays.is_boolean(ys[0]):
        raise InputError(
            f"y_train has the shape {ys[0].shape}, and classes must have one entry a row; "
            f"several targets must be numbers, with a loss for numbers"
        )
    for side, y, name in zip(problem.sides, ys, NAMES, strict=False):
        if y.shape != (shape := (len(side), ys[0].shape[1])):
            raise InputError(f"{name} has the shape {y.shape}, and needs {shape}")
        _arrays.as_doubles(y, name)  # So that a fault is named by its row and column.
        side.targets = [_arrays.as_targets(column, name) for column in y.T]


def add_targets(
    problem: Problem, targets: Sequence[Any], gaps: Gaps, model: Model | None
) -> list[str]:
    """Gives the warnings about them."""
    parts, _ = gaps.cover("y_train", *_with_matched_columns(targets))
    arrays = list(map(_arrays.as_array, parts, NAMES))
    classes = wanted = _wants_classes(problem, model)
    categorical = _frames.is_categorical(targets[0])
    if arrays[0].ndim == 2 and arrays[0].shape[1] > 1:
        _add_several(problem, arrays, categorical if wanted is None else wanted)
        return []
    ys = list(map(_arrays.as_vector, arrays, NAMES, map(len, problem.sides)))
    if wanted is None:
        classes = categorical or not _arrays.is_numeric(ys[0]) or _arrays.is_boolean(ys[0])
    if classes:
        names, labels = _arrays.as_codes("the target", *ys)
        problem.class_names = [ascii(name) for name in names]
        problem.train.labels, problem.test.labels = labels[0], labels[-1]
        return []
    for side, y, name in zip(problem.sides, ys, NAMES, strict=False):
        side.targets = [_arrays.as_targets(y, name)]
    doubt = _core.note_on_whole_targets(np.concatenate([y.astype(np.float64) for y in ys]))
    return [doubt] if doubt and wanted is None else []
