"""Prints proofs/verified-enclosures.jsonl: seeded tables, with the values of verified-check."""

import argparse
import json
import random
import subprocess
from dataclasses import dataclass, field

SEED = 1905
# Far below the errors of `value`, so that an enclosure is as good as the true value.
CLAIMED_ERROR = "1e-18"

Row = tuple[list[str], int, str]


@dataclass
class Table:
    """Two numeric columns of whole multiples of 10^-places below 4, and one of three categories."""

    name: str
    rows: int
    queries: int
    places: int
    classes: int = 0
    settings: dict[str, object] = field(default_factory=dict)

    def draw(self, rng: random.Random, count: int) -> list[Row]:
        # Python promises the same sequence in every version only for random().
        def below(limit: int) -> int:
            return int(rng.random() * limit)

        def target() -> str:
            return str(below(self.classes)) if self.classes else f"{below(2001) - 1000}e-2"

        return [
            ([f"{below(4 * 10**self.places)}e-{self.places}" for _ in "xy"], below(3), target())
            for _ in range(count)
        ]

    def game(self) -> dict[str, object]:
        if self.settings.get("game") == "match":
            return self.settings
        loss = {"game": "soft-label", "loss": "brier"} if self.classes else {"game": "regression"}
        return {"loss": "squared", **loss, **self.settings}


def gaussian(bandwidth: str, floor: str = "1e-30") -> dict[str, object]:
    return {"kernel": "gaussian", "bandwidth": bandwidth, "weight_floor": floor}


def inverse(offset: str, **more: str) -> dict[str, object]:
    return {"kernel": "inverse-distance", "offset": offset, "weight_floor": "1e-30", **more}


TABLES = [
    Table("real weights", 60, 3, 3, settings=gaussian("1.5")),
    Table("ties", 60, 3, 0, settings={**gaussian("4"), "k": 4}),
    Table("ties by position", 40, 2, 0, settings={**inverse("0.1"), "tied_rows": "first"}),
    Table("no test set", 20, 0, 0, settings={**gaussian("3"), "k": 3, "standardize": False}),
    Table("a floor", 40, 2, 2, settings={**gaussian("0.2", "1e-6"), "default": "-3"}),
    Table("a cap", 50, 2, 1, 4, {**inverse("0.01", cap="1.25"), "aggregate": "sum"}),
    Table("classes with ties", 50, 2, 0, 3, {**gaussian("5"), "k": 7}),
    Table("many classes", 80, 1, 2, 12, {**gaussian("2"), "k": 3}),
    Table("equal weights", 50, 2, 0, settings={"kernel": "uniform"}),
    Table("match", 50, 3, 0, 3, {"game": "match"}),
    Table("blocks", 2000, 1, 3, settings=gaussian("12")),
    Table("blocks of classes", 1500, 1, 3, 3, {**gaussian("12"), "k": 3}),
]


def as_csv(rows: list[Row]) -> str:
    lines = [f"{x},{y},{'abc'[category]},{target}\n" for (x, y), category, target in rows]
    return "".join(["x,y,kind,target\n", *lines])


def as_witness(rows: list[Row]) -> list[dict[str, object]]:
    return [{"numbers": xy, "categories": [kind], "target": target} for xy, kind, target in rows]


def line_of(table: Table, rng: random.Random, checker: str) -> dict[str, object]:
    train, test = table.draw(rng, table.rows), table.draw(rng, table.queries)
    usual = {"k": 5, "aggregate": "mean", "standardize": True, "tied_rows": "share"}
    settings = {**usual, **table.game()}
    if table.classes:
        # `value` knows only the classes that occur.
        assert len({target for _, _, target in train}) == table.classes
    witness = {
        "format": 1,
        "value": "shapley",
        "metric": "euclidean",
        **({"classes": table.classes} if table.classes else {"default": "mean"}),
        **settings,
        "train": as_witness(train),
        "test": as_witness(test) or None,
        "rows": list(range(1, table.rows + 1)),
        "values": [0] * table.rows,
        "errors": [CLAIMED_ERROR] * table.rows,
    }
    command = [checker, "--enclosures", "-"]
    found = json.loads(subprocess.check_output(command, input=json.dumps(witness), text=True))
    tables = {"train": as_csv(train), "test": as_csv(test) if test else None}
    return {"name": table.name, "settings": settings, **tables, **found}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checker", help="the path of verified-check")
    checker = parser.parse_args().checker
    rng = random.Random(SEED)
    for table in TABLES:
        print(json.dumps(line_of(table, rng, checker), separators=(",", ":")))


if __name__ == "__main__":
    main()
