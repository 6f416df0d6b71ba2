"""pyDVL 0.10's KNNShapleyValuation.

shapcert audit --game match -- python examples/valuators/pydvl_knn.py
"""

import json
import sys
from typing import Any

import numpy as np
from pydvl.valuation import Dataset, KNNShapleyValuation
from sklearn.neighbors import KNeighborsClassifier


def pydvl_values(request: dict[str, Any]) -> list[float]:
    train = Dataset(np.array(request["x_train"]), np.array(request["y_train"]))
    test = Dataset(np.array(request["x_test"]), np.array(request["y_test"]))
    model = KNeighborsClassifier(n_neighbors=request["k"])
    result = KNNShapleyValuation(model, test, progress=False).fit(train).result
    return [float(value) for value in result.values[np.argsort(result.indices)]]


if __name__ == "__main__":
    for line in sys.stdin:
        request = json.loads(line)
        print(json.dumps({"id": request["id"], "values": pydvl_values(request)}), flush=True)
