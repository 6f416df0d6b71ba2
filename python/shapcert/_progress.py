"""A progress bar on standard error."""

import sys
from typing import Any

from tqdm import tqdm

_QUIET_SECONDS = 1


def _is_watched() -> bool:
    in_notebook = type(sys.stderr).__module__.startswith("ipykernel.")
    return in_notebook or (hasattr(sys.stderr, "isatty") and sys.stderr.isatty())


class Progress:
    """A bar for each stage of a job. If `wanted` is None, short work shows nothing."""

    def __init__(self, wanted: bool | None) -> None:
        self._wanted = wanted
        self._bar: Any = None

    def begin(self, what: str, total: int, done: int, expected: str) -> None:
        self.close()
        if not (_is_watched() if self._wanted is None else self._wanted):
            return
        if expected:
            print(f"shapcert expects to take {expected}", file=sys.stderr, flush=True)
        # The bar of text, since a notebook shows it with no widgets installed.
        self._bar = tqdm(
            total=total,
            initial=done,
            desc="shapcert",
            unit=f" {what}",
            delay=0 if self._wanted else _QUIET_SECONDS,
            leave=bool(self._wanted),
            miniters=0,
            smoothing=0,
        )

    def count(self, more: int) -> None:
        if self._bar is not None:
            self._bar.update(more)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
