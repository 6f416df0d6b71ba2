"""datascope's neighbor method, held to the utility that its brute-force method enumerates.

shapcert audit --game own --float32 --k 1 --max-points 4 --skip batches --min-checked 1/4 \\
    -- python datascope_knn.py
"""

import json
import sys
from typing import Any

import numpy as np
from datascope import importance  # type: ignore[import-not-found]
from sklearn.neighbors import KNeighborsClassifier


def reply_to(request: dict[str, Any]) -> dict[str, Any]:
    if not set(request["y_test"]) <= set(request["y_train"]):
        return {"skip": "datascope knows only the classes of the training rows"}
    if len(request["y_train"]) < request["k"]:
        return {"skip": "the model that it values refuses N < K"}
    x, y, k = np.array(request["x_train"]), np.array(request["y_train"]), request["k"]
    test = np.array(request["x_test"]), np.array(request["y_test"])
    accuracy = importance.SklearnModelAccuracy(KNeighborsClassifier(k))
    values = importance.ShapleyImportance("neighbor", accuracy, nn_k=k).fit(x, y).score(*test)

    def utility(bits: int) -> float:
        rows = [row for row in range(len(y)) if bits >> row & 1]
        if len(rows) < k:
            return float(accuracy.null_score(x, y, *test))
        return float(accuracy(x[rows], y[rows], *test).score)

    return {"values": list(values), "utilities": [utility(bits) for bits in range(1 << len(y))]}


if __name__ == "__main__":
    for line in sys.stdin:
        request = json.loads(line)
        print(json.dumps({"id": request["id"], **reply_to(request)}), flush=True)
