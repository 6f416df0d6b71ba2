from collections.abc import Callable
from typing import Any, TypeVar, final

from ._batches import Cluster
from ._given import Graph, Ranking
from ._progress import Progress
from ._tables import Samples

_Result = TypeVar("_Result")
_Answer = Callable[[str, float | None], str | None]

version: str
resumed_as_binary: str

class InputError(ValueError): ...
class LimitError(RuntimeError): ...

@final
class Inputs:
    def __init__(
        self,
        train: Samples,
        test: Samples,
        ranking: Ranking | None,
        graph: Graph | None,
        options: dict[str, str],
        threads: int,
    ) -> None: ...

def run_job(
    inputs: Inputs,
    holdout: Inputs | None,
    checkpoint: bytes | None,
    progress: Progress,
    cluster: Cluster | None,
) -> dict[str, Any]: ...
def refusal_of_checkpoint(inputs: Inputs, path: bytes) -> str | None: ...
def value_batch(inputs: Inputs, first: int, last: int) -> bytes: ...
def value_page(inputs: Inputs, result: object) -> bytes: ...
def solve(
    instance: str, engine: str, options: dict[str, str]
) -> tuple[list[str], list[str], str]: ...
def audit(
    answer: _Answer, options: dict[str, str], save: bytes, report: bytes
) -> tuple[str, str]: ...
def replay(answer: _Answer, path: bytes) -> tuple[str, str] | None: ...
def in_standard_floating_point(work: Callable[[], _Result]) -> _Result: ...
def needs_classes(options: dict[str, str]) -> bool | None: ...
def keywords() -> list[tuple[str, str | bool | None]]: ...
