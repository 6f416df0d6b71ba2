"""The match game by the recursion of Jia et al. (arXiv:1908.08619), in plain Python.

shapcert audit --game match -- python3 examples/valuators/plain.py
"""

import json
import math
import sys
from typing import Any


def match_values(request: dict[str, Any]) -> list[float]:
    rows, labels, k = request["x_train"], request["y_train"], request["k"]
    totals = [0.0] * len(rows)
    for query, label in zip(request["x_test"], request["y_test"], strict=True):
        order = sorted(range(len(rows)), key=lambda row: math.dist(rows[row], query))
        value, next_agrees = 0.0, False
        for rank in range(len(rows), 0, -1):
            agrees = labels[order[rank - 1]] == label
            value += (agrees - next_agrees) / max(rank, k)
            totals[order[rank - 1]] += value
            next_agrees = agrees
    return [total / len(request["x_test"]) for total in totals]


if __name__ == "__main__":
    for line in sys.stdin:
        request = json.loads(line)
        print(json.dumps({"id": request["id"], "values": match_values(request)}), flush=True)
