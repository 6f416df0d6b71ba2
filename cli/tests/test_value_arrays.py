""".npy files, and their targets."""

import numpy as np
import pytest

X = np.array([[0, 1], [1, 1], [1, 0], [7, 3], [5, 9]])
Y = np.array([0, 0, 1, 2, 1])
MATCH = ["--game", "match", "--k", 2, "--exact"]


@pytest.fixture
def value(shapcert, tmp_path):
    def run(x, y, *options, code=0):
        for name, item in (("x.npy", x), ("y", y)):
            with (tmp_path / name).open("wb") as file:
                file.write(item) if isinstance(item, bytes) else np.save(file, item)
        arguments = "x.npy", "--train-targets", "y", *options
        return (
            shapcert("value", *arguments, code=code).stderr
            if code
            else shapcert.json("value", *arguments)
        )

    return run


@pytest.fixture
def expected(shapcert, tmp_path):
    np.savetxt(tmp_path / "t.csv", np.column_stack([X, Y]), "%d", ",", header="a,b,y", comments="")
    return shapcert.json("value", "t.csv", "--target", "y", *MATCH)["values"]


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("kind", ["u1", "i1", ">i2", "u4", "i8", "u8", "f2", "f4", ">f8", "g"])
def test_every_real_type_gives_the_tables_values(value, expected, kind, order):
    assert value(X.astype(kind, order), Y.astype(kind), *MATCH)["values"] == expected


@pytest.mark.parametrize(
    "targets",
    [
        np.array(['a "b"', 'a "b"', "c,d", "é", "c,d"]),
        Y.astype("S3"),
        Y[:, None],
        b"0\n0\n1\n2\n1",
        b"\xef\xbb\xbfLabels of 2026\r\n\r\nlabel\r\nu\r\nU\r\nv\r\nw\r\nv\r\n",
        b",0\n0,0\n1,0\n2,1\n3,2\n4,1\n",
    ],
)
def test_targets_come_as_people_save_them(value, expected, targets):
    assert value(X, targets, *MATCH)["values"] == expected


def test_a_table_of_targets_brings_ids_and_providers(value, expected):
    table = "name;from;y\n" + "".join(f"r{r};p{r % 2};{y}\n" for r, y in enumerate(Y))
    found = value(X, table.encode(), *MATCH, "--target", "y", "--id", "name", "--group", "from")
    assert (found["values"], len(found["providers"])) == (expected, 2)


def test_a_row_without_a_target_can_be_dropped(value, expected):
    x, y = np.insert(X, 1, 4, axis=0), np.insert(Y.astype(float), 1, np.nan)
    assert "y[1]: the value is missing" in value(x, y, code=2)
    found = value(x, y, *MATCH, "--missing", "drop")
    assert (found["rows"], found["values"]) == ([1, 3, 4, 5, 6], expected)


@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [
        (X.astype(object), Y, "object array"),
        (X, Y.astype(object), "object array"),
        (X + 1j, Y, "give real numbers"),
        (np.zeros(5, "f4,i4"), Y, "structured"),
        (np.where(X == 9, np.nan, X), Y, "x.npy[4, 1]: the value is missing"),
        (np.where(X == 7, np.inf, X).astype("f2"), Y, 'x.npy[3, 0]: "inf" is outside'),
        (X[:, :, None], Y, "(5, 2, 1)"),
        (X[:0], Y, "empty"),
        (X, Y[:4], "(4,), not (5,)"),
        (X, b"0\n1\n", "2 lines"),
        (X, b"0\n1\n0\n1\n0\n1\n", "6 lines"),
        (X, b"label\n0\n1\n0\n1\n", "looks like a header"),
        (X, b"label\na\n\nb\na\nb\n", "looks like a header"),
        (X, b"0,1\n" * 5, "--target"),
        (b"a,b\n1,2\n", Y, "not a .npy"),
    ],
)
def test_a_bad_array_is_refused_with_its_cause(value, x, y, cause):
    assert cause in value(x, y, code=2)


@pytest.mark.parametrize(
    "header",
    [
        "{'shape': (5, 2), 'fortran_order': False, 'descr': '<i8'}",
        '{"descr": "<i8", "fortran_order": False, "shape": (5L, 2L,), }',
        "{'descr': '<i8'," + " " * 9000 + "'fortran_order': False, 'shape': (5, 2)}",
    ],
    ids=["order", "quotes", "long"],
)
def test_a_header_is_read_as_numpy_reads_it(value, expected, header):
    start = b"\x93NUMPY\1\0" + len(header).to_bytes(2, "little") + header.encode()
    assert value(start + X.astype("<i8").tobytes(), Y, *MATCH)["values"] == expected


def test_a_file_that_is_cut_anywhere_is_refused(value, tmp_path):
    value(X, Y)
    whole = (tmp_path / "x.npy").read_bytes()
    for length in (3, 8, 9, 40, 127, 128, len(whole) - 1):
        assert "truncated" in value(whole[:length], Y, code=2)


def test_two_arrays_need_the_same_columns_and_their_own_targets(value, tmp_path):
    np.save(tmp_path / "q.npy", X[:, :1])
    assert "has 2 columns, and q.npy has 1" in value(X, Y, "q.npy", "--test-targets", "y", code=2)
    assert "--test-targets" in value(X, Y, "x.npy", code=2)
    assert "would overwrite" in value(X, Y, "--output", "y", code=2)
