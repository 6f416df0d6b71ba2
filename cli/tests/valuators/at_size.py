"""The match game in numpy, with faults that real data would show. Usage: at_size.py NAME"""

import json
import sys
import time

import numpy as np
from right import serve


def arrays(request):
    return [np.array(request[key]) for key in ("x_train", "y_train", "x_test", "y_test")]


def euclid(x, query):
    return np.linalg.norm(x - query, axis=1)


def stable(distances):
    return np.argsort(distances, kind="stable")


def by_rank(agrees, k, divisors=None):
    ranks = np.arange(1, len(agrees) + 1) if divisors is None else divisors
    steps = (agrees - np.append(agrees[1:], 0.0)) / np.maximum(ranks, k)
    return np.cumsum(steps[::-1])[::-1]


def each_query(request, distance=euclid, rank=stable, place=None, recursion=by_rank):
    x, y, queries, labels = arrays(request)
    values = np.zeros((len(queries), len(x)))
    for row, query, label in zip(values, queries, labels, strict=True):
        distances = distance(x, query)
        order = rank(distances)
        row[place(distances) if place else order] = recursion(y[order] == label, request["k"])
    return values


def right(request, **habits):
    return each_query(request, **habits).mean(axis=0).tolist()


# Sizes.


def batch_means(request):
    values, size = each_query(request), int(sys.argv[2])
    means = [values[at : at + size].mean(axis=0) for at in range(0, len(values), size)]
    return np.mean(means, axis=0).tolist()


def with_labels(request, change):
    return right(request | {y: change(np.array(request[y])) for y in ("y_train", "y_test")})


def byte_labels(request):
    return with_labels(request, lambda y: y.astype(np.uint8))


def ten_classes(request):
    return with_labels(request, lambda y: np.minimum(y, 9))


def short_indices(request):
    return right(request, rank=lambda distances: stable(distances).astype(np.int16))


def overflowing_product(request):
    def recursion(agrees, k):
        i = np.arange(1, len(agrees) + 1, dtype=np.int32)
        return by_rank(agrees, k, np.maximum(np.abs(i * (i - 1)) // np.maximum(i - 1, 1), 1))

    return right(request, recursion=recursion)


def nearest_only(request):
    return right(request, rank=lambda distances: stable(distances)[: int(sys.argv[2])])


def projects(request):
    def distance(x, query):
        if len(query) <= 64:
            return euclid(x, query)
        onto = np.random.default_rng(0).normal(size=(len(query), 64))
        return euclid(x @ onto, query @ onto)

    return right(request, distance=distance)


def slow_past_5000_rows(request):
    time.sleep(600 * (len(request["y_train"]) > 5000))
    return right(request)


def greedy_past_5000_rows(request):
    if len(request["y_train"]) > 5000:
        raise MemoryError
    return right(request)


# Repetitions.

CACHE = {}


def cache_without(request):
    fields = {"x_train", "y_train", "x_test", "y_test", "k"} - {sys.argv[2]}
    key = json.dumps([request[field] for field in sorted(fields)])
    # Tiny requests would meet by chance.
    if key not in CACHE or len(request["y_train"]) < 5:
        CACHE[key] = right(request)
    return CACHE[key]


def keyed_by_distance(request):
    def rank(distances):
        rows = {distance: row for row, distance in enumerate(distances)}
        return [rows[distance] for distance in sorted(rows)]

    return right(request, rank=rank)


def later_first(distances):
    return len(distances) - 1 - stable(distances[::-1])


def two_sorts(request):
    """Many sorts are stable only while they sort by insertion."""
    return right(request, place=lambda d: later_first(d) if len(d) > 16 else stable(d))


def any_order(request, draws=1):
    random = np.random.default_rng(request["id"])

    def rank(distances):
        return np.lexsort((random.random(len(distances)), distances))

    return np.mean([right(request, rank=rank) for _ in range(draws)], axis=0).tolist()


def mean_of_two_orders(request):
    return np.mean([right(request), right(request, rank=later_first)], axis=0).tolist()


def mean_of_seven_orders(request):
    return any_order(request, draws=7)


def mean_of_all_orders(request):
    x, y, queries, labels = arrays(request)
    values = np.zeros(len(x))
    for query, label in zip(queries, labels, strict=True):
        distances = euclid(x, query)
        order = stable(distances)
        agrees = (y[order] == label).astype(float)
        levels = np.split(np.arange(len(x)), np.flatnonzero(np.diff(distances[order])) + 1)
        means = np.concatenate([np.full(len(level), agrees[level].mean()) for level in levels])
        shared = by_rank(means, request["k"])
        for level in (level for level in levels if len(level) > 1):
            slope = np.mean(1 / np.maximum(level[:-1] + 1, request["k"]))
            shared[level] += (agrees[level] - means[level]) * slope
        values[order] += shared / len(queries)
    return values.tolist()


# Conventions.


def cosine(x, query):
    lengths = np.linalg.norm(x, axis=1) * np.linalg.norm(query)
    return 1 - x @ query / np.where(lengths > 0, lengths, 1)


def by_cosine(request):
    return right(request, distance=cosine)


def by_cosine_from_one_over_n(request):
    def recursion(agrees, k):
        return by_rank(agrees, k) + agrees[-1] * (1 / len(agrees) - 1 / max(len(agrees), k))

    return right(request, distance=cosine, recursion=recursion)


def standardises(request):
    def distance(x, query):
        deviations = np.where(x.std(axis=0) > 0, x.std(axis=0), 1)
        return euclid(x / deviations, query / deviations)

    return right(request, distance=distance)


def sums_to_one(request):
    values = np.array(right(request))
    with np.errstate(all="ignore"):
        return (values / values.sum()).tolist()


# Certificates.


def truncates(request, honesty=1):
    """Far rows get 0. No value is larger than 1 over its rank, so none is off by more."""
    kept = max(request["k"], int(1 / request.get("epsilon", 0.05)))
    values = right(request, rank=lambda distances: stable(distances)[:kept])
    bound = 1 / kept if kept < len(values) else 1e-14
    return {"values": values, "errors": [honesty * bound] * len(values)}


def truncates_and_boasts(request):
    return truncates(request, honesty=0.1)


def zeros_with_wide_bounds(request):
    return {"values": [0] * len(request["y_train"]), "errors": [1e9] * len(request["y_train"])}


def only_one_row(request):
    return right(request) if len(request["y_train"]) == 1 else {"skip": "only N = 1"}


# Its own game.


def with_utilities(request, values):
    x, y, queries, labels = arrays(request)
    if "coalitions" in request:
        members = np.array([np.isin(np.arange(len(x)), rows) for rows in request["coalitions"]])
    else:
        members = np.arange(1 << len(x))[:, None] >> np.arange(len(x)) & 1
    utilities = np.zeros(len(members))
    for query, label in zip(queries, labels, strict=True):
        order = stable(euclid(x, query))
        window = members[:, order] * (members[:, order].cumsum(axis=1) <= request["k"])
        utilities += (window * (y[order] == label)).sum(axis=1) / request["k"] / len(queries)
    return {"values": values, "utilities": utilities.tolist()}


def own_right(request):
    return with_utilities(request, right(request))


def own_nearest_only(request):
    return with_utilities(request, nearest_only(request))


def own_favours_the_first_copy(request):
    """The sum stays right."""
    values, firsts = right(request), {}
    for row, x in enumerate(request["x_train"] if len(values) > 10 else []):
        moved, values[row] = values[row], 0
        values[firsts.setdefault(tuple(x), row)] += moved
    return with_utilities(request, values)


if __name__ == "__main__":
    serve(globals()[sys.argv[1]])
