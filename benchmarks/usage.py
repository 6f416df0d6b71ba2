"""What a command takes, by GNU time."""

import subprocess
from collections.abc import Sequence
from pathlib import Path


def usage_of(command: Sequence[str | Path], folder: Path | None = None) -> tuple[float, float]:
    """Processor seconds, and peak MB. The command must succeed."""
    done = subprocess.run(
        ["time", "-f", "%U %S %M", *command],
        cwd=folder,
        check=True,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    user, system, kibibytes = map(float, done.stderr.split()[-3:])
    return user + system, kibibytes * 1024 / 1e6
