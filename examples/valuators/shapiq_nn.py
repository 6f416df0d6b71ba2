"""shapiq's three nearest-neighbour explainers; the request's game picks one. Needs Python 3.12.

shapcert audit --game match -- python examples/valuators/shapiq_nn.py
shapcert audit --game threshold -- python examples/valuators/shapiq_nn.py
shapcert audit --game vote --tie win --max-points 40 --skip absent-class -- python shapiq_nn.py
"""

import json
import sys
from typing import Any

import numpy as np
from shapiq.explainer.nn import KNNExplainer, ThresholdNNExplainer, WeightedKNNExplainer
from sklearn.neighbors import KNeighborsClassifier, RadiusNeighborsClassifier

WEIGHT_BITS = 3


def refusal(request: dict[str, Any]) -> str | None:
    """Input that shapiq rejects, or that it has no way to be told about."""
    present = set(request["y_train"])
    counts_classes = request["game"] != "match"
    if not present >= set(range(request["classes"]) if counts_classes else request["y_test"]):
        return "shapiq knows only the classes of the training rows"
    if len(request["y_train"]) < request["k"]:
        return "shapiq refuses N < K"
    if request["game"] == "vote" and request["k"] == 1:
        return "shapiq refuses K = 1"
    return None


def explainer_for(request: dict[str, Any], label: int) -> Any:
    x, y, k = request["x_train"], request["y_train"], request["k"]
    index = sorted(set(y)).index(label)
    if "radius" in request:
        return ThresholdNNExplainer(RadiusNeighborsClassifier(request["radius"]).fit(x, y), index)
    if request["game"] == "match":
        return KNNExplainer(KNeighborsClassifier(k).fit(x, y), index)
    model = KNeighborsClassifier(k, weights="distance").fit(x, y)
    return WeightedKNNExplainer(model, index, n_bits=WEIGHT_BITS)


def own_weights(explainer: Any, query: Any) -> list[float]:
    """The weighted explainer rounds 2^bits d_min / d, whatever the request's kernel."""
    order, by_rank = explainer._get_normalized_weights(query)
    return [float(weight) for weight in np.round(by_rank * 2**WEIGHT_BITS)[np.argsort(order)]]


def reply_to(request: dict[str, Any]) -> dict[str, Any]:
    if reason := refusal(request):
        return {"skip": reason}
    values, weights = [], []
    for query, label in zip(np.array(request["x_test"]), request["y_test"], strict=True):
        explainer = explainer_for(request, label)
        explanation = explainer.explain(query)
        values.append([explanation[(row,)] for row in range(len(request["y_train"]))])
        if request["game"] == "vote":
            weights.append(own_weights(explainer, query))
    return {"values": np.mean(values, axis=0).tolist(), "weights": weights or None}


if __name__ == "__main__":
    for line in sys.stdin:
        request = json.loads(line)
        print(json.dumps({"id": request["id"], **reply_to(request)}), flush=True)
