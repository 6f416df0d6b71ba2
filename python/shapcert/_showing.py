"""A result as a frame, as a page, and in a few lines."""

from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import narwhals.stable.v2 as nw
import numpy as np

from . import _core, _frames
from ._arrays import Array
from ._batches import Problem
from ._core import InputError
from ._tables import Samples, Table

if TYPE_CHECKING:
    from ._values import Values

_MOST_LISTED = 3


@dataclass(frozen=True)
class Origin:
    """What a result keeps of its inputs, for its frame and its page."""

    index: Any = None
    library: Any = "pandas"
    result: object = None
    problem: Problem | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        """A stored result must not carry the training data."""
        return Origin, (self.index, self.library)


def _copied(table: Table | None) -> Any:
    if table is None:
        return None
    return replace(table, columns=[replace(c, cells=c.cells.copy()) for c in table.columns])


def _with_own_labels(samples: Samples) -> Samples:
    """People mend labels in place, and the page must show those that were valued."""
    names = "targets", "providers", "bins", "query_weights"
    return replace(samples, **{name: _copied(vars(samples)[name]) for name in names})


def origin_of(result: object, problem: Problem, x_train: Any, y_train: Any) -> Origin:
    train = _with_own_labels(problem.train)
    test = train if problem.test is problem.train else _with_own_labels(problem.test)
    index = _frames.index_of(x_train, y_train)
    frame = _frames.wrapped(x_train) if train.features else None
    is_other = index is None and isinstance(frame, nw.DataFrame)
    library = str(frame.implementation) if frame is not None and is_other else "pandas"
    return Origin(index, library, result, Problem(train, test, None, problem.options))


def frame_of(columns: dict[str, Array], origin: Origin) -> Any:
    if origin.library != "pandas":
        lists = {name: c.tolist() if c.dtype == object else c for name, c in columns.items()}
        return nw.from_dict(lists, backend=origin.library).to_native()
    try:
        import pandas
    except ImportError:
        raise ImportError("to_frame() needs pandas; pip install pandas") from None
    return pandas.DataFrame(columns, index=origin.index)


def page_of(origin: Origin) -> bytes:
    if origin.problem is None:
        raise InputError(
            "a result that was pickled or copied has lost its tables; call to_html() before that"
        )
    return _core.value_page(origin.problem.inputs(None), origin.result)


def _listed(parts: list[str], count: int) -> str:
    return ", ".join(parts[:_MOST_LISTED]) + (", ..." if count > _MOST_LISTED else "")


def _suspects(found: "Values", rows: Array) -> str:
    assert found.suggested is not None
    name, scores = ("miss", found.miss) if found.support is None else ("support", found.support)
    assert scores is not None
    rows = rows[~np.isnan(scores[rows])]
    doubt = -abs(scores[rows]) if name == "miss" else scores[rows]
    first = rows[np.argsort(doubt, kind="stable")[:_MOST_LISTED]]
    shown = ".6g" if name == "miss" else ""
    parts = [
        f"row {row} (suggested {found.suggested[row]:{shown}}, {name} {scores[row]:.3g})"
        for row in first
    ]
    return f"by a score that guarantees nothing: {', '.join(parts) or 'none'}"


def summary_of(found: "Values") -> str:
    rows = np.delete(np.arange(len(found)), list(found.dropped))
    rising = rows[np.argsort(found.values[rows], kind="stable")]
    bound = f"within {found.errors.max() * 1.06:.2g}"  # Two digits lose at most 5%.
    sure = "certified" if found.confidence is None else f"with probability {found.confidence}"
    game = [
        f"{n} {found.settings[n]}" for n in ("game", "loss", "k", "value") if n in found.settings
    ]
    lines = [("Values", f"{len(rows)} rows, {bound} ({sure}); {', '.join(game)}")]
    lines.append(("gain", f"{found.gain:.6g}"))
    for name, some in ("lowest", rising), ("highest", rising[::-1]):
        parts = [f"row {row} ({found.values[row]:.3g})" for row in some[:_MOST_LISTED]]
        lines.append((name, ", ".join(parts)))
    if classes := sorted(found.by_class, key=lambda c: -c["negative"] / c["rows"]):
        parts = [
            f"{c['negative'] / c['rows']:.0%} of {c['rows']} in {c['class']!r}" for c in classes
        ]
        lines.append(("negative", _listed(parts, len(parts))))
    if found.suggested is not None:
        lines.append(("suspects", _suspects(found, rows)))
    if providers := sorted(found.totals, key=lambda name: -found.totals[name]):
        parts = [f"{name!r} ({_rounded(found.totals[name])})" for name in providers[:_MOST_LISTED]]
        lines.append(("providers", _listed(parts, len(providers))))
    if shared := sum(found.shared_rows.values()):
        lines.append(("shared", f"{shared} rows equal a row of another provider; see without"))
    if found.is_worse_than_no_data:
        lines.append(("warning", "the whole training set does worse than no data"))
    lines += [("note", note) for note in found.notes]
    return "\n".join(f"{name + ':':11}{text}" for name, text in lines)


def _rounded(number: Fraction) -> str:
    """Also outside the range of a double."""
    return f"{Decimal(number.numerator) / number.denominator:.6g}"
