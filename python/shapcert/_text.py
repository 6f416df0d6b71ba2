"""Numbers and options as the text that the C++ side reads, and back."""

import numbers
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction

import numpy as np

from ._core import InputError, LimitError

Number = int | float | Fraction | Decimal | str
"""A float is read as the decimal that it prints as, so 0.1 is 1/10."""

_KEYWORDS = {"--group": "groups=", "--bin COLUMN": "bins="}


def as_text(item: object) -> str:
    if isinstance(item, bool | np.bool_):
        return "true" if item else "false"
    if isinstance(item, numbers.Rational):
        # Decimal prints integers of any length, which int refuses to do.
        above, below = Decimal(int(item.numerator)), Decimal(int(item.denominator))
        return f"{above}" if below == 1 else f"{above}/{below}"
    return str(item)


def as_options(given: Mapping[str, object]) -> dict[str, str]:
    return {name: as_text(item) for name, item in given.items() if item is not None}


def from_hex(texts: Iterable[str]) -> list[Fraction]:
    return [Fraction(*(int(part, 16) for part in text.split("/"))) for text in texts]


@contextmanager
def keyword_messages() -> Iterator[None]:
    """Has messages name keyword arguments in place of the command's flags."""
    try:
        yield
    except (InputError, LimitError) as error:
        flags = r"--bin COLUMN|--[a-z]+(?:-[a-z]+)*"
        message = re.sub(
            flags, lambda flag: _KEYWORDS.get(flag[0], flag[0][2:].replace("-", "_")), str(error)
        )
        error.args = (message,)
        raise
