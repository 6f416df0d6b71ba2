"""Holds a Python function to the exact values, from inside a test:

def test_my_valuator():
    shapcert.testing.audit(my_valuator, game="match")
"""

import functools
import inspect
import json
import numbers
import os
import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

import numpy as np

from . import _core
from ._text import as_options, as_text
from ._time_limit import within

__all__ = ["AuditFailure", "Skip", "audit", "replay"]

_ARRAYS = ("x_train", "y_train", "x_test", "y_test", "order", "weights", "groups")
_INEXACT = ("approximate", "max-error", "min-tau", "min-overlap", "unbiased", "certified")
_Replier = Callable[[dict[str, Any]], dict[str, Any]]
_Path = str | os.PathLike[str]


class Skip(Exception):
    """Raised by a valuator for a case that it does not serve."""


class AuditFailure(AssertionError):
    """The message has the shrunk counterexample and the diagnosis, and `report` all the fields."""

    def __init__(self, message: str, report: dict[str, Any] | None = None) -> None:
        super().__init__(message)
        self.report = report or {}


def _keywords(parameters: list[inspect.Parameter], request: dict[str, Any]) -> dict[str, Any]:
    fields = {key: np.array(item) if key in _ARRAYS else item for key, item in request.items()}
    if any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters):
        return fields
    fields["request"] = request
    return {each.name: fields[each.name] for each in parameters if each.name in fields}


def _parameters(function: Callable[..., Any]) -> list[inspect.Parameter]:
    return list(inspect.signature(function).parameters.values())


def _with_fields(valuator: Callable[..., Any]) -> _Replier:
    parameters = _parameters(valuator)

    def reply(request: dict[str, Any]) -> dict[str, Any]:
        keywords = _keywords(parameters, request)
        before = {name: keywords[name].copy() for name in _ARRAYS if name in keywords}
        found = valuator(**keywords)
        changed = [name for name in before if not np.array_equal(keywords[name], before[name])]
        fields = dict(found) if isinstance(found, Mapping) else {"values": found}
        return fields | {"changed_arguments": changed}

    return reply


def _coalitions(request: dict[str, Any]) -> list[Any]:
    if "coalitions" in request:
        return [np.array(rows, dtype=np.intp) for rows in request["coalitions"]]
    bits = 1 << np.arange(len(request["y_train"]))
    return [np.flatnonzero(bits & rows) for rows in range(1 << len(bits))]


def _with_utilities(reply: _Replier, utility: Callable[..., Any]) -> _Replier:
    parameters = _parameters(utility)
    if not parameters or parameters[0].name in (*_ARRAYS, "request"):
        raise _core.InputError(
            "utility: its first parameter takes the indices of a coalition's rows"
        )

    # A randomised valuator is asked the same again and again.
    @functools.lru_cache(maxsize=1)
    def utilities(text: str) -> list[Any]:
        request = json.loads(text)
        keywords = _keywords(parameters[1:], request)
        found = (utility(rows, **keywords) for rows in _coalitions(request))
        return [int(each) if isinstance(each, bool) else each for each in found]

    def reply_with_utilities(request: dict[str, Any]) -> dict[str, Any]:
        game = json.dumps({key: request[key] for key in request if key not in ("id", "seed")})
        fields = reply(request)
        return fields | {"utilities": utilities(game)} if "values" in fields else fields

    return reply_with_utilities


def _json_item(item: Any) -> Any:
    """What JSON lacks. Fractions go as text, which the audit compares exactly."""
    if isinstance(item, numbers.Integral | np.bool_):
        return int(item)
    if isinstance(item, numbers.Rational | Decimal):
        return as_text(item)
    if isinstance(item, numbers.Real):
        return float(item)
    return item.tolist() if hasattr(item, "tolist") else list(np.asarray(item))


def _answer(valuator: _Replier, line: str) -> str:
    request = json.loads(line)
    reply = {"id": request["id"]}
    try:
        return json.dumps(reply | valuator(request), default=_json_item)
    except Skip as skip:
        return json.dumps(reply | {"skip": str(skip) or "skipped"})
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        return json.dumps(reply | {"error": f"{error!r} at {frame.filename}:{frame.lineno}"})


def _answerer(
    valuator: Callable[..., Any], utility: Callable[..., Any] | None
) -> Callable[[str, float | None], str | None]:
    plain = _with_fields(valuator)
    reply = plain if utility is None else _with_utilities(plain, utility)

    def answer(line: str, seconds: float | None) -> str | None:
        work = functools.partial(_answer, reply, line)
        return work() if seconds is None else within(seconds, work)

    return answer


