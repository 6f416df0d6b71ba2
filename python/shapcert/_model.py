"""The settings of a scikit-learn kNN estimator, for `model=`."""

from dataclasses import dataclass, replace
from typing import Any

from ._core import InputError, needs_classes
from ._text import as_options, as_text

_METRICS = {
    "euclidean": "euclidean",
    "l2": "euclidean",
    "manhattan": "manhattan",
    "cityblock": "manhattan",
    "l1": "manhattan",
    "cosine": "cosine",
}
_POWERS = {1: "manhattan", 2: "euclidean"}
_READ = {"n_neighbors", "weights", "metric", "p", "metric_params"}
_ONLY_SPEED = {"algorithm", "leaf_size", "n_jobs"}
_USE_NEIGHBOURS = "give the result of its kneighbors() as neighbours=, in place of model="
_LEAST_FLOOR = 1e-300


@dataclass
class Model:
    options: dict[str, Any]
    """None stands for a keyword that the estimator has no counterpart of."""
    classifies: bool
    steps: Any = None
    """Of a pipeline, those before the estimator."""
    is_fitted: bool = False

    def features(self, x: Any, y: Any, is_training: bool) -> Any:
        """As the estimator gets them. Steps that are not fitted are, on the training rows."""
        if self.steps is None:
            return x
        if is_training and not self.is_fitted:
            return self.steps.fit_transform(x, y)
        return self.steps.transform(x)

    def joined_with(self, given: dict[str, Any]) -> dict[str, Any]:
        for name, own in self.options.items():
            if given.get(name) is not None and as_text(given[name]) != as_text(own):
                has = "has none" if own is None else f"has {name}={own!r}"
                raise InputError(f"{name}={given[name]!r} contradicts model=, which {has}")
        classes = needs_classes(as_options({name: given.get(name) for name in ("loss", "game")}))
        if classes is None:
            return given | self.options | {"loss": "brier" if self.classifies else "squared"}
        if classes != self.classifies:
            kind = "classifier" if self.classifies else "regressor"
            raise InputError(f"the loss or game contradicts model=, which is a {kind}")
        return given | self.options


def _refusal(name: str, setting: Any, way_out: str) -> InputError:
    return InputError(f"model: {name}={setting!r} cannot be honoured; {way_out}")


def _metric_of(settings: dict[str, Any]) -> str:
    metric, further = settings["metric"], settings["metric_params"] or {}
    if any(name != "p" and item is not None for name, item in further.items()):
        raise _refusal("metric_params", further, _USE_NEIGHBOURS)
    if metric in ("minkowski", "p"):
        power = further.get("p", settings["p"])
        if power not in _POWERS:
            raise _refusal("p", power, f"use 1 or 2, or {_USE_NEIGHBOURS}")
        return _POWERS[power]
    if not isinstance(metric, str) or metric not in _METRICS:
        raise _refusal("metric", metric, f"use {', '.join(_METRICS)}, or {_USE_NEIGHBOURS}")
    return _METRICS[metric]


def _kernel_of(weights: Any) -> dict[str, Any]:
    if weights is None or weights == "uniform":
        return {"kernel": "uniform", "offset": None, "weight_floor": None}
    if weights == "distance":
        return {"kernel": "inverse-distance", "offset": 0, "weight_floor": _LEAST_FLOOR}
    raise _refusal("weights", weights, "give order= and weights= in place of model=")


def _read_pipeline(pipeline: Any) -> Model:
    from sklearn.base import clone
    from sklearn.pipeline import make_pipeline

    *steps, last = (step for _, step in pipeline.steps)
    while type(last) is type(pipeline):
        *more, last = (step for _, step in last.steps)
        steps += more
    model = read_model(last)
    steps = [step for step in steps if step not in (None, "passthrough")]
    if not steps:
        return model
    # Only the estimator says so reliably, since some steps count as fitted from the start.
    is_fitted = hasattr(last, "n_samples_fit_")
    before = make_pipeline(*steps)
    return replace(model, steps=before if is_fitted else clone(before), is_fitted=is_fitted)


def read_model(model: Any) -> Model:
    # Whoever has such an estimator has scikit-learn, which the package does not otherwise need.
    kind = type(model).__name__
    if kind == "Pipeline" and type(model).__module__ == "sklearn.pipeline":
        return _read_pipeline(model)
    is_own = type(model).__module__.startswith("sklearn.neighbors.")
    if not is_own or kind not in ("KNeighborsRegressor", "KNeighborsClassifier"):
        raise InputError(
            f"model must be a KNeighborsRegressor or KNeighborsClassifier of scikit-learn itself, "
            f"or a Pipeline that ends in one, not {kind}; of a search give its best_estimator_, "
            f"and for a radius use radius="
        )
    settings = model.get_params(deep=False)
    if unknown := sorted(settings.keys() - _READ - _ONLY_SPEED):
        raise _refusal(unknown[0], settings[unknown[0]], "shapcert does not know this setting")
    if settings["n_neighbors"] is None:
        raise _refusal("n_neighbors", None, "give a number")
    options = {"k": settings["n_neighbors"], "metric": _metric_of(settings), "standardize": False}
    absent = dict.fromkeys(["radius", "bandwidth", "cap"])
    return Model(options | _kernel_of(settings["weights"]) | absent, kind == "KNeighborsClassifier")
