"""Valuators with one fault or one habit each. Usage: odd.py NAME, the name of a function here."""

import math
import os
import random
import struct
import subprocess
import sys
import time
from fractions import Fraction

from right import (
    agreement,
    by_row,
    chances,
    enumerated,
    exact_values,
    manhattan,
    mean_over_queries,
    one_query,
    ranked,
    recursion,
    serve,
    utility_of,
    weights_of,
)

right = mean_over_queries


def size(request):
    return len(request["y_train"])


def each_query(values_of):
    return lambda request: mean_over_queries(request, values_of)


def with_utility(change):
    def values_of(request, q):
        utility = utility_of(request, q, weights_of(request, q))
        return enumerated(ranked(request, q), lambda s: change(utility, s), request.get("groups"))

    return each_query(values_of)


# Faults seen in published valuators.


@each_query
def base_case(request, q):
    last = agreement(request, q, ranked(request, q))[-1]
    shift = last / size(request) - last / max(size(request), request["k"])
    return [value + shift for value in one_query(request, q)]


def binomial_overflow(request):
    overflows = math.comb(size(request), size(request) // 2) > sys.float_info.max
    return [value / 7 if overflows else value for value in right(request)]


@each_query
def right_sum(request, q):
    return by_row(ranked(request, q), [sum(one_query(request, q))] + [0] * (size(request) - 1))


@each_query
def rank_off_by_one(request, q):
    order, k = ranked(request, q), request["k"]
    agrees = agreement(request, q, order)
    values = [agrees[-1] / max(len(order), k)]
    for rank in range(len(order) - 1, 0, -1):
        values.append(values[-1] + (agrees[rank - 1] - agrees[rank]) / max(rank - 1, k))
    return by_row(order, values[::-1])


@each_query
def stale_order(request, q):
    return one_query(request, q, order=ranked(request, 0))


def batched_queries(request):
    return right(
        {**request, "y_test": [request["y_test"][q % 32] for q in range(len(request["y_test"]))]}
    )


def batched_rows(request):
    return right(
        {**request, "y_train": [request["y_train"][r % 256] for r in range(size(request))]}
    )


@each_query
def clamped_sums(request, q):
    weights, y, label = weights_of(request, q), request["y_train"], request["y_test"][q]
    utility = utility_of(request, q, weights)

    def lost_out_of_range(rows):
        lead = sum(weights[r] * (1 if y[r] == label else -1) for r in rows[: request["k"]])
        return 0 if lead > 7 else utility(rows)

    return enumerated(ranked(request, q), lost_out_of_range)


@each_query
def other_metric(request, q):
    return one_query(request, q, order=ranked(request, q, manhattan))


@each_query
def reversed_ranking(request, q):
    return one_query(request, q, order=ranked(request, q)[::-1])


def nan_on_one_point(request):
    return [math.nan] if size(request) == 1 else right(request)


def dies_just_above_k(request):
    return right(request) if size(request) != request["k"] + 1 else [][0]


def error_on_absent_class(request):
    absent = len(set(request["y_train"])) < request["classes"]
    return {"error": "<b>no such class</b>"} if absent else right(request)


def regression_below_k(request):
    short = size(request) < request["k"]
    return [value * size(request) / request["k"] if short else value for value in right(request)]


def far_rows_off(request):
    return [
        value + 1e-10 * (abs(value) < 1e-3 and size(request) > 2000) for value in right(request)
    ]


@each_query
def guarded_distance(request, q):
    weights = weights_of(request, q)
    if request["kernel"] == "inverse-distance":
        weights = [1 / (1 / weight + 1e-12) for weight in weights]
    return enumerated(ranked(request, q), utility_of(request, q, weights))


def ignores_groups(request):
    return right({**request, "groups": None})


def remembers(request, seen=[]):  # noqa: B006
    seen.append(request["id"])
    return [value + (len(seen) > 20) for value in right(request)]


def caps_k(request):
    return right(
        {**request, "k": min(request["k"], 8)} if size(request) > request["k"] else request
    )


@each_query
def zero_ranked_last(request, q):
    order = ranked(request, q, lambda a, b: math.dist(a, b) or math.inf)
    return one_query(request, q, order=order)


def rounded(x):
    return struct.unpack("f", struct.pack("f", x))[0]


@each_query
def expands_squares_in_float32(request, q):
    def product(a, b):
        return rounded(sum(rounded(x * y) for x, y in zip(a, b, strict=True)))

    def square(a, b):
        return rounded(rounded(product(a, a) + product(b, b)) - 2 * product(a, b))

    return one_query(request, q, order=ranked(request, q, square))


def clamped_duel(signed, k):
    """Values by rank when a tie loses. A row that pushes another out of the window is credited
    for an interval of the other K - 1 weights' sum, with its ends clamped to sums that occur."""
    least = sum(sorted(w for w in signed if w < 0)[:k])
    most = sum(sorted(w for w in signed if w > 0)[-k:])

    def gain(row, before):
        rest = sum(signed[r] for r in before[: k - 1])
        if len(before) < k:
            return (rest + signed[row] > 0) - (rest > 0)
        new, old = signed[row], signed[before[k - 1]]
        if row > before[k - 1] or new == old:
            return 0
        low, high = (min(max(end, least), most) for end in (1 - max(new, old), -min(new, old)))
        return (low <= rest <= high) * (1 if new > old else -1)

    rows = range(len(signed))
    return [
        sum(p * gain(row, s) for s, p in chances([r for r in rows if r != row], float))
        for row in rows
    ]


@each_query
def clamped_interval(request, q):
    """The fault of the weighted valuator of Wang et al., where it applies."""
    if request["classes"] > 2 or request["kernel"] != "given" or 0 in request["weights"][q]:
        return one_query(request, q)
    order, agrees = ranked(request, q), agreement(request, q, range(size(request)))
    signed = [request["weights"][q][row] * (1 if agrees[row] else -1) for row in order]
    return by_row(order, clamped_duel(signed, request["k"]))


def sorts_weights(request):
    """Right only if the nearest row is the heaviest."""
    weights = [
        by_row(order, sorted(by_query, reverse=True))
        for order, by_query in zip(request["order"], request["weights"], strict=True)
    ]
    return right({**request, "weights": weights})


def sorts_weights_and_blames_zeros(request):
    values = sorts_weights(request)
    return [value - 0.5 * (w == 0) for value, w in zip(values, request["weights"][0], strict=True)]


# Two faults at once.


def euclid_and_base_case(request):
    return base_case({**request, "metric": "euclidean"})


def over_k_and_base_case(request):
    return [value / request["k"] for value in base_case(request)]


def three_faults(request):
    if size(request) < request["k"]:
        return base_case(request)
    return caps_k(request) if request["k"] > 8 else zero_ranked_last(request)


def two_errors(request):
    if len(request["y_test"]) > 1:
        return {"error": f"cannot broadcast {len(request['y_test'])} queries"}
    return {"error": "division by zero"} if size(request) == 1 else right(request)


def nan_in_two_places(request):
    broken = size(request) == 1 or len(request["x_train"][0]) > 1
    return [math.nan] * size(request) if broken else right(request)


# Conventions.


def over_k(request):
    return [value / request["k"] for value in right(request)]


def times_n(request):
    return [value * size(request) for value in right(request)]


def in_thirds(request):
    return [value / 3 for value in right(request)]


def strict_radius(request):
    return right({**request, "radius": request["radius"] * (1 - 1e-12)})


def infers_classes(request):
    classes = max(request["y_train"]) + 1
    if max(request["y_test"]) >= classes:
        return {"error": "IndexError"}
    return right({**request, "classes": classes})


def counts_distinct_labels(request):
    labels = sorted(set(request["y_train"]))
    if not set(request["y_test"]) <= set(labels):
        return [0] * size(request)
    numbered = {y: [labels.index(label) for label in request[y]] for y in ("y_train", "y_test")}
    return right({**request, **numbered, "classes": len(labels)})


def sums(request):
    return [value * len(request["y_test"]) for value in right(request)]


def clamps_k(request):
    return right({**request, "k": min(request["k"], size(request))})


def negates(request):
    return [-value for value in right(request)]


def negates_sums(request):
    return [-value for value in sums(request)]


def wins_ties(request):
    return right({**request, "tie": "win"})


def ties_to_highest(request):
    last = request["classes"] - 1
    return right({**request, **{y: [last - c for c in request[y]] for y in ("y_train", "y_test")}})


def predicts_mean(request):
    return right({**request, "default": sum(request["y_train"]) / size(request)})


@each_query
def in_rank_order(request, q):
    values = one_query(request, q)
    return [values[row] for row in ranked(request, q)]


empty_is_zero = with_utility(lambda utility, rows: utility(rows) if rows else 0)
empty_is_odd = with_utility(lambda utility, rows: utility(rows) if rows else -2.75)


def single_precision(request):
    class Single(float):
        def __iadd__(self, other):
            return Single(rounded(self + rounded(other)))

    def values_of(request, q):
        order = ranked(request, q)
        return by_row(order, recursion(agreement(request, q, order), request["k"], Single))

    return [rounded(value) for value in mean_over_queries(request, values_of)]


# What a reply may add.


def later_row_first(request, q):
    distances = [math.dist(row, request["x_test"][q]) for row in request["x_train"]]
    return sorted(range(size(request)), key=lambda row: (distances[row], -row))


@each_query
def other_tied_order(request, q):
    return one_query(request, q, order=later_row_first(request, q))


def misreports_order(request):
    return {"values": right(request), "order": [order[::-1] for order in request["order"]]}


def own_weights(request):
    weights = [[1 + row % 3 for row in range(size(request))] for _ in request["y_test"]]
    return {"values": right({**request, "kernel": "given", "weights": weights}), "weights": weights}


def certified(request, off=0.0, error=1e-13):
    return {"values": [value + off for value in right(request)], "errors": [error] * size(request)}


def false_certificate(request):
    return certified(request, off=1e-13, error=1e-15)


def wide_certificate(request):
    return certified(request, off=1e-4, error=1e-3)


def almost_exact(request):
    return [str(Fraction(value) + Fraction(1, 10**40)) for value in exact_values(request)]


def noisy(request):
    noise = random.Random(request["id"])
    return [value + noise.uniform(-1e-6, 1e-6) for value in right(request)]


def off_by_a_tenth(request):
    return [value + 0.1 for value in right(request)]


def exactly_off_by_a_tenth(request):
    return [str(Fraction(value) + Fraction(1, 10)) for value in exact_values(request)]


def skips(request):
    return {"skip": "not today"}


# Ways to misbehave as a process.


def sleep_with_a_child():
    child = subprocess.Popen(["sleep", "600"])
    with open("pids", "a") as pids:
        print(os.getpid(), child.pid, file=pids)
    time.sleep(600)


def hangs(request):
    sleep_with_a_child()


def hangs_on_one_point(request):
    return sleep_with_a_child() if size(request) == 1 else sums(request)


def aborts(request):
    return os.abort() if size(request) == 100 else right(request)


def chatters(request):
    if size(request) == 100:
        print("fitting...")
    return right(request)


def never_ends(request):
    while size(request) == 1 and request["k"] == 3:
        sys.stdout.write("[0.5, " * 10000)
    return right(request)


def writes_noncharacters(request):
    sys.stderr.buffer.write("\uffff\ufffe\n".encode())
    sys.stderr.flush()
    return {"error": "\ufffe and \uffff"} if size(request) == 2 else right(request)


def imports_late(request):
    with open("starts", "a") as starts:
        print(request["id"], file=starts)
    import no_such_module  # noqa: F401


def floods_stderr(request):
    sys.stderr.write("warning\n" * 20000)
    return right(request)


if __name__ == "__main__":
    serve(globals()[sys.argv[1]])
