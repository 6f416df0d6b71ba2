"""The result of a valuation."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import Array
from ._showing import Origin, frame_of, page_of, summary_of
from ._solve import Solution
from ._tables import labels_in, providers_in
from ._text import from_hex


@dataclass(frozen=True, eq=False, repr=False)
class Values:
    """A value for each training row, in their order. `numpy.asarray` gives `values`."""

    values: NDArray[np.float64]
    errors: NDArray[np.float64]
    """Each value is within its error of the truth."""
    precise: Solution | None
    """The values as fractions, when `exact`, `decimals` or `epsilon` asks for more than doubles."""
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
    dropped: tuple[int, ...] = ()
    """The training rows that `missing` left out. They do not play, so their values are 0."""
    covers: str = ""
    """In a sentence, the game that the errors are about."""
    notes: tuple[str, ...] = ()
    fallbacks: dict[str, int] = field(default_factory=dict)
    """How many distances were `recomputed` from differences, and how many were taken `exact`."""
    standard_errors: NDArray[np.float64] | None = None
    """With `spread`: how far other queries would move each value. An estimate, and no bound."""
    total_standard_errors: dict[Any, float] = field(default_factory=dict)
    """The same by provider."""
    per_query: NDArray[np.float64] | None = None
    """With `per_query`: the values by query and training row."""
    query_rows: NDArray[np.intp] | None = None
    """The test row of each query, which `queries` and `missing` may leave gaps between."""
    removal: dict[str, Any] | None = None
    """With `holdout`: its loss as the `lowest`, `highest` and `random` rows are `removed`."""
    suggested: NDArray[Any] | None = None
    """With `suggest`: the target that the queries near each row suggest, or None or NaN."""
    support: NDArray[np.float64] | None = None
    """For classes, the share of those queries' say that the row's own has. It is only a score."""
    miss: NDArray[np.float64] | None = None
    """For numbers, the row's target less the suggested one. It is only a score."""
    by_class: tuple[dict[str, Any], ...] = ()
    """For each `class`: its `rows`, how many of them are `negative`, and their `mean` value."""
    is_worse_than_no_data: bool = False
    """Whether the gain is surely negative."""
    providers: NDArray[Any] | None = None
    """With `groups`: each row's key in `totals`."""
    without: dict[Any, Fraction] = field(default_factory=dict)
    """By provider: U(all) - U(all but its rows), aggregated as the values are."""
    without_errors: dict[Any, Fraction] = field(default_factory=dict)
    shared_rows: dict[Any, int] = field(default_factory=dict)
    """By provider: how many of its rows another provider has too."""
    _origin: Origin = field(default_factory=Origin)

    def to_frame(self) -> Any:
        """The columns of the command's CSV, with the training table's index.

        It is a frame of pandas, unless the features were one of another library.
        """
        columns = {
            "value": self.values,
            "error": self.errors,
            "provider": self.providers,
            "standard_error": self.standard_errors,
            "suggested": self.suggested,
            "support": self.support,
            "miss": self.miss,
        }
        return frame_of({n: c.copy() for n, c in columns.items() if c is not None}, self._origin)

    def to_html(self, path: str | os.PathLike[str]) -> None:
        """Writes the command's page, with rows counted from 0. It holds the columns used."""
        Path(path).write_bytes(page_of(self._origin))

    def __repr__(self) -> str:
        return summary_of(self)

    @property
    def confidence(self) -> float | None:
        """If sampling was allowed, the probability with which all errors hold together."""
        confidence: float | None = self.settings.get("confidence")
        return confidence

    def __len__(self) -> int:
        return len(self.values)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return self.values.astype(dtype or np.float64, copy=bool(copy))


def _classes_in(targets: Sequence[Any], class_rows: list[tuple[bool, int]]) -> Array:
    """Each class as the caller's targets spell it."""
    if not class_rows:
        return np.empty(0)
    train = labels_in(targets[0])
    if not any(is_test for is_test, _ in class_rows):
        return train[[row for _, row in class_rows]]
    sides = train, labels_in(targets[-1])
    return _objects([sides[is_test][row : row + 1].tolist()[0] for is_test, row in class_rows])


def _objects(items: Sequence[Any]) -> Array:
    return np.fromiter(items, object, len(items))


def _named(codes: Array, names: Array) -> Array:
    """With None for the code -1."""
    named: Array = (_objects([*names.tolist(), None]) if (codes < 0).any() else names)[codes]
    return named


def values_from(
    found: dict[str, Any], targets: Sequence[Any], groups: Any, rows: int, origin: Origin
) -> Values:
    """For a table of so many rows, of which `found` may have left some out."""
    kept, queries = (side.astype(np.intp) for side in found["kept"])
    providers = [] if groups is None else providers_in(groups, found["provider_rows"])
    classes = _classes_in(targets, found["class_rows"])
    class_names = classes.tolist()

    def filled(items: Any, gap: float | Fraction = 0.0) -> Any:
        if items is None or len(kept) == rows:
            return items
        whole = np.full((*np.shape(items)[:-1], rows), gap)
        whole[..., kept] = items
        return whole

    settings = json.loads(found["settings"])
    engine = ", ".join(found["engines"])
    order = list(range(len(providers)))
    with suppress(TypeError):  # The encoder has them in the order of their names.
        order.sort(key=providers.__getitem__)

    def by_provider(items: Sequence[Any]) -> dict[Any, Any]:
        return {providers[place]: items[place] for place in order} if items else {}

    precise = None
    if found["precise_values"]:
        values, errors = (
            filled(from_hex(found[name]), Fraction(0))
            for name in ("precise_values", "precise_errors")
        )
        precise = Solution(values, list(errors), engine, settings.get("confidence"))
    if "support" in found:
        suggested = _named(filled(found["suggested"], -1), classes)
    else:
        suggested = filled(found.get("suggested"), np.nan)
    return Values(
        values=filled(found["values"]),
        errors=filled(found["errors"]),
        precise=precise,
        totals=by_provider(from_hex(found["totals"])),
        total_errors=by_provider(from_hex(found["total_errors"])),
        gain=found["gain"],
        settings=settings,
        engines=found["engines"],
        raised_weights=found["raised_weights"],
        dropped=tuple(np.delete(np.arange(rows), kept).tolist()),
        covers=found["covers"],
        notes=tuple(found["notes"]),
        fallbacks=found["fallbacks"],
        standard_errors=filled(found.get("standard_errors")),
        total_standard_errors=by_provider(found.get("total_standard_errors", ())),
        per_query=filled(found.get("per_query")),
        query_rows=queries[np.array(found["query_rows"], np.intp)],
        removal=json.loads(found.get("removal", "null")),
        suggested=suggested,
        support=filled(found.get("support"), np.nan),
        miss=filled(found.get("miss"), np.nan),
        by_class=tuple(
            {"class": class_names[label], "rows": count, "negative": negative, "mean": mean}
            for label, count, negative, mean in found["by_class"]
        ),
        is_worse_than_no_data=found["is_worse_than_no_data"],
        providers=_named(filled(found["groups"], -1), _objects(providers)) if providers else None,
        without=by_provider(from_hex(found["without"])),
        without_errors=by_provider(from_hex(found["without_errors"])),
        shared_rows=by_provider(found["shared_rows"]),
        _origin=origin,
    )
