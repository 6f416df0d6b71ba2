from collections.abc import Callable
from typing import Any, final

from ._arrays import Ranking, Samples

version: str

class InputError(ValueError): ...
class LimitError(RuntimeError): ...

@final
class Totals:
    def merge(self, other: Totals) -> None: ...

@final
class Valuation:
    def __init__(
        self,
        train: Samples,
        test: Samples,
        class_names: list[str],
        providers: int,
        ranking: Ranking | None,
        options: dict[str, str],
        threads: int,
    ) -> None: ...
    def run(self, first: int, last: int) -> Totals: ...
    def finish(self, totals: Totals) -> dict[str, Any]: ...

def solve(
    instance: str, engine: str, options: dict[str, str]
) -> tuple[list[str], list[str], str]: ...
def audit(answer: Callable[[str], str], options: dict[str, str]) -> tuple[str, str]: ...
def needs_classes(options: dict[str, str]) -> bool | None: ...