def _baseline_text(baseline: _Path | Mapping[str, Any]) -> str:
    if isinstance(baseline, Mapping):
        return json.dumps(dict(baseline))
    try:
        return Path(baseline).read_text(encoding="utf-8")
    except (OSError, UnicodeError) as error:
        raise _core.InputError(f"baseline: {error}") from error


def _table_text(data: Sequence[Any]) -> str:
    if len(data) != 4:
        raise _core.InputError("data: give x_train, y_train, x_test and y_test")
    table = {}
    for name, given in zip(_ARRAYS[:4], data, strict=True):
        try:
            array = np.asarray(given, dtype=float if name.startswith("x") else None)
            array = array.astype(int) if array.dtype == bool else array
            listed = array.reshape(len(array), -1) if name.startswith("x") else array.ravel()
            table[name] = json.dumps(listed.tolist(), allow_nan=False)
        except (TypeError, ValueError) as error:
            wanted = "finite numbers" if name.startswith("x") else "finite numbers or text"
            raise _core.InputError(f"data: {name} must hold {wanted}: {error}") from error
    return "{" + ", ".join(f'"{name}": {text}' for name, text in table.items()) + "}"


def audit(
    valuator: Callable[..., Any],
    game: str,
    *,
    skip: str | Iterable[str] = (),
    utility: Callable[..., Any] | None = None,
    data: Sequence[Any] | None = None,
    baseline: _Path | Mapping[str, Any] | None = None,
    report: _Path | None = None,
    save: _Path | None = None,
    **options: Any,
) -> dict[str, Any]:
    """Audits `valuator`, and returns the report if it passes. Otherwise raises AuditFailure.

    The valuator is called with those fields of a request that it names as parameters, such as
    `x_train`, `y_train`, `x_test`, `y_test`, `k`, `order` and `weights`, with numpy arrays for the
    lists. A parameter named `request` gets the whole request as plain JSON data. It returns the
    values by training row, or a mapping with the fields of a reply, or raises Skip. It must leave
    the arrays as they were.

    With `game="own"`, the values are held to `utility`. It is called with the indices of a
    coalition's rows, and then with the fields that it names, and returns the mean over the queries.
    `data` is (x_train, y_train, x_test, y_test), from which the cases are then cut.

    The JSON report is written to the file `report`, and each failure into the folder `save`, if
    given. `baseline` is an earlier report, or its file: cases that failed there may fail again.

    The options are those of the command `shapcert audit`: `aggregate="sum"`, `float32=True`.
    An audit in which too few cases were checked fails. A function is stopped after `timeout`
    seconds only on the cases where that is a skip; a hang on any other case hangs the test.
    """
    __tracebackhide__ = True
    tags = skip if isinstance(skip, str) else ",".join(skip)
    given = {"game": game, "skip": tags or None} | options
    flags = as_options({k.replace("_", "-"): v for k, v in given.items() if v is not False})
    if data is not None:
        flags["data"] = _table_text(data)
    if baseline is not None:
        flags["baseline"] = _baseline_text(baseline)
    if utility is not None:
        if game != "own":
            raise _core.InputError('utility is only for game="own"')
        if "coalitions" not in options and flags.keys().isdisjoint(_INEXACT):
            flags["coalitions"] = "true"
    paths = (os.fsencode(save or ""), os.fsencode(report or ""))
    fields, text = _core.audit(_answerer(valuator, utility), flags, *paths)
    found: dict[str, Any] = json.loads(fields)
    if found["verdict"] != "pass":
        raise AuditFailure(text, found)
    return found


def replay(
    valuator: Callable[..., Any], *paths: _Path, utility: Callable[..., Any] | None = None
) -> dict[str, Any]:
    """Puts saved failures to `valuator` again, each under its own options, as `audit` would.

    A path is a file or a folder of them. Returns their reports if all pass, and otherwise raises
    AuditFailure. The counterexamples of `certify` are passed over.
    """
    __tracebackhide__ = True
    answer = _answerer(valuator, utility)
    replays, texts = [], []
    for path in map(Path, paths):
        for file in sorted(path.glob("*.json")) if path.is_dir() else [path]:
            if forms := _core.replay(answer, os.fsencode(file)):
                replays.append({"file": str(file), "report": (report := json.loads(forms[0]))})
                texts += [f"{file}:\n{forms[1]}"] if report["verdict"] != "pass" else []
    if not replays:
        raise _core.InputError("there is no saved failure of an audit to replay")
    verdicts = [each["report"]["verdict"] for each in replays]
    verdict = min(verdicts, key=["fail", "undecided", "pass"].index)
    found = {"format": 1, "verdict": verdict, "replays": replays}
    if texts:
        raise AuditFailure("\n".join(texts), found)
    return found
