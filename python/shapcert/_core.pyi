from collections.abc import Callable
from typing import Any, TypeVar, final

import numpy as np
from numpy.typing import NDArray

from ._arrays import Samples
from ._batches import Cluster
from ._given import Graph, Ranking
from ._progress import Progress

_Result = TypeVar("_Result")

version: str

class InputError(ValueError): ...
class LimitError(RuntimeError): ...

@final
class Inputs:
    def __init__(
        self,
        train: Samples,
        test: Samples,
        class_names: list[str],
        providers: int,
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
def value_batch(inputs: Inputs, first: int, last: int) -> bytes: ...
def solve(
    instance: str, engine: str, options: dict[str, str]
) -> tuple[list[str], list[str], str]: ...
def audit(answer: Callable[[str], str], options: dict[str, str]) -> tuple[str, str]: ...
def in_standard_floating_point(work: Callable[[], _Result]) -> _Result: ...
def needs_classes(options: dict[str, str]) -> bool | None: ...
def note_on_whole_targets(targets: NDArray[np.float64]) -> str | None: ...
def drops_every_gap(options: dict[str, str]) -> bool: ...
def keywords() -> list[tuple[str, str | bool | None]]: ...
