"""The result of a valuation."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._solve import Solution
from ._text import from_hex


@dataclass(frozen=True, eq=False)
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

    @property
    def confidence(self) -> float | None:
        """If sampling was allowed, the probability with which all errors hold together."""
        confidence: float | None = self.settings.get("confidence")
        return confidence

    def __len__(self) -> int:
        return len(self.values)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return self.values.astype(dtype or np.float64, copy=bool(copy))


def values_from(found: dict[str, Any], providers: list[Any]) -> Values:
    precise = from_hex(found["precise_values"]), from_hex(found["precise_errors"])
    settings = json.loads(found["settings"])
    engine = ", ".join(found["engines"])
    order = list(range(len(providers)))
    with suppress(TypeError):  # The encoder has them in the order of their names.
        order.sort(key=providers.__getitem__)

    def by_provider(items: Sequence[Any]) -> dict[Any, Any]:
        return {providers[place]: items[place] for place in order} if items else {}

    return Values(
        values=found["values"],
        errors=found["errors"],
        precise=Solution(*precise, engine, settings.get("confidence")) if precise[0] else None,
        totals=by_provider(from_hex(found["totals"])),
        total_errors=by_provider(from_hex(found["total_errors"])),
        gain=found["gain"],
        settings=settings,
        engines=found["engines"],
        raised_weights=found["raised_weights"],
        covers=found["covers"],
        notes=tuple(found["notes"]),
        fallbacks=found["fallbacks"],
        standard_errors=found.get("standard_errors"),
        total_standard_errors=by_provider(found.get("total_standard_errors", ())),
        per_query=found.get("per_query"),
        query_rows=np.array(found["query_rows"], np.intp),
        removal=json.loads(found.get("removal", "null")),
    )


def with_dropped_rows(found: Values, kept: list[NDArray[np.intp]], rows: int) -> Values:
    """`kept` lists which of so many training rows were valued, and then the test rows."""
    found = replace(found, query_rows=kept[-1][found.query_rows])
    if len(kept[0]) == rows:
        return found

    def filled(items: Any, zero: float | Fraction = 0.0) -> Any:
        if items is None:
            return None
        whole = np.full((*np.shape(items)[:-1], rows), zero)
        whole[..., kept[0]] = items
        return whole

    if precise := found.precise:
        values, errors = filled(precise.values, Fraction(0)), filled(precise.errors, Fraction(0))
        precise = Solution(values, list(errors), precise.engine, precise.confidence)
    by_row = ("values", "errors", "standard_errors", "per_query")
    return replace(
        found,
        precise=precise,
        dropped=tuple(np.delete(np.arange(rows), kept[0]).tolist()),
        **{name: filled(vars(found)[name]) for name in by_row},
    )
