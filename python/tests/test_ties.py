"""No shuffle of the rows moves a value."""

import numpy as np
import pytest
import shapcert

RANDOM = np.random.default_rng(1)
X = RANDOM.integers(3, size=(60, 2)).astype(float)
Y = np.sort(RANDOM.choice(["no", "yes"], len(X)))
ORDER = RANDOM.permutation(len(X))
GROUPS = RANDOM.integers(4, size=len(X))


def graph_of(x):
    distances = np.abs(x[:, None] - x[None]).sum(axis=2)
    nearest = distances.argsort(axis=1, kind="stable")
    return nearest, np.take_along_axis(distances, nearest, axis=1)


@pytest.mark.parametrize("options", [{}, {"value": "owen"}, {"queries": 9}, {"tied_rows": "draw"}])
@pytest.mark.parametrize("by_graph", [False, True])
def test_a_shuffle_moves_no_value(options, by_graph):
    def value(rows):
        x, given = (None, {"neighbours": graph_of(X[rows])}) if by_graph else (X[rows], {})
        return shapcert.value(x, Y[rows], groups=GROUPS[rows], **given, **options)

    ordered, shuffled = value(np.arange(len(X))), value(ORDER)
    moves = np.abs(ordered.values[ORDER] - shuffled.values)
    assert (moves <= ordered.errors[ORDER] + shuffled.errors).all()


def test_the_earlier_row_wins_on_request():
    ordered = shapcert.value(X, Y, tied_rows="first").values
    shuffled = shapcert.value(X[ORDER], Y[ORDER], tied_rows="first").values
    assert np.abs(ordered[ORDER] - shuffled).max() > 1e-3


def test_batches_draw_where_the_mean_is_out_of_reach():
    x, y = np.arange(400.0)[:, None] % 2, np.random.default_rng(2).normal(size=400)
    options = {"loss": "absolute", "value": "loo", "k": 6}
    whole = shapcert.value(x, y, x[:4], y[:4], **options)
    assert whole.settings["tied_rows"] == "draw"
    batched = shapcert.value(x, y, x[:4], y[:4], batch_size=1, **options)
    assert (batched.values == whole.values).all()
